"""Measures how imports scale, how quickly bad files are refused, and what an import does to a game."""

import threading
import timeit
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice, product
from statistics import median
from string import ascii_lowercase

from appliance.importing.choices import Choices
from appliance.importing.rosters.roster import roster_in
from appliance.importing.word_lists.word_list import word_list_in
from bench.figures import p99, report_ratio, report_turns
from bench.harness import box, in_turns, milliseconds, press_overhead
from tests.support.sheets import BAD_FILES, as_docx, as_ods, as_text, as_xls, as_xlsx

WORDS = ["".join(letters) for letters in islice(product(ascii_lowercase, repeat=4), 50_000)]


SAVERS = {
    "CSV": as_text,
    "XLSX": as_xlsx,
    "XLS": as_xls,
    "ODS": as_ods,
    "a Word table": as_docx,
    "Word paragraphs": lambda rows: as_docx(*("\t".join(map(str, row)) for row in rows)),
}


def word_rows(count):
    return [["Word", "Definition"], *([word, f"what {word} means"] for word in WORDS[:count])]


def pupil_rows(count):
    return [["Id", "Surname", "Forename", "Group"], *([n, WORDS[n].title(), "Ann", f"G{n % 4}"] for n in range(count))]


def ms_to_read(read, content, times):
    """Times reading a file. timeit turns the garbage collector off, as does the process that reads one."""
    return timeit.timeit(lambda: read(content, Choices()), number=times) / times * 1000


def scaling():
    for what, read, rows, count in (
        ("pupils", roster_in, pupil_rows, 200),
        ("words", word_list_in, word_rows, 2000),
    ):
        for kind, save in SAVERS.items():
            # Ten small reads to one large: a short timing could slip between the disturbances that a long one meets.
            reads = (partial(ms_to_read, read, save(rows(count * n)), 10 // n) for n in (1, 10))
            few, many = in_turns(5 if "Word" in kind else 15, *reads)
            report_turns(f"{count * 10:,} {what} in {kind}", many, few, "a tenth of them", 12)


def ms_to_answer(daemon, content, what="roster", statuses=(200,)):
    def ask():
        reply = daemon.send(f"POST /api/import/{what}", content).getresponse()
        assert reply.read() and reply.status in statuses

    return milliseconds(ask)


def ms_to_refuse(daemon, content):
    return ms_to_answer(daemon, content, statuses=(400, 413))


def refusals(daemon):
    asks = [partial(ms_to_refuse, daemon, make()) for make in BAD_FILES.values()]
    good, *bad = map(median, in_turns(3, partial(ms_to_answer, daemon, as_xlsx(pupil_rows(30))), *asks))
    report_ratio(f"Slowest of {len(bad)} refusals", max(bad), good, "reading a class of 30", 4)


@contextmanager
def importing(daemon, content):
    """Imports and stores this word list again and again."""
    done, imported = threading.Event(), []

    def keep_importing():
        while not done.is_set():
            # Raw bytes, so that no parsing in this process delays its own stopwatch.
            words = daemon.send("POST /api/import/words", content).getresponse().read().partition(b',"skipped"')[0]
            imported.append(daemon.api("POST /api/lists", words + b',"name":"Big"}'))

    (importer := threading.Thread(target=keep_importing)).start()
    try:
        yield
    finally:
        done.set()
        importer.join()
    assert imported


def overhead_during_imports(daemon, content):
    with importing(daemon, content):
        return press_overhead(daemon, 100)


def main():
    scaling()
    with box() as daemon:
        refusals(daemon)
        during = partial(overhead_during_imports, daemon, as_xlsx(word_rows(50_000)))
        quiet, busy = (p99(chain(*runs)) for runs in in_turns(6, partial(press_overhead, daemon, 100), during))
    report_ratio("Daemon's overhead on a press during imports, p99", busy, quiet, "with none", 5)
