"""The Wi-Fi country, and the order in which the installer starts things."""

from pathlib import Path

import pytest

from appliance.config import parse_config
from appliance.system import install
from appliance.system.install import Installer
from appliance.system.radio import apply_country
from engine.values import Refused
from tests.support.daemon import panicbox
from tests.support.machine import put

CMDLINE, STATE = "boot/firmware/cmdline.txt", "var/lib/NetworkManager/NetworkManager.state"


@pytest.mark.parametrize("country", ["UK", "ZZ", "GBR", "", "ß"])
def test_a_country_that_is_none_is_refused_before_anything_changes(tmp_path, country):
    done = panicbox("install", "--root", tmp_path, "--country", country)
    assert (done.returncode, "ISO 3166" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_the_settings_file_names_the_right_code_for_the_united_kingdom():
    with pytest.raises(Refused, match=r"wifi\.country: .* is GB"):
        parse_config(b'[wifi]\ncountry = "uk"')


def test_a_root_gets_the_country_and_a_radio_that_is_on(tmp_path):
    switch = "var/lib/systemd/rfkill/platform-fe300000.mmcnr:wlan"
    put(tmp_path, {CMDLINE: "quiet rootwait\n", STATE: "[main]\nWirelessEnabled=false\n", switch: "1\n"})
    for country in ("us", "gb"):
        Installer(tmp_path, dry_run=False).install(country=country)
    assert [(tmp_path / name).read_text() for name in (CMDLINE, STATE, switch, "etc/modprobe.d/panicbox.conf")] == [
        "quiet rootwait cfg80211.ieee80211_regdom=GB\n",
        "[main]\nWirelessEnabled=true\n",
        "0\n",
        "options cfg80211 ieee80211_regdom=GB\n",
    ]


def test_the_settings_files_country_is_set_at_boot_and_only_when_it_is_new(tmp_path):
    ran = []
    put(tmp_path, {"cmdline.txt": "quiet cfg80211.ieee80211_regdom=US\n"})
    apply_country(tmp_path, ran.append)
    for settings in ("", 'country = "de"', 'country = "US"'):
        put(tmp_path, {"panicbox.toml.txt": f"[wifi]\n{settings}"})
        apply_country(tmp_path, ran.append)
    assert ran == [["raspi-config", "nonint", "do_wifi_country", "DE"], ["nmcli", "radio", "wifi", "on"]]


@pytest.mark.parametrize(("terminal", "last"), [(0x8801, "systemctl restart panicbox-screen"), (0x401, "panicbox pin")])
def test_the_pin_is_shown_before_the_screen_can_hang_up_the_installers_console(tmp_path, monkeypatch, terminal, last):
    put(tmp_path, {
        "proc/self/stat": "30 (panicbox) R 20 30 30 34816 30",
        "proc/20/stat": f"20 (a (shell)) S 1 20 20 {terminal} 20",
        "proc/1/stat": "1 (systemd) S 0 1 1 0 -1",
    })  # fmt: skip
    is_on_first_console = install._is_on_first_console
    monkeypatch.setattr(install, "_is_on_first_console", lambda: is_on_first_console(tmp_path / "proc"))
    ran = []
    installer = Installer(tmp_path / "root", False, lambda command: ran.append(" ".join(command)))
    installer._live = True  # so that its commands are recorded; its files still go under the root
    installer.install(program=Path("/opt/panicbox/bin/panicbox"))
    assert last in ran[-1]
    assert not any("panicbox-screen" in command for command in ran[:-1])
