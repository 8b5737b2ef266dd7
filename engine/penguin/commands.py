"""The host's commands that only Penguin Panic has."""

from msgspec.structs import replace

from engine.game.commands import Command, Words
from engine.penguin import variants
from engine.penguin.facts import Given, Picked
from engine.penguin.game import PenguinGame
from engine.penguin.state import Standing
from engine.penguin.steps import Answering
from engine.questions.judging import as_recorded
from engine.values import Index, Nanos, NotNow, Refused


class Say(Command, frozen=True):
    """Looks up what the claimant said. A yes scores at once, and anything else is left for the host to rule on."""

    words: Words = ()

    def carry_out(self, game: PenguinGame, now: Nanos) -> None:
        answering, demand, words = game.answering(), game.demand, game.words_in(self.words)
        assert demand is not None
        if not words:
            raise Refused("words: type what the claimant said")
        if demand.twice and len(words) == 1:
            words *= 2
        verdict = game.judge.answer(words, demand, game.state.used)
        if verdict.verdict == "yes":
            game.rule("right", words, None, now)
        else:
            game.step = replace(answering, ruler=None, words=() if verdict.reason == "rude" else words, verdict=verdict)


class Give(Command, frozen=True):
    """Gives a card to a seat, or with none to nobody. Unless it is named, it is the one in play, or else the last."""

    seat: Index | None = None
    looks_back = 1

    def carry_out(self, game: PenguinGame, now: Nanos) -> None:
        state = game.state
        if self.seat is not None:
            game.setup.check_seat("seat", self.seat)
        if self.card == state.played or (self.card is None and state.is_in_play):
            self._give_present_card(game, now)
        else:
            self._give_last_card(game, now)

    def _give_present_card(self, game: PenguinGame, now: Nanos) -> None:
        state = game.state
        if not state.is_in_play:
            raise NotNow("card: that card has not been turned yet")
        self._check_played(game, state)
        words = as_recorded(game.step.words if isinstance(game.step, Answering) else (), state.card, game.judge)
        game.settle("right" if self.seat is not None or state.round.claim else "skip", self.seat, now, words)

    def _give_last_card(self, game: PenguinGame, now: Nanos) -> None:
        state, seen = game.state, game.state.pile[:1] if game.state.round.seen else None
        if (before := state.before_last) is None:
            raise NotNow("no card has been played yet")
        self._check_played(game, before)
        game.journal.record(Given(variants.awarded(game.setup, before, state.plays[-1].settled, self.seat)))
        game.show_result(now)
        if state.pile[:1] == seen and not state.ended:
            game.replace_card()

    def _check_played(self, game: PenguinGame, standing: Standing) -> None:
        setup = game.setup
        if self.seat is not None and setup.side_of(self.seat) not in map(
            setup.side_of, variants.playing(setup, standing)
        ):
            raise Refused(f"seat: {setup.players[self.seat]} did not play that card")


class Pick(Command, frozen=True):
    """Says who is up for their team."""

    seat: Index | None = None

    def carry_out(self, game: PenguinGame, now: Nanos) -> None:
        if game.setup.variant != "teams":
            raise NotNow("only Teams has players to pick")
        if self.seat is None:
            raise Refused("seat: say who should be up")
        game.setup.check_seat("seat", self.seat)
        if self.seat in game.state.excused:
            raise NotNow(f"{game.setup.players[self.seat]} is away")
        if game.state.is_under_way:
            raise NotNow("this card is under way: pick someone for the next one")
        game.journal.record(Picked(self.seat))
        if game.race:
            game.open_race(now)
