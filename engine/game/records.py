"""The bests of a game of races."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from engine.game.views import Record
from engine.timing.race import RaceView
from engine.values import Seat


def best_of(won: Sequence[RaceView], winners: Sequence[Seat | None]) -> tuple[Record, ...]:
    """`won` are the races whose claims count, and `winners` has who took each card or question in turn."""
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
