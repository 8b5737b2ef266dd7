"""Works out which columns of a word list hold its words, and which their clues."""

import re
from collections.abc import Sequence
from statistics import fmean
from typing import Literal, TypeAlias

from appliance.importing.preview import Ambiguous
from appliance.importing.tables import Row, share
from appliance.importing.word_lists.entries import is_english, unmarked, unnumbered
from appliance.importing.word_lists.headings import PART_OF_SPEECH, is_pattern_of, kind_of

Roles: TypeAlias = dict[int, Literal["word", "clue"]]
_WIDEST = 200
_ENGLISH = 0.7
_NUMBERS = "numbers or signs"


def what_columns_hold(header: Row | None, rows: Sequence[Row]) -> dict[int, str]:
    """The columns that are neither words nor clues, and what they hold instead."""
    found = {}
    for column, cells in _columns(rows).items():
        filled = [cell for cell in cells if cell]
        kind = kind_of(header.cell(column)) if header else None
        if kind in ("word", "clue", "language"):
            continue
        if share(cells, lambda cell: re.fullmatch(r"[\W\d_]+|[A-C][12]", cell)) >= 0.9 or not filled:
            found[column] = _NUMBERS
        elif share(cells, lambda cell: re.fullmatch(PART_OF_SPEECH, cell.lower().strip("()"))) >= 0.8:
            found[column] = "parts of speech"
        elif share(cells, lambda cell: re.fullmatch(r"/.+/|\[.+\]|.*[ˈˌəɪʊɛɔʃθ].*", cell)) >= 0.7:
            found[column] = "pronunciations"
        elif share(cells, lambda cell: re.search(r"://|\.(jpe?g|png|mp3)$", cell)) >= 0.7:
            found[column] = "links"
        elif kind == "beside" or (kind is None and len(filled) > 2 and 2 * len(set(filled)) <= len(filled)):
            found[column] = "other details"
    return found


def roles_of(header: Row | None, rows: Sequence[Row], holds: dict[int, str], are_pairs: bool) -> Roles | None:
    """None means a grid, where every cell is a word. `are_pairs` means that each row is a word and its clue."""
    if are_pairs:
        first, second = (fmean(len(row.cell(n).split()) for row in rows if row.filled > 1) for n in (0, 1))
        return {0: "clue", 1: "word"} if first > 3 * second else {0: "word", 1: "clue"}
    if header and (roles := _from_header(header, rows, holds)):
        return roles
    table = [row for row in rows if row.filled > 1]
    if not table or 2 * len(table) < len(rows):
        return None
    cells = {column: found for column, found in _columns(table).items() if column not in holds}
    if not cells:
        return None
    long = [column for column in cells if share(cells[column], lambda cell: " " in cell) >= 0.5]
    short = [column for column in cells if column not in long]
    titles = {n: header.cell(n) for n in short} if header else {}
    are_groups = all(
        kind_of(text) == "group" or is_pattern_of(text, [c for c in cells[n] if c]) for n, text in titles.items()
    )
    if header and not long and (len(short) != 2 or are_groups):
        return dict.fromkeys(short, "word")
    if len(cells) > 20 or (len(table) == 1 and not any(share(cells[n], lambda c: c.count(" ") > 1) for n in long)):
        return None
    if not long and all(holds.get(column - 1) == _NUMBERS for column in short):
        return dict.fromkeys(short, "word")  # each has a number of its own
    if long and len(cells) > 1:
        return _beside_definitions(cells, long, short)
    if len(cells) > 1 and (roles := _beside_translations(cells, table)):
        return roles
    return dict.fromkeys(cells, "word") if holds else None


def _columns(rows: Sequence[Row]) -> dict[int, list[str]]:
    width = min(_WIDEST, max((len(row.cells) for row in rows), default=0))
    return {n: [_plain(row.cell(n)) for row in rows] for n in range(width)}


def _plain(cell: str) -> str:
    """Without what would make one word look like several."""
    text = unnumbered(unmarked(cell[:500]))
    return re.sub(r" ?\([^()]*\)| (?=/)|(?<=/) ", "", text) or text


def _from_header(header: Row, rows: Sequence[Row], holds: dict[int, str]) -> Roles | None:
    kinds = {column: kind_of(cell) for column, cell in enumerate(header.cells[:_WIDEST]) if cell}
    words, clues, languages = ([n for n in kinds if kinds[n] == kind] for kind in ("word", "clue", "language"))
    if not words and languages:
        words = [languages.pop(0)]
    if not words or len(kinds) == 1:
        return None
    unknown = [n for n in kinds if kinds[n] is None and n not in holds]
    sentences = [n for n in unknown if share([row.cell(n) for row in rows], lambda cell: " " in cell) > 0.5]
    clues = clues or languages or sentences or (unknown if len(kinds) == 2 else [])
    groups = [n for n in kinds if kinds[n] == "group" and not clues]
    return {**dict.fromkeys(words + groups, "word"), **dict.fromkeys(clues[: len(words)], "clue")}


def _beside_definitions(cells: dict[int, list[str]], long: list[int], short: list[int]) -> Roles | None:
    lengths = {n: fmean(len(cell.split()) for cell in cells[n] if cell) for n in cells}
    english = {n: share(cells[n], is_english) >= _ENGLISH for n in cells}
    order = list(cells)
    if len(short) > 1 and len(short) == len(long) and order[::2] == short:
        return {column: "word" if column in short else "clue" for column in order}  # two tables side by side
    if all(length < 2.1 for length in lengths.values()) and all(english.values()) and len(order) > 2:
        return None  # a grid with phrases in it
    word = order[0]
    if word in long and (shortest := min(order, key=lambda n: lengths[n])) != word:
        is_defined = lengths[word] > 2.5 * lengths[shortest] or (
            english[word] and english[shortest] and shortest in short
        )
        word = shortest if is_defined else word
    others = [n for n in order if n != word]
    return {word: "word", next((n for n in others if n in long), others[0]): "clue"}


def _beside_translations(cells: dict[int, list[str]], table: Sequence[Row]) -> Roles | None:
    """Columns of single words are a grid, unless they are in different languages."""
    english = [share(column, is_english) for column in cells.values()]
    first, second, *more = cells
    pair: Roles = {first: "word", second: "clue"}
    if max(english) >= _ENGLISH and min(english) <= max(english) - 0.45:
        other = next(n for n, known in zip(cells, english, strict=True) if abs(known - english[0]) >= 0.2)
        return {first: "word", other: "clue"} if len(table) > 2 or not more else None
    if _is_latin(cells[first]) != _is_latin(cells[second]):
        return pair
    is_ragged = any(not cell for column in cells.values() for cell in column)
    if more or is_ragged or all(row.spaced for row in table) or _is_in_order(cells[first], cells[second]):
        return None
    question = f"column {second + 1} could hold more words, or the meanings of those in column {first + 1}"
    raise Ambiguous(question, answers=[pair, {first: "word", second: "word"}])


def _is_latin(cells: list[str]) -> bool:
    return share(cells, lambda cell: cell[0] < "\u0370") > 0.5


def _is_in_order(left: list[str], right: list[str]) -> bool:
    """One alphabetical list that was set in two columns."""
    across = [cell.lower() for pair in zip(left, right, strict=True) for cell in pair]
    down = [cell.lower() for cell in left + right]
    return len(left) > 2 and (across == sorted(across) or down == sorted(down))
