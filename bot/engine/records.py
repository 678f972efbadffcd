"""What a table stores. Each record is one row, under the key given here."""

import json
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Annotated, Any, Generic, Self, TypeVar, cast, overload

from pydantic import Field

from bot.engine.call_records import Call, Snowflake
from bot.engine.downtime_records import Calendar, GmNote, Shop
from bot.engine.fight_records import Fight
from bot.engine.formats import Format
from rules import SYSTEMS
from rules.basics.models import Count, Label, Model, Name
from rules.core.model import (
    LONGEST_PREFIX,
    MOST_COUNTED,
    MOST_GEAR,
    MOST_ITEMS,
    MOST_THINGS,
    C,
    Character,
    Counter,
    Homebrew,
)
from rules.game.game import Game

MOST_EFFECTS = 100
MOST_FORMER_NAMES = 100  # Of each kind.
MOST_GMS = 25
MOST_MEMBERS = 200
NARRATORS_PREFIX = "N:"
OFFSTAGE = 1  # In place of a channel's id, for the GMs' own scene.
PARTY, FOES = "party", "foes"  # The sides of players' characters and of NPCs, unless they are given another.

# What each condition that was given an effect means, the latest last.
Meanings = dict[Name, Annotated[str, Field(max_length=1000)]]
M = TypeVar("M", bound=Model)


class Setup(Model):
    """The table's game and its settings, stored under "setup"."""

    system: str = next(iter(SYSTEMS))
    house: dict[str, Any] = Field(default_factory=dict)  # Only the rules that were changed.
    changes: dict[str, Any] = Field(default_factory=dict)  # Sections to lay over the system's game file.
    gear: tuple[Homebrew, ...] = Field((), max_length=MOST_GEAR)
    effects: Meanings = Field(default_factory=dict, max_length=MOST_EFFECTS)
    remind: int = Field(0, ge=0, le=24 * 30)  # Hours; 0 is off.
    # What has been renamed here, for sheets saved before: by kind, each old name with its present one.
    former_names: dict[Label, dict[Label, Label]] = Field(default_factory=dict, max_length=10)
    former_currencies: tuple[Label, ...] = Field((), max_length=MOST_FORMER_NAMES)

    def game(self, more_gear: tuple[Homebrew, ...] = ()) -> Game:
        """Give the game that it describes, with any gear that a private scene has besides."""
        system = SYSTEMS[self.system]
        house = system.house_type.model_validate(self.house) if self.house else None
        return system(house, self.gear + more_gear, changes=self.changes)


class RulesDraft(Model):
    """Other rules for the table, which don't count yet, stored under "rules"."""

    system: str
    changes: dict[str, Any] = Field(default_factory=dict)
    house: dict[str, Any] | None = None  # What a file gave. Without one, the table's own stay.
    gear: tuple[Homebrew, ...] = Field((), max_length=MOST_GEAR)  # What a file brought.
    began_from: dict[str, Any] | None = None  # The table's changes, if it was edited from those.
    # What the panel has renamed, but for figures: by kind, each of the table's names with its new one.
    new_names: dict[Label, dict[Label, Label]] = Field(default_factory=dict, max_length=10)


class Counters(Model):
    """The table's own counters, stored under "counters"."""

    by_name: dict[Label, Counter] = Field(default_factory=dict, max_length=MOST_ITEMS)


class Props(Model):
    """What has been made in a private thread and belongs to its scene, stored under "props:" and its id."""

    counters: dict[Label, Counter] = Field(default_factory=dict, max_length=MOST_ITEMS)
    gear: tuple[Homebrew, ...] = Field((), max_length=MOST_GEAR)
    effects: Meanings = Field(default_factory=dict, max_length=MOST_EFFECTS)


class Staff(Model):
    """The table's GMs, stored under "staff"."""

    gms: tuple[Snowflake, ...] = Field((), max_length=MOST_GMS)


class Narrator(Model):
    """How the GMs narrate by typing, stored under "narrator"."""

    prefix: str = Field(NARRATORS_PREFIX, max_length=LONGEST_PREFIX)


class Serial(Model):
    """The last numbers given out, stored under "serial".

    Characters' numbers are never reused, so old buttons can't reach a stranger.
    """

    last: Count = 0
    last_offstage: Count = 0  # Counted apart, or a gap in the numbers would give an ambush away.
    last_entry: Count = 0  # Nor are entries', even when the latest have been erased.


class Scene(Model):
    """A channel or thread where the table has been played, stored under "scene:" and its id."""

    name: str = Field("", max_length=100)
    parent: Snowflake | None = None
    first_entry: Count = 1
    private: bool = False
    members: tuple[Snowflake, ...] = Field((), max_length=MOST_MEMBERS)  # Who has played in a private one.
    with_gm: bool = False  # Whether any of those was a GM at the time.
    # Whom a command given there has pinged in. That makes nobody one of its audience until they play.
    invited: tuple[Snowflake, ...] = Field((), max_length=MOST_MEMBERS)
    gone: bool = False  # It was imported, or its channel was deleted, so Discord has no such place.
    moved_to: Snowflake | None = None  # Where a GM has placed it since.
    # The keys of its fights and calls that go on in the table's own channel until it is placed.
    lodgers: tuple[str, ...] = ()

    def admits(self, person: int, *, is_gm: bool) -> bool:
        """Say whether a person is of its audience, as far as the bot can know."""
        return not self.private or person in self.members or (is_gm and self.with_gm)

    def has_let_in(self, person: int | None) -> bool:
        """Say whether a person can see the place already, as far as the bot can know."""
        return not self.private or person in self.members or person in self.invited

    def with_invited(self, people: Iterable[int]) -> Self:
        """Give the scene with any of these people who are new to it invited, as far as there is room."""
        newcomers = [person for person in dict.fromkeys(people) if not self.has_let_in(person)]
        return self.but(invited=(*self.invited, *newcomers)[:MOST_MEMBERS])

    def with_members(self, people: Iterable[int]) -> Self:
        """Give the scene with these people among its members, as far as there is room."""
        members = tuple(dict.fromkeys([*self.members, *people]))
        return self.but(members=members[:MOST_MEMBERS])

    def with_people_of(self, other: "Scene") -> Self:
        """Give the scene with another's members and guests, since a guest may have a fighter there."""
        return self.with_members(other.members).with_invited(other.invited)


class Seat(Model, Generic[C]):
    """A character's place at a table. NPCs have no owner.

    It is stored under "character:" and its id, or under "offstage:" if not everyone knows of them.
    """

    id: Count
    system: str
    owner: Snowflake | None = None
    character: C
    chosen_side: Label | None = None
    own_bet: bool = False  # Their player wants to choose a bet whenever they are rolled against.
    scene: Snowflake | None = None  # The only one where they are known: a private thread, or OFFSTAGE.
    # Entries of the sheet, and the private thread where each is known.
    secrets: dict[str, Snowflake] = Field(default_factory=dict)
    # How much of a secret thing or counter has since been gained in the open.
    told: dict[str, Annotated[int, Field(ge=1, le=MOST_COUNTED)]] = Field(default_factory=dict)

    @property
    def offstage(self) -> bool:
        return self.scene == OFFSTAGE

    @property
    def key(self) -> str:
        kind = "character" if self.scene is None else "offstage"
        return f"{kind}:{self.id}"

    @property
    def side(self) -> str:
        """Whom they fight beside."""
        if self.chosen_side:
            return self.chosen_side
        return FOES if self.owner is None else PARTY

    def on_side(self, side: str | None) -> Self:
        """Give the seat on this side. Their usual side, or None, is stored as no choice."""
        usual = self.but(chosen_side=None)
        return usual if side == usual.side else self.but(chosen_side=side)


class Whereabouts(Model):
    """Where a character last acted, if not in the table's channel. It is under "whereabouts:" and their id."""

    channel: Snowflake


class Draft(Model):
    """Changes to a character's sheet that don't count yet, stored under "draft:" and their id."""

    # The entries that change, as they were when each was chosen and as they are wanted. None is no entry.
    was: dict[str, str | None] = Field(default_factory=dict)
    changes: dict[str, str | None] = Field(default_factory=dict)
    # What a file brought, and the table lacks.
    gear: tuple[Homebrew, ...] = Field((), max_length=2 * MOST_THINGS)


class Player(Model):
    """The character whom a person has chosen to act as, stored under "player:" and the person's id."""

    active: Count


class Absence(Model):
    """A person's time away, stored under "away:" and their id. An alarm removes it when its time is up."""

    name: str = Field(max_length=100)
    until: int = Field(ge=0, le=2**35)
    channel: Snowflake  # Where they said so.
    borrower: Snowflake | None = None  # Who plays their characters meanwhile.


AnySeat = Seat[Character]
GoingOn = TypeVar("GoingOn", Fight, Call)

SETUP = Format(Setup)
RULES_DRAFT = Format(RulesDraft)
STAFF = Format(Staff)
NARRATOR = Format(Narrator)
SERIAL = Format(Serial)
PLAYER = Format(Player)
FIGHT = Format(Fight, oldest=3)
SCENE = Format(Scene)
CALL = Format(Call)
DRAFT = Format(Draft)
ABSENCE = Format(Absence)
COUNTERS = Format(Counters)
PROPS = Format(Props)
WHEREABOUTS = Format(Whereabouts)
CALENDAR = Format(Calendar)
SHOP = Format(Shop)
GM_NOTE = Format(GmNote)

_BY_KEY: dict[str, Format[Any]] = {
    "setup": SETUP,
    "rules": RULES_DRAFT,
    "staff": STAFF,
    "narrator": NARRATOR,
    "serial": SERIAL,
    "player": PLAYER,
    "fight": FIGHT,
    "call": CALL,
    "scene": SCENE,
    "counters": COUNTERS,
    "props": PROPS,
    "draft": DRAFT,
    "away": ABSENCE,
    "whereabouts": WHEREABOUTS,
    "calendar": CALENDAR,
    "shop": SHOP,
    "gmnote": GM_NOTE,
}
# A new kind of record may belong in some of these.
SEATS = {"character", "offstage"}
OF_A_CHARACTER = {"character", "whereabouts", "draft", "gmnote"}  # They go when its player is erased.
OF_A_PERSON = {"player", "away"}
NEVER_TAKEN_BACK = {"serial", "scene", "whereabouts", "draft", "away", "rules"}
# A secret command changes no other.
CHANGED_BACKSTAGE = {"offstage", "draft", "away", "serial", "scene", "gmnote"}


def kind_of(key: str) -> str:
    """Give the part of a key before its colon, such as "fight", or the whole of a key that has none."""
    return key.partition(":")[0]


def people_in(key: str, record: Model | None) -> set[int]:
    """Give everyone whom a record names by id."""
    kind, _, number = key.partition(":")
    people = {int(number)} if kind in OF_A_PERSON else set()
    if isinstance(record, Staff):
        people.update(record.gms)
    elif isinstance(record, Scene):
        people.update(record.members, record.invited)
    elif isinstance(record, Seat) and record.owner:
        people.add(record.owner)
    elif isinstance(record, Absence) and record.borrower:
        people.add(record.borrower)
    return people


def for_system(model: type[M], system: str) -> type[M]:
    """Give a generic model, such as Seat, as it is for one system's characters."""
    return cast(type[M], model.__class_getitem__(SYSTEMS[system].character_type))


@cache
def seat_format(system: str) -> Format[AnySeat]:
    """Give the format in which seats are stored for one system."""
    return Format(for_system(Seat, system), oldest=2)


def written_for(seat: str) -> str:
    """Give the system of a stored Seat, which has to be known before its character can be read."""
    return str(json.loads(seat)["data"]["system"])


@overload
def read_row(key: str, text: str) -> Model: ...
@overload
def read_row(key: str, text: str | None) -> Model | None: ...
def read_row(key: str, text: str | None) -> Model | None:
    """Read a record of any kind, in the format that its key calls for. No text gives None."""
    if text is None:
        return None
    kind = kind_of(key)
    stored_as = seat_format(written_for(text)) if kind in SEATS else _BY_KEY[kind]
    return stored_as.read(text)


def dump_row(key: str, record: Model) -> str:
    """Give a record of any kind as the text that is stored under this key."""
    stored_as = seat_format(record.system) if isinstance(record, Seat) else _BY_KEY[kind_of(key)]
    return cast(Format[Model], stored_as).dump(record)


@lru_cache(maxsize=256)
def read_game(text: str | None, more_gear: tuple[Homebrew, ...] = ()) -> Game:
    """Give the game of a stored Setup. Tables that are set up alike share one."""
    setup = SETUP.read(text) if text else Setup()
    return setup.game(more_gear)
