"""The date and the time of day, if the box knows them. A Pi has no clock battery, so offline its own are false."""

from collections.abc import Callable
from datetime import datetime, timedelta, tzinfo
from secrets import token_hex

from engine.values import MICROSECOND, SECOND, Nanos

_DAY = 24 * 3600 * SECOND


class Calendar:
    """It believes the machine while `is_clock_set`, and otherwise what a host has told it since the start.

    Any thread may ask it.
    """

    def __init__(self, clock: Callable[[], Nanos], is_clock_set: Callable[[], bool]) -> None:
        self._clock, self._is_clock_set = clock, is_clock_set
        self._told: tuple[datetime, Nanos, tzinfo] | None = None
        self._began, self._run = clock(), token_hex(4)

    def tell(self, moment: datetime, zone: tzinfo) -> None:
        self._told = moment, self._clock(), zone

    def now(self) -> datetime | None:
        if self._is_clock_set():
            return datetime.now().astimezone()
        if self._told is None:
            return None
        moment, at, zone = self._told
        return (moment + timedelta(microseconds=(self._clock() - at) // MICROSECOND)).astimezone(zone)

    def label(self) -> str:
        """Gives the date and time to print, or nothing."""
        return f"{now:%Y-%m-%d %H:%M}" if (now := self.now()) else ""

    def day(self) -> str:
        """Names today. With no date, a day begins at the start and every 24 hours after it."""
        return self.label()[:10] or f"{self._run}-{(self._clock() - self._began) // _DAY}"
