"""Giving a game's figures other names throughout its file."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.basics import names
from rules.core import formula_places, paths
from rules.core.model import Homebrew
from rules.dice import formula_text
from rules.sheets import ability_text, effect_text, move_text
from rules.sheets.renaming import Renames

Pattern = tuple[str, ...]

OF_FIGURES = ("statistics", "skills", "derived", "meters")
SHEETS: list[Pattern] = [("example",), ("starters", "*"), ("npcs", "*", "sheet")]
ROLLED_WITH: list[Pattern] = [("attack", "skill"), ("first_aid", "skill")]

_AFTER: list[Pattern] = [("test", "after", "*"), ("attack", "after", "*")]
ROWS_AND_AFTER: list[Pattern] = [("tables", "*", "rows", "*"), *_AFTER]
_NAMES: list[Pattern] = [
    *ROLLED_WITH,
    ("skills", "*", "uses"),
    ("meters", "*", "overflow"),
    ("test", "boost", "meter"),
    ("test", "outcomes", "*", "meter"),
    ("attack", "outcomes", "*", "meter"),
    ("attack", "meter"),
    ("first_aid", "meter"),
    ("renamed", "*"),
]
_EFFECTS: list[Pattern] = [
    ("meters", "*", "levels", "*", "effect"),
    ("conditions", "*"),
    *[(*place, "effect") for place in ROWS_AND_AFTER],
]
_TABLES: list[Pattern] = [("meters", "*", "levels", "*", "table"), *[(*place, "table") for place in _AFTER]]
_MOST_REMEMBERED = 100


def at_each(
    changes: dict[str, Any], patterns: Iterable[Pattern], rewrite: Callable[[Any], Any]
) -> dict[str, Any]:
    """Give a file with whatever is at each of these places rewritten."""
    for pattern in patterns:
        for path, value in list(formula_places.anything_matching(changes, pattern)):
            changes = paths.put(changes, path, rewrite(value))
    return changes


def with_tables_renamed(changes: dict[str, Any], renames: Renames) -> dict[str, Any]:
    """Give a file in which all that rolls a table calls it by its new name."""
    return at_each(changes, _TABLES, renames.of)


def with_outcome_renamed(changes: dict[str, Any], roll: str | int, renames: Renames) -> dict[str, Any]:
    """Give a file in which the rules that follow an outcome of the test or the attack have its new name."""
    rolls = [str(roll)]
    if not paths.get(changes, ("attack", "outcomes")):  # It has the test's.
        rolls.append("attack")
    return at_each(changes, [(each, "after", "*", "outcome") for each in rolls], renames.of)


def with_figures_renamed(changes: dict[str, Any], renames: Renames) -> dict[str, Any]:
    """Give a file in which all that refers to a figure has its new name. Its own entry isn't touched."""
    if not renames.new_names:
        return changes
    for path, formula in list(formula_places.in_file(changes)):
        changes = paths.put(changes, path, formula_text.renamed(formula, renames.new_names))
    changes = at_each(changes, _NAMES, renames.of)
    changes = at_each(changes, _EFFECTS, renames.in_effect)
    changes = at_each(changes, SHEETS, renames.in_sheet)
    changes = at_each(changes, [(*place, "change") for place in ROWS_AND_AFTER], renames.in_keys)
    return _at_each_gear(changes, lambda gear: renames.in_gear(gear).stats)


def in_standard_words(changes: dict[str, Any], figures: Iterable[str]) -> dict[str, Any]:
    """Give a file that is worded as it would be if these figures had just been renamed, and means the same."""
    changes = with_figures_renamed(changes, Renames({name: name for name in figures}))
    changes = at_each(changes, _EFFECTS, lambda text: effect_text.write(effect_text.read(text)))
    return _at_each_gear(changes, _standard_stats)


def _standard_stats(gear: Homebrew) -> str:
    if gear.kind == move_text.KIND:
        return str(move_text.of(gear))
    return str(ability_text.of(gear))


def _at_each_gear(changes: dict[str, Any], stats_of: Callable[[Homebrew], str]) -> dict[str, Any]:
    for kind in ("power", "item", "trait", "move"):
        for name, stats in changes.get(f"{kind}s", {}).items():
            gear = Homebrew(kind=kind, name=name, stats=stats)
            changes = paths.put(changes, (f"{kind}s", name), stats_of(gear))
    return changes


def with_old_names_kept(changes: dict[str, Any], renamed: dict[str, str]) -> dict[str, Any]:
    """Give a file that says what its figures used to be called, for whatever was saved under those names."""
    figures = [name for section in OF_FIGURES for name in changes.get(section, {})]
    kept = {}
    for old, new in (changes.get("renamed", {}) | renamed).items():
        if new in figures and not names.exact(old, figures):
            kept[old] = new
    latest = dict(list(kept.items())[-_MOST_REMEMBERED:])
    with_them: dict[str, Any] = paths.put(changes, ("renamed",), latest or None)
    return with_them
