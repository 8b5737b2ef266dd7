"""Looks after the machine under the box: its health, microphone, date, Wi-Fi and power."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Meta

from appliance.actions.base import Actions, route
from appliance.actions.on_loop import OnLoop, result_of
from appliance.box.checkups import Checkups
from appliance.box.highlights import Records
from appliance.box.loop import Platform
from appliance.clients.clients import Clients
from appliance.config import Wifi
from appliance.inputs.inputs import Inputs
from appliance.system.doctor import Diagnosis, examine
from appliance.system.doctor_report import NAME, Running, report_of
from appliance.updates.updater import Updater
from appliance.voice.judge import VoiceJudge, VoiceTrial
from engine.api_types import Download
from engine.values import NotNow, Refused, Value


class ClockForm(Value, frozen=True):
    """A browser's time, in `ms` from 1970. The offset from UTC stands in for a `zone` that the box does not know."""

    ms: Annotated[int, Meta(ge=1_700_000_000_000, le=10_000_000_000_000)]
    zone: Annotated[str, Meta(max_length=64)] = ""
    offset_minutes: Annotated[int, Meta(ge=-900, le=900)] = 0

    def tzinfo(self) -> tzinfo:
        try:
            return ZoneInfo(self.zone)
        except (KeyError, ValueError, OSError):  # browsers still give some names that Debian has dropped
            return timezone(timedelta(minutes=self.offset_minutes))


@dataclass
class MachineActions(Actions):
    platform: Platform
    inputs: Inputs
    clients: Clients
    checkups: Checkups
    records: Records
    judge: VoiceJudge
    join_wifi: Callable[[Wifi], None] | None
    """Joins a network. Only a box that manages its own has it."""
    updater: Updater | None

    @route("GET /api/doctor")
    def doctor(self) -> Diagnosis:
        faults = self.loop.run(lambda: dict(self.runtime.faults.all))
        return Diagnosis(
            findings=examine(self.settings.config, self.store.path.parent, self.platform.simulated, faults)
        )

    @route("GET /api/doctor/report")
    def doctor_report(self) -> Download:
        def look() -> Running:
            update = self.updater.status if self.updater else None
            outcome = update.outcome if update else None
            return Running(
                fault_counts=dict(self.runtime.faults.counts),
                buttons=self.inputs.health(),
                usb=self.inputs.usb.devices(),
                phones=self.clients.phones.count,
                has_screen=self.clients.has_screen,
                update_stage=update.stage if update else None,
                last_update=(outcome.version, outcome.worked) if outcome else None,
            )

        text = report_of(self.doctor()["findings"], self.settings.config, self.store.path.parent, self.loop.run(look))
        return Download(io.BytesIO(text.encode()), "text/plain", NAME)

    @route("POST /api/checkup", via=OnLoop.change)
    def start_checkup(self) -> None:
        self.checkups.run_again()

    @route("DELETE /api/checkup", via=OnLoop.change)
    def stop_checkup(self) -> None:
        self.checkups.stop()

    @route("POST /api/voice/try")
    def try_voice(self) -> VoiceTrial:
        return result_of(self.loop.run(self.judge.try_out))

    @route("PUT /api/clock")
    def set_clock(self, form: ClockForm) -> None:
        """Takes the date and the time zone from the host's browser, for a box with no time server."""
        self.runtime.calendar.tell(datetime.fromtimestamp(form.ms / 1000, UTC), form.tzinfo())
        self.loop.run(self.records.refresh)

    @route("POST /api/network")
    def join_network(self, wifi: Wifi) -> None:
        if not wifi.name:
            raise Refused("name: give the network's name")
        if wifi.country:
            raise Refused("country: set it under [wifi] in the settings file")
        if self.join_wifi is None:
            raise NotNow("only an installed box manages its Wi-Fi")
        self.join_wifi(wifi)

    @route("POST /api/shutdown", via=OnLoop.run)
    def shut_down(self) -> None:
        if self.platform.power_off is None:
            raise NotNow("only an installed box can switch its machine off")
        self.platform.power_off()
