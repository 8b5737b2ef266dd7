"""Wi-Fi through NetworkManager: use a cable or a known network, or else open the box's own hotspot."""

import hashlib
import queue
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, TypeAlias

from appliance.clients.notices import HotspotKey
from appliance.config import Wifi
from appliance.runtime import Runtime
from appliance.storage.notes import read_note, write_note
from appliance.storage.store import Store
from appliance.system import machine
from appliance.system.machine import Failed, Run
from engine.values import Value

HOTSPOT = "panicbox-hotspot"
CHECK_SECONDS = 30
"""Also how long NetworkManager gets, after a start, to find a network that it knows."""
HOTSPOT_ADDRESS = "10.42.0.1"
QUIET_CHECKS = 10
"""How many checks in a row must find the hotspot unused before it is closed to look for a known network."""
_HOTSPOT_SETTINGS = {
    "802-11-wireless.mode": "ap",
    "802-11-wireless.band": "bg",
    "802-11-wireless.channel": "6",  # left to itself it may take 13, which many phones cannot see
    "wifi-sec.proto": "rsn",
    "wifi-sec.pairwise": "ccmp",
    "wifi-sec.group": "ccmp",
    "wifi-sec.pmf": "disable",  # as an access point, a Pi's radio refuses the key for it
    "ipv4.method": "shared",
    "ipv4.addresses": f"{HOTSPOT_ADDRESS}/24",
    "ipv6.method": "disabled",
    "connection.autoconnect": "no",  # so that after a restart a known network has the first chance
}
Use: TypeAlias = Literal["game", "people", "nobody"]
"""Who would notice a change of network. "people" have a page open between games."""
_PASSWORD_LETTERS = "ACEFHJKLPRTXY3479"
"""Those that an LED display's small capitals cannot confuse."""


class Hotspot(Value, frozen=True):
    name: str = ""
    password: str = ""


class Radio:
    """Each call blocks for as long as nmcli takes."""

    def __init__(self, run: Run, hotspot: Hotspot | None) -> None:
        self._run, self._hotspot = run, hotspot

    def connection(self) -> str | None:
        """The UUID of the Wi-Fi network that the box is on, or `HOTSPOT`."""
        for line in self._run(["nmcli", "-t", "-f", "TYPE,UUID,NAME", "connection", "show", "--active"]).splitlines():
            kind, uuid, name = line.split(":", 2)
            if kind == "802-11-wireless":
                return HOTSPOT if name == HOTSPOT else uuid
        return None

    def ensure(self) -> Hotspot | None:
        """Opens the hotspot if the box is on no network. Returns the hotspot while it is open."""
        connection = self.connection()
        if connection is None and self._hotspot and not self.is_wired():
            settings = [word for pair in _HOTSPOT_SETTINGS.items() for word in pair]
            self._bring_up(HOTSPOT, self._hotspot.name, self._hotspot.password, settings)
            return self._hotspot
        return self._hotspot if connection == HOTSPOT else None

    def is_wired(self) -> bool:
        """A cable that has not been given an address leads nowhere."""
        active = self._run(["nmcli", "-t", "-f", "TYPE,STATE", "connection", "show", "--active"]).splitlines()
        return any(line.startswith("802-3-ethernet:") and not line.endswith(":activating") for line in active)

    def close_hotspot(self) -> None:
        self._run(["nmcli", "connection", "down", "id", HOTSPOT])

    def look_for_known(self, from_file: Wifi) -> None:
        """The radio cannot look while it is a hotspot, so this closes it, unless there is nothing to look for."""
        profiles = self._run(["nmcli", "-t", "-f", "TYPE,AUTOCONNECT,UUID", "connection", "show"]).splitlines()
        known = [line.rpartition(":")[2] for line in profiles if line.startswith("802-11-wireless:yes:")]
        is_untried = bool(from_file.name) and not self.knows(from_file)
        if not (known or is_untried):
            return
        self.close_hotspot()
        values = ["nmcli", "--escape", "no", "-g"]
        in_range = self._run([*values, "SSID", "device", "wifi", "list", "--rescan", "yes"]).splitlines()
        for uuid in known:
            with suppress(Failed):
                if self._run([*values, "802-11-wireless.ssid", "connection", "show", uuid]).rstrip("\n") in in_range:
                    self._up("uuid", uuid)
                    return
        if is_untried and from_file.name in in_range:
            self.join(from_file)

    def join(self, wifi: Wifi) -> None:
        """If it fails, the box goes back to the network that it was on."""
        before, profile = self.connection(), profile_name(wifi)
        try:
            if self.knows(wifi):
                self._up("id", profile)
            else:
                self._bring_up(profile, wifi.name, wifi.password, [])
        except Failed:
            if before not in (None, HOTSPOT):
                with suppress(Failed):
                    self._up("uuid", str(before))
            raise

    def knows(self, wifi: Wifi) -> bool:
        return profile_name(wifi) in self._run(["nmcli", "-t", "-f", "NAME", "connection", "show"]).splitlines()

    def _bring_up(self, profile: str, name: str, password: str, extra: list[str]) -> None:
        self._forget(profile)
        security = ["wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", password] if password else []
        self._run(["nmcli", "connection", "add", "type", "wifi", "con-name", profile, "ssid", name, *security, *extra])
        try:
            self._up("id", profile)
        except Failed:
            self._forget(profile)
            raise

    def _up(self, by: str, profile: str) -> None:
        self._run(["nmcli", "--wait", "40", "connection", "up", by, profile])

    def _forget(self, profile: str) -> None:
        with suppress(Failed):
            self._run(["nmcli", "connection", "delete", "id", profile])


def profile_name(wifi: Wifi) -> str:
    """The password is part of it, so that a mistyped one never replaces a profile that works."""
    return "panicbox-" + hashlib.pbkdf2_hmac("sha256", wifi.password.encode(), wifi.name.encode(), 4096).hex()[:10]


class Network:
    """Keeps the radio right, on a thread of its own. `show_hotspot` is told on the box's thread.

    `use` is asked from the radio's thread. Without it, the box never leaves its hotspot unasked.
    """

    def __init__(
        self,
        runtime: Runtime,
        store: Store,
        wifi: Wifi,
        show_hotspot: Callable[[HotspotKey | None], None],
        run: Run = machine.run,
        use: Callable[[], Use] = lambda: "game",
    ) -> None:
        self._use, self._quiet_checks = use, 0
        self._runtime, self._wifi, self._show_hotspot = runtime, wifi, show_hotspot
        hotspot = read_note(store, "hotspot", Hotspot())
        if not hotspot.password:
            password = "".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(12))
            hotspot = Hotspot(f"panicbox-{secrets.token_hex(2)}", password)
            write_note(store, "hotspot", hotspot)
        self._radio = Radio(run, hotspot if wifi.hotspot else None)
        self._requests: queue.SimpleQueue[Wifi | None] = queue.SimpleQueue()

    def start(self) -> None:
        threading.Thread(target=self._run, name="network", daemon=True).start()

    def join_soon(self, wifi: Wifi) -> None:
        """The browser that asked may lose its network, so the outcome goes on the admin page and not in the reply."""
        self._requests.put(wifi)

    def close(self) -> None:
        self._requests.put(None)

    def check(self, wanted: Wifi | None) -> None:
        runtime, hotspot, fault = self._runtime, None, None
        if wanted:
            try:
                self._radio.join(wanted)
                failure = None
            except Failed as error:
                failure = f'Could not join "{wanted.name}" ({error}). Check its name and password.'
            runtime.post(lambda: runtime.faults.report("wifi", failure))
        else:
            with suppress(Failed):
                self._prefer_a_network()
        try:
            hotspot = self._radio.ensure()
        except Failed as error:
            fault = f"The hotspot could not be opened ({error}). Set country under [wifi] in panicbox.toml."

        def tell() -> None:
            runtime.faults.report("hotspot", fault)
            self._show_hotspot(HotspotKey(name=hotspot.name, password=hotspot.password) if hotspot else None)
            runtime.redraw()

        runtime.post(tell)

    def _prefer_a_network(self) -> None:
        on_hotspot = self._radio.connection() == HOTSPOT
        is_wired, use = on_hotspot and self._radio.is_wired(), self._use()
        self._quiet_checks = self._quiet_checks + 1 if on_hotspot and use == "nobody" else 0
        if is_wired and use != "game":
            self._radio.close_hotspot()
        elif self._quiet_checks >= QUIET_CHECKS:
            self._quiet_checks = 0
            self._radio.look_for_known(self._wifi)
            if self._radio.connection() not in (None, HOTSPOT):
                self._runtime.post(lambda: self._runtime.faults.report("wifi", None))

    def _run(self) -> None:
        from_file: Wifi | None = self._wifi if self._wifi.name else None
        while True:
            try:
                if (asked := self._requests.get(timeout=CHECK_SECONDS)) is None:
                    return
                self.check(asked)
            except queue.Empty:
                with suppress(Failed):
                    # One that NetworkManager knows, it has tried by itself.
                    from_file = None if from_file and self._radio.knows(from_file) else from_file
                self.check(from_file)
                from_file = None
