"""Shows the teacher what was taken from a file and what was left, or asks which of its likeliest readings is right."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import TypeAlias, TypeVar

from msgspec.msgpack import decode, encode
from msgspec.structs import replace

from appliance.importing.choices import SEPARATORS, Choices, Order, with_choices
from appliance.importing.formats.sheets import read_sheets
from appliance.importing.tables import SAMPLE, Row, Sheet
from engine.values import Refused, Value

SHOWN_ROWS = 200
SHOWN_COLUMNS = 60
_LONGEST_CELL = 80
_MOST_NOTES = 20
_MOST_READINGS = 3
_SHOWN_CARDS = 5
T = TypeVar("T")
HIDDEN = "passwords"
Roles: TypeAlias = dict[int, str]
Card: TypeAlias = tuple[str, str]
"""A card is a word with its clue, or a pupil with their team."""


class Ambiguous(Refused):
    """A question that a person must settle. Each of `answers` has choices that would do so, the likeliest first."""

    def __init__(self, question: str, answers: Sequence[dict[str, str]] = ()) -> None:
        super().__init__(question)
        self.answers = answers
        self.preview: Preview | None = None


def as_choice(roles: Roles) -> dict[str, str]:
    return {"columns": ",".join(roles.get(n, "skip") for n in range(max(roles) + 1))}


class Reading(Value, frozen=True):
    """A way to read a file, with its first `cards`, and how many it gives in all unless the file is long."""

    choices: dict[str, str]
    cards: list[Card]
    size: int | None


class PreviewRow(Value, frozen=True):
    """A row of the file, which gave `taken` with a clue or team `beside` it. `why` says why any of it was left."""

    number: int
    cells: list[str]
    taken: str
    beside: str
    why: str | None


class PreviewColumn(Value, frozen=True):
    """A column of the file. `holds` says why it was left, where the box can tell."""

    role: str
    holds: str | None


class Preview(Value, frozen=True):
    """A file's first few rows and then those that were left, with each choice that applies to it, or else None."""

    rows: list[PreviewRow]
    all_rows: int
    left_rows: int
    remarks: list[str]
    columns: list[PreviewColumn]
    sheets: list[str]
    sheet: str
    encoding: str | None
    separator: str | None
    first_row: int | None
    order: Order | None
    readings: list[Reading] = []


class Ledger:
    """A record of what became of each row of a sheet."""

    def __init__(self, sheet: Sheet, sheets: Sequence[Sheet], choices: Choices) -> None:
        self.sheet, self.choices = sheet, choices
        self.first_row: int | None = None
        self.left: dict[int, str] = {}
        self.remarks = list(sheet.notes)
        if len(sheets) > 1:
            self.remarks.append(f'Read the sheet "{sheet.name}"; the workbook has {len(sheets)}.')
        self._sheets = [one.name for one in sheets]
        self._taken: dict[int, list[Card]] = {}
        self._last_shown = sheet.rows[:SHOWN_ROWS][-1].number

    def start(self, found: Sequence[Row], header: Row | None) -> tuple[Row | None, list[Row]]:
        """Returns the header and the list's rows: those that were `found`, unless the teacher says where it starts."""
        rows, first = self.sheet.rows, self.choices.first_row or (found[0].number if found else None)
        above = [row for row in rows if first is None or row.number < first]
        if self.choices.first_row and len(above) == len(rows):
            raise Refused(f"first row: the last row is {rows[-1].number}")
        if header and first and header.number >= first:
            header = None
        for row in above:
            self.left[row.number] = "it is the headings" if row is header else row.aside or "it stands above the list"
        self.first_row = first
        kept = [row for row in above if row.number in self.choices.keep]
        for row in kept:
            del self.left[row.number]
        unwanted = dict.fromkeys(self.choices.leave, "you left it out")
        listed = kept + rows[len(above) :]
        return header, [row for row in listed if not self.leaves(row, unwanted.get(row.number, row.aside))]

    def leaves(self, row: Row, why: str | None) -> bool:
        """Leaves the row out for this reason, if there is one, unless the teacher wants it kept."""
        if why is None or row.number in self.choices.keep:
            return False
        self.left[row.number] = why
        return True

    def took(self, row: Row, cards: list[Card]) -> None:
        if cards and (row.number <= self._last_shown or row.number in self.left):
            self._taken.setdefault(row.number, []).extend(cards[:100])

    @contextmanager
    def asking(self, holds: Mapping[int, str]) -> Iterator[None]:
        """Gives any question that is raised within it the file's table to show."""
        try:
            yield
        except Ambiguous as doubt:
            doubt.preview = self.preview({}, holds)
            raise

    def notes(self, rows: Sequence[Row]) -> list[str]:
        """Lists which of these rows were left, and all else that was decided, for a reader who sees no table."""
        left = [row for row in rows if row.number in self.left and row.number not in self._taken]
        notes = [f"Row {row.number} was left out, as {self.left[row.number]}." for row in left[:_MOST_NOTES]]
        if len(left) > _MOST_NOTES:
            notes.append(f"So were {len(left) - _MOST_NOTES:,} more rows.")
        return self.remarks + notes

    def preview(self, roles: Roles, holds: Mapping[int, str], order: Order | None = None) -> Preview:
        rows = self.sheet.rows
        shown = rows[:SHOWN_ROWS] + [row for row in rows[SHOWN_ROWS:] if row.number in self.left][:SHOWN_ROWS]
        width = min(SHOWN_COLUMNS, max(len(row.cells) for row in shown))
        hidden = {column for column, what in holds.items() if what == HIDDEN}
        used = self.sheet.separator if self.choices.separator is None else self.choices.separator
        separator = next((name for name, mark in SEPARATORS.items() if mark == used), None)
        return Preview(
            rows=[self._shown(row, width, hidden) for row in shown],
            all_rows=len(rows),
            left_rows=sum(number >= (self.first_row or 0) for number in self.left),
            remarks=self.remarks,
            columns=[PreviewColumn(roles.get(n, "skip"), None if n in roles else holds.get(n)) for n in range(width)],
            sheets=self._sheets,
            sheet=self.sheet.name,
            encoding=self.sheet.encoding,
            separator=separator if self.sheet.lines or self.sheet.encoding else None,
            first_row=self.first_row,
            order=order,
        )

    def _shown(self, row: Row, width: int, hidden: set[int]) -> PreviewRow:
        above = self.first_row is None or row.number < self.first_row
        cells = [
            "•••" if cell and column in hidden and not above else cell[:_LONGEST_CELL]
            for column, cell in enumerate(row.cells[:width])
        ]
        cards = self._taken.get(row.number, [])
        taken, beside = ", ".join(text for text, _ in cards), " · ".join(text for _, text in cards if text)
        return PreviewRow(row.number, cells, taken[:320], beside[:640], self.left.get(row.number))


def are_too_many(unexplained: int, rows: int) -> bool:
    """Says whether over a tenth of the rows are unexplained. A short list may have one."""
    return unexplained > max(1, rows / 10) or 2 * unexplained >= rows > 0


def read_or_ask(
    data: bytes, choices: Choices, read: Callable[[list[Sheet], Choices], T], cards_of: Callable[[T], list[Card]]
) -> T | tuple[str, Preview]:
    """Reads a file, or else gives a question, and a preview with the likeliest readings of its first rows."""

    @cache
    def tops(separator: str | None) -> bytes:
        sheets = read_sheets(data, choices.encoding, separator)
        ends = [one.rows[:SAMPLE][-1].number for one in sheets]
        return encode([replace(one, rows=one.rows[:SAMPLE], lines=one.lines[: max(ends)]) for one in sheets])

    def tried(doubt: Ambiguous, settled: dict[str, str]) -> Iterator[Reading]:
        for answer in doubt.answers:
            chosen = with_choices(choices, more := settled | answer)
            # Each reading needs its own copy, as a reader rearranges the cells.
            sheets = decode(tops(chosen.separator), type=list[Sheet])
            is_whole = all(len(one.rows) < SAMPLE for one in sheets)
            try:
                cards = cards_of(read(sheets, chosen))
            except Ambiguous as further:
                yield from islice(tried(further, more), 2)
            except Refused:
                continue
            else:
                yield Reading(more, cards[:_SHOWN_CARDS], len(cards) if is_whole else None)

    readings: list[Reading] = []
    try:
        return read(read_sheets(data, choices.encoding, choices.separator), choices)
    except Ambiguous as doubt:
        question, preview = str(doubt), doubt.preview
        for one in tried(doubt, {}):
            if all((one.cards, one.size) != (other.cards, other.size) for other in readings):
                readings.append(one)
            if len(readings) == _MOST_READINGS:
                break
    if choices.reading:
        if choices.reading > len(readings):
            raise Refused(f"reading: there is no reading {choices.reading}, as the box found {len(readings)}")
        chosen = with_choices(choices, readings[choices.reading - 1].choices)
        return read(read_sheets(data, chosen.encoding, chosen.separator), chosen)
    assert preview
    return question, replace(preview, readings=readings)
