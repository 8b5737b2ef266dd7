"""A disk that can fill up and be cleared again."""

from contextlib import contextmanager, suppress
from unittest import mock

from appliance.storage import database
from appliance.storage.store import NotStored


def _refuse_writes(opened):
    opened.execute("PRAGMA query_only = ON")
    return opened


@contextmanager
def full_disk(store):
    with mock.patch(
        "appliance.storage.writer.open_database", lambda path: _refuse_writes(database.open_database(path))
    ):
        store.between_writes(_refuse_writes)
        with suppress(NotStored):
            store.wait()
        yield
    store.wait()


def on_disk(rig, text):
    """The files of the data folder that hold this text."""
    with rig.store.copies.lock:  # a snapshot in the making has a journal file that comes and goes
        return sorted(path.name for path in rig.data.iterdir() if text.encode() in path.read_bytes())


def snapshot(rig):
    assert rig.box.snapshots.take_if_due() is None
    return rig
