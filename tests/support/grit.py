"""Grit: roll a d6 and a skill against 4. A hit takes that d6 from the target's Grit."""

from typing import ClassVar

from rules import Attack, Check, Dice, Modifier, Result, Roll
from rules.core import effects, outcomes
from rules.core.house import House
from rules.core.model import State
from rules.core.pool_system import PoolSystem
from rules.core.steps import nonzero, total
from rules.sheets import syntax
from rules.sheets.stat_sheets import StatCharacter, StatSheet, StatSheets


class Sheet(StatSheet):
    starting: ClassVar = {"Grit": 10}


class Brawler(StatCharacter):
    sheet: Sheet
    state: State

    @property
    def maximums(self) -> dict[str, int]:
        return {"Grit": self.sheet.stat("Grit")}

    @property
    def disabled(self) -> str | None:
        return super().disabled or ("unconscious" if self.left("Grit") <= 0 else None)


def throw(brawler: Brawler, skill: str, request: Check | Attack, dice: Dice) -> Roll:
    goal = syntax.goal("Goal", request.goal, 4)
    bonuses = nonzero(
        Modifier(skill, brawler.sheet.skills.get(skill, 0)),
        *effects.on_test(brawler, skill),
        Modifier("Modifier", request.modifier or 0, typed=True),
    )
    (face,) = dice.roll(1, 6, comes_to=lambda faces: faces)
    success = face + total(bonuses) >= goal.value
    outcome = "success" if success else "failure"
    return Roll("Roll", str(face), face, bonuses, (goal,), success, outcome).by(brawler)


class Grit(StatSheets[Brawler], PoolSystem[Brawler, House]):
    key = "grit"
    title = "Grit"
    character_type = Brawler
    house_type = House
    example = "Grit 12, Brawl 1"
    pools = ("Grit",)

    def _roll(self, character: Brawler, check: Check, dice: Dice, reaction: bool) -> Result[Brawler]:
        skill = self.skill_name(character, check.skill or "Luck")
        return outcomes.tested(character, skill, throw(character, skill, check, dice))

    def _attack(self, attacker: Brawler, target: Brawler, request: Attack, dice: Dice) -> Result[Brawler]:
        roll = throw(attacker, "Brawl", request, dice)
        if not roll.success:
            return outcomes.missed(attacker, target, roll, [roll])
        harm = outcomes.points_lost(target, target.lose("Grit", roll.natural), roll.natural, "damage")
        return outcomes.struck(attacker, roll, [roll], harm)
