"""Tells the rows of a class list that are pupils from those that are not, or are a pupil again."""

import re
from collections import Counter
from collections.abc import Sequence

from appliance.importing.rosters import headings as kinds
from appliance.importing.rosters import names
from appliance.importing.tables import Row, heading, share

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
