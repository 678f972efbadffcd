"""The rows that are read from a CSV or a workbook."""

import io
import re
import warnings
import zipfile
from datetime import date

import pytest

from bot.features.uploads import grids, workbooks
from rules import Refusal
from tests.support.workbooks import ods, ods_of, xlsx, zipped

MIB = 2**20
NAME = "<table:table-cell><text:p>Name</text:p></table:table-cell>"


def csv_rows(text):
    return [row.cells for row in grids.of_csv(text, lambda cells: "Name" in cells).rows]


def filled_rows(data):
    (grid,) = workbooks.sheets(data)
    return [row.cells for row in grid.rows if row.cells]


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    "note",
    [
        "Tall\nred,green,blue\nquiet",
        "Tall\nred,green",
        "Tall\nred,green,blue\nscarred, quiet, brave",
    ],
    ids=["one line has no commas", "too few commas for a row", "one line is prose"],
)
def test_a_note_is_kept_whole_unless_all_its_further_lines_read_as_rows(note):
    assert csv_rows(f'Name,Shoot,Notes\nAsh,3,"{note}"')[1] == ["Ash", "3", note]


def test_a_first_cell_may_have_several_lines():
    assert csv_rows('Notes,Name\n"Tall\nquiet",Ash')[1] == ["Tall\nquiet", "Ash"]


def test_rows_that_a_quotation_took_in_are_noticed_in_a_file_with_spaces_after_its_commas():
    with pytest.raises(Refusal, match="Row 2 opens a quotation mark, which takes in the rows below"):
        csv_rows('Name, Shoot, Notes\nAsh, 3, "tall\nBirch, 4, short"')


def test_a_workbooks_pictures_do_not_count_towards_its_size_unpacked():
    pictures = {"Pictures/a.png": bytes(10 * MIB), "Pictures/b.png": bytes(10)}
    data = zipped(
        parts_of(ods_of(f"<table:table><table:table-row>{NAME}</table:table-row></table:table>")) | pictures
    )
    assert filled_rows(data) == [["Name"]]


def test_its_other_parts_count_together():
    with pytest.raises(Refusal, match="10 MiB unpacked"):
        workbooks.sheets(zipped({"a.xml": bytes(5 * MIB), "b.xml": bytes(5 * MIB + 1)}))


def test_one_hidden_row_is_left_out_and_noted():
    def hide(book):
        book.active.row_dimensions[2].hidden = True

    (grid,) = workbooks.sheets(xlsx([["Name"], ["Ash"], ["Birch"]], then=hide))
    assert grid.has_hidden_parts
    assert [row.cells for row in grid.rows] == [["Name"], ["Birch"]]


def test_the_columns_after_a_hidden_one_are_read():
    def hide(book):
        book.active.column_dimensions["B"].hidden = True

    assert filled_rows(xlsx([["Name", "Plot", "Shoot"]], then=hide)) == [["Name", "", "Shoot"]]


def test_a_sheet_is_read_whole_though_it_declares_only_one_cell():
    parts = parts_of(xlsx([["Name", "Shoot"], ["Ash", 3]]))
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = re.sub(rb'<dimension ref="[^"]+"', b'<dimension ref="A1"', parts[sheet])
    assert filled_rows(zipped(parts)) == [["Name", "Shoot"], ["Ash", "3"]]


def test_a_workbook_with_no_styles_puts_no_warning_in_the_hosts_log():
    parts = parts_of(xlsx([["Name"]]))
    parts["xl/styles.xml"] = '<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"/>'
    with warnings.catch_warnings(record=True) as logged:
        warnings.simplefilter("always")
        assert filled_rows(zipped(parts)) == [["Name"]]
    assert [each for each in logged if each.category is UserWarning] == []


def test_a_workbook_has_up_to_300_columns():
    assert filled_rows(xlsx([["x"] * 300])) == [["x"] * 300]
    with pytest.raises(Refusal, match="Row 1 has more than 300 columns"):
        filled_rows(xlsx([["x"] * 301]))


def test_a_hidden_sheet_of_an_open_document_is_left_out():
    styles = (
        '<office:style office:name="shown"><office:properties table:display="true"/></office:style>'
        '<office:style office:name="hidden"><office:properties table:display="false"/>'
        "<office:map/></office:style>"
    )
    plot = '<table:table table:name="Plot" table:style-name="hidden"/>'
    party = '<table:table table:name="Party" table:style-name="shown"/>'
    assert [grid.sheet for grid in workbooks.sheets(ods_of(styles + plot + party))] == ["Party"]


def test_an_open_document_says_which_cells_are_dates():
    (grid,) = workbooks.sheets(ods([["Ash", date(2026, 3, 7), 3]]))
    assert next(grid.rows).dates == {1}


def test_an_open_documents_endless_empty_rows_stop_at_3000():
    rows = f'<table:table-row>{NAME}</table:table-row><table:table-row table:number-rows-repeated="1048000"/>'
    (grid,) = workbooks.sheets(ods_of(f"<table:table>{rows}</table:table>"))
    assert len(list(grid.rows)) == 3000
