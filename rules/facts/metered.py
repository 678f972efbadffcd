"""The details of a game whose hits take points from a meter."""

from dataclasses import dataclass
from enum import Enum, auto

from rules.core.model import Who
from rules.core.steps import Modifier
from rules.facts.details import Detail
from rules.facts.outcomes import Outcome


@dataclass(frozen=True)
class BoostPaid(Detail):
    who: Who
    energy: int


@dataclass(frozen=True)
class FateSpent(Detail):
    who: Who


@dataclass(frozen=True)
class AttackMade(Detail):
    who: Who
    attack: str
    kind: str
    energy: int = 0


@dataclass(frozen=True)
class AttackWide(Detail):
    """An attack missed, so none of its figures came into play."""

    attack: str
    kind: str


@dataclass(frozen=True)
class BlockedBareHanded(Detail):
    """An arm met a weapon, and takes half its damage."""


@dataclass(frozen=True)
class DamageRolled(Detail):
    who: Who
    attack: str
    kind: str
    working: str
    rolled: int
    extras: tuple[Modifier, ...]
    after_graze: int | None = None


@dataclass(frozen=True)
class DamageSummed(Detail):
    who: Who
    pool: str
    amount: int
    parts: tuple[Modifier, ...]
    is_halved: bool
    are_parts_secret: bool  # They are a hidden attacker's figures.


@dataclass(frozen=True)
class DamageWorked(Detail):
    """A game's own formula gave the damage."""

    dealer: Who
    victim: Who
    source: str
    working: str  # Of its dice, if it has any.
    own: tuple[Modifier, ...]  # The terms that come from the attacker alone.
    others: tuple[Modifier, ...]
    amount: int
    pool: str
    are_dice_own: bool  # They too come from the attacker alone.


@dataclass(frozen=True)
class HitBack(Detail):
    """Their own attack left them open."""

    who: Who
    outcome: tuple[Outcome, ...]


@dataclass(frozen=True)
class Overflowed(Detail):
    """A loss went past the end of one pool, into another."""

    who: Who
    amount: int
    pool: str


@dataclass(frozen=True)
class Soaked(Detail):
    who: Who
    amount: int
    energy: int


@dataclass(frozen=True)
class SoakSet(Detail):
    who: Who
    most: int  # From each hit. It is 0 if Soak is off.
    price: int


@dataclass(frozen=True)
class SpiltOver(Detail):
    """Stun went past SM, into DM."""

    who: Who
    amount: int


@dataclass(frozen=True)
class Cast(Detail):
    who: Who
    cost: int
    stun: int
    is_a_point_carried: bool


@dataclass(frozen=True)
class Stimulated(Detail):
    who: Who
    points: int
    hours: int


@dataclass(frozen=True)
class BloodLost(Detail):
    who: Who


@dataclass(frozen=True)
class AidEnded(Detail):
    was_bleeding: bool
    was_knocked_out: bool


@dataclass(frozen=True)
class AidRestored(Detail):
    who: Who
    pool: str
    amount: int


class Affliction(Detail, Enum):
    """What came of a check that damage forced."""

    BLEEDING = auto()
    KNOCKOUT = auto()  # They bleed too.
    TEMPORARY_INSANITY = auto()
    PERMANENT_INJURY = auto()
    PERMANENT_INSANITY = auto()
    CATATONIA = auto()
    DEATH = auto()


@dataclass(frozen=True)
class RunningLeft(Detail):
    """They have run in this round, and can for so many more."""

    who: Who
    rounds: int
