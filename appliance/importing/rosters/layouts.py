"""Finds the titles and the header of a class list, and rearranges a list that is not a row for each pupil."""

import re
from collections import Counter

from msgspec.structs import replace

from appliance.importing.rosters import headings as kinds
from appliance.importing.rosters import names
from appliance.importing.rosters.headings import Role, holds_of, role_of
from appliance.importing.rosters.name_order import SUFFIX
from appliance.importing.rosters.rows import heads_groups
from appliance.importing.tables import HEADER_WITHIN, LIST_MARK, SAMPLE, WIDEST, Row, Sheet, share

_TITLE = re.compile(
    r"\b(class|classe|clase|klasse|klasa?|list[ae]?|klassenliste|roster|register|year|grade|period|room|school|term"
    r"|students|pupils|exported|teacher|report|mrs?|ms|miss|attendance|elenco|leerlingen)\b|:$|^#",
    re.IGNORECASE,
)
_MOST_UNFOLDED = 200
_TEAM_LINE = re.compile(r"([^:]{1,40}): (.+)")


def header_roles(row: Row) -> list[tuple[int, Role, int]]:
    """Lists the priority, the role and the column of each cell that is a known heading."""
    return sorted((*found, column) for column, cell in enumerate(row.cells[:WIDEST]) if (found := role_of(cell)))


def split_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """Returns the header, if there is one, and the rows below it and below any title."""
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
        is_repeated = any(other.cell(n) == row.cells[n] for *_, n in header_roles(row) for other in around)
        plain_data = len(roles) < 2 and (any(map(names.is_private, row.cells)) or (is_repeated and row.filled > 1))
        title = row.filled == 1 < width and not any(below.spaced for below in rows[place + 1 : place + 3])
        all_known = others + len(roles) >= max(min(2, width), row.filled - 2) and place < 4
        if place == 0 and row.filled <= 2 * others and not names.is_given_name(row.cells[0]):
            all_known |= not any(holds_of(cell) for other in around for cell in other.cells[:WIDEST])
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
    """Says whether a row has words over columns of numbers, which makes it a header in any language."""
    typed = [cell for n, cell in enumerate(row.cells[:WIDEST]) if all(names.is_private(one.cell(n)) for one in below)]
    is_a_pupil = any(map(names.is_given_name, row.cells))
    return len(below) > 1 and not is_a_pupil and share(typed, re.compile(r"[^\d@]+( \d+)?").fullmatch) == 1


def _is_title(row: Row, width: int) -> bool:
    text = LIST_MARK.sub("", " ".join(row.cells).strip())
    if names.is_given_name(text) and not re.search(r"['’]s\b", text):
        return False
    alone = row.filled == 1 and (width > 1 or bool(re.search(r"\b\d{4}\b|^\d\w$", text)))
    return alone or (bool(_TITLE.search(text)) and (row.filled < width or width == 1 or row.spaced))


def unfolded(sheet: Sheet, header: Row | None, rows: list[Row]) -> Sheet | None:
    """Rearranges a list into a row for each pupil, or returns None if it is that already."""
    fits_a_page = 0 < len(rows) <= _MOST_UNFOLDED
    if not (fits_a_page and (found := (None if header else _one_line(rows)) or _team_lines(sheet.rows))):
        return None
    numbered = [Row(number, cells) for number, cells in enumerate(filter(any, found), 1)]
    return replace(sheet, rows=numbered, notes=[*sheet.notes, "The list was rearranged into a row for each pupil."])


def _one_line(rows: list[Row]) -> list[list[str]] | None:
    cells = rows[0].cells
    if len(rows) > 1 or len(cells) < 2 or not (rows[0].filled > 2 or all(" " in cell for cell in cells)):
        return None
    are_names = all(map(names.could_be_name, cells)) and not names.are_teams(cells[-1:]) and ":" not in cells[0]
    return [[cell] for cell in cells] if are_names and not SUFFIX.fullmatch(cells[-1]) else None


def _team_lines(rows: list[Row]) -> list[list[str]] | None:
    """Makes rows of lines such as "Red: Ann, Bo, Cy", under any title."""
    lines = [(_TEAM_LINE.fullmatch(row.cells[0]), row) for row in rows]
    teams = [(found[1], [found[2], *row.cells[1:]]) for found, row in lines if found and row.filled > 1]
    if len(teams) < 2 or not all(found for found, _ in lines[1:]):
        return None
    return [["Name", "Team"], *([name.removeprefix("and "), team] for team, pupils in teams for name in pupils if name)]


def rejoin_names(sheet: Sheet, header: Row | None, rows: list[Row]) -> None:
    """Undoes a split at the comma of an unquoted "Lee, Ann"."""
    if sheet.separator != ",":
        return
    split = [row for row in rows if row.filled > 1]
    mixed = header is None and len(split) < len(rows) and all(row.spaced and row.filled == 2 for row in split)
    if (header and len(header.cells) == 1) or (mixed and not names.are_teams([row.cell(1) for row in split])):
        for row in rows:
            row.cells[:] = [", ".join(row.cells)]
    elif header and (whole := [n for _, role, n in header_roles(header) if role == "name"]):
        for row in (row for row in rows if row.spaced and len(row.cells) == len(header.cells) + 1):
            row.cells[whole[0] : whole[0] + 2] = [", ".join(row.cells[whole[0] : whole[0] + 2])]
