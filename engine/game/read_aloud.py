"""A race that a host opens at a moment of their own choosing, after reading a question aloud."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from engine.facts import Fact
from engine.game.base import buttons_at
from engine.game.commands import Command, Flip
from engine.game.judged import JudgedGame
from engine.game.steps import FaceDown, Racing, Step, Waiting
from engine.game.teams import TeamSetup
from engine.timing.race import RaceView, finishing_order
from engine.timing.signals import Press, Signal
from engine.values import SECOND, Button, Nanos, Seat, earliest

JUMPING_THE_GUN = 1 * SECOND
"""A press this long before the host opens the buttons is a false start. An earlier one is forgiven."""


class Reading(FaceDown):
    """The host is reading the question, and will open the buttons."""


class Place(Struct, frozen=True):
    """A side's first fair press, and how far it was behind the first of all. A calm game shows no times."""

    seat: Seat
    side: int
    reaction_us: int | None
    behind_us: int | None


class ReadAloudGame(JudgedGame):
    """A race game whose buttons can open with no random wait, so that it must mind those who press just before."""

    trail = 5 * SECOND

    def __init__(self, setup: TeamSetup, facts: Sequence[Fact] = ()) -> None:
        super().__init__(setup, facts)
        self._eager: dict[Seat, Press] = {}

    def open_at_once(self, now: Nanos) -> None:
        race = self._new_race(now, at_once=True)
        for seat, press in sorted(self._eager.items(), key=lambda entry: entry[1].at):
            if now - press.at < JUMPING_THE_GUN:
                race.add(seat, press)
        self.events.post("open", silent=self.phase == "answer")  # or it would drown the sound of the ruling
        self._enter(Racing(race))

    def too_early(self) -> dict[Seat, Nanos]:
        if not isinstance(self.step, Reading):
            return super().too_early()
        return {seat: end for seat, press in self._eager.items() if (end := press.at + JUMPING_THE_GUN) > self.now}

    def rivals(self) -> Collection[Button]:
        """Returns all who may race next, since there is no wait in which a phone's radio could wake."""
        return super().rivals() or buttons_at(self.buttons, () if self.phase in ("paused", "over") else self._racers())

    def _step_due(self) -> Nanos | None:
        return earliest(*self.too_early().values()) if isinstance(self.step, Reading) else super()._step_due()

    def _enter(self, step: Step) -> None:
        self._eager = {}
        if step.phase != "answer":  # from now on a press is meant for the next race
            self._close_trail()
        super()._enter(step)

    def _play(self, signal: Signal) -> None:
        is_slap = isinstance(signal, Press) and not signal.words
        seat = self._seat_in(self._racers(), signal.button) if is_slap and not self.race else None
        if seat is None or not isinstance(signal, Press) or not self._is_eager(seat):
            super()._play(signal)
            return
        if isinstance(self.step, Reading) and seat not in self.too_early():
            self.events.post("false-start", seat)
        self._eager[seat] = signal

    def _is_eager(self, seat: Seat) -> bool:
        """Says whether a press now is meant for the next race: while the host reads, or in the hope of a miss."""
        last = self._last_finish() if self.phase == "answer" else None
        return isinstance(self.step, Reading) or any(place.seat == seat for place in self._fair_presses(last))

    def _carry_out(self, command: Command, now: Nanos) -> None:
        if isinstance(command, Flip) and isinstance(self.step, Reading | Waiting):
            self.open_at_once(now)
        else:
            super()._carry_out(command, now)

    def _fair_presses(self, race: RaceView | None) -> list[Place]:
        order = finishing_order(race.timings, self.setup) if race else []
        return [Place(one.seat, self.setup.side_of(one.seat), one.us, us - order[0][0]) for us, one in order]

    def _order(self, race: RaceView | None, with_times: bool) -> tuple[Place, ...]:
        """Returns the sides in the order in which they pressed, so that the host knows who was next."""
        places: dict[int, Place] = {}
        for place in self._fair_presses(race):
            places.setdefault(place.side, place if with_times else Place(place.seat, place.side, None, None))
        return tuple(places.values())
