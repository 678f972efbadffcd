"""The buttons, menus and forms of the builder's panel."""

from dataclasses import dataclass

from bot.engine.components import ComponentAction, entered

BOXES = ("a", "b", "c", "d", "e")


@dataclass(frozen=True)
class GoToStep(ComponentAction):
    name = "buildstep"
    who: int
    step: int | None = None  # None for its menu.
    chosen: tuple[int, ...] = entered(())


@dataclass(frozen=True)
class Choose(ComponentAction):
    name = "buildpick"
    who: int
    step: int
    pick: int
    page: int
    chosen: tuple[str, ...] = entered(())  # A checksum of the option's entries.


@dataclass(frozen=True)
class OpenAsk(ComponentAction):
    name = "buildask"
    who: int
    step: int
    mark: int  # A checksum of the entries that it makes.


@dataclass(frozen=True)
class FillIn(ComponentAction):
    name = "buildform"
    who: int
    step: int
    mark: int
    a: str | tuple[str, ...] | None = entered(None)
    b: str | tuple[str, ...] | None = entered(None)
    c: str | tuple[str, ...] | None = entered(None)
    d: str | tuple[str, ...] | None = entered(None)
    e: str | tuple[str, ...] | None = entered(None)

    def text(self, place: int) -> str | None:
        value = getattr(self, BOXES[place])
        return "".join(value).strip() if value is not None else None


@dataclass(frozen=True)
class OpenUpload(ComponentAction):
    name = "buildupload"
    who: int
    step: int


@dataclass(frozen=True)
class UploadPortrait(ComponentAction):
    name = "buildportrait"
    who: int
    step: int


@dataclass(frozen=True)
class Discard(ComponentAction):
    name = "builddiscard"
    who: int
