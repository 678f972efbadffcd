"""Rolling to hit, and rolling the damage."""

from collections.abc import Iterable
from dataclasses import replace

from rules.basics import choices
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal, Remedy
from rules.chaos import checks, meters
from rules.chaos.character import Character, Weapon
from rules.chaos.game_file import Rules
from rules.core.requests import Attack
from rules.core.steps import total
from rules.dice.notation import parse_amount
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.facts.events import Blow
from rules.facts.metered import AttackWide, DamageRolled
from rules.facts.rolls import Rolled, RollKind
from rules.game import effects, outcomes, pools
from rules.game.parts.attacks import Arm, Attacks
from rules.game.results import Result
from rules.sheets.listed_attacks import in_hand_first, pick_attack
from rules.sheets.move_text import Move

# They do no damage, and are only for manoeuvres.
_BARE_HANDS = Weapon(kind="stun", damage="0", skill="Brawling", melee=True)


class ChaosAttacks(Attacks[Character, Rules]):
    has_moves = True
    to_parry_with = "an attack that their sheet marks “melee”"

    def manoeuvre(
        self, attacker: Character, target: Character, request: Attack, move: Move, dice: Dice
    ) -> Result[Character]:
        attacker, facts, roll = self._roll_to_hit(attacker, target, request, dice)
        roll = replace(roll, is_a_graze=False)
        return outcomes.touched(attacker, target, roll, [*facts, roll])

    def _roll_to_hit(
        self, attacker: Character, target: Character, request: Attack, dice: Dice
    ) -> tuple[Character, list[Fact], Rolled]:
        arm, dodge = self.plain_arm(attacker, request), self.rules.stat(target, "Dodge")
        weapon = attacker.sheet.attacks.get(arm.name, _BARE_HANDS)
        if weapon is not _BARE_HANDS:
            attacker = attacker.with_state(last_weapon=arm.name)
        # The spell goes off even if its stun fells the caster.
        attacker, facts = meters.cast(self.game, attacker, weapon.cost)
        on_roll, on_goal = effects.on_attackers(target, arm.reach)
        bonuses = (
            checks.skill_bonus(attacker, weapon.skill) + effects.on_attack(attacker, weapon.skill) + on_roll
        )
        attacker, roll = checks.throw(self.game, attacker, request, bonuses, dice, dodge, on_goal)
        is_a_graze = 0 <= roll.margin < dodge
        roll = replace(
            roll, kind=RollKind.ATTACK, name="Attack", is_a_graze=is_a_graze, goal_audience=target.audience
        )
        return attacker, facts, roll

    def attack(self, attacker: Character, target: Character, request: Attack, dice: Dice) -> Result[Character]:
        name = self.plain_arm(attacker, request).name
        if name not in attacker.sheet.attacks:
            raise Refusal(f"{attacker.name} has no melee attack to do that with.", Remedy.ADD_AN_ATTACK)
        weapon = attacker.sheet.attacks[name]
        attacker, facts, roll = self._roll_to_hit(attacker, target, request, dice)
        facts.append(roll)
        is_a_graze = roll.is_a_graze
        if not roll.success:
            return outcomes.missed(attacker, target, roll, [*facts, AttackWide(name, weapon.kind)])

        amount, detail = self._roll_damage(attacker, target, name, dice, is_a_graze=is_a_graze)
        landing = meters.suffer(self.game, target, weapon.kind, amount)
        return outcomes.struck(
            attacker, roll, [*facts, detail], landing, Blow.GRAZE if is_a_graze else Blow.HIT
        )

    def _roll_damage(
        self, attacker: Character, target: Character, name: str, dice: Dice, *, is_a_graze: bool
    ) -> tuple[int, DamageRolled]:
        """A graze does half the damage, rounded up."""
        weapon, extras = attacker.sheet.attacks[name], effects.on("damage", attacker)

        def dealt(rolled: int) -> int:
            amount = min(max(0, rolled + total(extras)), pools.LARGEST_AMOUNT)
            return (amount + 1) // 2 if is_a_graze else amount

        def comes_to(rolled: int) -> str:
            return meters.suffer(self.game, target, weapon.kind, dealt(rolled)).ending

        rolled, working = dice.expression(parse_amount(weapon.damage), comes_to)
        amount = dealt(rolled)
        after_graze = amount if is_a_graze else None
        return amount, DamageRolled(attacker.who, name, weapon.kind, working, rolled, extras, after_graze)

    def plain_arm(self, attacker: Character, request: Attack) -> Arm:
        attacks = attacker.sheet.attacks
        if request.move and request.weapon == self.bare_hands and self.bare_hands not in attacks:
            return Arm(self.bare_hands)
        name = pick_attack(attacker, request, attacks, attacker.state.last_weapon)
        return _as_an_arm(name, attacks[name])

    def arms(self, character: Character) -> list[Arm]:
        attacks = in_hand_first(character.sheet.attacks, character.state.last_weapon)
        return [_as_an_arm(name, weapon) for name, weapon in attacks]

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        if subject != "weapon":
            return ()
        return [choices.explained(name, str(weapon)) for name, weapon in character.sheet.attacks.items()]


def _as_an_arm(name: str, weapon: Weapon) -> Arm:
    """A sheet needn't say how far an attack reaches."""
    reach = None
    if weapon.melee or weapon.thrown:
        reach = "melee" if weapon.melee else "ranged"
    return Arm(name, reach, weapon.thrown, weapon.on_wound)
