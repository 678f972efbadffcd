"""Changing a game's file one entry at a time. What is given back has yet to be checked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.core import formula_places, paths
from rules.core.game_file import overlaid
from rules.dice import formula_text
from rules.files.pages import Page, Shape
from rules.game.game import Game
from rules.sheets import syntax
from rules.sheets.renaming import Renames

Key = str | int | None  # An entry's name, or its place in a list. A section that is one entry has None.

_OF_FIGURES = ("statistics", "skills", "derived", "meters")
_SHEETS = [("example",), ("starters", "*"), ("npcs", "*", "sheet")]
_ROLLED_WITH = [("attack", "skill"), ("first_aid", "skill")]
_NAMING_A_FIGURE = [
    *_ROLLED_WITH,
    ("skills", "*", "uses"),
    ("meters", "*", "overflow"),
    ("test", "boost", "meter"),
    ("attack", "meter"),
    ("first_aid", "meter"),
]
_WITH_FIGURES_IN_TEXT = [
    *_SHEETS,
    ("meters", "*", "levels", "*", "effect"),
    ("tables", "*", "rows", "*", "effect"),
    *[(section, "*") for section in ("conditions", "powers", "items", "traits")],
]


@dataclass(frozen=True)
class Edit:
    changes: dict[str, Any]
    renamed: dict[str, str] = field(default_factory=dict)  # The figures that it calls by other names.


def entries(game: Game, page: Page) -> dict[Key, Any]:
    """Give a page's entries as they now are."""
    section = paths.get(overlaid(game.system.file, game.rules.changes), page.path) or page.usual
    if not section:
        return {}
    if page.shape is Shape.ONE:
        return {None: section}
    return dict(enumerate(section)) if page.shape is Shape.LIST else dict(section)


def is_the_systems(game: Game, page: Page, key: Key) -> bool:
    """Say whether an entry comes with the system, so that removing it only takes the table's changes off."""
    return isinstance(key, str) and paths.get(game.system.file, (*page.path, key)) is not None


def _with_section(game: Game, page: Page, section: Mapping[Key, Any]) -> dict[str, Any]:
    """Give the changes with all of a page's entries. Checking them drops whatever only repeats the system's."""
    value: Any = dict(section)
    if page.shape is Shape.LIST:
        value = list(section.values())
    elif page.shape is Shape.ONE:
        value = section.get(None)
    changes: dict[str, Any] = paths.put(game.rules.changes, page.path, value or None)
    return changes


def with_entry(game: Game, page: Page, key: Key, typed: Sequence[str]) -> Edit:
    """Apply a form, which has a text for each box, after the name if entries have one. No key adds an entry."""
    section = entries(game, page)
    if not page.path:  # The file's own keys are no section to be copied.
        section = {None: game.rules.changes}
    entry = section.get(key, {})
    name = label(typed[0]) if page.shape is Shape.NAMED else ""
    texts = typed[1:] if page.shape is Shape.NAMED else typed
    for box, text in zip(page.boxes, texts, strict=True):
        if box.is_required and not text:
            raise Refusal(f"“{box.label}” can't be empty.")
        entry = box.put(entry, text)

    if not page.path:
        return Edit(entry)
    if page.shape is Shape.NAMED:
        return _with_named_entry(game, page, key, name, entry)
    if page.shape is Shape.LIST and key is None:
        section = {-1: entry, **section} if page.is_ordered else {**section, -1: entry}
    else:
        section[key] = entry
    return Edit(_with_section(game, page, section))


def _with_named_entry(game: Game, page: Page, key: Key, name: str, entry: Any) -> Edit:
    section = entries(game, page)
    others = [str(other) for other in section if other != key]
    if taken := names.exact(name, others):
        raise Refusal(f"There is a {page.noun} called {taken} already.")
    if key is None or key == name:
        return _finished(game, page, section | {name: entry}, {})
    renamed = {str(key): name}
    section = {renamed.get(str(other), other): value for other, value in (section | {key: entry}).items()}
    return _finished(game, page, section, renamed)


def without_entry(game: Game, page: Page, key: Key) -> Edit:
    """Remove an entry."""
    section = entries(game, page)
    del section[key]
    return _finished(game, page, section, {})


def moved_up(game: Game, page: Page, place: int) -> Edit:
    """Put an entry of a list before the one that it follows."""
    listed = list(entries(game, page).values())
    listed.insert(max(0, place - 1), listed.pop(place))
    return Edit(_with_section(game, page, dict(enumerate(listed))))


def with_names(game: Game, page: Page, text: str) -> Edit:
    """Give a page's entries these names. A new name that stands where an old one stood renames it."""
    section = entries(game, page)
    old = [str(name) for name in section]
    new = [label(part) for part in re.split(r"[,;\n]", text) if part.strip()]
    if len(set(map(names.fold, new))) < len(new):
        raise Refusal("A name is given twice.")

    gone = [name for name in old if not names.exact(name, new)]
    fresh = [name for name in new if not names.exact(name, old)]
    if len(new) == len(old):
        renamed = dict(zip(gone, fresh, strict=True))
    else:
        renamed = {was: now for was, now in zip(old, new, strict=False) if was in gone and now in fresh}
    for was in old:
        if (now := names.exact(was, new)) and now != was:
            renamed[was] = now

    carried_over = {renamed.get(name, name): section[name] for name in old}
    like_the_first = {key: value for key, value in _first(section).items() if key in {"start", "least", "most"}}
    rebuilt: dict[Key, Any] = {name: carried_over.get(name, like_the_first) for name in new}
    return _finished(game, page, rebuilt, renamed)


def _first(section: Mapping[Key, Any]) -> dict[str, Any]:
    first: Any = next(iter(section.values()), {})
    return first if isinstance(first, dict) else {}


def _finished(game: Game, page: Page, section: Mapping[Key, Any], renamed: dict[str, str]) -> Edit:
    """Put a page's entries in place, and bring all that refers to them into line."""
    for name in renamed:
        if is_the_systems(game, page, name):
            raise Refusal(f"{game.system.title}'s own {name} can't be renamed.")
    changes = _with_section(game, page, section)
    if page.path == ("tables",):
        for path, name in formula_places.matching(changes, ("meters", "*", "levels", "*", "table")):
            changes = paths.put(changes, path, Renames(renamed).of(name))
    if not page.names_figures:
        return Edit(changes)

    known = [name for kind in _OF_FIGURES for name in game.rules.changes.get(kind, {})]
    changes = _with_new_names(changes, Renames(renamed, known))
    gone = [str(name) for name in entries(game, page) if name not in section and name not in renamed]
    for pattern in _ROLLED_WITH:
        for _, skill in formula_places.matching(changes, pattern):
            if names.exact(skill, gone):
                raise Refusal(
                    f"{pattern[0].replace('_', ' ').capitalize()} is rolled with {skill}. Change that first."
                )
    return Edit(_with_sheets_that_fit(changes, gone), renamed)


def _with_new_names(changes: dict[str, Any], renames: Renames) -> dict[str, Any]:
    for path, formula in list(formula_places.in_file(changes)):
        changes = paths.put(changes, path, formula_text.renamed(formula, renames.new_names))
    for pattern in _NAMING_A_FIGURE:
        for path, name in list(formula_places.matching(changes, pattern)):
            changes = paths.put(changes, path, renames.of(name))
    for pattern in _WITH_FIGURES_IN_TEXT:
        for path, text in list(formula_places.matching(changes, pattern)):
            changes = paths.put(changes, path, renames.in_text(text))
    return changes


def _with_sheets_that_fit(changes: dict[str, Any], gone: list[str]) -> dict[str, Any]:
    """Take figures that are gone off the ready sheets, and bring the others within their limits."""
    listed = changes.get("statistics", {}) | changes.get("skills", {})
    for pattern in _SHEETS:
        for path, sheet in list(formula_places.matching(changes, pattern)):
            written = syntax.pieces(sheet)
            kept = list(filter(None, (_fitting(entry, listed, gone) for entry in written)))
            if kept != written:
                changes = paths.put(changes, path, ", ".join(kept))
    return changes


def _fitting(entry: str, listed: Mapping[str, Any], gone: list[str]) -> str | None:
    written, _, text = entry.rpartition(" ")
    figure, name = parsing.integer(text), names.exact(written, listed)
    if figure is not None and names.exact(written, gone):
        return None
    if figure is None or name is None:
        return entry
    nearest = max(listed[name].get("least", figure), min(figure, listed[name].get("most", figure)))
    return entry if nearest == figure else f"{written} {nearest}"
