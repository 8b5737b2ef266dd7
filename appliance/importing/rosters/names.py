"""Tells what the cells of a class list look like: names, teams, or something else."""

import gzip
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from appliance.importing.rosters import headings as kinds
from appliance.importing.tables import LIST_MARK, heading, share
from engine.words.dictionary import Entry, look_up
from engine.words.spelling import fold

_DATA = files("appliance.importing.rosters") / "data"
_SURNAME_ENDING = re.compile(".{2,}(?:[sc]k[iay]|wicz|ova|escu|enko|s?son|sen|berg|mann|oulos|ов|ев|ова|ева)")
_TEAM = re.compile(
    r"(.* )?(team|group|table|house)( ?\w+)?|(red|blue|green|yellow|orange|purple|pink|gold|silver|lion|tiger|owl|fox"
    r"|bear|eagle|otter|penguin|puffin|seal|shark|panda|robin|dolphin|whale|hawk|wolve|badger)e?s?",
    re.IGNORECASE,
)
_NOT_A_NAME = frozenset(
    {"m", "f", "w", "male", "female", "boy", "girl", "y", "n", "yes", "no", "true", "false", "x", "n/a", "-"}
    | {"männlich", "weiblich", "masculin", "féminin", "ja", "nein", "oui", "non", "present", "absent", "pass", "fail"}
)
_PUPIL_ROLE = re.compile(
    r"(student|pupil|learner|member|child|attendee|participant|schuler|eleve|etudiant|alumn|estudiant|alunn|alun|leerling"
    r"|uczen|elev)(s|e|o|a|in| in| a|o a| enrollment)?"
)
_ADULT_ROLE = re.compile(
    r"(.* )?(teacher|guardian|parent|relative|carer|aide|administrator|admin|staff|instructor|observer|ta|owner|proctor"
    r"|assistant|designer|manager|principal|lehrer|lehrerin|lehrkraft|eltern|enseignant|professeur|profesor|profesora"
    r"|professor|docente?|leerkracht|nauczyciel)( enrollment)?"
)
_LOGIN = re.compile(r"\S*[^\W\d_](\d+|[._][^\W\d_])\S*|[A-Z]{2,3}[a-z]{2}\S*|[A-Z][a-z]{3,}[A-Z]\S*|\d+[^\W\d_]{3}\S*")


@cache
def _leanings() -> dict[str, int]:
    """Loads the lists of names. `scripts/build_names.py` generates the two long ones."""
    given, family = (gzip.decompress((_DATA / f"{name}.txt.gz").read_bytes()).decode() for name in ("given", "family"))
    given += "\n" + (_DATA / "given-names.txt").read_text("utf-8")
    return dict.fromkeys(family.split(), -1) | dict.fromkeys(given.split(), 1)


def leaning(word: str) -> int:
    """Returns 1 for a given name, -1 for a surname, and 0 for a word that could be either or is not known."""
    plain = fold(word).partition("-")[0]
    return _leanings().get(plain) or -bool(_SURNAME_ENDING.fullmatch(plain))


def is_given_name(cell: str) -> bool:
    return leaning(cell.partition(" ")[0]) > 0


def is_private(cell: str) -> bool:
    """Recognises an address, id, date or phone number, which must never be stored as a name."""
    found = re.search(r"\w@\w|://|^(?:[A-Za-z]{1,3}-?\d\d)?[\W_]*\d[\d\W_]*[A-Za-z]?$", cell)
    return bool(found) and cell[0] not in "=+"


def could_be_name(cell: str) -> bool:
    cell = bare(cell)
    return not is_private(cell) and cell.lower() not in _NOT_A_NAME and len(cell.split()) <= 7


def is_plain_english(text: str) -> bool:
    """Says whether every word is an everyday one, and none a given name."""
    words = heading(text).split()
    return bool(words) and all(look_up(word) is Entry.EVERYDAY and not is_given_name(word) for word in words)


def is_pupils_role(cell: str) -> bool:
    return bool(_PUPIL_ROLE.fullmatch(heading(cell)))


def are_teams(cells: Sequence[str]) -> bool:
    filled = [cell.casefold() for cell in cells if cell]
    repeats = len(filled) >= 4 and 2 <= len(set(filled)) <= len(filled) / 2
    return share(cells, _TEAM.fullmatch) >= 0.8 or (repeats and share(cells, is_given_name) < 0.3)


def what_cells_hold(cells: Sequence[str]) -> str | None:
    """Says what a column holds, where its cells show that it is no column of names."""
    filled = [cell[:200] for cell in cells if cell]
    plain = [bare(cell) for cell in filled]
    if share(plain, lambda cell: re.search(r"\w@\w", cell)) > 0.5:
        return kinds.EMAILS
    if share(plain, lambda cell: re.fullmatch(r"\d{1,4}([-./])\w{1,3}\1\d{2,4}( [\d:]+)?", cell)) > 0.5:
        return kinds.BIRTHDAYS
    if share(plain, lambda cell: re.fullmatch(r"\d{1,2}([.,]\d+)?|100|[\d.,]+ ?(%|/ ?\d+)|[A-F][-+*]", cell)) > 0.5:
        return kinds.MARKS
    if share(plain, is_private) > 0.5:
        return kinds.IDS
    are_roles = share(filled, lambda cell: is_pupils_role(cell) or _ADULT_ROLE.fullmatch(heading(cell))) > 0.7
    if are_roles and not re.search(r"\d", "".join(filled)):
        return kinds.ROLES
    if share(plain, _is_password) >= 0.7 and len(set(plain)) > 1 and share(plain, is_given_name) < 0.7:
        return kinds.PASSWORDS
    return kinds.LOGINS if _are_logins(plain) else None


def _is_password(cell: str) -> bool:
    """Recognises a password as schools make them: "Sunny-Otter", "BraveMango7", or "x7$Kq2pL"."""
    if " " in cell:
        return False
    is_jumble = re.search(r"[!$%&*?#]", cell) and re.search(r"\d", cell) and re.search("[a-z]", cell)
    words = heading(cell).split()
    return bool(is_jumble) or (len(words) > 1 and all(look_up(word) in (Entry.EVERYDAY, Entry.WORD) for word in words))


def _are_logins(cells: list[str]) -> bool:
    stems = [cell.rstrip("0123456789 _-") for cell in cells]
    numbered_names = share(stems, lambda stem: stem.isalpha() and stem.istitle()) > 0.5 and (
        2 * len(set(stems)) <= len(stems) or share(stems, is_given_name) > 0.5
    )  # "Pupil1" and "Ann2" are what somebody chose to call them
    return (
        share(cells, lambda cell: cell.isascii() and _LOGIN.fullmatch(cell)) > 0.6
        and not numbered_names
        and share(cells, _TEAM.fullmatch) < 0.8
    )


def bare(cell: str) -> str:
    """Takes off a list's number or bullet before a name, and an address or id after it."""
    if cell.isalpha():
        return cell
    cell = re.sub(r"\s+[<(\[]?([^\s@]+@\S+\.\w+|#?\d{4,}(?=[)\]]))[>)\]]?$", "", cell[:500])
    return LIST_MARK.sub("", cell) or cell
