"""Checks that a new release works, before the box keeps it. Each check returns what is wrong, or None."""

import http.client
import importlib
import pkgutil
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing

from appliance.updates.home import Trial

ROUNDS = 5
ROUND_SECONDS = 1
PATIENCE_SECONDS = 30
_PAGES = ("/api/state", "/", "/play", "/admin")
"""The first path is answered by the game's loop."""
_VITAL = ("buttons", "config", "database", "hotspot", "https", "start", "storage", "usb")
_PACKAGES = ("appliance", "engine", "hardware", "web")
_LIBRARIES = ("chardet", "docx", "python_calamine", "xlsxwriter")
"""These libraries may be imported only inside a function, where loading a module would not reach them."""


def page_fault(address: tuple[str, int]) -> str | None:
    """Asks for each page as a browser would, and for the scripts and styles that the page names."""
    host, port = address
    host, paths = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), list(_PAGES)
    for path in paths:
        try:
            with closing(http.client.HTTPConnection(host, port, timeout=PATIENCE_SECONDS)) as connection:
                connection.request("GET", path)
                reply = connection.getresponse()
                content = reply.read().decode(errors="replace")
        except (OSError, http.client.HTTPException):
            return f"It did not answer for {path}."
        if reply.status != 200:
            return f"It answered {path} with error {reply.status}."
        if path in _PAGES:
            paths += sorted(set(re.findall(r'"(/static/[\w./-]+)"', content)) - set(paths))
    return None


def new_fault(trial: Trial, faults: Mapping[str, str]) -> str | None:
    parts = [part for part in _VITAL if part in faults and part not in trial.faults]
    return f"It had a fault that the box did not have before: {faults[parts[0]]}" if parts else None


def loading_fault(trial: Trial) -> str | None:
    """Runs this file as a process, which loads all that the daemon would load only for a game or a class list."""
    command = [sys.executable, "-P", "-m", "appliance.updates.health", *(["voice"] if trial.has_voice else [])]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    last_words = done.stderr.strip().rpartition("\n")[2] or f"status {done.returncode}"
    return f"A part of it does not load ({last_words})." if done.returncode else None


def _modules(has_voice: bool) -> Iterator[str]:
    left_out = ("appliance.__main__",) if has_voice else ("appliance.__main__", "appliance.voice.")
    for package in _PACKAGES:
        found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
        yield from (module.name for module in found if not module.name.startswith(left_out))
    yield from _LIBRARIES


if __name__ == "__main__":
    for name in _modules("voice" in sys.argv[1:]):
        try:
            importlib.import_module(name)
        except Exception as error:
            sys.exit(f"{name}: {error}")
