"""Reading a CSV of characters."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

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
from rules.sheets.syntax import SheetEntry

MOST_COLUMNS = 300

_HEADER = re.compile(
    r"^(?:.*[,;\t|])?[ \"\xa0]*(?:character ?name|character|name)[ \"\xa0]*(?:[,;\t|].*)?$",
    re.IGNORECASE | re.MULTILINE,
)
_FOOTERS = {"total", "totals", "grandtotal", "subtotal", "sum", "average"}
_DELIMITERS = ",;\t|"


class _Row(NamedTuple):
    number: int  # In the file, counting from 1.
    cells: list[str]


@dataclass
class Roster:
    """The characters that a file holds, and what else it says of them."""

    characters: list[Character] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # How columns and cells were read.
    offstage: set[str] = field(default_factory=set)  # The NPCs whom players aren't to know of.
    players: set[str] = field(default_factory=set)  # The characters for whom a Player column names someone.
    secrets: dict[str, int] = field(default_factory=dict)  # Those of its one character, if it is an export.
    pictures: list[Picture] = field(default_factory=list)


def read(game: Game, text: str) -> Roster:
    """Read a CSV, whose header is its first row with a Name column. One refusal tells all its faults."""
    headings, rows = _split(text)
    if not 1 <= len(rows) <= MOST_CHARACTERS:
        raise Refusal(f"A CSV needs from 1 to {MOST_CHARACTERS} characters, a row each, below its header.")
    _pad_to_one_width(headings, rows)
    footer_notes = _drop_footers(headings, rows)
    understood = columns.understood(game, headings, [row.cells for row in rows])

    reader = _RowReader(game, understood, Roster(notes=columns.notes(understood) + footer_notes))
    for row in rows:
        reader.read(row)
        if len(reader.faults) > reading.MOST_FAULTS:
            break
    if reader.faults:
        advice = columns.advice(game, understood, reader.columns_at_fault)
        raise reading.refusal(game.sheets, advice + reader.faults)
    return reader.roster


def _split(text: str) -> tuple[list[str], list[_Row]]:
    """Give the headings, and the rows below them. Reading stops at the first row too many."""
    text = "\n".join(text.splitlines())
    header = _HEADER.search(text)
    if header is None:
        raise Refusal("That file is neither an exported character nor a CSV with a Name column.")
    try:
        unread = _rows(text, _delimiter_of(header[0]))
        headings = _read_to_the_header(unread)
        below = []
        for row in unread:
            # Empty rows and repeats of the header are no characters.
            if any(row.cells) and _as_headings(row.cells) != headings:
                below.append(row)
            if len(below) > MOST_CHARACTERS:
                break
    except csv.Error as error:
        raise Refusal(f"That CSV can't be read: {error}.") from None
    return headings, below


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    lines = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for number, line in enumerate(lines, 1):
        # A spreadsheet may save thousands of empty cells after the last that was used.
        if "".join(line[MOST_COLUMNS:]).strip():
            raise Refusal(
                f"Row {number} of that CSV has {len(line):,} columns, and the limit is {MOST_COLUMNS}."
            )
        yield _Row(number, [cell.strip() for cell in line[:MOST_COLUMNS]])


def _delimiter_of(header: str) -> str:
    """Give the delimiter that leaves the header a Name cell. csv.Sniffer would take any comma in a heading."""
    for delimiter in _DELIMITERS:
        cells = next(csv.reader([header], delimiter=delimiter, skipinitialspace=True))
        if any(columns.is_the_name(cell.strip()) for cell in cells[:MOST_COLUMNS]):
            return delimiter
    return ","


def _read_to_the_header(rows: Iterator[_Row]) -> list[str]:
    """Use up the rows as far as the header, and give its headings, or none if there is no header."""
    for row in rows:
        if any(columns.is_the_name(cell) for cell in row.cells):
            return _as_headings(row.cells)
    return []


def _as_headings(cells: list[str]) -> list[str]:
    return [parsing.plain(cell.replace("_", " ")) for cell in cells]


def _pad_to_one_width(headings: list[str], rows: list[_Row]) -> None:
    """Add empty cells to the headings and to each row, until all are as long as the longest."""
    lines = [headings]
    for row in rows:
        lines.append(row.cells)
    width = max(len(line) for line in lines)
    for line in lines:
        line.extend([""] * (width - len(line)))


def _drop_footers(headings: list[str], rows: list[_Row]) -> list[str]:
    """Take rows such as Total off the end, and give a note on each. The first row always stays."""
    name_places = [place for place, heading in enumerate(headings) if columns.is_the_name(heading)]
    notes = []
    while len(rows) > 1:
        name = rows[-1].cells[name_places[0]]
        if names.fold(name.strip(":")) not in _FOOTERS:
            break
        footer = rows.pop()
        notes.append(f"Row {footer.number}, {name}, was left out as a footer.")
    return notes


class _RowReader:
    """Makes characters of rows. `roster`, `faults` and `columns_at_fault` grow as it reads them."""

    def __init__(self, game: Game, understood: list[Column], roster: Roster) -> None:
        self._game = game
        self._columns = understood
        self.roster = roster
        self.faults: list[Fault] = []
        self.columns_at_fault: set[Column] = set()  # Those that gave an entry that the sheet refused.
        self._column_of: dict[SheetEntry, Column] = {}

    def read(self, row: _Row) -> None:
        """Add the row's character to the roster, and note its faults."""
        try:
            blank = self._blank_for(row)
        except Refusal as refusal:
            self.faults.append(Fault(str(refusal)))
            return
        entries, is_npc = self._read_cells(row, blank)
        is_offstage = blank.name in self.roster.offstage
        is_npc = is_npc or is_offstage

        # Whether they are an NPC bears on their derived values, and only an NPC can be hidden.
        says_hidden = any(entry.after("hidden") is not None for entry in entries)
        blank = blank.but(npc=is_npc or says_hidden)
        found = self._game.sheets.try_entries(blank, entries, blank)
        self.roster.characters.append(found.character.but(npc=is_npc or found.character.hidden))

        is_secret = found.character.hidden or is_offstage
        if not is_secret:
            new_notes = [note for note in found.notes if note not in self.roster.notes]
            self.roster.notes += new_notes
        for fault in found.faults:
            self.faults.append(fault)
            if fault.entry in self._column_of:
                self.columns_at_fault.add(self._column_of[fault.entry])

    def _blank_for(self, row: _Row) -> Character:
        """Give a blank character with the row's name, or refuse a row that can't be read at all."""
        name = self._name_in(row)
        if not name:
            raise Refusal(f"Row {row.number} has nothing in the Name column.")
        try:
            blank = self._game.sheets.blank(name, npc=True)
        except Refusal as refusal:
            raise Refusal(f"Can't read row {row.number}, column Name. {refusal}") from None
        if names.exact(name, (character.name for character in self.roster.characters)):
            raise Refusal(f"{blank.name} comes a second time in row {row.number}, column Name.")
        if sum(len(cell) for cell in row.cells) > syntax.LONGEST_SHEET:
            raise Refusal(
                f"Row {row.number} is over the {syntax.LONGEST_SHEET:,} characters that a sheet can have."
            )
        return blank

    def _name_in(self, row: _Row) -> str:
        for column, cell in zip(self._columns, row.cells, strict=True):
            if column.kind is Kind.NAME:
                return cell
        return ""

    def _read_cells(self, row: _Row, blank: Character) -> tuple[list[SheetEntry], bool]:
        """Give the row's sheet entries, and whether its NPC column says yes. The roster notes the rest."""
        entries = []
        is_npc = False
        for column, cell in zip(self._columns, row.cells, strict=True):
            if column.kind is Kind.NAME or columns.is_empty(cell):
                continue
            where = f" in row {row.number}, column {column.heading or column.number}"
            try:
                if column.kind is Kind.NPC:
                    is_npc = parsing.yes_or_no(f"The cell{where}", cell)
                elif column.kind is Kind.OFFSTAGE:
                    if names.fold(cell) in {"x", "offstage"} or parsing.yes_or_no(f"The cell{where}", cell):
                        self.roster.offstage.add(blank.name)
                elif column.kind is Kind.PLAYER:
                    self.roster.players.add(blank.name)
                else:
                    for entry in columns.entries(self._game, blank, column, cell, where):
                        entries.append(entry)
                        self._column_of[entry] = column
            except Refusal as refusal:
                self.faults.append(Fault(str(refusal)))
        return entries, is_npc
