"""A spreadsheet's cells as sheet entries."""

import re
from contextlib import suppress
from decimal import Decimal

from bot.features.characters import columns
from bot.features.characters.columns import Column, Kind
from rules import Refusal
from rules.basics import names, parsing
from rules.core.model import Character
from rules.game.game import Game
from rules.sheets import kit, syntax
from rules.sheets.syntax import SheetEntry

# What spreadsheets make of 3/7: 7-Mar, Mar-07, 03/07, 3/7/2026, 2026-03-07, 07. Mär or a day number.
_DATE = re.compile(
    r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4}(?:[ T].*)?|\d{1,2}[-./] ?[^\W\d]{3,9}\.?(?:[-./ ]\d+)?"
    r"|[^\W\d]{3,9}\.?[-./]\d{1,4}|0\d[-./]\d\d?\.?|\d\d?[-./]0[1-9]\.?|[34]\d{4}"
)
_FURTHEST_BELOW = 1000


def says_npc(column: Column, cell: str, where: str) -> bool:
    """Say whether a cell of the NPC or Type column makes its character an NPC."""
    if column.kind is Kind.TYPE:
        return columns.IS_AN_NPC[names.fold(cell)]
    return parsing.yes_or_no(f"The cell{where}", cell)


def left_of(game: Game, column: Column, cell: str, most: int, where: str) -> int:
    """Give what a cell says is left of something, or refuse more than its maximum."""
    figure = _figure(game, column, parsing.plain(cell), where)
    return parsing.number(f"The cell{where}", figure, -_FURTHEST_BELOW, most)


def _of_a_maximum(game: Game, character: Character, column: Column, row: list[str], where: str) -> str:
    """Give the entry for a maximum: a pool's total, or else a counter with what is left of it."""
    most = _figure(game, column, parsing.plain(row[column.number - 1]), where)
    if pool := columns.pool_of(game, column.heading):
        # Where a pool is worked out from the sheet, a bare figure might be taken for a bonus.
        as_a_total = SheetEntry(f"{pool} total {most}")
        with suppress(Refusal):
            if game.harm.maximum(
                game.sheets.read_entry(character, as_a_total, character), pool
            ) == parsing.integer(most):
                return as_a_total.text
        return f"{pool} {most}"
    has_less = column.other is not None and not columns.is_empty(row[column.other])
    left = _figure(game, column, parsing.plain(row[column.other or 0]), where) if has_less else most
    return f"counter {column.heading} {left}/{most}"


def entries(game: Game, character: Character, column: Column, row: list[str], where: str) -> list[SheetEntry]:
    """Give the sheet entries that a row's cell stands for, or refuse it. `where` places it in a refusal.

    The cell mustn't be empty, and its column has to be one that goes on a sheet.
    """
    cell = row[column.number - 1]
    if not column.heading:
        raise Refusal(f"“{cell[:60]}”{where} has no heading above it.")
    if column.kind is Kind.PORTRAIT:
        return [SheetEntry(f"portrait {cell}", where)]
    if column.kind is Kind.ALIAS:
        return [SheetEntry(f"prefix {cell}::", where)]
    if column.kind is Kind.MOST:
        return [SheetEntry(_of_a_maximum(game, character, column, row, where), where)]
    if column.kind is Kind.LEFT:
        stands_alone = columns.is_empty(row[column.other or 0]) and not columns.pool_of(game, column.heading)
        return [SheetEntry(f"counter {column.heading} {cell}", where)] if stands_alone else []
    if column.kind is Kind.SHEET:
        return game.sheets.entries(character, f"{column.word}\n{cell}", where)
    if column.kind in {Kind.NOTES, Kind.TEXT}:
        return _as_notes(column, cell, where)
    cell = cell.removeprefix("'")  # It keeps a spreadsheet from making a date of it.
    if column.kind is Kind.KEYWORD:
        return [SheetEntry(f"{column.word} {part}", where) for part in syntax.pieces(cell)]
    figure = _figure(game, column, parsing.plain(cell), where)
    if column.kind is Kind.COUNTER:
        return [SheetEntry(f"counter {column.heading} {figure}", where)]
    return [SheetEntry(f"{column.heading} {figure}", where)]


def _as_notes(column: Column, cell: str, where: str) -> list[SheetEntry]:
    """Make a note of each line of the cell."""
    label = f"{column.heading}: " if column.kind is Kind.TEXT else ""
    found = []
    for line in cell.removeprefix("'").splitlines():
        if line.strip():
            note = kit.quoted(label + " ".join(line.removeprefix("- ").split()))
            found.append(SheetEntry(f"note {note}", where))
    return found


def is_a_date(game: Game, column: Column, cell: str, where: str) -> Refusal:
    """Make the refusal of a cell that holds a date."""
    way_out = "Type ' before the value, which keeps it as it is."
    words = game.sheets.vocabulary
    if names.exact(column.heading, words.ranked, words.among(words.ranked)):
        way_out = (
            f"Type ' before it, or use two columns, “{column.heading} Rank” and “{column.heading} Ability”."
        )
    if any(letter.isalpha() for letter in cell):  # A month's name may be in any language.
        way_out += " If that word is no month, put a number in its place."
    return Refusal(f"“{cell}”{where} is a date, which is what spreadsheets make of a value like 3/7. {way_out}")


def _figure(game: Game, column: Column, cell: str, where: str) -> str:
    """Give a cell's figure as a sheet takes it. Refuse a date, a fraction, or words before the number."""
    is_a_counter = column.kind in {Kind.COUNTER, Kind.LEFT, Kind.MOST} or columns.heading_starts_with(
        column, "counter"
    )
    if is_a_counter and columns.THOUSANDS.fullmatch(cell):
        return str(columns.whole(cell))
    if _DATE.fullmatch(cell) and not (is_a_counter and cell.isdigit()):
        raise is_a_date(game, column, cell, where)
    if columns.NUMBER.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        if number != number.to_integral_value():
            raise Refusal(f"“{cell}”{where} has to be a whole number.")
        if cell.startswith("+"):  # A sheet reads a figure with a sign as a bonus.
            return f"+{int(number)}"
        return str(int(number))
    takes_words = columns.heading_starts_with(column, "attacks?", "weapons?", "move", "fly", "flight")
    if not takes_words and re.fullmatch(r"[^\W\d].*\d", cell):
        raise Refusal(f"“{cell[:60]}”{where} has words before its number. Leave only the number.")
    return cell
