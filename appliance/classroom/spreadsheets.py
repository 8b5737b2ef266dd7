"""Writes sheets as a CSV or XLSX file to download. Text such as =1+1 stays text in both."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from appliance.formulas import guarded
from engine.api_types import Download
from engine.values import NotNow, Refused

Sheets: TypeAlias = Mapping[str, Iterable[Sequence[object]]]
"""The rows of each sheet, by its name. The first row is the header."""

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_LONGEST_STEM_BYTES = 240
_WIDEST_COLUMN = 60
_MOST_ROWS_IN_MEMORY = 10_000
"""A longer workbook is made through temporary files, since 100,000 rows would take about 100 MB."""


def csv_of(sheets: Sheets) -> bytes:
    """Writes CSV. If there are several sheets, an empty row ends each, and those with only a header are left out."""
    text = io.StringIO()
    writer = csv.writer(text)
    for rows in map(list, sheets.values()):
        if len(sheets) > 1 and len(rows) == 1:
            continue
        writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
        if len(sheets) > 1:
            writer.writerow(())
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as Windows-1252


def xlsx_of(sheets: Sheets) -> bytes:
    import xlsxwriter

    listed, content = {name: list(rows) for name, rows in sheets.items()}, io.BytesIO()
    is_long = sum(map(len, listed.values())) > _MOST_ROWS_IN_MEMORY
    try:
        with xlsxwriter.Workbook(content, {"constant_memory" if is_long else "in_memory": True}) as book:
            bold = book.add_format({"bold": True})
            for name, rows in listed.items():
                _fill(book.add_worksheet(name), rows, bold)
    except (OSError, xlsxwriter.exceptions.FileCreateError) as error:
        raise NotNow(f"there is no room on the disk to make so long a workbook ({error}): download CSV") from None
    return content.getvalue()


def _fill(sheet: Any, rows: Iterable[Sequence[object]], header_format: object) -> None:
    widths: dict[int, int] = {}
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            if cell not in ("", None):
                write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                write(number, column, cell, None if number else header_format)
                widths[column] = max(widths.get(column, 0), len(str(cell)))
    for column, width in widths.items():
        sheet.set_column(column, column, min(width, _WIDEST_COLUMN) + 2)
    sheet.freeze_panes(1, 0)


def _file_stem(name: str, ending: str) -> str:
    """Drops what a file system forbids, or what is unseen and could reorder the rest. Only `name` is cut short."""
    plain = "".join(" " if c in '\\/:*?"<>|' or unicodedata.category(c)[0] == "C" else c for c in name)
    short = plain.encode()[: _LONGEST_STEM_BYTES - len(ending.encode())].decode(errors="ignore")
    return " ".join(f"{short} {ending}".split()).strip(". ") or "panicbox"


def download(sheets: Sheets, file_format: str, name: str, ending: str = "") -> Download:
    """Returns the sheets as a file whose name is `name`, which may be any text, and then `ending`."""
    stem = _file_stem(name, ending)
    match file_format:
        case "csv":
            return Download(io.BytesIO(csv_of(sheets)), "text/csv", f"{stem}.csv")
        case "xlsx":
            return Download(io.BytesIO(xlsx_of(sheets)), _XLSX, f"{stem}.xlsx")
        case _:
            raise Refused("format: expected csv or xlsx")
