"""Start, memory, press to screen, replay and idling."""

import json
import sys
import time
from random import Random
from statistics import median

from websockets.sync.client import connect

from bench.figures import percentile, report, resident_mb, spread, wake_ups
from bench.harness import bare_websockets, box, live, press_to_screen, scratch, seconds_to_ready, serve_command
from engine.games import replay
from engine.reading import parse_json
from tests.support import switch


def start():
    with scratch() as data:
        commands = serve_command(data), lambda port: [sys.executable, "-m", "bench.peers", "flask", str(port)]
        ours, bare = map(median, zip(*([seconds_to_ready(one) for one in commands] for _ in range(11)), strict=True))
    report(
        "Ready",
        f"{ours * 1000:.0f} ms; bare Flask {bare * 1000:.0f} ms; {ours / bare:.2f} times",
        "2 times",
        ours <= 2 * bare,
    )


def echo():
    times = []
    with bare_websockets() as url, connect(url, proxy=None) as line:
        for _ in range(300):
            time.sleep(0.02)
            began = time.perf_counter()
            line.send("x" * 2000)
            line.recv()
            times.append((time.perf_counter() - began) * 1000)
    return times


def whole_game():
    """100 cards, with four players slapping bouncing switches on every one."""
    chance = Random(1)

    def race(card):
        starts = [300_000 + (seat - card // 30) % 4 * 3000 for seat in range(4)]
        edges = [[seat, at, int(level)] for seat in range(4) for at, level in switch.slap(chance, starts[seat])]
        return {"edges": edges, "say": ["tiger"], "ruling": "right"}

    races = [race(card % 90 if card < 90 else 0) for card in range(100)]
    content = json.dumps({"players": list("ABCD"), "races": races}).encode()
    times = []
    for _ in range(7):
        began = time.perf_counter()
        assert replay(parse_json(content))["finished"]
        times.append((time.perf_counter() - began) * 1000)
    edges = sum(len(one["edges"]) for one in races)
    report("Replay of a whole game", f"{median(times):.0f} ms for {edges} edges", "100 ms", median(times) < 100)


def main():
    start()
    with box() as daemon:
        with live(daemon):
            time.sleep(2)
            before = wake_ups(daemon.process.pid)
            time.sleep(25)
            idle = (wake_ups(daemon.process.pid) - before) / 25
        report("Idle lobby with a screen", f"{idle:.2f} wake-ups a second", "under 5", idle < 5)
        ours, bare = press_to_screen(daemon), echo()
        behind = percentile(ours, 0.99) - percentile(bare, 0.99)
        report("Press to screen", f"{spread(ours)}; bare echo {spread(bare)}", "within 2 ms", behind <= 2)
        memory = resident_mb(daemon.process.pid)
        report("Resident after 300 cards", f"{memory:.0f} MB", "100 MB", memory < 100)
    whole_game()
