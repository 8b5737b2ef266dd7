"""Plays the same races to each reader in turn, inside the guest, and writes down how each one called them."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from bench.gpio_reader import PORT, READERS
from tests.kernel.sim import BUTTONS, Chip
from tests.kernel.streams import slap
from tests.support.processes import threads_of, wake_ups

BATCH = 500
USUAL, BRISK = (16_000, 36_000), (10_200, 15_000)
"""A pace is the microseconds between races, and of a press. Five races overlap, on different buttons.

A debounced reader needs the usual pace. panicbox's long run is brisk, with 15 ms taps, to save emulating the waits.
"""
VISITOR = f"""
import socket, time
while True:
    with socket.create_connection(("127.0.0.1", {PORT})) as line:
        line.sendall(b"GET / HTTP/1.0\\r\\n\\r\\n")
        while line.recv(9999): pass
    time.sleep(0.05)
"""


def races(batch, count, longest_bounce, pace=USUAL):
    """Plans each race's two slaps, in order. Gaps run from 170 µs to 3 ms, most of them short."""
    chance, rested = Random(batch), list(range(10))
    for n in range(count):
        if n % 100 == 0:
            chance.shuffle(rested)
        pair = chance.sample(rested[n % 5 * 2 :][:2], 2)
        start = n * pace[0] + n // 100 * 100_000 + chance.randrange(1000)
        starts = start, start + round(170 * (3000 / 170) ** chance.random())
        yield [slap(chance, BUTTONS[seat], at, pace[1], longest_bounce) for seat, at in zip(pair, starts, strict=True)]


def called(chip, ask, count, longest_bounce, pace=USUAL):
    """Gives each race's seats, true gap and called winner, the stamp's error and the delay, in µs."""
    results, window = [], pace[0] * 3750
    for batch in range(0, count, BATCH):
        slaps = [one for race in races(batch, min(BATCH, count - batch), longest_bounce, pace) for one in race]
        times = chip.play([one[0] for one in slaps] + [edge for one in slaps for edge in one[1:]])
        by_seat = [[] for _ in BUTTONS]
        for seat, stamp, known in ask("presses"):
            by_seat[seat].append((stamp, known))
        for n in range(0, len(slaps), 2):
            seats = [BUTTONS.index(one[0][1]) for one in slaps[n : n + 2]]
            seen = [
                (*found[0], seat, true)
                for seat, true in zip(seats, times[n : n + 2], strict=True)
                if (found := [press for press in by_seat[seat] if -2000 < press[0] - true < window])
            ]
            # A tie goes to the lower pin, as it does in a loop over the pins.
            stamp, known, winner, true = min(seen, key=lambda one: (one[0], one[2])) if seen else (0, 0, None, 0)
            call = [winner, abs(stamp - true) / 1000, (known - times[n]) / 1000] if seen else [None] * 3
            results.append([*seats, (times[n + 1] - times[n]) / 1000, *call])
    return results


def check_priorities(name, reading, others):
    """Checks that the comparison is fair: each reader has the daemon's priority, and the load has none."""
    theirs, rest = ({os.sched_getparam(thread).sched_priority for thread in group} for group in (reading, others))
    print(f"{name}: real-time priority {theirs} on its {len(reading)} threads, {rest} on the {len(others)} others")
    assert (theirs, rest) == ({1}, {0})


def measure(chip, name, count, long_count):
    command = [sys.executable, "-m", "bench.gpio_reader", name, chip.name.removeprefix("gpiochip")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as reader:

        def ask(order):
            print(order, file=reader.stdin, flush=True)
            return json.loads(reader.stdout.readline())

        reader.stdout.readline()
        time.sleep(0.5)
        reading, before = threads_of(reader.pid) - {reader.pid}, wake_ups(reader.pid)
        time.sleep(5)
        found = {"wake-ups": (wake_ups(reader.pid) - before) / 5}
        found["idle, clean"] = called(chip, ask, count, 0)
        found["idle, bouncing"] = called(chip, ask, count, 10_000)
        ask("load")
        with subprocess.Popen([sys.executable, "-S", "-c", VISITOR]) as visitor:
            found["loaded, clean"] = called(chip, ask, count, 0)
            found["loaded, bouncing"] = called(chip, ask, count, 10_000)
            check_priorities(name, reading, threads_of(reader.pid) - reading)
            found["long run"] = called(chip, ask, long_count, 10_000, BRISK)
            visitor.kill()
    print(f"measured {name}")
    return found


if __name__ == "__main__":
    shared, long_run = map(int, sys.argv[1:])
    sim = Chip()
    everything = {name: measure(sim, name, shared, long_run if name == "panicbox" else 0) for name in READERS}
    Path("/out/results.json").write_text(json.dumps(everything))
