"""Takes the date and the time zone from the host's browser, for a box with no time server."""

from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Meta

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK, form
from appliance.box.records import Records
from appliance.clock import Calendar
from engine.api_types import Request
from engine.values import Value


class ClockForm(Value, frozen=True):
    """`ms` counts from 1970. The offset from UTC stands in for a `zone` whose name the box does not know."""

    ms: Annotated[int, Meta(ge=1_700_000_000_000, le=10_000_000_000_000)]
    zone: Annotated[str, Meta(max_length=64)] = ""
    offset_minutes: Annotated[int, Meta(ge=-900, le=900)] = 0

    def tzinfo(self) -> tzinfo:
        try:
            return ZoneInfo(self.zone)
        except (KeyError, ValueError, OSError):  # browsers still give some names that Debian has dropped
            return timezone(timedelta(minutes=self.offset_minutes))


def set_clock(on_loop: OnLoop, calendar: Calendar, records: Records, request: Request) -> object:
    given = form(request, ClockForm)
    calendar.tell(datetime.fromtimestamp(given.ms / 1000, UTC), given.tzinfo())
    on_loop.run(records.refresh)
    return OK
