"""A Chaos character: the sheet, and the meters' state."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from rules.basics.models import Count, Label, Model
from rules.core import model
from rules.core.model import MOST_THINGS
from rules.dice.notation import checked_amount
from rules.sheets import listed_attacks
from rules.sheets.stat_sheets import MOST_STAT, StatCharacter, StatSheet

MEDICINE = "Medicine"
MOST_STIMULANTS = 20


class Weapon(listed_attacks.Weapon):
    """A weapon holds the figures of one of a character's listed attacks."""

    kind: Literal["physical", "stun"]
    damage: Annotated[str, AfterValidator(checked_amount), Field(pattern="^[^,;]*$")]
    skill: Label | None = None
    cost: int = Field(0, ge=0, le=MOST_STAT)
    melee: bool = False

    def seems_natural(self, name: str) -> bool:
        """Say whether an attack of this name is its owner's own, unless the sheet says otherwise."""
        return listed_attacks.seems_natural(name, cost=self.cost)

    def __str__(self) -> str:
        text = f"{self.kind} {self.damage}"
        if self.melee or self.thrown:
            text += " melee" if self.melee else " thrown"
        if self.cost:
            text += f" cost {self.cost}"
        if self.skill:
            text += f" skill {self.skill}"
        return text + self.rider_text


class Thing(listed_attacks.Thing[Weapon]):
    """A weapon has its attack's figures."""


class Sheet(StatSheet, listed_attacks.Sheet[Weapon]):
    thing_type: ClassVar = Thing

    pack: tuple[Thing, ...] = Field((), max_length=MOST_THINGS)


class Stimulant(Model):
    points: Count
    hours: Count


class State(model.State):
    odd_point: bool = False  # A point of XM whose stun is still owed.
    stimulants: tuple[Stimulant, ...] = Field((), max_length=MOST_STIMULANTS)  # The soonest to end first.
    hours_mending: Count = 0  # Towards the next day's point of DM.
    rounds_run: Count = 0  # That no rest has made up for.
    treated: bool = False  # Since the last hit.
    knocked_out: bool = False  # By the GM, whatever the meters say.

    @property
    def stimulated(self) -> int:
        """Give the points of all the stimulants that haven't worn off."""
        return sum(stimulant.points for stimulant in self.stimulants)


class Character(StatCharacter):
    sheet: Sheet
    state: State
