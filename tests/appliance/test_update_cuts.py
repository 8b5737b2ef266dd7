"""A power cut, and a full disk, before each change that an update makes to the disk.

The launcher, the updater and the unpacking are the real ones, in one thread. The new release is played by `start`.
"""

import errno
import io
import os
import shutil
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import msgspec
import pytest

from appliance.updates import health, launcher, unpacking, updater
from appliance.updates.home import Home
from appliance.updates.unpacking import Job
from appliance.version import VERSION
from engine.values import Refused
from tests.support.releases import release_of

OLD_DATA = {"panicbox.db": "old", "panicbox.db.commits": "7", "snapshot-a.db": "older", "last-good.toml": "[box]"}
NEW_DATA = {"panicbox.db": "new", "panicbox.db-wal": "log", "panicbox.db.commits": "8", "last-good.toml": "[box]"}
CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.symlink"}
TAKES_ROOM = {"open", "os.mkdir", "os.symlink"}
before_change = []


def _audit(event, arguments):
    if before_change and (event in CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))):
        listener = before_change.pop()  # its own changes are not reported
        try:
            listener(event)
        finally:
            before_change.append(listener)


class Became(Exception):
    pass


@pytest.fixture(scope="module", autouse=True)
def audited():
    sys.addaudithook(_audit)


@pytest.fixture(autouse=True)
def in_one_thread(monkeypatch):
    def become(python, *_):
        raise Became(Path(python).parents[1])

    def unpack(command, stdout):
        lines = []
        unpacking.unpack(msgspec.json.decode(command[-1], type=Job), lambda it: lines.append(msgspec.json.encode(it)))
        return nullcontext(SimpleNamespace(stdout=lines, returncode=0))

    monkeypatch.setattr(updater, "_in_background", lambda work: work() or mock.Mock())
    monkeypatch.setattr(updater, "subprocess", SimpleNamespace(Popen=unpack, PIPE=None))
    monkeypatch.setattr(updater, "_can_hear", lambda: False)
    monkeypatch.setattr("venv.create", lambda folder, **options: (folder / "pyvenv.cfg").write_text("home"))
    monkeypatch.setattr(health, "page_fault", lambda address: None)
    monkeypatch.setattr(health, "ROUNDS", 0)
    monkeypatch.setattr("os.execve", become)
    for call in ("signal.alarm", "os.fsync", "os.sync"):
        monkeypatch.setattr(call, lambda *_: None)
    yield
    before_change.clear()


def write_data(root, files):
    """As SQLite does, it syncs what it writes."""
    for name, text in files.items():
        (root / "data/scratch").write_text(text)
        with (root / "data/scratch").open() as file:
            os.fsync(file.fileno())
        (root / "data/scratch").replace(root / "data" / name)


def data_of(root):
    return {path.name: path.read_text() for path in (root / "data").iterdir() if path.name in OLD_DATA | NEW_DATA}


def start(root, upload=None):
    """Gives the version that runs, or None if it stopped. Version 3 changes the data; so does 4, which is unhealthy."""
    home, version, folder = Home(root / "updates"), VERSION, sys.prefix
    try:
        launcher.launch(home, root / "data", [])
    except Became as became:
        [folder] = became.args
        assert (folder / "pyvenv.cfg").read_text(), "half a release was started"
        version = next(folder.rglob("box.py")).read_text()
    if version in ("3.0.0", "4.0.0") and home.read().trial:
        try:
            (root / "data/snapshot-a.db").unlink(missing_ok=True)
            write_data(root, NEW_DATA)
        except OSError:
            return None
    server = SimpleNamespace(should_exit=False)
    press = mock.Mock(ask=lambda topic, subject, answered: setattr(server, "press", answered))
    with (
        mock.patch.object(updater, "VERSION", version),
        mock.patch.object(updater, "_is_running", lambda release: home.folder_of(release) == folder),
        mock.patch.object(health, "loading_fault", lambda trial: "It is bad." if version == "4.0.0" else None),
    ):
        running = updater.Updater(home, root / "data", None, mock.MagicMock(), press)
        running.start(server, None)
        if upload:
            with suppress(Refused):
                running.upload(io.BytesIO(upload), len(upload))
                running.ask()
                server.press("pressed")
    return None if server.should_exit else version


def settle(root, upload=None):
    if upload and (version := start(root, upload)):
        return version
    return next(version for _ in range(4) if (version := start(root)))


def release(version):
    return release_of({"box.py": version}, version)


@pytest.fixture(params=[VERSION, "2.0.0"], ids=["as installed", "updated before"])
def old(request, tmp_path):
    """The version of the box in `tmp_path / "box"`."""
    (tmp_path / "box/data").mkdir(parents=True)
    (tmp_path / "box/updates").mkdir()
    write_data(tmp_path / "box", OLD_DATA)
    assert settle(tmp_path / "box", release(request.param)) == request.param
    return request.param


def working_version(root, old):
    """The data is that version's own, and nothing of the update is left over."""
    version = settle(root)
    assert (version, data_of(root)) in [(old, OLD_DATA), ("3.0.0", NEW_DATA)]
    assert len(list(root.glob("updates/releases/*"))) == (version != VERSION)
    assert not (root / "data/before-update").exists()
    assert Home(root / "updates").read().trial is None
    return version


@pytest.mark.parametrize("new", ["3.0.0", "4.0.0"], ids=["good", "bad"])
def test_a_power_cut_at_every_step_leaves_a_working_box(tmp_path, monkeypatch, old, new):
    """A cut empties each file that has not been synced. Names change in order, as on ext4."""
    root, content, synced, cuts = tmp_path / "box", release(new), set(), []

    def stamp(status):
        return status.st_ino, status.st_ctime_ns if not status.st_size else status.st_mtime_ns, status.st_size

    def sync_all():
        synced.update(stamp(path.stat()) for path in root.rglob("*"))

    def copy_if_synced(source, target):
        Path(target).write_bytes(Path(source).read_bytes() if stamp(os.stat(source)) in synced else b"")

    def cut(event):
        cuts.append(shutil.copytree(root, tmp_path / str(len(cuts)), copy_function=copy_if_synced))

    sync_all()
    monkeypatch.setattr("os.sync", sync_all)
    monkeypatch.setattr("os.fsync", lambda file: synced.add(stamp(os.fstat(file))))
    before_change.append(cut)
    assert settle(root, content) == (new if new == "3.0.0" else old)
    before_change.clear()
    monkeypatch.setattr("os.fsync", lambda file: None)
    cut("the end")

    versions = [working_version(copy, old) for copy in cuts]
    assert len(cuts) > 50
    assert versions == sorted(versions), "an update that had been confirmed was lost"
    assert (versions[0], versions[-1]) == (old, new if new == "3.0.0" else old)


@pytest.mark.parametrize("new", ["3.0.0", "4.0.0"], ids=["good", "bad"])
def test_a_disk_that_fills_at_any_step_leaves_a_working_box(tmp_path, old, new):
    content = release(new)
    for steps in range(1000):
        root, left = shutil.copytree(tmp_path / "box", tmp_path / str(steps)), [steps]

        def use_room(event, left=left):
            left[0] -= event in TAKES_ROOM
            if event in TAKES_ROOM and left[0] < 0:
                raise OSError(errno.ENOSPC, "No space left on device")

        before_change.append(use_room)
        version = settle(root, content)
        before_change.clear()
        assert (version, data_of(root)) in [(old, OLD_DATA), ("3.0.0", NEW_DATA)], steps
        assert working_version(root, old) == version
        if left[0] >= 0:
            break
    assert steps > 20
