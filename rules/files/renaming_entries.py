"""Giving a game's things, powers, traits, manoeuvres, conditions and money other names throughout its file."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from rules.core import paths
from rules.core.game_file import overlaid
from rules.core.model import Homebrew
from rules.files import renaming
from rules.game.game import Game
from rules.play.new_names import SECTIONS, NewNames, defined_as, with_keys
from rules.sheets import kit, syntax
from rules.sheets.syntax import SheetEntry

_SETS: list[renaming.Pattern] = [(*place, "sets") for place in renaming.ROWS_AND_AFTER]
_LENT = ("starters", "npcs", "prices")  # The sections in which a system's file can name a table's thing.
_RIDER = re.compile(r"(?<= on wound ).+?(?=(?: natural| carried)?$)", re.IGNORECASE)


def in_file(game: Game, sections: dict[str, Any], new_names: NewNames) -> dict[str, Any]:
    """Give a file in which each entry, and all that refers to it, has its new name."""
    if not (new_names.by_kind or new_names.money):
        return sections
    for kind, listed_in in SECTIONS.items():
        for section in listed_in:
            if section in sections:
                sections = sections | {section: with_keys(sections[section], new_names.among(kind).of)}
    for kind in ("power", "item", "trait", "move"):
        for name, stats in sections.get(f"{kind}s", {}).items():
            gear = new_names.in_gear(Homebrew(kind=kind, name=name, stats=stats))
            sections = paths.put(sections, (f"{kind}s", name), gear.stats)
    sections = renaming.at_each(sections, _SETS, new_names.among("condition").of)
    return renaming.at_each(sections, renaming.SHEETS, partial(_in_sheet, game, new_names))


def in_changes(game: Game, changes: dict[str, Any], new_names: NewNames) -> dict[str, Any]:
    """Do so for a table's changes, and add to them whatever of the system's own file has to follow."""
    file = game.system.file
    usual = {section: file[section] for section in _LENT if section in file}
    following = paths.without_repeats(in_file(game, usual, new_names), usual)
    return overlaid(following, in_file(game, changes, new_names))


def _in_sheet(game: Game, new_names: NewNames, text: str) -> str:
    written = syntax.pieces(text)
    renamed = [_in_entry(game, new_names, entry) for entry in written]
    return text if renamed == written else ", ".join(renamed)


def _in_entry(game: Game, new_names: NewNames, entry: str) -> str:
    if kit.is_a_bare_counter(SheetEntry(entry), game.sheets.own_currency):
        renamed = _with_name(entry, new_names.of_money)
        # With its keyword, money of an unusual name can't be taken for a skill.
        return renamed if kit.is_a_bare_counter(SheetEntry(renamed)) else f"item {renamed}"
    if SheetEntry(entry).after("attacks?") is not None:
        entry = _RIDER.sub(lambda found: new_names.of("condition", found[0]), entry)

    renamed_after: dict[str, Callable[[str], str]] = {
        "items?|spares?|attacks?": new_names.of_thing,
        "counters?": new_names.of_money,
    }
    for kind, written in game.sheets.trait_kinds.items():
        renamed_after[written.keyword] = new_names.among(defined_as(kind)).of
    for keywords, new_name_of in renamed_after.items():
        if rest := SheetEntry(entry).after(keywords):
            return entry.removesuffix(rest) + _with_name(rest, new_name_of)
    return entry


def _with_name(text: str, new_name_of: Callable[[str], str]) -> str:
    """Rename what an entry names, such as “Rope 2”. The name may itself end in a number."""
    words = text.split(" ")
    for count in range(len(words), 0, -1):
        name, figures = " ".join(words[:count]), words[count:]
        ends_there = not figures or any(letter.isdigit() for letter in figures[0])
        if ends_there and new_name_of(name) != name:
            return " ".join([new_name_of(name), *figures])
    count_first, _, name = text.partition(" ")
    if count_first.isdigit():
        return f"{count_first} {new_name_of(name)}"
    return text
