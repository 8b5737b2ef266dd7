"""Converts a phone's timestamps to the box's clock, and knows how far to trust them."""

from collections import deque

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
        self._out: deque[Nanos] = deque(maxlen=SAMPLES)
        self._back: deque[Nanos] = deque(maxlen=SAMPLES)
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
            self._out.clear()
            self._back.clear()
        self._out.append(out)
        self._back.append(back)
        outs, backs = sorted(self._out), sorted(self._back)
        self._offset = (outs[0] - backs[0]) // 2
        self.delay = min(LONGEST_DELAY, max(0, backs[-1] + self._offset) + HANDLING)
        if len(outs) > _NEAR_FASTEST:
            spread = max(outs[_NEAR_FASTEST] - outs[0], backs[_NEAR_FASTEST] - backs[0]) // 2
        else:
            spread = (outs[0] + backs[0]) // 2
        self.error = min(WIDEST_WINDOW // 2, LEAST_ERROR + max(0, spread)) // MICROSECOND * MICROSECOND

    def when(self, phone_time: Nanos, arrival: Nanos) -> Nanos:
        """The box's time of a touch: never after its arrival, nor earlier than this link's delay explains."""
        if self._offset is None:
            return arrival
        stamp = min(arrival, max(phone_time - self._offset, arrival - self.delay))
        return stamp // MICROSECOND * MICROSECOND
