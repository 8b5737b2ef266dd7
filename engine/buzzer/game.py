"""The course of a question in Buzzer: the buttons open, someone claims it, and the host rules."""

from collections.abc import Sequence
from typing import ClassVar

from engine.buzzer.facts import Corrected, Passed, Regrouped, Ruled, Valued
from engine.buzzer.setup import BuzzerSetup
from engine.buzzer.state import Standing
from engine.facts import Fact, Undone
from engine.game.commands import Command, End, Skip
from engine.game.journal import Journal
from engine.game.judged import Answering
from engine.game.read_aloud import ReadAloudGame, Reading
from engine.game.setup import Setup
from engine.game.steps import Paused, Racing, Step
from engine.game.views import News
from engine.timing.facts import Raced
from engine.timing.hold import Holds
from engine.timing.race import finishing_order
from engine.timing.signals import Press, Signal
from engine.values import HOST_RIGHT, MILLISECOND, SECOND, Nanos, NotNow, Seat, earliest, is_hosts

MOST_QUESTIONS = 5000
_DOUBLE_TAP = 1 * SECOND


class BuzzerGame(ReadAloudGame):
    setup: BuzzerSetup
    state: Standing
    finish_hold: ClassVar[Nanos] = 5 * SECOND
    """How long a hold ends the game, which has no last card: of the host's Wrong, or with no host of any button."""
    asks_for_holds = True

    def __init__(self, setup: BuzzerSetup, facts: Sequence[Fact] = ()) -> None:
        super().__init__(setup, facts)
        self._holds = Holds(self.finish_hold)
        self._paused_when_open = False

    @property
    def worth(self) -> Valued | BuzzerSetup:
        """The `points` and the `penalty` of the question in play."""
        return self.state.worths.get(self.state.played, self.setup)

    def take(self, signal: Signal) -> None:
        may_end = is_hosts(signal.button) if self.setup.is_hosted else signal.button in self.buttons
        if may_end and not (isinstance(signal, Press) and self.phase in ("paused", "over")):
            self._holds.take(signal)
        super().take(signal)

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        if (ends := self._claim_ends()) is not None and ends <= now:
            self.pass_question(now, by_host=False)
        else:
            super().advance(now, tie_window)
        if held := self._holds.completed(now):
            # Both of the host's buttons together switch the box off, and the game is there when it comes back.
            if HOST_RIGHT not in (*held, *self._holds.down) and self.phase not in ("paused", "over"):
                self.handle_command(End(), now)
            self._holds.down.clear()

    def due(self) -> Nanos | None:
        return earliest(super().due(), self._holds.due(), self._claim_ends())

    def reseat(self, setup: Setup, away: tuple[Seat, ...], now: Nanos) -> None:
        before, buttons, absent = self.state.here, self.buttons, self.state.removed.union(away)
        after = tuple(tuple(seat for seat in side if seat not in absent) for side in setup.sides)
        if after != before:
            self.journal.record(Regrouped(before, after))
        self._take_seats(setup)
        if self.race and (before, buttons) != (after, self.buttons):
            self.open_race(now)  # or a newcomer's button would be dead until someone else had slapped

    def check_scored(self) -> None:
        if not self.setup.is_scored:
            raise NotNow("this game has no host, so nothing is scored")

    def pass_question(self, now: Nanos, by_host: bool) -> None:
        unclaimed = self.state.question.claimant is None
        self.journal.record(Passed(by_host))
        self._paused_when_open = False
        self.news = News("skip") if by_host else News("nobody") if unclaimed else None
        if self.news:
            self.events.post("nobody", silent=True)
        self.resume(now)

    def _claim_ends(self) -> Nanos | None:
        """Returns when the next question comes, in a game with no host to rule on this one."""
        if self.setup.is_hosted or not isinstance(self.step, Answering):
            return None
        return self.step.began + max(self.setup.clocks.result, self.setup.clocks.answer) * MILLISECOND

    def _read(self, facts: Sequence[Fact]) -> Journal:
        sides = self.setup.sides
        here = next((fact.before for fact in facts if isinstance(fact, Regrouped)), sides)
        return Journal(Standing(scores=[0] * len(sides), earned=[0] * len(self.buttons), here=here), facts)

    def _go_on(self, now: Nanos) -> None:
        was_open, self._paused_when_open = self._paused_when_open, False
        if self.state.played >= MOST_QUESTIONS:
            self.handle_command(End(), now)
        elif was_open or self.state.question.attempts or not self.setup.is_hosted:
            self.open_race(now)
        else:
            self._enter(Reading())

    def _enter(self, step: Step) -> None:
        self._paused_when_open |= isinstance(step, Paused) and self.race is not None
        if isinstance(step, Racing) and not self.state.question.attempts:
            self.news = None
        super()._enter(step)

    def _racers(self) -> tuple[Seat, ...]:
        """Returns whose buttons count in the next race. A shared button counts for the first seat that has it."""
        seats = sorted((seat for side in self.state.sides_in() for seat in self.state.here[side]), reverse=True)
        return tuple(sorted({self.buttons[seat]: seat for seat in seats if self.buttons[seat] is not None}.values()))

    def _claimant(self, raced: Raced) -> Seat | None:
        """Returns the first of those who were level, if they are all on one side."""
        sides = set(map(self.state.question.attempts[-1].side_of, raced.first))
        return finishing_order(raced.timings, self.setup)[0][1].seat if len(sides) == 1 else None

    def _unclaimed(self, now: Nanos) -> None:
        self.pass_question(now, by_host=False)

    def _after_seating(self, now: Nanos) -> None:
        self.reseat(self.setup, tuple(set(range(len(self.buttons))).difference(*self.state.here)), now)

    # The host

    def _host_button_means(self, press: Press) -> Command | None:
        is_skip = isinstance(self.step, Racing) and press.at - self.step.race.flip >= _DOUBLE_TAP
        return Skip() if is_skip and press.button != HOST_RIGHT else super()._host_button_means(press)

    def _carry_out(self, command: Command, now: Nanos) -> None:
        step = self.step
        if not isinstance(command, Skip):
            super()._carry_out(command, now)
        elif self.race or self._paused_when_open or self.state.question.attempts:
            self.pass_question(now, by_host=True)
            if isinstance(step, Paused):
                self.pause(step.cause, now)
        else:
            raise NotNow("there is no question to skip just now")

    def _ruled(self, seat: Seat, is_right: bool, now: Nanos) -> None:
        self.journal.record(Ruled(is_right, self.worth.points if is_right else -self.worth.penalty))
        if self.state.question.attempts:
            self.open_at_once(now)
        else:
            self.resume(now)

    def _undo(self, now: Nanos) -> None:
        if isinstance(self.journal.last_ruling, Corrected):  # the question carries on as it was
            self.journal.record(Undone())
        else:
            self.news = News("undo")
            super()._undo(now)
