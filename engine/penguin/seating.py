"""Who is really at the table, and so who plays the next card and who votes."""

from collections.abc import Collection, Iterator, Sequence

from engine.penguin import variants
from engine.penguin.facts import Lineup, Picked
from engine.penguin.setup import PenguinSetup
from engine.penguin.state import Standing
from engine.values import Button, Seat


def stand_ins(setup: PenguinSetup, standing: Standing, away: Collection[Seat]) -> Iterator[Picked]:
    """Picks a team-mate for each team member who is up but away."""
    for team in setup.teams:
        here = tuple(seat for seat in team if seat not in away)
        if here and variants.up_for(team, standing) not in here:
            yield Picked(min(here, key=standing.turns.__getitem__))


def lineup(setup: PenguinSetup, standing: Standing, away: Collection[Seat], gone: Collection[Seat]) -> Lineup | None:
    """Gives a change to who plays the next card, if one is needed.

    Head to Head passes over those who are `away`. Elimination does not, since it would spare them their penalties.
    """
    due = variants.due_to_play(setup, standing)
    if standing.duel and not standing.tied:
        still_in = variants.still_in(setup, standing.scores)
        passed_over = gone if setup.variant == "elimination" else away
        choices = ({*passed_over, *_silent_challenger(standing)}, passed_over, gone)
        able = ([seat for seat in still_in if seat not in skipped] for skipped in choices)
        seats = next((_pair(standing.duel, here, len(setup.players)) for here in able if len(here) > 1), due)
    else:
        seats = tuple(seat for seat in due if seat not in gone) or due
    return None if seats == variants.playing(setup, standing) else Lineup(seats)


def fair_turns(setup: PenguinSetup, standing: Standing, seat: Seat, away: Collection[Seat]) -> int:
    """Returns the turns that someone who comes to a team counts as having had, so that they catch up on none."""
    mates = (standing.turns[mate] for mate in setup.sides[setup.side_of(seat)] if mate != seat and mate not in away)
    return max(standing.turns[seat], min(mates, default=0))


def _silent_challenger(standing: Standing) -> tuple[Seat, ...]:
    """Returns the challenger of a duel in which neither slapped, so that two idlers cannot hold the game up."""
    last = standing.plays[-1] if standing.plays else None
    return last.settled.playing[1:] if last and last.settled.how == "nobody" and not last.round.misses else ()


def _pair(duel: tuple[Seat, Seat], here: list[Seat], seats: int) -> tuple[Seat, ...]:
    head, challenger = duel
    in_turn = sorted(here, key=lambda seat: (seat != head, (seat - challenger) % seats))
    return tuple(in_turn[:2])


def voters(
    setup: PenguinSetup, buttons: Sequence[Button | None], claimant: Seat, away: Collection[Seat]
) -> dict[Button, int]:
    """Returns the buttons of the other sides that are here, each with its side."""
    own = setup.side_of(claimant)
    others = ((side, seat) for side, seats in enumerate(setup.sides) if side != own for seat in seats)
    return {button: side for side, seat in others if seat not in away and (button := buttons[seat]) is not None}
