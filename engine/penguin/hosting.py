"""Carries out the host's commands."""

from msgspec.structs import replace

from engine.game.commands import Command
from engine.game.pause import Paused
from engine.penguin import variants
from engine.penguin.facts import Ended, Excused, Given, Picked, Undone
from engine.penguin.phases import Answering, FaceDown, Over, Racing, Result, Waiting
from engine.penguin.standing import Standing
from engine.penguin.table import Table
from engine.penguin.views import News
from engine.values import Nanos, NotNow, Refused, Seat


def obey(table: Table, command: Command, now: Nanos) -> None:
    phase = table.phase
    if command.turn is not None and command.turn != table.turn:
        raise NotNow("turn: that race is over")
    if command.seat is not None:
        table.setup.check_seat("seat", command.seat)
    if table.standing.ended and command.do not in ("undo", "give"):
        if isinstance(phase, Over) or command.do != "end":
            raise NotNow("the game is over")
        table.carry_on(now)
        return
    words = tuple(word for text in command.words for word in text.replace(",", " ").split())
    match command.do:
        case "right" | "wrong":
            answering = _answering(table)
            reason = answering.verdict.reason if answering.verdict and not words else None
            table.rule(command.do, words or answering.words, reason, now)
        case "say":
            _check_words(table, words, now)
        case "skip":
            if not isinstance(phase, FaceDown | Waiting | Racing | Answering):
                raise NotNow("there is no card to skip just now")
            table.settle("skip", None, now)
        case "pause":
            table.pause("host", now)
        case "resume":
            if not isinstance(phase, Paused):
                raise NotNow("the game is not paused")
            table.carry_on(now)
        case "flip":
            if not isinstance(phase, FaceDown):
                raise NotNow("no card is waiting to be turned")
            table.open_race(now)
        case "undo":
            _undo(table, now)
        case "give":
            _give(table, command.seat, now)
        case "pick":
            _pick(table, command.seat, now)
        case "excuse":
            for seat in command.seats:
                table.setup.check_seat("seats", seat)
            table.ledger.record(Excused(command.seats))
        case "end":
            table.ledger.record(Ended(variants.leaders(table.setup, table.standing), "host"))
            table.carry_on(now)


def _answering(table: Table) -> Answering:
    if isinstance(table.phase, Paused):
        raise NotNow("the game is paused: resume it first")
    if not isinstance(table.phase, Answering):
        raise NotNow("nobody is answering just now")
    return table.phase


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


def _give(table: Table, seat: Seat | None, now: Nanos) -> None:
    """Gives away the card that is being answered, or else the last one. With no seat, it goes to nobody."""
    standing = table.standing
    if isinstance(table.phase, Answering):
        _check_may_win(table, standing, seat)
        table.settle("right", seat, now, table.phase.words)
        return
    before = standing.before_last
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
    if so_far.misses or so_far.heat or so_far.claim:
        raise NotNow("this card is under way: pick someone for the next one")
    table.ledger.record(Picked(seat))
    if not isinstance(table.phase, Result | Paused | FaceDown):
        table.open_race(now)
