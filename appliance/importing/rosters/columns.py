"""Works out which columns of a class list hold the names and the teams."""

import re
from typing import TypeAlias, get_args

from appliance.importing.preview import Ambiguous, are_too_many, as_choice
from appliance.importing.rosters import headings as kinds
from appliance.importing.rosters import names
from appliance.importing.rosters.headings import Role, holds_of, role_of
from appliance.importing.rosters.layouts import header_roles, heads_groups
from appliance.importing.tables import SAMPLE, WIDEST, Row, share
from engine.values import Refused

Columns: TypeAlias = dict[Role, int]
ROLES: tuple[Role, ...] = get_args(Role)
_JUDGED_CELLS = 60


def what_columns_hold(header: Row | None, rows: list[Row]) -> dict[int, str]:
    """Finds the columns that hold no pupils' names, by their headings or cells, and says what they hold instead."""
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


def blocks_in(header: Row | None, rows: list[Row], holds: dict[int, str]) -> list[Columns]:
    """Finds the columns of names. There are several blocks where the headings repeat, or each names a group."""
    if header is None:
        return [_from_cells(rows, holds)]
    titles = header.cells[:WIDEST]
    if heads_groups(header):
        return [{"name": n} for n, cell in enumerate(titles) if cell]
    step = next((n for n in range(2, len(titles) - 1) if titles[n:] == titles[:-n]), len(titles))
    first = _from_header(Row(header.number, titles[:step]), rows, holds)
    return [{role: n + shift for role, n in first.items()} for shift in range(0, len(titles), step)]


def _from_header(header: Row, rows: list[Row], holds: dict[int, str]) -> Columns:
    sample = rows[:SAMPLE]
    found: dict[Role, tuple[int, int]] = {}
    for priority, role, column in header_roles(header):
        if column in holds or not any(row.cell(column) for row in rows):
            continue
        if role in found and found[role][0] == priority:
            raise _which_of([found[role][1], column], rows)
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
    if "first" in columns and "last" not in columns:
        # The rest of the name may be under a heading that the box does not know.
        unknown = [n for n, title in enumerate(header.cells) if n not in holds and not role_of(title)]
        cells = {n: [row.cell(n) for row in sample] for n in unknown}
        texts = [n for n in cells if share(cells[n], names.could_be_name) >= 0.7]
        if rest := [n for n in texts if not names.are_teams(cells[n])]:
            raise _which_of([columns["first"], *rest], rows, columns.get("team"))
    if columns.keys() & {"name", "first"}:
        return columns
    return _from_cells(rows, holds, columns.get("team"), header)


def _from_cells(rows: list[Row], holds: dict[int, str], team: int | None = None, header: Row | None = None) -> Columns:
    """Finds the columns of names with no heading to go by, and decides only what the cells make plain."""
    sample = rows[:SAMPLE]
    cells = {n: [row.cell(n) for row in sample] for n in range(min(WIDEST, max(len(row.cells) for row in sample)))}
    unheld = [n for n in cells if n != team and n not in holds]
    texts = [n for n in unheld if share(cells[n], names.could_be_name) >= 0.7]
    # A column that is one text throughout, or looks like logins, is the names only if no other could be.
    varied = [n for n in texts if len(set(cells[n])) > (len(sample) > 3)]
    texts = [n for n in varied if not _may_be_logins(cells[n]) or names.are_teams(cells[n])] or texts
    teams = [n for n in unheld if names.are_teams(cells[n]) and n in texts and len(texts) > 1][: len(texts) - 1]
    if not (texts := [n for n in texts if n not in teams]):
        raise Refused(_no_names(holds))
    teams = [n for n in teams if len(teams) == 1 and share(cells[n], lambda cell: cell[0].isdigit()) < 0.5]  # not "4B"
    team = teams[0] if teams and team is None and header is None else team
    columns: Columns = {} if team is None else {"team": team}
    if len(texts) == 1:
        _check_lone_column(texts[0], cells[texts[0]], header, team)
        return {**columns, "name": texts[0]}
    are_whole = any(share(cells[n], re.compile("[ ,]").search) >= 0.8 for n in texts)
    if texts[1:] != [texts[0] + 1] or are_whole or any(share(cells[n], names.is_plain_english) >= 0.6 for n in texts):
        raise _which_of(texts, rows, team)
    left, right = (_mean_leaning(cells[n]) for n in texts)
    as_in_prose = all(row.spaced for row in sample if row.filled > 1)
    if left - right >= (0.6 if as_in_prose else 0.3):
        return {**columns, "first": texts[0], "last": texts[1]}
    if right - left >= 0.3 or as_in_prose:
        return {**columns, "first": texts[1], "last": texts[0]}
    raise _which_of(texts, rows, team)


def _which_of(texts: list[int], rows: list[Row], team: int | None = None) -> Ambiguous:
    """Asks which columns hold the names. Single words are likelier to be the halves of one name."""
    whole = [n for n in texts if share([row.cell(n) for row in rows[:SAMPLE]], re.compile(" ").search) > 0.5]
    each = [{n: "name"} for n in whole or texts]
    halves = [dict(zip(texts, order, strict=False)) for order in (("first", "last"), ("last", "first"))]
    beside = dict.fromkeys(whole, "name") if len(whole) > 1 else dict.fromkeys(texts[:2], "team") | each[0]
    readings = [each[0], beside, *each[1:3], *halves] if whole else [*halves, *each[:3]]
    answers = [as_choice(roles if team is None else roles | {team: "team"}) for roles in readings]
    return Ambiguous("several columns could hold names, and no heading says which holds what", answers)


def _may_be_logins(cells: list[str]) -> bool:
    lower = share(cells, lambda cell: cell.isascii() and cell.islower() and " " not in cell)
    return lower > 0.9 and share(cells, lambda cell: names.leaning(names.bare(cell))) < 0.3


def _check_lone_column(column: int, cells: list[str], header: Row | None, team: int | None) -> None:
    """Asks unless nearly all of the only column of text looks like names."""
    odd = sum(bool(re.search(r"[\d_@=]", names.bare(cell))) for cell in cells)
    words = " ".join(map(names.bare, cells)).split()
    is_unknown = (header or names.are_teams(cells)) and share(words, names.is_given_name) < 0.15
    if is_unknown or are_too_many(odd, len(cells)) or (len(cells) > 2 and _may_be_logins(cells)):
        roles = {column: "name"} | ({} if team is None else {team: "team"})
        answers = [] if names.are_teams(cells) else [as_choice(roles)]
        raise Ambiguous(f"column {column + 1} may hold something other than names", answers)


def _no_names(holds: dict[int, str]) -> str:
    instead = [f"column {n + 1} holds {what}" for n, what in holds.items() if what in (kinds.LOGINS, kinds.PASSWORDS)]
    if instead:
        return f"no column holds names: {' and '.join(instead[:3])}. Export the list again with pupils' names"
    return 'no column holds names. Give that column the heading "Name"'


def _mean_leaning(cells: list[str]) -> float:
    """Rates a column from -1 for surnames to 1 for given names. A surname may follow its particle."""
    words = [names.bare(cell).split() for cell in cells if cell]
    return sum(names.leaning(parts[-1] if parts[0].islower() else parts[0]) for parts in words) / len(words)
