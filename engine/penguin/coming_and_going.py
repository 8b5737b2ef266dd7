"""Players who join a game that is under way, leave it, or come back to it."""

from collections.abc import Sequence

from engine.penguin import presence, variants
from engine.penguin.facts import Excused, Left, Lineup, Removed, Rescored, Seated
from engine.penguin.phases import FaceDown, Racing, Waiting
from engine.penguin.setup import PenguinSetup
from engine.penguin.table import Table
from engine.values import Button, Nanos, Seat


def join(table: Table, name: str, button: Button, now: Nanos) -> None:
    if button not in table.buttons:
        _add_seat(table, name, button)
    seat = table.buttons.index(button)
    table.ledger.record(Seated(seat, presence.fair_turns(table.setup, table.standing, seat, table.away())))
    table.cue = table.cue.then("seat", seat)
    _line_up_again(table, now)


def leave(table: Table, button: Button, now: Nanos) -> None:
    for seat in _seats_at(table, button):
        table.ledger.record(Left(seat))
    _line_up_again(table, now)


def remove(table: Table, seat: Seat, now: Nanos) -> None:
    if any(seat == removed for _, removed in table.standing.removed):
        return
    was_over = table.standing.ended is not None
    table.ledger.record(Left(seat))
    table.ledger.record(Removed(seat))
    table.tidy()
    if table.standing.ended and not was_over:
        table.carry_on(now)
    else:
        _line_up_again(table, now)


def reseat(table: Table, setup: PenguinSetup, away: tuple[Seat, ...], now: Nanos) -> None:
    before = table.setup
    seats = range(len(setup.players))
    moved = [seat for seat in seats if seat >= len(before.players) or before.side_of(seat) != setup.side_of(seat)]
    table.seat(setup, table.ledger.journal)
    excuse(table, away, now, moved)


def excuse(table: Table, away: tuple[Seat, ...], now: Nanos, moved: Sequence[Seat] = ()) -> None:
    """Whoever is back, or has `moved` into a team, takes their place in its order. It counts for the card in play."""
    coming = table.standing.excused.difference(away).union(moved)
    if table.standing.excused != frozenset(away):
        table.ledger.record(Excused(away))
    for seat in sorted(coming) if table.setup.teams else ():
        table.ledger.record(Seated(seat, presence.fair_turns(table.setup, table.standing, seat, coming.union(away))))
    phase = table.phase
    if isinstance(phase, Waiting | Racing) and variants.eligible(table.setup, table.standing) != phase.race.playing:
        table.open_race(now)


def _seats_at(table: Table, button: Button) -> list[Seat]:
    return [seat for seat, its_button in enumerate(table.buttons) if its_button == button]


def _add_seat(table: Table, name: str, button: Button) -> None:
    setup, standing = table.setup, table.standing
    if standing.is_in_play:
        table.ledger.record(Lineup(variants.playing(setup, standing)))
    table.seat(setup.with_player(name, button), table.ledger.journal)
    if setup.variant == "elimination":  # or coming late would be the way to win
        worst = max(standing.scores[side] for side in variants.still_in(setup, standing.scores))
        table.ledger.record(Rescored(len(setup.players), worst))


def _line_up_again(table: Table, now: Nanos) -> None:
    """If the next card has not been turned yet, the change counts for it."""
    phase = table.phase
    if not isinstance(phase, Waiting | FaceDown) or table.standing.is_in_play:
        return
    table.tidy()
    if table.standing.ended or isinstance(phase, FaceDown):
        table.carry_on(now)
        return
    table.line_up()
    if variants.eligible(table.setup, table.standing) != phase.race.playing:
        table.open_race(now)
