"""For a host who thinks that something is wrong: the first-run check once more, and the doctor's report."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK
from appliance.box.checkups import Checkups
from appliance.clients.clients import Clients
from appliance.inputs.inputs import Inputs
from appliance.runtime import Faults
from appliance.settings import Settings
from engine.api_types import Download, Request

if TYPE_CHECKING:
    from appliance.updates.updater import Updater


class CheckupActions:
    def __init__(self, on_loop: OnLoop, checkups: Checkups) -> None:
        self._on_loop, self._checkups = on_loop, checkups

    def start(self, request: Request) -> object:
        self._on_loop.change(self._checkups.run_again)
        return OK

    def stop(self, request: Request) -> object:
        self._on_loop.change(self._checkups.stop)
        return OK


class DoctorReportActions:
    def __init__(
        self,
        on_loop: OnLoop,
        settings: Settings,
        faults: Faults,
        inputs: Inputs,
        clients: Clients,
        data: Path,
        simulated: bool,
        updater: "Updater | None",
    ) -> None:
        self._updater = updater
        self._on_loop, self._settings, self._faults = on_loop, settings, faults
        self._inputs, self._clients, self._data, self._simulated = inputs, clients, data, simulated

    def download(self, request: Request) -> object:
        from appliance.system.doctor import examine
        from appliance.system.doctor_report import NAME, Running, report_of

        def look() -> tuple[dict[str, str], Running]:
            update = self._updater.status if self._updater else None
            outcome = update.outcome if update else None
            return dict(self._faults.all), Running(
                fault_counts=dict(self._faults.counts),
                buttons=self._inputs.health(),
                usb=self._inputs.usb.devices(),
                phones=self._clients.phones.count,
                has_screen=self._clients.has_screen,
                update_stage=update.stage if update else None,
                last_update=(outcome.version, outcome.worked) if outcome else None,
            )

        (faults, running), config = self._on_loop.run(look), self._settings.config
        text = report_of(examine(config, self._data, self._simulated, faults), config, self._data, running)
        return Download(io.BytesIO(text.encode()), "text/plain", NAME)
