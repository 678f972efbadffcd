"""Rolls and lines as they are shown and stored, once they have been put into words."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from rules.basics.audience import Audience
from rules.basics.names import signed
from rules.core.model import Character, Who

Someone = str | Annotated[int, Field(ge=0, lt=2**63)]  # A character's name, or the id of a person.


class Tone(StrEnum):
    PLAIN = "plain"
    SUCCESS = "success"
    FAILURE = "failure"
    HURT = "hurt"
    GRAVE = "grave"
    DEAD = "dead"


def worst(tones: Iterable[Tone]) -> Tone:
    return max(tones, key=list(Tone).index, default=Tone.PLAIN)


def tone_of(success: bool) -> Tone:
    return Tone.SUCCESS if success else Tone.FAILURE


@dataclass(frozen=True, slots=True)
class Modifier:
    name: str
    value: int
    typed: bool = False  # Given with the command, rather than worked out by the rules.

    def __str__(self) -> str:
        return f"{self.name} {signed(self.value)}"


_value = attrgetter("value")


def total(modifiers: tuple[Modifier, ...]) -> int:
    return sum(map(_value, modifiers))


def nonzero(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple(filter(_value, modifiers))


class Mark(StrEnum):
    """What kind of line it is, where that matters to how it is shown."""

    NONE = ""
    DICE = "dice"
    WARNING = "warning"
    HAPPENING = "happening"  # It befell a character unasked, so their player should hear of it.
    OUTCOME = "outcome"  # What a deed that had several targets did to one of them.
    QUOTED = "quoted"  # Its text is somebody's own words.
    PENDING = "pending"  # A roll that had yet to be made.


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a reply. With no text it is a heading."""

    label: str
    text: str = ""
    cover: str | None = None  # What those outside its audience read in place of the text, if anything.
    audience: Audience = Audience.EVERYONE
    about: tuple[Someone, ...] = ()  # Whom it concerns, the one whom it befell first.
    mark: Mark = Mark.NONE

    @property
    def sentence(self) -> str:
        return f"{self.label} {self.text}".strip()

    def public(self) -> "Line | None":
        """What is left of it for those outside its audience."""
        if self.audience is Audience.EVERYONE:
            return self
        return Line(self.label, self.cover, about=self.about) if self.cover else None


def about(character: Character | Who, label: str, text: str, cover: str = "", mark: Mark = Mark.NONE) -> Line:
    """A line of a character's own figures. Players don't see a hidden NPC's, but only the cover, if any."""
    return Line(label, text, cover if character.hidden else None, character.audience, (character.name,), mark)


def named(character: Character | Who, text: str = "") -> Line:
    """A line that anyone may read, labelled with a character's name."""
    return Line(character.name, text, about=(character.name,))


def happening(character: Character, text: str) -> Line:
    return Line(character.name, text, about=(character.name,), mark=Mark.HAPPENING)


@dataclass(frozen=True, slots=True)
class Roll:
    name: str
    dice: str  # The faces, as in "3 + 4".
    natural: int
    modifiers: tuple[Modifier, ...] = ()
    goal: tuple[Modifier, ...] = ()  # The parts that add up to it.
    success: bool | None = None
    outcome: str = ""
    remark: str = ""
    under: bool = False  # The dice had to stay at or under the goal.
    audience: Audience = Audience.EVERYONE  # For its dice and modifiers. Anyone may know its outcome.
    goal_audience: Audience = Audience.EVERYONE
    about: tuple[Someone, ...] = ()  # Who rolled it.

    @property
    def total(self) -> int:
        return self.natural + total(self.modifiers)

    @property
    def margin(self) -> int:
        over = self.total - total(self.goal)
        return -over if self.under else over

    @property
    def terms_summed(self) -> str:
        return f"{self.terms} = Goal {total(self.goal)}" if len(self.goal) > 1 else self.terms

    @property
    def terms(self) -> str:
        """Every modifier and part of the goal by name, so that the sums can be checked."""
        added = " · ".join(map(str, self.modifiers))
        if not self.goal:
            return added
        base, *moves = self.goal
        goal = " · ".join([f"{base.name} {signed(base.value).removeprefix('+')}", *map(str, moves)])
        return f"{added} vs {goal}".strip()

    def public(self) -> "Roll | Line | None":
        """What is left of it for those outside its audiences."""
        if self.audience is not Audience.EVERYONE:
            return Line(self.name, self.outcome, about=self.about) if self.outcome else None
        if self.goal_audience is not Audience.EVERYONE:
            return replace(self, goal=(), remark="", goal_audience=Audience.EVERYONE)
        return self


@dataclass(frozen=True, slots=True)
class Pool:
    name: str
    left: int
    most: int

    def __str__(self) -> str:
        return f"{self.name} {self.left}/{self.most}".replace("-", "−")


Step = Roll | Line
