"""Mends the lines of a typed word list: finds where the list starts, and undoes splits that were never columns."""

import re

from appliance.importing.preview import Ambiguous
from appliance.importing.tables import LIST_MARK, Row, Sheet, share
from appliance.importing.word_lists.entries import (
    INLINE_MARK,
    WORD,
    head_and_definition,
    is_english,
    unmarked,
    unnumbered,
)
from appliance.importing.word_lists.headings import is_form, is_header, is_label, is_title

SAMPLE = 300
_HEADER_WITHIN = 20
_SHORTEST_WRAPPED = 35
_SMALL_WORD = re.compile(r"\b(an?|the|of|to|in|on|at|for|with|and|up|out|off|your|my|is|it|you|i)\b", re.IGNORECASE)


def rejoin(sheet: Sheet) -> None:
    """The commas in "brave - bold, fearless" and "admit (-ted, -tance)" part no columns."""
    if sheet.separator not in (",", ";", "  "):
        return
    glue = " " if sheet.separator == "  " else f"{sheet.separator} "
    top = [row for row in sheet.rows[:SAMPLE] if not row.aside]
    is_defined = share([row.cells[0] for row in top], _has_definition) > 0.5
    for row in sheet.rows:
        if len(row.cells) < 2:
            continue
        if (is_defined or (row.spaced and not row.cells[0].isalpha())) and _has_definition(row.cells[0]):
            row.cells[:] = [glue.join(filter(None, row.cells))]
            continue
        for column in range(len(row.cells) - 2, -1, -1):
            if row.cells[column + 1].count(")") > row.cells[column + 1].count("(") and "(" in "".join(
                row.cells[: column + 1]
            ):
                row.cells[column : column + 2] = [glue.join(row.cells[column : column + 2])]


def pair_up(rows: list[Row]) -> bool:
    """Makes lines of words and definitions into two columns, which the teacher can swap. Lines used up are empty."""
    if all(len(row.cells) == 1 for row in rows) and share([row.cells[0] for row in rows[:SAMPLE]], _halves) > 0.5:
        _split_definitions(rows)
        return True
    are_lines = all(len(row.cells) == 1 or (place % 2 and row.spaced) for place, row in enumerate(rows))
    return are_lines and _join_alternate_lines(rows)


def _halves(line: str) -> list[str] | None:
    text = unnumbered(unmarked(line))
    found = head_and_definition(text)
    is_pair = found and found[1] and not is_label(*found) and " + " not in found[0] and "{{" not in line
    return list(found) if found and is_pair and not INLINE_MARK.search(text) else None


def _split_definitions(lines: list[Row]) -> None:
    """A line that follows a full one, and defines nothing, is the rest of it, as when pasted from a PDF."""
    full = max(_SHORTEST_WRAPPED, 0.8 * max(len(row.cells[0]) for row in lines))
    wrapped: Row | None = None
    for row in lines:
        line = row.cells[0]
        if halves := _halves(line):
            row.cells[:] = halves
            wrapped = row
        elif wrapped and line[0].islower():
            wrapped.cells[1] += f" {line}"
            row.cells.clear()
        wrapped = wrapped if len(line) >= full and line[-1] not in ".!?" and len(row.cells) != 1 else None


def _join_alternate_lines(lines: list[Row]) -> bool:
    """As when a flashcard site's page is copied: a word, and on the next line its definition."""
    words, clues = lines[::2], lines[1::2]
    if len(clues) < 3 or len(words) != len(clues) or any(map(is_marked, clues)):
        return False
    are_defined = share([row.cells[0] for row in clues], lambda cell: " " in cell) >= 0.75
    are_words = share([unnumbered(row.cells[0]) for row in words], lambda cell: " " not in cell) >= 0.75
    if not (are_defined and are_words):
        return False
    for word, clue in zip(words, clues, strict=True):
        word.cells.append(", ".join(clue.cells))
        clue.cells.clear()
    return True


def _has_definition(cell: str) -> bool:
    halves = head_and_definition(unnumbered(unmarked(cell)))
    return bool(halves and halves[1])


def split_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows below it and below any title."""
    for place, row in enumerate(rows[:_HEADER_WITHIN]):
        below = [other for other in rows[place + 1 : place + 30] if not other.aside]
        if row.aside or is_form(row, is_above=True) or _is_title_over(row, below):
            continue
        if not is_header(row, below):
            return None, rows[place:]
        if row.filled > 1 or not (below and below[0].filled > 1 and is_header(below[0], below[1:])):
            return row, rows[place + 1 :]
    return None, rows[min(len(rows), _HEADER_WITHIN) :]


def _is_title_over(row: Row, below: list[Row]) -> bool:
    text = ", ".join(filter(None, row.cells))
    if not below or is_marked(row) or (row.filled > 1 and not row.spaced):
        return False
    if (halves := head_and_definition(text)) and halves[1]:
        others_are_not = share([other.cells[0] for other in below], _has_definition) < 0.2
        return (
            others_are_not
            and text[0].isupper()
            and (not is_label(*halves) or halves[1][0].isupper())
            and "," not in text
        )
    if row.filled > 1:
        return is_title(text) and not all(map(WORD.fullmatch, row.cells))
    if len(below) > 1 and (all(map(is_marked, below[:5])) or all(other.filled > 1 for other in below[:5])):
        return True
    alone = share([unmarked(other.cells[0]) for other in below], lambda cell: cell.islower()) > 0.6
    return is_title(text) or (" " in text and text[0].isupper() and alone and (text.istitle() or text.isupper()))


def is_marked(row: Row) -> bool:
    return bool(LIST_MARK.match(row.cells[0])) and not re.match(r"-\w{1,4} (family|words)$", row.cells[0])


def are_words_side_by_side(rows: list[Row]) -> bool:
    """Whether lines such as "away brown after always" are several words each, and not phrases."""
    lines = [unnumbered(unmarked(row.cells[0])) for row in rows[:SAMPLE] if len(row.cells) == 1]
    long = [line for line in lines if line.count(" ") > 1 and all(map(WORD.fullmatch, line.split()))]
    if len(lines) < min(SAMPLE, len(rows)) or len(long) < 0.6 * len(lines) or any(map(is_marked, rows[:3])):
        return False
    counts = {line.count(" ") for line in (long[:-1] or long)}
    if share(long, is_english) >= 0.5 and share(long, _SMALL_WORD.search) < 0.5:
        return True
    if len(counts) == 1 or min(counts) > 5:
        raise Ambiguous("each line could be one phrase, or several words", "separator")
    return False
