"""Inside the guest: a gpio-sim chip, and a finger that pulls its lines at exact times. Standard library only."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

CONFIGFS = Path("/sys/kernel/config/gpio-sim")
BUTTONS = (17, 27, 22, 23, 24, 25, 5, 6, 16, 26)
RIGHT, WRONG = 20, 21
LEVELS = {True: b"pull-down", False: b"pull-up"}


class Chip:
    def __init__(self, name="pi", label="pinctrl-bcm2711"):
        self._config = CONFIGFS / name
        if not self._config.exists():
            (bank := self._config / "bank").mkdir(parents=True)
            (bank / "label").write_text(label)
            (bank / "num_lines").write_text("28")
            self.plug(True)

    def plug(self, live):
        (self._config / "live").write_text(str(int(live)))

    @property
    def name(self):
        return (self._config / "bank/chip_name").read_text().strip()

    def line(self, pin):
        return Path(
            "/sys/devices/platform", (self._config / "dev_name").read_text().strip(), self.name, f"sim_gpio{pin}"
        )

    def level(self, pin):
        return int((self.line(pin) / "value").read_text())

    def pull(self, pin, closed):
        (self.line(pin) / "pull").write_bytes(LEVELS[closed])

    def begin(self, edges):
        """Starts to play edges of microseconds, pin and level. `true_times` of the result waits for the end."""
        finger = subprocess.Popen([sys.executable, "-S", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        paths = {pin: str(self.line(pin) / "pull") for pin in {pin for _, pin, _ in edges}}
        finger.stdin.write(json.dumps([paths, edges]).encode())
        finger.stdin.close()
        return finger

    def play(self, edges):
        return true_times(self.begin(edges))


def true_times(finger):
    """When each edge really happened, in nanoseconds, in the order given."""
    with finger:
        return json.load(finger.stdout)


def _finger():
    paths, edges = json.load(sys.stdin)
    files = {int(pin): os.open(path, os.O_WRONLY) for pin, path in paths.items()}
    order = sorted(range(len(edges)), key=lambda n: edges[n][0])
    plan = [(n, edges[n][0] * 1000, files[edges[n][1]], LEVELS[bool(edges[n][2])]) for n in order]
    times, now, write = [0] * len(edges), time.monotonic_ns, os.pwrite
    # Above the kernel's interrupt threads, so that quick edges pass before their level is read, as on a Pi.
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(60))
    start = now() + 30_000_000
    for n, at, file, level in plan:
        if (wait := start + at - now()) > 8000:
            time.sleep(wait / 1e9)
        times[n] = now()
        write(file, level, 0)
    os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
    time.sleep(0.1)  # printing must not compete with the last verdict
    print(json.dumps(times))


if __name__ == "__main__":
    _finger()
