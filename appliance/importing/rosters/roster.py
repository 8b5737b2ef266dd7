"""Reads a class list. Only names and teams come out to be stored."""

import re
from collections import Counter

from appliance.importing.choices import Choices, Order, roles_in
from appliance.importing.formats.sheets import only, read_sheets
from appliance.importing.limits import MOST_PUPILS
from appliance.importing.preview import Ambiguous, Ledger, Preview
from appliance.importing.rosters import headings as kinds
from appliance.importing.rosters import names
from appliance.importing.rosters.columns import ROLES, Columns, from_cells, from_header, what_columns_hold
from appliance.importing.rosters.header import SAMPLE, split_header
from appliance.importing.rosters.layouts import rejoin_names, unfolded
from appliance.importing.rosters.name_order import (
    WRITTEN_SURNAME_FIRST,
    first_and_rest,
    have_commas,
    order_in,
    without_called,
    without_note,
)
from appliance.importing.rosters.rows import Strangers, identities, is_furniture, team_heading
from appliance.importing.tables import Row, Sheet, share
from engine.values import LONGEST_NAME, Refused, TooLarge, Value

MOST_ROWS_EACH = 8
"""A list may have a row for each of a pupil's contacts or courses."""


class Listed(Value, frozen=True):
    name: str
    first: str
    team: str | None


class Roster(Value, frozen=True):
    """With a `question`, there are no players yet."""

    players: list[Listed] = []
    notes: list[str] = []
    question: str | None = None
    preview: Preview | None = None


def roster_in(data: bytes, choices: Choices) -> Roster:
    sheets = read_sheets(data, choices.encoding, choices.separator)
    wanted = only(sheets, choices.sheet)
    sheet = next((sheet for sheet in wanted if split_header(sheet.rows)[0]), wanted[0])
    found, rows = split_header(sheet.rows)
    if len(rows) > MOST_PUPILS * (MOST_ROWS_EACH if found else 1) + 100:
        raise _too_many()
    if rearranged := unfolded(sheet, found, rows):
        if len(rearranged.rows) > MOST_PUPILS + 1:
            raise _too_many()
        sheet, (found, rows) = rearranged, split_header(rearranged.rows)
    ledger = Ledger(sheet, sheets, choices)
    header, rows = ledger.start(rows, found)
    if found and any(kinds.holds_of(cell) == kinds.PASSWORDS for cell in found.cells):
        header = found  # or its passwords would no longer be known for what they are
    rows = [row for row in rows if not ledger.leaves(row, is_furniture(row, header))]
    if not rows:
        raise Refused("the list has a heading, but no names")
    rejoin_names(sheet, header, rows)
    return _read(ledger, header, rows)


def _read(ledger: Ledger, header: Row | None, rows: list[Row]) -> Roster:
    choices, holds = ledger.choices, what_columns_hold(header, rows)
    columns: Columns = {}
    try:
        if choices.columns:
            columns = _chosen(choices.columns, header, rows)
        else:
            columns = from_header(header, rows, holds) if header else from_cells(rows, holds)
        whole = [row.cell(columns["name"]) for row in rows[:SAMPLE]] if "name" in columns else []
        headed = kinds.order_of(header.cell(columns["name"])) if header and whole else None
        order = (choices.order or order_in(whole, headed) or headed) if whole else None
    except Ambiguous as doubt:
        return Roster(question=str(doubt), preview=ledger.preview(_by_column(columns), holds, doubt=doubt))
    if order == "last-first" and not choices.order and not have_commas(whole):
        ledger.remarks.append("The surnames were taken to come first.")
    for row in rows if order == "first-last" and have_commas(whole) else ():
        row.cells[:] = [re.sub(", ?", " ", cell) if n == columns["name"] else cell for n, cell in enumerate(row.cells)]
    holds = {column: what for column, what in holds.items() if column not in columns.values()}
    players = _pupils(ledger, header, [(row, *_name_in(row, columns, order)) for row in rows], columns, holds)
    twins = [name for name, count in Counter(player.name for player in players).items() if count > 1]
    ledger.remarks += [f'More than one pupil is called "{name}". Each was kept.' for name in twins[:5]]
    below = [row for row in ledger.sheet.rows if header is None or row.number > header.number]
    shown_order = order or ("last-first" if have_commas(whole) else None)
    return Roster(players, ledger.notes(below), preview=ledger.preview(_by_column(columns), holds, shown_order))


def _by_column(columns: Columns) -> dict[int, str]:
    return {column: role for role, column in columns.items()}


def _too_many() -> TooLarge:
    return TooLarge(f"the list is past the limit of {MOST_PUPILS:,} pupils")


def _pupils(
    ledger: Ledger, header: Row | None, read: list[tuple[Row, str, str]], columns: Columns, holds: dict[int, str]
) -> list[Listed]:
    firsts = {row.number: _shown(first, last, row.cell(columns.get("name"))) for row, first, last in read}
    named = [(row, f"{first} {last}".strip()) for row, first, last in read]
    strangers = Strangers(named, [column for role, column in columns.items() if role != "team"], holds)
    named = [(row, name) for row, name in named if not ledger.leaves(row, strangers.why(row, name)) and name]
    teams = _teams_by_heading(ledger.sheet) if "team" not in columns else {}
    players: list[Listed] = []
    spellings, first_row_of = dict[str, str](), dict[object, int]()
    for (row, name), identity in zip(named, identities(named, header, holds), strict=True):
        earlier = first_row_of.setdefault(identity, row.number)
        if ledger.leaves(row, f"it is the pupil of row {earlier} again" if earlier != row.number else None):
            continue
        team = row.cell(columns.get("team")) or teams.get(row.number, "")
        if max(len(name), len(team)) > LONGEST_NAME:
            raise Refused(f"row {row.number}: a name or team can have at most {LONGEST_NAME} letters")
        if names.is_private(name) or re.search(r"\w@\w+\.\w", name):
            raise Refused(f"row {row.number}: expected a name, but found an id or an address")
        players.append(Listed(name, firsts[row.number], spellings.setdefault(team.casefold(), team) or None))
        ledger.took(row, f"{name} ({team})" if team else name)
    if len(players) > MOST_PUPILS:
        raise _too_many()
    if not players:
        raise Refused("the list has no names")
    return players


def _shown(first: str, last: str, whole: str) -> str:
    """The given name, which comes second in a whole name that is written with its surname first."""
    return last if last and WRITTEN_SURNAME_FIRST.match(first) and whole.split() == [first, last] else first or last


def _teams_by_heading(sheet: Sheet) -> dict[int, str]:
    """Each row's team, in a list that has a line over each team."""
    teams, team = {}, ""
    for row in sheet.rows:
        teams[row.number] = team = team_heading(row) or team
    return teams if len(set(teams.values()) - {""}) > 1 else {}


def _name_in(row: Row, columns: Columns, order: Order | None) -> tuple[str, str]:
    part = {role: without_note(names.bare(row.cell(column))) for role, column in columns.items() if row.cell(column)}
    if "name" in columns:
        first, last = first_and_rest(part["name"], order) if "name" in part else ("", "")
    else:
        given, called = without_called(part.get("first", ""))
        first, last = called or given, part.get("last", "")
    last = part.get("preferred-last") or " ".join(filter(None, (part.get("particle"), last, part.get("second-last"))))
    if len(preferred := part.get("preferred", "")) > 1 and names.could_be_name(preferred):
        called, rest = first_and_rest(preferred)
        first = called if rest and rest.casefold() in last.casefold() else preferred  # it may be a whole name
    return first, last


def _chosen(roles: str, header: Row | None, rows: list[Row]) -> Columns:
    given = roles_in(roles, ROLES)
    if twice := [role for role in ROLES if given.count(role) > 1]:
        raise Refused(f'columns: only one column can be "{twice[0]}"')
    columns: Columns = {role: given.index(role) for role in ROLES if role in given}
    if not columns.keys() & {"name", "first"}:
        raise Refused('columns: one column must be "name" or "first"')
    for column in columns.values():
        what = kinds.holds_of(header.cell(column)) if header else None
        has_names = share([row.cell(column) for row in rows[:SAMPLE]], lambda cell: " " in cell) > 0.5
        if what == kinds.PASSWORDS or (what == kinds.LOGINS and not has_names):
            raise Refused(f"columns: column {column + 1} holds {what}, which the box never keeps")
    return columns
