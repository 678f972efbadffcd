"""What every system's characters have in common."""

from collections.abc import Container
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, model_validator
from typing_extensions import TypeVar  # Its TypeVar takes a default before Python 3.13.

from rules.basics.audience import Audience
from rules.basics.errors import Refusal
from rules.basics.models import Count, Label, Model, Name
from rules.core.ground import FURTHEST, Position, Spot

MOST_SKILLS = 100
MOST_ITEMS = 50
MOST_GEAR = 100  # Of a table's own.
MOST_THINGS = 250
MOST_REMINDERS = 20
MOST_CHANGE = 100
MOST_CHANGES = 10
MOST_COUNTED = 999_999_999
MOST_NOTES = 20
MOST_HOURS = 100_000  # That an effect can last.
LONGEST_PREFIX = 30
LONGEST_NOTE = 500
XP = "XP"
SURRENDERED = "Surrendered"
UNSEEN = "Unseen"  # In place of the name of something that is a secret.
PARRYING = "Parrying"
DEAD = "Dead"  # The condition, and the ending of an attack, in every game.
UPLOADED = "attachment://"  # A portrait that starts so names a picture that the bot keeps.
PORTRAIT = rf"https?://[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?][!-~]*)?|{UPLOADED}[0-9a-f]{{32}}\.webp"

Price = Annotated[int, Field(ge=0, le=MOST_COUNTED)]


class Homebrew(Model):
    """It defines a table's own gear, in the sheet syntax."""

    kind: Label
    name: Label
    stats: str = Field(max_length=4000)
    price: Price | None = None

    @property
    def defines_a_thing(self) -> bool:
        """Say whether it is for something that goes in a pack."""
        return self.kind not in {"power", "trait", "move"}


ChangeKind = Literal[
    "tests", "attacks", "to be hit", "damage", "protection", "actions", "harm", "heal", "boost"
]
# What ends an effect, besides its rounds: its bearer's next roll, attack or turn, or the end of the fight.
Until = Literal["roll", "attack", "turn", "fight"]
Period = Literal["round", "hour", "day"]
Refill = Literal["fight", "day", "rest"]


class Change(Model):
    """It is one thing that an effect does to the numbers."""

    kind: ChangeKind
    amount: int = Field(ge=-MOST_CHANGE, le=MOST_CHANGE)
    subject: Label | None = None  # What it is limited to: a skill or statistic, a kind of attack, a pool.
    every: Period = "round"  # How often it harms or heals.


BondKind = Literal["holds", "held", "opening"]


class Bond(Model):
    """It ties an effect to another character, by a token that was made from both."""

    kind: BondKind
    token: int = Field(ge=0, le=MOST_COUNTED)


class Effect(Model):
    """It holds what a reminder does to the numbers, and what ends it besides its rounds."""

    changes: tuple[Change, ...] = Field((), max_length=MOST_CHANGES)
    until: Until | None = None
    bond: Bond | None = None
    hours: int | None = Field(None, ge=1, le=MOST_HOURS)  # How long it lasts in all, if it is counted so.
    hours_passed: int = Field(0, ge=0, le=MOST_HOURS)

    @property
    def hours_left(self) -> int | None:
        return None if self.hours is None else max(1, self.hours - self.hours_passed)


class Counter(Model):
    """It is a named number on a sheet, such as XP, and may have a limit."""

    value: int = Field(0, ge=0, le=MOST_COUNTED)
    most: int | None = Field(None, ge=1, le=MOST_COUNTED)
    refills: Refill | None = None  # When it goes back to its limit.

    def __str__(self) -> str:
        return f"{self.value}/{self.most}" if self.most else str(self.value)

    @property
    def in_full(self) -> str:
        """Its figures and when it refills, as a sheet has them."""
        return f"{self} each {self.refills}" if self.refills else str(self)

    def holding(self, value: int) -> Self:
        """Give it with this value. Its limit grows to fit, so that nothing is lost."""
        return self.but(value=value, most=max(self.most, value) if self.most else None)


Slot = Literal["weapon", "armour", "shield"]


class Thing(Model):
    """It is a weapon, armour, an item or money. A game's own kind of thing adds any figures and wear."""

    name: Label
    count: int = Field(1, ge=1, le=MOST_COUNTED)
    used_as: Slot | None = None  # Set while it is worn or wielded.

    def as_new(self) -> Self:
        """Give one like it that has never been used."""
        return self.but(count=1, used_as=None)


Levels = Annotated[dict[Label, Annotated[int, Field(ge=0, le=20)]], Field(max_length=MOST_ITEMS)]
Note = Annotated[str, Field(min_length=1, max_length=LONGEST_NOTE)]


class Sheet(Model):
    """Who a character is. Every game has skills, and gives them its own range."""

    thing_type: ClassVar[type[Thing]] = Thing

    skills: dict[Label, int] = Field(default_factory=dict)
    homebrew: tuple[Homebrew, ...] = Field((), max_length=2 * MOST_THINGS)  # Copies of what the sheet uses.
    # These are kept by kind, such as "power" or "curse".
    traits: dict[str, Levels] = Field(default_factory=dict, max_length=10)
    pack: tuple[Thing, ...] = Field((), max_length=MOST_THINGS)
    counters: dict[Label, Counter] = Field(default_factory=dict, max_length=MOST_ITEMS)
    notes: tuple[Note, ...] = Field((), max_length=MOST_NOTES)

    @model_validator(mode="after")
    def _each_in_use_is_one_thing(self) -> Self:
        in_use = set()
        for thing in self.pack:
            if not thing.used_as:
                continue
            if thing.count > 1 or thing.name in in_use:
                raise Refusal("Only one of a thing can be in use at a time")
            in_use.add(thing.name)
        return self

    @property
    def items(self) -> dict[str, int]:
        """How many there are of each thing that isn't in use."""
        found: dict[str, int] = {}
        for thing in self.pack:
            if thing.used_as is None:
                found[thing.name] = found.get(thing.name, 0) + thing.count
        return found

    def in_use(self, slot: Slot) -> tuple[str, ...]:
        """Give the names of the things that are worn or wielded in this slot."""
        return tuple([thing.name for thing in self.pack if thing.used_as == slot])

    @property
    def powers(self) -> dict[str, int]:
        """It holds the level of each of their powers."""
        return self.traits.get("power", {})

    @property
    def trait_names(self) -> list[str]:
        """These are the traits that a definition can give an effect, so no power or Occult Rank."""
        found: list[str] = []
        for kind, levels in self.traits.items():
            if kind not in {"power", "occult"}:
                found.extend(levels)
        return found

    @property
    def talents(self) -> list[str]:
        """The names of their powers, their traits and any natural weapons."""
        found: list[str] = []
        for levels in self.traits.values():
            found.extend(levels)
        return found

    def without_talents(self, gone: Container[str]) -> Self:
        """Give the sheet without the `talents` that have these names."""
        traits = {}
        for kind, levels in self.traits.items():
            kept = {name: level for name, level in levels.items() if name not in gone}
            if kept:
                traits[kind] = kept
        return self.but(traits=traits)

    @property
    def experience(self) -> int:
        """It is the value of their XP counter, or 0 if they have none."""
        return self.counters[XP].value if XP in self.counters else 0


class State(Model):
    """What has happened to a character.

    It holds losses and never what is left, so that no change to the sheet can heal or refill.
    """

    dead: bool = False
    spent: dict[Label, Count] = Field(default_factory=dict, max_length=10)
    # Rounds left; None lasts until it is cleared.
    reminders: dict[Name, Count | None] = Field(default_factory=dict, max_length=MOST_REMINDERS)
    effects: dict[Name, Effect] = Field(default_factory=dict, max_length=MOST_REMINDERS)  # Of those reminders.
    last_weapon: Label | None = None
    # How many of each weapon in their pack are really lying on the ground.
    dropped: dict[Label, Count] = Field(default_factory=dict, max_length=MOST_THINGS)
    dropped_at: dict[Label, Spot] = Field(default_factory=dict, max_length=MOST_THINGS)  # If there is ground.
    moved: float = Field(0, ge=0, le=10**4 * FURTHEST)  # The metres that they have covered in this round.
    held_back: float = Field(0, ge=0, le=10**4 * FURTHEST)  # Those of a hidden NPC's way that don't show yet.
    hours_into_day: int = Field(0, ge=0, lt=24)  # For traits and wounds that harm or heal by the day.
    # The hours until they can have surgery or care again.
    waits: dict[Literal["surgery", "care"], Count] = Field(default_factory=dict)

    def is_an_injury(self, reminder: str) -> bool:
        """Say whether a reminder came with a wound, and goes when that heals. By default none does."""
        return False


class Who(NamedTuple):
    """It stands for a character in a fact."""

    name: str
    hidden: bool = False

    @property
    def audience(self) -> Audience:
        """Who may know their figures."""
        return Audience.GMS if self.hidden else Audience.EVERYONE


class Character(Model):
    """A name, a sheet and a state. Whether they can act, and their pools' sizes, are for a game to say."""

    name: Name
    npc: bool = False
    hidden: bool = False
    portrait: str = Field("", pattern=f"^(?:{PORTRAIT})?$", max_length=500)
    prefix: str = Field("", max_length=LONGEST_PREFIX)  # A message that is typed with it becomes their post.
    sheet: Sheet
    state: State
    # Set by whoever runs the fight, and never stored.
    in_fight: bool = Field(False, exclude=True)
    position: Position | None = Field(None, exclude=True)
    # Their traits and things that count here, though nobody here knows of them. These aren't stored either.
    unseen: frozenset[str] = Field(frozenset(), exclude=True)
    stands_in: bool = Field(False, exclude=True)  # They are only for trying an attack on.

    def name_for(self, trait_or_thing: str) -> str:
        """Give what a result may call something of theirs, which is “Unseen” if nobody here knows of it."""
        return UNSEEN if trait_or_thing in self.unseen else trait_or_thing

    @property
    def audience(self) -> Audience:
        """Who may know their figures."""
        return Audience.GMS if self.hidden else Audience.EVERYONE

    @property
    def who(self) -> Who:
        """It is how a fact names them."""
        return Who(self.name, self.hidden)

    def with_sheet(self, **changes: Any) -> Self:
        """Give the character with these fields of their sheet changed."""
        return self.but(sheet=self.sheet.but(**changes))

    def with_state(self, **changes: Any) -> Self:
        """Give the character with these fields of their state changed."""
        return self.but(state=self.state.but(**changes))

    def fresh(self) -> Self:
        """Give the character as if nothing had happened to them."""
        return self.but(state=type(self.state)())

    def lose(self, pool: str, amount: int) -> Self:
        """Take points from a pool. A negative amount restores them, up to the maximum."""
        spent = self.state.spent | {pool: self.state.spent.get(pool, 0) + amount}
        return self.with_state(spent={name: lost for name, lost in spent.items() if lost > 0})


C = TypeVar("C", bound=Character, default=Character)  # A game's own kind of character.
