"""Draws the letters of the Ice Breakers."""

from collections.abc import Callable
from itertools import cycle
from random import Random

_USUAL = {
    "a": "bcdefghilmnoprstuv", "b": "cdehilorst", "c": "defhilmnoprstuv", "d": "efghilmnoprstuvw",
    "e": "ghilmnoprstuv", "f": "imrs", "g": "hilmnorstu", "h": "lmoprst", "i": "lmnoprstuv", "k": "s", "l": "mnorstu",
    "m": "prst", "n": "orstu", "o": "prstuv", "p": "rstu", "r": "stuv", "s": "tuvw", "t": "uw",
}  # fmt: skip
"""Pairs with a hundred words each way round. They are fixed, so that a seed's draw outlives the dictionary."""


def is_usual_pair(one: str, other: str) -> bool:
    return max(one, other) in _USUAL.get(min(one, other), "")


def draw_pairs(
    pairs: list[tuple[str, str]], count: int, chance: Random, is_good: Callable[[str, str], bool]
) -> list[tuple[str, str]]:
    """A pair with too few answers gives its place to a good one, if there is any. The rest keep their places."""
    order = chance.sample(pairs, len(pairs))
    spare = cycle(pair for pair in reversed(order) if is_good(*pair))
    drawn = (order[place % len(order)] for place in range(count))
    return [pair if is_good(*pair) else next(spare, pair) for pair in drawn]
