"""Reads a spreadsheet or a text file as rows of text. Every list that a teacher brings comes in through here."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from appliance.files import MEGABYTE
from engine.reading import unicode_text
from engine.values import Refused, TooLarge, Value

LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 60 * MEGABYTE
MOST_ROWS = 200_000
MOST_CELLS = 3_000_000
MOST_SHEETS = 100
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "a rich-text document",
    b"\x1f\x8b": "a compressed archive",
    b"SQLite format": "a database",
}
_SAVE_AS = "Save the list as CSV, XLSX or ODS, or paste it"
_LOCKED = "the workbook is password-protected. Save a copy without the password"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u200e\u200f\xad\x1a"))


class Row(Value, frozen=True):
    """`cells` are tidy, with no empty ones at the end. `spaced` means that a space followed each comma, as in prose."""

    number: int
    cells: list[str]
    spaced: bool = False

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Sheet(Value, frozen=True):
    """A text file is one sheet with no name. `separator` is what its lines were split on."""

    name: str
    rows: list[Row]
    separator: str = ""


def heading(cell: str) -> str:
    """A header cell as it is compared: "Pupil's First_Name:" gives "pupil first name"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"['’]s\b|\(s\)", "", cell, flags=re.IGNORECASE))
    return " ".join(
        re.findall("[a-z]+", unicodedata.normalize("NFKD", spaced.lower()).encode("ascii", "ignore").decode())
    )


def read_sheets(data: bytes, wanted: str | None = None) -> list[Sheet]:
    """The sheets that have anything on them, without their empty rows."""
    for signature, what in _OTHER_FILES.items():
        if data.startswith(signature):
            raise Refused(f"this is {what}, not a list. {_SAVE_AS}")
    is_workbook = data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"))
    sheets = [sheet for sheet in (_workbook(data) if is_workbook else [_text_sheet(_decode(data))]) if sheet.rows]
    if not sheets:
        raise Refused("the file is empty")
    chosen = [sheet for sheet in sheets if wanted is None or sheet.name.casefold() == wanted.casefold()]
    if not chosen:
        raise Refused(f'there is no sheet "{wanted}"; the sheets are: {", ".join(sheet.name for sheet in sheets)}')
    return chosen


def _tidy(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = str(value)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    tidy = " ".join(text.split())
    return text if tidy == text else tidy


def _rows(lines: Iterable[tuple[int, list[Any], bool]]) -> Iterator[Row]:
    """Tidies each list in place. Copies would double a long file's memory, and fresh memory is slow to get."""
    for number, cells, spaced in lines:
        for column, value in enumerate(cells):
            if value != "":
                cells[column] = _tidy(value)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells, spaced)


def _too_long() -> TooLarge:
    return TooLarge(f"the file is past the limit of {MOST_ROWS:,} rows or {MOST_CELLS:,} cells")


def _workbook(data: bytes) -> Iterator[Sheet]:
    import python_calamine as calamine

    if data.startswith(b"PK"):
        _check_archive(data)
    elif "EncryptedPackage".encode("utf-16-le") in data:
        raise Refused(_LOCKED)
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
        if len(visible) > MOST_SHEETS:
            raise TooLarge(f"the workbook has more than the limit of {MOST_SHEETS} sheets")
        cells = 0
        for name in visible:
            sheet = book.get_sheet_by_name(name)
            cells += sheet.height * sheet.width
            if sheet.height > MOST_ROWS or cells > MOST_CELLS:
                raise _too_long()
            lines = enumerate(sheet.to_python(), sheet.start[0] + 1 if sheet.start else 1)
            yield Sheet(name, list(_rows((number, values, False) for number, values in lines)))
    except calamine.PasswordError:
        raise Refused(_LOCKED) from None
    except (calamine.CalamineError, OSError) as error:
        if "limit exceeded" in str(error):
            raise _too_long() from None
        raise Refused(f"the workbook is broken, or is no spreadsheet ({error}). {_SAVE_AS}") from None


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise TooLarge(f"the file unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB")
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise Refused(_LOCKED)
            if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise Refused(_LOCKED)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError, EOFError):
        raise Refused(f"the workbook is broken: it is cut short or damaged. {_SAVE_AS}") from None
    if not any(name.startswith("xl/") or name == "content.xml" for name in names):
        what = "a Word document" if "word/document.xml" in names else "a zip archive"
        raise Refused(f"this is {what}, not a spreadsheet. {_SAVE_AS}")


def _decode(data: bytes) -> str:
    text = unicode_text(data)
    if text is None:
        text = data.decode("cp1252", errors="replace")
        # Guessing goes wrong on short lists, so it is kept for text that makes no sense as Windows-1252.
        if b"\0" not in data and re.search("\ufffd|[À-ÿ]{4}|[a-z][ƒ†‡ˆ‰‹›˜™ŽŸŠŒ¡-¿][a-z]|[a-z][ŽŸŠŒ‡ˆ‰]", text):
            from charset_normalizer import from_bytes

            guess = from_bytes(
                data[:100_000], cp_isolation=["cp1250", "cp1251", "cp1253", "cp1254", "mac_roman"]
            ).best()
            text = data.decode(guess.encoding, errors="replace") if guess else text
    if re.search("[\0-\x08\x0e-\x19\x1b-\x1f\ufffd]", text.rstrip("\0")):
        raise Refused(f"this is not a text file or a spreadsheet, or its encoding is damaged. {_SAVE_AS}")
    if re.match(r"\s*<(!doctype|html|\?xml|table)", text, re.IGNORECASE):
        raise Refused(f"this is a web page or XML, not a list. {_SAVE_AS}")
    return re.sub("\r+\n?", "\n", text.rstrip("\0"))


def _text_sheet(text: str) -> Sheet:
    text = re.sub(r"(?m)^```\w*$", "", text)  # as pasted from a chat or a wiki
    if text.count("\n") > 2 * MOST_ROWS:
        raise _too_long()
    if hint := re.match(r'\s*"?sep=(.)"?.*\n', text, re.IGNORECASE):
        separator, text = hint[1], "\n" + text[hint.end() :]
    else:
        separator = _separator(text)
    if text.count(separator) > MOST_CELLS:
        raise _too_long()
    rows = list(_rows(_records(text, separator)))
    if len(rows) > MOST_ROWS:
        raise _too_long()
    return Sheet("", rows, separator)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str], bool]]:
    lines: list[str] = []

    def noted() -> Iterator[str]:
        """Keeps the lines of the record that is being read."""
        for line in re.finditer(r".+\n?|\n", text):
            lines.append(line[0])
            yield lines[-1]

    csv.field_size_limit(LARGEST_FILE)
    number = 1
    for values in csv.reader(noted(), delimiter=separator, skipinitialspace=True):
        if len(lines) > 1 and "".join(lines).count('"') % 2:
            raise Refused(f"line {number} opens a quotation mark that is never closed")
        yield number, values, separator == "," and ", " in lines[0].rstrip(", \n") and '"' not in lines[0]
        number += len(lines)
        lines.clear()


def _separator(text: str) -> str:
    """Commas come last, since "Lee, Ann" has one whatever the separator is."""
    lines = [line for line in islice(io.StringIO(re.sub(r'"[^"]*"', "q", text[:200_000])), 200) if line.strip()]
    counts = {mark: sum(mark in line.strip(" \t\n") or line[0] == mark for line in lines) for mark in "\t;|,"}
    most = max(counts.values())
    return next((mark for mark, count in counts.items() if count and 2 * count >= most), ",")
