"""The names that people give themselves, which the whole room will see."""

import re
import unicodedata
from itertools import pairwise

from engine.words.dictionary import Entry, as_it_looks, look_up
from engine.words.rude import (
    has_borrowed_phrase,
    has_entry,
    has_rude_sign,
    is_borrowed,
    is_in_bad_company,
    is_listed,
    is_rude_pair,
    is_rude_word,
    is_spread_out,
    is_variant,
    readings,
)
from engine.words.spelling import fold, spelt, without_invisibles

# These shape an emoji, or a name in Persian or Sinhala, and do nothing beside Latin, Greek or Cyrillic letters.
_SHAPERS = "((?<=[\u0600-\u0dff\u2600-\u27ff\ufe0f\U0001f000-\U0001faff])(?:\ufe0f|[\u200c\u200d](?=[^\0-\u05ff])))"
_HEAPED_ACCENTS = "(?<=[\u0300-\u036f]{2})[\u0300-\u036f]+"
_IN_SYLLABLES = r"(?<!\S)([A-Z][a-z]+)-([a-z]+)(?!\S)"
"""A Korean or Chinese given name is one word, though a hyphen parts its syllables."""
_DISGUISED = r"(?i)(?<!\S)\S*?[a-z][\d$@!*|]+[a-z]\S*"

_SHORTEST_BORROWED, _LONGEST_DOUBTFUL = 6, 7
"""A listed word may be a name elsewhere. The shortest always pass, and the next with a capital or beside a name."""


def visible(name: str) -> str:
    """Returns a name with single spaces and without what cannot be seen. It is empty if nothing would show."""
    parts = re.split(_SHAPERS, name)
    parts[::2] = map(without_invisibles, parts[::2])
    shown = re.sub(_HEAPED_ACCENTS, "", unicodedata.normalize("NFC", " ".join("".join(parts).split())))
    return "" if all(unicodedata.category(character)[0] in "CMZ" for character in shown) else shown


def look_of(name: str) -> str:
    """Returns a key that is equal for names which would be taken for each other on a screen."""
    return " ".join(map(_look_of_word, without_invisibles(name).split()))


def _look_of_word(word: str) -> str:
    seen = as_it_looks(word)
    if any(letter.isalpha() and not letter.isascii() for letter in seen) and not re.search("[A-Za-z]", word):
        return unicodedata.normalize("NFKD", word).casefold()  # it is plainly in another alphabet
    if not seen.isupper():  # "AIex", "BiII"
        seen = re.sub("(?<=[A-Za-z])(?<!Mc)(?<!Mac)I", "l", seen)
    return re.sub("(?<=[a-z])0(?=[a-z])", "o", seen.casefold())


def is_rude_name(name: str) -> bool:
    """Says whether a name is rude. A rude word may be somebody's name, if plainly written and in no bad company.

    >>> [is_rude_name(name) for name in ("Dick", "Sam van Dyke", "Kshitij", "BigDick", "d1ck", "s h i t")]
    [False, False, False, True, True, True]
    """
    if is_listed("spared", re.sub("[ '-]", "", name.lower())):
        return False
    name = re.sub(_IN_SYLLABLES, r"\1\2", name)
    own = re.split(r"[\s\d.,!_-]+", spelt(name))
    if any(not word.isascii() and is_borrowed("foreign", word) for word in own) or has_borrowed_phrase("foreign", own):
        return True
    plain = re.findall("[a-z]+", fold(name)) if as_it_looks(name) == unicodedata.normalize("NFD", name) else []
    capitalised = {fold(word) for word in re.findall(r"[^\W\d_]+", name) if word.istitle()}
    surnames = {word for word in plain if _is_surname(word) or (word in capitalised and _only_seems_rude(word))}
    excused = set(filter(_is_doubtful, plain))
    # U+202E shows what follows it from right to left.
    shown = (name, name[::-1]) if "\u202e" in name else (name,)
    ways = (words for text in shown for words in readings(text))
    # Nobody's name has a digit or a sign inside it, so such a word is judged as an answer is.
    disguised = (word for found in re.findall(_DISGUISED, name) for words in readings(found) for word in words)
    return (
        has_rude_sign(name)
        or any(_is_prank(words, excused, surnames) for words in ways)
        or any(len(word) > 3 and word not in plain and is_variant(word) for word in disguised)
    )


def _is_surname(word: str) -> bool:
    """Says whether a word is a listed surname, or is built like one and has no swearing or prank in it."""
    if is_listed("surnames", word):
        return True
    if not is_listed("surname-shapes", word) or has_entry("anywhere", word) or has_entry("joined", word):
        return False
    is_known = any(is_listed(section, word) for section in ("words", "phrases", "names", "foreign", "misspelt"))
    return not (is_known or is_borrowed("english", word) or is_in_bad_company("short", word))


def _only_seems_rude(word: str) -> bool:
    """Says whether a word that is written as a name has nothing against it but what many real names have."""
    if any(is_listed(section, word) for section in ("names", "foreign", "misspelt", "given", "family")):
        return False
    is_known = len(word) > _SHORTEST_BORROWED and _is_borrowed(word)
    return not (is_known or is_rude_word(word, as_a_name=True) or _is_joined_prank(word))


def _is_prank(words: list[str], excused: set[str], surnames: set[str]) -> bool:
    others = [word for word in words if word in surnames or word not in excused]
    if any(_is_prank_word(word) for word in others if word not in surnames):
        return True
    if is_spread_out(words, "phrases") or is_spread_out(words, "names"):
        return True
    if has_borrowed_phrase("english", words) or has_borrowed_phrase("foreign", words):
        return True
    if any(_is_rude_alone(word) for word in words if word not in surnames) and not any(map(_may_be_a_name, others)):
        return True
    return any(
        (_is_doubtful(second) and (is_listed("before", first) or _is_doubtful(first) or "is" in words))
        or (_is_doubtful(first) and is_listed("after", second))
        or (len(first + second) > _LONGEST_DOUBTFUL and is_rude_pair(first, second) and not _may_be_a_name(second))
        for first, second in pairwise(words)
    )


def _is_doubtful(word: str) -> bool:
    return is_listed("given", word) or _is_rude_alone(word)


def _is_rude_alone(word: str) -> bool:
    if is_listed("family", word):
        return True
    is_certain = any(is_listed(section, word) for section in ("words", "names", "foreign"))
    return len(word) <= _LONGEST_DOUBTFUL and _is_borrowed(word) and not is_certain


def _is_borrowed(word: str) -> bool:
    if len(word) < _SHORTEST_BORROWED and word.isascii():
        return is_listed("misspelt", word) and is_listed("unnamelike", word)
    is_misspelt = is_listed("misspelt", word) and not look_up(word)
    return is_misspelt or is_borrowed("english", word) or is_borrowed("foreign", word)


def _is_prank_word(word: str) -> bool:
    is_known = is_listed("names", word) or is_listed("foreign", word) or _is_borrowed(word)
    return is_known or is_rude_word(word) or _is_joined_prank(word)


def _is_joined_prank(word: str) -> bool:
    sections = ("given", "short") if len(word) > _LONGEST_DOUBTFUL else ("given",)
    return any(is_in_bad_company(section, word) for section in sections) and not look_up(word)


def _may_be_a_name(word: str) -> bool:
    return len(word) > 1 and (is_listed("everyday-names", word) or look_up(word) not in (Entry.EVERYDAY, Entry.WORD))
