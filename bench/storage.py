"""History at scale, memory over many games, wear on the card, and a disk that hangs."""

import json
import sqlite3
import time
from contextlib import closing
from statistics import median

from appliance.storage.database import FILE
from bench.figures import percentile, proc_number, report, resident_mb
from bench.harness import box, live, phase_on, scratch, seconds_to_ready, serve_command
from tests.support.daemon import AT_ONCE, Daemon
from tests.support.table import number
from tests.support.virtual import VirtualBox


def stock(data, games):
    """One real game of 20 cards, copied."""
    with closing(VirtualBox(data)) as rig:
        first = rig.start(length=20, seed=1)
        for card in range(20):
            rig.wins(int(card < 3))
        rig.until("over").api("POST /api/game/put-aside")
    with closing(sqlite3.connect(data / FILE)) as database, database:
        for copy in range(1, games):
            database.execute(
                "INSERT INTO games SELECT NULL, ?, kind, class_id, started, summary FROM games WHERE id = ?",
                (copy, first),
            )
            for table, columns in (
                ("setups", "body"),
                ("facts", "place, body"),
                ("records", "kind, rank, seat, name, public_on"),
            ):
                database.execute(f"INSERT INTO {table} SELECT ?, {columns} FROM {table} WHERE game = ?", (copy, first))


def at_scale():
    with scratch() as few, scratch() as many:
        stock(few, 10)
        stock(many, 10_000)
        starts = zip(*([seconds_to_ready(serve_command(data)) for data in (few, many)] for _ in range(9)), strict=True)
        with Daemon(few) as small, Daemon(many) as large:
            pages = list(zip(*([timed(daemon) for daemon in (small, large)] for _ in range(300)), strict=True))
    for what, (ten, lots) in (("Start", map(median, starts)), ("History page", map(median, pages))):
        figure = f"{ten * 1000:.1f} ms with 10 games, {lots * 1000:.1f} ms with 10,000; {lots / ten:.2f} times"
        report(what, figure, "1.5 times", lots <= 1.5 * ten)


def timed(daemon):
    began = time.perf_counter()
    daemon.api("GET /api/games")
    return time.perf_counter() - began


def play(daemon, screen, cards, **more):
    daemon.api("POST /api/game", {"players": list("ABCD"), "judge": "host", "clocks": AT_ONCE, "length": cards, **more})
    for card in range(cards):
        phase_on(screen, "race")
        daemon.press(card % 4 if cards > 9 and card < 40 else 0, hold_ms=2)
        if daemon.game["phase"] == "answer":
            daemon.do("right")
    phase_on(screen, "over")


def over_many_games():
    with box() as daemon, live(daemon) as screen:
        pid = daemon.process.pid
        for _ in range(20):
            play(daemon, screen, 3)
        before = resident_mb(pid)
        for _ in range(500):
            play(daemon, screen, 3)
        growth = resident_mb(pid) / before - 1
        report("Memory over 500 games", f"{before:.1f} MB, then {growth:+.1%}", "under 5%", growth < 0.05)
        stored = len(daemon.api("GET /api/backup"))
        written = proc_number(f"/proc/{pid}/io", "write_bytes")
        for _ in range(5):
            play(daemon, screen, 100)
        written = (proc_number(f"/proc/{pid}/io", "write_bytes") - written) / 5
        stored = (len(daemon.api("GET /api/backup")) - stored) / 5
        report("A game of 100 cards", f"{written / 1e6:.1f} MB written to the disk, {stored / 1e3:.0f} KB kept")


def while_the_disk_hangs():
    times = []
    with box() as daemon, live(daemon) as screen, closing(sqlite3.connect(daemon.data / FILE)) as other:
        for _ in range(50):
            daemon.api(
                "POST /api/game",
                {
                    "players": ["A", "B"],
                    "deck": [number()],
                    "clocks": {**AT_ONCE, "longest_wait": 30, "shortest_wait": 30},
                },
            )
            other.execute("BEGIN IMMEDIATE")
            phase_on(screen, "race")
            began = time.perf_counter()
            screen.send(json.dumps({"type": "key", "button": 0, "down": True}))
            phase_on(screen, "answer")
            times.append((time.perf_counter() - began) * 1000 - 10)
            screen.send(json.dumps({"type": "key", "button": 0, "down": False}))
            other.rollback()
            time.sleep(0.06)  # the button must rest before it can be pressed again
    worst = percentile(times, 1)
    report("Press to screen while no write can finish", f"{worst:.1f} ms at worst", "no wait for the disk", worst < 50)


def main():
    while_the_disk_hangs()
    at_scale()
    over_many_games()
