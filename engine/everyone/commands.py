"""The host's commands that only Everyone has."""

from itertools import groupby
from operator import itemgetter

from engine.everyone.facts import Accepted, Remarked, Retracted
from engine.everyone.game import EveryoneGame
from engine.everyone.round import Writing
from engine.everyone.sheet import Sheet, doubt_named
from engine.game.commands import Command, Indexes, Words
from engine.questions.cards import MOST_CARDS
from engine.values import Nanos, NotNow, Refused


class _OnAnyCard(Command, frozen=True):
    looks_back = MOST_CARDS

    def sheet_in(self, game: EveryoneGame) -> Sheet:
        """Returns the card that is meant. With none named, it is the one in play, or between cards the last."""
        state = game.state
        latest = state.played - (not state.is_in_play)
        card = latest if self.card is None else self.card
        if not 0 <= card <= latest:
            raise NotNow("card: that card has not been turned yet")
        if card < state.played and not state.past[card].is_played:
            raise NotNow("card: that card was skipped")
        return state.sheet_of(card)


class Accept(_OnAnyCard, frozen=True):
    """Counts an answer as right, for everyone who gave it."""

    words: Words = ()

    def carry_out(self, game: EveryoneGame, now: Nanos) -> None:
        sheet = self.sheet_in(game)
        if not (sheet.demand and (doubt := doubt_named(self.words, sheet.demand))):
            raise Refused("words: say which answer to accept")
        if doubt in sheet.accepted:
            return
        if not (origins := sorted(game.state.origins(sheet, doubt))):
            raise NotNow(f'words: "{doubt}" is not waiting to be accepted on that card')
        for first_card, tries in groupby(origins, key=itemgetter(0)):
            game.journal.record(Accepted(first_card, tuple(place for _, place in tries)))
        game.events.post("rescore")
        game.count_heads()
        game.end_if_all_right(now)


class Retract(_OnAnyCard, frozen=True):
    """Takes back the acceptance of an answer."""

    words: Words = ()

    def carry_out(self, game: EveryoneGame, now: Nanos) -> None:
        sheet = self.sheet_in(game)
        if not (sheet.demand and (doubt := doubt_named(self.words, sheet.demand))):
            raise Refused("words: say which answer to take back")
        if not (acceptances := game.state.acceptances(game.state.origins(sheet, doubt))):
            raise NotNow(f'words: "{doubt}" has not been accepted on that card')
        for accepted in acceptances:
            game.journal.record(Retracted(accepted.card, accepted.tries))
        game.events.post("rescore")
        game.count_heads()


class Reveal(Command, frozen=True):
    """Ends the time to answer."""

    def carry_out(self, game: EveryoneGame, now: Nanos) -> None:
        if not isinstance(game.step, Writing):
            raise NotNow("nobody is answering just now")
        game.call_time(now)


class Tick(Command, frozen=True):
    """Ticks slates of the card in play. Ticks show on each of the host's pages, and score nothing until `Mark`."""

    sides: Indexes = ()

    def carry_out(self, game: EveryoneGame, now: Nanos) -> None:
        if not game.state.is_in_play:
            raise NotNow("no card is in play")
        sides = _slates(game, game.state.sheet, self.sides)
        game.ticked = game.ticked - sides if isinstance(self, Untick) else game.ticked | sides


class Untick(Tick, frozen=True):
    pass


class Mark(_OnAnyCard, frozen=True):
    """Says which slates were right, which ends the card in play or corrects an earlier one."""

    sides: Indexes = ()

    def carry_out(self, game: EveryoneGame, now: Nanos) -> None:
        sheet = self.sheet_in(game)
        marks = tuple(sorted(_slates(game, sheet, self.sides)))
        if sheet.closed is None:
            game.close("played", now, marks)
        else:
            game.journal.record(Remarked(sheet.number, marks))
            game.events.post("rescore")


def _slates(game: EveryoneGame, sheet: Sheet, sides: tuple[int, ...]) -> frozenset[int]:
    if game.setup.inputs != "none":
        raise NotNow("only slates are marked by the host")
    count = len(sheet.closed.here if sheet.closed else game.setup.sides)
    if (unknown := max(sides, default=0)) >= count:
        raise Refused(f"sides: unknown side {unknown}; the sides are 0 to {count - 1}")
    return frozenset(sides)
