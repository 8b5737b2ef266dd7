"""The machine under the box: its health, its Wi-Fi and its power."""

from collections.abc import Callable
from pathlib import Path

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK, form
from appliance.box.platform import Platform
from appliance.config import Wifi
from appliance.runtime import Faults
from appliance.settings import Settings
from engine.api_types import Request
from engine.values import NotNow, Refused


class MachineActions:
    """`join_wifi` is None unless the box manages its own network."""

    def __init__(
        self,
        on_loop: OnLoop,
        settings: Settings,
        faults: Faults,
        platform: Platform,
        data: Path,
        join_wifi: Callable[[Wifi], None] | None,
    ) -> None:
        self._on_loop, self._settings, self._faults = on_loop, settings, faults
        self._platform, self._data, self._join_wifi = platform, data, join_wifi

    def doctor(self, request: Request) -> object:
        from appliance.system.doctor import Diagnosis, examine

        faults = self._on_loop.run(lambda: dict(self._faults.all))
        return Diagnosis(findings=examine(self._settings.config, self._data, self._platform.simulated, faults))

    def join_network(self, request: Request) -> object:
        wifi = form(request, Wifi)
        if not wifi.name:
            raise Refused("name: give the network's name")
        if wifi.country:
            raise Refused("country: set it under [wifi] in the settings file")
        if self._join_wifi is None:
            raise NotNow("only an installed box manages its Wi-Fi")
        self._join_wifi(wifi)
        return OK

    def shut_down(self, request: Request) -> object:
        self._on_loop.run(self._platform.switch_off)
        return OK
