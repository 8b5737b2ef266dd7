"""Holds what every part of the box may use: the clock, the timers and the list of faults."""

import logging
from collections import Counter
from collections.abc import Callable, Hashable

from appliance.clock import Calendar, Timers
from engine.values import Nanos

log = logging.getLogger(__name__)
_ON_THE_SCREEN = ("buttons", "unplugged", "config", "storage", "start")


class Faults:
    """A list of what is wrong with the box just now, with one message for each part.

    Faults that spoil a game go on the shared screen, and all go to the host and the log. `counts` has how often each
    part has gone wrong since the start.
    """

    def __init__(self, changed: Callable[[], None]) -> None:
        self.all: dict[str, str] = {}
        self.counts: Counter[str] = Counter()
        self._changed = changed
        self._kept_off: set[str] = set()

    def report(self, part: str, message: str | None) -> None:
        if message == self.all.get(part):
            return
        if message is None:
            del self.all[part]
            log.info("%s: working again", part)
        else:
            self.counts[part] += part not in self.all
            self.all[part] = message
            log.warning("%s: %s", part, message)
        self._changed()

    def keep_off_the_screen(self, part: str, is_harmless: bool) -> None:
        (self._kept_off.add if is_harmless else self._kept_off.discard)(part)

    def public(self) -> tuple[str, ...]:
        return tuple(self.all[part] for part in _ON_THE_SCREEN if part in self.all and part not in self._kept_off)


class Runtime:
    """The clocks, timers and faults of one box. Only `post` and `calendar` are for other threads than the box's.

    `stale` means that something that people can see has changed since it was last shown.
    """

    def __init__(
        self,
        clock: Callable[[], Nanos],
        post: Callable[[Callable[[], object]], None],
        is_clock_set: Callable[[], bool] = lambda: True,
    ) -> None:
        self.clock, self.post = clock, post
        self.calendar, self.timers = Calendar(clock, is_clock_set), Timers()
        self.faults = Faults(self.redraw)
        self.stale = True

    def redraw(self) -> None:
        self.stale = True

    def after(self, delay: Nanos, key: Hashable, task: Callable[[], object]) -> None:
        """Runs a task after a delay, in place of any timer with the same key."""
        self.timers.at(self.clock() + delay, key, task)
