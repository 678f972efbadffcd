"""The steps by which a rule came to its result, besides its rolls."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from rules.core.model import Change, Until, Who
from rules.core.steps import Modifier
from rules.dice.roller import Faces
from rules.facts.outcomes import Outcome, Suffered
from rules.facts.rolls import Rolled
from rules.facts.signs import Reminder


class Detail:
    """Each kind of detail has its line in `wording/lines.py`."""


Fact = Detail | Rolled


class Rating(NamedTuple):
    """A Damage Rank and an Impact."""

    rank: int
    impact: int


class WeaponCondition(NamedTuple):
    shots_left: int = 0
    shots: int = 0  # It is 0 for a weapon that needs no ammunition.
    is_jammed: bool = False
    is_burnt_out: bool = False
    burn_out: int = 0


# In any game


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


# With weapons that have a Rank and an Impact


@dataclass(frozen=True)
class PickedUp(Detail):
    weapon: str


@dataclass(frozen=True)
class WeaponUsed(Detail):
    who: Who
    weapon: str
    rating: Rating  # The weapon's own, or on a hit the one that it struck with.
    condition: WeaponCondition
    has_hit: bool = False
    shifts: tuple[Modifier, ...] = ()  # What moved its Rank.


@dataclass(frozen=True)
class WeaponReadied(Detail):
    who: Who
    weapon: str
    condition: WeaponCondition


@dataclass(frozen=True)
class Dodging(Detail):
    who: Who
    bonus: int


@dataclass(frozen=True)
class StunUsedUp(Detail):
    """Being Stunned has cost them an action, and is over."""


@dataclass(frozen=True)
class HitDealt(Detail):
    """A GM dealt a hit with these figures."""

    weapon: str | None
    rating: Rating
    type: str
    source: str


@dataclass(frozen=True)
class CountedAsRanged(Detail):
    """A hit with no source given met their shield."""

    who: Who


@dataclass(frozen=True)
class ShieldStopped(Detail):
    who: Who


@dataclass(frozen=True)
class ShieldRolled(Detail):
    who: Who
    faces: Faces
    leaked: int


@dataclass(frozen=True)
class Absorbed(Detail):
    who: Who
    armour: str
    was: Rating
    now: Rating


@dataclass(frozen=True)
class Wounded(Detail):
    who: Who
    level: str
    type: str
    rating: Rating
    vitality: int


@dataclass(frozen=True)
class Jolted(Detail):
    """They met a hit of a type that leaves no wound, such as Poison."""

    who: Who
    type: str
    impact: int


@dataclass(frozen=True)
class Burnt(Detail):
    """A fire added its Pain and DMG for the round."""

    who: Who


@dataclass(frozen=True)
class Wasted(Detail):
    """An effect added to their Total DMG."""

    who: Who
    amount: int


@dataclass(frozen=True)
class WoundTreated(Detail):
    who: Who
    number: int
    wound: str
    was_bleeding: bool


@dataclass(frozen=True)
class WoundRemoved(Detail):
    who: Who
    number: int
    wound: str
    level: str  # All that an onlooker knows of it.


@dataclass(frozen=True)
class LimbsStillLost(Detail):
    limbs: tuple[str, ...]


# With meters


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
    is_on: bool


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
