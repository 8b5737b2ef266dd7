"""Finds the header of a class list, and the titles above it."""

import re
from collections import Counter

from appliance.importing.rosters import headings as kinds
from appliance.importing.rosters import names
from appliance.importing.rosters.headings import Role, holds_of, role_of
from appliance.importing.rosters.rows import heads_groups
from appliance.importing.tables import LIST_MARK, SAMPLE, WIDEST, Row, share

HEADER_WITHIN = 20

_TITLE = re.compile(
    r"\b(class|classe|clase|klasse|klasa?|list[ae]?|klassenliste|roster|register|year|grade|period|room|school|term"
    r"|students|pupils|exported|teacher|report|mrs?|ms|miss|attendance|elenco|leerlingen)\b|:$|^#",
    re.IGNORECASE,
)


def header_roles(row: Row) -> list[tuple[int, Role, int]]:
    """For each cell that is a known heading: its priority, its role and its column."""
    return sorted((*found, column) for column, cell in enumerate(row.cells[:WIDEST]) if (found := role_of(cell)))


def split_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows below it and below any title."""
    for place, row in enumerate(rows[:5]):
        if heads_groups(row):
            return row, rows[place + 1 :]
    widths = Counter(row.filled for row in rows[-SAMPLE:] if not row.aside)
    width = max(widths, key=widths.__getitem__, default=1)

    def worth(place: int) -> tuple[int, int]:
        row = rows[place]
        roles = {role for _, role, _ in header_roles(row)}
        others = sum(bool(holds_of(cell)) and not re.search(r"\d", cell) for cell in row.cells[:WIDEST])
        named = bool(roles - {"team", "particle"}) or (bool(roles) and width == 1)
        around = rows[:place][-3:] + rows[place + 1 : place + 4]
        # A cell such as "student" heads nothing if the rows around it have it too.
        is_repeated = row.filled > 1 and any(
            other.cell(n) == row.cells[n] for *_, n in header_roles(row) for other in around
        )
        plain_data = len(roles) < 2 and (any(map(names.is_private, row.cells)) or is_repeated)
        title = row.filled == 1 < width and not any(below.spaced for below in rows[place + 1 : place + 3])
        all_known = others + len(roles) >= max(min(2, width), row.filled - 2) and place < 4
        if width == 1 and others:
            all_known = holds_of(row.cells[0]) in (kinds.LOGINS, kinds.PASSWORDS) and len(row.cells[0].split()) < 3
        if title or plain_data or row.aside or not (named or all_known):
            return 0, 0
        return 2 * len(roles - {"team"}) + ("team" in roles) + others, -place

    best = max(range(min(HEADER_WITHIN, len(rows))), key=worth)
    if worth(best)[0]:
        return rows[best], rows[best + 1 :]
    start = 0
    while start < min(HEADER_WITHIN, len(rows) - 1) and (rows[start].aside or _is_title(rows[start], width)):
        start += 1
    if _has_words_over_numbers(rows[start], rows[start + 1 : start + SAMPLE]):
        return rows[start], rows[start + 1 :]
    # Above a numbered or bulleted list, a line with no mark of its own is the title.
    first, *marked = (bool(LIST_MARK.match(row.cells[0])) for row in rows[start : start + 6])
    return None, rows[start + (len(marked) > 1 and all(marked) and not first) :]


def _has_words_over_numbers(row: Row, below: list[Row]) -> bool:
    """Then it is a header, even in a language that the box does not know."""
    typed = [cell for n, cell in enumerate(row.cells[:WIDEST]) if all(names.is_private(one.cell(n)) for one in below)]
    is_a_pupil = any(map(names.is_given_name, row.cells))
    return len(below) > 1 and not is_a_pupil and share(typed, re.compile(r"[^\d@]+( \d+)?").fullmatch) == 1


def _is_title(row: Row, width: int) -> bool:
    text = LIST_MARK.sub("", " ".join(row.cells).strip())
    if names.is_given_name(text) and not re.search(r"['’]s\b", text):
        return False
    alone = row.filled == 1 and (width > 1 or bool(re.search(r"\b\d{4}\b|^\d\w$", text)))
    return alone or (bool(_TITLE.search(text)) and (row.filled < width or width == 1 or row.spaced))
