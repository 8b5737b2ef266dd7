"""Builds the views of Everyone: for the phones, the shared screen, one player and the host.

Only the host's says who was wrong, and only the host's has a clue's answer before its card has ended.
"""

from collections.abc import Mapping

from msgspec import UNSET
from msgspec.structs import replace

from engine.everyone.facts import Accepted, Closed, Remarked
from engine.everyone.history import found_on, how_it_ended, slates_of
from engine.everyone.ledger import Ledger
from engine.everyone.sheet import Sheet
from engine.everyone.table import MOST_TRIES, Marking, Table, Writing
from engine.everyone.views import Doubt, EveryoneHostView, EveryoneView, HostSheet, OwnView, Stuck, Undoing
from engine.game.awards import places_by
from engine.game.pause import Paused
from engine.game.views import ClockView, PhaseName
from engine.penguin.facts import Ended
from engine.penguin.phases import FaceDown, Over, Racing, Result, Waiting
from engine.penguin.views import News, PenguinPlayer, SideView
from engine.questions.cards import are_clues, need_no_circle, worth
from engine.questions.judging import culprit
from engine.values import MILLISECOND, SECOND, WIRED_BUTTONS, Nanos, Seat
from engine.words.judge import Verdict

PHASE_NAMES: dict[type, PhaseName] = {
    FaceDown: "ready", Waiting: "ready", Racing: "race", Writing: "race", Marking: "answer", Result: "result",
    Paused: "paused", Over: "over",
}  # fmt: skip
MOST_FOUND, MOST_DOUBTS = 40, 30
_EXAMPLES, _MOST_RANKED = 3, 10


def crowd_view(table: Table, now: Nanos) -> EveryoneView:
    """A party small enough for a table still has its scores on the phones."""
    view = _common(table, now)
    return _with_scores(view, table) if view.ranks_all else view


def shared_view(table: Table, now: Nanos) -> EveryoneView:
    sheet, view = _on_show(table), _with_scores(_common(table, now), table)
    found = found_on(sheet) if sheet and sheet.closed else ()
    return replace(
        view,
        here=len(_playing(table, sheet) if sheet else table.here),
        answered=len(sheet.latest.keys() - table.ledger.removed) if sheet else 0,
        found=found[:MOST_FOUND],
        found_more=len(found[MOST_FOUND:]),
        marked=(sheet.closed.marked or ()) if sheet and sheet.closed else (),
        examples=tuple(_examples(table, sheet)[:_EXAMPLES]) if sheet and sheet.is_played and not sheet.points() else (),
    )


def _playing(table: Table, sheet: Sheet) -> set[Seat]:
    return (sheet.closed.playing if sheet.closed else table.here.union(sheet.latest)).difference(table.ledger.removed)


def _examples(table: Table, sheet: Sheet) -> list[str]:
    return table.judge.examples(sheet.demand, table.ledger.used_on(sheet.card)) if sheet.demand else []


def places(table: Table) -> tuple[int, ...]:
    scores, removed = table.ledger.side_scores, table.removed_sides
    return places_by([(side in removed, -scores[side]) for side in range(len(table.setup.sides))])


def told_places(table: Table) -> dict[int, int]:
    every, scores = places(table), table.ledger.side_scores
    is_upper = [2 * place <= len(every) + 1 for place in every]
    return {side: every[side] for side in ranked(table) if scores[side] and is_upper[side]}


def ranked(table: Table) -> tuple[int, ...]:
    """Gives the sides that may be ranked, best first: the upper half of those who have played, and never the last."""
    scores = table.ledger.side_scores
    sides = set(range(len(table.setup.sides))) if _ranks_all(table) else table.ledger.sides_that_played
    playing = sorted(sides - table.removed_sides, key=lambda side: (-scores[side], side))
    if _ranks_all(table):
        return tuple(playing)
    most, least = (scores[playing[0]], scores[playing[-1]]) if playing else (0, 0)
    above_last = [side for side in playing if scores[side] > least or 0 < least == most]
    return tuple(side for place, side in enumerate(above_last) if 2 * place < len(playing) or scores[side] == most)


def _ranks_all(table: Table) -> bool:
    return len(table.setup.players) <= WIRED_BUTTONS and table.setup.class_id is None


def _with_scores(view: EveryoneView, table: Table) -> EveryoneView:
    view = replace(view, players=_players(table), sides=_sides(table), ranked=ranked(table)[:_MOST_RANKED])
    return replace(view, winners=table.leaders(), places=places(table)) if isinstance(table.phase, Over) else view


def _common(table: Table, now: Nanos) -> EveryoneView:
    setup, ledger, phase, sheet = table.setup, table.ledger, table.phase, _on_show(table)
    has_ended = isinstance(phase, Result)
    card = None if sheet is None else sheet.card if has_ended else sheet.card.covered()
    demand = sheet.demand if sheet and (has_ended or setup.hints) else None
    first = sheet.first if sheet and sheet.first not in ledger.removed and not (setup.calm and sheet.demand) else None
    return EveryoneView(
        game="penguin",
        title=setup.title,
        phase=PHASE_NAMES[type(phase)],
        turn=table.turn,
        claimant=first,
        winners=(),
        lit=(),
        cue=table.cue,
        paused_by=phase.cause if isinstance(phase, Paused) else None,
        calm=setup.calm,
        variant=setup.variant,
        judge=setup.judge,
        card=card,
        face=card.text if card else None,
        circle=sheet.circle if sheet else None,
        demand=demand if has_ended or demand is None else demand.public(),
        ice=sheet.ice if sheet else None if ledger.ended else ledger.sheet.ice,
        new_kind=False,
        repeat_begins=setup.repeat_begins,
        players=(),
        sides=(),
        penalty_limit=None,
        played=len(ledger.played),
        left=0 if ledger.ended else ledger.left,
        tie_break=False,
        minutes_left=setup.minutes and max(0, setup.minutes - table.played(now) // (60 * SECOND)),
        flipper="host" if isinstance(phase, FaceDown) else None,
        clock=_clock(table, now),
        answer=None,
        news=_news(table, sheet, first),
        race=None,
        records=(),
        used=(),
        uses_ice=bool(sheet and sheet.card.takes_ice and sheet.demand),
        lower_case=setup.lower_case or UNSET,
        only_clues=are_clues(ledger.pile.cards if ledger.pile else ()) or UNSET,
        no_circle=need_no_circle(ledger.pile.cards if ledger.pile else ()) or UNSET,
        slates=setup.inputs == "none",
        teams=bool(setup.teams),
        lesson=setup.class_id is not None or UNSET,
        ranks_all=_ranks_all(table),
    )


def _on_show(table: Table) -> Sheet | None:
    if isinstance(table.phase, Result):
        return table.ledger.played[-1]
    return table.ledger.sheet if isinstance(table.phase, Writing | Racing | Marking) else None


def _news(table: Table, sheet: Sheet | None, first: Seat | None) -> News | None:
    if sheet and sheet.closed:
        return News(how_it_ended(sheet), () if first is None else (first,), points=worth(sheet.card))
    return News("heat", table.heat) if table.heat else None


def _clock(table: Table, now: Nanos) -> ClockView | None:
    match table.phase:
        case Writing(began, ends):
            return ClockView.between(began, ends, now)
        case Racing(race):
            return ClockView.between(race.flip, race.flip + table.setup.clocks.race * MILLISECOND, now)
        case _:
            return None


def _players(table: Table) -> tuple[PenguinPlayer, ...]:
    seats, scores = table.seats, table.ledger.scores
    return tuple(
        PenguinPlayer(
            name=name,
            score=scores[seat],
            button=seats.buttons[seat],
            side=seats.side_of[seat],
            state="playing" if seat in table.here else "away",
        )
        for seat, name in enumerate(table.setup.players)
    )


def _sides(table: Table) -> tuple[SideView, ...]:
    scores = table.ledger.side_scores
    return tuple(SideView(name, scores[side], None, None) for side, name in enumerate(table.seats.side_names))


def own_view(table: Table, seat: Seat, final_places: Mapping[int, int] | None) -> OwnView:
    """Once the game is over, `final_places` has the place of each side that is to be told its own."""
    ledger, side = table.ledger, table.seats.side_of[seat]
    is_hidden = seat in table.unproven
    score = None if is_hidden else ledger.scores[seat]
    own = OwnView(seat=seat, name=table.setup.players[seat], score=score, side=side, state="open")
    if table.setup.teams:
        own = replace(own, side_name=table.seats.side_names[side], side_score=ledger.side_scores[side])
    if final_places is not None:
        place = None if is_hidden and not table.setup.teams else final_places.get(side)
        return replace(own, place=place, won=place == 1)
    if seat in ledger.excused or seat in ledger.gone:
        return replace(own, state="left" if seat in ledger.gone else "away")
    if table.heat and seat not in table.heat:
        return replace(own, state="watching")
    if is_hidden:
        return own
    sheet = ledger.played[-1] if isinstance(table.phase, Result) else ledger.sheet
    if table.sent_right(seat, sheet):
        return replace(own, state="right", points=sheet.points_of(seat), first=sheet.first == seat)
    if sheet.counts[seat] >= MOST_TRIES:
        return replace(own, state="spent")
    if seat not in table.told or sheet.demand is None:
        return own
    tried = table.told[seat]
    if sheet.demand.answers:  # a near miss may hold the answer, so it is not sent back
        return replace(own, state="wrong", reason=tried.reason, ms=tried.ms)
    used = ledger.used_on(sheet.card, seat)
    word = tried.doubt or culprit(table.judge, tried.words, Verdict("no", tried.reason), sheet.demand, used)
    return replace(own, state="waits" if tried.doubt else "wrong", reason=tried.reason, word=word, ms=tried.ms)


def host_view(table: Table) -> EveryoneHostView:
    ledger = table.ledger
    in_play = ledger.sheet if ledger.is_in_play else None
    demand = in_play.demand if in_play else None
    played = len(ledger.played)
    sheets = [(played, in_play)] if in_play else []
    sheets += [(played - 1, sheet) for sheet in ledger.played[-1:] if sheet.is_played and not sheet.unattended]
    last = ledger.played[-1].closed if ledger.played and not in_play else None
    return EveryoneHostView(
        card=in_play.card if in_play else None,
        demand=demand,
        examples=_examples(table, in_play) if in_play else [],
        race=None,
        can_undo=ledger.last_ruling is not None,
        teams=table.setup.teams,
        used=[],
        givable=[],
        sheets=[_for_host(table, number, sheet) for number, sheet in sheets],
        undo=_undoing(ledger),
        ticked=sorted(table.ticked),
        unattended=last.unattended if last and isinstance(table.phase, Paused) else 0,
    )


def _undoing(ledger: Ledger) -> Undoing | None:
    match ruling := ledger.last_ruling:
        case Accepted(card, tries):
            doubts = (doubt for one in ledger.sheets for doubt, at in one.doubts.items() if at == (card, tries[0]))
            word = next(doubts, "")  # a deleted pupil's is blank
            return Undoing(what="accept", card=card, word=word, answers=0)
        case Closed():
            card, lost = len(ledger.played) - 1, len(ledger.sheet.latest) if ledger.is_in_play else 0
            if ruling.how == "played" and ruling.marked is None:
                return Undoing(what="card", card=card, word="", answers=lost + len(ledger.played[card].latest))
            return Undoing(what="skip" if ruling.how == "skip" else "marks", card=card, word="", answers=lost)
        case Remarked() | Ended():
            return Undoing(what="end" if isinstance(ruling, Ended) else "correction", card=None, word="", answers=0)
        case None:
            return None


def _for_host(table: Table, number: int, sheet: Sheet) -> HostSheet:
    playing = sorted(_playing(table, sheet))
    is_typed = sheet.demand is not None and table.setup.inputs == "devices"
    return HostSheet(
        number=number,
        card=sheet.card,
        face=sheet.card.text,
        in_play=sheet.closed is None,
        right=len(sheet.right.keys() - table.ledger.removed),
        playing=len(playing),
        stuck=[_stuck(sheet, seat) for seat in playing if seat not in sheet.right] if is_typed else [],
        doubts=_doubts(sheet),
        accepted=sorted(sheet.accepted),
        marked=sheet.closed.marked if sheet.closed else None,
        slates=[(side, name) for side, (name, seats) in enumerate(slates_of(sheet, table.setup)) if seats],
    )


def _stuck(sheet: Sheet, seat: Seat) -> Stuck:
    last = sheet.latest.get(seat)
    return Stuck(
        seat=seat, tries=sheet.counts[seat], words=last.words if last else (), reason=last.reason if last else None
    )


def _doubts(sheet: Sheet) -> list[Doubt]:
    """Those that most gave, in the order in which they came, so that a button does not move under the host's hand."""
    doubts: dict[str, Doubt] = {}
    for tried, is_right in sheet.judged():
        if tried.doubt and not is_right:
            doubt = doubts.setdefault(tried.doubt, Doubt(word=tried.doubt, reason=tried.reason, seats=[]))
            doubt["seats"].append(tried.seat)
    for doubt in doubts.values():
        doubt["seats"] = list(dict.fromkeys(doubt["seats"]))
    kept = set(sorted(doubts, key=lambda word: -len(doubts[word]["seats"]))[:MOST_DOUBTS])
    return [doubt for word, doubt in doubts.items() if word in kept]
