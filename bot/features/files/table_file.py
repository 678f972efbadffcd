"""The file that holds a whole campaign."""

import json
from typing import Annotated, Generic, Literal

from pydantic import FailFast, Field

from bot.engine.records import Absence, Call, Fight, Seat, Setup, Snowflake
from bot.engine.story import Story
from bot.engine.table import MOST_CHARACTERS
from bot.storage.journal import Entry
from rules.core.model import MOST_ITEMS, Count, Counter, Label, Model
from rules.core.results import C

MOST_MIB = 25
MOST_MIB_UNPACKED = 250

Sides = Annotated[int, Field(ge=1, le=10**6)]


class PastEntry(Model):
    actor: Snowflake
    actor_name: str = Field(max_length=100)
    at: int = Field(ge=0, le=2**35)
    channel: Snowflake
    private: bool
    undone: bool
    backstage: bool = False
    story: Story
    thrown: Annotated[list[tuple[Sides, Sides]], FailFast()]

    @classmethod
    def of(cls, entry: Entry, story: Story) -> "PastEntry":
        kept = {
            name: getattr(entry, name)
            for name in ("actor", "actor_name", "at", "channel", "private", "undone", "backstage")
        }
        return cls(story=story, thrown=json.loads(entry.thrown), **kept)


class TableFile(Model, Generic[C]):
    format: Literal["woundkeeper-table"]
    version: int
    system: str
    setup: Setup
    gms: tuple[Snowflake, ...]
    seats: tuple[Seat[C], ...] = Field(max_length=MOST_CHARACTERS)
    offstage: tuple[Seat[C], ...] = Field((), max_length=MOST_CHARACTERS)
    counters: dict[Label, Counter] = Field(default_factory=dict, max_length=MOST_ITEMS)
    active: dict[Snowflake, Count]
    away: dict[Snowflake, Absence] = Field(default_factory=dict, max_length=MOST_CHARACTERS)
    combat: Fight | None
    more_fights: tuple[Fight, ...] = Field((), max_length=MOST_CHARACTERS)
    calls: tuple[Call, ...] = Field(max_length=50)
    journal: tuple[PastEntry, ...]
