"""Builds the views of a game of Buzzer."""

from typing import Literal

from engine.buzzer import history
from engine.buzzer.phases import Answering, Asking, Open, Over, Waiting
from engine.buzzer.table import Table, in_order
from engine.buzzer.views import BuzzerHostView, BuzzerPlayer, BuzzerView, Place
from engine.game.pause import Paused
from engine.game.views import ClockView, PhaseName
from engine.timing.race import RaceView, race_view
from engine.values import MILLISECOND, Nanos, Seat

PHASE_NAMES: dict[type, PhaseName] = {
    Asking: "ready", Waiting: "ready", Open: "race", Answering: "answer", Paused: "paused", Over: "over",
}  # fmt: skip


def shared_view(table: Table, now: Nanos) -> BuzzerView:
    setup, standing, phase = table.setup, table.standing, table.phase
    race = _latest_claim(table)
    return BuzzerView(
        game="buzzer",
        title=setup.title,
        phase=PHASE_NAMES[type(phase)],
        turn=table.turn,
        claimant=standing.question.claimant if isinstance(phase, Answering) else None,
        winners=standing.ended.winners if standing.ended else (),
        lit=tuple(dict.fromkeys(button for seat in _lit(table) if (button := table.buttons[seat]) is not None)),
        cue=table.cue,
        paused_by=phase.cause if isinstance(phase, Paused) else None,
        calm=setup.calm,
        lesson=setup.class_id is not None,
        judge=setup.judge,
        players=_players(table),
        sides=history.sides(setup, table.ledger),
        teams=bool(setup.teams),
        question=standing.asked + 1,
        points=standing.question.points,
        penalty=standing.question.penalty,
        waits_for_host=isinstance(phase, Asking),
        order=_order(table, race, with_times=not setup.calm),
        clock=_clock(table, now),
        news=table.news,
        race=None if setup.calm else race,
        records=history.records(setup, table.ledger) if standing.ended and not setup.calm else (),
    )


def host_view(table: Table) -> BuzzerHostView:
    race = _latest_claim(table)
    return BuzzerHostView(can_undo=table.ledger.can_undo, order=_order(table, race, with_times=True), race=race)


def _latest_claim(table: Table) -> RaceView | None:
    """The last question's stays on show until the buttons open for the next."""
    question = table.standing.question if isinstance(table.phase, Open) else table.ledger.latest_question
    attempts = question.attempts
    if not attempts or attempts[-1].claimant is None:
        return None
    raced, running = attempts[-1].raced, table.race
    timings = running.timings() if running and running.turn == raced.turn else table.ledger.timings(raced)
    return race_view(raced, timings, table.setup)


def _order(table: Table, race: RaceView | None, with_times: bool) -> tuple[Place, ...]:
    order = in_order(race.timings, table.setup) if race else []
    places: dict[int, Place] = {}
    for us, timing in order:
        side = table.setup.side_of(timing.seat)
        times = (timing.us, us - order[0][0]) if with_times else (None, None)
        places.setdefault(side, Place(timing.seat, side, *times))
    return tuple(places.values())


def _lit(table: Table) -> list[Seat]:
    """The lamps come on as the buttons open, so that they are a signal too."""
    standing = table.standing
    if isinstance(table.phase, Open):
        early = table.too_early()
        return [seat for seat in table.phase.race.playing if seat not in early]
    if isinstance(table.phase, Answering) and standing.question.claimant is not None:
        return [standing.question.claimant]
    return [seat for side in standing.ended.winners for seat in table.setup.sides[side]] if standing.ended else []


def _players(table: Table) -> tuple[BuzzerPlayer, ...]:
    setup, standing = table.setup, table.standing
    sides_in, missed = table.ledger.sides_in(), standing.question.wrong_sides
    here = {seat for seats in table.ledger.here for seat in seats}
    early = {table.buttons[seat] for seat in table.too_early()}
    sides = {seat: side for side, seats in enumerate(setup.sides) for seat in seats}

    def state(seat: Seat) -> Literal["playing", "early", "missed", "watching", "away"]:
        if seat not in here:
            return "away"
        if sides[seat] in missed:
            return "missed"
        if sides[seat] not in sides_in:
            return "watching"
        return "early" if table.buttons[seat] in early else "playing"

    return tuple(
        BuzzerPlayer(
            name=name,
            score=standing.earned[seat] if setup.teams else standing.scores[seat],
            button=table.buttons[seat],
            side=sides[seat],
            state=state(seat),
            handicap_ms=setup.handicap_ms[seat] if setup.handicap_ms else 0,
        )
        for seat, name in enumerate(setup.players)
    )


def _clock(table: Table, now: Nanos) -> ClockView | None:
    phase, clocks = table.phase, table.setup.clocks
    if isinstance(phase, Answering) and clocks.answer:
        return ClockView.between(phase.began, phase.began + clocks.answer * MILLISECOND, now)
    if isinstance(phase, Open) and clocks.race:
        return ClockView.between(phase.race.flip, phase.race.flip + clocks.race * MILLISECOND, now)
    return None
