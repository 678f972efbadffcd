"""What every game's file holds, and how a table's changes are laid over it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, ValidationError, model_validator
from pydantic_core import ErrorDetails
from typing_extensions import TypeVar  # Its TypeVar takes a default before Python 3.13.

from rules.basics.errors import FileFault, Refusal
from rules.basics.models import Label, Model, Name
from rules.core import paths
from rules.core.house import House
from rules.core.model import Homebrew, Price
from rules.core.paths import Path
from rules.core.random_tables import Consequence, Prose, RandomTable
from rules.dice.formula_text import Meaning, figure_among, parse_formula
from rules.dice.formulas import Formula

Sections = Mapping[str, Any]  # A game file, or a part of one, as TOML reads.
SheetText = Annotated[str, Field(max_length=4000)]

MOST_ENTRIES = 100  # In a section.
MOST_TABLES = 20

_CAUSES = {
    "missing": "It is missing.",
    "int_parsing": "It takes a whole number.",
    "int_type": "It takes a whole number.",
    "string_type": "It takes text in quotation marks.",
    "bool_parsing": "It takes true or false.",
    "bool_type": "It takes true or false.",
    "tuple_type": "It takes a list in square brackets.",
    "dict_type": "It takes a section, or keys in curly brackets.",
    "model_type": "It takes a section, or keys in curly brackets.",
    "too_long": "It can have at most {max_length:,} entries.",
    "too_short": "It can't be empty.",
    "string_too_long": "It can have at most {max_length:,} characters.",
    "string_too_short": "It can't be empty.",
    "greater_than_equal": "It must be {ge:,} or more.",
    "less_than_equal": "It must be {le:,} or less.",
    "string_pattern_mismatch": "It must be one word in small letters.",
    "literal_error": "It must be {expected}.",
}


class ReadyNpc(Model):
    """It is an NPC that comes with the game, with its sheet as text."""

    short_for: ClassVar[str] = "sheet"

    about: Prose = ""
    sheet: SheetText


class Tip(Model):
    """What a new GM should know, and the house rule that bears on it."""

    text: str
    house_rule: str
    value: str


_Figure = Annotated[int, Field(ge=0, le=100)]
_Share = Annotated[int, Field(ge=0, le=90)]


class Rulings(Model):
    """These are the figures that we have chosen where a source gives none. Each system adds its own."""

    help_gives: _Figure = Field(2, description="What a helper's success adds to another's roll.")
    most_help: _Figure = Field(4, description="What all the helpers of one roll can add between them.")
    surgery_penalty: _Figure = Field(2, description="What comes off the roll for surgery.")
    surgery_saves: _Share = Field(50, description="The percentage of the healing left that surgery saves.")
    surgery_harm: _Figure = Field(1, description="The harm that surgery does if it fails.")
    surgery_days: _Figure = Field(7, description="The days before a patient can have surgery again.")
    care_saves: _Share = Field(25, description="The percentage of the healing left that care saves.")
    care_harm: _Figure = Field(1, description="The harm that care does if it fails.")
    care_days: _Figure = Field(7, description="The days before a patient can have care again.")
    currency: Label = Field("Coins", description="The money that prices are in.")
    resale: _Figure = Field(50, description="The percentage of its price that a shop pays for a thing.")

    def meaning_of(self, name: str) -> str:
        """Say in a sentence what one of them is."""
        return type(self).model_fields[name].description or ""


class Rules(Model):
    """A game's file as one table has it, with that table's house rules and gear. A system adds sections."""

    # The sections that a table may change.
    changeable: ClassVar[tuple[str, ...]] = (
        "name", "tables", "conditions", "powers", "items", "traits", "moves", "starters", "npcs",
        "prices", "rulings",
    )  # fmt: skip
    is_all_its_own: ClassVar[bool] = False  # The table's changes are the whole game.

    name: Name
    credit: Prose = ""  # Where the rules come from.
    example: SheetText  # Sheet text to start a new player from.
    tip: Tip | None = None
    aliases: dict[str, str] = Field(default_factory=dict)  # Other names, folded, for conditions and figures.
    renamed: dict[Label, Label] = Field(default_factory=dict, max_length=MOST_ENTRIES)  # Figures' old names.
    starters: dict[Name, SheetText] = Field(default_factory=dict, max_length=10)  # Characters to begin with.
    npcs: dict[Name, ReadyNpc] = Field(default_factory=dict, max_length=50)
    tables: dict[Label, RandomTable] = Field(default_factory=dict, max_length=MOST_TABLES)
    conditions: dict[Label, Prose] = Field(default_factory=dict, max_length=MOST_ENTRIES)  # With their effects.
    # Ready-made ones, with their stats as a GM would type them.
    powers: dict[Label, Prose] = Field(default_factory=dict, max_length=MOST_ENTRIES)
    items: dict[Label, Prose] = Field(default_factory=dict, max_length=MOST_ENTRIES)
    traits: dict[Label, Prose] = Field(default_factory=dict, max_length=MOST_ENTRIES)
    moves: dict[Label, Prose] = Field(default_factory=dict, max_length=MOST_ENTRIES)
    prices: dict[Label, Price] = Field(default_factory=dict, max_length=2 * MOST_ENTRIES)

    rulings: Rulings = Field(default_factory=Rulings)
    house: House = Field(default_factory=House)
    gear: tuple[Homebrew, ...] = ()  # What the table's GM has added.
    changes: dict[str, Any] = Field(default_factory=dict)  # What the table has laid over the system's file.

    # What is worked out from rules is cached under them, and they are too large to compare field by field.

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    @classmethod
    def laid_over(cls, file: Sections, changes: Sections) -> dict[str, Any]:
        """Give the system's file with a table's changes made."""
        return overlaid(file, changes)

    @classmethod
    def read(cls, sections: Sections) -> Self:
        """Validate a game file. The first fault is refused, with the place that it is in."""
        try:
            return cls.model_validate(sections)
        except ValidationError as error:
            raise fault_of(error.errors()[0]) from None

    @model_validator(mode="after")
    def _tables_can_be_rolled(self) -> Self:
        for name, table in self.tables.items():
            with at("tables", name, "roll"):
                roll = self.roll_of(table)
                if not roll.has_dice:
                    raise Refusal("It needs dice.")
            with at("tables", name):
                table.require_one_row_each(roll)
            for place, row in enumerate(table.rows):
                with at("tables", name, "rows", place):
                    self.require_changeable(row)
        return self

    def require_changeable(self, consequence: Consequence) -> None:
        """Refuse a `change` to a figure that can't be changed so. By default none can."""
        if consequence.change:
            raise FileFault("Only a game of your own can change figures so.", "change", is_unwanted=True)

    def names_in_play(self) -> Meaning:
        """Give the meaning of the names that a table's roll can hold. By default it can hold none."""
        return figure_among([])

    def roll_of(self, table: RandomTable) -> Formula:
        """Give the formula that is rolled on one of the game's tables."""
        return parse_formula(table.roll, self.names_in_play())

    def effects_written(self) -> dict[Path, str]:
        """Give the text of each effect in the file, by its place."""
        found: dict[Path, str] = {("conditions", name): text for name, text in self.conditions.items()}
        for path, consequence in self.consequences().items():
            if consequence.effect:
                found[*path, "effect"] = consequence.effect
        return found

    def consequences(self) -> dict[Path, Consequence]:
        """Give each row of a table, and any other consequence in the file, by its place."""
        found: dict[Path, Consequence] = {}
        for name, table in self.tables.items():
            for place, row in enumerate(table.rows):
                found["tables", name, "rows", place] = row
        return found

    def lacks(self, option: str) -> bool:
        """Say whether these rules have no use for one of their system's options."""
        return False

    def is_changed(self, *path: str) -> bool:
        """Say whether the table has changed anything under these keys."""
        return paths.get(self.changes, path) is not None

    @property
    def bundled(self) -> tuple[Homebrew, ...]:
        """The ready-made powers, items and traits."""
        return _bundled(self)

    @property
    def bundled_moves(self) -> tuple[Homebrew, ...]:
        """The ready-made manoeuvres."""
        return _bundled_moves(self)

    @property
    def templates(self) -> dict[str, str]:
        """The sheet of each ready NPC."""
        return {name: npc.sheet for name, npc in self.npcs.items()}

    @property
    def published_npcs(self) -> dict[str, ReadyNpc]:
        """The ready NPCs that anyone could read in the manual. Those of a table's own are its GM's secret."""
        return {name: npc for name, npc in self.npcs.items() if not self.is_changed("npcs", name)}

    def aliases_of(self, known: Sequence[str]) -> dict[str, str]:
        """Give the other names that stand for any of these."""
        return {alias: name for alias, name in self.aliases.items() if name in known}


R = TypeVar("R", bound=Rules, default=Rules)  # A system's own kind of rules.


@contextmanager
def at(*path: str | int) -> Iterator[None]:
    """Say where in a file any refusal from within belongs."""
    try:
        yield
    except FileFault as fault:
        raise fault.under(*path) from None
    except Refusal as refusal:
        raise FileFault(refusal, *path) from None


def fault_of(problem: ErrorDetails) -> FileFault:
    """Put what pydantic has found into plain words, with its place in the file."""
    path = [key for key in problem["loc"] if key != "[key]"]
    details = problem.get("ctx", {})
    raised = details.get("error")
    if isinstance(raised, FileFault):
        return raised.under(*path)
    if isinstance(raised, Refusal):
        return FileFault(raised, *path)
    if problem["type"] in _CAUSES:
        return FileFault(_CAUSES[problem["type"]].format_map(details), *path)
    return FileFault(problem["msg"], *path)


@lru_cache(maxsize=256)
def _bundled(rules: Rules) -> tuple[Homebrew, ...]:
    found = []
    for kind, listed in (("power", rules.powers), ("item", rules.items), ("trait", rules.traits)):
        for name, stats in listed.items():
            found.append(Homebrew(kind=kind, name=name, stats=stats))
    return tuple(found)


@lru_cache(maxsize=256)
def _bundled_moves(rules: Rules) -> tuple[Homebrew, ...]:
    return tuple(Homebrew(kind="move", name=name, stats=stats) for name, stats in rules.moves.items())


def overlaid(sections: Sections, changes: Sections) -> dict[str, Any]:
    """Give the sections with the changes laid over them. Whatever the changes don't mention stays."""
    result = dict(sections)
    for key, change in changes.items():
        if isinstance(change, Mapping) and isinstance(result.get(key), Mapping):
            result[key] = overlaid(result[key], change)
        else:
            result[key] = change
    return result
