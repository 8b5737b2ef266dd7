"""The course of a question: the buttons open, someone claims it, and the host rules."""

from collections.abc import Collection, Mapping, Sequence

from engine.buzzer.facts import BuzzerFact, Claimed, Ended, Passed, Regrouped, Ruled
from engine.buzzer.ledger import Ledger, Standing
from engine.buzzer.phases import Answering, Asking, Open, Over, Phase, Waiting
from engine.buzzer.setup import BuzzerSetup
from engine.buzzer.views import BuzzerNews
from engine.game.pause import Paused
from engine.game.views import Cue, PauseCause, Sound
from engine.timing.facts import Timing
from engine.timing.hold import Holds
from engine.timing.race import HANDS_FALLING, Race, finishing_order
from engine.timing.signals import WIRED_WINDOW, Press
from engine.values import MILLISECOND, SECOND, Button, Nanos, Seat, earliest

JUMPING_THE_GUN = 1 * SECOND
"""A press this long before the host opens the buttons is a false start. An earlier one is forgiven."""
LATE_PRESSES = 5 * SECOND
"""How long after a claim a press still gets its place in the order."""
MOST_QUESTIONS = 5000


def in_order(timings: tuple[Timing, ...], setup: BuzzerSetup) -> list[tuple[int, Timing]]:
    """Of team-mates with the very same time, a replay must name the same one."""
    return sorted(finishing_order(timings, setup), key=lambda entry: (entry[0], entry[1].seat))


class Table:
    def __init__(self, setup: BuzzerSetup, facts: Sequence[BuzzerFact]) -> None:
        self.setup, self.buttons = setup, setup.seat_buttons()
        self.ledger = Ledger(setup, facts)
        self.phase: Phase = Over() if self.standing.ended else Paused("restart", Holds())
        self.turn = self.ledger.last_turn
        self.cue = Cue()
        self.news: BuzzerNews | None = None
        self._now: Nanos = 0
        self._tie_window = WIRED_WINDOW
        self._paused_when_open = False

    @property
    def standing(self) -> Standing:
        return self.ledger.standing

    @property
    def race(self) -> Race | None:
        return self.phase.race if isinstance(self.phase, Waiting | Open | Answering) else None

    @property
    def is_asking(self) -> bool:
        """The buttons have been opened for the present question, or are about to be."""
        return bool(self.race or self._paused_when_open or self.standing.question.attempts)

    def seats_in(self) -> tuple[Seat, ...]:
        """Whose buttons count in the next race. A shared button counts for the first seat that has it."""
        seats = sorted((seat for side in self.ledger.sides_in() for seat in self.ledger.here[side]), reverse=True)
        return tuple(sorted({self.buttons[seat]: seat for seat in seats if self.buttons[seat] is not None}.values()))

    def seat_at(self, button: Button) -> Seat | None:
        seats = self.race.playing if self.race else self.seats_in()
        return next((seat for seat in seats if self.buttons[seat] == button), None)

    def too_early(self) -> dict[Seat, Nanos]:
        """Who is paying for a false start, or would if the buttons opened now, and until when."""
        match self.phase:
            case Asking(early):
                ends = {seat: press.at + JUMPING_THE_GUN for seat, press in early.items()}
            case Waiting(race) | Open(race):
                ends = dict(race.lockouts())
            case _:
                ends = {}
        return {seat: end for seat, end in ends.items() if end > self._now}

    # Time

    def due(self) -> Nanos | None:
        return earliest(self._phase_ends(), *self.too_early().values())

    def _phase_ends(self) -> Nanos | None:
        match self.phase:
            case Waiting(race):
                return race.flip
            case Open(race):
                return race.due(self._tie_window)
            case Answering(began) if not self.setup.is_hosted:
                return began + max(self.setup.clocks.result, self.setup.clocks.answer) * MILLISECOND
            case Paused(holds=holds):
                return holds.due()
            case _:
                return None

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        self._now, self._tie_window = now, tie_window
        if (ends := self._phase_ends()) is None or now < ends:
            return
        match self.phase:
            case Waiting(race):
                self._open(race)
            case Open(race) if race.is_decided(now, tie_window):
                self._finish(race, race.called_at(now))
            case Answering():
                self.pass_question(now, by_host=False)
            case Paused():
                self.carry_on(now)
            case _:
                pass

    # Players

    def press(self, press: Press) -> None:
        if (seat := self.seat_at(press.button)) is None:
            return
        match self.phase:
            case Asking(early):
                if seat not in self.too_early():
                    self._sound("false-start")
                early[seat] = press
            case Waiting(race) if press.at - race.opened >= HANDS_FALLING:
                race.add(seat, press)
                self._sound("false-start")
            case Open(race):
                race.add(seat, press)
            case Answering(began, Race() as race, early):
                if any(timing.seat == seat and timing.standing == "fair" for timing in race.timings()):
                    early[seat] = press
                elif press.at - began <= LATE_PRESSES:
                    race.add(seat, press)
            case _:
                pass

    # Steps

    def open_now(self, now: Nanos) -> None:
        """The host has chosen the moment, so there is no random wait."""
        early: Mapping[Seat, Press] = self.phase.early if isinstance(self.phase, Asking | Answering) else {}
        race = self._new_race(now, at_once=True)
        for seat, press in sorted(early.items(), key=lambda entry: entry[1].at):
            if now - press.at < JUMPING_THE_GUN:
                race.add(seat, press)
        self._open(race)

    def open_soon(self, now: Nanos) -> None:
        self._leave_for(Waiting(self._new_race(now, at_once=False)))

    def rule(self, right: bool, now: Nanos) -> None:
        question, asked = self.standing.question, self.standing.asked
        assert question.claimant is not None
        points = question.points if right else -question.penalty
        self.ledger.record(Ruled(right, points))
        if self.standing.asked == asked:
            self.open_now(now)
        else:
            self.carry_on(now)
        self.news = BuzzerNews("right" if right else "wrong", (question.claimant,), points)
        self._sound("right" if right else "wrong")

    def pass_question(self, now: Nanos, by_host: bool) -> None:
        unclaimed = self.standing.question.claimant is None
        self.ledger.record(Passed(by_host))
        self._paused_when_open = False
        self.news = BuzzerNews("skip") if by_host else BuzzerNews("nobody") if unclaimed else None
        self.carry_on(now)

    def reseat(self, setup: BuzzerSetup, away: Collection[Seat] = ()) -> None:
        """Takes a setup with more seats or other teams, whose buttons count from the next race."""
        facts, before, away = self.ledger.journal, self.ledger.here, self.ledger.removed.union(away)
        after = tuple(tuple(seat for seat in side if seat not in away) for side in setup.sides)
        self.setup, self.buttons = setup, setup.seat_buttons()
        self.ledger = Ledger(setup, facts if after == before else [*facts, Regrouped(before, after)])

    def pause(self, cause: PauseCause) -> None:
        if not self.standing.ended:
            self._paused_when_open |= isinstance(self.phase, Waiting | Open)
            self._leave_for(Paused(cause, Holds()))

    def end(self, now: Nanos) -> None:
        self.ledger.record(Ended(self.ledger.leaders()))
        self.carry_on(now)

    def carry_on(self, now: Nanos) -> None:
        """Takes the game up from how it stands."""
        standing = self.standing
        was_open, self._paused_when_open = self._paused_when_open, False
        if standing.ended:
            self._leave_for(Over())
            self._sound("win")
        elif standing.asked >= MOST_QUESTIONS:
            self.end(now)
        elif standing.question.claimant is not None:
            self._leave_for(Answering(now, None))
        elif was_open or standing.question.attempts or not self.setup.is_hosted:
            self.open_soon(now)
        else:
            self._leave_for(Asking())

    def _new_race(self, now: Nanos, at_once: bool) -> Race:
        self.turn += 1
        return Race(self.setup, self.turn, self.seats_in(), now, at_once)

    def _open(self, race: Race) -> None:
        self._leave_for(Open(race))
        if not self.standing.question.attempts:
            self.news = None
        self._sound("turn")

    def _finish(self, race: Race, now: Nanos) -> None:
        raced = race.result()
        self.ledger.record(raced)
        sides = {self.standing.question.attempts[-1].side_of(seat) for seat in raced.first}
        if not sides:
            self.pass_question(now, by_host=False)
        elif len(sides) > 1:
            self.open_soon(now)
            self.news = BuzzerNews("heat", raced.first)
            self._sound("heat")
        else:
            self.ledger.record(Claimed(in_order(raced.timings, self.setup)[0][1].seat))
            self._leave_for(Answering(now, race))
            self.news = None
            self._sound("slap", self.standing.question.claimant)

    def _leave_for(self, phase: Phase) -> None:
        if isinstance(self.phase, Answering) and self.phase.race:
            self.ledger.record(self.phase.race.trail())
        self.phase = phase

    def _sound(self, sound: Sound, seat: Seat | None = None) -> None:
        self.cue = self.cue.then(sound, seat)
