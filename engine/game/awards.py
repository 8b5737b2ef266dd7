"""What the podium says of a game beyond its scores."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from engine.game.views import Award, Record
from engine.timing.race import RaceView
from engine.values import Seat

_LEAST_COMEBACK = 2


def best_comeback(gains: Iterable[tuple[int, int]], names: Sequence[str]) -> Award | None:
    """Finds who came from furthest behind to lead. Each gain is a side and its points, in the order of play."""
    scores, deficits, best = [0] * len(names), [0] * len(names), (0, 0)
    for side, points in gains:
        scores[side] += points
        top = max(scores)
        if scores[side] == top and scores.count(top) == 1:
            best, deficits[side] = max(best, (deficits[side], side), key=lambda found: found[0]), 0
        deficits = [max(deficit, top - score) for deficit, score in zip(deficits, scores, strict=True)]
    return Award("comeback", names[best[1]], best[0]) if best[0] >= _LEAST_COMEBACK else None


def places_by(keys: Sequence[Any]) -> tuple[int, ...]:
    """Returns each side's place, counted from 1. The lowest key is first, and equal keys share a place."""
    in_order = sorted(keys)
    return tuple(1 + bisect_left(in_order, key) for key in keys)


def best_of(won: Sequence[RaceView], winners: Sequence[Seat | None]) -> tuple[Record, ...]:
    """Returns a game's records, from the races that were `won` and the `winners` of each card in turn."""
    fastest = [Record("fastest", race.first[0], race.reaction_us) for race in won if race.reaction_us is not None]
    closest = [Record("closest", race.first[0], race.margin_us) for race in won if race.margin_us is not None]
    streaks = [Record("streak", seat, len(list(run))) for seat, run in groupby(winners) if seat is not None]
    amount = attrgetter("amount")
    bests = (
        min(fastest, key=amount, default=None),
        min(closest, key=amount, default=None),
        max((streak for streak in streaks if streak.amount > 1), key=amount, default=None),
    )
    return tuple(best for best in bests if best)
