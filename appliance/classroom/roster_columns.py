"""Works out which columns of a class list hold the names and the teams."""

import re
from collections import Counter
from typing import Literal, TypeAlias

from appliance.classroom import names
from appliance.classroom.tables import Row, heading
from engine.values import Refused

Role: TypeAlias = Literal["name", "first", "last", "team"]
Columns: TypeAlias = dict[Role, int]
ROLES: tuple[Role, ...] = ("name", "first", "last", "team")
HEADER_WITHIN = 20
SAMPLE = 300

_WHO = r"(?:(?:student|pupil|child|children|learner|player|participant)s? ?)"
_HEADINGS: tuple[tuple[Role, str], ...] = (
    ("first", rf"{_WHO}?(first|given|fore|christian|f) ?(names?)?|vorname|prenom|voornaam|fornamn"),
    ("first", rf"{_WHO}?(preferred|legal|chosen) ?(first|fore|given) ?name|(first|given) name (legal|preferred)"),
    (
        "last",
        rf"{_WHO}?(last|family|sur|second|l) ?(names?)?|nachname|familienname|nom de famille|apellidos?|achternaam",
    ),
    ("last", rf"{_WHO}?(preferred|legal) ?(last|sur|family) ?name|(last|family) name (legal|preferred)"),
    ("name", rf"{_WHO}?(full|display)? ?names?( of {_WHO})?|nom|nombre|naam"),
    ("name", r"(names? )?((last|sur|family) ?(name)? (first|fore|given) ?(name)?|first ?(name)? (and )?last ?(name)?)"),
    ("name", rf"{_WHO}|schuler|eleve"),
    ("name", r"(preferred|legal|sortable) name|known as|nickname"),
    ("team", r"teams? ?(name|no|number|colou?r)?|equipe|equipo"),
    ("team", r"groups? ?(name|no|number)?|gruppe|groupe|grupo|team group|group team"),
    ("team", r"(reading|table|spelling|literacy|quiz) (group|team)|table( no| number)?|house"),
)
"""Of two columns for one role, the one that matches an earlier line is taken."""
_OTHER_HEADING = re.compile(
    r"\b(id|e ?mail|no|number|class|grade|year|dob|birth|gender|age|phone|form|notes?|parent)\b"
)
_TITLE = re.compile(
    r"\b(class|classe|klasse|list|roster|register|year|grade|period|room|school|term|students|pupils|exported|teacher"
    r"|report|mrs?|ms|miss)\b|:$|^#",
    re.IGNORECASE,
)


class Ambiguous(Refused):
    """A person must say which column is which."""


def header_roles(row: Row) -> list[tuple[int, Role, int]]:
    """For each cell that is a known heading: its priority, its role and its column."""
    headings = [heading(cell) if not re.search(r"\d", cell) else "" for cell in row.cells[:200]]
    return sorted(
        (priority, role, column)
        for column, text in enumerate(headings)
        for priority, (role, pattern) in enumerate(_HEADINGS)
        if len(text) > 2 and re.fullmatch(pattern, text)
    )


def split_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows below it and below any title."""
    width = Counter(row.filled for row in rows[-SAMPLE:]).most_common(1)[0][0]

    def worth(place: int) -> tuple[int, int]:
        row = rows[place]
        roles = {role for _, role, _ in header_roles(row)}
        others = sum(bool(_OTHER_HEADING.search(heading(cell))) and not re.search(r"[\d@]", cell) for cell in row.cells)
        named = bool(roles - {"team"}) or (bool(roles) and width == 1)
        plain_data = any(map(names.is_private, row.cells)) and len(roles) < 2
        title = row.filled == 1 < width and not any(below.spaced for below in rows[place + 1 : place + 3])
        if title or plain_data or not (named or (others + len(roles) >= max(2, row.filled - 2) and place < 4)):
            return 0, 0
        return 2 * len(roles - {"team"}) + ("team" in roles) + others, -place

    best = max(range(min(HEADER_WITHIN, len(rows))), key=worth)
    if worth(best)[0]:
        return rows[best], rows[best + 1 :]
    start = 0
    while start < min(HEADER_WITHIN, len(rows) - 1) and _is_title(rows[start], width):
        start += 1
    return None, names.without_title(rows[start:])


def _is_title(row: Row, width: int) -> bool:
    text = names.LIST_MARK.sub("", " ".join(row.cells).strip())
    if names.is_given_name(text) and not re.search(r"['’]s\b", text):
        return False
    alone = row.filled == 1 and (width > 1 or bool(re.search(r"\b\d{4}\b", text)))
    return alone or (bool(_TITLE.search(text)) and (row.filled < width or width == 1 or row.spaced))


def from_header(header: Row, rows: list[Row]) -> Columns:
    found: dict[Role, tuple[int, int]] = {}
    for priority, role, column in header_roles(header):
        cells = [row.cell(column) for row in rows[:SAMPLE]]
        if role != "team" and names.share(cells, lambda cell: not names.is_private(names.bare(cell))) < 0.5:
            continue
        if role in found and found[role][0] == priority:
            raise Ambiguous(f'columns {found[role][1] + 1} and {column + 1} are both headed "{header.cells[column]}"')
        found.setdefault(role, (priority, column))
    columns = {role: column for role, (_, column) in found.items()}
    halves = [role for role in ("first", "last") if role in columns]
    if "name" in columns and len(halves) == 1:
        # "Name" beside "Surname" is the first name, and beside "First name" the last, unless it has both.
        half = columns["first" if "first" in columns else "last"]
        whole = sum(row.cell(half) in row.cell(columns["name"]) for row in rows[:SAMPLE]) * 2 > len(rows[:SAMPLE])
        if not whole:
            columns["last" if "first" in columns else "first"] = columns.pop("name")
    if "first" in columns and "last" in columns:
        columns.pop("name", None)
    return columns if columns.keys() - {"team"} else from_cells(rows, columns.get("team"), header)


def from_cells(rows: list[Row], team: int | None = None, header: Row | None = None) -> Columns:
    """With no heading to go by, it decides only what the cells themselves make plain."""
    sample = rows[:SAMPLE]
    cells = {n: [row.cell(n) for row in sample] for n in range(min(200, max(len(row.cells) for row in sample)))}
    texts = [n for n in cells if n != team and names.share(cells[n], names.could_be_name) >= 0.7]
    texts = [n for n in texts if not (header and _OTHER_HEADING.search(heading(header.cell(n))))]
    if len(texts) > 1:
        texts = [
            n for n in texts if names.share(cells[n], lambda cell: re.search(r"\d", names.bare(cell))) < 0.5
        ] or texts
        texts = [n for n in texts if len(sample) < 4 or len(set(cells[n])) > 1] or texts
    teams = [
        n for n in cells if n not in texts[:1] and names.are_teams(cells[n]) and (n in texts or _lettered(cells[n]))
    ]
    if len(texts) > 1 and names.share(cells[texts[0]], names.is_given_name) == 0 and names.are_teams(cells[texts[0]]):
        teams = teams or texts[:1]
    texts = [n for n in texts if n not in teams]
    if not texts:
        raise Refused('no column holds names. Give that column the heading "Name"')
    if len(teams) > 1 and team is None:
        raise Ambiguous(f"columns {_listed(teams)} could each be the team")
    team = teams[0] if teams and team is None and header is None else team
    columns: Columns = {} if team is None else {"team": team}
    if len(texts) == 1:
        return {**columns, "name": texts[0]}
    whole = [n for n in texts if names.share(cells[n], lambda cell: re.search("[ ,]", names.bare(cell))) >= 0.8]
    if len(texts) > 2 or len(whole) == 2:
        raise Ambiguous(f"columns {_listed(texts)} could each hold names, and no heading says which")
    if whole and len(sample) > 1 and names.share(cells[whole[0]], names.is_given_name) >= 0.3:
        return {
            **columns,
            "name": whole[0],
            **({"team": sum(texts) - whole[0]} if header is None and team is None else {}),
        }
    left, right = (names.share([names.bare(cell) for cell in cells[n]], names.is_given_name) for n in texts)
    as_in_prose = all(row.spaced for row in sample if row.filled > 1)
    if left - right >= (0.6 if as_in_prose else 0.3):
        return {**columns, "first": texts[0], "last": texts[1]}
    if right - left >= 0.3 or as_in_prose:
        return {**columns, "first": texts[1], "last": texts[0]}
    raise Ambiguous(f"columns {_listed(texts)} hold names, but no heading says which is the first name")


def _lettered(cells: list[str]) -> bool:
    return names.share(cells, lambda cell: re.search("team|group|table", cell, re.IGNORECASE)) >= 0.8


def _listed(columns: list[int]) -> str:
    return ", ".join(str(n + 1) for n in columns[:-1]) + f" and {columns[-1] + 1}"
