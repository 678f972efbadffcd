"""A character of a game that comes from a file."""

from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from rules.basics import names
from rules.basics.models import Count, Label, Name
from rules.core import model
from rules.core.model import MOST_REMINDERS, MOST_SKILLS, MOST_THINGS
from rules.dice.notation import checked_amount
from rules.plain.sections import MOST_TAGS, Figure, Tag
from rules.sheets import listed_attacks

MOST_BONUS = 100
MOST_COST = 1000


class Weapon(listed_attacks.Weapon):
    """A weapon holds the figures of one of a character's listed attacks."""

    damage: Annotated[str, AfterValidator(checked_amount), Field(pattern="^[^,;]*$")]
    ranged: bool = False
    tags: tuple[Tag, ...] = Field((), max_length=MOST_TAGS)
    bonus: int = Field(0, ge=-MOST_BONUS, le=MOST_BONUS)
    cost: int = Field(0, ge=0, le=MOST_COST)
    type: Label | None = None  # The meter that it harms, if not the usual one.
    skill: Label | None = None

    def seems_natural(self, name: str) -> bool:
        """Say whether an attack of this name is its owner's own, unless the sheet says otherwise."""
        return listed_attacks.seems_natural(name, cost=self.cost)

    def __str__(self) -> str:
        parts = [self.damage]
        if self.ranged:
            parts.append("thrown" if self.thrown else "ranged")
        parts += self.tags
        if self.bonus:
            parts.append(f"bonus {names.signed(self.bonus)}")
        if self.cost:
            parts.append(f"cost {self.cost}")
        if self.type:
            parts.append(f"type {self.type}")
        if self.skill:
            parts.append(f"skill {self.skill}")
        return " ".join(parts) + self.rider_text


class Thing(listed_attacks.Thing[Weapon]):
    """A weapon has its attack's figures."""


class Sheet(listed_attacks.Sheet[Weapon]):
    thing_type: ClassVar = Thing

    # Every statistic is kept, so that a new start in the file changes nobody who has been made.
    stats: dict[Label, Figure] = Field(default_factory=dict, max_length=100)
    skills: dict[Label, Figure] = Field(default_factory=dict, max_length=MOST_SKILLS)
    pack: tuple[Thing, ...] = Field((), max_length=MOST_THINGS)
    # The game's own list when this was made, by which a saved copy follows later renames and undone ones.
    old_names: dict[Label, Label] = Field(default_factory=dict, max_length=100)


class State(model.State):
    # The reminders that wounds' tables have given, each with the meter whose filling ends it.
    injuries: dict[Name, Label] = Field(default_factory=dict, max_length=MOST_REMINDERS)
    hours_mending: Count = 0  # Towards the next day or week in which a meter returns.
    treated: bool = False  # Since the last hit.
    knocked_out: bool = False  # By the GM, whatever the meters say.

    def is_an_injury(self, reminder: str) -> bool:
        return reminder in self.injuries


class Character(model.Character):
    sheet: Sheet
    state: State
