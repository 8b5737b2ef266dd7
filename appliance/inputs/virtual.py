"""Works the buttons for keys and for the admin page, at a pace that the edge filter takes for a person's."""

from collections import deque
from collections.abc import Callable
from functools import partial

from appliance.clock import Timers
from engine.timing.edge_filter import QUIET_BEFORE, REST
from engine.timing.signals import KEY_WINDOW, WIRED_WINDOW
from engine.values import MILLISECOND, Button, Nanos

TAP = 30 * MILLISECOND
SHORTEST_KEY = 3 * MILLISECOND
LONGEST_BACKLOG = 8
"""Of one key's downs and ups. Older ones are dropped, so that a stalled browser cannot go on slapping by itself."""


class VirtualButtons:
    def __init__(
        self, push: Callable[[Button, bool, Nanos, int], None], timers: Timers, clock: Callable[[], Nanos]
    ) -> None:
        self._push, self._timers, self._clock = push, timers, clock
        self._strokes: dict[Button, deque[bool]] = {}
        self._next_stroke_at: dict[Button, Nanos] = {}
        self._taps: dict[Button, deque[tuple[Nanos, Callable[[], object], int]]] = {}
        self._next_tap_at: dict[Button, Nanos] = {}

    def key(self, button: Button, down: bool) -> None:
        """A busy browser sends a key's downs and ups in a bunch, which the filter would take for noise or bounce."""
        self._strokes.setdefault(button, deque(maxlen=LONGEST_BACKLOG)).append(down)
        self._next_stroke(button)

    def tap(self, button: Button, hold: Nanos, done: Callable[[], object], key: int = 0) -> None:
        """One press and release. Taps of one button queue up, so that each is a press of its own."""
        waiting = self._taps.setdefault(button, deque())
        waiting.append((hold, done, key))
        if len(waiting) == 1:
            self._next_tap(button)

    def _next_stroke(self, button: Button) -> None:
        waiting = self._strokes[button]
        if waiting and self._next_stroke_at.get(button, 0) <= self._clock():
            self._push(button, down := waiting.popleft(), KEY_WINDOW, 0)
            self._next_stroke_at[button] = self._clock() + (SHORTEST_KEY if down else QUIET_BEFORE)
        if waiting:
            self._timers.at(self._next_stroke_at[button], ("key", button), partial(self._next_stroke, button))

    def _next_tap(self, button: Button) -> None:
        waiting, timer = self._taps[button], object()
        hold, done, key = waiting[0]

        def press() -> None:
            self._push(button, True, WIRED_WINDOW, key)
            self._timers.at(self._clock() + hold, timer, release)

        def release() -> None:
            self._push(button, False, WIRED_WINDOW, key)
            # Counted from the release itself, however late that ran: with less rest, a run of taps is chatter.
            self._next_tap_at[button] = self._clock() + REST
            self._timers.at(self._clock() + QUIET_BEFORE + MILLISECOND, timer, done)
            waiting.popleft()
            if waiting:
                self._next_tap(button)

        self._timers.at(max(self._clock(), self._next_tap_at.get(button, 0)), timer, press)
