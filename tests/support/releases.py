"""Release files that need no network, and a daemon that is restarted as systemd would."""

import io
import socket
import subprocess
import sysconfig
import tempfile
import threading
from contextlib import suppress
from http.client import HTTPException
from os import environ
from pathlib import Path
from zipfile import ZipFile

from appliance.updates.release_file import Manifest, Wheels, this_system
from appliance.version import BASE, VERSION
from scripts.release import write_release
from tests.support.daemon import PANICBOX, TOKEN, Client, eventually

PROJECT = Path(__file__).parents[2]
NEWER = "99.0.0"
_LIBRARIES = sysconfig.get_path("purelib")
WRECKS_THE_DATA = (
    "appliance/daemon.py",
    "        _allow_open_files()\n",
    "        wreck = 'DELETE FROM classes; PRAGMA user_version = 99'\n"
    "        open_store(lambda: None).between_writes(lambda db: db.executescript(wreck))\n"
    "        raise RuntimeError('a bad release')\n",
)


def wheel_of(files):
    with ZipFile(content := io.BytesIO(), "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    return content.getvalue()


def release_of(files=None, version=NEWER, base=BASE, system=None, voice=("voice.whl",)):
    wheels = {"box.whl": files or {"box.py": "NEW = True"}, "voice.whl": {"voice.py": ""}, "other.whl": {"o.py": ""}}
    systems = {system or this_system(): Wheels(("box.whl",), voice), "Python 9.9 on aarch64": Wheels(("other.whl",))}
    with tempfile.TemporaryDirectory() as scratch:
        paths = {name: Path(scratch, name) for name in wheels}
        for name, path in paths.items():
            path.write_bytes(wheel_of(wheels[name]))
        write_release(whole := Path(scratch, "release"), Manifest(version, base, systems), paths)
        return whole.read_bytes()


def working_release(version=NEWER, edits=(), system=None, borrow=(PROJECT, _LIBRARIES)):
    """Its own copy of `appliance`, with each (file, old, new) of `edits`. It finds the rest in the folders `borrow`."""
    sources = (path for path in (PROJECT / "appliance").rglob("*") if path.is_file() and path.suffix != ".pyc")
    files = {str(path.relative_to(PROJECT)): path.read_bytes() for path in sources}
    for name, old, new in [("appliance/version.py", VERSION, version), *edits]:
        assert old.encode() in files[name]
        files[name] = files[name].replace(old.encode(), new.encode(), 1)
    return release_of(files | {"borrowed.pth": "\n".join(map(str, borrow))}, version, system=system)


class KeptRunning(Client):
    """It keeps its port. `starts` counts how often it has been started."""

    def __init__(self, folder, program=PANICBOX):
        self.data, self.updates, self.sticks = folder / "data", folder / "data-updates", folder / "sticks"
        # Bound but not listening, so that nobody else is given the port between two starts.
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind(("127.0.0.1", 0))
        super().__init__(self._reserved.getsockname()[1])
        self._command = [*program, "serve", "--sim", "--host", "127.0.0.1", "--port", str(self.port)]
        self._command += ["--data", self.data, "--updates", self.updates, "--sticks", self.sticks]
        self.starts, self._stopped, self._lock = 0, False, threading.Lock()
        self._thread = threading.Thread(target=self._keep_running)

    def _keep_running(self):
        while True:
            with self._lock:
                if self._stopped:
                    return
                self.starts += 1
                self.process = subprocess.Popen(self._command, env={**environ, "PANICBOX_ADMIN_TOKEN": TOKEN})
            self.process.wait()

    @property
    def pin(self):
        return (self.data / "admin-pin").read_text().split()[0]

    def reaches(self, stage):
        def probe():
            with suppress(OSError, HTTPException):
                return (update := self.api("GET /api/update"))["stage"] == stage and update

        return eventually(probe, seconds=240, every=0.1)

    def update(self, content):
        """Gives the outcome."""
        self.api(f"POST /api/update/file?size={len(content)}", content)
        self.reaches("ready")
        self.api("POST /api/update/install")
        with suppress(OSError):  # it may stop before it has answered
            self.press(0)
        return self.reaches("idle")["outcome"]

    def __enter__(self):
        self._thread.start()
        try:
            self.reaches("idle")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with self._lock:
            self._stopped = True
            self.process.kill()
        self._thread.join()
        self._reserved.close()
