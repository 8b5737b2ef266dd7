"""The installer in a scratch root, the doctor, the selftest's sums, and Wi-Fi against a model of nmcli."""

import os
import re
import socket
import subprocess

import pytest

from appliance.box.outputs import hotspot_lines
from appliance.config import Config, Wifi
from appliance.system import install, service
from appliance.system.doctor import examine
from appliance.system.install import Installer
from appliance.system.network import HOTSPOT, Network
from appliance.system.selftest import Measurement, window_for
from engine.game.led import Page as LedPage
from engine.values import Refused
from hardware.display import frames
from hardware.display.matrix import Matrix
from hardware.display.panel import Panel
from tests.support.daemon import panicbox
from tests.support.machine import NetworkManager, put
from tests.support.virtual import Page


def tree(root):
    return {str(p.relative_to(root)): p.lstat().st_mtime_ns for p in root.rglob("*") if p.is_symlink() or p.is_file()}


def test_install_twice_upgrade_and_uninstall_keep_data_and_settings(tmp_path):
    put(tmp_path, {"var/lib/panicbox/panicbox.db": "games", "boot/firmware/panicbox.toml": "# mine"})
    before = tree(tmp_path)
    assert "would write" in panicbox("install", "--root", tmp_path, "--dry-run").stdout
    assert tree(tmp_path) == before
    assert panicbox("install", "--root", tmp_path).returncode == 0
    installed = tree(tmp_path)
    assert (panicbox("install", "--root", tmp_path).stdout, tree(tmp_path)) == ("", installed)
    unit = tmp_path / "etc/systemd/system/multi-user.target.wants/panicbox.service"
    unit.write_text("an older release")
    panicbox("install", "--root", tmp_path, "--no-screen")
    assert "Type=notify" in unit.read_text()
    assert not [name for name in tree(tmp_path) if "screen" in name]
    panicbox("uninstall", "--root", tmp_path)
    assert tree(tmp_path) == before


def test_systemd_finds_the_units_clean_and_the_daemon_well_confined(tmp_path):
    Installer(tmp_path, dry_run=False).install()
    units = sorted(map(str, (tmp_path / "etc/systemd/system").glob("*.service")))
    verified = subprocess.run(["systemd-analyze", "verify", "--man=no", *units], capture_output=True, text=True)
    assert (len(units), verified.returncode, verified.stderr) == (5, 0, "")
    rated = subprocess.check_output(["systemd-analyze", "security", "--offline=true", units[-3]], text=True)
    assert float(re.search(r"exposure level for panicbox.service: ([\d.]+)", rated)[1]) <= 2.5


def test_an_install_on_another_system_or_without_root_says_why_and_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert "not a Raspberry Pi" in install.why_not_here(tmp_path)
    put(
        tmp_path,
        {"sys/firmware/devicetree/base/model": "Raspberry Pi 4\0", "etc/os-release": "VERSION_CODENAME=bullseye"},
    )
    assert "Bookworm or Trixie" in install.why_not_here(tmp_path)
    put(tmp_path, {"etc/os-release": "VERSION_CODENAME=trixie", "run/systemd/system/x": ""})
    why = install.why_not_here(tmp_path)
    assert "needs root" in why
    monkeypatch.setattr(install, "why_not_here", lambda: why)
    with pytest.raises(Refused, match="Nothing was changed"):
        Installer(None, dry_run=False)


def test_the_watchdog_is_fed_from_the_games_loop(rig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setenv("WATCHDOG_USEC", "15000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as systemd:
        systemd.bind("notify")
        rig.post(lambda: service.announce_ready(rig.box.runtime))
        rig.wait(11_000)
        assert [systemd.recv(99) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]


def test_the_doctor_says_how_to_mend_each_fault(tmp_path):
    put(tmp_path, {
        "sys/firmware/devicetree/base/model": "Raspberry Pi Zero 2 W\0",
        "sys/class/hwmon/hwmon1/name": "rpi_volt",
        "sys/class/hwmon/hwmon1/in0_lcrit_alarm": "1\n",
        "data/panicbox.db": "junk" * 999,
    })  # fmt: skip
    found = {one.part: one for one in examine(Config(), tmp_path / "data", True, {"matrix": "It is dead."}, tmp_path)}
    assert list(found) == ["board", "power", "GPIO", "screen", "sound", "network", "storage", "matrix"]
    assert [part for part, one in found.items() if one.level == "fault"] == ["power", "storage", "matrix"]
    assert ("official supply" in found["power"].text, "backup" in found["storage"].text) == (True, True)
    assert panicbox("doctor", "--sim", "--data", tmp_path / "data").returncode == 1


def test_the_selftests_window_is_twice_the_worst_that_it_saw():
    good, late, swapped = (
        Measurement(9000, 12_000, 10_000),
        Measurement(90_000, 93_000, 120_000),
        Measurement(40_000, 43_000, -1000),
    )
    assert [window_for(trials) for trials in ([good], [good, late], [good, late, swapped])] == [20, 60, 90]


def network_of(rig, radio):
    box = rig.box
    return Network(
        box.runtime, box.store, box.settings.config.wifi, box.room.show_hotspot, lambda: "game", lambda: None, radio
    )


def test_with_no_known_wifi_it_opens_a_hotspot_whose_password_is_its_own(make_box):
    rig, radio = make_box(), NetworkManager()
    screen, stranger = (Page(rig, local=local).say(type="watch", page="screen") for local in (True, False))
    network_of(rig, radio).check(None)
    hotspot = screen.last("invitation")["hotspot"]
    assert hotspot == {"name": radio.ssid, "password": radio.profiles[HOTSPOT]["wifi-sec.psk"]}
    assert hotspot["password"] not in str(stranger.heard)
    rig.close()
    network_of(rig := make_box(), NetworkManager()).check(None)
    assert rig.box.room.hotspot == hotspot


def test_with_no_screen_the_leds_spell_out_the_password_and_strangers_cannot_watch_them(rig):
    seconds, shown = [0.0], []
    matrix = Matrix(
        Panel(),
        None,
        lambda _, image: shown.append(image),
        lambda: seconds[0],
        lambda: hotspot_lines(rig.box.clients.unseen_hotspot),
    )
    matrix.show(view := rig.box.presenter.view)
    network_of(rig, NetworkManager()).check(None)
    watchers = [Page(rig, local=local).say(type="watch", page="matrix") for local in (True, False)]
    for seconds[0] in range(8):
        matrix.show(view)
    key = rig.box.room.hotspot["password"]
    lines = ("WIFI KEY", key[:4], key[4:8], key[8:])
    assert shown[-4:] == [frames.one_colour(frames.draw(LedPage(line), Panel())) for line in lines]
    rig.box.clients.show_frame({"type": "frame", "rgb": b"abc"}, has_pupils=False)
    assert [page.last("frame")["rgb"] for page in watchers] == ["YWJj", "AAAA"]


def test_a_failed_join_falls_back_to_what_worked(rig):
    radio = NetworkManager(**{"Home; rm -rf": "right password"})
    network = network_of(rig, radio)
    network.check(Wifi("Home; rm -rf", "wrong password"))
    assert (radio.active, "Could not join" in rig.box.runtime.faults.all["wifi"]) == (HOTSPOT, True)
    network.check(Wifi("Home; rm -rf", "right password"))
    assert (radio.ssid, rig.box.room.hotspot, rig.box.runtime.faults.all) == ("Home; rm -rf", None, {})
    network.check(Wifi("Home; rm -rf", "wrong password"))
    assert (radio.ssid, len(radio.profiles)) == ("Home; rm -rf", 2)
