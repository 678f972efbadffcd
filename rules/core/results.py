"""What the rules hand back: new state, and every roll and effect as plain data."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, TypeVar

from rules.core.model import Character
from rules.core.names import signed

C = TypeVar("C", bound=Character)


class Tone(StrEnum):
    PLAIN = "plain"
    SUCCESS = "success"
    FAILURE = "failure"
    HURT = "hurt"
    GRAVE = "grave"
    DEAD = "dead"


def tone_of(success: bool) -> Tone:
    return Tone.SUCCESS if success else Tone.FAILURE


def tone_of_hit(target: Character, *, harmed: bool) -> Tone:
    return (
        Tone.DEAD if target.state.dead else Tone.GRAVE if target.down else Tone.HURT if harmed else Tone.PLAIN
    )


@dataclass(frozen=True, slots=True)
class Modifier:
    name: str
    value: int
    typed: bool = False  # Given with the command, rather than worked out by the rules.

    def __str__(self) -> str:
        return f"{self.name} {signed(self.value)}"


def total(modifiers: tuple[Modifier, ...]) -> int:
    return sum(modifier.value for modifier in modifiers)


def nonzero(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if modifier.value)


@dataclass(frozen=True, slots=True)
class Line:
    """An effect or a fact."""

    label: str
    text: str = ""
    cover: str | None = None  # What players read instead, when the text would give away a hidden NPC.

    def public(self) -> "Line | None":
        if self.cover is None:
            return self
        return Line(self.label, self.cover) if self.cover else None


def about(character: Character, label: str, text: str, cover: str = "") -> Line:
    """A line of a character's own figures. Players don't see a hidden NPC's, but only the cover, if any."""
    return Line(label, text, cover if character.hidden else None)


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
    secret: bool = False  # A hidden NPC rolled it.
    secret_goal: bool = False  # A hidden NPC's figures set the goal.

    @property
    def total(self) -> int:
        return self.natural + total(self.modifiers)

    @property
    def margin(self) -> int:
        over = self.total - total(self.goal)
        return -over if self.under else over

    @property
    def terms(self) -> str:
        """Every modifier and part of the goal by name, so that the sums can be checked."""
        added, moved = (" · ".join(map(str, parts)) for parts in (self.modifiers, self.goal[1:]))
        if not self.goal:
            return added
        base = f"{self.goal[0].name} {signed(self.goal[0].value).removeprefix('+')}"
        return f"{added} vs {base} · {moved}".removesuffix(" · ").strip()

    def public(self) -> "Roll | Line | None":
        if self.secret:
            return Line(self.name, self.outcome) if self.outcome else None
        return replace(self, goal=(), remark="", secret_goal=False) if self.secret_goal else self


@dataclass(frozen=True, slots=True)
class Pool:
    name: str
    left: int
    most: int

    def __str__(self) -> str:
        return f"{self.name} {self.left}/{self.most}".replace("-", "−")


Step = Roll | Line


@dataclass(frozen=True, slots=True)
class Result(Generic[C]):
    characters: tuple[C, ...]  # As they are afterwards, in the order they were passed in.
    headline: str = ""
    steps: tuple[Step, ...] = ()
    tone: Tone = Tone.PLAIN
    success: bool = False  # The test passed, or the attack hit.
    ending: str = ""  # How an attack or a hit left its target: one of the system's `endings`.
    standing: tuple[int, ...] = ()  # The greater wins an opposed test.
