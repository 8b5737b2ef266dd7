"""Reads a class list. Only names and teams come out; every other column is dropped here."""

import re

from appliance.classroom import names
from appliance.classroom.limits import MOST_PUPILS
from appliance.classroom.roster_columns import ROLES, Ambiguous, Columns, from_cells, from_header, split_header
from appliance.classroom.tables import Row, Sheet, read_sheets
from engine.values import LONGEST_NAME, Refused, TooLarge, Value

_FOOTER = re.compile(
    r"(grand )?totals?\b.*|count\b.*|(generated|printed|exported|page)\b.*\d.*|\d+ (students|pupils|rows|records).*"
    r"|number of .*|end of (list|report)|[-=_*\s]+|#.*",
    re.IGNORECASE,
)


class Listed(Value, frozen=True):
    name: str
    first: str
    team: str | None


class Roster(Value, frozen=True):
    """With a `question`, there are no players yet, and `samples` has the top of each column to ask about."""

    players: list[Listed] = []
    notes: list[str] = []
    question: str | None = None
    samples: list[list[str]] = []
    roles: list[str] = []
    sheets: list[str] = []


def read_roster(data: bytes, sheet_name: str | None = None, roles: str | None = None) -> Roster:
    """`roles` says what each column is, as in "skip,last,first,team"."""
    sheets = read_sheets(data, sheet_name)
    sheet = next((sheet for sheet in sheets if split_header(sheet.rows)[0]), sheets[0])
    header, rows = split_header(sheet.rows)
    if len(rows) > MOST_PUPILS + 100:
        raise _too_many()
    notes = [f'Read the sheet "{sheet.name}"; the workbook has {len(sheets)}.'] if len(sheets) > 1 else []
    rows = _one_pupil_each(sheet, header, [row for row in rows if not _is_furniture(row, header)])
    if not rows:
        raise Refused("the list has a heading, but no names")
    shown = [*([header] if header else []), *rows][:4]
    samples = [[row.cell(n)[:40] for row in shown] for n in range(min(30, max(len(row.cells) for row in shown)))]
    titles = [sheet.name for sheet in sheets]
    try:
        columns = _chosen(roles) if roles else from_header(header, rows) if header else from_cells(rows)
    except Ambiguous as error:
        return Roster(question=str(error), samples=samples, sheets=titles)
    players, spellings = [], dict[str, str]()
    for row in rows:
        first, last = _name_in(row, columns, header)
        name, team = f"{first} {last}".strip(), row.cell(columns.get("team"))
        if not name:
            notes.append(f"Row {row.number} has no name, and was left out.")
            continue
        if max(len(name), len(team)) > LONGEST_NAME:
            raise Refused(f"row {row.number}: a name or team can have at most {LONGEST_NAME} letters")
        if names.is_private(name) or re.search(r"\w@\w+\.\w", name):
            raise Refused(f"row {row.number}: expected a name, but found an id or an address")
        players.append(Listed(name, first or last, spellings.setdefault(team.casefold(), team) or None))
    if len(players) > MOST_PUPILS:
        raise _too_many()
    if not players:
        raise Refused("the list has no names")
    by_column = {column: role for role, column in columns.items()}
    return Roster(players, notes[:20], None, samples, [by_column.get(n, "skip") for n in range(len(samples))], titles)


def _too_many() -> TooLarge:
    return TooLarge(f"the list is past the limit of {MOST_PUPILS:,} pupils")


def _is_furniture(row: Row, header: Row | None) -> bool:
    """A total, a rule, a comment, or the header again at the top of a new page."""
    first = next(cell for cell in row.cells if cell)
    if header and [cell.lower() for cell in row.cells] == [cell.lower() for cell in header.cells]:
        return True
    return (
        bool(_FOOTER.fullmatch(first))
        and not re.match(r"#\d|Count [A-Z]", first)
        and (first[0].isalnum() or row.filled == 1 or all(_FOOTER.fullmatch(cell) for cell in row.cells if cell))
    )


def _one_pupil_each(sheet: Sheet, header: Row | None, rows: list[Row]) -> list[Row]:
    """Undoes a split at commas that were never separators."""
    if header is None and len(rows) == 1 and (rows[0].filled > 2 or all(" " in cell for cell in rows[0].cells)):
        cells = rows[0].cells
        if all(names.could_be_name(cell) for cell in cells) and not names.are_teams(cells[-1:]):
            return [Row(rows[0].number, [cell]) for cell in cells if cell]
    if sheet.separator != ",":
        return rows
    split = [row for row in rows if row.filled > 1]
    mixed = header is None and len(split) < len(rows) and all(row.spaced and row.filled == 2 for row in split)
    if (header and len(header.cells) == 1) or (mixed and not names.are_teams([row.cell(1) for row in split])):
        return [Row(row.number, [", ".join(row.cells)]) for row in rows]
    return rows


def _name_in(row: Row, columns: Columns, header: Row | None) -> tuple[str, str]:
    if "name" not in columns:
        return names.bare(row.cell(columns.get("first"))), names.bare(row.cell(columns.get("last")))
    if header and row.spaced and len(row.cells) == len(header.cells) + 1:
        column = columns["name"]
        row.cells[column : column + 2] = [", ".join(row.cells[column : column + 2])]  # an unquoted "Lee, Ann"
    return names.first_and_rest(row.cell(columns["name"]))


def _chosen(roles: str) -> Columns:
    given = [role.strip().lower() or "skip" for role in roles.split(",")]
    if unknown := [role for role in given if role not in (*ROLES, "skip")]:
        raise Refused(f'columns: "{unknown[0][:40]}" is not one of {", ".join(ROLES)} or skip')
    if twice := [role for role in ROLES if given.count(role) > 1]:
        raise Refused(f'columns: only one column can be "{twice[0]}"')
    columns: Columns = {role: given.index(role) for role in ROLES if role in given}
    if not columns.keys() & {"name", "first"}:
        raise Refused('columns: one column must be "name" or "first"')
    return columns
