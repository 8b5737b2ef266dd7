"""Presses buttons for a browser's keys and the admin page, at a pace that the edge filter takes for a person's."""

from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from appliance.runtime import Runtime
from engine.timing.edge_filter import QUIET_BEFORE, REST
from engine.timing.signals import KEY_WINDOW, WIRED_WINDOW
from engine.values import MILLISECOND, Button, Nanos

TAP = 30 * MILLISECOND
SHORTEST_KEY = 3 * MILLISECOND
LONGEST_BACKLOG = 8
"""The most downs and ups of one key that may wait, so that a stalled browser cannot go on slapping by itself."""
_READY_AGAIN = QUIET_BEFORE + MILLISECOND

_Step: TypeAlias = tuple[Callable[[], object], Nanos]
"""A task, and the pause that must follow it."""


class _Pacer:
    """Runs steps in order. Each pause counts from its task, however late that ran, or a run of taps is chatter."""

    def __init__(self, runtime: Runtime, backlog: int | None) -> None:
        self._runtime, self._steps, self._next_at = runtime, deque[_Step](maxlen=backlog), 0

    def run(self, *more: _Step) -> None:
        self._steps.extend(more)
        if self._steps and self._next_at <= self._runtime.clock():
            task, pause = self._steps.popleft()
            task()
            self._next_at = self._runtime.clock() + pause
        if self._steps:
            self._runtime.timers.at(self._next_at, self, self.run)


class VirtualButtons:
    def __init__(self, push: Callable[[Button, bool, Nanos, int], None], runtime: Runtime) -> None:
        self._push = push
        self._keys = defaultdict[Button, _Pacer](partial(_Pacer, runtime, LONGEST_BACKLOG))
        self._taps = defaultdict[Button, _Pacer](partial(_Pacer, runtime, None))

    def key(self, button: Button, down: bool) -> None:
        """Spaces out a key's downs and ups. A busy browser sends a bunch, which the filter would take for bounce."""
        pause = SHORTEST_KEY if down else QUIET_BEFORE
        self._keys[button].run((partial(self._push, button, down, KEY_WINDOW, 0), pause))

    def tap(self, button: Button, hold: Nanos, done: Callable[[], object], key: int = 0) -> None:
        """Presses and releases a button. Taps of one button queue up, so that each is a press of its own."""
        self._taps[button].run(
            (partial(self._push, button, True, WIRED_WINDOW, key), hold),
            (partial(self._push, button, False, WIRED_WINDOW, key), _READY_AGAIN),
            (done, REST - _READY_AGAIN),
        )
