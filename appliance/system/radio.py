"""Controls the Wi-Fi radio through NetworkManager's nmcli, and gives it its country."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from appliance.config import Wifi, boot_country, boot_file, load_config
from appliance.system import machine
from appliance.system.address import HOTSPOT_ADDRESS
from appliance.system.machine import Failed, Run, read
from engine.values import Refused, Value

HOTSPOT = "panicbox-hotspot"
_HOTSPOT_SETTINGS = {
    "save": "no",  # with the radio off it is tried again and again, which must not wear the card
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
_WPA2 = ["wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.wps-method", "disabled"]
"""WPS is off, or the hotspot would invite guests to type a PIN that it does not have."""
KERNEL_OPTION = "cfg80211.ieee80211_regdom"


class Hotspot(Value, frozen=True):
    name: str = ""
    password: str = ""


class Radio:
    """The Wi-Fi radio. Each call blocks for as long as nmcli takes."""

    def __init__(self, run: Run, hotspot: Hotspot | None) -> None:
        self._run, self._hotspot = run, hotspot

    def connection(self) -> str | None:
        """Returns the UUID of the Wi-Fi network that the box is on, or `HOTSPOT`, or None."""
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
        """Says whether a cable leads anywhere. One that has not been given an address does not."""
        active = self._run(["nmcli", "-t", "-f", "TYPE,STATE", "connection", "show", "--active"]).splitlines()
        return any(line.startswith("802-3-ethernet:") and not line.endswith(":activating") for line in active)

    def close_hotspot(self) -> None:
        self._run(["nmcli", "connection", "down", "id", HOTSPOT])

    def look_for_known(self, from_file: Wifi) -> None:
        """Closes the hotspot, in which the radio cannot look, and joins a known network. With none, it does nothing."""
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
        """Joins a network. If that fails, the box goes back to the one that it was on."""
        before, profile = self.connection(), profile_name(wifi)
        try:
            if self.knows(wifi):
                self._up("id", profile)
            else:
                self._bring_up(profile, wifi.name, wifi.password, [])
        except Failed:
            if before:
                with suppress(Failed):
                    self._up("id" if before == HOTSPOT else "uuid", before)
            raise

    def knows(self, wifi: Wifi) -> bool:
        return profile_name(wifi) in self._run(["nmcli", "-t", "-f", "NAME", "connection", "show"]).splitlines()

    def _bring_up(self, profile: str, name: str, password: str, extra: list[str]) -> None:
        self._forget(profile)
        security = [*_WPA2, "wifi-sec.psk", password] if password else []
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
    """Names a profile after its network and password, so that a mistyped one never replaces one that works."""
    return "panicbox-" + hashlib.pbkdf2_hmac("sha256", wifi.password.encode(), wifi.name.encode(), 4096).hex()[:10]


def with_country(command_line: str, code: str) -> str:
    """Returns the text of cmdline.txt with this country in it. The file must stay one line."""
    others = re.sub(rf"\s*{re.escape(KERNEL_OPTION)}=\S*", "", command_line)
    return f"{others.strip()} {KERNEL_OPTION}={code}\n"


def apply_country(boot: Path, run: Run = machine.run) -> None:
    """Gives the radio the country that the boot partition names, if any. It needs root, so the daemon cannot."""
    file = boot_file(boot)
    if not (code := boot_country(boot) or (load_config(file).wifi.country.upper() if file else "")):
        return
    # raspi-config rewrites cmdline.txt, which is not to be risked at every start.
    is_set = f"{KERNEL_OPTION}={code}" in read(boot / "cmdline.txt").split()
    try:
        run(["nmcli", "radio", "wifi", "on"] if is_set else ["raspi-config", "nonint", "do_wifi_country", code])
    except Failed as error:
        raise Refused(f"the Wi-Fi country could not be set: {error}") from None
