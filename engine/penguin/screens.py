"""Builds the views of a game: one for everybody, and one for the host alone."""

from typing import Literal

from msgspec import UNSET
from msgspec.structs import replace

from engine.game.pause import Paused
from engine.game.views import ClockView, PhaseName
from engine.penguin import awards, history, practice, variants
from engine.penguin.phases import Answering, FaceDown, Listening, Over, Phase, Racing, Result, Waiting, vote_of
from engine.penguin.practice import Practice
from engine.penguin.standing import Standing
from engine.penguin.table import Table
from engine.penguin.views import (
    AnswerView,
    GivableCard,
    PenguinHostView,
    PenguinPlayer,
    PenguinView,
    PlayerState,
    SideView,
)
from engine.questions.cards import Card, ClueCard, Colour, Ice, are_clues, need_no_circle
from engine.timing.race import RaceView, race_view
from engine.values import MILLISECOND, SECOND, Nanos, Seat
from engine.words.demand import Demand

PHASE_NAMES: dict[type, PhaseName] = {
    FaceDown: "ready", Waiting: "ready", Racing: "race", Answering: "answer", Result: "result", Paused: "paused",
    Over: "over",
}  # fmt: skip


def phase_name(phase: Phase) -> PhaseName:
    return phase.step if isinstance(phase, Practice) else PHASE_NAMES[type(phase)]


def shared_view(table: Table, now: Nanos) -> PenguinView:
    setup, standing, phase = table.setup, table.standing, table.phase
    card, circle, demand, ice = _on_show(table)
    claimant = phase.claimant if isinstance(phase, Answering | Practice) else None
    if isinstance(phase, Result):
        claimant = standing.plays[-1].settled.winner
    players = _players(table)
    winners = standing.ended.winners if standing.ended and isinstance(phase, Over) else ()
    if isinstance(phase, Waiting | Racing):
        lit = [seat for seat in phase.race.playing if players[seat].state == "playing"]
    elif isinstance(phase, Practice) and claimant is None:
        lit = list(range(len(players))) if phase.step == "race" else []
    elif isinstance(phase, FaceDown):
        lit = [] if phase.flipper is None else [phase.flipper]
    else:
        lit = [seat for side in winners for seat in setup.sides[side]] if claimant is None else [claimant]
    on_a_streak, streak = (None, 0) if setup.calm else awards.streak(setup, standing)
    shown, is_over = _as_played(table), isinstance(phase, Over)
    secret = _keeps_a_secret(table)
    return PenguinView(
        game="penguin",
        title=setup.title,
        phase=phase_name(phase),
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
                variants.up_for(seats, shown) if setup.teams else side,
                standing.tie_scores[side] if side in standing.tied else None,
                streak if side == on_a_streak else 0,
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
        answer=_answer(table, secret),
        news=replace(table.news, words=()) if secret and table.news else table.news,
        race=None if setup.calm else last_race(table),
        records=history.records(setup, table.ledger) if is_over and not setup.calm else (),
        awards=awards.awards(setup, standing) if is_over and not setup.calm else (),
        places=awards.places(setup, standing) if is_over else (),
        practice=isinstance(phase, Practice),
        teaches=setup.practice,
        objections=setup.objections,
        uses_ice=bool(card and circle and ice and card.takes_ice and card.demand(circle, ice, False)),
        time_left=_time_left(table, now),
        used=()
        if secret
        else tuple(w for play in standing.plays[-12:] for w in play.settled.words if w in standing.used),
        lower_case=setup.lower_case or UNSET,
        only_clues=are_clues(standing.piles[0].cards) or UNSET,
        no_circle=(need_no_circle(standing.piles[0].cards) and need_no_circle(standing.piles[-1].cards)) or UNSET,
        lesson=setup.class_id is not None or UNSET,
    )


def _keeps_a_secret(table: Table) -> bool:
    """A clue is in play, and any word that someone has given could be its answer, or nearly."""
    standing = table.standing
    if isinstance(table.phase, Result | Practice) or standing.ended:
        return False
    return isinstance(standing.card, ClueCard)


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
    return history.race_told(raced, table.setup, table.ledger)


def _on_show(table: Table) -> tuple[Card | None, Colour | None, Demand | None, Ice | None]:
    standing = table.standing
    if isinstance(table.phase, Result):
        play = standing.plays[-1]
        return play.card, play.circle, play.settled.demand, play.ice
    if isinstance(table.phase, Practice):
        return table.phase.card, practice.CIRCLE, table.phase.demand, standing.ice_breaker
    if (vote := vote_of(table.phase)) and vote.shows_card:
        demand = table.demand
    elif isinstance(table.phase, Racing):
        demand = table.demand if table.setup.hints else None
    else:
        return None, None, None, None if standing.ended else standing.ice_breaker
    return standing.card.covered(), standing.circle, demand and demand.public(), standing.ice_breaker


def _as_played(table: Table) -> Standing:
    """While a result is on show, the seats are those of its card and not of the next."""
    standing = table.standing
    if isinstance(table.phase, Result) and standing.before_last:
        return replace(standing.before_last, excused=standing.excused)
    return standing


def _waits(table: Table, shown: Standing, away: frozenset[Seat]) -> dict[Seat, int]:
    waits = {}
    for team in table.setup.teams:
        up = variants.up_for(team, shown)
        queue = sorted((seat for seat in team if seat != up and seat not in away), key=shown.turns.__getitem__)
        waits.update({seat: place for place, seat in enumerate(queue, 1)})
    return waits


def _players(table: Table) -> tuple[PenguinPlayer, ...]:
    setup, standing, shown = table.setup, table.standing, _as_played(table)
    sides_in, practising = variants.still_in(setup, standing.scores), isinstance(table.phase, Practice)
    passes_over = setup.teams or (setup.variant == "head-to-head" and not setup.is_hosted)
    away = table.away() if passes_over else standing.excused
    states: dict[Seat, PlayerState] = dict.fromkeys(away, "away")
    states.update(
        dict.fromkeys(range(len(setup.players)) if practising else variants.eligible(setup, shown), "playing")
    )
    for miss in shown.round.misses:
        states[miss.seat] = "missed"
    states.update(dict.fromkeys(table.starting_late(), "outvoted"))
    states.update(dict.fromkeys(table.too_early(), "early"))
    states.update(dict.fromkeys(table.ledger.gone, "away"))
    waits = _waits(table, shown, away) if setup.teams else {}
    roles: dict[Seat, Literal["head", "challenger"]] = {}
    if standing.duel and not standing.tied and not practising:
        roles = {standing.duel[1]: "challenger", standing.duel[0]: "head"}
    sides = {seat: side for side, seats in enumerate(setup.teams) for seat in seats}
    scores, handicaps, computers = list(standing.scores), setup.handicap_ms, setup.computers
    if setup.teams:
        scores = [0] * len(setup.players)
        for play in standing.plays:
            if play.settled.winner is not None and not play.tie_break:
                scores[play.settled.winner] += play.settled.points
    players = [
        PenguinPlayer(
            name=name,
            score=scores[seat],
            button=table.buttons[seat],
            side=sides.get(seat, seat),
            state=states.get(seat, "watching") if setup.teams or seat in sides_in else "out",
            role=roles.get(seat),
            handicap_ms=handicaps[seat] if handicaps else 0,
            waits=waits.get(seat, 0),
            computer=computers[seat] if computers else None,
        )
        for seat, name in enumerate(setup.players)
    ]
    return tuple(players)


def _clock(table: Table, now: Nanos) -> ClockView | None:
    phase = table.phase
    if (vote := vote_of(table.phase)) and vote.span:
        began, ends = vote.span
    elif isinstance(phase, Practice) and phase.step == "answer" and phase.ends:
        began, ends = phase.began, phase.ends
    elif isinstance(phase, Answering):
        began, ends = phase.began, phase.deadline
    elif isinstance(phase, Racing):
        began, ends = phase.race.flip, phase.race.flip + table.setup.clocks.race * MILLISECOND
    else:
        return None
    return ClockView.between(began, ends, now)


def _time_left(table: Table, now: Nanos) -> ClockView | None:
    minutes = table.setup.minutes
    if minutes is None or len(table.buttons) > 1 or isinstance(table.phase, Practice | Paused | Over):
        return None
    return ClockView.between(0, minutes * 60 * SECOND, table.played(now))


def _answer(table: Table, secret: bool) -> AnswerView | None:
    phase, vote = table.phase, vote_of(table.phase)
    if isinstance(phase, Practice) and phase.claimant is not None:
        return AnswerView(phase.words, None, None, False, None, 0, 0)
    if isinstance(phase, Result) and vote and (winner := table.standing.plays[-1].settled.winner) is not None:
        phase = Answering(winner, phase.until, phase.until, vote)
    if not isinstance(phase, Answering):
        return None
    backing, objecting = vote.sides() if vote else ((), ())
    return AnswerView(
        words=() if secret else phase.words,
        verdict=phase.verdict.verdict if phase.verdict else None,
        reason=phase.verdict.reason if phase.verdict else None,
        listening=isinstance(phase.ruler, Listening),
        stands=vote.stands if vote else None,
        objections=len(vote.objectors) if vote else 0,
        needed=vote.needed if vote else 0,
        stage=vote.stage if vote else "early",
        backing=backing,
        objecting=objecting,
        alone=vote is not None and not table.voters(phase.claimant),
        needs_backing=vote is not None and vote.needs_backing,
    )
