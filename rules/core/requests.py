"""What a player or GM asks of the rules. Fields are named after the commands' options; None is "not given"."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """It asks for a test of a skill or a statistic, each a name or a number."""

    skill: str | None = None
    stat: str | None = None
    goal: str | None = None
    ante: int | None = None
    modifier: int | None = None
    limb: str | None = None
    boost: int | None = None
    fate: bool | None = None
    blind: bool | None = None  # The roller mustn't learn how it went, so it can't change them.
    ante_from: str | None = None  # What sets the Ante in the statistic's place, such as an Occult Rank.


@dataclass(frozen=True, slots=True, kw_only=True)
class Attack:
    """It asks for a roll to hit, and for all that follows from it."""

    weapon: str | None = None
    move: str | None = None
    goal: str | None = None
    ante: int | None = None
    range: str | None = None
    burst: bool | None = None
    location: str | None = None
    modifier: int | None = None
    boost: int | None = None
    fate: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Damage:
    """It asks for a hit with no attack roll."""

    weapon: str | None = None
    rank: int | None = None
    impact: int | None = None
    type: str | None = None
    amount: str | None = None
    location: str | None = None
    source: str | None = None
    ignore_armour: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Healing:
    """It asks to heal one wound or one pool, or with no fields everything."""

    wound: str | None = None
    pool: str | None = None
    amount: str | None = None
    hours: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class FirstAid:
    """It asks for a test to treat someone."""

    wound: str | None = None
    modifier: int | None = None
    boost: int | None = None
    kind: str | None = None  # Surgery or care, in place of first aid.


@dataclass(frozen=True, slots=True, kw_only=True)
class Condition:
    """It asks to set a condition, or with a value of 0 to clear it."""

    condition: str
    value: int | None = None
    location: str | None = None
    effect: str | None = None
    lasts: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Downtime:
    """It asks for hours to pass."""

    duration: int  # In hours.
    rest: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """It asks for one of a system's small actions, such as standing up."""

    action: str
    weapon: str | None = None
    amount: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Use:
    """It asks to use the named power or item. The other fields are for its roll, if it has one."""

    name: str
    ante: int | None = None
    modifier: int | None = None
    boost: int | None = None
    fate: bool | None = None


Request = Check | Attack | Damage | Healing | FirstAid | Condition | Downtime | Action | Use
Bettable = Check | Attack
