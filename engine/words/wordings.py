"""Writes English in one way, so that two wordings of one answer come out the same."""

import re

from engine.words.dictionary import look_up
from engine.words.packed import groups_with
from engine.words.spelling import number_name

_SIGNS = {"&": " and ", "%": " percent ", "°": " degrees "}
_SHORT_FOR = {
    "can't": "can not", "won't": "will not", "shan't": "shall not", "let's": "let us", "ok": "okay", "mr": "mister",
    "dr": "doctor", "mt": "mount", "1/2": "half", "1/4": "quarter", "1/3": "third", "3/4": "three quarters",
    "negative": "minus", "nought": "zero",
}  # fmt: skip
_CONTRACTED = {"n't": " not", "'m": " am", "'re": " are", "'ve": " have", "'ll": " will"}
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth"}
_SHORTEST = frozenset(
    re.findall(
        r"\w+",
        "a i am an as at ax be by ca do dr go he hi if in is it me mr mt my no of ok on or ox so to tv up us we wo",
    )
)
_POWERS = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_FIGURE = r"(-?)(0|[1-9]\d{0,11})(?:\.(\d+)|(st|nd|rd|th))?"


def is_english(text: str) -> bool:
    """Whether the dictionary has each of its words. It knows "le" and "la" too, so the shortest are listed here."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"n't\b|'\w*|(?<=\d)(st|nd|rd|th)\b", "", text))
    return all(look_up(word) if len(word) > 2 else word in _SHORTEST for word in words)


def plainly(text: str) -> str:
    """Spells out the figures, signs and contractions of a text in lower case, in American spelling.

    >>> plainly("the harbour's 21 boats & 1,100 gulls don't")
    "the harbor's twenty-one boats and one thousand one hundred gulls do not"
    """
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text).translate(str.maketrans(_SIGNS))
    text = " ".join(_plain_word(word.strip(".,!?")) for word in text.split())
    text = re.sub(r"\b(hundred|thousand|million) and\b", r"\1", text)
    text = re.sub(r"^(?:a )?(?=(?:hundred|thousand|[mb]illion)\b)", "one ", text)
    return re.sub(r"^(?:one|a)[ -](?=(?:half|third|quarter)$)", "", text)


def _plain_word(word: str) -> str:
    if word in _SHORT_FOR:
        return _SHORT_FOR[word]
    if figure := re.fullmatch(_FIGURE, word):
        sign, whole, decimals, ordinal = figure.groups()
        point = ["point", *(_in_words(int(digit)) for digit in decimals)] if decimals else []
        name = " ".join([*["minus"] * len(sign), _in_words(int(whole)), *point])
        return re.sub("[a-z]+$", lambda last: _ordinal(last[0]), name) if ordinal else name
    word = re.sub("(n't|'m|'re|'ve|'ll)$", lambda short: _CONTRACTED[short[0]], word)
    word = re.sub("^(it|s?he|that|what|t?here|where|who|how)'s$", r"\1 is", word)
    return re.sub("[a-z]{3,}", lambda part: _american(part[0]), word)


def _american(word: str) -> str:
    return next((group.split()[0] for group in groups_with(word, "spellings.txt.gz")), word)


def _in_words(number: int) -> str:
    for power, name in _POWERS:
        if number >= power:
            many, rest = divmod(number, power)
            return f"{_in_words(many)} {name}" + (f" {_in_words(rest)}" if rest else "")
    return number_name(number) if number else "zero"


def _ordinal(name: str) -> str:
    return _ORDINALS.get(name) or re.sub("ve$", "f", re.sub("y$", "ie", name)) + "th"
