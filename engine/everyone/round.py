"""The course of a card that everyone answers: the wait, the typing or writing, the marking and the result."""

from collections.abc import Collection, Sequence
from typing import Literal

from engine.everyone.facts import Closed, Tried
from engine.everyone.seating import Seats
from engine.everyone.setup import EveryoneSetup
from engine.everyone.sheet import Sheet, marked
from engine.everyone.state import Standing
from engine.facts import Ended, Fact
from engine.game.journal import Journal
from engine.game.steps import FaceDown, Paused, Racing, Result, Step, Waiting
from engine.game.views import PauseCause
from engine.questions.cards import SoundCard
from engine.questions.game import CardGame
from engine.questions.piles import Replaced, Shown
from engine.timing.race import Race
from engine.timing.signals import Press, Signal
from engine.values import MILLISECOND, SECOND, Nanos, Seat, earliest

MOST_TRIES = 30
"""One player has so many tries at a card. Each is kept, since the host may yet accept it."""
_RELOAD = 3 * SECOND
"""How long a card waits when the last player who could still answer drops out."""
_LAST_WORD = 300 * MILLISECOND
"""The last to be right is told so, like the others, before the card ends."""
_LEAST_AFTER_PAUSE = 5 * SECOND
_MOST_SILENT = 3
"""A lesson pauses when the box has turned so many cards in a row to which nobody sent anything."""


class Writing(Step):
    """The card is on show. Times count from `began`, which a pause moves on."""

    phase = "race"
    began: Nanos
    ends: Nanos


class Marking(Step):
    """The slates are up, and the host ticks those that are right."""

    phase = "answer"


class EveryoneRounds(CardGame):
    """The rules of Everyone. Typed answers may come in any order."""

    setup: EveryoneSetup
    state: Standing

    def __init__(self, setup: EveryoneSetup, facts: Sequence[Fact] = ()) -> None:
        super().__init__(setup, facts)
        self.seats = Seats(setup)
        self.revision = 0
        self.told: dict[Seat, Tried] = {}
        self.unproven: set[Seat] = set()
        """The seats whose device is new and has yet to answer. It may be anyone's, so it is told no marks."""
        self.held_since: dict[Seat, int] = {}
        """The place in the journal at which each seat's device picked it. Earlier answers were another device's."""
        self.heat: tuple[Seat, ...] = ()
        self.ticked: frozenset[int] = frozenset()
        self.here: set[Seat] = set()
        self._came: set[Seat] = set()
        self._awaited: set[Seat] = set()
        self._ends_early: Nanos | None = None
        self._spent: Nanos = 0
        self._silent = 0
        self._enter(self.step)

    def _read(self, facts: Sequence[Fact]) -> Journal:
        return Journal(Standing(repeat_begins=self.setup.repeat_begins), facts)

    def _scores(self) -> tuple[int, ...]:
        return tuple(self.state.side_scores[side] for side in range(len(self.setup.sides)))

    def _leaders(self) -> tuple[int, ...]:
        return tuple(side for side in super()._leaders() if self.state.side_scores[side])

    def _winners(self) -> tuple[int, ...]:
        """Returns the leaders as they are now, since the host may accept an answer after the end."""
        return self._leaders() if self.state.ended else ()

    def count_heads(self) -> None:
        """Works out whom the card still waits for, after any change to who is here or who is right."""
        self.here = self.seats.here(self.state.away, self.unavailable)
        if isinstance(self.step, Writing | Racing | Marking):
            right = self.state.sheet.right
            self._came |= self.here
            self._awaited = self.here.difference(right)
            self._ends_early = (self._ends_early or self.now + _RELOAD) if right and not self._awaited else None

    def forget_visits(self, seats: Collection[Seat]) -> None:
        """Stops counting these seats as having been at the card in play, unless they are here or have answered."""
        self._came.difference_update(seats)
        self.count_heads()

    # Time

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        super().advance(now, tie_window)
        if isinstance(self.step, Writing) and (due := self._step_due()) is not None and due <= now:
            if self.setup.inputs == "devices" and not self.state.sheet.tries:
                self._close_in_silence(now)
            else:
                self.call_time(now)

    def _step_due(self) -> Nanos | None:
        return earliest(self.step.ends, self._ends_early) if isinstance(self.step, Writing) else super()._step_due()

    def too_early(self) -> dict[Seat, Nanos]:
        """Returns nobody, since a crowd's view does not change for one player's false start."""
        return {}

    # Players

    def _play(self, signal: Signal) -> None:
        seat, state = self.seats.at.get(signal.button), self.state
        if seat is None or not isinstance(signal, Press) or seat in state.excused or seat in state.gone:
            return
        match self.step:
            case Writing(began, ends) if signal.words and signal.at < ends and not self.sent_right(seat, state.sheet):
                self._answer(seat, signal, max(0, signal.at - began) // MILLISECOND)
            case Waiting(race, forgives) if signal.at - race.opened < forgives:
                pass
            case Waiting(race) | Racing(race) if not signal.words:
                race.add(seat, signal)
            case _:
                pass

    def sent_right(self, seat: Seat, sheet: Sheet) -> bool:
        """Says whether the device that has the seat now was right. Until it is, its words are marked for themselves."""
        return sheet.right_at.get(seat, -1) >= self.held_since.get(seat, 0)

    def _answer(self, seat: Seat, press: Press, ms: int) -> None:
        sheet = self.state.sheet
        if sheet.counts[seat] >= MOST_TRIES:
            return
        tried = marked(self.judge, sheet, self.state.used_on(sheet.card, seat), seat, ms, press.words)
        is_new = seat not in sheet.latest or sheet.latest[seat].words != tried.words
        if sheet.is_right(tried) or is_new:
            self.journal.record(tried)
        self.told[seat] = tried
        self._came.add(seat)
        if sheet.is_right(tried):
            self._awaited.discard(seat)
            self.end_if_all_right(press.at)

    # Steps

    def _deal(self) -> None:
        self.journal.record(self._next_pile())
        self.prepare_next_card()

    def prepare_next_card(self) -> None:
        """Deals Ice Breakers, brings a missed clue back, replaces a spent sound, or ends the game."""
        state, record = self.state, self.journal.record
        if state.ended:
            return
        if not state.pile or self.is_out_of_time:
            record(Ended(self._leaders(), "limit" if state.pile else "rules"))
            return
        if state.ice_taken == len(state.ice):
            record(self._more_ice())
        if state.past and state.past[-1].was_missed() and (returned := self._comeback(state.past[-1].card)):
            record(returned)
        if isinstance(card := state.card, SoundCard) and not state.is_in_play:
            other = self.dealer.instead_of_spent(card, state.circle, state.used_by.values(), state.played)
            if other:
                record(Replaced(other))

    def _go_on(self, now: Nanos) -> None:
        setup = self.setup
        picks_names = setup.class_id is not None and setup.inputs == "devices" and not self.state.last_turn
        if self.state.is_in_play and setup.inputs == "none" and self._spent >= setup.clocks.race * MILLISECOND:
            self._start_clock(now)
            self._enter(Marking())  # the slates have been shown
        elif not self.state.is_in_play and (setup.flip == "host" or picks_names):
            self._enter(FaceDown())
        else:
            self.open_race(now)

    def _racers(self) -> tuple[Seat, ...]:
        return () if self.state.sheet.demand else (self.heat or tuple(self.seats.at.values()))

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        if isinstance(self.step, Writing):
            self._spent = now - self.step.began
        super().pause(cause, now)

    def call_time(self, now: Nanos) -> None:
        if self.setup.inputs == "none":
            self._spent = self.setup.clocks.race * MILLISECOND
            self._enter(Marking())
            self.events.post("time-up")
        else:
            self.close("played", now)

    def end_if_all_right(self, now: Nanos) -> None:
        if isinstance(self.step, Writing) and self.state.sheet.right and not self._awaited:
            self._ends_early = max(now, self.now) + _LAST_WORD

    def _close_in_silence(self, now: Nanos) -> None:
        """Ends a card to which nobody sent anything. After several, the class is taken to be doing something else."""
        silent = self._silent + 1 if self.setup.lesson and self.setup.flip != "host" else 0
        self.close("played", now, unattended=silent if silent == _MOST_SILENT else 0)
        if silent < _MOST_SILENT:
            self._silent = silent
        elif not self.state.ended:
            self.pause("host", now)

    def close(
        self, how: Literal["played", "skip"], now: Nanos, marks: tuple[int, ...] | None = None, unattended: int = 0
    ) -> None:
        """Ends the card. Whoever was here at any time counts, so shutting a device gains a team nothing."""
        sheet = self.state.sheet
        came = self._came.union(self.here).difference(self.state.away).union(sheet.latest)
        here = tuple(tuple(seat for seat in side if seat in came) for side in self.setup.sides)
        teams = self.seats.side_names if marks is not None and self.setup.teams else ()
        played_ms = self.time_played(now) // MILLISECOND
        self.journal.record(Closed(how, here, played_ms, marks, len(self.setup.players), teams, unattended))
        self.forget_card()
        self.prepare_next_card()
        if not isinstance(self.step, Paused) or self.state.ended:
            self._enter(Result(now + self.setup.clocks.result * MILLISECOND))
            self.events.post("right" if sheet.points() else "nobody")

    def forget_card(self) -> None:
        self.told, self.heat, self._came, self._spent = {}, (), set(), 0
        self.ticked, self._silent = frozenset(), 0

    def _enter(self, step: Step) -> None:
        if isinstance(step, Paused) and self.setup.lesson:
            step.cause = "host"  # so that no pupil can carry on without them
        self.step, self._ends_early = step, None
        self.revision += 1
        self.count_heads()

    def _open_buttons(self, race: Race) -> None:
        self.journal.record(Shown(race.turn))
        if self.state.sheet.demand is None and self.setup.inputs == "devices":
            super()._open_buttons(race)
            return
        # After a restart, only its answers say how long the card has run.
        answered = max((tried.ms + 1 for tried in self.state.sheet.tries), default=0) * MILLISECOND
        began, whole = race.flip - max(self._spent, answered), self.setup.clocks.race * MILLISECOND
        self._enter(Writing(began, max(began + whole, race.flip + min(whole, _LEAST_AFTER_PAUSE))))
        self.events.post("open")

    def _end_race(self, race: Race, now: Nanos) -> None:
        """Ends a race for Slap. Only its winner is recorded, as hundreds may have run it."""
        raced = race.result()
        if len(raced.first) > 1:
            self.heat = raced.first
            self.events.post("dead-heat")
            self.open_race(now)
        elif raced.first:
            self._claimed(raced.first[0], race, now)
        elif raced.timings:
            self.close("played", now)
        else:
            self._close_in_silence(now)

    def _claimed(self, seat: Seat, race: Race, now: Nanos) -> None:
        us = next(timing.us for timing in race.timings() if timing.seat == seat and timing.standing == "fair")
        self.journal.record(Tried(seat, us // 1000))
        self.unproven.discard(seat)
        self.events.post("claim", seat, silent=True)
        self.close("played", now)
