"""Penguin Panic as the box runs it: its clocks, the players' presses, their coming and going, and the host."""

from collections.abc import Collection, Sequence
from functools import cached_property

from msgspec.structs import replace

from engine.facts import Seated, Undone
from engine.game.commands import Command, Right, Skip, Wrong
from engine.game.protocols import JudgedByVoice
from engine.game.setup import Setup
from engine.game.steps import FaceDown, Paused, Result, Waiting
from engine.game.views import News, PhaseName
from engine.penguin import robots, seating, variants
from engine.penguin.facts import Lineup, Rescored
from engine.penguin.round import PenguinRounds
from engine.penguin.steps import PRACTICE_DEMAND, Answering, CardRace, Checking, Listening, Practice, vote_of
from engine.penguin.typed import TypedAnswers
from engine.penguin.vote import LATE_START, Vote
from engine.questions.cards import ClueCard
from engine.questions.piles import Shown
from engine.timing.race import Race
from engine.timing.signals import Press, Signal
from engine.values import HOST_RIGHT, MILLISECOND, SECOND, Button, Nanos, NotNow, Seat, earliest, is_phone
from engine.words.hearing import Hearing, Question
from engine.words.judge import YES, Verdict

_HOST_PATIENCE = 60 * SECOND
"""A host who steps into the table's game, and then does not rule, is not waited for any longer."""
_ENOUGH_TO_TELL = 200


class PenguinGame(PenguinRounds, JudgedByVoice):
    @cached_property
    def typed(self) -> TypedAnswers:
        return TypedAnswers(self.judge, self.setup.clocks.typing_penalty)

    @property
    def phase(self) -> PhaseName:
        return self.step.part if isinstance(self.step, Practice) else self.step.phase

    @property
    def asks_for_holds(self) -> bool:
        return isinstance(self.step, Paused | Practice) or vote_of(self.step) is not None

    def start(self, now: Nanos) -> None:
        self.prepare_next_card()
        if self.state.round.seen and not self.state.ended:
            self.replace_card()
        super().start(now)

    def _begin(self, now: Nanos) -> None:
        if self.setup.practice and not self.setup.is_hosted:
            self.step = Practice(now)
        else:
            self.resume(now)

    def forget_answers(self, seats: Collection[Seat]) -> None:
        super().forget_answers(seats)
        self.news = self.news and replace(self.news, words=())  # a card that was given away may have anyone's
        if isinstance(self.step, Answering) and self.step.claimant in seats:
            self.step.words = ()
        if self._interrupted and self._interrupted[0].claimant in seats:
            self._interrupted = None

    # Time

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        self._note_time(now, tie_window)
        match self.step:
            case Practice() as practice:
                if practice.is_over(now):
                    self.resume(now)
            case Answering(ruler=Vote() as vote) as answering if outcome := vote.outcome(now):
                self._count_votes(answering, vote, outcome, now)
                self._after_vote(vote, now)
            case Answering(ruler=Listening(until)) as answering if now >= until:
                self.put_to_table(answering, (), Verdict("ask", "unsure"), now)
            case Answering(ruler=None, began=began) if self.setup.judge != "host" and now >= began + _HOST_PATIENCE:
                self.resume(now)
            case Checking(vote=vote):
                if outcome := vote.outcome(now):
                    self._after_check(vote, outcome, now)
            case Result(until) if now >= until:
                self.news = None
                self.resume(now)
            case step:
                if isinstance(step, CardRace):
                    self._enter_by_the_clock(step, now)
                super().advance(now, tie_window)

    def _step_due(self) -> Nanos | None:
        match self.step:
            case CardRace() as racing:
                entries = (*racing.robots.values(), *(press.at for press in racing.delayed.values()))
                return earliest(super()._step_due(), self._doubts_end(racing), *entries, *self.starting_late().values())
            case Answering(ruler=Vote() as vote) | Checking(vote=vote):
                return vote.due()
            case Answering(ruler=Listening(until)):
                return until
            case Answering(began=began):
                return None if self.setup.judge == "host" else began + _HOST_PATIENCE
            case _:
                return super()._step_due()

    # The race

    def starting_late(self) -> dict[Seat, Nanos]:
        """Returns those who are paying for having been outvoted, and until when."""
        match self.step:
            case Waiting(race):
                return {seat: race.flip + LATE_START for seat in race.playing if self.buttons[seat] in self.outvoted}
            case CardRace(start_late=starts):
                return {seat: start for seat, start in starts.items() if start > self.now}
            case _:
                return {}

    def _open_buttons(self, race: Race) -> None:
        moments = robots.moments(self.setup, race, self.demand) if self.setup.computers else {}
        self.step = CardRace(race, moments, start_late=(late := self.starting_late()))
        self.outvoted -= {self.buttons[seat] for seat in late}
        self.news = None
        self.events.post("open")
        self.journal.record(Shown(race.turn))

    def _play(self, signal: Signal) -> None:
        step, vote = self.step, vote_of(self.step)
        super()._play(signal)
        if vote:
            vote.take(signal)
        elif isinstance(step, Practice):
            self._practise(step, signal)
        elif isinstance(step, FaceDown) and isinstance(signal, Press):
            if step.flipper is not None and signal.button == self.buttons[step.flipper]:
                self.open_race(signal.at)
        elif isinstance(step, CardRace) and isinstance(signal, Press) and signal.words:
            self._type(step, signal)

    def _types(self, button: Button) -> bool:
        return self.setup.judge == "typed" and is_phone(button)

    def _press_in_race(self, race: Race, press: Press) -> None:
        """Takes a slap. Under the typed judge, a phone claims a card that needs words only by sending good ones."""
        seat = self._seat_in(race.playing, press.button)
        if seat is not None and seat not in self.starting_late() and not (self._types(press.button) and self.demand):
            race.add(seat, press)

    def _type(self, racing: CardRace, press: Press) -> None:
        race, demand = racing.race, self.demand
        if (seat := self._seat_in(race.playing, press.button)) is None or not (demand and self._types(press.button)):
            return
        if press.at < (counts := max(racing.start_late.get(seat, press.at), self.typed.penalty_ends(press, race.turn))):
            racing.delayed[seat] = replace(press, at=counts)
        elif (verdict := self.typed.judged(press, race.turn, demand, self.state.used)).verdict == "yes":
            race.add(seat, press)
        elif verdict.verdict == "ask":
            racing.doubtful.setdefault(seat, press)

    def _enter_by_the_clock(self, racing: CardRace, now: Nanos) -> None:
        """Enters delayed words, computers' slaps, and unknown words that have waited in vain for a better one."""
        race = racing.race
        for seat, press in sorted(racing.delayed.items(), key=lambda entry: entry[1].at):
            if press.at <= now:
                self._type(racing, racing.delayed.pop(seat))
        for seat, at in sorted(racing.robots.items(), key=lambda entry: entry[1]):
            if at <= now:
                del racing.robots[seat]
                known = self.judge.examples(demand, self.state.used) if (demand := self.demand) else []
                words = robots.answer(self.setup, race.turn, demand, known) if demand else ()
                if words or demand is None:
                    race.add(seat, Press(seat, at, words=words))
        if (ends := self._doubts_end(racing)) is not None and ends <= now:
            if not any(timing.standing == "fair" for timing in race.timings()):
                for seat, press in racing.doubtful.items():
                    race.add(seat, press)
            racing.doubtful.clear()

    def _doubts_end(self, racing: CardRace) -> Nanos | None:
        if (first := next(iter(racing.doubtful.values()), None)) is None:
            return None
        return earliest(first.at + self.setup.clocks.unknown_word * MILLISECOND, racing.race.due(self._tie_window))

    def _practise(self, practice: Practice, signal: Signal) -> None:
        practice.holds.take(signal)
        if not isinstance(signal, Press) or practice.part != "race" or self._types(signal.button) != bool(signal.words):
            return
        if not signal.words or self.typed.judged(signal, self.turn, PRACTICE_DEMAND, frozenset()) == YES:
            practice.claim(seat := self.buttons.index(signal.button), signal.words, signal.at)
            self.events.post("claim", seat)

    # The microphone

    def question(self) -> Question | None:
        state, card = self.state, self.state.card if self._is_listening() else None
        if card is None or (demand := self.demand) is None:
            return None
        # Other clues that are asked the same way round show what language the answer is in.
        dealt = state.piles[-1].cards[:_ENOUGH_TO_TELL] if isinstance(card, ClueCard) else ()
        is_reverse = isinstance(card, ClueCard) and card.reverse
        others = tuple(other.answer for other in dealt if isinstance(other, ClueCard) and other.reverse == is_reverse)
        return Question(self.turn, demand, state.used, self.judge, card.answer_ms(self.setup.clocks), others)

    def heard(self, turn: int, hearing: Hearing, now: Nanos) -> None:
        if self._is_listening() and turn == self.turn:
            answering = replace(self.answering(), needs_backing=hearing.needs_backing)
            self.put_to_table(answering, hearing.heard, Verdict(hearing.verdict, hearing.reason), now)

    def _is_listening(self) -> bool:
        return isinstance(self.step, Answering) and isinstance(self.step.ruler, Listening)

    # Coming and going

    def join(self, name: str, button: Button, now: Nanos) -> None:
        if button not in self.buttons:
            self._add_seat(name, button)
        seat = self.buttons.index(button)
        self.journal.record(Seated(seat, seating.fair_turns(self.setup, self.state, seat, self.absent())))
        self.events.post("seat", seat)
        self._after_seating(now)

    def remove(self, seat: Seat, now: Nanos) -> None:
        was_over = self.state.ended is not None
        super().remove(seat, now)
        self.prepare_next_card()
        if self.state.ended and not was_over:
            self.resume(now)

    def reseat(self, setup: Setup, away: tuple[Seat, ...], now: Nanos) -> None:
        before, seats = self.setup, range(len(setup.players))
        moved = [seat for seat in seats if seat >= len(before.players) or before.side_of(seat) != setup.side_of(seat)]
        self._take_seats(setup)
        self._excuse(away, now, moved)

    def _excuse(self, away: tuple[Seat, ...], now: Nanos, moved: Sequence[Seat] = ()) -> None:
        """Notes who is absent, for the card in play too. Whoever is back, or has `moved`, joins their team's order."""
        coming = self.state.excused.difference(away).union(moved)
        self._note_absent(away)
        for seat in sorted(coming) if self.setup.teams else ():
            self.journal.record(Seated(seat, seating.fair_turns(self.setup, self.state, seat, coming.union(away))))
        if self.race and self.race.playing != self._racers():
            self.open_race(now)

    def _add_seat(self, name: str, button: Button) -> None:
        setup, scores = self.setup, self.state.scores
        if self.state.is_in_play:
            self.journal.record(Lineup(variants.playing(setup, self.state)))
        self._take_seats(setup.with_player(name, button))
        if setup.variant == "elimination":  # or coming late would be the way to win
            worst = max(scores[side] for side in variants.still_in(setup, scores))
            self.journal.record(Rescored(len(setup.players), worst))

    def _after_seating(self, now: Nanos) -> None:
        """Makes the change count for the next card, if that has not been turned yet."""
        if not isinstance(self.step, Waiting | FaceDown) or self.state.is_in_play:
            return
        self.prepare_next_card()
        if self.state.ended or isinstance(self.step, FaceDown):
            self.resume(now)
        else:
            self._line_up()
            super()._after_seating(now)

    # The host

    def answering(self) -> Answering:
        """Returns the answer that is being given, or refuses a command that needs one."""
        if isinstance(self.step, Answering):
            return self.step
        if isinstance(self.step, Paused) and self.state.round.claim:
            raise NotNow("the game is paused: resume it first")
        raise NotNow("nobody is answering just now")

    def words_in(self, texts: Sequence[str]) -> tuple[str, ...]:
        """Splits what the host typed into words. A clue's answer keeps its commas."""
        is_phrase = isinstance(self.state.card, ClueCard)
        return tuple(word for text in texts for word in (text if is_phrase else text.replace(",", " ")).split())

    def _host_button_means(self, press: Press) -> Command | None:
        if isinstance(self.step, Answering):
            return Right() if press.button == HOST_RIGHT else Wrong()
        return super()._host_button_means(press)

    def _carry_out(self, command: Command, now: Nanos) -> None:
        step, state = self.step, self.state
        rules_on_claim = isinstance(command, Right | Wrong) and state.round.claim and self.demand
        if isinstance(step, Paused) and (rules_on_claim or (isinstance(command, Skip) and state.is_in_play)):
            self._go_on(now, host_rules=True)  # a ruling in a pause is made as in play, and leaves the game paused
            self._carry_out(command, now)
            self.pause(step.cause, now)
            return
        match command:
            case Right(texts) | Wrong(texts):
                answering, words = self.answering(), self.words_in(texts)
                reason = answering.verdict.reason if answering.verdict and not words else None
                self.rule("right" if isinstance(command, Right) else "wrong", words or answering.words, reason, now)
            case Skip() if isinstance(step, Practice):
                self.resume(now)
            case Skip() if self.race or isinstance(step, FaceDown | Answering):
                self.settle("skip", None, now)
            case Skip():
                raise NotNow("there is no card to skip just now")
            case _:
                super()._carry_out(command, now)

    def _undo(self, now: Nanos) -> None:
        self.journal.record(Undone())
        self.prepare_next_card()
        self.news, self.last_race = News("undo"), self.state.round.claim
        if self.state.ended:
            self.resume(now)
        elif not isinstance(self.step, Paused):
            self._go_on(now, host_rules=True)  # or the table's clock would hand the same ruling straight back
