"""Carries out the host's commands."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from engine.game.commands import Command
from engine.game.pause import Paused, check_paused
from engine.penguin import coming_and_going, variants
from engine.penguin.facts import Ended, Given, Picked, Undone
from engine.penguin.phases import Answering, FaceDown, Over, Racing, Result, Waiting
from engine.penguin.practice import Practice
from engine.penguin.standing import Standing
from engine.penguin.table import Table
from engine.penguin.views import News
from engine.questions.cards import ClueCard
from engine.questions.judging import as_recorded
from engine.values import Nanos, NotNow, Refused, Seat


def obey(table: Table, command: Command, now: Nanos) -> None:
    played = len(table.standing.plays)
    command.check_is_about(table.turn, played, *([played - 1] if command.do in ("give", "undo") else []))
    if command.seat is not None:
        table.setup.check_seat("seat", command.seat)
    with _still_paused(table, command, now):
        _carry_out(table, command, now)


def card_to_give(table: Table) -> int | None:
    """What a Give that names no card means: the one in play, or between cards the last."""
    standing = table.standing
    return len(standing.plays) if standing.is_in_play else len(standing.plays) - 1 if standing.plays else None


@contextmanager
def _still_paused(table: Table, command: Command, now: Nanos) -> Iterator[None]:
    """A ruling in a pause is made as in play, and leaves the game paused."""
    paused, standing = table.phase, table.standing
    on_claim = command.do in ("right", "wrong") and standing.round.claim and table.demand
    if not (isinstance(paused, Paused) and (on_claim or (command.do == "skip" and standing.is_in_play))):
        yield
        return
    table.carry_on(now, host_rules=True)
    yield
    table.pause(paused.cause, now)


def _carry_out(table: Table, command: Command, now: Nanos) -> None:
    phase = table.phase
    if table.standing.ended and command.do not in ("undo", "give"):
        if isinstance(phase, Over) or command.do != "end":
            raise NotNow("the game is over")
        table.carry_on(now)
        return
    is_phrase = bool(table.standing.pile) and isinstance(table.standing.card, ClueCard)
    words = tuple(word for text in command.words for word in (text if is_phrase else text.replace(",", " ")).split())
    match command.do:
        case "right" | "wrong":
            answering = _answering(table)
            reason = answering.verdict.reason if answering.verdict and not words else None
            table.rule(command.do, words or answering.words, reason, now)
        case "say":
            _check_words(table, words, now)
        case "skip" if isinstance(phase, Practice):
            table.carry_on(now)
        case "skip":
            if not isinstance(phase, FaceDown | Waiting | Racing | Answering):
                raise NotNow("there is no card to skip just now")
            table.settle("skip", None, now)
        case "pause":
            table.pause("host", now)
        case "resume":
            check_paused(phase)
            table.carry_on(now)
        case "flip":
            if not isinstance(phase, FaceDown):
                raise NotNow("no card is waiting to be turned")
            table.open_race(now)
        case "undo":
            _undo(table, now)
        case "give":
            _give(table, command.seat, card_to_give(table) if command.card is None else command.card, now)
        case "pick":
            _pick(table, command.seat, now)
        case "excuse":
            for seat in command.seats:
                table.setup.check_seat("seats", seat)
            coming_and_going.excuse(table, command.seats, now)
        case "end":
            table.ledger.record(Ended(variants.leaders(table.setup, table.standing), "host"))
            table.carry_on(now)
        case "accept" | "reveal" | "mark" | "retract" | "tick" | "untick":
            raise NotNow(f'"{command.do}" is only for Everyone')


def _answering(table: Table) -> Answering:
    if isinstance(table.phase, Answering):
        return table.phase
    if isinstance(table.phase, Paused) and table.standing.round.claim:
        raise NotNow("the game is paused: resume it first")
    raise NotNow("nobody is answering just now")


def _check_words(table: Table, words: tuple[str, ...], now: Nanos) -> None:
    """A yes scores at once. Anything else is shown, and left for the host to rule on."""
    answering, demand = _answering(table), table.demand
    assert demand is not None
    if not words:
        raise Refused("words: type what the claimant said")
    if demand.twice and len(words) == 1:
        words *= 2
    verdict = table.judge.answer(words, demand, table.standing.used)
    if verdict.verdict == "yes":
        table.rule("right", words, None, now)
    else:
        table.phase = replace(answering, ruler=None, words=() if verdict.reason == "rude" else words, verdict=verdict)


def _undo(table: Table, now: Nanos) -> None:
    if not table.ledger.can_undo:
        raise NotNow("there is no ruling to undo")
    table.ledger.record(Undone())
    table.tidy()
    table.news, table.last_race = News("undo"), table.standing.round.claim
    if not isinstance(table.phase, Paused) or table.standing.ended:
        # Otherwise the table's clock would hand the same ruling straight back.
        table.carry_on(now, host_rules=True)


def _give(table: Table, seat: Seat | None, card: int | None, now: Nanos) -> None:
    """With no seat, the card goes to nobody."""
    standing, before = table.standing, table.standing.before_last
    if card == len(standing.plays):
        if not standing.is_in_play:
            raise NotNow("card: that card has not been turned yet")
        _check_may_win(table, standing, seat)
        said = table.phase.words if isinstance(table.phase, Answering) else ()
        words = as_recorded(said, standing.card, table.judge)
        table.settle("right" if seat is not None or standing.round.claim else "skip", seat, now, words)
        return
    if before is None:
        raise NotNow("no card has been played yet")
    _check_may_win(table, before, seat)
    table.ledger.record(Given(variants.awarded(table.setup, before, standing.plays[-1].settled, seat)))
    table.show_result(now)
    if standing.round.seen and table.standing.pile[:1] == standing.pile[:1] and not table.standing.ended:
        table.replace_card()


def _check_may_win(table: Table, standing: Standing, seat: Seat | None) -> None:
    setup = table.setup
    sides = {setup.side_of(player) for player in variants.playing(setup, standing)}
    if seat is not None and setup.side_of(seat) not in sides:
        raise Refused(f"seat: {setup.players[seat]} did not play that card")


def _pick(table: Table, seat: Seat | None, now: Nanos) -> None:
    so_far = table.standing.round
    if table.setup.variant != "teams":
        raise NotNow("only Teams has players to pick")
    if seat is None:
        raise Refused("seat: say who should be up")
    if seat in table.standing.excused:
        raise NotNow(f"{table.setup.players[seat]} is away")
    if so_far.misses or so_far.heat or so_far.claim:
        raise NotNow("this card is under way: pick someone for the next one")
    table.ledger.record(Picked(seat))
    if not isinstance(table.phase, Result | Paused | FaceDown | Practice):
        table.open_race(now)
