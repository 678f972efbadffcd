"""The sheets of an .xlsx or an .ods workbook."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from bot.features.uploads import grids
from bot.features.uploads.grids import MOST_COLUMNS, Grid, Row
from rules import Refusal

MOST_MIB_UNPACKED = 10
_MOST_ROWS = 3000  # Below these, a sheet has only the empty ones that its program has given a style.
_ZIP, _OLD_OFFICE = b"PK", b"\xd0\xcf\x11\xe0"
_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)
# What the readers of a zip file and of its XML raise, when those aren't what they should be.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, OSError, LookupError, ValueError,
    TypeError, AttributeError, OverflowError, RuntimeError,
)  # fmt: skip


def is_one(data: bytes) -> bool:
    """Say whether a file is packed as workbooks are, and so is no text."""
    return data.startswith((_ZIP + b"\x03\x04", _ZIP + b"\x05\x06", _OLD_OFFICE))


def sheets(data: bytes) -> list[Grid]:
    """Give a workbook's sheets, but for any that are hidden. Refuse one that is damaged or too large."""
    if data.startswith(_OLD_OFFICE):
        raise Refusal("That is an old .xls file, or has a password. Save it as .xlsx with none.")
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {part.filename: part.file_size for part in archive.infolist()}
        # Pictures are never unpacked. The reader gives no more of a part than the size that is declared for it.
        unpacked = sum(size for name, size in parts.items() if not name.startswith(("xl/media/", "Pictures/")))
        if max(unpacked, *parts.values(), 0) > MOST_MIB_UNPACKED * 2**20:
            raise Refusal(f"That workbook is too large: the limit is {MOST_MIB_UNPACKED} MiB unpacked.")
        if "xl/workbook.xml" in parts:
            return _of_excel(data)
        if "mimetype" in parts and b"opendocument.spreadsheet" in archive.read("mimetype"):
            return _of_open_document(archive.read("content.xml"))
    raise Refusal("That file is no .xlsx or .ods workbook. Export it as one of those, or as CSV UTF-8.")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:  # It is a ValueError too.
        raise
    except _DAMAGE:
        raise Refusal(
            "That workbook is damaged or cut short. Open it, save it again, and send the new file."
        ) from None


# Excel


def _of_excel(data: bytes) -> list[Grid]:
    import openpyxl  # noqa: PLC0415 (many hosts never need it)

    warnings.filterwarnings("ignore", module="openpyxl")  # They are of styles and the like, which aren't read.
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=is_for_values, keep_links=False)
        for is_for_values in (True, False)
    )
    shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    return [Grid(_excel_rows(sheet, formulas[sheet.title]), sheet.title) for sheet in shown]


def _excel_rows(values: Any, formulas: Any) -> Iterator[Row]:
    with _refusing_damage():
        values.reset_dimensions()  # Some programs declare them wrongly.
        formulas.reset_dimensions()
        both = (sheet.iter_rows(max_col=MOST_COLUMNS + 1) for sheet in (values, formulas))
        for number, (cells, as_typed) in enumerate(islice(zip(*both, strict=True), _MOST_ROWS), 1):
            for place, cell in enumerate(cells):
                if as_typed[place].data_type == "f" and cell.value is None and cell.data_type == "n":
                    raise Refusal(
                        f"Cell {grids.cell_name(number, place + 1)} has a formula with no result yet. "
                        "Open the workbook in a spreadsheet program, and save it again."
                    )
            dates = frozenset(place for place, cell in enumerate(cells) if _could_be_a_fraction(cell.value))
            yield grids.row_of(number, [_as_text(cell.value) for cell in cells], dates)


def _could_be_a_fraction(value: object) -> bool:
    """Say whether a value is a day or a time alone, as a program makes of 3/7 or 3:7."""
    if isinstance(value, datetime):
        return value.time() == time()
    return isinstance(value, date | time | timedelta)


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # That is as many digits as the program shows.
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value)


# OpenDocument. Its libraries write out every repeat of a cell, so a tiny file could fill the memory.


def _of_open_document(content: bytes) -> list[Grid]:
    root = ElementTree.fromstring(content)  # noqa: S314 (expat itself limits what entities expand to)
    hidden = set()
    for style in root.iterfind(".//{*}style"):
        if any(part.get(f"{_TABLE}display") == "false" for part in style):
            hidden |= {name for key, name in style.items() if key.endswith("}name")}
    shown = [table for table in root.iter(f"{_TABLE}table") if table.get(f"{_TABLE}style-name") not in hidden]
    return [Grid(_open_document_rows(table), table.get(f"{_TABLE}name", "")) for table in shown]


def _open_document_rows(table: ElementTree.Element) -> Iterator[Row]:
    with _refusing_damage():
        number = 0
        for row in table.iter(f"{_TABLE}table-row"):
            cells: list[str] = []
            dates: set[int] = set()
            for cell in row:
                times = min(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), MOST_COLUMNS + 1 - len(cells))
                text, is_a_date = _open_document_cell(cell)
                dates.update(range(len(cells), len(cells) + times) if is_a_date else ())
                cells += [text] * times
            for _ in range(min(int(row.get(f"{_TABLE}number-rows-repeated", 1)), _MOST_ROWS - number)):
                number += 1
                yield grids.row_of(number, cells, frozenset(dates))


def _open_document_cell(cell: ElementTree.Element) -> tuple[str, bool]:
    """Give a cell's text, and whether it is a day or a time alone."""
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in {"float", "currency", "percentage"}:
        return _as_text(float(cell.attrib[f"{_OFFICE}value"])), False
    if kind == "boolean":
        return cell.attrib[f"{_OFFICE}boolean-value"], False
    if kind == "date":
        when = datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"])
        return _as_text(when), _could_be_a_fraction(when)
    lines = []
    for paragraph in cell.iterfind(f"{_TEXT}p"):
        for gap in (
            *paragraph.iter(f"{_TEXT}s"),
            *paragraph.iter(f"{_TEXT}tab"),
            *paragraph.iter(f"{_TEXT}line-break"),
        ):
            gap.text = " "
        lines.append("".join(paragraph.itertext()))
    return "\n".join(lines), kind == "time"
