"""Works out what can be told about a word from its letters alone."""

import re
import unicodedata

_SIGNS = str.maketrans("’–‐", "'--")
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}) | _SIGNS
_AROUND = " .,;:!?¡¿\"'“”‘"
_KEPT = "\ue000"
"""A character for private use, which stands in for Ñ while accents are taken off."""
# Marks that a writer may leave out. Those of Japanese, Hindi or Thai, and that of the Russian й, make another letter.
_ACCENTS = (
    "(?<![\u0400-\u052f])[\u0300-\u036f]+|[\u0300\u0301]|(?<=\u0435)\u0308"  # Latin, Greek; Cyrillic stress and ё
    "|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u0652\u0670]"  # the vowel points of Hebrew and Arabic
)
# Unicode's "default ignorable" characters that are not format characters, and the blank of Braille.
_DRAWN_AS_NOTHING = (
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U0001d159\U000e0000-\U000e0fff]"
)
_UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_LARGE = ["hundred", "thousand", "million", "billion", "trillion", "quadrillion", "quintillion", "sextillion"]
_CARDINALS = ["zero", *_UNITS, *_TEENS, *_TENS, *_LARGE, "septillion", "octillion", "nonillion", "decillion"]
_ORDINALS = ["first", "second", "third", "fifth", "eighth", "ninth", "twelfth"] + [
    re.sub("y$", "ie", cardinal) + "th" for cardinal in _CARDINALS
]
_CARDINAL = "(?:" + "|".join(_CARDINALS) + ")"
_NUMBER = rf"(?:{_CARDINAL}[- ]?(?:and[- ])?)*(?:{_CARDINAL}|{'|'.join(_ORDINALS)})|\d[\d,. ]*(?:st|nd|rd|th)?"
_TWO_SENSES = frozenset({"first", "second", "dozen", "nought", "naught", "zillion", "googol"})
_NUMBER_PLURALS = frozenset(re.sub("y$", "ie", re.sub("x$", "xe", word)) + "s" for word in _CARDINALS + _ORDINALS)
_ENDINGS = (("ies", "y"), ("ied", "y"), ("ier", "y"), ("iest", "y"), ("ves", "f"), ("ves", "fe"), ("s", ""), ("'s", ""))
_IRREGULAR = {
    "children": "child", "feet": "foot", "geese": "goose", "men": "man", "mice": "mouse", "oxen": "ox",
    "teeth": "tooth", "women": "woman", "ran": "run", "ate": "eat", "went": "go", "swam": "swim", "sang": "sing",
    "flew": "fly", "took": "take", "gave": "give", "made": "make", "came": "come", "wrote": "write", "sat": "sit",
}  # fmt: skip


def without_invisibles(text: str) -> str:
    return "".join(c for c in re.sub(_DRAWN_AS_NOTHING, "", text) if unicodedata.category(c) != "Cf")


def fold(text: str) -> str:
    """Gives the form in which English words are looked up: lower case, with no accents and nothing around it.

    >>> fold(" Café!"), fold("Fuß"), fold("мой"), fold("かぎ")
    ('cafe', 'fuss', 'мой', 'かぎ')
    """
    if not text.isascii():
        marked = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
        text = unicodedata.normalize("NFC", re.sub(_ACCENTS, "", without_invisibles(marked)))
    return " ".join(text.lower().split()).strip(_AROUND)


def unaccented(text: str) -> str:
    """Folds a text but for Ñ, which is a letter of its own.

    >>> unaccented("Compañía")
    'compañia'
    """
    if text.isascii():
        return fold(text)
    kept = re.sub("[ñÑ]", _KEPT, unicodedata.normalize("NFC", text.replace(_KEPT, "")))
    return fold(kept).replace(_KEPT, "ñ")


def spelt(text: str) -> str:
    """Gives a word as it is kept and shown: in lower case, with its accents and with nothing around it.

    >>> spelt(" Café!")
    'café'
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", without_invisibles(text)).translate(_SIGNS)
    return " ".join(text.lower().replace("i\u0307", "i").split()).strip(_AROUND)


def number_name(number: int) -> str:
    """Names a number from 1 to 99."""
    tens, units = divmod(number, 10)
    if tens < 2:
        return (_UNITS + _TEENS)[number - 1]
    return _TENS[tens - 2] + (f"-{_UNITS[units - 1]}" if units else "")


def is_number(word: str) -> bool:
    return word not in _TWO_SENSES and re.fullmatch(_NUMBER, word) is not None


def may_be_number(word: str) -> bool:
    """Says whether this is a number word with another everyday sense, such as "second" or "hundreds"."""
    return word in _TWO_SENSES or (word in _NUMBER_PLURALS and word != "seconds")


def possible_stems(word: str) -> set[str]:
    """Lists what a word could be a form of. Some of these are no words: the caller checks."""
    stems = {word[: -len(ending)] + restored for ending, restored in _ENDINGS if word.endswith(ending)}
    if word.endswith("ss"):
        stems.clear()
    if re.search("(s|x|z|ch|sh|o)es$", word):
        stems.add(word[:-2])
    if found := re.fullmatch("(.*[aeiouy].*)(ed|ing|est)", word):
        root = found[1]
        # A short root doubles its last letter ("hopping"), so "hoping" can only come from "hope".
        if not re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", root):
            stems.add(root)
        stems.add(root[:-1] if root[-2:-1] == root[-1] else root + "e")
    return {stem for stem in stems if len(stem) > 1} | ({_IRREGULAR[word]} if word in _IRREGULAR else set())
