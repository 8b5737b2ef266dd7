"""The course of a card that everyone answers: the wait, the typing or writing, the marking, the result."""

from collections.abc import Collection, Sequence
from typing import Literal, TypeAlias

from engine.everyone.facts import Closed, EveryoneFact, Tried
from engine.everyone.ledger import Ledger
from engine.everyone.marking import marked
from engine.everyone.seats import Seats
from engine.everyone.sheet import Sheet
from engine.game.pause import Paused
from engine.game.views import Cue, PauseCause, Sound
from engine.penguin import between_cards
from engine.penguin.facts import Ended, Replaced, Shown
from engine.penguin.phases import FaceDown, Over, Racing, Result, Waiting
from engine.penguin.setup import PenguinSetup
from engine.questions.cards import SoundCard
from engine.questions.dealer import Dealer
from engine.questions.judging import judge_for
from engine.timing.hold import Holds
from engine.timing.race import HANDS_FALLING, Race
from engine.timing.signals import WIRED_WINDOW, Press
from engine.values import MILLISECOND, SECOND, Nanos, Seat, Value, earliest

MOST_TRIES = 30
"""One player has so many tries at a card. Each is kept, since the host may yet accept it."""
_RELOAD = 3 * SECOND
"""How long a card waits when the last player who could still answer drops out."""
_LAST_WORD = 300 * MILLISECOND
"""The last to be right is told so, like the others, before the card ends."""
_LEAST_AFTER_PAUSE = 5 * SECOND
_MOST_SILENT = 3
"""A lesson pauses when the box has turned so many cards in a row to which nobody sent anything."""


class Writing(Value, frozen=True):
    """The card is on show. Times count from `began`, which a pause moves on."""

    began: Nanos
    ends: Nanos


class Marking(Value, frozen=True):
    """The slates are up, and the host ticks those that are right."""


Phase: TypeAlias = FaceDown | Waiting | Racing | Writing | Marking | Result | Paused | Over


class Table:
    """`revision` counts every change but a single player's. Typed answers may come in any order."""

    def __init__(self, setup: PenguinSetup, facts: Sequence[EveryoneFact]) -> None:
        self.setup, self.seats = setup, Seats(setup)
        self.ledger = Ledger(setup.repeat_begins, facts)
        self.judge, self.dealer = judge_for(setup), Dealer(setup)
        self.phase: Phase = Over() if self.ledger.ended else self._at_rest("restart")
        self.turn = self.ledger.last_turn
        self.cue = Cue()
        self.now: Nanos = 0
        self.revision = 0
        self.told: dict[Seat, Tried] = {}
        self.unproven: set[Seat] = set()
        """Seats whose device is new and has yet to answer. It may be anyone's, so it is told none of their marks."""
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
        self._tie_window = WIRED_WINDOW
        self._played: Nanos = self.ledger.played_ms * MILLISECOND
        self._running_since: Nanos | None = None
        self.count_heads()

    @property
    def away(self) -> frozenset[Seat]:
        return self.ledger.excused.union(self.ledger.gone)

    def played(self, now: Nanos) -> Nanos:
        """Time at the table, without pauses."""
        return self._played + (0 if self._running_since is None else now - self._running_since)

    @property
    def removed_sides(self) -> set[int]:
        """Those with nobody but players whom the host has removed. They neither win nor are ranked."""
        removed, sides = self.ledger.removed, self.setup.sides
        theirs = {self.seats.side_of[seat] for seat in removed}
        return {side for side in theirs if all(seat in removed for seat in sides[side])}

    def leaders(self) -> tuple[int, ...]:
        removed = self.removed_sides
        scores = {side: self.ledger.side_scores[side] for side in range(len(self.setup.sides)) if side not in removed}
        best = max(scores.values(), default=0)
        return tuple(side for side, score in scores.items() if score == best) if best else ()

    def count_heads(self) -> None:
        """After any change to who is here, or who is right."""
        self.here = self.seats.here(self.away)
        if isinstance(self.phase, Writing | Racing | Marking):
            right = self.ledger.sheet.right
            self._came |= self.here
            self._awaited = self.here.difference(right)
            self._ends_early = (self._ends_early or self.now + _RELOAD) if right and not self._awaited else None

    def forget_visits(self, seats: Collection[Seat]) -> None:
        """These seats no longer count as having been at the card in play, unless they are here or have answered."""
        self._came.difference_update(seats)
        self.count_heads()

    # Time

    def due(self) -> Nanos | None:
        match self.phase:
            case Waiting(race):
                return race.flip
            case Racing(race):
                return race.due(self._tie_window)
            case Writing(ends=ends):
                return earliest(ends, self._ends_early)
            case Result(until):
                return until
            case Paused(holds=holds):
                return holds.due()
            case FaceDown() | Marking() | Over():
                return None

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        self.now, self._tie_window = now, tie_window
        if (due := self.due()) is None or now < due:
            return
        match self.phase:
            case Waiting(race):
                self._show(race)
            case Racing(race) if race.is_decided(now, tie_window):
                self._finish_slap(race, now)
            case Writing() if self.setup.inputs == "devices" and not self.ledger.sheet.tries:
                self._close_in_silence(now)
            case Writing():
                self.call_time(now)
            case Result() | Paused():
                self.carry_on(now)
            case _:
                pass

    # Players

    def press(self, seat: Seat, press: Press) -> None:
        if seat in self.ledger.excused or seat in self.ledger.gone:
            return
        match self.phase:
            case Writing(began, ends) if (
                press.words and press.at < ends and not self.sent_right(seat, self.ledger.sheet)
            ):
                self._answer(seat, press, max(0, press.at - began) // MILLISECOND)
            case Waiting(race) if self.heat and press.at - race.opened < HANDS_FALLING:
                pass
            case Waiting(race) | Racing(race) if not press.words:
                race.add(seat, press)
            case _:
                pass

    def sent_right(self, seat: Seat, sheet: Sheet) -> bool:
        """Says whether the device that has the seat now was right. Until it is, its words are marked for themselves."""
        return sheet.right_at.get(seat, -1) >= self.held_since.get(seat, 0)

    def _answer(self, seat: Seat, press: Press, ms: int) -> None:
        sheet = self.ledger.sheet
        if sheet.counts[seat] >= MOST_TRIES:
            return
        tried = marked(self.judge, sheet, self.ledger.used_on(sheet.card, seat), seat, ms, press.words)
        is_new = seat not in sheet.latest or sheet.latest[seat].words != tried.words
        if sheet.is_right(tried) or is_new:
            self.ledger.record(tried)
        self.told[seat] = tried
        self._came.add(seat)
        if sheet.is_right(tried):
            self._awaited.discard(seat)
            self.end_if_all_right(press.at)

    # Steps

    def tidy(self) -> None:
        """Deals what has run out, brings a missed clue back, replaces a spent sound, and ends the game."""
        setup, ledger = self.setup, self.ledger
        if ledger.pile is None:
            ledger.record(between_cards.deal(setup, (), self.dealer))
        if ledger.ended or ledger.pile is None:
            return
        if not ledger.left or (setup.minutes and ledger.played_ms >= setup.minutes * 60_000):
            ledger.record(Ended(self.leaders(), "limit" if ledger.left else "rules"))
            return
        if ledger.ice_taken == len(ledger.ice):
            ledger.record(between_cards.more_ice(setup, len(ledger.ice), self.dealer))
        last = ledger.played[-1] if ledger.played and ledger.played[-1].was_missed() else None
        if last and (returned := between_cards.comeback(setup, last.card, ledger.pile, len(ledger.played))):
            ledger.record(returned)
        card = ledger.pile.cards[len(ledger.played)]
        if isinstance(card, SoundCard) and not ledger.is_in_play:
            used = ledger.used_by.values()
            if other := self.dealer.instead_of_spent(card, ledger.sheet.circle, used, len(ledger.played)):
                ledger.record(Replaced(other))

    def carry_on(self, now: Nanos) -> None:
        """Takes the game up from how it stands. A class on devices first needs time to pick its names."""
        setup, ledger = self.setup, self.ledger
        gathers = setup.class_id is not None and setup.inputs == "devices" and not ledger.last_turn
        if ledger.ended:
            self.enter(Over(), "win")
        elif not ledger.is_in_play and (setup.flip == "host" or gathers):
            self.enter(FaceDown(None))
        else:
            self.open_card(now)

    def open_card(self, now: Nanos) -> None:
        if self._running_since is None:
            self._running_since = now
        self.turn += 1
        slapping = () if self.ledger.sheet.demand else (self.heat or tuple(self.seats.at.values()))
        self.enter(Waiting(Race(self.setup, self.turn, slapping, now)))

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        if self.ledger.ended:
            self.carry_on(now)
            return
        if isinstance(self.phase, Writing):
            self._spent = now - self.phase.began
        self._played, self._running_since = self.played(now), None
        self.enter(self._at_rest(cause))

    def _at_rest(self, cause: PauseCause) -> Paused:
        """Every pause of a lesson is the host's, so that no pupil can carry on without them."""
        return Paused("host" if self.setup.lesson else cause, Holds())

    def call_time(self, now: Nanos) -> None:
        if self.setup.inputs == "none":
            self._spent = self.setup.clocks.race * MILLISECOND
            self.enter(Marking(), "slap")
        else:
            self.close("played", now)

    def end_if_all_right(self, now: Nanos) -> None:
        if isinstance(self.phase, Writing) and self.ledger.sheet.right and not self._awaited:
            self._ends_early = max(now, self.now) + _LAST_WORD

    def _close_in_silence(self, now: Nanos) -> None:
        """One such card may be a hard one. After several, the class is taken to be doing something else."""
        silent = self._silent + 1 if self.setup.lesson and self.setup.flip != "host" else 0
        self.close("played", now, unattended=silent if silent == _MOST_SILENT else 0)
        if silent < _MOST_SILENT:
            self._silent = silent
        elif not self.ledger.ended:
            self.pause("host", now)

    def close(
        self, how: Literal["played", "skip"], now: Nanos, marks: tuple[int, ...] | None = None, unattended: int = 0
    ) -> None:
        """Whoever was here at any time counts, so that a team gains nothing when a member shuts their device."""
        sheet = self.ledger.sheet
        came = self._came.union(self.here).difference(self.away).union(sheet.latest)
        here = tuple(tuple(seat for seat in side if seat in came) for side in self.setup.sides)
        teams = self.seats.side_names if marks is not None and self.setup.teams else ()
        played_ms = self.played(now) // MILLISECOND
        self.ledger.record(Closed(how, here, played_ms, marks, len(self.setup.players), teams, unattended))
        self.forget_card()
        self.tidy()
        if not isinstance(self.phase, Paused) or self.ledger.ended:
            self.enter(Result(now + self.setup.clocks.result * MILLISECOND), "right" if sheet.points() else "wrong")

    def forget_card(self) -> None:
        self.told, self.heat, self._came, self._spent = {}, (), set(), 0
        self.ticked, self._silent = frozenset(), 0

    def enter(self, phase: Phase, sound: Sound | None = None) -> None:
        self.phase, self.cue = phase, self.cue.then(sound) if sound else self.cue
        self.revision += 1
        self._ends_early = None
        self.count_heads()

    def _show(self, race: Race) -> None:
        self.ledger.record(Shown(race.turn))
        if self.ledger.sheet.demand is None and self.setup.inputs == "devices":
            self.enter(Racing(race), "turn")
            return
        # After a restart, only its answers say how long the card has run.
        answered = max((tried.ms + 1 for tried in self.ledger.sheet.tries), default=0) * MILLISECOND
        began, whole = race.flip - max(self._spent, answered), self.setup.clocks.race * MILLISECOND
        self.enter(Writing(began, max(began + whole, race.flip + min(whole, _LEAST_AFTER_PAUSE))), "turn")

    def _finish_slap(self, race: Race, now: Nanos) -> None:
        raced = race.result()
        if len(raced.first) > 1:
            self.heat, self.cue = raced.first, self.cue.then("heat")
            self.open_card(now)
            return
        if not raced.timings:
            self._close_in_silence(now)
            return
        for seat in raced.first:
            us = next(timing.us for timing in raced.timings if timing.seat == seat and timing.standing == "fair")
            self.ledger.record(Tried(seat, us // 1000))
            self.unproven.discard(seat)
        self.close("played", now)
