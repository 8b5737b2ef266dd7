"""Finds the right answers of a multiple-choice quiz. An option is never taken unless the file says that it is right."""

import re
from collections.abc import Sequence

from appliance.importing.preview import Ambiguous, Roles
from appliance.importing.tables import SAMPLE, Row, Sheet, share
from appliance.importing.word_lists.cells import BLANK, Kinds
from engine.values import Refused

_LETTER = re.compile(r"\(?([A-Fa-f])[.):]\s+|([A-F])\s+")
_KEY = re.compile(r"(?:option|answer|choice)?[ _(]*([a-f0-6])(?:[.)]|(?<=\D)[.)] .+)?", re.IGNORECASE)
_POINTERS = re.compile(r"[B-Db-d]|A|[A-E](?:[ ,;&]*[A-E])+|[a-e1-6](?: ?[,;&] ?[a-e1-6])+")
_OWN_OPTIONS = re.compile(r"\b1[.)-].+\b2[.)-]")
_NUMBERED = re.compile(r"(\d+)[.):] ?(.+?)[,;]?(?= \d+[.):] |$)")
_ANSWER_LINE = re.compile(r"(?:\^|(?:correct answer|answer|correct|ans)\s*[:=-])\s*(.+)", re.IGNORECASE)
_QUESTION_MARK = re.compile(r"^(?:#Q|Q(?:uestion)? ?\d*[.:)]|\d+[.)])\s*")
_HAS_LETTERS = re.compile(r"[^\W\d_]{2}")
_WAYS_TO_PART = [re.compile(way) for way in (" ?[;|] ?| / ", " ?, ?", r"(?<!\d)/(?!\d)")]
ASKS = re.compile(f"[?？]|{BLANK.pattern}")
FIRST_OF_KEY = {"key": 1, "key-from-0": 0}
NO_OPTIONS = 'Cards do not show the options. Leave out any question that needs them, such as "Which of these…?".'
_NO_KEY = "this looks like a quiz, but nothing in it says which answer is right"


def right_option(key: str, options: Sequence[str], first: int = 1) -> str:
    """Gives the option that a letter or number points to, or "" if it points to none."""
    options = _options_in(options[0]) if len(options) == 1 else options
    if not (found := _KEY.fullmatch(key)):
        return key if key in options or not any(options) else ""
    place = int(found[1]) - first if found[1].isdigit() else ord(found[1].lower()) - ord("a")
    option = options[place] if 0 <= place < len(options) else ""
    is_lettered = "".join(one.lstrip("(")[0].lower() for one in options[:2] if _LETTER.match(one)) == "ab"
    return _LETTER.sub("", option, count=1) if is_lettered else option


def _options_in(cell: str) -> list[str]:
    """Parts the options that share a cell. It returns none if an initial could be taken for an option's letter."""
    if not (first := re.match(r"(\(?)([Aa])([.):]? )(?=.*\b[Bb]\3)", cell)):
        return next((parts for way in _WAYS_TO_PART if len(parts := way.split(cell)) > 1), [cell])
    letters = "ABCDEF" if first[2] == "A" else "abcdef"
    options = re.split(f"[ ,;|/]+(?={re.escape(first[1])}[{letters}]{re.escape(first[3])})", cell)
    return options if letters.startswith("".join(one.lstrip("(")[0] for one in options)) else []


def join_quiz_lines(sheet: Sheet, rows: list[Row]) -> bool:
    """Makes one row, its answer and its question, of each question that has its options on the lines below it."""
    marks = "".join(row.cells[0][0].lower() if _LETTER.match(row.cells[0]) else "-" for row in rows[:SAMPLE])
    if marks.count("-ab") < 2 or not any("?" in row.cells[-1] or _ANSWER_LINE.match(row.cells[0]) for row in rows):
        return False
    question, options = rows[0], list[str]()
    for row in rows:
        line = sheet.line_of(row)
        row.cells.clear()
        if (answer := _ANSWER_LINE.fullmatch(line)) and question.cells:
            key = answer[1][0] if answer[1] in options else answer[1]
            question.cells[0] = right_option(key, options) if _KEY.fullmatch(key) else key
        elif _LETTER.match(line) and not line.endswith("?"):
            options.append(line)
        else:
            question, options = row, []
            row.cells[:] = ["", _QUESTION_MARK.sub("", line)]
    if not any(row.cell(0) for row in rows):
        raise Refused(f'{_NO_KEY}. Put a line such as "Answer: B" under each question')
    sheet.notes.append(NO_OPTIONS)
    return True


def join_key(sheet: Sheet, rows: list[Row]) -> bool:
    """Gives each numbered question or gap its answer, from a key below them that has the same numbers."""
    lines = [sheet.line_of(row)[:2000] for row in rows[:SAMPLE]]
    starts = [place for place, line in enumerate(lines) if re.match(r"(?:\D+: ?)?1[.):]", line)]
    if len(starts) != 2 or len(rows) > SAMPLE:
        return False
    above = {place: re.fullmatch(r"(\d+)[.):] ?(.+)", line) for place, line in enumerate(lines[: starts[1]])}
    asked = {found[1]: (rows[place], found[2]) for place, found in above.items() if found}
    key = dict(pair for line in lines[starts[1] :] for pair in _NUMBERED.findall(line))
    are_questions = share([text for _, text in asked.values()], ASKS.search) >= 0.8
    if asked.keys() != key.keys() or not are_questions or any(map(ASKS.search, key.values())):
        return False
    for place, row in enumerate(rows):
        row.cells, row.aside = [lines[place]], "it is the key" if place >= starts[1] else "it is no numbered question"
    for number, (row, text) in asked.items():
        row.cells, row.aside = [text, key[number]], None
    return True


def quiz_roles(titles: dict[int, str], kinds: Kinds, cells: dict[int, list[str]]) -> tuple[list[Roles], bool] | None:
    """Lists the readings of a table of questions, and says whether the first is plain. Any other table gives None."""
    asked = [n for n in cells if kinds.get(n) == "question"] or [
        n for n in cells if share(cells[n], lambda cell: "?" in cell or "？" in cell) > 0.5 and not kinds.get(n)
    ]
    headed = [n for n in cells if kinds.get(n) == "option"]
    texts = [n for n in cells if 2 * sum(map(bool, map(_HAS_LETTERS.search, cells[n]))) > len(cells[n])]
    is_wordy = bool(texts) and share(cells[texts[0]], lambda cell: cell.count(" ") > 2) > 0.7
    if not asked and (len(headed) > 1 or (is_wordy and len(texts) > 3 and not any(kinds.values()))):
        asked = texts[:1]
    if not asked or (len(headed) < 2 and {"word", "language"} & set(kinds.values())):
        return None
    answers = [n for n in cells if kinds.get(n) == "answer" and any(cells[n])]
    after = [n for n in cells if n > asked[0] and any(cells[n]) and kinds.get(n) not in ("beside", "group", "clue")]
    if not (answers or headed or after):
        return None  # it is a word beside a clue that happens to be a question
    readings: dict[tuple[str, ...], Roles] = {}  # by their answers, so that two that agree are one
    for n in answers or [n for n in after if n not in headed]:
        options = [other for other in headed or after if other != n and (other in headed or other in texts)]
        if _is_among(cells[n], [cells[other] for other in options]):
            return [{asked[0]: "clue", n: "word"}], True
        options = options if answers or headed else [other for other in options if other < n]
        are_in_a_row = bool(options) and options[-1] - options[0] < len(options)
        if answers or (are_in_a_row and len(set(cells[n])) > 1 and n > options[-1]):
            # Where the options' headings count from 1, so does a key that is not called an index.
            is_from_1 = any("1" in titles[one] for one in headed[:1]) and not re.search("(?i)ind|idx", titles[n])
            for role, given in _keyed(cells[n], [cells[other] for other in options])[: 1 if is_from_1 else 2]:
                readings.setdefault(given, {asked[0]: "clue", **dict.fromkeys(options, "option"), n: role})
    if keyed := list(readings.values()):
        # Where options share a cell, a row with more of them than the rest may have been parted within one.
        shared = [cells[n] for n, role in keyed[0].items() if role == "option"]
        is_even = len(shared) != 1 or len({len(_options_in(one)) for one in shared[0] if re.match("[^;|]+$", one)}) < 2
        return keyed, len(keyed) == 1 and is_even and bool(headed or {*after} <= {*keyed[0]})
    stated = answers or (after if len(after) == 1 else [])
    # A number could point to an option in another column, or in the question itself.
    has_options = len(after) > len(stated) or share(cells[asked[0]], _OWN_OPTIONS.search) > 0.5
    said = [cell for n in stated for cell in cells[n]]
    if not stated or share(said, _POINTERS.fullmatch) >= 0.2 or (has_options and share(said, _KEY.fullmatch) >= 0.6):
        raise Ambiguous(_NO_KEY)
    return [{asked[0]: "clue", n: "word"} for n in stated], len(stated) == 1


def _is_among(answers: list[str], options: list[list[str]]) -> bool:
    """Says whether nearly every answer repeats one of the options beside it, in full."""
    rows = zip(answers, *options, strict=True)
    repeats = sum(
        bool(cell) and cell in (*row, *(one for option in row for one in _options_in(option))) for cell, *row in rows
    )
    return repeats >= 0.8 * len(answers) and share(answers, _LETTER.match) < 0.8


def _keyed(keys: list[str], options: list[list[str]]) -> list[tuple[str, tuple[str, ...]]]:
    """Lists the roles in which a column points to an option in the most rows, each with the answers that it gives."""
    rows = [(key, row) for key, *row in zip(keys, *options, strict=True) if key]
    has_options = len(options) > 1 or any(
        share(column, lambda cell: len(_options_in(cell)) > 1) >= 0.5 for column in options
    )
    if not has_options or share(keys, _KEY.fullmatch) < 0.2:
        return []
    given = {role: tuple(right_option(key, row, first) for key, row in rows) for role, first in FIRST_OF_KEY.items()}
    most_missed = 0 if any(map(all, given.values())) else 0.4 * len(rows)
    best = sorted(given.items(), key=lambda one: one[1].count(""))
    return [(role, found) for role, found in best if found.count("") <= most_missed]
