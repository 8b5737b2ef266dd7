"""Builds the views of a game: one for everybody, and one for the host alone."""

from typing import Literal

from engine.game.pause import Paused
from engine.game.views import ClockView, PhaseName
from engine.penguin import story, variants
from engine.penguin.cards import Card, Colour, Ice
from engine.penguin.phases import Answering, FaceDown, Listening, Over, Racing, Result, Waiting
from engine.penguin.table import Table
from engine.penguin.views import AnswerView, GivableCard, PenguinHostView, PenguinPlayer, PenguinView, SideView
from engine.penguin.vote import Vote
from engine.timing.race import RaceView, race_view
from engine.values import MILLISECOND, Nanos, Seat
from engine.words.demand import Demand

PHASE_NAMES: dict[type, PhaseName] = {
    FaceDown: "ready", Waiting: "ready", Racing: "race", Answering: "answer", Result: "result", Paused: "paused",
    Over: "over",
}  # fmt: skip


def shared_view(table: Table, now: Nanos) -> PenguinView:
    setup, standing, phase = table.setup, table.standing, table.phase
    card, circle, demand, ice = _on_show(table)
    claimant = phase.claimant if isinstance(phase, Answering) else None
    if isinstance(phase, Result):
        claimant = standing.plays[-1].settled.winner
    players = _players(table)
    winners = standing.ended.winners if standing.ended and isinstance(phase, Over) else ()
    if isinstance(phase, Waiting | Racing):
        lit = [seat for seat in phase.race.playing if players[seat].state == "playing"]
    elif isinstance(phase, FaceDown):
        lit = [] if phase.flipper is None else [phase.flipper]
    else:
        lit = [seat for side in winners for seat in setup.sides[side]] if claimant is None else [claimant]
    return PenguinView(
        game="penguin",
        title=setup.title,
        phase=PHASE_NAMES[type(phase)],
        turn=table.turn,
        claimant=claimant,
        winners=winners,
        lit=tuple(button for seat in lit if (button := table.buttons[seat]) is not None),
        cue=table.cue,
        paused_by=phase.cause if isinstance(phase, Paused) else None,
        calm=setup.calm,
        variant=setup.variant,
        judge=setup.judge,
        card=card,
        face=card.text if card else None,
        circle=circle,
        demand=demand,
        ice=ice,
        new_kind=isinstance(phase, Racing) and all(type(play.card) is not type(card) for play in standing.plays),
        repeat_begins=setup.repeat_begins,
        players=players,
        sides=tuple(
            SideView(
                name,
                standing.scores[side],
                variants.up_for(seats, standing),
                standing.tie_scores[side] if side in standing.tied else None,
            )
            for side, (name, seats) in enumerate(zip(setup.side_names, setup.sides, strict=True))
        ),
        penalty_limit=setup.penalty_limit if setup.variant == "elimination" else None,
        played=len(standing.plays),
        left=len(standing.pile),
        tie_break=bool(standing.tied),
        minutes_left=setup.minutes and max(0, setup.minutes - table.played(now) // (60_000 * MILLISECOND)),
        flipper=("host" if phase.flipper is None else phase.flipper) if isinstance(phase, FaceDown) else None,
        clock=_clock(table, now),
        answer=_answer(phase) if isinstance(phase, Answering) else None,
        news=table.news,
        race=None if setup.calm else last_race(table),
        records=story.records(setup, table.ledger) if isinstance(phase, Over) and not setup.calm else (),
        used=tuple(word for play in standing.plays[-12:] for word in play.settled.words),
    )


def host_view(table: Table) -> PenguinHostView:
    """The letter and some good answers, from the moment that the card has been turned."""
    standing = table.standing
    turned = isinstance(table.phase, Racing | Answering) or (standing.round.seen and not standing.ended)
    demand = table.demand if turned else None
    return {
        "card": standing.card if turned else None,
        "demand": demand,
        "examples": table.judge.examples(demand, standing.used) if demand else [],
        "race": last_race(table),
        "can_undo": table.ledger.can_undo,
        "teams": table.setup.teams,
        "used": sorted(standing.used),
        "givable": _givable(table),
    }


def _givable(table: Table) -> list[GivableCard]:
    standing, played = table.standing, len(table.standing.plays)
    cards: list[tuple[int, Card, Seat | None, tuple[Seat, ...]]] = []
    if standing.is_in_play:
        cards.append((played, standing.card, None, variants.playing(table.setup, standing)))
    for play in standing.plays[-1:]:
        cards.append((played - 1, play.card, play.settled.winner, play.settled.playing))
    return [
        GivableCard(number=n, card=card, face=card.text, in_play=n == played, winner=winner, playing=playing)
        for n, card, winner, playing in cards
    ]


def last_race(table: Table) -> RaceView | None:
    raced = table.last_race
    if raced is None:
        return None
    if table.trailing and table.trailing.turn == raced.turn:
        return race_view(raced, table.trailing.timings(), table.setup)
    return story.race_told(raced, table.setup, table.ledger)


def _on_show(table: Table) -> tuple[Card | None, Colour | None, Demand | None, Ice | None]:
    standing = table.standing
    if isinstance(table.phase, Result):
        play = standing.plays[-1]
        return play.card, play.circle, play.settled.demand, play.ice
    if isinstance(table.phase, Racing):
        return standing.card, standing.circle, table.demand if table.setup.hints else None, standing.ice_breaker
    return None, None, None, None if standing.ended else standing.ice_breaker


def _players(table: Table) -> tuple[PenguinPlayer, ...]:
    setup, standing, phase = table.setup, table.standing, table.phase
    sides_in = variants.still_in(setup, standing.scores)
    states: dict[Seat, Literal["playing", "watching", "missed", "early", "out"]]
    states = dict.fromkeys(variants.eligible(setup, standing), "playing")
    states.update((miss.seat, "missed") for miss in standing.round.misses)
    if isinstance(phase, Waiting | Racing):
        states.update((timing.seat, "early") for timing in phase.race.timings() if timing.standing != "fair")
    roles: dict[Seat, Literal["head", "challenger"]] = {}
    if standing.duel and not standing.tied:
        roles = {standing.duel[1]: "challenger", standing.duel[0]: "head"}
    sides = {seat: side for side, seats in enumerate(setup.sides) for seat in seats}
    scores = list(standing.scores)
    if setup.teams:
        scores = [0] * len(setup.players)
        for play in standing.plays:
            if play.settled.winner is not None and not play.tie_break:
                scores[play.settled.winner] += play.settled.points
    return tuple(
        PenguinPlayer(
            name=name,
            score=scores[seat],
            button=table.buttons[seat],
            side=sides[seat],
            state=states.get(seat, "watching") if setup.teams or seat in sides_in else "out",
            role=roles.get(seat),
            handicap_ms=setup.handicap_ms[seat] if setup.handicap_ms else 0,
        )
        for seat, name in enumerate(setup.players)
    )


def _clock(table: Table, now: Nanos) -> ClockView | None:
    phase = table.phase
    if isinstance(phase, Answering):
        began, ends = phase.began, phase.deadline
    elif isinstance(phase, Racing):
        began, ends = phase.race.flip, phase.race.flip + table.setup.clocks.race * MILLISECOND
    else:
        return None
    return ClockView.between(began, ends, now)


def _answer(phase: Answering) -> AnswerView:
    vote = phase.ruler if isinstance(phase.ruler, Vote) else None
    return AnswerView(
        words=phase.words,
        verdict=phase.verdict.verdict if phase.verdict else None,
        reason=phase.verdict.reason if phase.verdict else None,
        listening=isinstance(phase.ruler, Listening),
        stands=vote.stands if vote else None,
        objections=len(vote.objectors) if vote else 0,
        needed=vote.needed if vote else 0,
    )
