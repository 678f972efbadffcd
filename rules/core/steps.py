"""Rolls and lines as they are shown and stored, once they have been put into words."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from math import ceil
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from rules.basics.audience import Audience
from rules.basics.names import signed
from rules.core.model import Character, Who

# A character's name, or the id of a person.
Someone = Annotated[str | Annotated[int, Field(ge=0, lt=2**63)], Field(union_mode="left_to_right")]
BAR = 10  # The segments of a pool's bar.
Segments = Annotated[int, Field(ge=0, le=100)]


class Tone(StrEnum):
    """It says how good or bad some news is. Of several, the one latest in this list prevails."""

    PLAIN = "plain"
    SUCCESS = "success"
    FAILURE = "failure"
    HURT = "hurt"
    GRAVE = "grave"
    DEAD = "dead"


def worst(tones: Iterable[Tone]) -> Tone:
    """Give the gravest of the tones, which is plain if there are none."""
    return max(tones, key=list(Tone).index, default=Tone.PLAIN)


def tone_of(success: bool) -> Tone:
    """Give the tone of a success or of a failure."""
    return Tone.SUCCESS if success else Tone.FAILURE


@dataclass(frozen=True, slots=True)
class Modifier:
    """It is a named amount that goes into a sum."""

    name: str
    value: int
    typed: bool = False  # Given with the command, rather than worked out by the rules.

    def __str__(self) -> str:
        return f"{self.name} {signed(self.value)}"


_value = attrgetter("value")


def total(modifiers: tuple[Modifier, ...]) -> int:
    """Add up the modifiers' values."""
    return sum(map(_value, modifiers))


def nonzero(*modifiers: Modifier) -> tuple[Modifier, ...]:
    """Give the modifiers without those of 0, which aren't worth showing."""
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
    FOR_ALL = "for all"  # Every player needs to know it, as they do what things are called from now on.


class Size(StrEnum):
    """How much room a step gets in a message. The record has every step alike."""

    USUAL = ""
    SMALL = "small"  # It is one of the sums, which run together in small print.
    SPOILER = "spoiler"  # A reader has to ask to see it.
    NONE = "none"  # The lines above it have said the same.


@dataclass(frozen=True, slots=True)
class Line:
    """It is one line of a reply. With no text it is a heading."""

    label: str
    text: str = ""
    cover: str | None = None  # What those outside its audience read in place of the text, if anything.
    audience: Audience = Audience.EVERYONE
    about: tuple[Someone, ...] = ()  # Whom it concerns, the one whom it befell first.
    mark: Mark = Mark.NONE
    size: Size = Size.USUAL
    scale: tuple[Segments, Segments] | None = None  # A bar goes before it, with so many filled of so many.

    @property
    def sentence(self) -> str:
        """It is the label and the text, read as one."""
        return f"{self.label} {self.text}".strip()

    def in_small_print(self) -> "Line":
        """Give it as one of the sums. Every hit has several, and `replace` takes five times as long."""
        return Line(
            self.label, self.text, self.cover, self.audience, self.about, self.mark, Size.SMALL, self.scale
        )

    def public(self) -> "Line | None":
        """Give what is left of it for those outside its audience, which is None unless it has a cover."""
        if self.audience is Audience.EVERYONE:
            return self
        if self.cover:
            return Line(self.label, self.cover, about=self.about, size=self.size, scale=self.scale)
        return None


def about(character: Character | Who, label: str, text: str, cover: str = "", mark: Mark = Mark.NONE) -> Line:
    """Make a line of a character's own figures. Of a hidden NPC's, players see only the cover, if any."""
    if character.hidden:
        return Line(label, text, cover, Audience.GMS, (character.name,), mark)
    return Line(label, text, None, Audience.EVERYONE, (character.name,), mark)


def named(character: Character | Who, text: str = "") -> Line:
    """Make a line that anyone may read, labelled with a character's name."""
    return Line(character.name, text, about=(character.name,))


def happening(character: Character, text: str) -> Line:
    """Make a line of something that befell a character unasked, so that their player hears of it."""
    return Line(character.name, text, about=(character.name,), mark=Mark.HAPPENING)


@dataclass(frozen=True, slots=True)
class Roll:
    """It is a roll as it is shown and stored, with its outcome in words."""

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
    shaping: tuple[Modifier, ...] = ()  # Figures that aren't added, such as those that make a pool of dice.
    is_a_blunder: bool = False  # A GM can have something come of it.
    size: Size = Size.USUAL
    aside: str = ""  # It belongs with the working, as in “Ante from Wits”.
    sentence: str = ""  # It tells the name and the outcome together, as in “Passes the Shock Test”.

    @property
    def total(self) -> int:
        return self.natural + total(self.modifiers)

    @property
    def margin(self) -> int:
        """It is by how much the roll succeeded, and is negative for one that fell short."""
        over = self.total - total(self.goal)
        return -over if self.under else over

    @property
    def terms_summed(self) -> str:
        """These are its `terms`, followed by the goal's sum if that has several parts."""
        if len(self.goal) > 1:
            return f"{self.terms} = Goal {total(self.goal)}"
        return self.terms

    @property
    def terms(self) -> str:
        """Every modifier and part of the goal by name, so that the sums can be checked."""
        added = " · ".join(map(str, self.modifiers))
        if self.shaping:
            added = f"{added} (from {', '.join(map(str, self.shaping))})".strip()
        if not self.goal:
            return added
        base, *adjustments = self.goal
        base_value = signed(base.value).removeprefix("+")
        goal = f"{base.name} {base_value}"
        for adjustment in adjustments:
            goal += f" · {adjustment}"
        return f"{added} vs {goal}".strip()

    def public(self) -> "Roll | Line | None":
        """Give what is left of it for those outside its audiences. Of secret dice, that is only any outcome."""
        if self.audience is not Audience.EVERYONE:
            if not self.outcome:
                return None
            if self.sentence:
                return Line("", self.sentence, about=self.about, size=self.size)
            return Line(self.name, self.outcome, about=self.about, size=self.size)
        if self.goal_audience is not Audience.EVERYONE:
            return replace(self, goal=(), remark="", goal_audience=Audience.EVERYONE)
        return self


@dataclass(frozen=True, slots=True)
class Pool:
    """It is a pool of points as it is shown."""

    name: str
    left: int
    most: int
    is_a_clock: bool = False  # It has a segment for each point.

    def __str__(self) -> str:
        return f"{self.name} {self.left}/{self.most}".replace("-", "−")

    def filled(self, segments: int) -> int:
        """Give how many segments of a bar it fills. Only a full pool fills all, and only an empty one none."""
        if self.left <= 0:
            return 0
        if self.left >= self.most:
            return segments
        return min(segments - 1, ceil(segments * self.left / self.most))


Step = Roll | Line
