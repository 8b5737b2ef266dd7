"""How imports scale, how quickly bad files are refused, and what an import does to a game."""

import threading
import time
import timeit
from itertools import islice, product
from string import ascii_lowercase

from appliance.classroom.roster import read_roster
from appliance.classroom.word_list import read_word_list
from bench.figures import percentile, report, spread
from bench.harness import box, press_to_screen
from tests.support.sheets import BAD_FILES, as_text, as_xlsx

WORDS = ["".join(letters) for letters in islice(product(ascii_lowercase, repeat=4), 50_000)]


def word_rows(count):
    return [["Word", "Definition"], *([word, f"what {word} means"] for word in WORDS[:count])]


def pupil_rows(count):
    return [["Id", "Surname", "Forename", "Group"], *([n, WORDS[n].title(), "Ann", f"G{n % 4}"] for n in range(count))]


def best_of_five(read, content):
    """timeit turns the garbage collector off, as does the process that reads a teacher's file."""
    return min(timeit.repeat(lambda: read(content), number=1, repeat=5))


def main():
    for what, read, rows, count in (
        ("pupils", read_roster, pupil_rows, 200),
        ("words", read_word_list, word_rows, 5000),
    ):
        for kind, save in (("CSV", as_text), ("XLSX", as_xlsx)):
            few, many = (best_of_five(read, save(rows(n))) for n in (count, count * 10))
            figure = f"{many * 1000:.0f} ms, {many / few:.1f} times as long as a tenth of them"
            report(f"{count * 10:,} {what} in {kind}", figure, "12 times", many <= 12 * few)
    with box() as daemon:
        refusals = []
        for make in BAD_FILES.values():
            content, began = make(), time.perf_counter()
            assert daemon.request("POST /api/import/roster", content)[0] in (400, 413)
            refusals.append(time.perf_counter() - began)
        report(f"Slowest of {len(refusals)} refusals", f"{max(refusals):.2f} s", "2 s", max(refusals) < 2)
        quiet, done, imported = press_to_screen(daemon), threading.Event(), []
        content = as_xlsx(word_rows(50_000))

        def keep_importing():
            while not done.is_set():
                # Raw bytes, so that no parsing in this process delays its own stopwatch.
                words = daemon.send("POST /api/import/words", content).getresponse().read().partition(b',"skipped"')[0]
                imported.append(daemon.api("POST /api/lists", words + b',"name":"Big"}'))

        (importer := threading.Thread(target=keep_importing)).start()
        busy = press_to_screen(daemon)
        done.set()
        importer.join()
    moved = percentile(busy, 0.99) - percentile(quiet, 0.99)
    report(
        f"Press to screen during {len(imported)} imports",
        f"{spread(busy)}; p99 moves {moved:+.2f} ms",
        "5 ms",
        moved < 5,
    )
