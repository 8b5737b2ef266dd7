"""Reads a class list. Only names and teams come out to be stored."""

import re
from collections import Counter

from appliance.importing.choices import Choices, Order, roles_in
from appliance.importing.formats.sheets import only
from appliance.importing.preview import Ledger, Preview, read_or_ask
from appliance.importing.rosters import headings as kinds
from appliance.importing.rosters import layouts, names
from appliance.importing.rosters.columns import ROLES, Columns, blocks_in, what_columns_hold
from appliance.importing.tables import MOST_PUPILS, SAMPLE, Row, Sheet, share
from engine.values import LONGEST_NAME, Refused, TooLarge, Value

MOST_ROWS_EACH = 8
"""A list may have a row for each of a pupil's contacts or courses."""
_TOO_MANY = f"the list is past the limit of {MOST_PUPILS:,} pupils"


class Listed(Value, frozen=True):
    name: str
    first: str
    team: str | None


class Roster(Value, frozen=True):
    """A class list as it was read. With a `question`, there are no players yet."""

    players: list[Listed] = []
    notes: list[str] = []
    question: str | None = None
    preview: Preview | None = None


def roster_in(data: bytes, choices: Choices) -> Roster:
    found = read_or_ask(data, choices, _read_sheets, lambda one: [(p.name, p.team or "") for p in one.players])
    return found if isinstance(found, Roster) else Roster(question=found[0], preview=found[1])


def _read_sheets(sheets: list[Sheet], choices: Choices) -> Roster:
    wanted = only(sheets, choices.sheet)
    sheet = next((sheet for sheet in wanted if layouts.split_header(sheet.rows)[0]), wanted[0])
    found, rows = layouts.split_header(sheet.rows)
    if rearranged := layouts.unfolded(sheet, found, rows):
        sheet, (found, rows) = rearranged, layouts.split_header(rearranged.rows)
    if len(rows) > MOST_PUPILS * (MOST_ROWS_EACH if found else 1) + 100:
        raise TooLarge(_TOO_MANY)
    ledger = Ledger(sheet, sheets, choices)
    header, rows = ledger.start(rows, found)
    if found and any(kinds.holds_of(cell) == kinds.PASSWORDS for cell in found.cells):
        header = found  # or its passwords would no longer be known for what they are
    rows = [row for row in rows if not ledger.leaves(row, layouts.is_furniture(row, header))]
    if not rows:
        raise Refused("the list has a heading, but no names")
    layouts.rejoin_names(sheet, header, rows)
    return _read(ledger, header, rows)


def _read(ledger: Ledger, header: Row | None, rows: list[Row]) -> Roster:
    choices, holds = ledger.choices, what_columns_hold(header, rows)
    with ledger.asking(holds):
        blocks = _chosen(choices.columns, header, rows) if choices.columns else blocks_in(header, rows, holds)
        wholes = [block["name"] for block in blocks if "name" in block]
        whole = [cell for row in rows[:SAMPLE] for n in wholes if (cell := row.cell(n))]
        headed = kinds.order_of(header.cell(wholes[0])) if header and whole else None
        order = (choices.order or names.order_in(whole, headed) or headed) if whole else None
    have_commas = names.have_commas(whole)
    if order == "last-first" and not choices.order and not have_commas:
        ledger.remarks.append("The surnames were taken to come first.")
    for row in rows if order == "first-last" and have_commas else ():
        row.cells[:] = [re.sub(", ?", " ", cell).strip() if n in wholes else cell for n, cell in enumerate(row.cells)]
    roles: dict[int, str] = {column: role for block in blocks for role, column in block.items()}
    holds = {column: what for column, what in holds.items() if column not in roles}
    players: list[Listed] = []
    for block in blocks:
        filled = [row for row in rows if len(blocks) == 1 or any(map(row.cell, block.values()))]
        players += _pupils(ledger, header, [(row, *_name_in(row, block, order)) for row in filled], block, holds)
    if len(players) > MOST_PUPILS:
        raise TooLarge(_TOO_MANY)
    if not players:
        raise Refused("the list has no names")
    twins = [name for name, count in Counter(player.name for player in players).items() if count > 1]
    ledger.remarks += [f'More than one pupil is called "{name}". Each was kept.' for name in twins[:5]]
    below = [row for row in ledger.sheet.rows if header is None or row.number > header.number]
    shown_order = order or ("last-first" if have_commas else None)
    return Roster(players, ledger.notes(below), preview=ledger.preview(roles, holds, shown_order))


def _pupils(
    ledger: Ledger, header: Row | None, read: list[tuple[Row, str, str]], columns: Columns, holds: dict[int, str]
) -> list[Listed]:
    firsts = {row.number: _shown(first, last, row.cell(columns.get("name"))) for row, first, last in read}
    named = [(row, f"{first} {last}".strip()) for row, first, last in read]
    strangers = layouts.Strangers(named, [column for role, column in columns.items() if role != "team"], holds)
    named = [(row, name) for row, name in named if not ledger.leaves(row, strangers.why(row, name)) and name]
    teams = _teams_by_heading(ledger.sheet) if "team" not in columns else {}
    headed = layouts.team_heading(Row(0, [f"{header.cell(columns.get('name'))}:"])) if header else None
    players: list[Listed] = []
    spellings, first_row_of = dict[str, str](), dict[object, int]()
    for (row, name), identity in zip(named, layouts.identities(named, holds), strict=True):
        earlier = first_row_of.setdefault(identity, row.number)
        if ledger.leaves(row, f"it is the pupil of row {earlier} again" if earlier != row.number else None):
            continue
        team = row.cell(columns.get("team")) or teams.get(row.number) or headed or ""
        if max(len(name), len(team)) > LONGEST_NAME:
            raise Refused(f"row {row.number}: a name or team can have at most {LONGEST_NAME} letters")
        if names.is_private(name) or re.search(r"\w@\w+\.\w", name):
            raise Refused(f"row {row.number}: expected a name, but found an id or an address")
        players.append(Listed(name, firsts[row.number], spellings.setdefault(team.casefold(), team) or None))
        ledger.took(row, [(name, team)])
    return players


def _shown(first: str, last: str, whole: str) -> str:
    """Returns the given name, which comes last in a whole name that is written with its surname first."""
    is_turned = last and names.WRITTEN_SURNAME_FIRST.match(whole) and whole == f"{first} {last}"
    return last.split()[-1] if is_turned else first or last


def _teams_by_heading(sheet: Sheet) -> dict[int, str]:
    """Finds each row's team, in a list that has a line over each team."""
    teams, team = {}, ""
    for row in sheet.rows:
        teams[row.number] = team = layouts.team_heading(row) or team
    return teams if len(set(teams.values()) - {""}) > 1 else {}


def _name_in(row: Row, columns: Columns, order: Order | None) -> tuple[str, str]:
    part = {role: names.without_note(names.bare(row.cell(n))) for role, n in columns.items() if row.cell(n)}
    if "name" in columns:
        first, last = names.first_and_rest(part["name"], order) if "name" in part else ("", "")
    else:
        given, called = names.without_called(part.get("first", ""))
        first, last = called or given, part.get("last", "")
    last = part.get("preferred-last") or " ".join(filter(None, (part.get("particle"), last, part.get("second-last"))))
    preferred = part.get("preferred", "")
    # A nickname with a digit in it is a handle, which no teacher calls out.
    if len(preferred) > 1 and names.could_be_name(preferred) and not any(map(str.isdigit, preferred)):
        called, rest = names.first_and_rest(preferred)
        first = called if rest and rest.casefold() in last.casefold() else preferred  # it may be a whole name
    return first, last


def _chosen(roles: str, header: Row | None, rows: list[Row]) -> list[Columns]:
    """Reads the teacher's roles. One that comes again starts another block of columns."""
    given = {n: role for n, one in enumerate(roles_in(roles, ROLES)) for role in ROLES if role == one}
    blocks: list[Columns] = [{}]
    for column, role in given.items():
        if role in blocks[-1]:
            blocks.append({})
        blocks[-1][role] = column
    if not all(block.keys() & {"name", "first"} for block in blocks):
        raise Refused('columns: one column must be "name" or "first", in each block if a role comes twice')
    for column in given:
        what = kinds.holds_of(header.cell(column)) if header else None
        has_names = share([row.cell(column) for row in rows[:SAMPLE]], lambda cell: " " in cell) > 0.5
        if what == kinds.PASSWORDS or (what == kinds.LOGINS and not has_names):
            raise Refused(f"columns: column {column + 1} holds {what}, which the box never keeps")
    return blocks
