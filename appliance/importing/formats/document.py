"""Reads a Word document's paragraphs as lines of text, and its tables as rows, in the order of the page."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import zip_longest

import docx
from docx.document import Document
from docx.exceptions import PythonDocxError
from docx.opc.exceptions import OpcError
from docx.oxml.exceptions import XmlchemyError
from docx.table import Table

from appliance.importing.formats.text import separator_of, split_lines
from appliance.importing.tables import MOST_CELLS, MOST_ROWS, SAVE_AS, Sheet, tidy_rows, too_long
from engine.values import Refused

_WIDEST_TABLE = 1000
_STYLED_WITHIN = 500
"""Looking up a paragraph's style is slow, and a longer document is a plain list."""
_UNREAD = "//w:txbxContent//w:t | //w:ins//w:t | //w:sdt//w:t"


def document_sheet(data: bytes, separator: str | None) -> Sheet:
    damage = (KeyError, ValueError, SyntaxError, AttributeError, zipfile.BadZipFile, zlib.error, EOFError)
    try:
        return _sheet(docx.Document(io.BytesIO(data)), separator)
    except (PythonDocxError, OpcError, XmlchemyError, *damage):
        raise Refused(f"the Word document is broken, or is a template or has macros. {SAVE_AS}") from None


def _sheet(document: Document, separator: str | None) -> Sheet:
    body = document.element
    if body.xpath("count(//w:p)") > MOST_CELLS or body.xpath("count(//w:tr | //w:body/w:p)") > MOST_ROWS:
        raise too_long()
    if body.xpath(f"//w:gridSpan[@w:val > {_WIDEST_TABLE}]"):
        raise too_long()
    lines: list[str] = []
    table_rows: list[tuple[int, list[str], bool]] = []
    headings = set[int]()
    for block in document.iter_inner_content():
        if isinstance(block, Table):
            for cells in _rows_of(block):
                lines.append("")
                table_rows.append((len(lines), cells, False))
            continue
        style = block.style.name or "" if len(lines) < _STYLED_WITHIN and block.style else ""
        if style.startswith(("Title", "Subtitle", "Heading")):
            headings.add(len(lines) + 1)
        lines += block.text.split("\n")
    if separator is None:
        separator = separator_of([line for number, line in enumerate(lines, 1) if number not in headings])
    rows = sorted([*split_lines(lines, separator), *tidy_rows(table_rows)], key=lambda row: row.number)
    for row in rows if any(row.number not in headings for row in rows) else ():
        row.aside = "it is a title" if row.number in headings else None
    unread = ["Text in boxes, form fields or tracked changes was not read: copy it into the page, or paste the list."]
    notes = unread if body.xpath(_UNREAD) else []
    if notes and not rows:
        raise Refused("the document's text is all in boxes, form fields or tracked changes. Paste the list instead")
    return Sheet("", rows, "" if table_rows else separator, notes=notes, lines=lines if any(lines) else [])


def _rows_of(table: Table) -> Iterator[list[str]]:
    for row in table.rows:
        texts: list[str] = [""] * min(row.grid_cols_before, _WIDEST_TABLE)
        inner: list[Table] = []
        spanned = 0
        for cell in row.cells:
            # A merged cell is given once for each column that it covers.
            texts.append("" if spanned else cell.text)
            inner += [] if spanned else cell.tables
            spanned = spanned - 1 if spanned else cell.grid_span - 1
        yield from _unstacked(texts)
        for nested in inner:
            yield from _rows_of(nested)


def _unstacked(texts: list[str]) -> Iterator[list[str]]:
    """Makes rows of cells into which people have typed a whole column, a line for each entry."""
    stacks = [[line for line in text.split("\n") if line.strip()] for text in texts]
    if min((len(stack) for stack in stacks if stack), default=0) > 1:
        yield from map(list, zip_longest(*stacks, fillvalue=""))
    else:
        yield texts
