"""Takes the fillers, stutters and stray spaces out of what was heard."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

HESITATIONS = frozenset({"ah", "er", "erm", "hmm", "mm", "oh", "uh", "um"})
FILLERS = HESITATIONS | {"a", "an", "and", "the"}
_GIVING_UP = frozenset({"i don't know", "don't know", "i dunno", "no idea", "i have no idea", "i forget", "i forgot"})
_MOST_PIECES = 3


class Said(NamedTuple):
    """A word of an answer, and the `place` of its first piece in what was heard."""

    text: str
    place: int


def tidied(heard: Sequence[str], count: int, is_word: Callable[[str], object], repeats: int = 1) -> list[Said]:
    """Drops fillers and stutters, and joins pieces while there are more words than the `count` asked for.

    >>> [said.text for said in tidied("um sun flower sun flower".split(), 1, "sunflower".__eq__)]
    ['sunflower']
    """
    every = [Said(text, place) for place, text in enumerate(heard)]
    words = _without_stutters([said for said in every if said.text not in FILLERS] or every[:1], repeats)
    for length in range(_MOST_PIECES, 1, -1):
        for start in range(len(words)):
            pieces = words[start : start + length]
            joined = "".join(piece.text for piece in pieces)
            spare = len(words) - length + 1 - count
            if len(pieces) < length or spare < 0:
                continue
            # In "table, no, table" the speaker has changed their mind, and has not said "notable".
            changes_mind = spare and start and pieces[0].text == "no" and words[start - 1].text != joined
            if not changes_mind and is_word(joined):
                words[start : start + length] = [Said(joined, pieces[0].place)]
    return _without_stutters(words, repeats)


def gives_up(heard: Sequence[str]) -> bool:
    return " ".join(text for text in heard if text not in FILLERS) in _GIVING_UP


def _without_stutters(words: list[Said], repeats: int) -> list[Said]:
    return [said for _, run in groupby(words, lambda said: said.text) for said in list(run)[:repeats]]
