"""Measures history at scale, memory over many games, wear on the card, and a disk that hangs."""

import sqlite3
import time
from contextlib import closing
from functools import partial

from appliance.storage.database import FILE
from bench.figures import report, report_ratio, report_turns
from bench.harness import (
    box,
    in_turns,
    live,
    milliseconds,
    ms_to_ready,
    overhead_of_key,
    phase_on,
    scratch,
    serve_command,
)
from tests.support.daemon import AT_ONCE, Daemon
from tests.support.processes import proc_number, resident_mb
from tests.support.table import number
from tests.support.virtual import VirtualBox


def stock(data, games):
    """Fills a data folder with copies of one real game of 20 cards."""
    with closing(VirtualBox(data)) as rig:
        first = rig.start(length=20, seed=1)
        for card in range(20):
            rig.wins(int(card < 3))
        rig.until("over").api("POST /api/game/put-aside")
    with closing(sqlite3.connect(data / FILE)) as database, database:
        for copy in range(1, games):
            for table, key, columns in (
                ("games", "id", "kind, class_id, started, summary"),
                ("setups", "game", "body"),
                ("facts", "game", "place, body"),
                ("records", "game", "kind, rank, seat, name, public_on"),
            ):
                copied = f"SELECT ?, {columns} FROM {table} WHERE {key} = ?"
                database.execute(f"INSERT INTO {table} ({key}, {columns}) {copied}", (copy, first))


def at_scale():
    with scratch() as few, scratch() as many:
        stock(few, 10)
        stock(many, 10_000)
        starts = in_turns(9, *(partial(ms_to_ready, serve_command(data)) for data in (few, many)))
        with Daemon(few) as small, Daemon(many) as large:
            pages = in_turns(300, *(partial(ms_for_history, daemon) for daemon in (small, large)))
    for what, (ten, lots) in (("Start", starts), ("History page", pages)):
        report_turns(f"{what} with 10,000 games", lots, ten, "with 10", 1.5)


def ms_for_history(daemon):
    return milliseconds(daemon.api, "GET /api/games")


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
        written, kept = wear(daemon, screen)
        report("A game of 100 cards", f"{written / 1e6:.1f} MB written to the disk, {kept / 1e3:.0f} KB kept")


def wear(daemon, screen):
    """Measures the bytes that a game of 100 cards writes to the disk, and those that it leaves there."""

    def so_far():
        return proc_number(f"/proc/{daemon.process.pid}/io", "write_bytes")

    stored, written = len(daemon.api("GET /api/backup")), so_far()
    for _ in range(5):
        play(daemon, screen, 100)
    return (so_far() - written) / 5, (len(daemon.api("GET /api/backup")) - stored) / 5


def overhead_of_first_press(daemon, screen, locked):
    clocks = {**AT_ONCE, "longest_wait": 30, "shortest_wait": 30}
    with closing(sqlite3.connect(daemon.data / FILE)) as other:
        daemon.api("POST /api/game", {"players": ["A", "B"], "deck": [number()], "clocks": clocks})
        if locked:
            other.execute("BEGIN IMMEDIATE")
        phase_on(screen, "race")
        took = overhead_of_key(screen, 0)
    time.sleep(0.06)  # the button must rest before it can be pressed again
    return took


def while_the_disk_hangs():
    with box() as daemon, live(daemon) as screen:
        hung, free = in_turns(50, *(partial(overhead_of_first_press, daemon, screen, lock) for lock in (True, False)))
    what = "Daemon's overhead on a press while no write can finish"
    report_turns(f"{what}, median", hung, free, "with the disk free", 1.5)
    report_ratio(f"{what}, at worst", max(hung), max(free), "with the disk free", 10)


def main():
    while_the_disk_hangs()
    at_scale()
    over_many_games()
