"""A spreadsheet's rows as text, whichever kind of file they came in."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules import Refusal

MOST_COLUMNS = 300
_THE_END = "\ufffe"  # It is no character, so no text has it.
_DELIMITERS = ",;\t|"


class Row(NamedTuple):
    """It is one row, numbered from 1. A workbook also knows which of its cells it holds as dates."""

    number: int
    cells: list[str]
    dates: frozenset[int] = frozenset()  # By their places in the row.


class Grid(NamedTuple):
    """It is a CSV, or one sheet of a workbook. Its rows are read as they are asked for."""

    rows: Iterator[Row]
    sheet: str | None = None  # Its name, if it is in a workbook.
    has_hidden_parts: bool = False  # Its rows have nothing of those.

    def place_of(self, row: int, column: int) -> str:
        """Say where a cell is, as its program would. Both count from 1."""
        return f"row {row}" if self.sheet is None else f"cell {cell_name(row, column)}"


def cell_name(row: int, column: int) -> str:
    """Give a name such as “AB3”."""
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def row_of(number: int, cells: list[str], dates: frozenset[int] = frozenset()) -> Row:
    """Make a row, or refuse one that is too wide. It may have thousands of empty cells at its end."""
    if "".join(cells[MOST_COLUMNS:]).strip():
        raise Refusal(f"Row {number} has more than {MOST_COLUMNS} columns, which is the limit.")
    kept = [cell.strip() for cell in cells[:MOST_COLUMNS]]
    while kept and not kept[-1]:
        kept.pop()
    return Row(number, kept, dates)


def of_csv(text: str, is_a_header: Callable[[list[str]], bool]) -> Grid:
    """Read a CSV by whichever delimiter gives it a header soonest. csv.Sniffer would take any comma."""
    lines = text.splitlines()
    with _refusing_faults():
        for line in lines:
            for delimiter in _DELIMITERS:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                if is_a_header([cell.strip() for cell in cells[:MOST_COLUMNS]]):
                    return Grid(_csv_rows(lines, delimiter))
    return Grid(iter(()))


def _csv_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """A quotation mark that is never closed takes in all the rest, and so the mark that is put at the end."""
    text = io.StringIO("\n".join([*lines, _THE_END]))
    is_spaced = f"{delimiter} " in lines[0]
    with _refusing_faults():
        for number, cells in enumerate(csv.reader(text, delimiter=delimiter, skipinitialspace=True), 1):
            if cells == [_THE_END]:
                return
            if cells and cells[-1].endswith(_THE_END):
                raise Refusal(f"Row {number} opens a quotation mark, and never closes it.")
            if _has_taken_in_rows(cells, delimiter, is_spaced=is_spaced):
                raise Refusal(f"Row {number} opens a quotation mark, which takes in the rows below. Close it.")
            yield row_of(number, cells)


def _has_taken_in_rows(cells: list[str], delimiter: str, *, is_spaced: bool) -> bool:
    """Say whether all of a cell's further lines read as rows. Prose has a space after each comma."""
    for place, cell in enumerate(cells):
        _, *further = cell.split("\n")
        are_wide_enough = all(line.count(delimiter) >= max(1, place) for line in further)
        is_prose = not is_spaced and any(f"{delimiter} " in line for line in further)
        if further and are_wide_enough and not is_prose:
            return True
    return False


@contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        yield
    except csv.Error as error:
        raise Refusal(f"That CSV can't be read: {error}.") from None
