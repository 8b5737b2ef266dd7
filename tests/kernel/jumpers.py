"""Inside the guest: two jumper wires, which gpio-sim lacks, made by copying outputs to inputs as fast as it can."""

import os
import time

from tests.kernel.sim import LEVELS, Chip

chip = Chip()
wires = [
    [os.open(chip.line(pin) / name, os.O_RDWR if name == "pull" else os.O_RDONLY) for pin, name in ends]
    for ends in ([(13, "value"), (13, "pull"), (17, "pull")], [(19, "value"), (19, "pull"), (27, "pull")])
]
os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(20))
print("wired", flush=True)
while True:
    for value, own_pull, far_end in wires:
        os.pwrite(own_pull, LEVELS[False], 0)  # an open-drain output that has let go floats up
        os.pwrite(far_end, LEVELS[os.pread(value, 1, 0) == b"0"], 0)
    time.sleep(0.00002)
