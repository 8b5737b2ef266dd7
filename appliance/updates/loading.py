"""Run as a process during a trial, it loads all that the daemon would load only for a game or a class list."""

import importlib
import pkgutil
import sys
from collections.abc import Iterator

_PACKAGES = ("appliance", "engine", "hardware", "web")
_LEFT_OUT = ("appliance.__main__", "appliance.voice.")
_LIBRARIES = ("chardet", "docx", "ifaddr", "python_calamine", "segno", "xlsxwriter")
"""Those that only a function imports."""
_VOICE = ("appliance.voice.audio", "appliance.voice.listener", "appliance.voice.process", "appliance.voice.recogniser")


def _modules(has_voice: bool) -> Iterator[str]:
    for package in _PACKAGES:
        found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
        yield from (module.name for module in found if not module.name.startswith(_LEFT_OUT))
    yield from _LIBRARIES
    yield from _VOICE if has_voice else ()


if __name__ == "__main__":
    for name in _modules("voice" in sys.argv[1:]):
        try:
            importlib.import_module(name)
        except Exception as error:
            sys.exit(f"{name}: {error}")
