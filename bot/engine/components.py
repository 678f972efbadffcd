"""Buttons, menus and forms, and the actions that they stand for.

An action travels in its component's id, so nothing is kept in memory and components outlive restarts.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence, Sized
from dataclasses import dataclass, field, fields
from functools import cache
from math import ceil
from typing import Any, ClassVar, Self, TypeVar, cast

from pydantic import TypeAdapter

from rules.basics.choices import Choice

LONGEST_ID = 100
MOST_CHOICES = 25  # In one menu.
BOXES = ("a", "b", "c", "d", "e")

T = TypeVar("T")
# What someone typed into a form's boxes or chose from its menus, by their names.
Entered = Mapping[str, str | list[str]]


def entered(default: T) -> T:
    """Declare a field that isn't in the id. It takes a form's part of that name, or as `chosen` a menu's."""
    return field(default=default, metadata={"entered": True})


@dataclass(frozen=True)
class ComponentAction:
    """Its id is its name and then its fields, joined by colons. Only the last field may hold a colon.

    Components stay on old messages. If the meaning of an action's fields changes, give it a new name, so that
    an old press is told that it is out of date and isn't misread.
    """

    name: ClassVar[str]
    ends_its_panel: ClassVar[bool] = False  # Once it has been done, its private message is of no more use.

    @property
    def id(self) -> str:
        """The action as its component carries it. One that is too long for Discord raises a ValueError."""
        values = [getattr(self, name) for name in _in_id(type(self))]
        while values and values[-1] is None:
            values.pop()
        text = ":".join([self.name, *map(_written, values)])
        if len(text) > LONGEST_ID:
            raise ValueError(f"The id {text} is over Discord's limit.")
        return text

    @classmethod
    def read(cls, text: str, entered: Entered) -> Self:
        """Give the action that an id stands for, with what was entered. A bad one raises a ValidationError."""
        in_id = _in_id(cls)
        _, *values = text.split(":", maxsplit=len(in_id))
        given = dict(entered)
        for name, value in zip(in_id, values, strict=False):
            if value:
                given[name] = value
        adapter = _adapter(cast(Hashable, cls))
        action: Self = adapter.validate_python(given)
        return action


@dataclass(frozen=True, kw_only=True)
class FiveBoxes(ComponentAction):
    """The action of a form whose boxes aren't known beforehand. They go by the names in `BOXES`."""

    a: str | tuple[str, ...] | None = entered(None)
    b: str | tuple[str, ...] | None = entered(None)
    c: str | tuple[str, ...] | None = entered(None)
    d: str | tuple[str, ...] | None = entered(None)
    e: str | tuple[str, ...] | None = entered(None)

    def text(self, place: int) -> str | None:
        """Give what was typed or chosen in the box at this place, or None if the form didn't send it."""
        value = getattr(self, BOXES[place])
        if value is None:
            return None
        return "".join(value).strip()


@dataclass(frozen=True)
class StoredAction(ComponentAction):
    """An action of which only the id was kept."""

    text: str

    @property
    def id(self) -> str:
        return self.text


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "1" if value else "0"
    return "" if value is None else str(value)


def _in_id(kind: type[ComponentAction]) -> tuple[str, ...]:
    """Give the names of the fields that go in an action's id."""
    return tuple(part.name for part in fields(kind) if not part.metadata.get("entered"))


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@dataclass(frozen=True, slots=True)
class Button:
    """A button on a reply, and what pressing it does."""

    label: str
    action: ComponentAction
    primary: bool = False
    danger: bool = False
    menu: "Menu | None" = None  # What it would open. A message that has room shows that in its place.
    is_rare: bool = False  # It goes in the message's one menu of further choices.


@dataclass(frozen=True, slots=True)
class Options:
    """What a menu holds."""

    label: str
    choices: tuple[Choice, ...]
    chosen: tuple[str, ...] = ()
    most: int = 1  # How many can be chosen at once.
    least: int = 1


def page_turner(
    label: str, choices: Sized, number: int, turn_to: Callable[[int], ComponentAction]
) -> list[Button]:
    """Give a button that goes round a menu's pages, or none unless it has several."""
    pages = ceil(len(choices) / MOST_CHOICES)
    if pages <= 1:
        return []
    next_page = (number + 1) % pages
    return [Button(f"{label} ({number + 1}/{pages})", turn_to(next_page))]


def page(choices: Sequence[T], number: int) -> tuple[T, ...]:
    """Give one menu's worth, counting pages from 0. If there is no longer such a page, give the first."""
    remaining = choices[number * MOST_CHOICES :]
    if not remaining:
        remaining = choices
    return tuple(remaining[:MOST_CHOICES])


@dataclass(frozen=True, slots=True)
class Menu:
    """A menu on a reply. What is picked goes in its action's `chosen`."""

    options: Options
    action: ComponentAction


@dataclass(frozen=True, slots=True)
class TextBox:
    """A part of a form in which to type."""

    label: str
    text: str = ""
    longest: int = 4000
    paragraph: bool = True
    required: bool = True


@dataclass(frozen=True, slots=True)
class FileBox:
    """A part of a form that takes a file, which comes as the caller's `attachment`."""

    label: str


@dataclass(frozen=True, slots=True)
class Form:
    """A form to be filled in, and the action that takes what was entered."""

    title: str
    action: ComponentAction
    parts: Mapping[str, TextBox | Options | FileBox]  # Up to five, by the names of the action's entered fields.


# The actions that the engine itself puts on replies


@dataclass(frozen=True)
class TurnPage(ComponentAction):
    """Make a reply again, and show another of its pages."""

    name = "page"
    page: int
    source: str  # The id of the action that makes the reply.


@dataclass(frozen=True)
class PickMore(ComponentAction):
    """Do what a rare button would, whose id is the value that was chosen."""

    name = "more"
    chosen: tuple[str, ...] = entered(())


@dataclass(frozen=True)
class ShowAsPosted(ComponentAction):
    """Show an entry's story as its reply told it."""

    name = "entry"
    interaction: int


@dataclass(frozen=True)
class ShowDetails(ComponentAction):
    """Show as much of an entry as the presser may know."""

    name = "details"
    interaction: int


@dataclass(frozen=True)
class Reopen(ComponentAction):
    """Open a form again, with what was typed in it."""

    name = "reopen"
    form: str  # The id of a form that was refused.


@dataclass(frozen=True)
class ReopenPost(ComponentAction):
    """Open the words of a post that couldn't be sent, for its writer to mend."""

    name = "reopenpost"
    entry: int  # Of a post that Discord refused.
