"""The form that a person has open, as plain data for the page and the terminal."""

from dataclasses import dataclass
from typing import Any, Literal

from discord import ComponentType, TextStyle
from simcord import MemberActor

from bot.sandbox.messages import Option
from bot.sandbox.server import Server


@dataclass(frozen=True)
class Field:
    """This is one box, menu or upload of a form, with what it holds when the form opens."""

    id: str
    kind: Literal["line", "paragraph", "menu", "file"]
    label: str
    description: str
    required: bool
    text: str
    placeholder: str
    most: int  # Characters of text, or choices from a menu.
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Form:
    """This is a form, with its fields in order."""

    title: str
    fields: tuple[Field, ...]


def open_form(server: Server, person: MemberActor) -> Form | None:
    """Give the form that a person has open, or None."""
    modal = server.form(person)
    if modal is None:
        return None
    return Form(modal["title"], tuple(_field(label) for label in modal["components"]))


def _field(label: dict[str, Any]) -> Field:
    control = label["component"]
    kind: Literal["line", "paragraph", "menu", "file"]
    if control["type"] == ComponentType.select.value:
        kind, most = "menu", control.get("max_values", 1)
    elif control["type"] == ComponentType.file_upload.value:
        kind, most = "file", 1
    elif control["style"] == TextStyle.paragraph.value:
        kind, most = "paragraph", control.get("max_length", 4000)
    else:
        kind, most = "line", control.get("max_length", 4000)
    return Field(
        id=control["custom_id"],
        kind=kind,
        label=label["label"],
        description=label.get("description", ""),
        required=control.get("required", True),
        text=control.get("value", ""),
        placeholder=control.get("placeholder", ""),
        most=most,
        options=tuple(_option(option) for option in control.get("options", ())),
    )


def _option(option: dict[str, Any]) -> Option:
    return Option(
        label=option["label"],
        value=option["value"],
        description=option.get("description", ""),
        chosen=option.get("default", False),
    )
