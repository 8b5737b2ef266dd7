"""Chooses the box's network: a cable or a known Wi-Fi if there is one, or else its own hotspot."""

import queue
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, TypeAlias

from appliance.clients.notices import HotspotKey
from appliance.config import Wifi
from appliance.runtime import Runtime
from appliance.storage.key_values import read_value, write_value
from appliance.storage.store import Store
from appliance.system import machine
from appliance.system.address import HOTSPOT_ADDRESS, address_changes, is_in_hotspot_range, own_address
from appliance.system.machine import Failed, Run
from appliance.system.radio import HOTSPOT, Hotspot, Radio

CHECK_SECONDS = 30
"""The first check also gives NetworkManager this long, after a start, to find a network that it knows."""
QUIET_CHECKS = 10
"""The hotspot closes once it is unused for this many checks, which is as long as a seat waits for its phone."""
PATIENT_CHECKS = 4
"""A game waits this many checks for a network that has gone, since its phones will come back to that one."""
Use: TypeAlias = Literal["game", "people", "nobody"]
"""Says who would notice a change of network. "people" have a page open between games."""
_PASSWORD_LETTERS = "ACEFHJKLPRTXY3479"
"""A password has only letters that an LED display's small capitals cannot confuse."""
_CAUSES = {"could not be found": "it is not in range", "ecrets were required": "it refused the password"}


class Network:
    """Keeps the radio on the right network, from a thread of its own.

    `show_hotspot` and `forget_address` are called on the box's thread, and `use` on the radio's.
    """

    def __init__(
        self,
        runtime: Runtime,
        store: Store,
        wifi: Wifi,
        show_hotspot: Callable[[HotspotKey | None], None],
        use: Callable[[], Use],
        forget_address: Callable[[], None],
        run: Run = machine.run,
    ) -> None:
        self._use, self._patience, self._is_open = use, 0, False
        self._checks_since_use, self._checks_since_opening = QUIET_CHECKS, 0
        self._runtime, self._wifi = runtime, wifi
        self._show_hotspot, self._forget_address = show_hotspot, forget_address
        hotspot = read_value(store, "hotspot", Hotspot())
        if not hotspot.password:
            password = "".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(12))
            hotspot = Hotspot(f"panicbox-{secrets.token_hex(2)}", password)
            write_value(store, "hotspot", hotspot)
        self._key = HotspotKey(name=hotspot.name, password=hotspot.password)
        self._radio = Radio(run, hotspot if wifi.hotspot else None)
        self._requests: queue.SimpleQueue[Wifi | None] = queue.SimpleQueue()

    def start(self) -> None:
        threading.Thread(target=self._run, name="network", daemon=True).start()
        threading.Thread(target=self._follow_address, name="address", daemon=True).start()

    def join_soon(self, wifi: Wifi) -> None:
        """Queues a network to join. The browser that asked may be cut off, so the admin page gets the outcome."""
        self._requests.put(wifi)

    def has_guest(self, address: str) -> bool:
        return self._is_open and is_in_hotspot_range(address)

    def note_guest(self) -> None:
        """Keeps the hotspot open for somebody who has opened a page and may be typing a name, from any thread."""
        self._checks_since_use = 0

    def close(self) -> None:
        self._requests.put(None)

    def check(self, wanted: Wifi | None) -> None:
        if wanted:
            self._join(wanted)
        try:
            is_open, fault = self._choose(), None
        except Failed as error:
            is_open = False
            fault = f"The hotspot could not be opened ({error}). Wi-Fi is off until country.txt on the card names one."
        self._report("hotspot", fault)
        self._show(is_open)

    def _join(self, wifi: Wifi) -> None:
        try:
            self._radio.join(wifi)
            self._report("wifi", None)
        except Failed as error:
            cause = next((plain for words, plain in _CAUSES.items() if words in str(error)), error)
            self._report("wifi", f'Could not join "{wifi.name}" ({cause}). Check its name and password.')

    def _choose(self) -> bool:
        """Opens or closes the hotspot as need be, and says whether it is open afterwards."""
        connection, use = self._radio.connection(), self._use()
        self._checks_since_use = self._checks_since_use + 1 if use == "nobody" else 0
        if connection == HOTSPOT:
            self._checks_since_opening, self._patience = self._checks_since_opening + 1, 0
            if not self._is_unused():
                return True
            with suppress(Failed):
                self._leave_hotspot()
        elif connection or self._radio.is_wired():
            self._checks_since_opening, self._patience = 0, PATIENT_CHECKS
            return False
        elif use == "game" and self._patience:
            self._patience -= 1
            return False
        return self._radio.ensure() is not None

    def _is_unused(self) -> bool:
        return self._checks_since_use >= QUIET_CHECKS and self._use() == "nobody"

    def _leave_hotspot(self) -> None:
        if self._radio.is_wired():
            self._radio.close_hotspot()
        elif self._checks_since_opening >= QUIET_CHECKS:
            self._checks_since_opening = 0
            self._radio.look_for_known(self._wifi)
            if self._radio.connection() not in (None, HOTSPOT):
                self._report("wifi", None)

    def _report(self, part: str, fault: str | None) -> None:
        self._runtime.post(lambda: self._runtime.faults.report(part, fault))

    def _show(self, hotspot_is_open: bool) -> None:
        def show() -> None:
            self._forget_address()
            self._show_hotspot(self._key if hotspot_is_open else None)
            self._runtime.redraw()

        self._is_open = hotspot_is_open
        self._runtime.post(show)

    def _follow_address(self) -> None:
        """Shows each change of address at once, so that neither the screen nor a restarted daemon waits for a check."""
        for _ in address_changes():
            self._show(own_address() == HOTSPOT_ADDRESS)

    def _run(self) -> None:
        from_file = self._wifi if self._wifi.name else None
        while True:
            try:
                if (wanted := self._requests.get(timeout=CHECK_SECONDS)) is None:
                    return
                from_file = None
            except queue.Empty:
                wanted = None
                with suppress(Failed):
                    if from_file and (self._is_unused() or self._radio.connection() is None):
                        # One that NetworkManager knows, it has tried by itself.
                        wanted, from_file = None if self._radio.knows(from_file) else from_file, None
            self.check(wanted)
