"""Finds the right answers of a multiple-choice quiz. An option is never taken unless the file says that it is right."""

import re
from collections.abc import Sequence
from statistics import fmean

from appliance.importing.preview import Ambiguous, Roles
from appliance.importing.tables import SAMPLE, Row, Sheet, share
from appliance.importing.word_lists.headings import Heading
from engine.values import Refused

_LETTER = re.compile(r"\(?([A-Fa-f])[.):]\s+|([A-F])\s+")
_KEY = re.compile(r"(?:option|answer|choice)?[ _(]*([a-f0-6])[.)]?", re.IGNORECASE)
_ANSWER_LINE = re.compile(r"(?:\^|(?:correct answer|answer|correct|ans)\s*[:=-])\s*(.+)", re.IGNORECASE)
_QUESTION_MARK = re.compile(r"^(?:#Q|Q(?:uestion)? ?\d*[.:)]|\d+[.)])\s*")
_HAS_LETTERS = re.compile(r"[^\W\d_]{2}")
_PLAINLY_BETWEEN = re.compile(r" ?[;|] ?| / |,? (?=\(?[b-fB-F][.)] )")
_BETWEEN = re.compile(f"{_PLAINLY_BETWEEN.pattern}| ?, ?")
NO_OPTIONS = 'Cards do not show the options. Leave out any question that needs them, such as "Which of these…?".'
_NO_KEY = "this looks like a quiz, but nothing in it says which answer is right"


def right_option(key: str, options: Sequence[str], first: int = 1) -> str:
    """Gives the option that a letter or number points to, or "" if it points to none."""
    if len(options) == 1:
        options = _options_in(options[0])
    if not (found := _KEY.fullmatch(key)):
        return key if key in options else ""
    place = int(found[1]) - first if found[1].isdigit() else ord(found[1].lower()) - ord("a")
    option = options[place] if 0 <= place < len(options) else ""
    is_lettered = "".join(one[0].lower() for one in options[:2] if _LETTER.match(one)) == "ab"
    return _LETTER.sub("", option, count=1) if is_lettered else option


def _options_in(cell: str) -> list[str]:
    """Parts the options in one cell. A comma parts them only where nothing plainer does."""
    return (_PLAINLY_BETWEEN if _PLAINLY_BETWEEN.search(cell) else _BETWEEN).split(cell)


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


def quiz_roles(kinds: dict[int, Heading | None], cells: dict[int, list[str]]) -> list[Roles] | None:
    """Lists the likeliest readings of a table of questions, or gives None if it is no such table."""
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
    readings: list[Roles] = []
    listed = [n for n in (*headed, *answers) if len(headed) < 2 and share(cells[n], _BETWEEN.search) >= 0.8]
    keys = [n for n in answers if share(cells[n], _KEY.fullmatch) >= 0.8]
    if listed and keys:
        most = max(len(_options_in(cell)) for cell in cells[listed[0]])
        roles = {asked[0]: "clue", listed[0]: "option"}
        return [roles | {keys[0]: role} for role in _key_roles(cells[keys[0]], most) or ["key"]]
    for n in answers or after:
        options = [other for other in headed or after if other != n and (other in headed or other in texts)]
        rows = zip(cells[n], *(cells[other] for other in options), strict=True)
        is_among = [bool(cell) and cell in (*row, *_BETWEEN.split(",".join(row))) for cell, *row in rows]
        is_key = share(cells[n], _KEY.fullmatch) >= 0.6 or share(cells[n], re.compile("[A-Da-d]").fullmatch) >= 0.2
        is_key &= bool(options) or not {"a"} == set(filter(_KEY.fullmatch, cells[n])) < set(cells[n])  # "a" is a word
        are_in_a_row = len(options) > 1 and (headed or options[-1] - options[0] < len(options))
        if (fmean(is_among) >= 0.8 and (answers or n == after[-1])) or (not is_key and (answers or len(after) == 1)):
            readings.insert(0, {asked[0]: "clue", n: "word"})
        elif is_key and are_in_a_row and (answers or (len(set(cells[n])) > 1 and n > options[-1])):
            roles = {asked[0]: "clue", **dict.fromkeys(options, "option")}
            readings += [roles | {n: role} for role in _key_roles(cells[n], len(options))]
    if not readings:
        raise Ambiguous(_NO_KEY)
    return readings


def _key_roles(keys: list[str], options: int) -> list[str]:
    """Numbers count from 0 if one is 0, and from 1 if one points to the last option. Otherwise they could do either."""
    if "0" in keys:
        return [] if str(options) in keys else ["key-from-0"]
    return ["key"] if str(options) in keys or share(keys, str.isdigit) < 0.5 else ["key", "key-from-0"]
