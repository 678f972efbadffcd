"""Changing a game's file one entry at a time. What is given back has yet to be checked."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from rules.basics import names, parsing
from rules.basics.errors import FileFault, Refusal
from rules.basics.models import label
from rules.core import formula_places, paths
from rules.core.game_file import overlaid
from rules.files import renaming, renaming_entries
from rules.files.pages import TITLES, Page, Shape
from rules.game import refereeing
from rules.game.game import Game
from rules.play import clashes
from rules.play.new_names import NewNames, kind_listed_in
from rules.sheets import syntax
from rules.sheets.renaming import Renames

Changes = dict[str, Any]
Key = str | int | None  # An entry's name, or its place in a list. A section that is one entry has None.


def entries(game: Game, page: Page) -> dict[Key, Any]:
    """Give a page's entries as they now are."""
    section = paths.get(overlaid(game.system.file, game.rules.changes), page.path) or page.usual
    if not section:
        return {}
    if page.shape is Shape.ONE:
        return {None: section}
    return dict(enumerate(section)) if page.shape is Shape.LIST else dict(section)


def in_the_panels_words(fault: FileFault, page: Page, *, was_removed: bool) -> Refusal:
    """Say why an edit can't be made. A GM on the panel hasn't seen the file, so this gives no keys."""
    section, *rest = [key for key in fault.path if isinstance(key, str)] or ["game"]
    place = TITLES.get(section, section.replace("_", " ").capitalize())
    if rest and section not in {"test", "attack", "first_aid", "turns"}:
        place = f"{rest[0]}, under {place},"
    if was_removed:
        return Refusal(f"{place} still needs that. Change or remove it first.")
    if fault.path[: len(page.path)] == page.path:
        return Refusal(fault.why)
    return Refusal(f"{place} wouldn't work after that. {fault.why}")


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


def with_entry(game: Game, page: Page, key: Key, typed: Sequence[str]) -> Changes:
    """Apply a form, which has a text for each box, after the name if entries have one. No key adds an entry."""
    section = entries(game, page)
    if not page.path:  # The file's own keys are no section to be copied.
        section = {None: game.rules.changes}
    entry = section.get(key, {})
    name, texts = str(key), typed
    if page.asks_for_a_name:
        name, texts = label(typed[0]), typed[1:]
    for box, text in zip(page.boxes, texts, strict=True):
        if box.is_required and not text:
            raise Refusal(f"“{box.label}” can't be empty.")
        entry = box.put(entry, text)

    if not page.path:
        return dict(entry)
    if page.shape is Shape.LIST and page.path[-1] == "levels":
        _refuse_a_conditions_name(game, section.get(key, {}).get("name"), entry["name"])
    if page.shape is Shape.NAMED:
        return _with_named_entry(game, page, key, name, entry)
    if page.shape is Shape.LIST and key is None:
        section = {-1: entry, **section} if page.is_ordered else {**section, -1: entry}
    else:
        section[key] = entry
    changes = _with_section(game, page, section)
    if page.path[-1] == "outcomes" and key is not None:
        was = entries(game, page)[key]["name"]
        changes = renaming.with_outcome_renamed(changes, page.path[0], Renames({was: entry["name"]}))
    return changes


def _refuse_a_conditions_name(game: Game, was: str | None, now: str) -> None:
    """A wound level shows beside the conditions, so the two couldn't be told apart."""
    condition = names.exact(now, game.rules.conditions)
    if condition and now != was:
        raise Refusal(f"A condition is called {condition} already, so give the wound level another name.")


def renamed_by(page: Page, key: Key, typed: Sequence[str]) -> NewNames:
    """Give the new name in a form, if it is one that sheets and shops are to follow."""
    if key is None or not page.asks_for_a_name:
        return NewNames()
    return _new_names(page, {str(key): label(typed[0])})


def _new_names(page: Page, renamed: dict[str, str]) -> NewNames:
    kind = kind_listed_in(page.path[0])
    return NewNames({kind: renamed}) if kind and renamed else NewNames()


def _with_named_entry(game: Game, page: Page, key: Key, name: str, entry: Any) -> Changes:
    section = entries(game, page)
    others = [str(other) for other in section if other != key]
    if taken := names.exact(name, others):
        raise Refusal(f"There is a {page.noun} called {taken} already.")
    if page.path == ("conditions",) and key != name:
        refereeing.require_not_built_in(game, name)
        if level := names.exact(name, game.harm.levels):
            raise Refusal(f"A wound level is called {level} already, so give the condition another name.")
    if key is None or key == name:
        return _finished(game, page, section | {name: entry}, {})
    renamed = {str(key): name}
    section = {renamed.get(str(other), other): value for other, value in (section | {key: entry}).items()}
    return _finished(game, page, section, renamed)


def without_entry(game: Game, page: Page, key: Key) -> Changes:
    """Remove an entry."""
    section = entries(game, page)
    del section[key]
    return _finished(game, page, section, {})


def moved_up(game: Game, page: Page, place: int) -> Changes:
    """Put an entry of a list before the one that it follows."""
    listed = list(entries(game, page).values())
    listed.insert(max(0, place - 1), listed.pop(place))
    return _with_section(game, page, dict(enumerate(listed)))


def with_names(game: Game, page: Page, text: str) -> Changes:
    """Give a page's entries these names. A new name that stands where an old one stood renames it."""
    section = entries(game, page)
    old = [str(name) for name in section]
    new = [label(part) for part in re.split(r"[,;\n]", text) if part.strip()]
    if len(set(map(names.fold, new))) < len(new):
        raise Refusal("A name is given twice.")

    renamed = _typed_over(old, new)
    for was in old:
        if (now := names.exact(was, new)) and now != was:
            renamed[was] = now

    carried_over = {renamed.get(name, name): section[name] for name in old}
    like_the_first = {key: value for key, value in _first(section).items() if key in {"start", "least", "most"}}
    rebuilt: dict[Key, Any] = {name: carried_over.get(name, like_the_first) for name in new}
    return _finished(game, page, rebuilt, renamed)


def _typed_over(old: list[str], new: list[str]) -> dict[str, str]:
    """Pair each name that has gone with the one in its place. If that can't be told, refuse to guess."""
    gone = [name for name in old if not names.exact(name, new)]
    fresh = [name for name in new if not names.exact(name, old)]
    renamed: dict[str, str] = {}
    matcher = SequenceMatcher(a=list(map(names.fold, old)), b=list(map(names.fold, new)), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        were = [name for name in old[old_start:old_end] if name in gone]
        are = [name for name in new[new_start:new_end] if name in fresh]
        if were and are and len(were) != len(are):
            verb = "stands" if len(are) == 1 else "stand"
            raise Refusal(
                f"{names.listing(are)} {verb} where {names.listing(were)} stood, "
                "so it isn't clear which is which. "
                "Rename them first, a line for a line, and then add or remove any."
            )
        renamed.update(zip(were, are, strict=False))
    return renamed


def _first(section: Mapping[Key, Any]) -> dict[str, Any]:
    first: Any = next(iter(section.values()), {})
    return first if isinstance(first, dict) else {}


def _finished(game: Game, page: Page, section: Mapping[Key, Any], renamed: dict[str, str]) -> Changes:
    """Put a page's entries in place, and bring all that refers to them into line."""
    for name in renamed:
        if is_the_systems(game, page, name):
            raise Refusal(f"{game.system.title}'s own {name} can't be renamed.")
    changes = _with_section(game, page, section)
    if page.path == ("tables",):
        changes = renaming.with_tables_renamed(changes, Renames(renamed))
    if page.path == ("rulings",):
        return _with_money_following(game, changes)
    if kind_listed_in(page.path[0]) or page.path == ("meters",):
        for was, now in renamed.items():
            _require_free(game, page, was, now)
    if kind_listed_in(page.path[0]):
        return renaming_entries.in_changes(game, changes, _new_names(page, renamed))
    if not page.names_figures:
        return changes

    _refuse_anothers_old_name(game, section, renamed)
    changes = renaming.with_figures_renamed(changes, Renames(renamed))
    changes = renaming.with_old_names_kept(changes, renamed)
    gone = [str(name) for name in entries(game, page) if name not in section and name not in renamed]
    for pattern in renaming.ROLLED_WITH:
        for path, skill in formula_places.matching(changes, pattern):
            if names.exact(skill, gone):
                raise FileFault(f"It is rolled with {skill}.", *path)
    return _with_sheets_that_fit(changes, gone)


def _with_money_following(game: Game, changes: Changes) -> Changes:
    """Give the changes with the ready sheets' money in their currency, if that is a new one."""
    was = game.currency
    now = label(overlaid(game.system.file, changes)["rulings"]["currency"])
    if now == was:
        return changes
    clashes.require_free(was, now, clashes.in_rules(game, now), is_money=True)
    return renaming_entries.in_changes(game, changes, NewNames(money={was: now}))


def _require_free(game: Game, page: Page, was: str, now: str) -> None:
    """Refuse a new name that anything else in the rules has."""
    taken = clashes.in_rules(game, now)
    if kind_listed_in(page.path[0]) == "item":
        _require_its_own_thing(game, was)
        halves = _lacking_halves(game, was)
        taken = [other for other in taken if other.kind not in halves]
    clashes.require_free(was, now, taken)


def _require_its_own_thing(game: Game, name: str) -> None:
    nobody = game.sheets.blank("Nobody")
    if game.equipment.listed_as(nobody, name) or names.exact(name, game.system.file.get("items", {})):
        raise Refusal(f"{name} can't be renamed here. Add one with the new name instead.")


def _lacking_halves(game: Game, name: str) -> list[str]:
    """A thing's stats and its price share a name, so either may take that of the half that it lacks."""
    has = {other.kind for other in clashes.in_rules(game, name) if names.exact(name, [other.name])}
    if clashes.PRICE not in has:
        return [clashes.PRICE]
    if clashes.ITEM not in has:
        return [clashes.ITEM, clashes.WEAPON_OR_ARMOUR]
    return []


def _refuse_anothers_old_name(game: Game, section: Mapping[Key, Any], renamed: dict[str, str]) -> None:
    for old, figure in game.rules.renamed.items():
        name = names.exact(old, map(str, section))
        if name and renamed.get(figure) != name:
            raise Refusal(
                f"{figure} used to be called {old}, and saved rolls and NPCs may still call it so. "
                "Choose another name."
            )


def _with_sheets_that_fit(changes: dict[str, Any], gone: list[str]) -> dict[str, Any]:
    """Take figures that are gone off the ready sheets, and bring the others within their limits."""
    listed = changes.get("statistics", {}) | changes.get("skills", {})
    for pattern in renaming.SHEETS:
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
