"""Which words rhyme, by the CMU pronouncing dictionary. Nothing is read until a card asks for a rhyme."""

from functools import cache, lru_cache

from engine.words.packed import unpacked


@cache
def _text(name: str) -> str:
    # A line for each sound that words end with, and a space on each side of each word.
    return "\n" + unpacked(name) + "\n"


def _beside(word: str, name: str) -> frozenset[str]:
    text = _text(name)
    found: set[str] = set()
    place = -1 if " " in word else text.find(f" {word} ")
    while place >= 0:
        end = text.index("\n", place)
        found.update(text[text.rindex("\n", 0, place) : end].split())
        place = text.find(f" {word} ", end)
    return frozenset(found)


@lru_cache(maxsize=32)
def rhymes_of(word: str) -> frozenset[str]:
    """The words that end like any way of saying this one, itself among them. Empty, if it has no known sound."""
    return _beside(word, "rhymes.txt.gz")


@lru_cache(maxsize=32)
def british_rhymes_of(word: str) -> frozenset[str]:
    """What rhymes in much of Britain and Australia, as "saw" does with "door". Empty, if that adds nothing."""
    return _beside(word, "british-rhymes.txt.gz")
