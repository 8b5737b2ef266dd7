"""What every part of the box may use."""

from collections.abc import Callable, Hashable

from appliance.calendar import Calendar
from appliance.faults import Faults
from appliance.timers import Timers
from engine.values import Nanos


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
        """In place of any timer with the same key."""
        self.timers.at(self.clock() + delay, key, task)
