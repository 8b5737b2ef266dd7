"""Who plays each card, who is credited for it and who wins, in the classic game and its three variants."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.game.base import removed_sides
from engine.penguin.facts import Settled
from engine.penguin.setup import PenguinSetup
from engine.penguin.state import Standing
from engine.questions.cards import worth
from engine.values import Seat


def opening(setup: PenguinSetup) -> Standing:
    seats = len(setup.players)
    duel = (setup.starter, (setup.starter + 1) % seats) if setup.variant in ("head-to-head", "elimination") else None
    return Standing(scores=[0] * len(setup.sides), turns=[0] * seats, duel=duel)


def up_for(team: tuple[Seat, ...], standing: Standing) -> Seat | None:
    """Returns who is up: the host's pick, or else the first member of those who have had fewest turns."""
    if standing.excused:
        team = tuple(seat for seat in team if seat not in standing.excused)
    if len(team) < 2:  # as for everyone outside Teams, several times for each view
        return team[0] if team else None
    for picked in reversed(standing.round.picks):
        if picked in team:
            return picked
    return min(team, key=standing.turns.__getitem__)


def playing(setup: PenguinSetup, standing: Standing) -> tuple[Seat, ...]:
    """Returns who plays the present card."""
    return _here(standing.round.lineup, setup, standing) or due_to_play(setup, standing)


def _here(seats: tuple[Seat, ...], setup: PenguinSetup, standing: Standing) -> tuple[Seat, ...]:
    return tuple(seat for seat in seats if seat not in standing.excused) if seats and setup.teams else seats


def due_to_play(setup: PenguinSetup, standing: Standing) -> tuple[Seat, ...]:
    if standing.duel and not standing.tied:
        return standing.duel
    if not setup.teams:
        return standing.tied or tuple(range(len(setup.players)))
    sides = setup.sides
    ups = (up_for(sides[side], standing) for side in standing.tied or range(len(sides)))
    return tuple(seat for seat in ups if seat is not None)


def eligible(setup: PenguinSetup, standing: Standing) -> tuple[Seat, ...]:
    """Returns whose buttons count in the next race for it."""
    missed = {miss.seat for miss in standing.round.misses}
    if setup.teams and not standing.round.lineup:  # a stand-in does not give a team a second try
        missed = {mate for seat in missed for mate in setup.teams[setup.side_of(seat)]}
    heat = _here(standing.round.heat, setup, standing)
    return heat or tuple(seat for seat in playing(setup, standing) if seat not in missed)


def still_in(setup: PenguinSetup, scores: Sequence[int]) -> tuple[int, ...]:
    limit = setup.penalty_limit if setup.variant == "elimination" else None
    return tuple(side for side, score in enumerate(scores) if limit is None or score < limit)


def contenders(setup: PenguinSetup, standing: Standing) -> tuple[int, ...]:
    """Gives the sides that can still win."""
    removed = removed_sides(setup, standing)
    return tuple(side for side in standing.tied or still_in(setup, standing.scores) if side not in removed)


def leaders(setup: PenguinSetup, standing: Standing) -> tuple[int, ...]:
    sides = contenders(setup, standing)
    scores = standing.tie_scores if standing.tied else standing.scores
    best = (min if setup.variant == "elimination" else max)((scores[side] for side in sides), default=0)
    return tuple(side for side in sides if scores[side] == best)


def awarded(setup: PenguinSetup, standing: Standing, ending: Settled, winner: Seat | None) -> Settled:
    """Returns `ending` with all that follows from the present card going to `winner`."""
    if winner is None:
        return replace(ending, winner=None, charged=None, points=0, words=(), duel=standing.duel)
    points, charged, duel = worth(standing.card), setup.side_of(winner), standing.duel
    if duel and not standing.tied:
        head, challenger = duel
        if setup.variant == "elimination":
            charged = challenger if winner == head else head
        scores = tuple(score + points * (side == charged) for side, score in enumerate(standing.scores))
        others = [seat for seat in still_in(setup, scores) if seat != winner]
        duel = winner, min(others, key=lambda seat: (seat - challenger - 1) % len(scores), default=charged)
    return replace(ending, winner=winner, charged=charged, points=points, duel=duel)
