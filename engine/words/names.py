"""The names that people give themselves, which the whole room will see."""

import unicodedata

from engine.words.rude import is_rude
from engine.words.spelling import fold, without_invisibles


def visible(name: str) -> str:
    """Without what cannot be seen, and with single spaces. Empty, if nothing of it would show."""
    shown = " ".join(without_invisibles(unicodedata.normalize("NFC", name)).split())
    return "" if all(unicodedata.category(character)[0] in "CMZ" for character in shown) else shown


def same_name(one: str, other: str) -> bool:
    """Whether the two would be taken for each other on a screen."""
    return look_of(one) == look_of(other)


def look_of(name: str) -> str:
    """Equal for names that look the same, to find one among many."""
    return unicodedata.normalize("NFKC", visible(name)).casefold()


def is_rude_name(name: str) -> bool:
    return any(map(is_rude, fold(name).split()))
