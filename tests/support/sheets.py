"""Rows as each kind of file that a teacher might bring."""

import csv
import io
import zipfile

import docx
import xlsxwriter
import xlwt
from odf import opendocument, table, text


def as_text(rows, separator=",", encoding="utf-8"):
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows(rows)
    return content.getvalue().encode(encoding)


def as_xlsx(rows, *more_sheets):
    with xlsxwriter.Workbook(content := io.BytesIO(), {"strings_to_formulas": False, "strings_to_urls": False}) as book:
        for sheet_rows in (rows, *more_sheets):
            sheet = book.add_worksheet()
            for number, row in enumerate(sheet_rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def as_xls(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet1")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_ods(rows):
    (book := opendocument.OpenDocumentSpreadsheet()).spreadsheet.addElement(sheet := table.Table(name="Sheet1"))
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value in row:
            line.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=str(value)))
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_docx(*blocks):
    """A block is a paragraph, a (paragraph, style), or the rows of a table."""
    document = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            grid = document.add_table(0, max(map(len, block)))
            for values in block:
                for cell, value in zip(grid.add_row().cells, values, strict=False):
                    cell.text = str(value)
        else:
            document.add_paragraph(*([block] if isinstance(block, str) else block))
    document.save(content := io.BytesIO())
    return content.getvalue()


FORMATS = {
    "csv": as_text,
    "semicolons": lambda rows: as_text(rows, ";", "cp1252"),
    "excel-csv": lambda rows: b"sep=;\r\n" + as_text(rows, ";"),
    "unicode-text": lambda rows: as_text(rows, "\t", "utf-16"),
    "bom": lambda rows: as_text(rows, ",", "utf-8-sig"),
    "xlsx": as_xlsx,
    "xls": as_xls,
    "ods": as_ods,
    "docx": as_docx,
}


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def far_corners():
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        (sheet := book.add_worksheet()).write("A1", "Name")
        sheet.write("XFD1048576", "Ann")
    return content.getvalue()


BAD_FILES = {
    "empty": lambda: b" \n,,\n",
    "a PDF": lambda: b"%PDF-1.7\n",
    "cut short": lambda: as_xlsx([["Ann"]])[:2000],
    "broken": lambda: zipped({"xl/workbook.xml": "<oops"}),
    "password": lambda: b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"),
    "Word document": lambda: zipped({"word/document.xml": ""}),
    "unpacks to more than the limit of 60 MB": lambda: zipped({"xl/sharedStrings.xml": bytes(70_000_000)}),
    "limit of": far_corners,
    "not a text file": lambda: bytes(range(1, 256)) * 9,
    "never closed": lambda: b'Ann\n"Bo\nCy\nDi',
    "5,000 pupils": lambda: b"Ann Lee\n" * 5001,
    "200,000 rows": lambda: b"Ann\n" * 500_000,
    "no column holds names": lambda: b"1041\n1042",
    "no names": lambda: b"Name,Team\n",
}
