"""The buttons, menus and forms of the builder's panel."""

from dataclasses import dataclass

from bot.engine.components import ComponentAction, entered

BOXES = ("a", "b", "c", "d", "e")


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
class FillIn(ComponentAction):
    """Submits one of a step's forms. `mark` is as in `OpenAsk`, and `a` to `e` are its boxes."""

    name = "buildform"
    who: int
    step: int
    checksum: int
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
