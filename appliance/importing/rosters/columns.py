"""Works out which columns of a class list hold the names and the teams."""

import re
from collections.abc import Callable
from typing import TypeAlias, get_args

from appliance.importing.preview import Ambiguous
from appliance.importing.rosters import headings as kinds
from appliance.importing.rosters import names
from appliance.importing.rosters.header import SAMPLE, WIDEST, header_roles
from appliance.importing.rosters.headings import Role, holds_of, role_of
from appliance.importing.rosters.known_names import is_given_name, leaning
from appliance.importing.tables import Row, share
from engine.values import Refused

Columns: TypeAlias = dict[Role, int]
ROLES: tuple[Role, ...] = get_args(Role)
_JUDGED_CELLS = 60


def what_columns_hold(header: Row | None, rows: list[Row]) -> dict[int, str]:
    """The columns that hold no pupils' names, by their headings or their cells, and what they hold instead."""
    sample, found = rows[:_JUDGED_CELLS], {}
    for column in range(min(WIDEST, max(len(row.cells) for row in [*sample, *filter(None, [header])]))):
        title = header.cell(column) if header else ""
        role = role_of(title)
        by_cells = names.what_cells_hold([row.cell(column) for row in sample])
        if role and role[1] == "team":
            continue
        if role and role[1] != "name" and by_cells in (kinds.LOGINS, kinds.PASSWORDS):
            continue  # under "Surname", an odd surname is likelier than a login
        by_heading = holds_of(title)
        if what := by_cells if by_cells == kinds.ROLES and by_heading != kinds.RELATIONS else by_heading or by_cells:
            found[column] = what
    return found


def from_header(header: Row, rows: list[Row], holds: dict[int, str]) -> Columns:
    sample = rows[:SAMPLE]
    found: dict[Role, tuple[int, int]] = {}
    for priority, role, column in header_roles(header):
        if column in holds or not any(row.cell(column) for row in rows):
            continue
        if role in found and found[role][0] == priority:
            if all(row.cell(column) == row.cell(found[role][1]) for row in sample):
                continue
            raise Ambiguous(f'columns {found[role][1] + 1} and {column + 1} are both headed "{header.cells[column]}"')
        found.setdefault(role, (priority, column))
    columns = {role: column for role, (_, column) in found.items()}
    if "preferred-last" in columns and not columns.keys() & {"last", "name"}:
        columns["last"] = columns.pop("preferred-last")
    if "preferred" in columns and not columns.keys() & {"first", "name"}:
        columns["first"] = columns.pop("preferred")
    halves = [role for role in ("first", "last") if role in columns]
    if "name" in columns and len(halves) == 1:
        # "Name" beside "Surname" is the first name, and beside "First name" the last, unless it has both.
        half = columns["first" if "first" in columns else "last"]
        if sum(row.cell(half) in row.cell(columns["name"]) for row in sample) * 2 <= len(sample):
            columns["last" if "first" in columns else "first"] = columns.pop("name")
        elif "first" in columns:
            columns.setdefault("preferred", columns.pop("first"))
        else:
            del columns["last"]
    if "first" in columns and "last" in columns:
        columns.pop("name", None)
    if columns.keys() & {"name", "first"}:
        return columns
    if "last" in columns:
        return columns | _first_beside(columns["last"], header, sample, holds)
    return from_cells(rows, holds, columns.get("team"), header)


def _first_beside(last: int, header: Row, sample: list[Row], holds: dict[int, str]) -> Columns:
    """Where only the surname's heading is known, the first names are under one that is not."""
    unknown = [n for n, cell in enumerate(header.cells[:WIDEST]) if n not in holds and not role_of(cell)]
    given = [n for n in unknown if share([row.cell(n) for row in sample], is_given_name) >= 0.3]
    if unknown and len(given) != 1:
        raise Ambiguous(f"column {last + 1} holds surnames, but no heading says which holds first names")
    return {"first": given[0]} if given else {}


def from_cells(rows: list[Row], holds: dict[int, str], team: int | None = None, header: Row | None = None) -> Columns:
    """With no heading to go by, it decides only what the cells themselves make plain."""
    sample = rows[:SAMPLE]
    cells = {n: [row.cell(n) for row in sample] for n in range(min(WIDEST, max(len(row.cells) for row in sample)))}
    texts = _texts({n: column for n, column in cells.items() if n != team and n not in holds})
    teams = [
        n
        for n in cells
        if n not in texts[:1] and names.are_teams(cells[n]) and (n in texts or _lettered(cells[n])) and n not in holds
    ]
    if len(texts) > 1 and share(cells[texts[0]], is_given_name) == 0 and names.are_teams(cells[texts[0]]):
        teams = teams or texts[:1]
    texts = [n for n in texts if n not in teams]
    if not texts:
        raise Refused(_no_names(holds))
    if len(teams) > 1 and team is None:
        raise Ambiguous(f"columns {_listed(teams)} could each be the team")
    team = teams[0] if teams and team is None and header is None else team
    columns: Columns = {} if team is None else {"team": team}
    if len(texts) == 1:
        _check_lone_column(texts[0], cells[texts[0]], header)
        return {**columns, "name": texts[0]}
    whole = [n for n in texts if share(cells[n], lambda cell: re.search("[ ,]", names.bare(cell))) >= 0.8]
    if len(texts) > 2 or len(whole) == 2:
        raise _which_of(texts)
    other = sum(texts) - whole[0] if whole else texts[0]
    if whole and len(sample) > 1 and share(cells[whole[0]], _has_given_name) >= 0.3:
        if share(cells[other], is_given_name) >= 0.5:
            raise _which_of(texts)
        return {**columns, "name": whole[0], **({"team": other} if header is None and team is None else {})}
    left, right = (_mean_leaning(cells[n]) for n in texts)
    as_in_prose = all(row.spaced for row in sample if row.filled > 1)
    if left - right >= (0.6 if as_in_prose else 0.3):
        return {**columns, "first": texts[0], "last": texts[1]}
    if right - left >= 0.3 or as_in_prose:
        return {**columns, "first": texts[1], "last": texts[0]}
    question = f"columns {_listed(texts)} hold names, but no heading says which is the first name"
    answers = [dict(zip(pair, ("first", "last"), strict=True)) for pair in (texts, texts[::-1])]
    raise Ambiguous(question, answers=[answer | ({} if team is None else {team: "team"}) for answer in answers])


def _which_of(texts: list[int]) -> Ambiguous:
    question = f"columns {_listed(texts)} could each hold names, and no heading says which"
    return Ambiguous(question, answers=[{column: "name"} for column in texts[:4]])


def _texts(cells: dict[int, list[str]]) -> list[int]:
    """The columns that could be names. Of several, those that are less like names than the rest go."""
    texts = [n for n in cells if share(cells[n], names.could_be_name) >= 0.7]
    tests: tuple[Callable[[list[str]], bool], ...] = (
        lambda column: share(column, lambda cell: re.search(r"\d", names.bare(cell))) < 0.5,
        lambda column: len(column) < 4 or len(set(column)) > 1,
        lambda column: not _may_be_logins(column) or names.are_teams(column),
    )
    for is_likely in tests:
        texts = [n for n in texts if is_likely(cells[n])] or texts
    return texts


def _may_be_logins(cells: list[str]) -> bool:
    lower = share(cells, lambda cell: cell.isascii() and cell.islower() and " " not in cell)
    return lower > 0.9 and share(cells, lambda cell: leaning(names.bare(cell))) < 0.3


def _check_lone_column(column: int, cells: list[str], header: Row | None) -> None:
    """It is the only text, which does not yet make it names."""
    if header and share(cells, _has_given_name) < 0.3:
        question = f'column {column + 1} is headed "{header.cell(column)[:40]}", and may not hold names'
        raise Ambiguous(question, answers=[{column: "name"}])
    if 2 < len(cells) < 100 and _may_be_logins(cells):
        raise Ambiguous(f"column {column + 1} may hold logins, and not names", answers=[{column: "name"}])


def _no_names(holds: dict[int, str]) -> str:
    instead = [f"column {n + 1} holds {what}" for n, what in holds.items() if what in (kinds.LOGINS, kinds.PASSWORDS)]
    if instead:
        return f"no column holds names: {' and '.join(instead[:3])}. Export the list again with pupils' names"
    return 'no column holds names. Give that column the heading "Name"'


def _has_given_name(cell: str) -> bool:
    return any(leaning(word) > 0 for word in names.bare(cell).split())


def _mean_leaning(cells: list[str]) -> float:
    """From -1 for surnames to 1 for given names. A surname may follow its particle."""
    words = [names.bare(cell).split() for cell in cells if cell]
    return sum(leaning(parts[-1] if parts[0].islower() else parts[0]) for parts in words) / len(words)


def _lettered(cells: list[str]) -> bool:
    return share(cells, lambda cell: re.search("team|group|table", cell, re.IGNORECASE)) >= 0.8


def _listed(columns: list[int]) -> str:
    return ", ".join(str(n + 1) for n in columns[:-1]) + f" and {columns[-1] + 1}"
