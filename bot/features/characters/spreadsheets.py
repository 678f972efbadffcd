"""Reading a CSV of characters."""

import csv
import io
import re
from dataclasses import dataclass, field
from itertools import islice

from bot.engine.table import MOST_CHARACTERS
from bot.features.characters import columns
from bot.features.characters.columns import Column, Kind
from bot.features.uploads.picture_files import Picture
from rules import Refusal
from rules.basics import names, parsing
from rules.core.model import Character
from rules.game.game import Game
from rules.sheets import reading, syntax
from rules.sheets.reading import Fault

MOST_COLUMNS = 300

_HEADER = re.compile(
    r"^(?:.*[,;\t|])?[ \"\xa0]*(?:character ?name|character|name)[ \"\xa0]*(?:[,;\t|].*)?$",
    re.IGNORECASE | re.MULTILINE,
)
_FOOTERS = {"total", "totals", "grandtotal", "subtotal", "sum", "average"}

CsvRow = tuple[int, list[str]]  # Its number in the file, and its cells.


@dataclass
class Roster:
    characters: list[Character] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # How columns and cells were read.
    offstage: set[str] = field(default_factory=set)  # The NPCs whom players aren't to know of.
    players: set[str] = field(default_factory=set)  # The characters for whom a Player column names someone.
    secrets: dict[str, int] = field(default_factory=dict)  # Those of its one character, if it is an export.
    pictures: list[Picture] = field(default_factory=list)


def read(game: Game, text: str) -> Roster:
    """Its header is the first row with a Name column. All its faults are told together."""
    headings, rows = _table(text)
    if not 1 <= len(rows) <= MOST_CHARACTERS:
        raise Refusal(f"A CSV needs from 1 to {MOST_CHARACTERS} characters, a row each, below its header.")
    width = max(len(headings), *(len(cells) for _, cells in rows))
    rows = [(number, cells + [""] * (width - len(cells))) for number, cells in rows]
    headings += [""] * (width - len(headings))
    name_place = next(place for place, heading in enumerate(headings) if columns.is_the_name(heading))
    left_out = []
    while len(rows) > 1 and names.fold(rows[-1][1][name_place].strip(":")) in _FOOTERS:
        number, cells = rows.pop()
        left_out.append(f"Row {number}, {cells[name_place]}, was left out as a footer.")
    kinds = columns.understood(game, headings, [cells for _, cells in rows])
    roster, faults = Roster(notes=columns.notes(kinds) + left_out), []
    for number, cells in rows:
        faults += _read_row(game, roster, number, list(zip(kinds, cells, strict=True)))
        if len(faults) > reading.MOST_FAULTS:
            break
    if faults:
        raise reading.refusal(game.sheets, columns.advice(game, kinds, faults) + faults)
    return roster


def _table(text: str) -> tuple[list[str], list[CsvRow]]:
    text = "\n".join(text.splitlines())
    header = _HEADER.search(text)
    if header is None:
        raise Refusal("That file is neither an exported character nor a CSV with a Name column.")
    try:
        delimiter = next((mark for mark in ",;\t|" if _has_a_name_cell(header[0], mark)), ",")
        lines = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        rows = ((number, _cells(number, line)) for number, line in enumerate(lines, 1))
        first = next((cells for _, cells in rows if any(map(columns.is_the_name, cells))), [])
        below = (row for row in rows if any(row[1]) and _headings(row[1]) != _headings(first))
        return _headings(first), list(islice(below, MOST_CHARACTERS + 1))
    except csv.Error as error:
        raise Refusal(f"That CSV can't be read: {error}.") from None


def _cells(number: int, line: list[str]) -> list[str]:
    """A spreadsheet may save thousands of empty cells after the last that was used."""
    if "".join(line[MOST_COLUMNS:]).strip():
        raise Refusal(f"Row {number} of that CSV has {len(line):,} columns, and the limit is {MOST_COLUMNS}.")
    return [cell.strip() for cell in line[:MOST_COLUMNS]]


def _has_a_name_cell(header: str, delimiter: str) -> bool:
    """csv.Sniffer would take any comma in a heading for the delimiter."""
    cells = next(csv.reader([header], delimiter=delimiter, skipinitialspace=True))
    return any(columns.is_the_name(cell.strip()) for cell in cells[:MOST_COLUMNS])


def _headings(cells: list[str]) -> list[str]:
    return [parsing.plain(cell.replace("_", " ")) for cell in cells]


def _read_row(game: Game, roster: Roster, number: int, cells: list[tuple[Column, str]]) -> list[Fault]:
    """Add its character to the roster, and give its faults."""
    name = next((cell for column, cell in cells if column.kind is Kind.NAME), "")
    if not name:
        return [Fault(f"Row {number} has nothing in the Name column.")]
    try:
        blank = game.sheets.blank(name, npc=True)
    except Refusal as refusal:
        return [Fault(f"Can't read row {number}, column Name. {refusal}")]
    if names.exact(name, (character.name for character in roster.characters)):
        return [Fault(f"{blank.name} comes a second time in row {number}, column Name.")]
    if sum(len(cell) for _, cell in cells) > syntax.LONGEST_SHEET:
        return [Fault(f"Row {number} is over the {syntax.LONGEST_SHEET:,} characters that a sheet can have.")]
    faults, entries, npc = [], [], False
    for column, cell in cells:
        where = f" in row {number}, column {column.heading or column.number}"
        try:
            if column.kind is Kind.NPC and not columns.is_empty(cell):
                npc = parsing.yes_or_no(f"The cell{where}", cell)
            elif column.kind is Kind.OFFSTAGE and not columns.is_empty(cell):
                if names.fold(cell) in {"x", "offstage"} or parsing.yes_or_no(f"The cell{where}", cell):
                    roster.offstage.add(blank.name)
            elif column.kind is Kind.PLAYER and not columns.is_empty(cell):
                roster.players.add(blank.name)
            else:
                entries += columns.entries(game, blank, column, cell, where)
        except Refusal as refusal:
            faults.append(Fault(str(refusal)))
    npc = npc or blank.name in roster.offstage
    # Whether they are an NPC bears on their derived values, and only an NPC can be hidden.
    blank = blank.but(npc=npc or any(entry.after("hidden") is not None for entry in entries))
    found = game.sheets.try_entries(blank, entries, blank)
    roster.characters.append(found.character.but(npc=npc or found.character.hidden))
    is_secret = found.character.hidden or blank.name in roster.offstage
    roster.notes += [note for note in found.notes if note not in roster.notes and not is_secret]
    return faults + found.faults
