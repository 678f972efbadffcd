"""A Chaos character: nine statistics, and the meters' state."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from rules.basics.errors import Refusal
from rules.basics.models import Count, Label, Model
from rules.core import house, model
from rules.core.model import MOST_THINGS
from rules.core.system import System
from rules.dice.notation import parse_amount
from rules.dice.tree import throws
from rules.sheets import listed_attacks
from rules.sheets.stat_sheets import MOST_STAT, StatCharacter, StatSheet

POOLS = ("DM", "SM", "XM", "Luck")
MEDICINE = "Medicine"
MOST_INIT = 100
MOST_STIMULANTS = 20


def _amount(text: str) -> str:
    parse_amount(text)
    return text


def _with_dice(text: str) -> str:
    if not any(throws(parse_amount(text))):
        raise Refusal("It needs dice, such as 2d6 or d100")
    return text


class House(house.House):
    dice: Annotated[str, AfterValidator(_with_dice)] = Field("2d6", description="The dice for every roll.")
    goal: int = Field(7, ge=-1000, le=1000, description="The goal of a roll, unless one is given.")
    roll_under: bool = Field(
        False,
        description="On: bonuses raise the goal, Dodge lowers it, and the dice must not exceed it.",
    )


class Weapon(Model):
    """One of a character's listed attacks."""

    kind: Literal["physical", "stun"]
    damage: Annotated[str, AfterValidator(_amount), Field(pattern="^[^,;]*$")]
    skill: Label | None = None
    cost: int = Field(0, ge=0, le=MOST_STAT)

    def seems_natural(self, name: str) -> bool:
        return listed_attacks.seems_natural(name, cost=self.cost)

    def __str__(self) -> str:
        text = f"{self.kind} {self.damage}"
        if self.cost:
            text += f" cost {self.cost}"
        if self.skill:
            text += f" skill {self.skill}"
        return text


class Thing(listed_attacks.Thing[Weapon]):
    """A weapon has its attack's figures."""


class Sheet(StatSheet, listed_attacks.Sheet[Weapon]):
    thing_type: ClassVar = Thing
    starting: ClassVar = {
        "DM": 20, "SM": 20, "XM": 0, "INIT": 10, "Dodge": 2, "Luck": 3,
        "Crawl": 1, "Walk": 4, "Run": 12, "Health": 5,
    }  # fmt: skip

    pack: tuple[Thing, ...] = Field((), max_length=MOST_THINGS)


class Stimulant(Model):
    points: Count
    hours: Count


class State(model.State):
    odd_point: bool = False  # A point of XM whose stun is still owed.
    stimulants: tuple[Stimulant, ...] = Field((), max_length=MOST_STIMULANTS)  # The soonest to end first.
    hours_mending: Count = 0  # Towards the next day's point of DM.
    treated: bool = False  # Since the last hit.
    knocked_out: bool = False  # By the GM, whatever the meters say.
    last_weapon: Label | None = None

    @property
    def stimulated(self) -> int:
        return sum(stimulant.points for stimulant in self.stimulants)


class Character(StatCharacter):
    sheet: Sheet
    state: State

    @property
    def maximums(self) -> dict[str, int]:
        return {name: self.sheet.stat(name) for name in POOLS}

    @property
    def disabled(self) -> str | None:
        if self.state.dead:
            return "dead"
        drained = self.sheet.stat("XM") and self.left("XM") <= 0
        stunned = max(0, self.left("SM")) + self.state.stimulated == 0
        if self.left("DM") <= 0 or stunned or drained or self.state.knocked_out:
            return "unconscious"
        return None


Game = System[Character, House]
