"""What a hit or a power came to for its target."""

from dataclasses import dataclass

from rules.core.steps import Modifier


@dataclass(frozen=True)
class Became:
    """They took a wound of this level, or fell into this state."""

    name: str


@dataclass(frozen=True)
class PointsLost:
    amount: int
    kind: str
    is_secret: bool = False  # The amount is one of a hidden NPC's figures.
    is_a_meter: bool = False  # `kind` names the meter that lost them, and not a kind of damage.


@dataclass(frozen=True)
class Shielded:
    """An energy shield let nothing through."""


@dataclass(frozen=True)
class Fizzled:
    """A power or an item did nothing."""

    was_resisted: bool


Outcome = Became | PointsLost | Shielded | Fizzled


@dataclass(frozen=True)
class Suffered:
    """One thing that a hit did to someone, such as Bleed or a Broken Bone."""

    name: str
    amount: int = 0
    location: str = ""
    brings: Modifier | None = None  # What comes with it.
