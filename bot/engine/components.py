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

T = TypeVar("T")
# What someone typed into a form's boxes or chose from its menus, by their names.
Entered = Mapping[str, str | list[str]]


def entered(default: T) -> T:
    """Marks a field that isn't in the id. It takes a form's part of that name, or as `chosen` a menu's."""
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
        values = [getattr(self, name) for name in _in_id(type(self))]
        while values and values[-1] is None:
            values.pop()
        text = ":".join([self.name, *map(_written, values)])
        if len(text) > LONGEST_ID:
            raise ValueError(f"The id {text} is over Discord's limit.")
        return text

    @classmethod
    def read(cls, text: str, entered: Entered) -> Self:
        in_id = _in_id(cls)
        _, *values = text.split(":", maxsplit=len(in_id))
        given = {name: value for name, value in zip(in_id, values, strict=False) if value}
        action: Self = _adapter(cast(Hashable, cls)).validate_python({**entered, **given})
        return action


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
    return tuple(part.name for part in fields(kind) if not part.metadata.get("entered"))


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: ComponentAction
    primary: bool = False
    danger: bool = False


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
    """A button that goes round a menu's pages, if it has several."""
    pages = ceil(len(choices) / MOST_CHOICES)
    return [Button(f"{label} ({number + 1}/{pages})", turn_to((number + 1) % pages))] if pages > 1 else []


def page(choices: Sequence[T], number: int) -> tuple[T, ...]:
    """One menu's worth, counted from 0. If there is no longer such a page, the first."""
    return tuple(choices[number * MOST_CHOICES :][:MOST_CHOICES] or choices[:MOST_CHOICES])


@dataclass(frozen=True, slots=True)
class Menu:
    options: Options
    action: ComponentAction


@dataclass(frozen=True, slots=True)
class TextBox:
    label: str
    text: str = ""
    longest: int = 4000
    paragraph: bool = True
    required: bool = True


@dataclass(frozen=True, slots=True)
class FileBox:
    """Its file comes as the caller's `attachment`."""

    label: str


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    action: ComponentAction
    parts: Mapping[str, TextBox | Options | FileBox]  # Up to five, by the names of the action's entered fields.


# The actions that the engine itself puts on replies


@dataclass(frozen=True)
class TurnPage(ComponentAction):
    name = "page"
    page: int
    source: str  # The id of the action that makes the reply.


@dataclass(frozen=True)
class ShowAsPosted(ComponentAction):
    name = "entry"
    interaction: int


@dataclass(frozen=True)
class ShowDetails(ComponentAction):
    name = "details"
    interaction: int


@dataclass(frozen=True)
class Reopen(ComponentAction):
    name = "reopen"
    form: str  # The id of a form that was refused.


@dataclass(frozen=True)
class ReopenPost(ComponentAction):
    name = "reopenpost"
    entry: int  # Of a post that Discord refused.
