"""Makes a table of a typed list: takes off its numbers, and parts each word from its definition."""

import re

from appliance.importing.tables import LIST_MARK, SAMPLE, Row, Sheet, share
from appliance.importing.word_lists.entries import PART_OF_SPEECH, unmarked
from appliance.importing.word_lists.headings import is_form, is_title
from appliance.importing.word_lists.quizzes import join_quiz_lines

_SHORTEST_WRAPPED = 35
_MARK = re.compile(rf"{LIST_MARK.pattern}|^\(?(?:[a-z]|[ivx]{{1,4}})[.)]\s+", re.IGNORECASE)
_INLINE_MARK = re.compile(r"\s+(?:\d{1,6}[.)]|[•◦▪●☐□])\s*(?![\d\s]|$)")
_PHRASE = re.compile(r"\S+ \S+ ")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_SOUNDS = r"(?:\s+(?:/[^/\s][^/]*/|\[[^\[\]]*\])(?=[\s:]|$))"
_KIND = rf"(?:\s*[(\[]{PART_OF_SPEECH}[)\]]|,?\s+(?:n|v|vb|vt|vi|a|adj|adv|prep|pron|conj)\.)"
_SIGN = r"(?:\s+[-–|]\s+|\s*(?:-{2,}>?|[-=]>|[:：=—→#]+(?!//))\s*|(?<=\w)[-–] |(?<=\w)–(?=\w))"
_OTHER_ALPHABET = "[\u0370-\u1dff\u3040-\ud7af]"
_DIVIDER = re.compile(
    rf"{_SOUNDS}?(?:{_KIND}{_SIGN}?|{_SIGN})\s*|{_SOUNDS}\s*"
    rf"|(?<=[a-z]) ?(?={_OTHER_ALPHABET}[^a-z]*$)|(?<={_OTHER_ALPHABET}) (?=[a-z][ -~]*$)",
    re.IGNORECASE,
)


def make_table(sheet: Sheet, may_divide: bool) -> None:
    """Rewrites the sheet's rows, and drops those that became part of another."""
    rows = [row for row in sheet.rows if not row.aside]
    if not join_quiz_lines(sheet, rows):
        top = rows[:SAMPLE]
        # The commas of "brave - bold, fearless" and "admit (-ted, -tance)" part no columns.
        is_loose = sheet.separator in (",", ";", "  ") and (
            any(row.spaced for row in top) or len({len(row.cells) for row in top}) > 1
        )
        is_defined = is_loose and share([row.cells[0] for row in top], _halves) > 0.5
        for row in rows if is_loose else ():
            if is_defined or any(cell.count("(") > cell.count(")") for cell in row.cells):
                row.cells[:] = [sheet.line_of(row)]
        _take_off_marks(sheet)
        rows = [row for row in sheet.rows if not row.aside]
        are_lines = 2 * sum(len(row.cells) == 1 for row in top) >= len(top)
        if may_divide and rows and are_lines and not _join_alternate(sheet, rows):
            _divide(rows)
    sheet.rows[:] = [row for row in sheet.rows if row.cells]


def _take_off_marks(sheet: Sheet) -> None:
    """Only a list that is mostly numbered loses its numbers, so "3 little pigs" is safe in any other."""
    firsts = [row.cells[0] for row in sheet.rows[:SAMPLE] if not (row.aside or is_form(row.cells[0]))]
    marked = [cell for cell in firsts if (found := _MARK.match(cell)) and re.match(r"\D", cell[found.end() :])]
    if 2 * len(marked) <= len(firsts):
        return
    for place, row in enumerate(sheet.rows):
        if _MARK.match(row.cells[0]):
            row.cells[:] = [_INLINE_MARK.sub(", ", _MARK.sub("", cell) or cell) for cell in row.cells]
        elif not row.aside and (row.spaced or row.filled == 1) and not row.cells[0].islower():
            sheet.rows[place] = Row(row.number, [sheet.line_of(row)], aside="it has no number, as the entries have")


def _halves(line: str) -> list[str] | None:
    """Parts "brave - bold" or "harbour n. a place for boats". Within brackets, a dash begins an ending."""
    text = unmarked(line[:5000])
    if answers := _CLOZE.findall(text):
        return [answers[0] or "…", _CLOZE.sub(r"\1", _CLOZE.sub("…", text, count=1))]
    for found in _DIVIDER.finditer(text, 1):
        head, rest = text[: found.start()].strip(), text[found.end() :].strip()
        if head and head.count("(") <= head.count(")"):
            return None if is_form(text) or text.endswith(":") else [head, rest] if rest else [head]
    return None


def _divide(rows: list[Row]) -> None:
    """A line that follows a full one, and defines nothing, is the rest of it, as when pasted from a PDF."""
    full = max(_SHORTEST_WRAPPED, 0.8 * max(len(row.cells[0]) for row in rows[:SAMPLE]))
    wrapped: Row | None = None
    for row in rows:
        if (line := row.cells[0]).isalpha() and line.isascii() and not wrapped:
            continue
        halves = _halves(line) if len(row.cells) == 1 else None
        if halves and len(halves) > 1 and _is_label(*halves):
            row.cells[:] = [f"{line}:" if halves[1][:1].isupper() and "," not in line else halves[1]]
        elif halves:
            row.cells[:] = halves
        elif wrapped and line[:1].islower():
            wrapped.cells[1] += f" {', '.join(row.cells)}"
            row.cells.clear()
        is_open = len(line) >= full and line[-1] not in ".!?"
        wrapped = (row if halves else wrapped) if is_open and len(row.cells) != 1 else None


def _is_label(head: str, rest: str) -> bool:
    """Says whether `head` only names what follows it, as in "Week 3: apple, pear"."""
    is_listing = all(item.count(" ") < 3 for item in rest.split(","))
    return head[:1].isupper() and is_listing and (is_title(head) or rest.count(",") > 3)


def _join_alternate(sheet: Sheet, rows: list[Row]) -> bool:
    """Pairs each word with the definition on the next line, or each question with its answer."""
    words, clues = rows[len(rows) % 2 :: 2], rows[len(rows) % 2 + 1 :: 2]
    firsts, seconds = ([sheet.line_of(row) for row in half[:20]] for half in (words, clues))
    are_defined = share(firsts, lambda line: " " not in line) >= 0.75 and share(seconds, _PHRASE.match) > 0.6
    are_asked = share(firsts, lambda line: "?" in line) >= 0.75 and share(seconds, lambda line: "?" in line) < 0.25
    if len(clues) < 2 or not (are_defined or are_asked):
        return False
    for word, clue in zip(words, clues, strict=True):
        word.cells[:] = [re.sub("^[QA][:.] ", "", sheet.line_of(row)) for row in (word, clue)]
        clue.cells.clear()
    return True
