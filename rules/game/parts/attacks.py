"""The part of a game that makes attacks."""

from abc import abstractmethod
from dataclasses import dataclass

from rules.basics import names
from rules.basics.choices import Choice
from rules.core.game_file import R
from rules.core.model import C
from rules.core.requests import Action, Attack, Damage, Use
from rules.dice.roller import Dice
from rules.game import moves
from rules.game.parts.aspects import Aspects
from rules.game.parts.part import Part
from rules.game.results import Result
from rules.sheets.ability_text import Ability
from rules.sheets.move_text import Move


@dataclass(frozen=True)
class AttackOption:
    """An attack that a character can make, with its label for a menu."""

    label: str
    attack: Attack


@dataclass(frozen=True, slots=True)
class Arm:
    """It is what every game has to know of a weapon."""

    name: str
    reach: str | None = "melee"  # It can also be "ranged", or None for an attack that is neither.
    is_thrown: bool = False
    on_wound: str | None = None


class Attacks(Part[C, R]):
    """How a character attacks, and with what."""

    exist = True  # A game may have no rule for attacks.
    has_moves = False  # A game that sets this must write `manoeuvre`.
    aspects: Aspects[C] | None = None  # With these, a forecast is many times quicker.
    bare_hands = "Unarmed"
    to_parry_with = "a melee weapon"

    @abstractmethod
    def attack(self, attacker: C, target: C, request: Attack, dice: Dice) -> Result[C]:
        """Roll to hit, and do the damage. `outcomes.missed` and `outcomes.struck` build the result."""

    def manoeuvre(self, attacker: C, target: C, request: Attack, move: Move, dice: Dice) -> Result[C]:
        """Roll to hit with the weapon that is named, and do no damage. `outcomes.touched` builds the result."""
        raise NotImplementedError(move.name)

    def arms(self, character: C) -> list[Arm]:
        """List the weapons that they can attack with, the one in hand first. By default there are none."""
        return []

    def plain_arm(self, attacker: C, request: Attack) -> Arm:
        """Give the weapon that is named, or else the one in hand, in a game that has any."""
        return Arm("Attack", reach=None)

    def with_weapon(self, attacker: C, request: Attack) -> Attack:
        """Give the attack with the weapon that its manoeuvre takes, if it is one."""
        if request.move is None:
            return request
        return moves.with_its_weapon(self.game, attacker, request, moves.find(self.game, request.move))

    def arm(self, attacker: C, request: Attack) -> Arm:
        """Give the weapon that the attack or manoeuvre would be made with."""
        return self.plain_arm(attacker, self.with_weapon(attacker, request))

    def weapon_name(self, attacker: C, request: Attack) -> str:
        """Name that weapon."""
        return self.arm(attacker, request).name

    def options(self, attacker: C) -> list[AttackOption]:
        """List the attacks that they can make. By default there is one for each weapon in `choices`."""
        found = []
        for weapon in self.choices("weapon", attacker):
            found.append(AttackOption(weapon.label, Attack(weapon=weapon.value)))
        return found or [AttackOption("Attack", Attack())]

    def armed(self, character: C, attack: Attack) -> C:
        """Give the character carrying the attack's weapon, which they may have to pick up."""
        return character

    def preparation(self, attacker: C, attack: Attack) -> Action | None:
        """Give the small action that a sensible fighter would take first, such as reloading."""
        return None

    def covers_an_area(self, attacker: C, attack: Attack) -> bool:
        """Say whether the attack can have several targets, who then share its first two dice."""
        return False

    def has_gone_off(self, attacker: C, attack: Attack) -> bool:
        """Say whether an attack that they have just missed with sent anything on its way."""
        return True

    def stray_hit(self, attacker: C, victim: C, attack: Attack, dice: Dice) -> Result[C]:
        """Deal the hit of a miss that has landed on someone. A game with attacks on areas must write this."""
        raise NotImplementedError(attack.weapon)

    def is_stopped_by_cover(self, ability: Ability) -> bool:
        """Say whether cover protects against a power or an item. By default it does against bodily damage."""
        return bool(ability.damage) and not names.exact(ability.type or "", ["mental"])

    def range_bands(self, attacker: C, attack: Attack) -> list[Choice]:
        """List the ranges at which this attack can be made. By default range doesn't matter."""
        return []

    def longest_range(self, attacker: C, attack: Attack) -> int | None:
        """Give the metres that the last of those bands reaches. With any, `range` must take metres too."""
        return None

    def range_name(self, attacker: C, attack: Attack) -> str | None:
        """Say which of those `range_bands` the attack is at."""
        return None

    def can_parry(self, character: C) -> bool:
        """Say whether they hold something to parry with."""
        return any(arm.reach == "melee" and arm.name != self.bare_hands for arm in self.arms(character))

    def hit_of(self, ability: Ability, user: C, request: Use) -> Damage:
        """Give the hit that a power or an item deals. By default it is as written."""
        return ability.hit
