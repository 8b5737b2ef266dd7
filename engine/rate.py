"""A limit on how often something may happen."""

from engine.values import Nanos

_MOST_KEYS = 4096


class Allowance:
    """Each key may spend `burst` at once, and earns one more every `interval`."""

    def __init__(self, burst: int, interval: Nanos) -> None:
        self._interval = interval
        self._slack = (burst - 1) * interval
        self._clear_at: dict[str, Nanos] = {}

    def wait(self, key: str, now: Nanos) -> Nanos:
        """Returns how long it is until the key may spend again, which is 0 if it may now."""
        return max(0, self._clear_at.get(key, now) - self._slack - now)

    def spend(self, key: str, now: Nanos) -> None:
        self._clear_at[key] = max(self._clear_at.pop(key, now), now) + self._interval
        if len(self._clear_at) > _MOST_KEYS:
            del self._clear_at[next(iter(self._clear_at))]
