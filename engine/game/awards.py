"""What the podium says of a game beyond its scores."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any

from engine.game.views import Award

_LEAST_COMEBACK = 2


def best_comeback(gains: Iterable[tuple[int, int]], names: Sequence[str]) -> Award | None:
    """The furthest that anyone was behind, and then led. Each gain is a side and its points, in the order of play."""
    scores, deficits, best = [0] * len(names), [0] * len(names), (0, 0)
    for side, points in gains:
        scores[side] += points
        top = max(scores)
        if scores[side] == top and scores.count(top) == 1:
            best, deficits[side] = max(best, (deficits[side], side), key=lambda found: found[0]), 0
        deficits = [max(deficit, top - score) for deficit, score in zip(deficits, scores, strict=True)]
    return Award("comeback", names[best[1]], best[0]) if best[0] >= _LEAST_COMEBACK else None


def places_by(keys: Sequence[Any]) -> tuple[int, ...]:
    """Each side's place, counted from 1. The lowest key is first, and equal keys share a place."""
    in_order = sorted(keys)
    return tuple(1 + bisect_left(in_order, key) for key in keys)
