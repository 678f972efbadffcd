"""Reading a spreadsheet of characters."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from bot.engine.downtime_records import LONGEST_GM_NOTE
from bot.engine.table import MOST_CHARACTERS
from bot.features.characters import cells, columns
from bot.features.characters.columns import Column, Kind
from bot.features.uploads.grids import Grid, Row
from bot.features.uploads.picture_files import Picture
from rules import Refusal
from rules.basics import names, parsing
from rules.basics.errors import within
from rules.core.model import Character
from rules.game.game import Game
from rules.sheets import reading, syntax
from rules.sheets.reading import Fault
from rules.sheets.syntax import SheetEntry

_FOOTERS = {"total", "totals", "grandtotal", "subtotal", "sum", "average"}


@dataclass
class Roster:
    """The characters that a file holds, and what else it says of them."""

    characters: list[Character] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # How columns and cells were read.
    offstage: set[str] = field(default_factory=set)  # The NPCs whom players aren't to know of.
    players: set[str] = field(default_factory=set)  # The characters for whom a Player column names someone.
    secrets: dict[str, int] = field(default_factory=dict)  # Those of its one character, if it is an export.
    gm_notes: dict[str, str] = field(default_factory=dict)
    private: list[str] = field(default_factory=list)  # Those whose sheets another bot kept from other players.
    is_only_how_they_post: bool = False  # It has their names, portraits and prefixes, and no sheets.
    has_unread_parts: bool = False  # Whoever could open the file would see more than was brought in.
    pictures: list[Picture] = field(default_factory=list)


def is_a_header(row: list[str]) -> bool:
    """Say whether a row has a Name column."""
    return any(map(columns.is_the_name, row))


def read(game: Game, sheets: list[Grid]) -> Roster:
    """Read the first of these that has a header. One refusal tells all its faults."""
    with_headers = [(grid, headings) for grid in sheets if (headings := _read_to_the_header(grid.rows))]
    if not with_headers:
        raise Refusal("That file is neither an exported character nor a spreadsheet with a Name column.")
    (grid, headings), *others = with_headers
    rows = _rows_below(grid, headings)
    if not 1 <= len(rows) <= MOST_CHARACTERS:
        raise Refusal(
            f"A spreadsheet needs from 1 to {MOST_CHARACTERS} characters, a row each, below its header."
        )
    _pad_to_one_width(headings, rows)
    footer_notes = _drop_footers(headings, rows)
    understood = columns.understood(game, headings, [row.cells for row in rows])

    notes = columns.notes(game, understood) + footer_notes
    if grid.has_hidden_parts:
        notes.append("Its hidden rows and columns were left out.")
    if others:
        left_out = names.listing((str(other.sheet) for other, _ in others), most=5)
        notes.append(
            f"Only the sheet {grid.sheet} was read, and not {left_out}. To read another, put it first."
        )
    reader = _RowReader(game, grid, understood, Roster(notes=notes, has_unread_parts=grid.sheet is not None))
    for row in rows:
        reader.read(row)
        if len(reader.faults) > reading.MOST_FAULTS:
            break
    if reader.faults:
        advice = columns.advice(game, understood, reader.columns_at_fault)
        raise reading.refusal(game.sheets, advice + reader.faults)
    return reader.roster


def _rows_below(grid: Grid, headings: list[str]) -> list[Row]:
    """List the rest of the rows, but for empty ones and repeats of the header. It stops at one too many."""
    filled = (row for row in grid.rows if row.cells and _as_headings(row.cells) != headings)
    return list(islice(filled, MOST_CHARACTERS + 1))


def _read_to_the_header(rows: Iterator[Row]) -> list[str]:
    """Use up the rows as far as the header, and give its headings, or none if there is no header."""
    for row in rows:
        if is_a_header(row.cells):
            return _as_headings(row.cells)
    return []


def _as_headings(row: list[str]) -> list[str]:
    return [parsing.plain(cell.replace("_", " ")) for cell in row]


def _pad_to_one_width(headings: list[str], rows: list[Row]) -> None:
    """Add empty cells to the headings and to each row, until all are as long as the longest."""
    lines = [headings]
    for row in rows:
        lines.append(row.cells)
    width = max(len(line) for line in lines)
    for line in lines:
        line.extend([""] * (width - len(line)))


def _drop_footers(headings: list[str], rows: list[Row]) -> list[str]:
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

    def __init__(self, game: Game, grid: Grid, understood: list[Column], roster: Roster) -> None:
        self._grid = grid
        self._game = game
        self._columns = understood
        self.roster = roster
        self.faults: list[Fault] = []
        self.columns_at_fault: set[Column] = set()  # Those that gave an entry that the sheet refused.
        self._column_of: dict[SheetEntry, Column] = {}

    def read(self, row: Row) -> None:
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
        character = self._with_what_is_left(row, found.character)
        self.roster.characters.append(character.but(npc=is_npc or character.hidden))

        is_secret = found.character.hidden or is_offstage
        if not is_secret:
            new_notes = [note for note in found.notes if note not in self.roster.notes]
            self.roster.notes += new_notes
        for fault in found.faults:
            self.faults.append(fault)
            if fault.entry in self._column_of:
                self.columns_at_fault.add(self._column_of[fault.entry])

    def _blank_for(self, row: Row) -> Character:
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

    def _name_in(self, row: Row) -> str:
        for column, cell in zip(self._columns, row.cells, strict=True):
            if column.kind is Kind.NAME:
                return cell
        return ""

    def _where(self, row: Row, column: Column) -> str:
        return f" in {self._grid.place_of(row.number, column.number)}, column {column.heading or column.number}"

    def _read_cells(self, row: Row, blank: Character) -> tuple[list[SheetEntry], bool]:
        """Give the row's sheet entries, and whether it says that they are an NPC. The roster notes the rest."""
        entries: list[SheetEntry] = []
        is_npc = False
        for column, cell in zip(self._columns, row.cells, strict=True):
            where = self._where(row, column)
            try:
                if column.number - 1 in row.dates and column.kind not in {Kind.NOTES, Kind.GM_NOTE}:
                    raise cells.is_a_date(self._game, column, cell, where)
                if column.kind in {Kind.NAME, Kind.UNUSED} or columns.is_empty(cell):
                    continue
                if column.kind in {Kind.NPC, Kind.TYPE}:
                    is_npc = cells.says_npc(column, cell, where)
                elif column.kind in {Kind.OFFSTAGE, Kind.PLAYER, Kind.PRIVATE, Kind.GM_NOTE}:
                    self._note_of(blank.name, column, cell, where)
                elif not (column.kind is Kind.PORTRAIT and any(entry.after("portrait") for entry in entries)):
                    for entry in cells.entries(self._game, blank, column, row.cells, where):
                        entries.append(entry)
                        self._column_of[entry] = column
            except Refusal as refusal:
                self.faults.append(Fault(str(refusal)))
        return entries, is_npc

    def _note_of(self, name: str, column: Column, cell: str, where: str) -> None:
        """Put in the roster what a cell says of a character that is no part of their sheet."""
        if column.kind is Kind.PLAYER:
            self.roster.players.add(name)
        elif column.kind is Kind.GM_NOTE:
            told = parsing.one_line(cell)
            if "note" not in names.fold(column.heading):  # A cell such as “yes” means nothing without it.
                told = f"{column.heading}: {told}"
            note = " · ".join(filter(None, [self.roster.gm_notes.get(name), told]))
            within(f"The number of characters{where}", len(note), 0, LONGEST_GM_NOTE)
            self.roster.gm_notes[name] = note
        elif names.fold(cell) in {"x", "offstage"} or parsing.yes_or_no(f"The cell{where}", cell):
            if column.kind is Kind.OFFSTAGE:
                self.roster.offstage.add(name)
            else:
                self.roster.private.append(name)

    def _with_what_is_left(self, row: Row, character: Character) -> Character:
        """Give the character with each pool as low as the row says, beside its maximum."""
        for column, cell in zip(self._columns, row.cells, strict=True):
            pool = columns.pool_of(self._game, column.heading) if column.kind is Kind.LEFT else None
            if pool and not columns.is_empty(cell):
                most = self._game.harm.maximum(character, pool)
                try:
                    left = cells.left_of(self._game, column, cell, most, self._where(row, column))
                except Refusal as refusal:
                    self.faults.append(Fault(str(refusal)))
                else:
                    character = character.lose(pool, most - left)
        return character
