"""Rolling to hit, and what goes into an attack's value and damage."""

from collections.abc import Iterable

from rules.basics import choices
from rules.basics.choices import Choice, Subject
from rules.core.requests import Attack
from rules.core.steps import Modifier, nonzero, total
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.facts.events import Blow
from rules.facts.metered import AttackMade, BlockedBareHanded
from rules.facts.rolls import Rolled, RollKind
from rules.game import effects, outcomes, pools
from rules.game.parts.attacks import Arm, Attacks
from rules.game.results import Result
from rules.sheets import syntax
from rules.sheets.listed_attacks import in_hand_first, pick_attack
from rules.sheets.move_text import Move
from rules.tristat import checks, hits
from rules.tristat.afflictions import as_afflicted
from rules.tristat.character import UNARMED, Character, Weapon
from rules.tristat.game_file import Rules, level_of

DAMAGE_PER_LEVEL = 5
_REACHES = {"Ranged": "ranged", "Close": "melee"}


class TriStatAttacks(Attacks[Character, Rules]):
    has_moves = True

    def manoeuvre(
        self, attacker: Character, target: Character, request: Attack, move: Move, dice: Dice
    ) -> Result[Character]:
        attacker, facts, roll, _ = self._roll_to_hit(attacker, target, request, dice)
        return outcomes.touched(attacker, target, roll, facts)

    def _roll_to_hit(
        self, attacker: Character, target: Character, request: Attack, dice: Dice
    ) -> tuple[Character, list[Fact], Rolled, checks.Attempt]:
        name = self.plain_arm(attacker, request).name
        weapon = attacker.sheet.all_attacks[name]
        attempt = self._attempt(attacker, target, name, weapon, request)
        attacker = pools.pay(self.game, attacker, "Energy", weapon.cost).with_state(last_weapon=name)
        attacker, facts, roll = checks.effort(self.game, attacker, request, attempt, dice)
        return attacker, [*facts, roll, AttackMade(attacker.who, name, weapon.type, weapon.cost)], roll, attempt

    def attack(self, attacker: Character, target: Character, request: Attack, dice: Dice) -> Result[Character]:
        name = self.plain_arm(attacker, request).name
        weapon = attacker.sheet.all_attacks[name]
        attacker, facts, roll, attempt = self._roll_to_hit(attacker, target, request, dice)
        if roll.margin < -attempt.near:
            return outcomes.missed(attacker, target, roll, facts)

        is_blocked = not roll.success
        if is_blocked:
            facts.append(BlockedBareHanded())
        hit = hits.Hit(
            damage_parts(self.rules, attacker, name, weapon) + effects.on("damage", attacker),
            mental=weapon.type == "Mental",
            drain=weapon.drain,
            halved=is_blocked,
            are_parts_secret=attacker.hidden,
        )
        landing = hits.suffer(self.game, target, hit, dice)
        return outcomes.struck(attacker, roll, facts, landing, Blow.CUT if is_blocked else Blow.HIT)

    def _attempt(
        self, attacker: Character, target: Character, name: str, weapon: Weapon, request: Attack
    ) -> checks.Attempt:
        """A goal that was typed takes the place of the target's Dodge, and of all that goes into that."""
        dodge = f"{weapon.type} Dodge"
        on_roll, on_goal = effects.on_attackers(as_afflicted(self.rules, target), _REACHES.get(weapon.type))
        goal = (syntax.goal(dodge, request.goal, self.rules.figures(target)[dodge]), *on_goal)
        block = 0
        if request.goal is None:
            goal += self.rules.boost_to(target, dodge)
            block = _bare_handed_block(name, weapon, target)
        modifiers = attack_value(self.rules, attacker, name, weapon)
        modifiers += effects.on_attack(as_afflicted(self.rules, attacker), weapon.skill_for(name)) + on_roll
        return checks.Attempt("Attack", modifiers, goal, RollKind.ATTACK, target.audience, near=block)

    def plain_arm(self, attacker: Character, request: Attack) -> Arm:
        attacks = attacker.sheet.all_attacks
        name = pick_attack(attacker, request, attacks, attacker.state.last_weapon)
        return _as_an_arm(name, attacks[name])

    def arms(self, character: Character) -> list[Arm]:
        attacks = in_hand_first(character.sheet.attacks, character.state.last_weapon)
        return [_as_an_arm(name, weapon) for name, weapon in attacks]

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        if subject != "weapon":
            return ()
        attacks = character.sheet.all_attacks
        return [choices.explained(name, attack_text(self.rules, character, name)) for name in attacks]


def _as_an_arm(name: str, weapon: Weapon) -> Arm:
    return Arm(name, "melee" if weapon.type == "Close" else "ranged", weapon.thrown, weapon.on_wound)


def _bare_handed_block(name: str, weapon: Weapon, target: Character) -> int:
    """Give how much of the Dodge is an unprotected arm in the way of a weapon."""
    sheet = target.sheet
    is_a_close_weapon = weapon.type == "Close" and name != UNARMED
    if is_a_close_weapon and not sheet.armour and sheet.close_defense == "Unarmed Defense":
        return sheet.skill("Unarmed Defense")
    return 0


def _combat_value(rules: Rules, character: Character, weapon: Weapon) -> tuple[Modifier, ...]:
    value = "MAV" if weapon.type == "Mental" else "ACV"
    return Modifier(value, rules.figures(character)[value]), *rules.boost_to(character, value)


def attack_value(rules: Rules, character: Character, name: str, weapon: Weapon) -> tuple[Modifier, ...]:
    """Give the parts of an attack's AV."""
    skill = weapon.skill_for(name)
    return *_combat_value(rules, character, weapon), Modifier(skill, character.sheet.skill(skill))


def damage_parts(rules: Rules, character: Character, name: str, weapon: Weapon) -> tuple[Modifier, ...]:
    """Give the parts of an attack's damage, before effects and protection."""
    attributes = nonzero(
        Modifier("Massive Damage", DAMAGE_PER_LEVEL * level_of(character, "Massive Damage")),
        Modifier("Focused Damage", DAMAGE_PER_LEVEL * weapon.focused),
    )
    return (Modifier(name, weapon.damage), *_combat_value(rules, character, weapon), *attributes)


def attack_text(rules: Rules, character: Character, name: str) -> str:
    """Show one of their attacks with its bonuses in, as in “Ranged, AV 7, damage 16”."""
    weapon = character.sheet.all_attacks[name]
    value = total(attack_value(rules, character, name, weapon))
    damage = total(damage_parts(rules, character, name, weapon))
    text = f"{weapon.type}, AV {value}, {'drains' if weapon.drain else 'damage'} {damage}"
    if weapon.cost:
        text += f", costs {weapon.cost} Energy"
    return text
