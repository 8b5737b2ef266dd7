"""Measures a class's report after many lessons."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from bench.figures import report, report_turns, spread
from bench.harness import in_turns, milliseconds, overheads, scratch
from tests.support.daemon import Daemon
from tests.support.lessons import COLD, THIRTY, StoredClass
from tests.support.processes import resident_mb
from tests.support.virtual import VirtualBox


def taught(data, *lessons):
    """Stores a class of 30 for each number of lessons. A lesson has 16 cards, and all answer on devices."""
    with closing(VirtualBox(data)) as rig:
        classes = [StoredClass(rig, THIRTY) for _ in lessons]
        for whole, count in zip(classes, lessons, strict=True):
            for seed in range(count):
                whole.plays_by_chance(COLD, seed)
    return [whole.url for whole in classes]


def presses_during(daemon, route):
    with ThreadPoolExecutor(1) as teacher, closing(overheads(daemon)) as presses:
        made = teacher.submit(lambda: [daemon.api(route) for _ in range(3)])
        return [next(presses) for _ in iter(made.done, True)]


def main():
    with scratch() as data:
        few, many = taught(data, 20, 200)
        with Daemon(data) as daemon:
            pages = (f"GET {url.replace('/api', '/admin/report')}" for url in (many, few))
            times = in_turns(5, *(partial(milliseconds, daemon.api, page) for page in pages))
            report_turns("Report of 200 lessons", *times, "of 20", 12)
            # No ratio, since a short workbook is made another way: in memory, which is quicker.
            report("The same as XLSX", f"{milliseconds(daemon.api, f'GET {many}/report?format=xlsx'):.0f} ms")
            report("Memory after both", f"{resident_mb(daemon.process.pid):.0f} MB")
            report("Daemon's overhead on a press meanwhile", spread(presses_during(daemon, f"GET {many}/report")))
