"""Takes a release from its first byte to the restart, and after the restart judges it."""

import logging
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Protocol

import msgspec

from appliance.box.confirmation import Answer, Confirmation
from appliance.files import model_folder
from appliance.runtime import Runtime
from appliance.updates import health
from appliance.updates.home import (
    FAILURE,
    LAUNCHED_BY,
    TRY_SECONDS,
    Home,
    Outcome,
    Release,
    Stage,
    Status,
    Trial,
    is_newer,
)
from appliance.updates.kept_data import KeptData
from appliance.updates.receiving import check_offer, disk_fault, receive
from appliance.updates.unpacking import Job, Progress
from appliance.version import BASE, VERSION
from engine.values import NotNow, Refused

_UNANSWERED = {
    "timed-out": "Nobody pressed a button on the box in time, so nothing was installed.",
    "cancelled": "Nothing was installed: the host's Wrong button was pressed, or a game began.",
}
_INTERRUPTED = "The box was switched off or restarted before the update was installed. Choose the file again."
log = logging.getLogger(__name__)


class Server(Protocol):
    should_exit: bool


class NotTaken(Refused):
    """A refusal of a release file, which the status also shows as its `problem`."""

    code = "update"


class _Cancelled(Exception):
    pass


def _in_background(work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, name="update", daemon=True)
    thread.start()
    return thread


def _can_hear() -> bool:
    return find_spec("faster_whisper") is not None


class Updater:
    """Installs one release at a time. `ask` and `start` are for the box's thread; the rest wait for the disk."""

    def __init__(
        self, home: Home, data: Path, sticks: Path | None, runtime: Runtime, confirmation: Confirmation
    ) -> None:
        self._home, self._kept, self._runtime, self._confirmation = home, KeptData(data), runtime, confirmation
        self._data = data
        self._lock = threading.Lock()
        self._folder: Path | None = None
        self._unpacking: subprocess.Popen[bytes] | None = None
        self.status, self.sticks = Status(), sticks

    def start(self, server: Server, address: tuple[str, int]) -> None:
        """Judges a release on trial, or reports on the last update.

        To restart, it stops `server`: whatever keeps the daemon running then starts the launcher.
        """
        self._server, status, record = server, self.status, self._home.read()
        if (trial := record.trial) and _is_running(trial.release):
            status.stage, status.offered = "trying", VERSION
            self._confirmation.announce("updating", VERSION)
            self._starting = _in_background(lambda: self._judge(trial, address))
            return
        if record.outcome and (record.outcome.version == VERSION or not record.outcome.worked):
            status.outcome = record.outcome
        if trial:
            status.problem = (
                f"The box's disk is read-only or failing, so version {trial.release.version} is not in use."
            )
        elif record.current and is_newer(record.current.version, VERSION):
            status.problem = f"Version {record.current.version} can no longer be started. Install it again."
        elif record.preparing:
            status.problem = _INTERRUPTED
        self._starting = _in_background(self._delete_leftovers)

    # Before the press

    def check_offer(self, beginning: bytes, size: int) -> None:
        """Spares the host the sending of a file that `upload` would refuse at its first bytes."""
        self._check_idle()
        check_offer(beginning, size, self._data)

    def upload(self, source: IO[bytes], size: int) -> None:
        """Takes an upload, and returns once the file is on the disk. `size` is 0 if it is not known."""
        self._begin()
        self._receive(source, size)
        _in_background(self._unpack)

    def copy_from(self, stick: IO[bytes]) -> None:
        """Takes a file from a USB stick in the background, and closes it in the end."""

        def copy() -> None:
            with suppress(Refused):
                with stick:
                    self._receive(stick, os.fstat(stick.fileno()).st_size)
                self._unpack()

        try:
            self._begin()
        except Refused:
            stick.close()
            raise
        _in_background(copy)

    def cancel(self) -> None:
        """Cancels the update. With none under way, it clears what was said of the last."""
        with self._lock:
            stage = self.status.stage
            if stage in ("restarting", "trying"):
                raise NotNow("it is too late to cancel: the box is changing over")
            if stage == "clearing":
                return
            self.status.stage = "clearing"
        if stage == "asking":
            self._runtime.post(self._confirmation.cancel)
        if stage not in ("receiving", "checking"):
            self._end(None)
        elif process := self._unpacking:
            process.kill()

    def _check_idle(self) -> None:
        if self.status.stage != "idle":
            raise NotNow("an update is under way already: cancel that one first")

    def _begin(self) -> None:
        with self._lock:
            self._check_idle()
            self.status = Status(stage="receiving")

    def _advance(self, stage: Stage, done: float = 0) -> None:
        with self._lock:
            if self.status.stage == "clearing":
                raise _Cancelled
            self.status.stage, self.status.done = stage, done

    @contextmanager
    def _ending_if_it_fails(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, _Cancelled) or self.status.stage == "clearing":
                self._end(None)
                raise NotTaken("The update was cancelled.") from None
            if not isinstance(error, Refused | OSError):
                self._end("The box has hit a fault of its own. Its log has the details.")
                raise
            self._end(problem := disk_fault(error) if isinstance(error, OSError) else str(error))
            refusal = NotTaken(problem)
            refusal.status = getattr(error, "status", 503)
            raise refusal from None

    def _receive(self, source: IO[bytes], size: int) -> None:
        with self._ending_if_it_fails():
            self._starting.join()
            self._folder = self._home.new_folder()
            self._home.change(preparing=True, outcome=None)
            receive(source, size, self._folder, lambda done: self._advance("receiving", done))
            self._advance("checking")

    def _unpack(self) -> None:
        with suppress(Refused), self._ending_if_it_fails():
            base = int(os.environ.get(LAUNCHED_BY, BASE))
            gains_voice = LAUNCHED_BY in os.environ and self._has_voice() and not _can_hear()
            job = Job(str(self._folder), VERSION, base, self._has_voice(), self._kept.size(), gains_voice)
            command = [sys.executable, "-P", "-m", "appliance.updates.unpacking", msgspec.json.encode(job).decode()]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
                self._unpacking = process
                if self.status.stage == "clearing":  # before there was a process to end
                    process.kill()
                for line in process.stdout or ():
                    progress = msgspec.json.decode(line, type=Progress)
                    if progress.problem:
                        raise Refused(progress.problem)
                    self.status.offered = progress.version
                    self._advance("checking", progress.done)
            if process.returncode:
                raise Refused(f"Checking the file stopped short, with status {process.returncode}. Try again.")
            self._advance("ready")

    def _has_voice(self) -> bool:
        return _can_hear() or model_folder(self._data, None).exists()

    def _end(self, problem: str | None) -> None:
        self.status.stage = "clearing"
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
        self._starting.join()
        with suppress(OSError):
            self._home.change(preparing=False, outcome=None)
        self._folder = self._unpacking = None
        self.status = Status(problem=problem)

    # The press

    def ask(self) -> None:
        with self._lock:
            if self.status.stage != "ready":
                raise NotNow("there is no update that is ready to install")
            self._confirmation.ask("update", self.status.offered or "", self._answered)
            self.status.stage, self.status.problem = "asking", None

    def _answered(self, answer: Answer) -> None:
        with self._lock:
            if self.status.stage != "asking":
                return
            if answer != "pressed":
                self.status.stage, self.status.problem = "ready", _UNANSWERED[answer]
                return
            self.status.stage = "restarting"
        faults = tuple(self._runtime.faults.all)
        self._confirmation.announce("updating", self.status.offered or "")
        _in_background(lambda: self._change_over(faults))

    def _change_over(self, faults: tuple[str, ...]) -> None:
        assert self._folder and self.status.offered
        trial = Trial(Release(self.status.offered, self._folder.name), faults=faults, has_voice=self._has_voice())
        try:
            with self._ending_if_it_fails():
                self._home.change(trial=trial, preparing=False, outcome=None)
        except Refused:
            self._runtime.post(lambda: self._confirmation.announce(None))
            return
        log.info("Restarting, to try version %s.", trial.release.version)
        self._server.should_exit = True

    # After the restart

    def _judge(self, trial: Trial, address: tuple[str, int]) -> None:
        if not (cause := health.page_fault(address)):
            signal.alarm(TRY_SECONDS)
            cause = health.loading_fault(trial)
        for _ in range(health.ROUNDS):
            if cause := cause or health.page_fault(address) or health.new_fault(trial, dict(self._runtime.faults.all)):
                break
            time.sleep(health.ROUND_SECONDS)
        if self._server.should_exit:
            return  # switched off meanwhile, which is no fault of the release's
        if not cause:
            try:
                self._keep(trial.release)
                return
            except OSError as error:
                cause = disk_fault(error)
        log.warning("Version %s is not healthy. %s", VERSION, cause)
        with suppress(OSError):  # the launcher then runs out of tries
            (self._home.folder_of(trial.release) / FAILURE).write_text(cause, "utf-8")
        self._server.should_exit = True

    def _keep(self, release: Release) -> None:
        self._home.change(current=release, trial=None, outcome=(outcome := Outcome(VERSION, True)))
        signal.alarm(0)
        log.info("Version %s is healthy, and stays.", VERSION)
        self._kept.drop()
        self._runtime.post(lambda: self._confirmation.announce(None))
        self.status = Status(outcome=outcome)
        self._delete_leftovers()

    def _delete_leftovers(self) -> None:
        record = self._home.read()
        with suppress(OSError):
            if record.current and not _is_running(record.current) and not is_newer(record.current.version, VERSION):
                self._home.change(current=None)  # root has installed one as new
            if not record.trial:
                self._kept.drop()
            for folder in self._home.unused_folders():
                shutil.rmtree(folder, ignore_errors=True)


def _is_running(release: Release) -> bool:
    return Path(sys.prefix).name == release.folder
