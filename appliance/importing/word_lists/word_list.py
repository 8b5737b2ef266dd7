"""Reads a teacher's word list with its clues, and says why each entry that it skips is none."""

import re
from collections.abc import Iterator
from itertools import islice

from appliance.importing.choices import Choices, roles_in
from appliance.importing.formats.sheets import only, read_sheets
from appliance.importing.formulas import unguarded
from appliance.importing.preview import Ambiguous, Ledger, Preview
from appliance.importing.tables import EXPORT_HEADER, Row, Sheet, heading, share
from appliance.importing.word_lists.columns import Roles, roles_of, what_columns_hold
from appliance.importing.word_lists.entries import (
    as_listed,
    entries_in,
    fault_of,
    head_and_definition,
    is_english,
    unmarked,
)
from appliance.importing.word_lists.headings import is_form, is_title, kind_of
from appliance.importing.word_lists.lines import (
    SAMPLE,
    are_words_side_by_side,
    is_marked,
    pair_up,
    rejoin,
    split_header,
)
from engine.values import Refused, TooLarge, Value
from engine.words.judge import LONGEST_WORD
from engine.words.lists import LONGEST_CLUE, LONGEST_ENTRY, MOST_LISTED_WORDS
from engine.words.spelling import fold

_MOST_NAMED_CLUES = 5
_SIGNED = re.compile(r"(Mrs?|Ms|Mx|Miss|Dear)\b|.*[.!]$")
_OF_A_CLASS = ("first name", "last name", "surname", "forename", "student id", "student name")


class Skipped(Value, frozen=True):
    text: str
    why: str


class WordList(Value, frozen=True):
    """With a `question`, there are no words yet."""

    words: list[str]
    skipped: list[Skipped]
    clues: dict[str, str] = {}
    notes: list[str] = []
    question: str | None = None
    preview: Preview | None = None


def word_list_in(data: bytes, choices: Choices) -> WordList:
    # Lines are split at spaces later, once their titles are known.
    sheets = read_sheets(data, choices.encoding, "" if choices.separator == " " else choices.separator)
    wanted = only(sheets, choices.sheet)
    sheet = next((sheet for sheet in wanted if _names_its_words(sheet)), wanted[0])
    ledger = Ledger(sheet, sheets, choices)
    is_export = sheet.rows[0].cells == EXPORT_HEADER
    if not is_export:
        rejoin(sheet)
    header, rows = (sheet.rows[0], sheet.rows[1:]) if is_export else split_header(sheet.rows)
    header, rows = ledger.start(rows, header)
    rows = rows if is_export else _without_furniture(ledger, header, rows)
    if are_pairs := not is_export and choices.separator not in ("", " ") and pair_up(rows):
        sheet.rows[:], rows = [row for row in sheet.rows if row.cells], [row for row in rows if row.cells]
    sample = rows[:SAMPLE]
    holds = {**what_columns_hold(header, [row for row in sample if row.filled > 1]), **sheet.set_apart}
    try:
        roles = _chosen(choices.columns) if choices.columns else roles_of(header, sample, holds, are_pairs)
        is_unsplit = choices.separator is None and header is None and bool(rows)
        for row in rows if choices.separator == " " or (is_unsplit and are_words_side_by_side(rows)) else ():
            row.cells[:] = row.cells[0].split()
    except Ambiguous as doubt:
        return WordList([], [], question=str(doubt), preview=ledger.preview({}, holds, doubt=doubt))
    found = _collect(ledger, rows, _Layout(roles, header, rows), is_export)
    others = [Skipped(f"sheet {other.name}", "only one sheet is read") for other in wanted if other is not sheet]
    notes = ledger.notes([row for row in sheet.rows if row.number not in found.rows_with_skips and row is not header])
    preview = ledger.preview(roles or dict.fromkeys(range(max(len(row.cells) for row in sample)), "word"), holds)
    return WordList(list(found.words.values()), others + found.skipped, found.clues, notes, None, preview)


def _collect(ledger: Ledger, rows: list[Row], layout: "_Layout", is_export: bool) -> "_Collected":
    first_few = [entry for row in rows[:50] for entry, _ in islice(layout.entries(row), 5)]
    found = _Collected(ledger, is_export, is_foreign=share(first_few, is_english) < 0.5)
    for row in rows:
        found.add(row, _exported(row, layout, bool(ledger.sheet.separator)) if is_export else layout.entries(row))
    if not found.words:
        example = "".join(f': "{one.text}" was skipped, as {one.why}' for one in found.skipped[:1])
        raise Refused(f"the list has no words{example}")
    ledger.remarks += found.notes()
    if any(heading(cell) in _OF_A_CLASS for cell in ledger.sheet.rows[0].cells[:50] if cell[:1].isupper()):
        ledger.remarks.append("This looks like a class list, and not a list of words.")
    return found


def _names_its_words(sheet: Sheet) -> bool:
    header = split_header(sheet.rows)[0]
    return header is not None and any(kind_of(cell) in ("word", "language") for cell in header.cells)


def _chosen(columns: str) -> Roles:
    if re.fullmatch("[1-9][0-9]{0,3}", columns):
        return {int(columns) - 1: "word"}
    if not re.search("[a-zA-Z]", columns):
        raise Refused("column: expected a number from 1, or each column's role, as in skip,word,clue")
    given = roles_in(columns, ("word", "clue"))
    if "word" not in given:
        raise Refused('columns: one column must be "word"')
    return {column: "word" if role == "word" else "clue" for column, role in enumerate(given) if role != "skip"}


def _without_furniture(ledger: Ledger, header: Row | None, rows: list[Row]) -> list[Row]:
    """A list can have a title and a header for each week or page."""
    sample = rows[:SAMPLE]
    is_numbered = sum(map(is_marked, sample)) > 0.6 * len(sample)
    singles = [row.cells[0] for row in sample if row.cells[0].isalpha()]
    is_in_lower_case = 3 * len(singles) > len(sample) and share(singles, str.islower) > 0.8
    is_of_phrases = share([row.cells[0] for row in sample], lambda cell: " " in cell) > 0.6 and not is_numbered

    def why(row: Row) -> str | None:
        first = row.cells[0]
        if header and row.filled > 1 and row.cells == header.cells:
            return "it is the headings again"
        if first.isalpha() and first.islower():
            return None
        if is_form(row, is_above=False):
            return "it is a line of the worksheet"
        if row.filled > 1:
            return "it is more headings" if header and all(kind_of(cell) for cell in row.cells if cell) else None
        text = row.cells[-1]
        if is_marked(row) or head_and_definition(text) or row.number == ledger.choices.first_row:
            return None
        if is_in_lower_case and " " in text and text[0].isupper() and (is_english(text) or _SIGNED.match(text)):
            return "it is a title or a remark"
        return "it is a title" if is_title(text) and not (is_of_phrases and text[-1] in ".!") else None

    return [row for row in rows if not ledger.leaves(row, why(row))]


class _Layout:
    """Which cells of a row are entries, and which is the clue of each."""

    def __init__(self, roles: Roles | None, header: Row | None, rows: list[Row]) -> None:
        words = [column for column, role in (roles or {}).items() if role == "word"]
        clues = [column for column, role in (roles or {}).items() if role == "clue"]
        self.pairs = [(word, self._clue_of(word, words, clues)) for word in sorted(words)]
        # Unquoted commas cut a definition in the last column into pieces.
        widths = [len(row.cells) for row in ([header] if header else rows[:SAMPLE]) if row.filled > 1]
        self._runs_on = len(clues) == 1 and clues[0] >= min(widths, default=0) - 1 and clues[0] > words[-1]

    @staticmethod
    def _clue_of(word: int, words: list[int], clues: list[int]) -> int | None:
        if len(words) == len(clues):
            return sorted(clues)[sorted(words).index(word)]
        return min(clues, key=lambda clue: (clue < word, abs(clue - word)), default=None)

    def entries(self, row: Row) -> Iterator[tuple[str, str]]:
        if not self.pairs:
            for cell in filter(None, row.cells):
                yield from entries_in(cell)
            return
        for word, column in self.pairs:
            clue = unmarked(", ".join(row.cells[column:]) if self._runs_on and row.spaced else row.cell(column))
            if cell := row.cell(word):
                yield from ((entry, clue or own) for entry, own in entries_in(cell, has_clue=bool(clue)))


def _exported(row: Row, layout: _Layout, is_text: bool) -> Iterator[tuple[str, str]]:
    """An export as text guards what a spreadsheet would take for a formula with an apostrophe."""
    for word, clue in layout.pairs:
        cells = row.cell(word), row.cell(clue)
        entry, meaning = (unguarded(cell) if is_text else cell for cell in cells)
        if entry:
            yield entry, meaning


class _Collected:
    """The entries so far, each once."""

    def __init__(self, ledger: Ledger, is_export: bool, is_foreign: bool) -> None:
        self.words: dict[str, str] = {}
        self.clues: dict[str, str] = {}
        self.skipped: list[Skipped] = []
        self.rows_with_skips = set[int]()
        self._ledger, self._is_export, self._is_foreign = ledger, is_export, is_foreign
        self._long_clues: list[str] = []

    def add(self, row: Row, entries: Iterator[tuple[str, str]]) -> None:
        taken, why = [], "it has no entry"
        for entry, clue in entries:
            word, plain, fault = self._read(entry, bool(clue))
            if fault or (plain in self.words and clue in ("", *self.clues.get(self.words[plain], "").split("; "))):
                why = fault or "it is already in the list"
                self.skipped.append(Skipped(entry[:100], why))
                self.rows_with_skips.add(row.number)
            else:
                taken.append(self._with_clue(self.words.setdefault(plain, word), clue))
            if len(self.words) > MOST_LISTED_WORDS or len(self.skipped) > 2 * MOST_LISTED_WORDS:
                raise TooLarge(f"the list is past the limit of {MOST_LISTED_WORDS:,} words")
        if row.number in self.rows_with_skips or not taken:
            self._ledger.left[row.number] = why if not taken else f'"{self.skipped[-1].text}" was skipped, as {why}'
        if taken:
            self._ledger.took(row, ", ".join(taken[:100]))

    def _read(self, entry: str, has_clue: bool) -> tuple[str, str, str | None]:
        """The entry as it is listed, as it is compared, and any reason to skip it."""
        if self._is_export:
            return entry, entry, f"it is longer than {LONGEST_ENTRY} letters" if len(entry) > LONGEST_ENTRY else None
        if entry.isascii() and entry.isalpha() and entry.islower() and 1 < len(entry) <= LONGEST_WORD:
            return entry, entry, None  # as most are, and they need no copies
        word = as_listed(entry, has_clue, self._is_foreign)
        # With a clue each, "ou" and "où" are two words.
        return word, word.lower() if has_clue else fold(word), fault_of(word, has_clue)

    def _with_clue(self, word: str, clue: str) -> str:
        """A word that is listed twice with two meanings has both."""
        whole = f"{self.clues[word]}; {clue}" if word in self.clues and clue else clue
        if len(whole) > LONGEST_CLUE:
            self._long_clues.append(word)
        elif whole:
            self.clues[word] = whole
        return word

    def notes(self) -> Iterator[str]:
        for word in self._long_clues[:_MOST_NAMED_CLUES]:
            yield f'The clue for "{word}" was left out, as it is longer than {LONGEST_CLUE} letters.'
        if len(self._long_clues) > _MOST_NAMED_CLUES:
            yield f"So were {len(self._long_clues) - _MOST_NAMED_CLUES:,} more clues."
