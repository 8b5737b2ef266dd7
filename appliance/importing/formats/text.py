"""Reads CSV and its like, plain lines, and what flashcard programs export."""

import re

from appliance.importing.choices import SEPARATORS
from appliance.importing.formats.separators import separator_of, split_lines
from appliance.importing.tables import EXPORT_HEADER, LOST, MOST_ROWS, SAVE_AS, Row, Sheet, tidy, too_long
from engine.decoding import encoding_of, text_of
from engine.values import Refused

_DAMAGE = re.compile("[\0-\x08\x0e-\x19\x1b-\x1f\ufffd\ud800-\udfff]")
_COMMENT = re.compile(r'#(?:[a-z ]+:|#* +[^\s,;\t|]|$)|// |"?(?i:sep)=')
_ANKI_SEPARATORS = {**SEPARATORS, "pipe": "|", "colon": ":"}
_ANKI_COLUMNS = {"notetype": "note types", "deck": "decks", "tags": "tags", "guid": "ids"}
_TABLE_RULE = re.compile(r"\|? *:?-{3,}:? *(\| *:?-{3,}:? *)+\|?|```\w*")


def text_sheet(data: bytes, encoding: str | None, separator: str | None) -> Sheet:
    read_as = encoding or encoding_of(data)
    text = text_of(data.replace(b"\r\r\n", b"\n"), read_as).rstrip("\0")
    _check(text, read_as if encoding else None, data.count(LOST.encode()) if read_as.startswith("utf-8") else 0)
    text, lost = _DAMAGE.subn(LOST, text.replace("\0", ""))  # a fixed-width export pads its cells with NULs
    if text.count("\n") > 2 * MOST_ROWS:
        raise too_long()
    lines = _cards_on_one_line(text) or text.split("\n")
    if lines[0] == ",".join(EXPORT_HEADER) and separator is None:
        return Sheet("", split_lines(lines, ","), ",", read_as)
    comments = _take_out_comments(lines)
    said = dict(row.cells[0].lower().partition(":")[::2] for row in comments)
    if separator is None:
        hint = re.match(r'\s*"?sep=([^"\n])', text, re.IGNORECASE)
        declared = _ANKI_SEPARATORS.get(named := said.get("#separator", "?").strip(), named if named in ",;|" else None)
        separator = (hint and hint[1]) or declared or separator_of(lines)
    rows = split_lines(lines, separator)
    set_apart = {
        int(number) - 1: what
        for name, what in _ANKI_COLUMNS.items()
        if re.fullmatch("[1-9][0-9]?", number := said.get(f"#{name} column", "").strip())
    }
    if comments and rows:
        rows = sorted(rows + comments, key=lambda row: row.number)
    guessed = not encoding and not read_as.startswith("utf")
    notes = [f"The file does not say its encoding, and was read as {read_as}. Check its accents."] if guessed else []
    notes += [f"Some letters were lost before the file came here, and show as {LOST}."] if lost else []
    return Sheet("", rows, separator, read_as, set_apart, notes, lines)


def _check(text: str, chosen_encoding: str | None, lost_before: int) -> None:
    """Refuses what is no list. Good text may have a few control characters, as when it was copied from a PDF."""
    is_misread = chosen_encoding and text.count(LOST) > lost_before
    if (odd := _DAMAGE.search(text)) and (is_misread or len(_DAMAGE.findall(text)) - lost_before > len(text) / 50):
        line = text.count("\n", 0, odd.start()) + 1
        if chosen_encoding:
            raise Refused(f"encoding: line {line} of the file is not in {chosen_encoding}")
        raise Refused(f"this is not a text file or a spreadsheet, or its encoding is damaged at line {line}. {SAVE_AS}")
    if re.match(r"\s*<(!doctype|html|\?xml|table)", text, re.IGNORECASE):
        raise Refused(f"this is a web page or XML, not a list. {SAVE_AS}")
    if re.match(r'\s*(\[\s*)?\{\s*"|\s*\[\s*"', text):
        raise Refused(f"this is JSON, not a list. {SAVE_AS}")


def _cards_on_one_line(text: str) -> list[str] | None:
    """Parts the cards of an export from Quizlet that ends each with a semicolon in place of a new line."""
    line = text.strip()
    if "\n" in line or '"' in line:
        return None
    for mark in ("\t", ",", " - "):
        pieces = line.rstrip(";").split(";", MOST_ROWS)
        if len(pieces) > 1 and mark in pieces[0] and 3 * sum(mark in piece for piece in pieces) > 2 * len(pieces):
            # A piece with no mark is the rest of a definition that has a semicolon of its own.
            return re.split(f";(?=[^;]*{mark})", line.rstrip(";"))
    return None


def _take_out_comments(lines: list[str]) -> list[Row]:
    """Blanks comments, Excel's hint and Markdown's rules and fences, as they have no say in the separator."""
    comments = []
    for place, line in enumerate(lines):
        if _COMMENT.match(line) and not re.match(r"# +(of\b|\d)|#\s*[,;\t|]", line):
            comments.append(Row(place + 1, [tidy(line)], aside="it is a comment"))
            lines[place] = ""
        elif line.startswith(("|", "-", ":", "`")) and _TABLE_RULE.fullmatch(line.strip()):
            lines[place] = ""
    return comments
