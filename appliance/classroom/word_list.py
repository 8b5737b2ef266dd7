"""Reads a teacher's word list, and says why each entry that it skips is no word."""

import re
from collections.abc import Iterator

from appliance.classroom.names import LIST_MARK, share, without_title
from appliance.classroom.tables import Row, Sheet, heading, read_sheets
from engine.values import Refused, TooLarge, Value
from engine.words.judge import LONGEST_WORD
from engine.words.spelling import fold

MOST_WORDS = 100_000
_WORDS = re.compile(r"((spelling|vocabulary|vocab|target|key|sight|head) ?)?(words?|terms?)|vocab(ulary)?|spellings?")
_BESIDE = re.compile(
    r"definitions?|meanings?|examples?|(example )?sentences?|translations?|part of speech|pos|type|notes?|hints?|clues?"
    r"|week|level|no|number|id|category|topic|synonyms?|description"
)
_INLINE_MARK = re.compile(r"\s+(?:\d{1,6}[.)]|[•◦▪●])\s*")
_LETTERED = re.compile(r"^\(?(?:[a-z]|[ivx]{1,4})[.)]\s+", re.IGNORECASE)
_DEFINED = re.compile(r"(?:\s*\([^)]*\))?(?:\s+[-–—=]\s+|\s*[:–—=]\s*)|\s*\([^)]*\)$")
_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")
_LABEL = re.compile(r"(week|list|unit|lesson|words?|spellings?|vocabulary)\b", re.IGNORECASE)


class Skipped(Value, frozen=True):
    text: str
    why: str


class WordList(Value, frozen=True):
    words: list[str]
    skipped: list[Skipped]


def read_word_list(data: bytes, sheet_name: str | None = None, column: str | None = None) -> WordList:
    """`column` counts from 1."""
    entries, skipped = _read_entries(data, sheet_name, column)
    words: dict[str, str] = {}
    for entry in entries:
        if entry.isascii() and entry.isalpha() and entry.islower():
            word = plain = entry  # as most are, and they need no copies
        else:
            word = entry.lower().strip(" .,;!?\"'“”‘’*_").replace("’", "'")
            plain = fold(word)
        if why := _fault(word) or ("it is already in the list" if plain in words else None):
            skipped.append(Skipped(entry[:100], why))
        else:
            words[plain] = word
    if len(words) > MOST_WORDS:
        raise _too_many()
    if not words:
        example = f': "{skipped[0].text}" was skipped, as {skipped[0].why}' if skipped else ""
        raise Refused(f"the list has no words{example}")
    return WordList(list(words.values()), skipped)


def _read_entries(data: bytes, sheet_name: str | None, column: str | None) -> tuple[list[str], list[Skipped]]:
    """The entries, and the sheets left out. The rows end here, so that their memory serves for the words."""
    sheets = read_sheets(data, sheet_name)
    sheet = next((sheet for sheet in sheets if _header(sheet.rows) is not None), sheets[0])
    if column is not None and not re.fullmatch("[1-9][0-9]{0,3}", column):
        raise Refused("column: expected a number from 1")
    entries = list(_entries(sheet, None if column is None else int(column) - 1))
    if len(entries) > MOST_WORDS + 1000:
        raise _too_many()
    return entries, [Skipped(f"sheet {other.name}", "only one sheet is read") for other in sheets if other is not sheet]


def _too_many() -> TooLarge:
    return TooLarge(f"the list is past the limit of {MOST_WORDS:,} words")


def _fault(word: str) -> str | None:
    if word.endswith(":"):
        return "it is a title"
    if " " in word:
        return "it is more than one word"
    if len(word) > LONGEST_WORD:
        return f"it is longer than {LONGEST_WORD} letters"
    if not _WORD.fullmatch(word):
        return "it has digits or signs in it"
    return "it is shorter than two letters" if len(word) < 2 else None


def _header(rows: list[Row]) -> int | None:
    """The place of the header. A lone "word" in the middle of a list is just a word."""
    only_titles = True
    for place, row in enumerate(rows[:20]):
        headings = [heading(cell) for cell in row.cells[:200] if cell]
        named = [text for text in headings if _WORDS.fullmatch(text)]
        known = len(named) + sum(bool(_BESIDE.fullmatch(text)) or not text for text in headings)
        below = rows[place + 1] if place + 1 < len(rows) else None
        if named and (known > len(named) or (below and only_titles and (row.filled == 1 or not row.spaced))):
            if row.filled == 1 and below and below.filled > 1 and _header(rows[place + 1 : place + 3]) == 0:
                continue
            return place
        only_titles &= row.filled == 1 and not _WORD.fullmatch(LIST_MARK.sub("", row.cells[-1]))
    return None


def _entries(sheet: Sheet, column: int | None) -> Iterator[str]:
    place = _header(sheet.rows)
    rows = without_title(sheet.rows) if place is None else sheet.rows[place + 1 :]
    columns = None if column is None else [column]
    if columns is None and place is not None and sheet.rows[place].filled > 1:
        columns = [n for n, cell in enumerate(sheet.rows[place].cells) if _WORDS.fullmatch(heading(cell))]
    defined = sheet.separator in (",", ";") and share([row.cells[0] for row in rows[:300]], _has_definition) > 0.5
    if columns is None:
        columns = [0] if defined else _word_columns(rows[:300])
    for row in rows:
        cells = row.cells if columns is None or row.filled == 1 else [row.cell(n) for n in columns]
        for cell in cells:
            yield from _in_cell(cell) if cell else ()


def _has_definition(cell: str) -> bool:
    head, *rest = _DEFINED.split(LIST_MARK.sub("", cell), maxsplit=1)
    return bool(rest and rest[0] and _WORD.fullmatch(head) and not _LABEL.match(head) and " " in rest[0])


def _word_columns(rows: list[Row]) -> list[int] | None:
    """In a table with no header, the column of words beside definitions or numbers. None means every cell."""
    rows = [row for row in rows if row.filled > 1]
    if len(rows) < 2 or max(len(row.cells) for row in rows) > 20:
        return None
    cells = {n: [LIST_MARK.sub("", row.cell(n)) for row in rows] for n in range(max(len(row.cells) for row in rows))}
    wordy = [n for n in cells if share(cells[n], _WORD.fullmatch) >= 0.5]
    if any(share(cells[n], lambda cell: " " in cell) > 0.5 for n in cells if n not in wordy):
        return wordy[:1] or None
    numbered = any(share(cells[n], lambda cell: re.fullmatch(r"\d+[.)]?", cell)) >= 0.9 for n in cells)
    return wordy if numbered and wordy else None


def _in_cell(cell: str) -> Iterator[str]:
    if cell.isalpha():
        yield cell
        return
    for part in _INLINE_MARK.split(_LETTERED.sub("", LIST_MARK.sub("", cell))):
        head, *rest = _DEFINED.split(part, maxsplit=1)
        if rest and rest[0] and _LABEL.match(head) and (" " in head or " " not in rest[0]):
            head = rest[0]  # "Week 3: apple"
        elif not rest or not _WORD.fullmatch(head) or part.endswith(":"):
            head = part
        yield from (re.sub("^and ", "", word.strip()) for word in re.split("[,;]", head) if word.strip())
