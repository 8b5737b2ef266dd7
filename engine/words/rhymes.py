"""Which words rhyme, by the CMU pronouncing dictionary. Nothing is read until a card asks for a rhyme."""

from functools import lru_cache

from engine.words.packed import groups_with

_RHYMES = "rhymes.txt.gz"
"""After a bar come the words that end with a group's sound only in a less usual way of saying them."""


@lru_cache(maxsize=32)
def rhymes_of(word: str) -> frozenset[str]:
    """The words that end like any way of saying this one, itself among them. Empty, if it has no known sound."""
    return frozenset(" ".join(groups_with(word, _RHYMES)).split()) - {"|"}


def plain_rhymes_of(word: str) -> set[str]:
    """Those that rhyme as both are usually said."""
    usual = (line.partition("|")[0].split() for line in groups_with(word, _RHYMES))
    return {other for words in usual if word in words for other in words}


@lru_cache(maxsize=32)
def british_rhymes_of(word: str) -> frozenset[str]:
    """What rhymes in much of Britain and Australia, as "saw" does with "door". Empty, if that adds nothing."""
    return frozenset(" ".join(groups_with(word, "british-rhymes.txt.gz")).split())
