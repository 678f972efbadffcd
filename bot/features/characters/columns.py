"""What each column of a spreadsheet is for, and its cells as sheet entries."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from rules import Refusal
from rules.basics import names, parsing
from rules.core import packs
from rules.core.model import Character
from rules.game.game import Game
from rules.sheets import kit, pasted, syntax
from rules.sheets.listed_attacks import ListedWeapons
from rules.sheets.reading import Fault
from rules.sheets.syntax import SheetEntry

_NAMES = {"name", "character", "charactername"}
_PLAYERS = {"player", "playername", "playedby", "owner", "user", "discord"}
# What spreadsheets make of 3/7: 7-Mar, Mar-07, 03/07, 3/7/2026, 2026-03-07, 07. Mär or a day number.
_DATE = re.compile(
    r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4}(?:[ T].*)?|\d{1,2}[-./] ?[^\W\d]{3,9}\.?(?:[-./ ]\d+)?"
    r"|[^\W\d]{3,9}\.?[-./]\d{1,4}|0\d[-./]\d\d?\.?|\d\d?[-./]0[1-9]\.?|[34]\d{4}"
)
_NUMBER = re.compile(r"[+-]?\d{1,12}(?:[.,]\d{1,12})?(?:[eE][+-]?\d{1,2})?")
_NUMBER_IN_A_HEADING = re.compile(r" ?#?\d+$")  # As in Weapon 1 and Weapon 2.
_THOUSANDS = re.compile(r"\d{1,3}(?:[,. ]\d{3})+")


class Kind(Enum):
    """What a column's cells hold."""

    NAME = auto()
    NPC = auto()
    PLAYER = auto()
    SHEET = auto()
    KEYWORD = auto()  # Its cells are lists, and its heading goes before each of their parts.
    FIGURE = auto()
    NOTES = auto()
    OFFSTAGE = auto()
    SKILL = auto()
    COUNTER = auto()
    TEXT = auto()  # Notes, each labelled with the heading.


_KINDS_BY_WORD = {"npc": Kind.NPC, "sheet": Kind.SHEET, "note": Kind.NOTES, "notes": Kind.NOTES}
# How the reply says that columns were read, where that might be a surprise.
_READ_AS = {Kind.SKILL: "skills", Kind.COUNTER: "counters", Kind.TEXT: "notes"}


@dataclass(frozen=True)
class Column:
    """A spreadsheet's column, numbered from 1, and how its cells are to be read."""

    number: int
    heading: str
    kind: Kind

    @property
    def word(self) -> str:
        """Give the heading without any number at its end."""
        return _unnumbered(self.heading)


def _unnumbered(heading: str) -> str:
    return _NUMBER_IN_A_HEADING.sub("", heading)


def is_the_name(heading: str) -> bool:
    """Say whether a heading is one that the column of characters' names may have."""
    return names.fold(heading.replace("_", " ")) in _NAMES


def is_empty(cell: str) -> bool:
    """Say whether a cell holds nothing, or only a dash or “n/a”."""
    return names.fold(cell) in {"", "-", "n/a"}


def understood(game: Game, headings: list[str], rows: list[list[str]]) -> list[Column]:
    """Work out what each column is for, by its heading or else by its cells."""
    found = []
    has_the_name = False
    for place, heading in enumerate(headings):
        if is_the_name(heading) and not has_the_name:
            kind = Kind.NAME
            has_the_name = True
        else:
            cells = [parsing.plain(row[place]) for row in rows if not is_empty(row[place])]
            kind = _by_heading(game, heading) or _by_cells(game, cells)
        found.append(Column(place + 1, heading, kind))
    return found


def _by_heading(game: Game, heading: str) -> Kind | None:
    """Give the kind of column that a heading makes, or None if only the cells can tell."""
    folded = names.fold(heading)
    if folded in _PLAYERS:
        return Kind.PLAYER
    if folded in {"offstage", "off-stage"}:
        return Kind.OFFSTAGE
    if folded in kit.COUNTERS:
        return Kind.COUNTER
    word = _unnumbered(heading)
    if kind := _KINDS_BY_WORD.get(names.fold(word)):
        return kind
    nobody = game.sheets.blank("Nobody")
    if not heading:  # It may be empty throughout. Any cell that isn't is refused when it is read.
        return Kind.FIGURE
    if names.exact(heading, game.sheets.known_names(nobody)):
        return Kind.FIGURE
    if names.fold(word) in pasted.HEADINGS:
        return Kind.SHEET
    # Try it as the start of an entry: before a figure, as in “Wyrd 1”, and before a name, as in “weapon x”.
    if not game.sheets.knows(nobody, SheetEntry(f"{heading} 1")):
        return None
    is_a_keyword = " " not in word and game.sheets.knows(nobody, SheetEntry(f"{word} x"))
    return Kind.KEYWORD if is_a_keyword else Kind.FIGURE


def _by_cells(game: Game, cells: list[str]) -> Kind:
    """Cells that are mostly words are notes. Numbers are a skill, unless one is too large for that."""
    if not cells:
        return Kind.FIGURE
    numbers = [cell for cell in cells if _NUMBER.fullmatch(cell) or _THOUSANDS.fullmatch(cell)]
    if 2 * len(numbers) < len(cells):
        return Kind.TEXT
    for cell in numbers:
        number = _whole(cell)
        if number is not None and _is_too_large_for_a_skill(game, number):
            return Kind.COUNTER
    return Kind.SKILL


def _is_too_large_for_a_skill(game: Game, number: int) -> bool:
    """Say whether even half of it is too much for a skill. A little over is more likely a slip."""
    with suppress(Refusal):
        game.create("Nobody", f"skill Any {number // 2}")
        return False
    return number > 0


def _whole(cell: str) -> int | None:
    """Give the whole number that a cell of figures holds, or None if it has a fraction."""
    if _THOUSANDS.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    number = Decimal(cell.replace(",", "."))
    if number != number.to_integral_value():
        return None
    return int(number)


def notes(columns: list[Column]) -> list[str]:
    """Tell how the columns were read, for those where that might be a surprise."""
    headings_read_as = defaultdict(list)
    for column in columns:
        if column.kind in _READ_AS:
            read_as = "money" if packs.is_money(column.heading) else _READ_AS[column.kind]
            headings_read_as[read_as].append(column.heading)
    told = []
    for read_as, headings in headings_read_as.items():
        told.append(f"Read as {read_as}: {names.listing(headings)}.")
    return told


def advice(game: Game, columns: list[Column], at_fault: set[Column]) -> list[Fault]:
    """Give advice if a column of weapons is at fault, in a game that takes an attack whole."""
    weapons = [column for column in columns if _holds_weapons(column)]
    if at_fault.isdisjoint(weapons) or not isinstance(game.equipment, ListedWeapons):
        return []
    text = f"Give each attack whole under {weapons[0].heading}, as in “{game.equipment.attack_example}”"
    damage = [column.heading for column in columns if _holds_damage(column)]
    if damage:
        text += f", and delete {names.listing(damage)} if it is the weapon's"
    return [Fault(f"{text}. To keep only the weapons' names, call their column Items.")]


def _holds_weapons(column: Column) -> bool:
    return column.kind is Kind.KEYWORD and SheetEntry(column.word).after("attacks?", "weapons?") == ""


def _holds_damage(column: Column) -> bool:
    return column.kind is not Kind.SHEET and _heading_starts_with(column, "damage", "dmg")


def _heading_starts_with(column: Column, *keywords: str) -> bool:
    return SheetEntry(column.heading).after(*keywords) is not None


def entries(game: Game, character: Character, column: Column, cell: str, where: str) -> list[SheetEntry]:
    """Give the sheet entries that a cell stands for, or refuse it. `where` places the cell in a refusal.

    The cell mustn't be empty, or be in the Name, NPC, Player or Offstage column.
    """
    if not column.heading:
        raise Refusal(f"“{cell[:60]}”{where} has no heading above it.")
    if column.kind is Kind.SHEET:
        return game.sheets.entries(character, f"{column.word}\n{cell}", where)
    if column.kind in {Kind.NOTES, Kind.TEXT}:
        return _as_notes(column, cell, where)
    cell = cell.removeprefix("'")  # It keeps a spreadsheet from making a date of it.
    if column.kind is Kind.KEYWORD:
        return [SheetEntry(f"{column.word} {part}", where) for part in syntax.pieces(cell)]
    figure = _figure(column, parsing.plain(cell), where)
    if column.kind is Kind.COUNTER:
        return [SheetEntry(f"counter {column.heading} {figure}", where)]
    return [SheetEntry(f"{column.heading} {figure}", where)]


def _as_notes(column: Column, cell: str, where: str) -> list[SheetEntry]:
    """Make a note of each line of the cell."""
    label = f"{column.heading}: " if column.kind is Kind.TEXT else ""
    found = []
    for line in cell.splitlines():
        if line.strip():
            note = kit.quoted(label + parsing.plain(line))
            found.append(SheetEntry(f"note {note}", where))
    return found


def _figure(column: Column, cell: str, where: str) -> str:
    """Give a cell's figure as a sheet takes it. Refuse a date, a fraction, or words before the number."""
    is_a_counter = column.kind is Kind.COUNTER or _heading_starts_with(column, "counter")
    if is_a_counter and _THOUSANDS.fullmatch(cell):
        return str(_whole(cell))
    if _DATE.fullmatch(cell) and not (is_a_counter and cell.isdigit()):
        raise Refusal(
            f"“{cell}”{where} is a date, which is what spreadsheets make of a value like 3/7. "
            f"Use two columns instead, “{column.heading} Rank” and “{column.heading} Ability”."
        )
    if _NUMBER.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        if number != number.to_integral_value():
            raise Refusal(f"“{cell}”{where} has to be a whole number.")
        if cell.startswith("+"):  # A sheet reads a figure with a sign as a bonus.
            return f"+{int(number)}"
        return str(int(number))
    takes_words = _heading_starts_with(column, "attacks?", "weapons?", "move", "fly", "flight")
    if not takes_words and re.fullmatch(r"[^\W\d].*\d", cell):
        raise Refusal(f"“{cell[:60]}”{where} has words before its number. Leave only the number.")
    return cell
