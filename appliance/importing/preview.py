"""The file as the teacher is shown it: what was taken, what was left, and why."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from appliance.importing.choices import SEPARATORS, Choices, Order
from appliance.importing.tables import Row, Sheet
from engine.values import Refused, Value

SHOWN_ROWS = 200
SHOWN_COLUMNS = 60
_LONGEST_CELL = 80
_MOST_NOTES = 20
HIDDEN = "passwords"
Doubt: TypeAlias = Literal["columns", "order", "separator"]


class Ambiguous(Refused):
    """A person must settle something, by the choice `doubt`. Each of `answers` gives columns their roles."""

    def __init__(self, question: str, doubt: Doubt = "columns", answers: Sequence[Mapping[int, str]] = ()) -> None:
        super().__init__(question)
        self.doubt, self.answers = doubt, answers


class PreviewRow(Value, frozen=True):
    """`taken` is what it gave, and `why` says why some or all of it was left. Titles are `above` the list."""

    number: int
    cells: list[str]
    taken: str
    why: str | None
    above: bool


class PreviewColumn(Value, frozen=True):
    """`holds` says why it was left, where the box can tell."""

    role: str
    holds: str | None


class Preview(Value, frozen=True):
    """`rows` are the first few, and then those that were left. Choices that do not apply to this file are None."""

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
    doubt: Doubt | None
    answers: list[list[str]]


class Ledger:
    """What became of each row of a sheet."""

    def __init__(self, sheet: Sheet, sheets: Sequence[Sheet], choices: Choices) -> None:
        self.sheet, self.choices = sheet, choices
        self.first_row: int | None = None
        self.left: dict[int, str] = {}
        self.remarks = list(sheet.notes)
        if len(sheets) > 1:
            self.remarks.append(f'Read the sheet "{sheet.name}"; the workbook has {len(sheets)}.')
        self._sheets = [one.name for one in sheets]
        self._taken: dict[int, str] = {}
        self._last_shown = sheet.rows[:SHOWN_ROWS][-1].number

    def start(self, found: Sequence[Row], header: Row | None) -> tuple[Row | None, list[Row]]:
        """The header and the rows of the list: those that were `found`, unless the teacher says where it starts."""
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
        return header, [row for row in kept + rows[len(above) :] if not self.leaves(row, self._set_aside(row))]

    def _set_aside(self, row: Row) -> str | None:
        return "you left it out" if row.number in self.choices.leave else row.aside

    def leaves(self, row: Row, why: str | None) -> bool:
        """Leaves the row out for this reason, if there is one, unless the teacher wants it kept."""
        if why is None or row.number in self.choices.keep:
            return False
        self.left[row.number] = why
        return True

    def took(self, row: Row, what: str) -> None:
        if row.number <= self._last_shown or row.number in self.left:
            self._taken[row.number] = what

    def notes(self, rows: Sequence[Row]) -> list[str]:
        """For a reader who does not see the table: which of these rows were left, and all else that was decided."""
        left = [row for row in rows if row.number in self.left and row.number not in self._taken]
        notes = [f"Row {row.number} was left out, as {self.left[row.number]}." for row in left[:_MOST_NOTES]]
        if len(left) > _MOST_NOTES:
            notes.append(f"So were {len(left) - _MOST_NOTES:,} more rows.")
        return self.remarks + notes

    def preview(
        self,
        roles: Mapping[int, str],
        holds: Mapping[int, str],
        order: Order | None = None,
        doubt: Ambiguous | None = None,
    ) -> Preview:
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
            separator=separator
            if self.sheet.encoding or self.sheet.separator or self.choices.separator is not None
            else None,
            first_row=self.first_row,
            order=order,
            doubt=doubt.doubt if doubt else None,
            answers=[[one.get(n, "skip") for n in range(width)] for one in (doubt.answers if doubt else ())],
        )

    def _shown(self, row: Row, width: int, hidden: set[int]) -> PreviewRow:
        above = self.first_row is None or row.number < self.first_row
        cells = [
            "•••" if cell and column in hidden and not above else cell[:_LONGEST_CELL]
            for column, cell in enumerate(row.cells[:width])
        ]
        taken = self._taken.get(row.number, "")[: 4 * _LONGEST_CELL]
        return PreviewRow(row.number, cells, taken, self.left.get(row.number), above)
