"""Rolling to hit, and rolling the damage."""

from collections.abc import Iterable
from dataclasses import replace

from rules.basics import choices
from rules.basics.choices import Choice, Subject
from rules.chaos import checks, meters
from rules.chaos.character import Character
from rules.chaos.game_file import Rules
from rules.core.requests import Attack
from rules.core.steps import total
from rules.dice.notation import parse_amount
from rules.dice.roller import Dice
from rules.facts.events import Blow
from rules.facts.metered import AttackWide, DamageRolled
from rules.facts.rolls import RollKind
from rules.game import effects, outcomes, pools
from rules.game.parts.attacks import Attacks
from rules.game.results import Result
from rules.sheets.listed_attacks import pick_attack


class ChaosAttacks(Attacks[Character, Rules]):
    def attack(self, attacker: Character, target: Character, request: Attack, dice: Dice) -> Result[Character]:
        name = self.weapon_name(attacker, request)
        weapon, dodge = attacker.sheet.attacks[name], self.rules.stat(target, "Dodge")
        # The spell goes off even if its stun fells the caster.
        attacker, facts = meters.cast(self.game, attacker.with_state(last_weapon=name), weapon.cost)
        on_roll, on_goal = effects.on_attackers(target)
        bonuses = (
            checks.skill_bonus(attacker, weapon.skill) + effects.on_attack(attacker, weapon.skill) + on_roll
        )
        attacker, roll = checks.throw(self.game, attacker, request, bonuses, dice, dodge, on_goal)
        is_a_graze = 0 <= roll.margin < dodge
        roll = replace(
            roll, kind=RollKind.ATTACK, name="Attack", is_a_graze=is_a_graze, goal_audience=target.audience
        )
        facts.append(roll)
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

    def weapon_name(self, attacker: Character, request: Attack) -> str:
        return pick_attack(attacker, request, attacker.sheet.attacks, attacker.state.last_weapon)

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        if subject != "weapon":
            return ()
        return [choices.explained(name, str(weapon)) for name, weapon in character.sheet.attacks.items()]
