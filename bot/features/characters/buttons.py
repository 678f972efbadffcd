"""The actions of a character's buttons and forms. `who` is the character's number at the table."""

from dataclasses import dataclass

from bot.engine.components import ComponentAction, entered


@dataclass(frozen=True)
class ShowStatus(ComponentAction):
    """Shows a character's wounds, conditions and belongings."""

    name = "status"
    who: int


@dataclass(frozen=True)
class ShowSheet(ComponentAction):
    """Shows a character's sheet."""

    name = "sheet"
    who: int


@dataclass(frozen=True)
class OpenBuilder(ComponentAction):
    """Opens the builder's panel."""

    name = "build"
    who: int


@dataclass(frozen=True)
class OpenEditor(ComponentAction):
    """Opens the form that holds the whole sheet as text."""

    name = "edit"
    who: int


@dataclass(frozen=True)
class Rewrite(ComponentAction):
    """Submits that form, whose text replaces the sheet."""

    name = "rewrite"
    who: int
    shown: int | None = None  # A checksum of the sheet as the form showed it.
    text: str = entered("")
