"""What each column of a spreadsheet is for, and its cells as sheet entries."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum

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
_THOUSANDS = re.compile(r"\d{1,3}(?:[,. ]\d{3})+")


class Kind(Enum):
    """The values are how the reply says that columns were read, where that might be a surprise."""

    NAME = 1
    NPC = 2
    PLAYER = 3
    SHEET = 4
    KEYWORD = 5  # Its cells are lists, and its heading goes before each of their parts.
    FIGURE = 6
    NOTES = 7
    OFFSTAGE = 8
    SKILL = "skills"
    COUNTER = "counters"
    TEXT = "notes"


@dataclass(frozen=True)
class Column:
    number: int
    heading: str
    kind: Kind
    word: str = ""  # What goes before its cells, if not its heading.


def is_the_name(heading: str) -> bool:
    return names.fold(heading.replace("_", " ")) in _NAMES


def is_empty(cell: str) -> bool:
    return names.fold(cell) in {"", "-", "n/a"}


def understood(game: Game, headings: list[str], rows: list[list[str]]) -> list[Column]:
    found: list[Column] = []
    for place, heading in enumerate(headings):
        cells = [parsing.plain(row[place]) for row in rows if not is_empty(row[place])]
        word = re.sub(r" ?#?\d+$", "", heading)  # As in Weapon 1 and Weapon 2.
        if is_the_name(heading) and not any(column.kind is Kind.NAME for column in found):
            found.append(Column(place + 1, heading, Kind.NAME))
        elif kind := _by_heading(game, heading, word):
            found.append(Column(place + 1, heading, kind, word if kind is Kind.KEYWORD else heading))
        else:
            found.append(
                Column(place + 1, heading, _by_cells(game, heading, cells) if cells else Kind.FIGURE, heading)
            )
    return found


def _by_heading(game: Game, heading: str, word: str) -> Kind | None:
    folded, nobody = names.fold(heading), game.sheets.blank("Nobody")
    if folded in _PLAYERS:
        return Kind.PLAYER
    if folded in {"offstage", "off-stage"}:
        return Kind.OFFSTAGE
    if folded in kit.COUNTERS:
        return Kind.COUNTER
    if special := {"npc": Kind.NPC, "sheet": Kind.SHEET, "note": Kind.NOTES, "notes": Kind.NOTES}.get(
        names.fold(word)
    ):
        return special
    if not heading or names.exact(heading, game.sheets.known_names(nobody)):
        return Kind.FIGURE
    if names.fold(word) in pasted.HEADINGS:
        return Kind.SHEET
    if game.sheets.knows(nobody, SheetEntry(f"{heading} 1")):
        return (
            Kind.KEYWORD
            if " " not in word and game.sheets.knows(nobody, SheetEntry(f"{word} x"))
            else Kind.FIGURE
        )
    return None


def _by_cells(game: Game, heading: str, cells: list[str]) -> Kind:
    """Mostly words are notes. Numbers are a skill, unless one is too large for that."""
    numbers = [cell for cell in cells if _NUMBER.fullmatch(cell) or _THOUSANDS.fullmatch(cell)]
    if 2 * len(numbers) < len(cells):
        return Kind.TEXT
    for cell in numbers:
        if (number := _whole(cell)) is not None and _is_too_large_for_a_skill(game, number):
            return Kind.COUNTER
    return Kind.SKILL


def _is_too_large_for_a_skill(game: Game, number: int) -> bool:
    """A little over is more likely a slip."""
    with suppress(Refusal):
        game.create("Nobody", f"skill Any {number // 2}")
        return False
    return number > 0


def _whole(cell: str) -> int | None:
    if _THOUSANDS.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    number = Decimal(cell.replace(",", "."))
    return int(number) if number == number.to_integral_value() else None


def notes(columns: list[Column]) -> list[str]:
    by_kind = defaultdict(list)
    for column in columns:
        if isinstance(column.kind.value, str):
            by_kind["money" if packs.is_money(column.heading) else column.kind.value].append(column.heading)
    return [f"Read as {kind}: {names.listing(headings)}." for kind, headings in by_kind.items()]


def advice(game: Game, columns: list[Column], faults: list[Fault]) -> list[Fault]:
    """What to do with columns of weapons and their damage, in a game that takes an attack whole."""
    weapons = [
        c.heading
        for c in columns
        if c.kind is Kind.KEYWORD and SheetEntry(c.word).after("attacks?", "weapons?") == ""
    ]
    damage = [
        c.heading
        for c in columns
        if SheetEntry(c.heading).after("damage", "dmg") is not None and c.kind is not Kind.SHEET
    ]
    places = [fault.entry.place for fault in faults if fault.entry]
    at_fault = any(place.endswith(f"column {heading}") for heading in weapons for place in places)
    if not (at_fault and isinstance(game.equipment, ListedWeapons)):
        return []
    move = f", and delete {names.listing(damage)} if it is the weapon's" if damage else ""
    whole = f"Give each attack whole under {weapons[0]}, as in “{game.equipment.attack_example}”{move}."
    return [Fault(f"{whole} To keep only the weapons' names, call their column Items.")]


def entries(game: Game, character: Character, column: Column, cell: str, where: str) -> list[SheetEntry]:
    if is_empty(cell) or column.kind in {Kind.NAME, Kind.NPC, Kind.PLAYER, Kind.OFFSTAGE}:
        return []
    if not column.heading:
        raise Refusal(f"“{cell[:60]}”{where} has no heading above it.")
    if column.kind is Kind.SHEET:
        heading = re.sub(r" ?#?\d+$", "", column.heading)
        return game.sheets.entries(character, f"{heading}\n{cell}", where)
    if column.kind in {Kind.NOTES, Kind.TEXT}:
        label = f"{column.heading}: " if column.kind is Kind.TEXT else ""
        return [
            SheetEntry(f"note {kit.quoted(label + parsing.plain(line))}", where)
            for line in cell.splitlines()
            if line.strip()
        ]
    cell = cell.removeprefix("'")  # It keeps a spreadsheet from making a date of it.
    if column.kind is Kind.KEYWORD:
        return [SheetEntry(f"{column.word} {part}", where) for part in syntax.pieces(cell)]
    counts = column.kind is Kind.COUNTER or SheetEntry(column.heading).after("counter") is not None
    figure = _figure(column, parsing.plain(cell), where, counts=counts)
    if column.kind is Kind.COUNTER:
        return [SheetEntry(f"counter {column.heading} {figure}", where)]
    return [SheetEntry(f"{column.heading} {figure}", where)]


def _figure(column: Column, cell: str, where: str, *, counts: bool) -> str:
    if counts and _THOUSANDS.fullmatch(cell):
        return str(_whole(cell))
    if _DATE.fullmatch(cell) and not (counts and cell.isdigit()):
        raise Refusal(
            f"“{cell}”{where} is a date, which is what spreadsheets make of a value like 3/7. "
            f"Use two columns instead, “{column.heading} Rank” and “{column.heading} Ability”."
        )
    if _NUMBER.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        if number != number.to_integral_value():
            raise Refusal(f"“{cell}”{where} has to be a whole number.")
        return f"+{int(number)}" if cell.startswith("+") else str(int(number))
    takes_words = SheetEntry(column.heading).after("attacks?", "weapons?", "move", "fly", "flight") is not None
    if not takes_words and re.fullmatch(r"[^\W\d].*\d", cell):
        raise Refusal(f"“{cell[:60]}”{where} has words before its number. Leave only the number.")
    return cell
