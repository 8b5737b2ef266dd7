"""The box's clock."""

import sys
import time

from engine.values import MICROSECOND, Nanos

# On Linux this must be the clock of the kernel's stamps. Windows' monotonic clock ticks only every 16 ms.
_ticks = time.monotonic_ns if sys.platform == "linux" else time.perf_counter_ns


def clock() -> Nanos:
    """Whole microseconds, as in a scenario, so that a replay judges a race exactly as the box did."""
    return _ticks() // MICROSECOND * MICROSECOND
