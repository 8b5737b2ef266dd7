"""Finds out what this machine is, and runs its programs."""

import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

Run: TypeAlias = Callable[[Sequence[str]], str]
"""Runs a program, with no shell, and gives its output or raises `Failed`."""
SCREEN_UNIT = "etc/systemd/system/panicbox-screen.service"


class Failed(Exception):
    pass


def run(command: Sequence[str]) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=90, check=False)
    except FileNotFoundError:
        raise Failed(f"{command[0]} is not installed") from None
    except subprocess.TimeoutExpired:
        raise Failed(f"{command[0]} did not answer") from None
    if done.returncode:
        causes = (line for line in done.stderr.splitlines() if line.strip() and not line.startswith("Warning:"))
        raise Failed(next(causes, f"{command[0]} ended with status {done.returncode}").strip())
    return done.stdout


def read(path: Path) -> str:
    """Returns the text of a file in /sys or /etc, or an empty string if this machine lacks it."""
    try:
        return path.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""


def pi_model(root: Path) -> str | None:
    model = read(root / "sys/firmware/devicetree/base/model")
    return model if "Raspberry Pi" in model else None
