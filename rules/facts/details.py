"""The steps by which a rule came to its result, besides its rolls, in any game."""

from dataclasses import dataclass

from rules.core.model import BondKind, Change, Until, Who
from rules.facts.outcomes import Outcome, Suffered
from rules.facts.rolls import Rolled
from rules.facts.signs import Reminder


class Detail:
    """Each kind of detail has its line in `wording/`."""


Fact = Detail | Rolled


@dataclass(frozen=True)
class Side(Detail):
    """One side of an opposed test."""

    who: Who
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Tied(Detail):
    """The two sides of an opposed test did equally well."""

    is_secret: bool


@dataclass(frozen=True)
class FailedToResist(Detail):
    who: Who


@dataclass(frozen=True)
class PoolChanged(Detail):
    who: Who
    pool: str
    was: int
    now: int
    maximum: int


@dataclass(frozen=True)
class FigureChanged(Detail):
    """One of their figures moved, or the named protection lessened a hit."""

    who: Who
    name: str
    was: int
    now: int


@dataclass(frozen=True)
class ReminderPut(Detail):
    who: Who
    reminder: Reminder
    changes: tuple[Change, ...] | None  # None if it has no effect.
    until: Until | None = None
    until_full: str | None = None  # The pool whose filling ends it.
    bond: BondKind | None = None
    awaits_release: bool = False  # It is a player's surrender with no set time.


@dataclass(frozen=True)
class InjuriesHealed(Detail):
    who: Who
    names: tuple[str, ...]


@dataclass(frozen=True)
class Harmed(Detail):
    """An effect's harm for one round was dealt as a hit."""

    who: Who
    outcome: tuple[Outcome, ...]


@dataclass(frozen=True)
class Suffering(Detail):
    who: Who
    suffered: tuple[Suffered, ...]


@dataclass(frozen=True)
class ItemUsedUp(Detail):
    who: Who
    item: str
    left: int


@dataclass(frozen=True)
class LeftToTheGm(Detail):
    """Something would have followed from a blind roll, and given it away."""

    who: Who
    consequence: str  # As the game's rules put it.


@dataclass(frozen=True)
class Befell(Detail):
    """A rule of the game has killed them, or knocked them out."""

    who: Who
    rule: str
    is_fatal: bool


@dataclass(frozen=True)
class Dropped(Detail):
    who: Who
    weapon: str | None  # None if they held none.


@dataclass(frozen=True)
class Thrown(Detail):
    who: Who
    weapon: str


@dataclass(frozen=True)
class Inflicted(Detail):
    """They have been given one of the game's own conditions."""

    who: Who
    condition: str


@dataclass(frozen=True)
class InCover(Detail):
    """They have come to a place that has cover."""

    landmark: str
    cover: int


@dataclass(frozen=True)
class Scattered(Detail):
    """A miss on an area has landed so far off."""

    metres: float
    direction: str


@dataclass(frozen=True)
class HealingTime(Detail):
    """The hours that their healing takes have changed."""

    who: Who
    was: int
    now: int


@dataclass(frozen=True)
class Cured(Detail):
    who: Who
    condition: str


@dataclass(frozen=True)
class Helped(Detail):
    """A helper's success adds to someone's next roll."""

    who: Who
    bonus: int  # With that of any earlier helpers.
