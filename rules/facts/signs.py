"""The separate things that can be said of how a character is."""

from dataclasses import dataclass

from rules.core.steps import Pool


@dataclass(frozen=True)
class Flag:
    """A state or a wound's level, such as Stunned or Mauled."""

    name: str
    count: int = 1
    location: str = ""


@dataclass(frozen=True)
class Figure:
    """A state that has an amount, such as Pain."""

    name: str
    value: int
    is_a_bonus: bool = False


@dataclass(frozen=True)
class LimbLost:
    limb: str


@dataclass(frozen=True)
class Reminder:
    name: str
    rounds: int | None = None  # None if it has no end.
    is_in_turns: bool = False  # Those are counted in its bearer's own turns.
    hours: int | None = None  # What is left, if it is counted in hours.


@dataclass(frozen=True)
class Lying:
    """A weapon of theirs that is on the ground."""

    name: str
    count: int


Sign = Flag | Figure | LimbLost | Lying | Reminder | Pool
