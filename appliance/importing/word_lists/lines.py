"""Makes a table of a typed list: takes off its numbers, and parts each word from its definition."""

import re
from itertools import pairwise

from appliance.importing.tables import LIST_MARK, SAMPLE, Row, Sheet
from appliance.importing.word_lists.cells import BLANK, ENDS_IN_NUMBER, PART_OF_SPEECH, is_form, is_title, unmarked
from appliance.importing.word_lists.quizzes import join_key, join_quiz_lines

_MARK = re.compile(rf"{LIST_MARK.pattern}|^\(?(?:[a-z]|[ivx]{{1,4}})[.)]\s+", re.IGNORECASE)
_INLINE_MARK = re.compile(r"\s+(?:\d{1,6}[.)]|[•◦▪●☐□])\s*(?![\d\s]|$)")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_SOUNDS = r"(?:\s+(?:/[^/\s][^/]*/|\[[^\[\]]*\])(?=[\s:]|$))"
_KIND = rf"(?:\s*[(\[]{PART_OF_SPEECH}[)\]]|,?\s+(?:n|v|vb|vt|vi|a|adj|adv|prep|pron|conj)\.)"
_SIGN = r"(?:\s+[-–|]\s+|\s*(?:-{2,}>?|[-=]>|[:：=—→#]+(?!//))\s*|(?<=\w)[-–] |(?<=\w)–(?=\w))"
_OTHER_ALPHABET = "[\u0370-\u1dff\u3040-\ud7af]"
_SECONDS = tuple(map(re.compile, (r"^[^?]*$", _OTHER_ALPHABET, r"\S \S+ \S", " ")))
_TO_FILL_IN = re.compile(rf"(?:(?:[^\W\d_][^\d_:]{{0,30}}:|[A-ZÀ-Þ][^\W\d_]++) ?{BLANK.pattern}[\W\d_]*+)+")
_ANSWERED = re.compile(rf"(?=.*{BLANK.pattern})(?![a-z]\S*,|.*{_SIGN})(.+?) ?[(\[]([^()\[\]]+)[)\]]\.?")
_HINTS = "The words in brackets were taken as the answers. Check that they are not just hints."
_DIVIDER = re.compile(
    rf"{_SOUNDS}?(?:{_KIND}{_SIGN}?|{_SIGN}(?:{PART_OF_SPEECH}{_SIGN})?)\s*|{_SOUNDS}\s+|\s+(?=\[.*\]$|/.*/$)"
    rf"|(?<=[a-z]) ?(?={_OTHER_ALPHABET}[^a-z]*$)|(?<={_OTHER_ALPHABET}) (?=[a-z][ -~]*$)",
    re.IGNORECASE,
)


def make_table(sheet: Sheet, may_divide: bool) -> None:
    """Rewrites the sheet's rows, and drops those that became part of another."""
    forms = [row for row in sheet.rows[:SAMPLE] if _TO_FILL_IN.fullmatch(" ".join(row.cells)[:500])]
    # Where most lines have a blank to write on, they are the list itself.
    for row in forms if 2 * len(forms) < len(sheet.rows[:SAMPLE]) else ():
        row.aside = "it is a line of the worksheet"
    rows = [row for row in sheet.rows if not row.aside]
    if not (join_quiz_lines(sheet, rows) or join_key(sheet, rows)):
        top = rows[:SAMPLE]
        # The commas of "brave - bold, fearless" and "admit (-ted, -tance)" part no columns.
        is_ragged = len({len(row.cells) for row in top}) > 1
        is_loose = sheet.separator in (",", ";", "  ", "\t") and (is_ragged or any(row.spaced for row in top))
        is_defined = is_loose and 2 * sum(map(_is_defined, top)) > len(top)
        for row in rows if is_loose else ():
            if is_defined or (row.spaced and any(cell.count("(") > cell.count(")") for cell in row.cells)):
                row.cells[:] = [sheet.line_of(row)]
        _take_off_marks(sheet)
        rows = [row for row in sheet.rows if not row.aside]
        are_lines = 2 * sum(len(row.cells) == 1 for row in top) >= len(top)
        if may_divide and rows and are_lines and not _join_alternate(sheet, rows):
            _divide(sheet, rows)
            if _is_unlike_the_rest(sheet, rows):
                rows[0].aside = "it looks like a title"
    sheet.rows[:] = [row for row in sheet.rows if row.cells]


def _is_defined(row: Row) -> bool:
    is_answered = (row.spaced or row.filled == 1) and bool(_ANSWERED.fullmatch(", ".join(row.cells)[:500]))
    return is_answered or len(_halves(row.cells[0]) or ()) > 1 or "".join(row.cells[1:]).startswith((": ", "- ", "= "))


def _take_off_marks(sheet: Sheet) -> None:
    """Takes the numbers off a list that is mostly numbered, so that "3 little pigs" is safe in any other."""
    firsts = [row.cells[0] for row in sheet.rows[:SAMPLE] if not (row.aside or is_form(row.cells[0]))]
    marked = [cell for cell in firsts if (found := _MARK.match(cell)) and re.match(r"\D", cell[found.end() :])]
    if 2 * len(marked) <= len(firsts):
        return
    for row in sheet.rows:
        if _MARK.match(row.cells[0]):
            row.cells[:] = [_INLINE_MARK.sub(", ", _MARK.sub("", cell) or cell) for cell in row.cells]
        elif not row.aside and (row.spaced or row.filled == 1) and not row.cells[0].islower():
            row.cells, row.aside = [sheet.line_of(row)], "it has no number, as the entries have"


def _is_unlike_the_rest(sheet: Sheet, rows: list[Row]) -> bool:
    """Says whether only the first line has a number or its divider, as "Unit 3: Food" has over "egg - oeuf"."""
    first, *signs = ("".join(re.findall(_SIGN, sheet.line_of(row)[:500])[:1]).strip() for row in rows[:40])
    numbered = [any(map(ENDS_IN_NUMBER.search, row.cells)) for row in rows[:40]]
    has_own_sign = first not in signs and len(set(signs) - {""}) == 1
    return len(signs) > 2 and bool(first) and (has_own_sign or (numbered[0] and sum(numbered) == 1))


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


def _divide(sheet: Sheet, rows: list[Row]) -> None:
    for row in rows:
        line = row.cells[0]
        if len(row.cells) > 1 or (line.isalpha() and line.isascii()):
            continue
        if answered := _ANSWERED.fullmatch(line[:500]):
            row.cells[:] = answered.groups()
            sheet.notes.extend({_HINTS} - {*sheet.notes})
        elif halves := _halves(line):
            if len(halves) > 1 and _is_label(*halves):
                halves = [f"{line}:" if halves[1][:1].isupper() and "," not in line else halves[1]]
            row.cells[:] = halves


def _is_label(head: str, rest: str) -> bool:
    """Says whether `head` only names what follows it, as in "Week 3: apple, pear"."""
    is_listing = all(item.count(" ") < 3 for item in rest.split(","))
    return head[:1].isupper() and is_listing and (is_title(head) or rest.count(",") > 3)


def _join_alternate(sheet: Sheet, rows: list[Row]) -> bool:
    """Pairs the lines where every other one is of another kind, as with a word and then its definition."""
    lines = [sheet.line_of(row) for row in rows[:41]]
    flips = {kind: sum(bool(kind.search(a)) != bool(kind.search(b)) for a, b in pairwise(lines)) for kind in _SECONDS}
    second = max(flips, key=flips.__getitem__)
    if len(lines) < 4 or flips[second] < 0.8 * (len(lines) - 1):
        return False
    for word, clue in pairwise(rows):
        if word.cells and not second.search(sheet.line_of(word)) and (second.search(line := sheet.line_of(clue))):
            word.cells[:] = [re.sub("^[QA][:.] ", "", text) for text in (sheet.line_of(word), line)]
            clue.cells.clear()
    return True
