"""Defines the rows of text that any file becomes, and their limits."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from appliance.files import MEGABYTE
from engine.values import TooLarge, Value
from engine.words.spelling import fold

LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 60 * MEGABYTE
MOST_ROWS = 200_000
MOST_CELLS = 3_000_000
MOST_PUPILS = 5000
SAMPLE = 300
"""A list is judged by this many rows, and by the `WIDEST` first columns, however large it is."""
WIDEST = 200
HEADER_WITHIN = 20
EXPORT_HEADER = ["Entry", "Clue"]
"""A word list under just this is one that the box wrote, and is taken as it stands."""
LOST = "\ufffd"
SAVE_AS = "Save the list as CSV, XLSX, ODS or DOCX, or paste it"
LIST_MARK = re.compile(
    r"^(?:\(?\d{1,6}\s?[.):]\s*|\d{1,6}\s+(?:[-–]\s+)?|#\d+\s+|[-–—*+]\s+|[-*](?=[^\W\d])|[•◦▪●○■□☐✓·‣⁃\uf0b7]\s*)"
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u200e\u200f\xad\x1a"))
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}  # from a PDF
_MENDED = _INVISIBLE | _LIGATURES


class Row(Struct):
    """A row of tidy `cells`, with no empty ones at the end. It is `spaced` if a space followed each comma.

    `aside` says why it is no part of the list, where its form tells: a comment, a title, or a line to fill in.
    """

    number: int
    cells: list[str]
    spaced: bool = False
    aside: str | None = None

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class Sheet(Value, frozen=True):
    """A text file is one sheet with no name. `separator` is what its lines were split on.

    `set_apart` has the columns that the file itself says are no part of the list, and what they hold.
    `lines` is the text before it was split.
    """

    name: str
    rows: list[Row]
    separator: str = ""
    encoding: str | None = None
    set_apart: dict[int, str] = {}
    notes: list[str] = []
    lines: list[str] = []

    def line_of(self, row: Row) -> str:
        """Gives the row as it was typed."""
        return (tidy(self.lines[row.number - 1]) if self.lines else "") or ", ".join(filter(None, row.cells))


def heading(cell: str) -> str:
    """Returns a header cell as it is compared: "Pupil's First_Name:" gives "pupil first name"."""
    plain = re.sub(r"['’]s\b|\((s|e|n|in|a)\)|[\[(](required|optional)[\])]", "", cell[:200], flags=re.IGNORECASE)
    return " ".join(re.findall(r"[^\W\d_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain))))


def share(cells: Sequence[str], test: Callable[[str], object]) -> float:
    """Returns the share of the filled cells that pass."""
    filled = [cell for cell in cells if cell]
    return sum(bool(test(cell)) for cell in filled) / len(filled) if filled else 0


def tidy(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = str(value)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_MENDED))
    spaced = " ".join(text.split())
    return text if spaced == text else spaced


def tidy_rows(lines: Iterable[tuple[int, list[Any], bool]]) -> Iterator[Row]:
    """Tidies each list in place. Copies would double a long file's memory, and fresh memory is slow to get."""
    for number, cells, spaced in lines:
        for column, value in enumerate(cells):
            if value != "":
                cells[column] = tidy(value)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells, spaced)


def too_long() -> TooLarge:
    return TooLarge(f"the file is past the limit of {MOST_ROWS:,} rows or {MOST_CELLS:,} cells")
