"""Measures what a lesson writes to the disk, beside the same lesson with answers that wait for their card's end."""

from contextlib import closing
from random import Random
from unittest import mock

from bench.figures import report_ratio
from bench.harness import scratch
from engine.values import SECOND
from tests.support.daemon import eventually
from tests.support.lessons import COLD, THIRTY, clue
from tests.support.processes import proc_number
from tests.support.virtual import VirtualBox

CARDS = 20
SPREADS = (1, 10, 30)
"""A card's answers come over each of these numbers of seconds."""


def written_by_lesson(seconds: int) -> float:
    """Returns the kilobytes written from starting a lesson to putting it aside, on a virtual clock and a real disk."""
    with scratch() as folder, closing(VirtualBox(folder)) as rig:
        whole = rig.api("POST /api/classes", {"name": "4B", "pupils": [{"name": name} for name in THIRTY]})
        chance, entries = Random(seconds), [list(COLD)[card % len(COLD)] for card in range(CARDS)]

        def settle(ms: float = 0) -> None:
            """Lets the disk finish, as it would in real time."""
            rig.wait(ms)
            eventually(lambda: not rig.store.waiting(), every=0.0002)
            if not ms:
                rig.box.snapshots.take_if_due()

        settle()
        before = proc_number("/proc/self/io", "write_bytes")
        rules = {"preset": "classroom", "variant": "everyone", "flip": "host", "deck": list(map(clue, entries))}
        rig.api("POST /api/game", {"class_id": whole["id"], **rules})
        phones = []
        for name in THIRTY:
            phones.append(rig.phone(""))
            settle(1000)
            phones[-1].say(type="pick", name=f"{name[: name.index(' ') + 2]}.")
            settle(1000)
        for entry in entries:
            rig.until("ready").do("flip").until("race")
            moments = sorted((chance.uniform(0, seconds * 1000), seat) for seat in range(len(phones)))
            for (at, seat), (last, _) in zip(moments, [(0, 0), *moments], strict=False):
                settle(at - last + 1)
                phones[seat].touch("typed", words=[entry])
            settle(1000)
        assert min(rig.until("over").scores) >= CARDS
        settle()
        rig.api("POST /api/game/put-aside")
        settle()
        return (proc_number("/proc/self/io", "write_bytes") - before) / 1000


def main() -> None:
    for seconds in SPREADS:
        ours = written_by_lesson(seconds)
        with mock.patch("appliance.box.box.ANSWERS_WAIT", 3600 * SECOND):
            baseline = written_by_lesson(seconds)
        what = f"A lesson of {CARDS} cards for {len(THIRTY)}, answering over {seconds} s, writes"
        report_ratio(what, ours, baseline, "with no timer", 2, "KB")
