"""Converts a phone's timestamps to the box's clock, and knows how far to trust them."""

from array import array

from engine.values import MICROSECOND, MILLISECOND, SECOND, Nanos

LONGEST_DELAY = 150 * MILLISECOND
"""The most that the arbiter waits for a phone, and so the most that a phone can backdate a press."""
HANDLING = 15 * MILLISECOND
"""Allowed between a touch and its message leaving the phone."""
LEAST_ERROR = 2 * MILLISECOND
WIDEST_WINDOW = 40 * MILLISECOND
SAMPLES = 60
SETTLING_SAMPLES = 30
_NEAR_FASTEST = 4


class Link:
    """One phone's connection. Give it each round trip; ask it when a touch really happened.

    The fastest trip out and the fastest trip back are taken to be equally long. How far the next fastest lie
    from them tells how well that floor is known, which gives the error bound.
    """

    def __init__(self) -> None:
        # Packed, since 400 phones have these. Not as 64-bit integers, which a phone's clock could overflow.
        self._out, self._back = array("d"), array("d")
        self._offset: Nanos | None = None
        self.error: Nanos = WIDEST_WINDOW // 2
        self.delay: Nanos = LONGEST_DELAY

    @property
    def window(self) -> Nanos:
        return 2 * self.error

    @property
    def ping_interval(self) -> Nanos:
        return 50 * MILLISECOND if len(self._out) < SETTLING_SAMPLES else SECOND // 2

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
        self.delay = min(LONGEST_DELAY, max(0, int(backs[-1]) + self._offset) + HANDLING)
        if len(outs) > _NEAR_FASTEST:
            spread = max(outs[_NEAR_FASTEST] - outs[0], backs[_NEAR_FASTEST] - backs[0]) // 2
        else:
            spread = (outs[0] + backs[0]) // 2
        self.error = min(WIDEST_WINDOW // 2, LEAST_ERROR + max(0, int(spread))) // MICROSECOND * MICROSECOND

    def when(self, phone_time: Nanos, arrival: Nanos) -> Nanos:
        """The box's time of a touch: never after its arrival, nor earlier than this link's delay explains."""
        if self._offset is None:
            return arrival
        stamp = min(arrival, max(phone_time - self._offset, arrival - self.delay))
        return stamp // MICROSECOND * MICROSECOND
