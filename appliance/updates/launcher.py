"""Chooses the release to run, counts a new one's tries, and goes back from one that fails.

It always runs from what root installed, as the daemon's user. No update replaces it, so none can break the way back.
"""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from appliance.storage.lock import sole_use
from appliance.updates.home import FAILURE, LAUNCHED_BY, TRY_SECONDS, Home, Outcome, Release, Trial, is_newer
from appliance.updates.kept_data import KeptData
from appliance.version import BASE, VERSION
from engine.values import Refused

MOST_TRIES = 2
_NOTING_A_CRASH = """
import pathlib, runpy, sys
try:
    runpy.run_module("appliance", run_name="__main__")
except Exception as error:
    pathlib.Path(sys.prefix, {failure!r}).write_text("It crashed (%s: %s)." % (type(error).__name__, error), "utf-8")
    raise
"""


def launch(home: Home, data: Path, arguments: Sequence[str]) -> None:
    """Becomes the uploaded release, or returns if this one is the one to run."""
    if LAUNCHED_BY in os.environ:
        return
    record = home.read()
    if (record.trial or record.current) and home.path.stat().st_uid != os.geteuid():
        raise Refused(f"--updates: {home.path} belongs to another user, who alone may run what is in it")
    if record.trial:
        with sole_use(data), suppress(OSError):  # on a read-only disk, the next start carries on
            _try(home, KeptData(data), record.trial, arguments)
    if record.current and is_newer(record.current.version, VERSION):
        with suppress(OSError):  # the admin page tells of it
            _become(home, record.current, ["-m", "appliance", *arguments])


def _try(home: Home, kept: KeptData, trial: Trial, arguments: Sequence[str]) -> None:
    """Becomes the release on trial, or returns after going back from it."""
    release = trial.release
    if not (cause := _why_give_up(home, trial)):
        try:
            if not trial.tries:
                kept.keep()
            home.change(trial=replace(trial, tries=trial.tries + 1))
            signal.alarm(TRY_SECONDS)  # it outlives the exec, and ends a release that hangs
            _become(home, release, ["-c", _NOTING_A_CRASH.format(failure=FAILURE), *arguments])
        except OSError as error:
            signal.alarm(0)
            cause = f"It could not be started: {error.strerror}."
    outcome = Outcome(release.version, False, cause)
    if home.read().outcome is None:
        with suppress(OSError):
            home.change(outcome=outcome)  # the cause is about to go with the release's folder
    home.discard(release)
    if trial.tries:
        kept.put_back()
    kept.drop()
    home.change(trial=None, outcome=(outcome := home.read().outcome or outcome))
    print(f"Version {outcome.version} was taken back. {outcome.cause}", file=sys.stderr)


def _why_give_up(home: Home, trial: Trial) -> str:
    folder = home.folder_of(trial.release)
    with suppress(OSError):
        if cause := (folder / FAILURE).read_text("utf-8", "replace")[:500]:
            return cause
    if not is_newer(trial.release.version, VERSION):
        return f"Version {VERSION} was installed meanwhile."
    if trial.tries >= MOST_TRIES:
        return f"It did not come up in {MOST_TRIES} tries: it stopped or hung, or the power was cut each time."
    return "" if folder.exists() else "The disk is full or failing."


def _become(home: Home, release: Release, arguments: Sequence[str]) -> None:
    python = home.folder_of(release) / "bin/python"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    # All was compiled and synced as it was unpacked. A file compiled now could be left half-written by a power cut.
    environment |= {LAUNCHED_BY: str(BASE), "PYTHONDONTWRITEBYTECODE": "1"}
    os.execve(python, [str(python), "-P", *arguments], environment)
