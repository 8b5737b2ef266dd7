"""Which words rhyme, by the CMU pronouncing dictionary. Nothing is read until a card asks for a rhyme."""

from functools import cache, lru_cache

from engine.words.packed import unpacked


@cache
def _text() -> str:
    # A line for each sound that words end with, and a space on each side of each word.
    return "\n" + unpacked("rhymes.txt.gz") + "\n"


@lru_cache(maxsize=64)
def rhymes_of(word: str) -> frozenset[str]:
    """The words that end like any way of saying this one, itself among them. Empty, if it has no known sound."""
    text = _text()
    found: set[str] = set()
    place = text.find(f" {word} ") if word.isalpha() else -1
    while place >= 0:
        end = text.index("\n", place)
        found.update(text[text.rindex("\n", 0, place) : end].split())
        place = text.find(f" {word} ", end)
    return frozenset(found)
