"""Converts a phone's timestamps to the box's clock, and knows how far to trust them and how long to wait for them."""

from array import array
from typing import Literal, TypeAlias

from engine.timing.edge_filter import LONG_AGO
from engine.values import MICROSECOND, MILLISECOND, SECOND, Nanos

LONGEST_DELAY = 150 * MILLISECOND
"""The most by which a touch can be earlier than its arrival and still win, and so the most that backdating earns."""
HANDLING = 15 * MILLISECOND
"""The time that is allowed between a touch and its message leaving the phone."""
LEAST_ERROR = 2 * MILLISECOND
WIDEST_WINDOW = 40 * MILLISECOND
SAMPLES = 60
SETTLING_SAMPLES = 30
_NEAR_FASTEST = 4
_SLOWEST_REMEMBERED = 30 * SECOND
LONGEST_WAIT = 2 * SECOND
_MOST_SPARE = LONGEST_WAIT - LONGEST_DELAY
_LATE_CLAIM = 700 * MILLISECOND
"""The least cost of a claim that may force a slap-off, so that the fourth in a row forces none."""
_EARNED_BY_A_RACE = 300 * MILLISECOND

Quality: TypeAlias = Literal["good", "fair", "poor"]
_GRADED_TRIPS = 24
_GRADES: dict[Quality, Nanos] = {"poor": 300 * MILLISECOND, "fair": 130 * MILLISECOND}
"""The round trip that is too slow for a better grade than each. A dozing radio's wait for a beacon is within both."""


class Link:
    """One phone's connection. Give it each round trip; ask it when a touch really happened.

    The fastest trip out and the fastest trip back are taken to be equally long. How far the next fastest lie
    from them tells how well that floor is known, which gives the error bound. Every touch from before `heard_to` has
    arrived, and for a later one the arbiter will `wait` so long.
    """

    def __init__(self) -> None:
        # Packed, since 400 phones have these. Not as 64-bit integers, which a phone's clock could overflow.
        self._out, self._back = array("d"), array("d")
        self._offset: Nanos | None = None
        self.error: Nanos = WIDEST_WINDOW // 2
        self.delay = self.wait = LONGEST_DELAY
        self.heard_to = self.last_answered = LONG_AGO
        self.quality: Quality = "good"
        self._fastest: Nanos = 0
        self._slowest, self._slowest_at = 0, LONG_AGO

    @property
    def window(self) -> Nanos:
        return 2 * self.error

    @property
    def is_measured(self) -> bool:
        return self._offset is not None

    @property
    def is_settling(self) -> bool:
        return len(self._out) < SETTLING_SAMPLES

    def sample(self, sent: Nanos, phone_time: Nanos, received: Nanos) -> None:
        out, back = phone_time - sent, received - phone_time
        if self._out and min(out + min(self._back), back + min(self._out)) < -LEAST_ERROR:
            # No trip takes less than no time: the phone's clock has jumped, as it does in sleep.
            del self._out[:], self._back[:]
        for trips, trip in ((self._out, out), (self._back, back)):
            trips.append(trip)
            del trips[:-SAMPLES]
        outs, backs = sorted(self._out), sorted(self._back)
        self._offset = int(outs[0] - backs[0]) // 2
        self._fastest = max(0, int(outs[0] + backs[0]) // 2)
        if len(outs) > _NEAR_FASTEST:
            if back + self._offset >= self._slowest or received - self._slowest_at > _SLOWEST_REMEMBERED:
                self._slowest, self._slowest_at = back + self._offset, received
            spread = max(outs[_NEAR_FASTEST] - outs[0], backs[_NEAR_FASTEST] - backs[0]) // 2
        else:
            spread = self._fastest
        self.delay = min(LONGEST_DELAY, max(0, int(backs[-1]) + self._offset, self._slowest) + HANDLING)
        self.error = min(WIDEST_WINDOW // 2, LEAST_ERROR + max(0, int(spread))) // MICROSECOND * MICROSECOND
        # A forged stamp can only vouch for too much, which costs nobody but its own phone.
        answered = max(sent, min(received, phone_time - self._offset) - self.error)
        self.heard_to, self.last_answered = max(self.heard_to, answered - HANDLING), sent
        self._grade()

    def pressed(self, at: Nanos) -> None:
        """Notes a touch. No earlier one can follow it, and a finger makes no second one within a dead heat of it."""
        self.heard_to = max(self.heard_to, at + WIDEST_WINDOW)

    def when_to_ask(self, moment: Nanos) -> Nanos:
        """Returns the earliest time for a ping whose pong will take `heard_to` up to `moment`."""
        return moment + HANDLING - max(0, self._fastest - 2 * self.error)

    def claimed(self, phone_time: Nanos, arrival: Nanos) -> Nanos:
        """Returns the box's time of a touch, if the phone is believed."""
        if self._offset is None:
            return arrival
        return min(arrival, phone_time - self._offset) // MICROSECOND * MICROSECOND

    def when(self, phone_time: Nanos, arrival: Nanos) -> Nanos:
        """Returns the box's time of a touch: never after its arrival, nor earlier than this link's delay explains."""
        return max(self.claimed(phone_time, arrival), (arrival - self.delay) // MICROSECOND * MICROSECOND)

    def span(self, phone_time: Nanos, arrival: Nanos) -> tuple[Nanos, Nanos]:
        """Returns the earliest and the latest time of a touch. They differ if it took longer than this link's delay.

        A claim to be earlier than one of the phone's own pongs, which came before it, is not believed.
        """
        claimed, explained = self.claimed(phone_time, arrival), self.when(phone_time, arrival)
        earliest = claimed if claimed >= self.heard_to else explained
        return earliest, arrival if arrival - claimed > LONGEST_DELAY else explained

    def _grade(self) -> None:
        """Grades the link. A grade is lost when most recent trips are too slow for it, and regained when few are."""
        if len(self._out) < _GRADED_TRIPS:
            return
        trips = [out + back for out, back in zip(self._out[-_GRADED_TRIPS:], self._back[-_GRADED_TRIPS:], strict=True)]
        was, self.quality = self.quality, "good"
        for grade, too_slow in _GRADES.items():
            if sum(trip > too_slow for trip in trips) > len(trips) * (0.2 if was in (grade, "poor") else 0.5):
                self.quality = grade
                return


class Patience:
    """The time that races will wait for one phone, which is less each time that it has kept the table waiting.

    Any phone is waited for `LONGEST_DELAY`. More comes out of an allowance, which only prompt races fill again.
    """

    def __init__(self) -> None:
        self._spare = _MOST_SPARE
        self._spent: Nanos | None = None

    @property
    def wait(self) -> Nanos:
        return LONGEST_DELAY + max(0, self._spare)

    @property
    def hears_late_claims(self) -> bool:
        return self._spare > 0

    def held_up(self, length: Nanos) -> None:
        """Notes how long the present race has waited for this phone."""
        if length >= LONGEST_DELAY:
            self._spent = max(self._spent or 0, length - LONGEST_DELAY)

    def claimed_late(self) -> None:
        self._spent = max(self._spent or 0, _LATE_CLAIM)

    def end_race(self) -> None:
        change = _EARNED_BY_A_RACE if self._spent is None else -self._spent
        self._spare, self._spent = min(_MOST_SPARE, max(-_LATE_CLAIM, self._spare + change)), None
