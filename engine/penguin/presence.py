"""Who is really at the table, and so who plays the next card and who votes."""

from collections.abc import Collection, Iterator, Sequence

from engine.penguin import variants
from engine.penguin.facts import Lineup, Picked
from engine.penguin.setup import PenguinSetup
from engine.penguin.standing import Standing
from engine.values import SECOND, Button, Nanos, Seat

IDLE_CARDS, IDLE_TIME = 2, 20 * SECOND
"""Someone is idle after this many of their own cards with no press, if that took at least this long."""


class Activity:
    def __init__(self) -> None:
        self._last: dict[Seat, tuple[Nanos, int]] = {}

    def note(self, seat: Seat, standing: Standing, now: Nanos) -> None:
        self._last[seat] = now, standing.turns[seat] + standing.is_in_play

    def idle(self, standing: Standing, now: Nanos) -> frozenset[Seat]:
        return frozenset(
            seat
            for seat, (at, turns) in self._last.items()
            if standing.turns[seat] - turns >= IDLE_CARDS and now - at >= IDLE_TIME
        )


def stand_ins(setup: PenguinSetup, standing: Standing, away: Collection[Seat]) -> Iterator[Picked]:
    """A team member who is away gives up the turn to a team-mate."""
    for team in setup.teams:
        here = tuple(seat for seat in team if seat not in away)
        if here and variants.up_for(team, standing) not in here:
            yield Picked(min(here, key=standing.turns.__getitem__))


def lineup(setup: PenguinSetup, standing: Standing, away: Collection[Seat], gone: Collection[Seat]) -> Lineup | None:
    """A change to who plays the next card, if one is needed. Only a duel passes over those who are merely away."""
    due = variants.due_to_play(setup, standing)
    if standing.duel and not standing.tied:
        still_in = variants.still_in(setup, standing.scores)
        able = ([seat for seat in still_in if seat not in skipped] for skipped in (away, gone))
        seats = next((_pair(standing.duel, here, len(setup.players)) for here in able if len(here) > 1), due)
    else:
        seats = tuple(seat for seat in due if seat not in gone) or due
    return None if seats == variants.playing(setup, standing) else Lineup(seats)


def fair_turns(setup: PenguinSetup, standing: Standing, seat: Seat, away: Collection[Seat]) -> int:
    """Someone who comes to a team takes their place in its order, and does not catch up on the turns before."""
    mates = (standing.turns[mate] for mate in setup.sides[setup.side_of(seat)] if mate != seat and mate not in away)
    return max(standing.turns[seat], min(mates, default=0))


def _pair(duel: tuple[Seat, Seat], here: list[Seat], seats: int) -> tuple[Seat, ...]:
    head, challenger = duel
    in_turn = sorted(here, key=lambda seat: (seat != head, (seat - challenger) % seats))
    return tuple(in_turn[:2])


def voters(
    setup: PenguinSetup, buttons: Sequence[Button | None], claimant: Seat, away: Collection[Seat]
) -> dict[Button, int]:
    """The buttons of the other sides that are here, each with its side."""
    own = setup.side_of(claimant)
    others = ((side, seat) for side, seats in enumerate(setup.sides) if side != own for seat in seats)
    return {button: side for side, seat in others if seat not in away and (button := buttons[seat]) is not None}
