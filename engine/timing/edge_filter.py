"""Turns the raw edges of one bouncing, noisy line into presses and releases."""

from typing import Literal, TypeAlias

from engine.timing.signals import WIRED_WINDOW, Edge, Press, Release
from engine.values import MICROSECOND, MILLISECOND, SECOND, Button, Nanos, Value, earliest

BURST_GAP = 5 * MILLISECOND
QUIET_BEFORE = 20 * MILLISECOND
LEAST_CLOSED = 1 * MILLISECOND
REORDER = 2 * MILLISECOND
"""The longest that the kernel may take to hand over an edge."""
LONGEST_UNDECIDED = 20 * MILLISECOND
"""The time that a burst has to prove a press. A train of spikes must not add up to one, or hold races up."""
LONGEST_SPIKE = 10 * MICROSECOND
SILENCE_AFTER_SPIKE = 1 * MILLISECOND
REST = 40 * MILLISECOND
CHATTER_AFTER = 2 * SECOND
STUCK_AFTER = 10 * SECOND
LONG_AGO = -(2**62)

Fault: TypeAlias = Literal["stuck", "chattering"]


class Health(Value, frozen=True):
    """A record of how one button has behaved since the box started."""

    button: Button
    down: bool
    presses: int
    bounce_us: int
    longest_bounce_us: int
    noise: int
    fault: Fault | None


class Burst:
    """A run of edges less than `BURST_GAP` apart. It is `undecided` while it may yet prove to be a press."""

    __slots__ = ("closed_for", "edges", "key", "start", "state")

    def __init__(self, start: Nanos, armed: bool, key: int) -> None:
        self.start = start
        self.key = key
        self.closed_for = 0
        self.edges = 0
        self.state: Literal["undecided", "press", "other"] = "undecided" if armed else "other"


class EdgeFilter:
    """The filter of one line. `feed` it edges in order, and call `advance` at `due()`. Both return what is decided."""

    def __init__(self, button: Button, closed: bool = False, now: Nanos = LONG_AGO) -> None:
        self.button = button
        self.window = WIRED_WINDOW
        self.fault: Fault | None = None
        self._closed = closed
        self._down = False
        self._burst: Burst | None = None
        self._last_edge = self._restless_since = now
        self._quiet_since = now - QUIET_BEFORE
        self._presses = self._noise = self._bounce = self._longest_bounce = 0

    @property
    def undecided_since(self) -> Nanos | None:
        return self._burst.start if self._burst and self._burst.state == "undecided" else None

    def feed(self, edge: Edge) -> list[Press | Release]:
        at = max(edge.at, self._last_edge)
        decided = self._decide(at)
        if self._burst and self._was_spike(self._burst, at):
            decided += self._end(self._burst)
        if self._burst is None:
            armed = not self._closed and not self.fault and at - self._quiet_since >= QUIET_BEFORE
            self._burst = Burst(at, armed, edge.key)
        elif self._closed:
            self._burst.closed_for += at - self._last_edge
        self._burst.edges += 1
        if at - self._last_edge >= REST:
            self._restless_since = at
        self._closed, self._last_edge, self.window = edge.closed, at, edge.window
        if at - self._restless_since >= CHATTER_AFTER:
            decided += self._mark_unavailable("chattering", at)
        return decided

    def advance(self, now: Nanos) -> list[Press | Release]:
        since = self.undecided_since
        # The edge that ends a spike may still be on its way.
        return [] if since is not None and now < since + REORDER else self._decide(now)

    def due(self) -> Nanos | None:
        if burst := self._burst:
            ends = self._last_edge + BURST_GAP
            if burst.state != "undecided":
                return ends
            verdict = earliest(self._proven_at(burst), ends, burst.start + LONGEST_UNDECIDED)
            return max(verdict or 0, burst.start + REORDER)
        if self.fault == "chattering":
            return self._last_edge + CHATTER_AFTER
        return self._last_edge + STUCK_AFTER if self._closed and not self.fault else None

    def correct(self, closed: bool) -> None:
        """Takes the line's level from a reading, after a time in which its edges were not reported."""
        self._closed = closed

    def health(self) -> Health:
        bounce, longest = self._bounce // MICROSECOND, self._longest_bounce // MICROSECOND
        return Health(self.button, self._down, self._presses, bounce, longest, self._noise, self.fault)

    def _proven_at(self, burst: Burst) -> Nanos | None:
        return self._last_edge + LEAST_CLOSED - burst.closed_for if self._closed else None

    def _was_spike(self, burst: Burst, at: Nanos) -> bool:
        """Spots crosstalk from a neighbour's slap, which must not lend its earlier time to the slap that follows."""
        brief = burst.edges > 1 and self._last_edge - burst.start <= LONGEST_SPIKE
        return burst.state == "undecided" and brief and not self._closed and at - self._last_edge >= SILENCE_AFTER_SPIKE

    def _decide(self, now: Nanos) -> list[Press | Release]:
        decided: list[Press | Release] = []
        burst = self._burst
        if burst and burst.state == "undecided":
            proven, limit = self._proven_at(burst), burst.start + LONGEST_UNDECIDED
            if proven is not None and proven <= min(now, limit):
                burst.state, self._down = "press", True
                self._presses += 1
                decided.append(Press(self.button, burst.start, self.window, (), burst.key))
            elif limit <= min(now, self._last_edge + BURST_GAP):
                burst.state = "other"
                self._noise += 1
        if burst and now - self._last_edge >= BURST_GAP:
            decided += self._end(burst)
        if self._burst is None:
            still_for = now - self._last_edge
            if self.fault == "chattering" and still_for >= CHATTER_AFTER:
                self.fault = None
            if self._closed and still_for >= STUCK_AFTER:
                decided += self._mark_unavailable("stuck", now)
        return decided

    def _end(self, burst: Burst) -> list[Press | Release]:
        self._burst = None
        if burst.state == "undecided":
            # Noise leaves the line armed, or a spike would swallow the slap that follows it.
            self._noise += 1
            return []
        self._quiet_since = self._last_edge
        if burst.state == "press" and self._closed:
            self._bounce = self._last_edge - burst.start
            self._longest_bounce = max(self._longest_bounce, self._bounce)
        if self._closed:
            return []
        if self.fault == "stuck":
            self.fault = None
        return self._let_go(self._last_edge)

    def _mark_unavailable(self, fault: Fault, at: Nanos) -> list[Press | Release]:
        self.fault = fault
        return self._let_go(at)

    def _let_go(self, at: Nanos) -> list[Press | Release]:
        was_down, self._down = self._down, False
        return [Release(self.button, at)] if was_down else []
