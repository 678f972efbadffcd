"""What a table stores, and the versioned JSON that it is stored as."""

import json
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar, cast

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12.

from rules import SYSTEMS, Check
from rules.core.model import Character, Count, Homebrew, Model, Name
from rules.core.results import C
from rules.core.turns import Fight

MOST_GEAR = 100
MOST_GMS = 25

Snowflake = Annotated[int, Field(ge=0, lt=2**63)]
T = TypeVar("T")
M = TypeVar("M", bound=Model)


class Setup(Model):
    system: str = next(iter(SYSTEMS))
    house: dict[str, Any] = Field(default_factory=dict)  # Only the rules that were changed.
    gear: tuple[Homebrew, ...] = Field((), max_length=MOST_GEAR)
    remind: int = Field(0, ge=0, le=24 * 30)  # Hours; 0 is off.


class Staff(Model):
    gms: tuple[Snowflake, ...] = Field((), max_length=MOST_GMS)


class Serial(Model):
    """The last number given to a character. Numbers are never reused, so old buttons can't reach a stranger."""

    last: Count = 0


class Seat(Model, Generic[C]):
    """A character at the table. NPCs have no owner."""

    id: Count
    system: str
    owner: Snowflake | None = None
    character: C


class Player(Model):
    active: Count


class Combat(Model):
    fight: Fight
    turn: Snowflake  # The interaction that began this turn. Buttons carry it, so that old ones are known.
    channel: Snowflake  # Where the turn was announced.


class Call(Model):
    id: Snowflake  # The interaction that made it.
    check: Check
    subject: Name
    who: tuple[Count, ...]
    answers: dict[Count, str] = Field(default_factory=dict)
    hidden: bool = False
    closed: bool = False
    channel: Snowflake


class _Stored(TypedDict, Generic[T]):
    version: Literal[1]
    data: T


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(_Stored[kind])


@cache
def holding(model: type[M], character_type: type[Character]) -> type[M]:
    """A generic model, such as Seat, made for one system's characters."""
    return cast(type[M], model.__class_getitem__(character_type))


def written_for(seat: str) -> str:
    """The system of a stored Seat, which has to be known before its character can be read."""
    return str(json.loads(seat)["data"]["system"])


def dump(kind: Any, value: object) -> str:
    """Defaults are left out, so changing one needs a new version."""
    return _adapter(kind).dump_json({"version": 1, "data": value}, exclude_defaults=True).decode()


def parse(kind: type[T], text: str) -> T:
    value: T = _adapter(cast(Hashable, kind)).validate_json(text)["data"]
    return value


# Records are frozen and keyed by their whole text, so the cache can never be out of date.
parse_record = parse if TYPE_CHECKING else lru_cache(maxsize=1024)(parse)
