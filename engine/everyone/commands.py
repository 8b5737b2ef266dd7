"""Carries out the host's commands in Everyone."""

from itertools import groupby
from operator import itemgetter

from engine.everyone.facts import Accepted, Closed, Remarked, Retracted
from engine.everyone.marking import doubt_named
from engine.everyone.table import Marking, Table, Writing
from engine.game.commands import Command
from engine.game.pause import Paused, check_paused
from engine.penguin.facts import Ended, Excused, Undone
from engine.penguin.phases import FaceDown, Over, Result, Waiting
from engine.values import Nanos, NotNow, Refused, Seat

_ON_ANY_CARD = ("accept", "retract", "mark")


def obey(table: Table, command: Command, now: Nanos) -> None:
    phase, ledger = table.phase, table.ledger
    played = len(ledger.played)
    earlier = range(played) if command.do in _ON_ANY_CARD else [played - 1] if command.do == "undo" else []
    command.check_is_about(table.turn, played, *earlier)
    if ledger.ended and command.do not in ("undo", *_ON_ANY_CARD):
        if isinstance(phase, Over) or command.do not in ("end", "flip"):
            raise NotNow("the game is over")
        table.carry_on(now)
        return
    match command.do:
        case "accept":
            _accept(table, _card_meant(table, command), command.words, now)
        case "retract":
            _retract(table, _card_meant(table, command), command.words)
        case "tick" | "untick":
            if not ledger.is_in_play:
                raise NotNow("no card is in play")
            sides = _slates(table, played, command.sides)
            table.ticked = table.ticked | sides if command.do == "tick" else table.ticked - sides
        case "mark":
            _mark(table, _card_meant(table, command), command.sides, now)
        case "reveal":
            if not isinstance(phase, Writing):
                raise NotNow("nobody is answering just now")
            table.call_time(now)
        case "skip":
            if not (isinstance(phase, FaceDown | Waiting) or ledger.is_in_play):
                raise NotNow("there is no card to skip just now")
            table.close("skip", now)
        case "flip":
            if not isinstance(phase, FaceDown | Result):
                raise NotNow("no card is waiting to be turned")
            table.open_card(now)
        case "pause":
            table.pause("host", now)
        case "resume":
            check_paused(phase)
            table.carry_on(now)
        case "undo":
            _undo(table, now)
        case "excuse":
            excuse(table, command.seats)
        case "end":
            ledger.record(Ended(table.leaders(), "host"))
            table.carry_on(now)
        case _:
            raise NotNow(f'"{command.do}" does nothing in Everyone')
    table.revision += 1


def excuse(table: Table, away: tuple[Seat, ...]) -> None:
    for seat in away:
        table.setup.check_seat("seats", seat)
    if frozenset(away) != table.ledger.excused:
        table.ledger.record(Excused(away))
    table.count_heads()


def _card_meant(table: Table, command: Command) -> int:
    """With none named, it is the one in play, or between cards the last."""
    ledger = table.ledger
    latest = len(ledger.played) - (not ledger.is_in_play)
    card = latest if command.card is None else command.card
    if not 0 <= card <= latest:
        raise NotNow("card: that card has not been turned yet")
    if card < len(ledger.played) and not ledger.played[card].is_played:
        raise NotNow("card: that card was skipped")
    return card


def _accept(table: Table, card: int, words: tuple[str, ...], now: Nanos) -> None:
    sheet = table.ledger.sheet_of(card)
    if not (sheet.demand and (doubt := doubt_named(words, sheet.demand))):
        raise Refused("words: say which answer to accept")
    if doubt in sheet.accepted:
        return
    if not (origins := sorted(table.ledger.origins(sheet, doubt))):
        raise NotNow(f'words: "{doubt}" is not waiting to be accepted on that card')
    for first_card, tries in groupby(origins, key=itemgetter(0)):
        table.ledger.record(Accepted(first_card, tuple(place for _, place in tries)))
    table.count_heads()
    table.end_if_all_right(now)


def _retract(table: Table, card: int, words: tuple[str, ...]) -> None:
    sheet = table.ledger.sheet_of(card)
    if not (sheet.demand and (doubt := doubt_named(words, sheet.demand))):
        raise Refused("words: say which answer to take back")
    if not (acceptances := table.ledger.acceptances(table.ledger.origins(sheet, doubt))):
        raise NotNow(f'words: "{doubt}" has not been accepted on that card')
    for accepted in acceptances:
        table.ledger.record(Retracted(accepted.card, accepted.tries))
    table.count_heads()


def _slates(table: Table, card: int, sides: tuple[int, ...]) -> frozenset[int]:
    if table.setup.inputs != "none":
        raise NotNow("only slates are marked by the host")
    closed = table.ledger.sheet_of(card).closed
    count = len(closed.here if closed else table.setup.sides)
    if (unknown := max(sides, default=0)) >= count:
        raise Refused(f"sides: unknown side {unknown}; the sides are 0 to {count - 1}")
    return frozenset(sides)


def _mark(table: Table, card: int, sides: tuple[int, ...], now: Nanos) -> None:
    marks = tuple(sorted(_slates(table, card, sides)))
    if table.ledger.sheet_of(card).closed is None:
        table.close("played", now, marks)
    else:
        table.ledger.record(Remarked(card, marks))


def _undo(table: Table, now: Nanos) -> None:
    ledger = table.ledger
    if (ruling := ledger.last_ruling) is None:
        raise NotNow("there is no ruling to undo")
    played, had_ended = len(ledger.played), ledger.ended
    marks, pile = (ruling.marked, ledger.played[-1].pile) if isinstance(ruling, Closed) else (None, None)
    ledger.record(Undone())
    if pile and pile != ledger.pile:  # a clue that was to come back has not been missed after all
        ledger.record(pile)
    table.count_heads()
    if len(ledger.played) == played and ledger.ended == had_ended:
        return  # only the scores have changed, and the card carries on as it was
    table.forget_card()
    table.ticked = frozenset(marks or ())
    table.tidy()
    if isinstance(table.phase, Paused):
        return
    if marks is not None:
        table.enter(Marking())
    else:
        table.carry_on(now)
