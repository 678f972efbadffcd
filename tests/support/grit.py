"""Grit: roll a d6 and a skill against 4. A hit takes that d6 from the target's Grit."""

from rules import Attack, Check, Damage, Dice, Healing, Modifier, Result
from rules.core.model import State
from rules.core.steps import nonzero, total
from rules.facts.rolls import Rolled, RollKind
from rules.game import effects, outcomes
from rules.game.parts.attacks import Attacks
from rules.game.parts.checks import Checks
from rules.game.parts.meter_harm import MeterHarm
from rules.game.system import System
from rules.sheets import syntax
from rules.sheets.stat_sheets import StatCharacter, StatRules, StatSheets

FILE = {
    "name": "Grit",
    "example": "Grit 12, Brawl 1",
    "statistics": {"Grit": {"start": 10}},
    "meters": {"Grit": {"maximum": "Grit"}},
}


class Brawler(StatCharacter):
    state: State


def throw(brawler: Brawler, skill: str, request: Check | Attack, dice: Dice) -> Rolled:
    goal = syntax.goal("Goal", request.goal, 4)
    bonuses = nonzero(
        Modifier(skill, brawler.sheet.skills.get(skill, 0)),
        *effects.on_test(brawler, skill),
        Modifier("Modifier", request.modifier or 0, typed=True),
    )
    faces = dice.roll(1, 6, comes_to=lambda faces: faces)
    success = sum(faces) + total(bonuses) >= goal.value
    return Rolled(brawler.who, RollKind.CHECK, "Roll", faces, sum(faces), bonuses, (goal,), success)


class GritSheets(StatSheets[Brawler, StatRules]):
    character_type = Brawler


class GritChecks(Checks[Brawler, StatRules]):
    def roll(self, character: Brawler, check: Check, dice: Dice, *, reaction: bool = False) -> Result[Brawler]:
        skill = self.skill_name(character, check.skill or "Luck")
        return outcomes.checked(character, skill, throw(character, skill, check, dice))


class GritAttacks(Attacks[Brawler, StatRules]):
    def attack(self, attacker: Brawler, target: Brawler, request: Attack, dice: Dice) -> Result[Brawler]:
        roll = throw(attacker, "Brawl", request, dice)
        if not roll.success:
            return outcomes.missed(attacker, target, roll, [roll])
        hurt = target.lose("Grit", roll.natural)
        landing = outcomes.points_lost(self.game, target, hurt, roll.natural, "damage")
        return outcomes.struck(attacker, roll, [roll], landing)


class GritHarm(MeterHarm[Brawler, StatRules]):
    def disabled(self, character: Brawler) -> str | None:
        if not character.state.dead and self.left(character, "Grit") <= 0:
            return "unconscious"
        return super().disabled(character)


Grit = System(
    key="grit",
    file=FILE,
    rules_type=StatRules,
    sheets=GritSheets,
    checks=GritChecks,
    attacks=GritAttacks,
    harm=GritHarm,
    options={Damage: {"amount"}, Healing: {"amount"}},
)
