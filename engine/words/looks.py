"""Characters that pass for letters of the English alphabet, from Unicode's list of confusables."""

import unicodedata
from functools import cache

from engine.words.packed import DATA
from engine.words.spelling import without_invisibles


@cache
def _look_alikes() -> dict[int, str]:
    lines = (DATA / "look-alikes.txt").read_text("utf-8").splitlines()
    return {ord(alike): letter for letter, *alikes in map(str.split, lines) for alike in alikes}


def as_it_looks(text: str) -> str:
    """With a plain letter for each Cyrillic, Greek, full-width or ornamental one that looks like it. Accents stay."""
    if text.isascii():
        return text
    table = _look_alikes()
    return unicodedata.normalize("NFKD", without_invisibles(text).translate(table)).translate(table)
