"""Workbooks, made as their programs make them."""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import openpyxl

_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def xlsx(*sheets, then=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Tab {number}")
        for row in rows:
            sheet.append(row)
    if then:
        then(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def ods_of(tables):
    body = f"<office:spreadsheet>{tables}</office:spreadsheet>"
    content = f"<office:document-content {_SPACES}>{body}</office:document-content>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


def _cell(value):
    if value is None:
        return "<table:table-cell/>"
    if isinstance(value, bool):
        return f'<table:table-cell office:value-type="boolean" office:boolean-value="{str(value).lower()}"/>'
    if isinstance(value, date):
        return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
    if isinstance(value, int | float):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'


def ods(*sheets):
    """As LibreOffice does, it fills each row and sheet up with repeats of an empty one."""
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    below = f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table-row>'
    tables = ""
    for number, rows in enumerate(sheets, 1):
        written = "".join(
            f"<table:table-row>{''.join(map(_cell, row))}{rest}</table:table-row>" for row in rows
        )
        tables += f'<table:table table:name="Tab {number}">{written}{below}</table:table>'
    return ods_of(tables)
