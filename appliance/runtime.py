"""What every part of the box may use."""

from collections.abc import Callable, Hashable

from appliance.faults import Faults
from appliance.timers import Timers
from engine.values import Nanos


class Runtime:
    """The clock, the timers and the faults of one box. Only `post` may be called from another thread than the box's.

    `stale` means that something that people can see has changed since it was last shown.
    """

    def __init__(self, clock: Callable[[], Nanos], post: Callable[[Callable[[], object]], None]) -> None:
        self.clock, self.post = clock, post
        self.timers = Timers()
        self.faults = Faults(self.redraw)
        self.stale = True

    def redraw(self) -> None:
        self.stale = True

    def after(self, delay: Nanos, key: Hashable, task: Callable[[], object]) -> None:
        """In place of any timer with the same key."""
        self.timers.at(self.clock() + delay, key, task)
