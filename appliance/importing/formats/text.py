"""Reads CSV and its like, plain lines, and what flashcard programs export."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from appliance.importing.choices import SEPARATORS
from appliance.importing.tables import (
    EXPORT_HEADER,
    LARGEST_FILE,
    LOST,
    MOST_CELLS,
    MOST_ROWS,
    SAVE_AS,
    Row,
    Sheet,
    tidy,
    tidy_rows,
    too_long,
)
from engine.decoding import encoding_of, text_of
from engine.values import Refused

_DAMAGE = re.compile("[\0-\x08\x0e-\x19\x1b-\x1f\ufffd\ud800-\udfff]")
_PADDING = re.compile(r"\0+(?=[,;|\t\n])")  # as a fixed-width export leaves it
_COMMENT = re.compile(r'#(?:[a-z ]+:|#* +[^\s,;\t|]|$)|// |"?(?i:sep)=')
_ANKI_SEPARATORS = {**SEPARATORS, "pipe": "|", "colon": ":"}
_ANKI_COLUMNS = {"notetype": "note types", "deck": "decks", "tags": "tags", "guid": "ids"}
_TABLE_RULE = re.compile(r"\|? *:?-{3,}:? *(\| *:?-{3,}:? *)+\|?|```\w*")
GAP = "  "
_GAPS = re.compile(r"(?<=\S)[ \xa0\u3000]{2,}(?=\S)")
_SAMPLE = 200


def text_sheet(data: bytes, encoding: str | None, separator: str | None) -> Sheet:
    read_as = encoding or encoding_of(data)
    text = text_of(data.replace(b"\r\r\n", b"\n"), read_as).rstrip("\0")
    _check(text, read_as if encoding else None, data.count(LOST.encode()) if read_as.startswith("utf-8") else 0)
    text, lost = _DAMAGE.subn(LOST, _PADDING.sub("", text))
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


def separator_of(lines: list[str]) -> str:
    """Finds what parts the cells. Commas come last, since "Lee, Ann" has one whatever the separator is."""
    unquoted = re.sub(r'"[^"]*"', "q", "\n".join(line[:5000] for line in lines[: 5 * _SAMPLE]))
    sample = list(islice(filter(str.strip, unquoted.split("\n")), _SAMPLE))
    counts = {mark: sum(mark in line.strip(" \t") or line[0] == mark for line in sample) for mark in "\t;|,"}
    if sum(bool(re.search(",(?! )", line)) for line in sample) > max(counts[mark] for mark in "\t;|"):
        return ","
    most = max(counts.values())
    gaps = [len(_GAPS.findall(line)) for line in sample]
    in_columns = sum(map(bool, gaps))
    if sum(gaps) > 1 and in_columns > most and in_columns >= 0.6 * len(sample):
        return GAP
    return next((mark for mark, count in counts.items() if count and 2 * count >= most), ",")


def split_lines(lines: list[str], separator: str) -> list[Row]:
    """Splits lines into rows, each of which has the number of its first line."""
    if separator and sum(line.count(separator) for line in lines) > MOST_CELLS:
        raise too_long()
    if separator in (GAP, " ", ""):
        between = {GAP: _GAPS, " ": re.compile(r"(?<=\S)\s+"), "": re.compile("\n")}[separator]
        rows = list(tidy_rows((number, between.split(line), False) for number, line in enumerate(lines, 1)))
        return _mend_tight_gaps(rows) if separator == GAP else rows
    return list(tidy_rows(_records(lines, separator)))


def _mend_tight_gaps(rows: list[Row]) -> list[Row]:
    """Splits the rows of a lined-up grid in which the longest word of a column has just one space after it."""
    width = max(len(row.cells) for row in rows) if rows else 0
    if width > 2 and not any(" " in cell for row in rows if len(row.cells) == width for cell in row.cells):
        for row in rows:
            if len(words := " ".join(row.cells).split()) == width and len(row.cells) > 1:
                row.cells[:] = words
    return rows


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str], bool]]:
    csv.field_size_limit(LARGEST_FILE)
    records = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    done = 0
    for values in records:
        first = lines[done]
        if records.line_num > done + 1 and "".join(lines[done : records.line_num]).count('"') % 2:
            raise Refused(f"line {done + 1} opens a quotation mark that is never closed")
        yield done + 1, values, separator == "," and ", " in first.rstrip(", ") and '"' not in first
        done = records.line_num
