"""Works out what parts the cells of a line of text, and splits it there."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from appliance.importing.tables import LARGEST_FILE, MOST_CELLS, Row, tidy_rows, too_long
from engine.values import Refused

GAP = "  "
_GAPS = re.compile(r"(?<=\S)[ \xa0\u3000]{2,}(?=\S)")
_SAMPLE = 200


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
