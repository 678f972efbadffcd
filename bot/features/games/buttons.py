"""The buttons, menus and forms of the panel on which a game is edited.

A page is known by a checksum of its title, and an entry by one of its name or its contents. So a press on a
panel that has gone out of date can't change something else.
"""

from dataclasses import dataclass

from bot.engine.components import ComponentAction, FiveBoxes, entered


@dataclass(frozen=True)
class GoToPage(ComponentAction):
    """Shows a page. With none, it is the one chosen from the menu, or else the first."""

    name = "rulespage"

    page: int | None = None
    start: int | None = None  # The place of the first entry to show.
    chosen: tuple[int, ...] = entered(())


@dataclass(frozen=True)
class OpenEntry(ComponentAction):
    """Opens the form for the entry chosen from a menu, or from a button for a new one or the only one."""

    name = "rulesopen"

    page: int
    start: int | None = None  # For the menu, which has to differ from the button.
    chosen: tuple[int, ...] = entered(())


@dataclass(frozen=True)
class FillInEntry(FiveBoxes):
    name = "rulesform"

    page: int
    entry: int | None = None


@dataclass(frozen=True)
class OpenNames(ComponentAction):
    """Opens the form with the names of all of a page's entries."""

    name = "rulesnames"

    page: int


@dataclass(frozen=True)
class FillInNames(ComponentAction):
    name = "rulesnamed"

    page: int
    text: str = entered("")


@dataclass(frozen=True)
class RemoveEntry(ComponentAction):
    """Removes the entry chosen from a menu, or from a button the only one."""

    name = "rulesremove"

    page: int
    chosen: tuple[int, ...] = entered(())


@dataclass(frozen=True)
class MoveUp(ComponentAction):
    name = "rulesup"

    page: int
    chosen: tuple[int, ...] = entered(())


@dataclass(frozen=True)
class StartFrom(ComponentAction):
    """Puts a game on offer in the draft's place."""

    name = "rulesfrom"

    chosen: tuple[str, ...] = entered(())


@dataclass(frozen=True)
class ReviewRules(ComponentAction):
    name = "rulesreview"


@dataclass(frozen=True)
class DiscardRules(ComponentAction):
    name = "rulesdiscard"
