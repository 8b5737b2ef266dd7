"""A report as CSV or XLSX. A name such as =1+1 stays text in both."""

import csv
import io
from collections.abc import Sequence

import msgspec

from appliance.classroom.report import Report

_FIGURES = ("Turns", "Claims", "Right", "Wrong", "Median time (ms)", "Note")


def _sections(report: Report) -> dict[str, list[Sequence[object]]]:
    tables = {"Pupil": report.pupils, "Letter": report.letters, "Card": report.kinds, "Game": report.games}
    sections: dict[str, list[Sequence[object]]] = {
        f"{name}s": [(name, *_FIGURES), *map(msgspec.structs.astuple, lines)] for name, lines in tables.items()
    }
    return sections | {"Words": [("Word", "Pupil", "Ruling"), *report.words]}


def as_csv(report: Report) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for rows in _sections(report).values():
        for row in rows:
            writer.writerow(
                f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in {*"=+-@"} else cell for cell in row
            )
        writer.writerow(())
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as Windows-1252


def as_xlsx(report: Report) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, options) as book:
        bold = book.add_format({"bold": True})
        for name, rows in _sections(report).items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    write = sheet.write_string if isinstance(cell, str) else sheet.write
                    write(number, column, cell, None if number else bold)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
    return content.getvalue()
