"""What every game's file holds, and how a table's changes are laid over it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Self

from pydantic import Field, ValidationError
from typing_extensions import TypeVar  # Its TypeVar takes a default before Python 3.13.

from rules.basics.errors import Refusal
from rules.basics.models import Label, Model
from rules.core.house import House
from rules.core.model import Homebrew

Sections = Mapping[str, Any]  # A game file, or a part of one, as TOML reads.


class ReadyNpc(Model):
    """It is an NPC that comes with the game, with its sheet as text."""

    about: str = ""
    sheet: str


class Tip(Model):
    """What a new GM should know, and the house rule that bears on it."""

    text: str
    house_rule: str
    value: str


class Rules(Model):
    """A game's file as one table has it, with that table's house rules and gear. A system adds sections."""

    changeable: ClassVar[tuple[str, ...]] = ()  # The sections that a table may change.

    name: str
    credit: str = ""  # Where the rules come from.
    example: str  # Sheet text to start a new player from.
    tip: Tip | None = None
    aliases: dict[str, str] = Field(default_factory=dict)  # Other names, folded, for conditions and figures.
    starters: dict[str, str] = Field(default_factory=dict)  # The sheets of the sandbox's Erian and Lys.
    npcs: dict[str, ReadyNpc] = Field(default_factory=dict)
    # Ready-made ones, with their stats as a GM would type them.
    powers: dict[Label, str] = Field(default_factory=dict)
    items: dict[Label, str] = Field(default_factory=dict)
    traits: dict[Label, str] = Field(default_factory=dict)
    house: House = Field(default_factory=House)
    gear: tuple[Homebrew, ...] = ()  # What the table's GM has added.

    # What is worked out from rules is cached under them, and they are too large to compare field by field.
    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    @classmethod
    def read(cls, sections: Sections) -> Self:
        """Validate a game file. The first fault is refused, with the section that it is in."""
        try:
            return cls.model_validate(sections)
        except ValidationError as error:
            problem = error.errors()[0]
            cause = problem["msg"].removeprefix("Value error, ").rstrip(".")
            section = ".".join(map(str, problem["loc"])) or "those rules"
            raise Refusal(f"Can't use {section}. {cause}.") from None

    @property
    def bundled(self) -> tuple[Homebrew, ...]:
        """The ready-made powers, items and traits."""
        return _bundled(self)

    @property
    def templates(self) -> dict[str, str]:
        """The sheet of each ready NPC."""
        return {name: npc.sheet for name, npc in self.npcs.items()}

    def aliases_of(self, known: Sequence[str]) -> dict[str, str]:
        """Give the other names that stand for any of these."""
        return {alias: name for alias, name in self.aliases.items() if name in known}


R = TypeVar("R", bound=Rules, default=Rules)  # A system's own kind of rules.


@lru_cache(maxsize=256)
def _bundled(rules: Rules) -> tuple[Homebrew, ...]:
    found = []
    for kind, listed in (("power", rules.powers), ("item", rules.items), ("trait", rules.traits)):
        for name, stats in listed.items():
            found.append(Homebrew(kind=kind, name=name, stats=stats))
    return tuple(found)


def overlaid(sections: Sections, changes: Sections) -> dict[str, Any]:
    """Give the sections with the changes laid over them. Whatever the changes don't mention stays."""
    result = dict(sections)
    for key, change in changes.items():
        if isinstance(change, Mapping) and isinstance(result.get(key), Mapping):
            result[key] = overlaid(result[key], change)
        else:
            result[key] = change
    return result
