"""`make bench ARGS="--against DIR"`: this checkout beside another, in turns and by the same stopwatch.

Both are run as programs, through the command line, the API and the socket, so the other's modules may lie anywhere.
"""

import subprocess
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from statistics import median

from bench.daemon import whole_game
from bench.figures import p99, report_ratio, report_turns, resident_mb
from bench.harness import box, in_turns, inside, live, milliseconds, ms_to_ready, overheads, scratch, serve_command
from bench.imports import ms_to_answer, ms_to_refuse, overhead_during_imports, pupil_rows, word_rows
from bench.phones import connections, crowd, updates_in_turns
from bench.storage import ms_for_history, overhead_of_first_press, play, stock, wear
from tests.support.daemon import PANICBOX, Daemon
from tests.support.sheets import BAD_FILES, as_text, as_xlsx

MOST = 1.1


def compare(what, pair, unit="ms"):
    report_ratio(what, *pair, "the other", MOST, unit)


def each(rounds, measure, pair):
    return in_turns(rounds, *(partial(measure, one) for one in pair))


def compare_turns(what, times):
    report_turns(what, *times, "the other", MOST)


def compare_spread(what, times):
    compare_turns(f"{what}, median", times)
    compare(f"{what}, p99", map(p99, times))


def boxes(stack, checkouts):
    return [stack.enter_context(box(checkout=checkout)) for checkout in checkouts]


def starts(rounds, checkouts, folders):
    pair = zip(map(serve_command, folders), checkouts, strict=True)
    return each(rounds, lambda one: ms_to_ready(*one), pair)


def daemon(stack, checkouts):
    folders = [stack.enter_context(scratch()) for _ in checkouts]
    compare_turns("Ready", starts(31, checkouts, folders))
    daemons = boxes(stack, checkouts)
    presses = [stack.enter_context(closing(overheads(one))) for one in daemons]
    compare_spread("Daemon's overhead on a press", each(600, next, presses))
    compare("Resident after 600 cards", (resident_mb(one.process.pid) for one in daemons), "MB")
    (scenario := folders[0] / "game.json").write_bytes(whole_game())

    def replay(checkout):
        command = [*PANICBOX, "replay", *[scenario] * 10]
        return milliseconds(subprocess.run, command, capture_output=True, check=True, **inside(checkout))

    compare_turns("Replay of ten whole games, with Python's start", each(9, replay, checkouts))


def storage(stack, checkouts):
    folders = [stack.enter_context(scratch()) for _ in checkouts]
    for data, checkout in zip(folders, checkouts, strict=True):
        stock(data, 10_000, checkout)
    compare_turns("Start with 10,000 games", starts(21, checkouts, folders))
    stocked = [stack.enter_context(Daemon(data, **inside(one))) for data, one in zip(folders, checkouts, strict=True)]
    compare_turns("History page with 10,000 games", each(300, ms_for_history, stocked))
    tables = [(one, stack.enter_context(live(one))) for one in boxes(stack, checkouts)]
    hung = each(100, lambda table: overhead_of_first_press(*table, locked=True), tables)
    compare_turns("Daemon's overhead on a press while no write can finish, median", hung)
    each(500, lambda table: play(*table, 3), tables)
    compare("Resident after 500 games", (resident_mb(one.process.pid) for one, _ in tables), "MB")
    written, kept = zip(*(wear(*table) for table in tables), strict=True)
    compare("Written by a game of 100 cards", (size / 1e6 for size in written), "MB")
    compare("Kept of a game of 100 cards", (size / 1e3 for size in kept), "KB")


def imports(stack, checkouts):
    daemons = boxes(stack, checkouts)
    for what, rows in (("roster", pupil_rows(2000)), ("words", word_rows(50_000))):
        for kind, save in (("CSV", as_text), ("XLSX", as_xlsx)):
            times = each(11, partial(ms_to_answer, content=save(rows), what=what), daemons)
            compare_turns(f"Importing {what} of {len(rows) - 1:,} rows in {kind}, over HTTP", times)
    refusals = [map(median, each(5, partial(ms_to_refuse, content=make()), daemons)) for make in BAD_FILES.values()]
    compare("Slowest refusal", map(max, zip(*refusals, strict=True)))
    runs = each(6, partial(overhead_during_imports, content=as_xlsx(word_rows(50_000))), daemons)
    compare_spread("Daemon's overhead on a press during imports", [list(chain(*times)) for times in runs])


def phones(_, checkouts):
    for size, rounds in ((40, 600), (400, 100)):
        with connections() as (stack, run):
            updates, memory, _ = zip(*(run(crowd(stack, size, checkout)) for checkout in checkouts), strict=True)
            compare_spread(f"One update to {size} phones", updates_in_turns(run, rounds, *updates))
        compare(f"Memory that {size} phones add", memory, "MB")


PARTS = {part.__name__: part for part in (daemon, storage, imports, phones)}


def main(part, checkouts):
    with ExitStack() as stack:
        PARTS[part](stack, checkouts)
