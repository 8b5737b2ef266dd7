"""Splits a whole name into the name that a child is called by, and the rest."""

import re
from collections.abc import Sequence
from itertools import takewhile

from appliance.importing.choices import ORDERS, Order
from appliance.importing.preview import Ambiguous
from appliance.importing.rosters.names import bare, leaning
from appliance.importing.tables import share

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
