"""Checks the machine, and says how to mend each fault."""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Literal, TypedDict

from appliance.config import Config
from appliance.files import MEGABYTE, model_folder
from appliance.storage.database import FILE, check_whole, connect, format_of
from appliance.system.address import own_address
from appliance.system.machine import pi_model, read
from appliance.voice.checks import model_fault
from engine.values import Refused, Value
from hardware.chip import CONSUMER, holders, open_chip
from hardware.fault import HardwareFault

LEAST_FREE = 100 * MEGABYTE


class Finding(Value, frozen=True):
    part: str
    level: Literal["ok", "note", "fault"]
    text: str


class Diagnosis(TypedDict):
    findings: list[Finding]


def examine(
    config: Config, data: Path, simulated: bool, faults: Mapping[str, str] | None = None, root: Path = Path("/")
) -> list[Finding]:
    """Returns a finding for each part, and for each of the `faults` that a running daemon has met.

    It changes nothing, and takes no pin from the daemon.
    """
    faults = faults or {}
    return [
        _board(root, simulated),
        _power(root),
        Finding("GPIO", "note", "The buttons are simulated.") if simulated else _gpio(config),
        *(() if simulated else _matrix(config)),
        _screen(root),
        _sound(root),
        _network(root),
        _storage(data),
        *(() if "voice" in faults else _voice(model_folder(data, config.voice.model))),
        *(Finding(part, "fault", text) for part, text in faults.items() if part != "buttons"),
    ]


def _board(root: Path, simulated: bool) -> Finding:
    if model := pi_model(root):
        return Finding("board", "ok", model)
    return Finding(
        "board", "note" if simulated else "fault", "This is not a Raspberry Pi. Play with panicbox serve --sim."
    )


def _power(root: Path) -> Finding:
    for sensor in root.glob("sys/class/hwmon/*"):
        if read(sensor / "name") == "rpi_volt":
            if read(sensor / "in0_lcrit_alarm") == "1":
                advice = "Use the official supply and a short cable, and give LED panels a supply of their own."
                return Finding("power", "fault", f"Under-voltage. {advice}")
            return Finding("power", "ok", "No under-voltage just now.")
    return Finding("power", "note", "This machine has no under-voltage sensor.")


def _gpio(config: Config) -> Finding:
    try:
        with open_chip(config.pins.chip) as chip:
            info = chip.get_info()
            held = holders(chip, [*config.pins.wiring().buttons, *config.pins.outputs()])
    except HardwareFault as fault:
        return Finding("GPIO", "fault", str(fault))
    if foreign := [f'GPIO {pin} is held by "{holder}"' for pin, holder in held.items() if holder != CONSUMER]:
        return Finding("GPIO", "fault", f"{', '.join(foreign)}. Stop that program, or choose another pin.")
    return Finding(
        "GPIO", "ok", f"{info.label} is {info.name}, and the box's pins are {'in use by it' if held else 'free'}."
    )


def _matrix(config: Config) -> Iterator[Finding]:
    if config.matrix and os.access(config.matrix.device, os.W_OK):
        yield Finding("matrix", "ok", f"{config.matrix.device} can be written.")
    elif config.matrix:
        advice = "Turn SPI on with sudo raspi-config, and add this user to the spi group."
        yield Finding("matrix", "fault", f"{config.matrix.device} cannot be written. {advice}")


def _screen(root: Path) -> Finding:
    plugged = [path.parent.name for path in root.glob("sys/class/drm/card*-*/status") if read(path) == "connected"]
    if not plugged:
        return Finding("screen", "note", "No display is connected. Plug in HDMI and switch it on, or use any browser.")
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if pi_model(root) and not (browser and shutil.which("cage")):
        return Finding("screen", "fault", "cage or Chromium is missing. Run sudo panicbox install.")
    return Finding("screen", "ok", f"{plugged[0]} is connected.")


def _sound(root: Path) -> Finding:
    if "[" not in read(root / "proc/asound/cards"):
        return Finding("sound", "note", "No sound card was found. Plug in HDMI or a USB speaker.")
    if shutil.which("aplay") is None:
        return Finding("sound", "fault", "aplay is missing. Run sudo apt install alsa-utils.")
    return Finding("sound", "ok", "A sound card and aplay are there.")


def _network(root: Path) -> Finding:
    if address := own_address():
        return Finding("network", "ok", f"The box's address is {address}.")
    if any(read(radio / "type") == "wlan" and read(radio / "soft") == "1" for radio in root.glob("sys/class/rfkill/*")):
        return Finding("network", "fault", "Wi-Fi is blocked. Set country under [wifi] in panicbox.toml.")
    return Finding(
        "network", "note", "No network. Buttons work without one; for phones, plug in a cable or set [wifi]."
    )


def _voice(model: Path) -> Iterator[Finding]:
    """Yields a fault if the voice model cannot be used. A box that never fetched one lacks nothing."""
    if os.path.exists(model) and (fault := model_fault(model)):
        yield Finding("voice", "fault", fault)


def _storage(data: Path) -> Finding:
    folder = next(path for path in (data.absolute(), *data.absolute().parents) if os.path.exists(path))
    if not os.access(folder, os.W_OK):
        return Finding(
            "storage", "fault", f"{folder} cannot be written. Check its owner, and that the card is not read-only."
        )
    if (free := shutil.disk_usage(folder).free) < LEAST_FREE:
        return Finding("storage", "fault", f"Only {free // MEGABYTE} MB is free. Delete old games, or other files.")
    if folder != data.absolute():
        return Finding("storage", "note", f"{data} is not there yet. If the box has run, name its folder with --data.")
    try:
        if (data / FILE).exists():
            with closing(connect(data / FILE, "mode=ro")) as database:
                format_of(database, str(data / FILE))
                check_whole(database)
    except Refused as error:
        return Finding("storage", "fault", str(error))
    except sqlite3.Error as error:
        return Finding("storage", "fault", f"The database is damaged ({error}). Restore a backup on the admin page.")
    return Finding("storage", "ok", f"{data} has {free // MEGABYTE:,} MB free.")
