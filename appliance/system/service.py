"""Does the daemon's part of being a systemd service."""

import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from appliance.runtime import Runtime
from appliance.system.machine import SCREEN_UNIT, Failed, run
from engine.values import MICROSECOND, SECOND

_SCREEN_CHECK = 30 * SECOND


def _notify(message: bytes) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(message, "\0" + address[1:] if address[0] == "@" else address)


def announce_ready(runtime: Runtime) -> None:
    """Tells systemd that the box is ready. The game's loop feeds the watchdog, so a frozen one is restarted."""
    patience = int(os.environ.get("WATCHDOG_USEC", 0)) * MICROSECOND

    def feed() -> None:
        _notify(b"WATCHDOG=1")
        runtime.after(patience // 3, "watchdog", feed)

    _notify(b"READY=1")
    if patience:
        feed()


def power_off(runtime: Runtime) -> None:
    """Asks systemd to switch off. It then stops the daemon, which stores the game on its way out."""

    def ask() -> None:
        try:
            run(["systemctl", "poweroff"])
        except Failed as error:
            message = f"The box could not switch off ({error}). Run sudo panicbox install again."
            runtime.post(lambda: runtime.faults.report("power", message))

    threading.Thread(target=ask, daemon=True).start()


def watch_screen(runtime: Runtime, has_screen: Callable[[], bool]) -> None:
    """Tells the host while the HDMI screen is away. systemd is what restarts its browser."""

    def check() -> None:
        missing = "The HDMI screen is not showing. Switch the television on; the box keeps restarting its browser."
        runtime.faults.report("screen", None if has_screen() else missing)
        runtime.after(_SCREEN_CHECK, "screen", check)

    if Path("/", SCREEN_UNIT).exists():
        runtime.after(2 * _SCREEN_CHECK, "screen", check)
