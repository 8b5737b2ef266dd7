"""The awards of a game of Panic."""

from itertools import groupby

from engine.game.awards import best_comeback
from engine.game.views import Award
from engine.panic.table import Table


def awards(table: Table) -> tuple[Award, ...]:
    names, seats = table.setup.players, [play.seat for play in table.plays if play.seat not in table.removed]
    runs = (Award("run", names[seat], len(list(run))) for seat, run in groupby(seats))
    longest = max((run for run in runs if run.amount > 1), key=lambda run: run.amount, default=None)
    return tuple(award for award in (best_comeback(((seat, 1) for seat in seats), names), longest) if award)
