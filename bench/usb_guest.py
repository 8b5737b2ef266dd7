"""Plays the same races on four USB devices to each reader in turn, inside the guest, and writes down what it saw."""

import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from bench.gpio_guest import VISITOR
from bench.usb_reader import READERS
from tests.kernel import usb_sim
from tests.support.processes import threads_of

KEYS, INTERVAL, WINDOW, HELD, PACE, ROUND = 12, 8000, 9000, 16_000, 3500, 24
"""Times are in microseconds. A round of races uses each button once, and they overlap."""
CONDITIONS = {
    "outside": (WINDOW + 50, WINDOW + 500, True),
    "inside": (200, WINDOW, True),
    "reports outside": (WINDOW + 50, WINDOW + 500, False),
}
"""A condition has the least and most gap between two presses, and whether each waits for its device's next poll."""


def planned(count, least, most, is_polled):
    """Plans each race's two slaps, in order: the button, when it goes down, and when that is reported."""
    chance, slaps = Random(count), []
    phases, buttons = [chance.randrange(INTERVAL) for _ in range(4)], chance.sample(range(2 * ROUND), 2 * ROUND)
    for n in range(count):
        start = n * PACE + chance.randrange(PACE // 2)
        pair = chance.sample(buttons[n % ROUND * 2 :][:2], 2)
        for button, at in zip(pair, (start, start + chance.randint(least, most)), strict=True):
            slaps.append((button, at, at + ((phases[button // KEYS] - at) % INTERVAL if is_polled else 0)))
    return slaps


def played(devices, slaps):
    """Plays the slaps, and gives each one's button and, in nanoseconds, when it really went down and was reported."""
    reports = defaultdict(dict)
    for button, _, reported in slaps:
        device, key = divmod(button, KEYS)
        reports[reported, device][key], reports[reported + HELD, device][key] = True, False
    order = sorted(reports)
    times = usb_sim.play([(at, devices[n].fd, devices[n].report(reports[at, n])) for at, n in order])
    true = dict(zip(order, times, strict=True))
    time.sleep(0.05)
    return [(b, true[told, b // KEYS] - (told - at) * 1000, true[told, b // KEYS]) for b, at, told in slaps]


def measure(devices, name, counts):
    command, found = [sys.executable, "-m", "bench.usb_reader", name], {}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as reader:
        reader.stdout.readline()
        priorities = [os.sched_getparam(thread).sched_priority for thread in threads_of(reader.pid)]
        assert (max(priorities), sum(priorities)) == (1, 1), "only the thread that reads may have priority"
        with subprocess.Popen([sys.executable, "-S", "-c", VISITOR]) as visitor:
            for (condition, model), count in zip(CONDITIONS.items(), counts, strict=True):
                slaps = played(devices, planned(count, *model))
                print(file=reader.stdin, flush=True)
                found[condition] = {"slaps": slaps, "presses": json.loads(reader.stdout.readline())}
            visitor.kill()
    print(f"measured {name}")
    return found


if __name__ == "__main__":
    made = [make(port) for port, make in enumerate((usb_sim.encoder, usb_sim.gamepad) * 2)]
    wanted = list(map(int, sys.argv[1:]))
    Path("/out/results.json").write_text(json.dumps({name: measure(made, name, wanted) for name in READERS}))
