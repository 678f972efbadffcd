"""The buttons, menus and forms of the builder's panel."""

from dataclasses import dataclass

from bot.engine.components import ComponentAction, FiveBoxes, entered


@dataclass(frozen=True)
class GoToStep(ComponentAction):
    """Shows another step of the panel."""

    name = "buildstep"
    who: int
    step: int | None = None  # None for its menu.
    chosen: tuple[int, ...] = entered(())


@dataclass(frozen=True)
class Choose(ComponentAction):
    """Takes an option from one of a step's lists, or turns that list's page."""

    name = "buildpick"
    who: int
    step: int
    pick: int
    page: int
    chosen: tuple[str, ...] = entered(())  # A checksum of the option's entries.


@dataclass(frozen=True)
class OpenAsk(ComponentAction):
    """Opens one of a step's forms."""

    name = "buildask"
    who: int
    step: int
    checksum: int  # A checksum of the entries that it makes.


@dataclass(frozen=True)
class FillIn(FiveBoxes):
    """Submits one of a step's forms. `checksum` is as in `OpenAsk`."""

    name = "buildform"
    who: int
    step: int
    checksum: int


@dataclass(frozen=True)
class OpenUpload(ComponentAction):
    """Opens the form that takes a portrait."""

    name = "buildupload"
    who: int
    step: int


@dataclass(frozen=True)
class UploadPortrait(ComponentAction):
    """Submits a portrait, which goes into the draft."""

    name = "buildportrait"
    who: int
    step: int


@dataclass(frozen=True)
class Discard(ComponentAction):
    """Throws the draft away."""

    name = "builddiscard"
    who: int
