"""Measures the daemon's start, memory, overhead on a press, replay and idling."""

import json
import sys
import time
from contextlib import closing
from functools import partial
from random import Random

from websockets.sync.client import connect

from bench.figures import p99, report, report_ratio, report_turns
from bench.harness import (
    bare_websockets,
    box,
    in_turns,
    live,
    milliseconds,
    ms_to_ready,
    overheads,
    scratch,
    serve_command,
)
from bench.peers import bare_replay
from engine.decoding import parse_json
from engine.games import replay
from tests.support import switch
from tests.support.processes import resident_mb, wake_ups


def start():
    with scratch() as data:
        commands = serve_command(data), lambda port: [sys.executable, "-m", "bench.peers", "flask", str(port)]
        ours, bare = in_turns(21, *(partial(ms_to_ready, command) for command in commands))
    report_turns("Ready", ours, bare, "bare Flask", 3)


def echo(line):
    time.sleep(0.02)
    began = time.perf_counter()
    line.send("x" * 2000)
    line.recv()
    return (time.perf_counter() - began) * 1000


def overhead(daemon):
    with closing(overheads(daemon)) as presses, bare_websockets() as url, connect(url, proxy=None) as line:
        ours, bare = in_turns(600, partial(next, presses), partial(echo, line))
    report_turns("Daemon's overhead on a press, median", ours, bare, "bare echo", 5)
    report_ratio("Daemon's overhead on a press, p99", p99(ours), p99(bare), "bare echo", 4)


def whole_game() -> bytes:
    """Returns a scenario of 100 cards, with four players slapping bouncing switches on every one."""
    chance = Random(1)

    def race(card):
        starts = [300_000 + (seat - card // 30) % 4 * 3000 for seat in range(4)]
        edges = [[seat, at, int(level)] for seat in range(4) for at, level in switch.slap(chance, starts[seat])]
        return {"edges": edges, "say": ["tiger"], "ruling": "right"}

    races = [race(card % 90 if card < 90 else 0) for card in range(100)]
    return json.dumps({"players": list("ABCD"), "races": races}).encode()


def replaying():
    content = whole_game()
    assert replay(parse_json(content))["won_by"] == bare_replay(content)
    works = lambda: replay(parse_json(content)), lambda: bare_replay(content)
    ours, bare = in_turns(21, *(partial(milliseconds, work) for work in works))
    report_turns("Replay of a whole game", ours, bare, "a bare debouncer", 25)


def main():
    start()
    with box() as daemon:
        with live(daemon):
            time.sleep(2)
            before = wake_ups(daemon.process.pid)
            time.sleep(25)
            idle = (wake_ups(daemon.process.pid) - before) / 25
        report("Idle lobby with a screen", f"{idle:.2f} wake-ups a second", "under 15", idle < 15)
        overhead(daemon)
        memory = resident_mb(daemon.process.pid)
        report("Resident after 600 cards", f"{memory:.0f} MB", "100 MB", memory < 100)
    replaying()
