"""Rearranges a class list that is not a row for each pupil, so that it is."""

import re

from msgspec.structs import replace

from appliance.importing.rosters import names
from appliance.importing.rosters.header import header_roles
from appliance.importing.rosters.name_order import SUFFIX
from appliance.importing.tables import Row, Sheet

_MOST_UNFOLDED = 200
"""Only a list that fits on a page is laid out like this."""
_TEAM_LINE = re.compile(r"([^:]{1,40}): (.+)")


def unfolded(sheet: Sheet, header: Row | None, rows: list[Row]) -> Sheet | None:
    """None if it is a row for each pupil already."""
    if not rows or len(rows) > _MOST_UNFOLDED:
        return None
    if not (found := (None if header else _one_line(rows)) or _team_lines(sheet.rows)):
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
    """As in "Red: Ann, Bo, Cy", under any title."""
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
