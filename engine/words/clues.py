"""Compares what a pupil gave with the right answers to a clue, in any alphabet."""

import re
import unicodedata
from functools import lru_cache

from engine.words.lists import LONGEST_CLUE
from engine.words.spelling import fold, without_invisibles

_CLOSE, _CLOSE_IN_THREE = 0.75, 0.66
"""The share of letters in common, in order: one slip in a word of four, or two in one of eight."""
_MOST_COMPARED = 20
# A keyboard chooses the apostrophe, and the Turkish dotless i has a plain I for its capital.
_ONE_SIGN = str.maketrans("’‘ʼ`–—‐−ı", "''''----i")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# Signs count where they are part of a number: -3, 2.5, 10:30.
_PUNCTUATION = r"[!?¡¿;\"“”„«»()。、「」؟،।]|(?<!\d)[.,:]|[.,:](?!\d)|(?<=[^\W\d])-|^'|'$"


def right_answers(text: str) -> tuple[str, ...]:
    """The answers that one cell of a list holds.

    >>> right_answers("casa / hogar"), right_answers("km/h")
    (('casa', 'hogar'), ('km/h',))
    """
    parts = re.split(r"(?:[;；]|\s/\s|(?<=[^\W\d]{2})\s?/\s?(?=[^\W\d]{2}))(?![^(]*\))", text)
    return tuple(dict.fromkeys(filter(None, map(str.strip, parts)))) or (text,)


def is_right(text: str, answers: tuple[str, ...], accents: bool) -> bool:
    """Several right answers at once, as in "casa / hogar", are right too."""
    forms = _forms(answers, accents)
    if accents and text.isupper():  # ß has no capital on most keyboards
        forms |= {form.replace("ß", "ss") for form in forms}
    return _compared(text, accents) in forms or all(_compared(part, accents) in forms for part in right_answers(text))


def is_close(text: str, answers: tuple[str, ...]) -> bool:
    """A slip of spelling or of an accent, or a phrase with its first word wrong or missing, such as an article."""
    from difflib import get_close_matches  # here, since most games have no clues

    answers = answers[:_MOST_COMPARED]
    given, forms = _compared(text, False), _forms(answers, False)
    if len(given) > LONGEST_CLUE:
        return False
    rests = {_without_article(answer) for whole in answers for answer in right_answers(whole)}
    swapped = (given[:n] + given[n + 1] + given[n] + given[n + 2 :] for n in range(len(given) - 1))
    return (
        _without_article(text) in rests
        or not forms.isdisjoint(swapped)
        or bool(get_close_matches(given, forms, 1, _CLOSE_IN_THREE if len(given) == 3 else _CLOSE))
    )


def _without_article(text: str) -> str:
    return _compared(re.sub(r"^\s*[^\W\d]{1,3}[ '’](?=\w{3})", "", text), False)


@lru_cache(maxsize=8)
def _forms(answers: tuple[str, ...], accents: bool) -> frozenset[str]:
    """What is in brackets may be left out, and where accents do not matter "ue" may stand for "ü"."""
    written = {part for answer in answers for part in (answer, *right_answers(answer))}
    written |= {re.sub(r"(?<![\d)])\([^()\d]*\)", "", answer) for answer in written}
    if not accents:
        written |= {answer.lower().translate(_UMLAUTS) for answer in written}
    return frozenset(filter(None, (_compared(answer, accents) for answer in written)))


def _compared(text: str, accents: bool) -> str:
    text = unicodedata.normalize("NFKC", without_invisibles(text).replace("´", "'"))
    text = _folded_case(text, accents).replace("i\u0307", "i").translate(_ONE_SIGN)
    text = "".join(text.split())
    bare = re.sub(_PUNCTUATION, "", text)
    # The answer may itself be a punctuation mark.
    return (unicodedata.normalize("NFC", bare) if accents else fold(bare)) or text


def _folded_case(text: str, keeps_sharp_s: bool) -> str:
    return "ß".join(part.casefold() for part in text.lower().split("ß")) if keeps_sharp_s else text.casefold()
