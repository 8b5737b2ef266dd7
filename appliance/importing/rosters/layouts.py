"""Tells the rows of a class list apart: its titles, its header, its pupils, and anyone else."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from appliance.importing.rosters import headings as kinds
from appliance.importing.rosters import names
from appliance.importing.rosters.headings import Role, holds_of, role_of
from appliance.importing.tables import HEADER_WITHIN, LIST_MARK, SAMPLE, WIDEST, Row, Sheet, heading, share

_TITLE = re.compile(
    r"\b(class|classe|clase|klasse|klasa?|list[ae]?|klassenliste|roster|register|year|grade|period|room|school|term"
    r"|students|pupils|exported|teacher|report|mrs?|ms|miss|attendance|elenco|leerlingen)\b|:$|^#",
    re.IGNORECASE,
)
_MOST_UNFOLDED = 200
_TEAM_LINE = re.compile(r"([^:]{1,40}): (.+)")
_FOOTER = re.compile(
    r"(grand )?totals?\b.*|count\b.*|(generated|printed|exported|page)\b.*\d.*|\d+ (students|pupils|rows|records).*"
    r"|number of .*|end of (list|report)|[-=_*\s]+|#.*|(seite|pagina|anzahl|gesamt|razem|totaal|effectif)\b.*\d.*",
    re.IGNORECASE,
)
_SUMMARY = re.compile(
    r"(\w+ )?(averages?|avg|median|moyenne|promedio|gemiddelde|srednia|prumer|\w*durchschnitt|mittelwert|minimum"
    r"|maximum|subtotal|totals?|totale|totaal|summe|gesamt|razem|percentage)( .*)?"
    r"|(class|group|overall) (mean|mode|range|max|min)|media( (de la|della|da) \w+)?|mean( score| mark)?"
    r"|(max |possible |highest |lowest |top )(points|scores?|marks?|grade)|points( possible)?|possible|out of"
    r"|(due )?date( due)?|due|weight(ing)?|category|highest|lowest|sum|std? ?dev|standard deviation|pass (mark|rate)"
    r"|manual posting|answer key|bareme|coefficient|range|(whole|entire|rest of( the)?) (class|group)"
    r"|all (students|pupils)|everyone"
)
_SAMPLE_ACCOUNT = re.compile(
    r"(test|demo|sample|example|dummy) (student|pupil|user|account)|student (test|view|demo)|.* preview user"
)
_HONORIFIC = re.compile(
    r"(mr|mrs|ms|mx|miss|dr|prof|coach|herr|frau|mme|madame|monsieur|sra?|dhr|mevr|juf)\.? \S", re.I
)
_STAFF = "teachers?|tutor|ta|staff|aide|(?:teaching )?assistant|parent|instructor|lehrer(?:in)?|professeur|profesora?"
_CALLED_STAFF = re.compile(
    rf"^(?:\w+ )?(?:{_STAFF})(?::| [-–] )|[(\[]\s*(?:\w+ )?(?:{_STAFF})\s*[)\]]| [-–] (?:{_STAFF})$", re.I
)
_GONE = re.compile(
    r"ina[ck]t?i[vf][eoa]?|to ?be ?deleted|deleted|withdrawn|dropped|left|leaver|unenrolled|transfer(red( out)?|id[oa])"
    r"|traslad(o|ad[oa])|baja|anulad[oa]|abgemeldet|ausgetreten|sortie?|radiee?|ritirat[oa]|trasferit[oa]|uitgeschreven"
)
_OWN = (kinds.IDS, kinds.EMAILS, kinds.LOGINS, kinds.BIRTHDAYS)
_TEAM_HEADING = re.compile(r"(\w+ )?(team|group|table)|(team|group|table|gruppe|equipe|équipe|equipo|grupo) \w+", re.I)
_SECTION = re.compile(r".*:|boys|girls|absent|(year|class|grade|period) \d\w{0,2}", re.IGNORECASE)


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
    return [[cell] for cell in cells] if are_names and not names.SUFFIX.fullmatch(cells[-1]) else None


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


def is_furniture(row: Row, header: Row | None) -> str | None:
    """Says why a row is no pupil, whichever columns hold the names."""
    first = next(cell for cell in row.cells if cell)
    if header and [cell.lower() for cell in row.cells] == [cell.lower() for cell in header.cells]:
        return "it is the headings again"
    is_footer = _FOOTER.fullmatch(first) and not re.match(r"#\d|Count [A-Z]", first)
    if is_footer and (first[0].isalnum() or share(row.cells, _FOOTER.fullmatch) == 1):
        return "it is a total, a rule or a footer"
    return "it is a heading" if row.filled == 1 and (team_heading(row) or _SECTION.fullmatch(first)) else None


def team_heading(row: Row) -> str | None:
    """Returns the team that a line such as "Red team" or "Owls:" stands over."""
    text = row.cells[0] if len(row.cells) == 1 else ""
    is_team = _TEAM_HEADING.fullmatch(text.rstrip(":")) or (text.endswith(":") and names.are_teams([text[:-1]]))
    return text.rstrip(":") if is_team else None


def heads_groups(row: Row) -> bool:
    """Says whether each cell names the group of pupils below it, as in "Table 1, Table 2" or "Boys, Girls"."""
    groups = [cell for cell in row.cells if cell.lower() in ("boys", "girls") or team_heading(Row(0, [f"{cell}:"]))]
    return len(groups) == row.filled > 1


class Strangers:
    """A judge of who in a list is no pupil, which learns from the whole list what is usual there."""

    def __init__(self, named: Sequence[tuple[Row, str]], name_columns: Sequence[int], holds: dict[int, str]) -> None:
        roles = [n for n, what in holds.items() if what == kinds.ROLES]
        self._roles = [n for n in roles if any(map(names.is_pupils_role, {row.cell(n) for row, _ in named}))]
        self._name_columns = name_columns
        self._statuses = [n for n, what in holds.items() if what == kinds.STATUSES]
        self._titles_are_rare = share([name for _, name in named], _HONORIFIC.match) < 0.5
        self._names_are_whole = share([name for _, name in named], lambda name: " " in name) > 0.4

    def why(self, row: Row, name: str) -> str | None:
        for column in self._roles:
            if row.cell(column) and not names.is_pupils_role(row.cell(column)):
                return f'its role is "{row.cell(column)[:40]}"'
        for column in self._statuses:
            if _GONE.fullmatch(heading(row.cell(column))):
                return f'its status is "{row.cell(column)[:40]}"'
        if not name:
            return "it has no name"
        plain = heading(name)
        if _SAMPLE_ACCOUNT.fullmatch(plain) and not re.search(r"\d", name):
            return "it is a test account"
        is_staff = any(_CALLED_STAFF.search(row.cell(column)[:200]) for column in self._name_columns)
        if is_staff or (self._titles_are_rare and _HONORIFIC.match(name)):
            return "it is an adult"
        is_extreme = plain in ("max", "min", "mode") and self._names_are_whole and row.filled > 1
        if (_SUMMARY.fullmatch(plain) and not names.is_given_name(plain)) or is_extreme:
            return "it sums up the marks"
        is_sentence = name[0].isupper() and name.split()[-1].islower() and names.is_plain_english(name)
        return "it is no name" if is_sentence else None


def identities(pupils: Sequence[tuple[Row, str]], holds: dict[int, str]) -> list[object]:
    """Gives each row what it shares with just the same pupil's other rows. A class can have two Ann Lees."""
    called = [name.casefold() for _, name in pupils]
    repeated = sum(count > 1 for count in Counter(called).values())
    for column in (n for n, what in holds.items() if what in _OWN):
        ids = [row.cell(column).casefold() for row, _ in pupils]
        owners = {(one, name) for one, name in zip(ids, called, strict=True) if one}
        if 1 < len(owners) == len(dict(owners)) < sum(map(bool, ids)):
            return [one or row.number for one, (row, _) in zip(ids, pupils, strict=True)]
    held = set(holds.values())
    a_row_for_each = kinds.RELATIONS in held or (repeated > 1 and held & {kinds.ADULTS, kinds.LESSONS})
    return list(called) if a_row_for_each and not held & set(_OWN) else [row.number for row, _ in pupils]
