"""Writes the doctor's findings as a file that can be sent to a stranger.

Nothing is searched for names. The report is made only of what cannot hold one: numbers, choices from a fixed set, and
what the machine says of its own hardware. So it has no log, and no text of a fault that might quote a file or a person.
"""

import platform
import shutil
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct, inspect

from appliance.config import Config
from appliance.files import MEGABYTE, write_whole
from appliance.inputs.inputs import button_label
from appliance.inputs.usb.devices import UsbEntry
from appliance.storage.database import FILE, connect
from appliance.system.doctor import Finding
from appliance.system.machine import read
from appliance.version import VERSION
from engine.timing.edge_filter import Health
from engine.values import Refused

NAME = "panicbox-report.txt"
_HARDWARE = frozenset(
    {"board", "power", "GPIO", "screen", "sound", "network", "switch", "matrix", "lamps", "piezo", "speaker"}
)
"""Only these parts' texts are passed on. A part that is added later is left out until it is listed here."""
_LEFT_OUT = "(The words are left out. The admin page has them, under Box.)"
_COUNTED = {"games": "games", "classes": "classes", "word_lists": "word lists"}


class Running(Struct, frozen=True, kw_only=True):
    """The facts that only a running daemon knows.

    `last_update` has a version and whether it worked, and not the cause, since a crash may quote anything.
    """

    fault_counts: Mapping[str, int]
    buttons: Sequence[Health]
    usb: Sequence[UsbEntry]
    phones: int
    has_screen: bool
    update_stage: str | None = None
    last_update: tuple[str, bool] | None = None


def report_of(findings: Sequence[Finding], config: Config, data: Path, running: Running | None = None) -> str:
    sections = {
        "Machine": _machine(),
        "Findings": (_finding(finding, config) for finding in findings),
        "Settings": _settings(config, ""),
        "Stored": _stored(data),
        **({"Since the start": _since_start(running)} if running else {}),
    }
    opening = [
        f"panicbox {VERSION}, {datetime.now(UTC):%Y-%m-%d %H:%M} UTC by its own clock",
        "It holds no names, PIN or passwords.",
    ]
    parts = ["\n  ".join([title, *lines]) for title, lines in sections.items()]
    return "\n\n".join(["\n".join(opening), *parts]) + "\n"


def save_report(text: str, chosen: Path | None) -> Path:
    """Saves the report where the user chose, or else in the present folder, and returns its path."""
    path = chosen or Path()
    try:
        path = path / NAME if path.is_dir() else path
        if path.is_symlink() or (path.exists() and not path.is_file()):
            raise Refused(f"the report was not saved: {path} is not a plain file")
        write_whole(path, text.encode(), 0o644)
    except OSError as error:
        raise Refused(f"the report was not saved in {path}: {error.strerror}. Choose a place with --report") from None
    return path


def _machine() -> Iterator[str]:
    yield f"{platform.system()} {platform.release()} on {platform.machine()}, Python {platform.python_version()}"
    for path, key in (("/etc/os-release", "PRETTY_NAME="), ("/proc/meminfo", "Mem")):
        yield from (" ".join(line.split()) for line in read(Path(path)).splitlines() if line.startswith(key))
    for label, path in (
        ("seconds up, and idle", "/proc/uptime"),
        ("load", "/proc/loadavg"),
        ("thousandths of a degree C", "/sys/class/thermal/thermal_zone0/temp"),
    ):
        if reading := read(Path(path)):
            yield f"{label}: {reading}"


def _finding(finding: Finding, config: Config) -> str:
    text = finding.text if finding.part in _HARDWARE else "" if finding.level == "ok" else _LEFT_OUT
    # A driver's complaint may quote the name that the settings file gives for its device.
    for typed in (config.sound.device, config.pins.chip, config.matrix and config.matrix.device):
        if typed and typed != "default":
            text = text.replace(typed, "(the device in the settings)")
    return f"{finding.level.upper():5} {finding.part:8} {text}".rstrip()


def _settings(section: Struct, prefix: str) -> Iterator[str]:
    for field in msgspec.structs.fields(section):
        name, value = prefix + field.name, getattr(section, field.name)
        if isinstance(value, Struct):
            yield from _settings(value, f"{name}.")
        elif value is None or _is_impersonal(inspect.type_info(field.type)):
            yield f"{name} = {msgspec.json.encode(value).decode()}"
        else:
            yield f"{name}: {'not set' if value == field.default or not value else 'set'}"


def _is_impersonal(kind: inspect.Type) -> bool:
    """Says whether a setting may be shown. Its type decides and not its value, since a PIN may be a number."""
    if isinstance(kind, inspect.UnionType):
        return all(map(_is_impersonal, kind.types))
    if isinstance(kind, inspect.VarTupleType):
        return _is_impersonal(kind.item_type)
    return isinstance(kind, inspect.IntType | inspect.BoolType | inspect.LiteralType | inspect.NoneType)


def _stored(data: Path) -> Iterator[str]:
    with suppress(OSError):
        yield f"{shutil.disk_usage(data).free // MEGABYTE:,} MB free"
    try:
        with closing(connect(data / FILE, "mode=ro")) as database:
            yield f"format {database.execute('PRAGMA user_version').fetchone()[0]}"
            for table, label in _COUNTED.items():
                yield f"{label}: {database.execute(f'SELECT count(*) FROM {table}').fetchone()[0]}"
    except sqlite3.Error as error:
        yield f"no database could be read: {error.sqlite_errorname}"


def _since_start(running: Running) -> Iterator[str]:
    yield f"phones now: {running.phones}; a screen now: {'yes' if running.has_screen else 'no'}"
    if running.update_stage:
        yield f"update now: {running.update_stage}"
    if running.last_update:
        version, worked = running.last_update
        yield f"last update, to {version}: {'worked' if worked else f'went back {_LEFT_OUT}'}"
    for part, count in running.fault_counts.items():
        yield f"faults of {part}: {count}"
    for line in running.buttons:
        yield (
            f"{button_label(line.button)}: presses {line.presses}, longest bounce {line.longest_bounce_us} us,"
            f" noise {line.noise}, {line.fault or ('working' if line.presses else 'untried')}"
        )
    for device in running.usb:  # not its name, which for a wireless one is often its owner's
        state = f"{device['kind']}, use {device['use']}, window {device['window_us']} us" if device["kind"] else "away"
        yield f"USB device: {state}, {'read' if device['is_read'] else 'not read'}, buttons {len(device['buttons'])}"
