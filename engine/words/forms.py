"""Splits a cell of a teacher's list into the several right answers that are written in it."""

import re
from collections.abc import Iterable
from itertools import islice, product

from engine.words.dictionary import Entry, look_up
from engine.words.spelling import fold, spelt

_LONGEST_ALTERNATIVE = 3
"""The most words that an alternative may have. Between longer parts, a comma or an "or" belongs to a sentence."""
_MOST_FORMS = 32
_OUTSIDE_BRACKETS = r"(?![^(]*\))"
_WORD = r"[^\W\d_]+"
# Each ending of a feminine or a plural, and what it takes the place of: cansado/a, heureux/-se, Lehrer/in.
_CONSONANT = "(?<=[^aeiouy])"
_ENDINGS = {
    "a": f"[oe]|{_CONSONANT}", "as": "[oe]s", "os": "o|as", "o": "a", "i": "[oe]", "e": "o|(?<=[^aeo])",
    "s": "(?<!s)", "es": "(?<=[^aeo])", "x": "(?<=u)", "ora": "or", "esa": "[ée]s", "ana": "[áa]n", "ona": "[óo]n",
    "se": "(?<=eu)[xr]", "euse": "eu[xr]", "rice": "eur|ore", "trice": "teur|tore", "ve": "f", "ive": "if",
    "ne": "(?<=[eo]n)", "enne": "en", "ienne": "ien", "le": "(?<=el)|(?<=il)", "elle": "el|eau", "ère": "er",
    "ière": "ier", "in": "(?<=[dfghrt])", "innen": "(?<=[dfghrt])", "en": _CONSONANT, "n": "(?<=e)",
}  # fmt: skip
_SMALL_WORDS = re.compile(
    "an?|the|s?he|it|his|her|him|e?l|l[aeo]s?|un[aeo]?s?|il|i|gli|d(er|ie|as|en|em)|eine?|er|sie|es|[oa]s?|uma?|"
    "ils|elles?|ell[ao]s?|[mts](on|a)|de|het"
)
"""Articles and pronouns, which are no answer without the rest of their phrase."""
_SET_PHRASES = re.compile(
    r"and/or|(input|on|km|miles?|met(re|er)s?)/(output|off|hr|hour|sec(ond)?)|[^aeiou]+/[^aeiou]+|.* or not\b.*|"
    r"more or less|sooner or later|trick or treat|true or false|now or never|rain or shine|fight or flight|"
    r"truth or dare|all or nothing|give or take|hit or miss|heads or tails|(one|two) or (two|three|more)|"
    r".* or (so|else)|"
    r"(yes|no|si|oui|non|ja|nein), .*|.*, (please|por favor|bitte|s'il .*|sir|madam|senora?|monsieur|madame)"
)


def right_answers(text: str) -> tuple[str, ...]:
    """Splits one cell of a list at its semicolons and slashes.

    >>> right_answers("casa / hogar"), right_answers("el/la artista"), right_answers("AC/DC")
    (('casa', 'hogar'), ('el artista', 'la artista'), ('AC/DC',))
    """
    text = re.sub(rf"(?<=\w)(?:\s*[,/]\s*-|\s+/\s+)({_WORD})\b", _joined_if_an_ending, text)
    parts = filter(None, map(str.strip, re.split(rf"(?:[;；]|(?<!\d)\s/\s|\s/\s(?!\d)){_OUTSIDE_BRACKETS}", text)))
    return tuple(dict.fromkeys(answer for part in parts for answer in _either_side(part))) or (text,)


def listed_forms(text: str) -> list[str]:
    """Gives the cell as it stands and each of its answers, with and without what is in brackets."""
    forms = [text, *right_answers(text)]
    bare = [re.sub(r"(?<![\d)])\([^()\d]*\)", "", form) for form in forms]
    opened = [re.sub(r"(?<=\w)\(-?(\w+)\)", _joined_if_an_ending, form) for form in forms]
    chosen = [one for form in opened if "(" in form for one in _word_by_word(re.sub("[()]", "", form))]
    every = (*forms, *(one for form in (*bare, *opened) for one in right_answers(form)), *chosen)
    return list(dict.fromkeys(filter(None, (" ".join(form.split()) for form in every))))


def words_of(entries: Iterable[str]) -> list[str]:
    """Gives each answer of a list once, as it is `spelt`."""
    forms = (form for entry in entries for form in (listed_forms(entry) if re.search("[/;(]", entry) else (entry,)))
    return list(dict.fromkeys(filter(None, map(spelt, forms))))


def synonyms(text: str) -> list[str]:
    """Splits an answer at commas and at "or", unless it reads as one phrase.

    >>> synonyms("to begin, to start"), synonyms("red, white and blue"), synonyms("Paris, France")
    (['to begin', 'to start'], [], ['Paris'])
    """
    parts = re.split(rf"(?:,? or |(?<!\d),\s*|[，、]){_OUTSIDE_BRACKETS}", text, flags=re.IGNORECASE)
    is_phrase = re.search(r"[?!]| (and|&|y|et|und) ", text) or _SET_PHRASES.fullmatch(fold(text))
    if len(parts) < 2 or is_phrase or any(not 0 < len(part.split()) <= _LONGEST_ALTERNATIVE for part in parts):
        return []
    return parts if " or " in text.lower() else [parts[0], *filter(_stands_alone, parts[1:])]


def _stands_alone(part: str) -> bool:
    """Says whether the part after a comma is an answer. It is not in "Paris, France" or "der Hund, -e"."""
    is_name = part[0].isupper() and look_up(fold(part)) not in (Entry.EVERYDAY, Entry.WORD, None)
    return part[0].isalpha() and not is_name and not part.endswith(".") and not _SMALL_WORDS.fullmatch(part)


def _joined_if_an_ending(found: re.Match[str]) -> str:
    stem = re.split(r"[\W\d]", found.string[: found.start()])[-1]
    is_marked = "-" in found[0] or "(" in found[0] or len(found[1]) == 1
    return f"/{found[1]}" if is_marked and _with_ending(stem, found[1]) else found[0]


def _with_ending(word: str, ending: str) -> str | None:
    replaced = _ENDINGS.get(ending.lower())
    found = re.search(f"(?:{replaced})$", word, re.IGNORECASE) if replaced and len(word) > 2 else None
    if not found:
        return None
    # Spanish drops the accent of the last syllable when it adds another: inglés, inglesa.
    return re.sub("[áéíó](?=[ns]$)", lambda vowel: fold(vowel[0]), word[: found.start()]) + ending


def _choices(word: str) -> list[str]:
    """Gives the words that one with slashes stands for. Capitals, figures and units keep their slash."""
    before, core, after = re.split(rf"({_WORD}(?:['’]?/{_WORD})+)", word, maxsplit=1) if _has_slash(word) else ("",) * 3
    if not core or re.search(r"[\d/]", before + after) or _SET_PHRASES.fullmatch(core.lower()):
        return [word]
    first, *others = core.split("/")
    forms = [first, *(_with_ending(first, other) or other for other in others)]
    is_one_thing = any(form.isupper() and len(form) < 5 for form in forms) or (
        any(len(form) < 2 and form.isascii() for form in forms) and not all(map(_SMALL_WORDS.fullmatch, forms))
    )
    return [word] if is_one_thing else [before + form + after for form in forms]


def _has_slash(word: str) -> bool:
    return re.search(rf"{_WORD}['’]?/{_WORD}", word) is not None


def _word_by_word(text: str) -> list[str]:
    return [" ".join(words) for words in islice(product(*map(_choices, text.split())), _MOST_FORMS)]


def _either_side(text: str) -> list[str]:
    """Splits at a slash with no spaces, which may part two words ("to go/walk") or phrases ("la casa/el hogar")."""
    slashed = [word for word in text.split() if len(_choices(word)) > 1]
    if not slashed or not re.search(f"/{_OUTSIDE_BRACKETS}", text):
        return [text]
    sides = text.split("/")
    has_ending = any(form not in word for word in slashed for form in _choices(word))
    if has_ending or any(_SMALL_WORDS.fullmatch(fold(side)) for side in sides):
        return _word_by_word(text)
    if all(" " in side for side in sides) and _SMALL_WORDS.fullmatch(fold(sides[1].split()[0])):
        return sides
    return [*sides, *_word_by_word(text)]
