"""Which words rhyme, by the CMU pronouncing dictionary. Nothing is read until a card asks for a rhyme."""

from collections.abc import Iterator
from functools import cache, lru_cache

from engine.words.packed import unpacked


@cache
def _text(name: str) -> str:
    # A line for each sound that words end with, and a space on each side of each word.
    # After a bar come those that end so only in a less usual way of saying them.
    return "\n" + unpacked(name) + "\n"


def _lines_with(word: str, name: str = "rhymes.txt.gz") -> Iterator[str]:
    text, end = _text(name), 0
    while " " not in word and (place := text.find(f" {word} ", end)) >= 0:
        end = text.index("\n", place)
        yield text[text.rindex("\n", 0, place) : end]


@lru_cache(maxsize=32)
def rhymes_of(word: str) -> frozenset[str]:
    """The words that end like any way of saying this one, itself among them. Empty, if it has no known sound."""
    return frozenset(" ".join(_lines_with(word)).split()) - {"|"}


def plain_rhymes_of(word: str) -> set[str]:
    """Those that rhyme as both are usually said."""
    usual = (line.partition("|")[0].split() for line in _lines_with(word))
    return {other for words in usual if word in words for other in words}


@lru_cache(maxsize=32)
def british_rhymes_of(word: str) -> frozenset[str]:
    """What rhymes in much of Britain and Australia, as "saw" does with "door". Empty, if that adds nothing."""
    return frozenset(" ".join(_lines_with(word, "british-rhymes.txt.gz")).split())
