"""Tells what the cells of a class list look like: names, teams, or something else, and splits whole names."""

import gzip
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import takewhile

from appliance.importing.choices import ORDERS, Order
from appliance.importing.preview import Ambiguous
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
SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_PARTICLE = re.compile(
    r"van|von|de[nrl]?|della|d[aiou]|d[ao]s|l[ae]|los|las|te[nr]?|zu|al|el|bin|ibn|mac|mc|st\.?|[’']t|op|het|[yi]|ní|ó",
    re.IGNORECASE,
)
_GOES_BY = re.compile(r"""\s+(?:\(([^\W\d_]+)\)|["“‘']([^\W\d_]+)["”’'])(?=\s|$)""")
_NOTE = re.compile(r"(?<=[^\W\d_])(?: ?[(\[][^()\[\]]{3,}[)\]]| ?[*†]+| [-–—] (\S.*))$")
_TELLS_NO_ORDER = re.compile("[,\u0600-\u06ff]")  # an Arabic name is a chain of given names
_BOTH = [{"order": order} for order in ORDERS]
WRITTEN_SURNAME_FIRST = re.compile(
    "[\u3040-\u9fff\uac00-\ud7af]|^(?:Nguy[eễ]n|Tr[aầ]n|Lê|Le Van|Ph[aạ]m|Ho[aà]ng|Hu[yỳ]nh|Phan|V[uũoõ]|Đ\\w+|Bùi) "
)
"""Chinese, Japanese, Korean and Vietnamese names stay in the order in which they are written."""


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


def order_in(cells: Sequence[str], headed: Order | None) -> Order | None:
    """Says which half comes first in a column of whole names, or None if they have commas or are one word."""
    plain = [cell for cell in cells if not (_TELLS_NO_ORDER.search(cell) or WRITTEN_SURNAME_FIRST.search(cell))]
    names = [words for cell in plain if len(words := without_note(bare(cell)).split()) > 1]
    if not names or have_commas(cells) or share(cells, WRITTEN_SURNAME_FIRST.search) > 0.5:
        return None
    capitals = sum(_is_capitals(words[0]) - _is_capitals(words[-1]) for words in names) / len(names)
    if abs(capitals) > 0.5:
        return "last-first" if capitals > 0 else "first-last"
    votes = [leaning(words[0]) - leaning(words[-1]) for words in names]
    for_first, for_last = sum(vote > 0 for vote in votes), sum(vote < 0 for vote in votes)
    if headed:
        backing, against = (for_last, for_first) if headed == "last-first" else (for_first, for_last)
        if against > max(2, 4 * backing):
            raise Ambiguous("the heading says one order of the names, and they look like the other", _BOTH)
        return headed
    if for_last >= 2 and for_last >= 3 * for_first and 2 * for_last >= len(names):
        return "last-first"
    if for_last > for_first and 4 * for_last >= len(names) > 1:
        raise Ambiguous("the names could have the surname first or last", _BOTH)
    return "first-last"


def have_commas(cells: Sequence[str]) -> bool:
    return share(cells, lambda cell: "," in cell) > 0.6


def _is_capitals(word: str) -> bool:
    return word.isupper() and len(word.rstrip(".")) > 1 and not SUFFIX.fullmatch(word)


def first_and_rest(cell: str, order: Order | None = None) -> tuple[str, str]:
    """Splits a whole name. Before a comma is the surname, whatever the `order`."""
    text, called = without_called(bare(cell))
    parts = [part.strip() for part in text.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes] or [cell]
    if len(parts) > 1:
        first, rest = " ".join(parts[1:]), parts[0]
    else:
        words = parts[0].split()
        in_capitals = words[0].isupper() and len(words[0]) > 3 and words[-1].istitle()  # but not "TJ Roe"
        surname = _surname_length(words) if order == "last-first" or in_capitals else 0
        first = " ".join(words[surname:]) if surname else words[0]
        rest = " ".join(words[:surname] if surname else words[1:])
    return called or first, " ".join(filter(None, (rest, *suffixes)))


def without_called(text: str) -> tuple[str, str]:
    """Takes Theo out of 'Theodore "Theo" Baskett' or "Theodore (Theo)". "(absent)" and "(EAL)" are no names."""
    found = _GOES_BY.search(text)
    if found is None or not (called := found[1] or found[2]).istitle():
        return text, ""
    if found[2] or found.end() < len(text) or leaning(called) > 0:
        return text[: found.start()] + text[found.end() :], called
    return text, ""


def without_note(cell: str) -> str:
    """Takes off what a teacher has put after a name, such as "(EAL)", "- nut allergy" or a star."""
    if not (found := _NOTE.search(cell)):
        return cell
    is_a_name = found[0].strip(" ()") == without_called(cell)[1] or (found[1] and leaning(found[1]))
    return cell if is_a_name else cell[: found.start()]


def _surname_length(words: list[str]) -> int:
    """Counts the leading words that are the surname. It ends at the first given name after it."""
    capitals = len(list(takewhile(lambda word: word.isupper() or word.islower(), words)))
    if 0 < capitals < len(words) and any(map(_is_capitals, words[:capitals])):
        return capitals
    length = len(list(takewhile(_PARTICLE.fullmatch, words[:-2]))) + 1
    while length < len(words) - 1 and (leaning(words[length]) <= 0 or words[length].islower()):
        if re.fullmatch(r"\w\.?", words[length + 1]) and not _PARTICLE.fullmatch(words[length + 1]):
            break  # a middle initial follows the first name
        length += 1
    return length if length < len(words) else 0
