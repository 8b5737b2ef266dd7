"""Races two output pins into two button pins, to find how close a finish this box can really call."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from statistics import median

from appliance.config import Pins
from engine.values import MICROSECOND, Nanos, Refused, Value
from hardware.chip import open_chip, request_fault
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Buttons, Wiring

GAPS_US = (5, 10, 20, 50, 100, 200, 500, 1000)
LEAST_WINDOW_US = 20
SETTLE_SECONDS = 0.003
Drive = Callable[[int, bool], None]
"""Closes or opens the first or second jumper."""


class Measurement(Value, frozen=True):
    """One race, whose second edge came between `least` and `most` after the first. The kernel's gap is `measured`."""

    least: Nanos
    most: Nanos
    measured: Nanos

    @property
    def error(self) -> Nanos:
        """Returns how far the stamps are from any gap that there could have been."""
        return max(0, self.least - self.measured, self.measured - self.most)


def window_for(results: Sequence[Measurement]) -> int:
    """Returns a dead-heat window of twice the worst error that was seen, in whole tens of microseconds."""
    wrong = [result.most for result in results if result.measured <= 0]
    worst = max(*(result.error for result in results), *wrong, 0)
    return max(LEAST_WINDOW_US, -(-2 * worst // (10 * MICROSECOND)) * 10)


def race(drive: Drive, buttons: Buttons, first: int, gap: Nanos) -> Measurement:
    now = time.monotonic_ns
    began = now()
    drive(first, True)
    first_done = now()
    while now() - began < gap:
        pass
    second_began = now()
    drive(1 - first, True)
    ended = now()
    time.sleep(SETTLE_SECONDS)
    stamps = {edge.button: edge.at for edge in reversed(buttons.read(now()).edges)}
    for jumper in (0, 1):
        drive(jumper, False)
    time.sleep(SETTLE_SECONDS)
    buttons.read(now())
    if missing := [jumper for jumper in (0, 1) if jumper not in stamps]:
        raise Refused(f"no edge came through the {('first', 'second')[missing[0]]} jumper: check both of its ends")
    return Measurement(second_began - first_done, ended - began, stamps[1 - first] - stamps[first])


@contextmanager
def jumpers(outputs: Sequence[int], chip_label: str | None) -> Iterator[Drive]:
    """Takes the two outputs, as open drain, so that a button pressed during the test cannot short one."""
    import gpiod
    from gpiod.line import Direction, Value
    from gpiod.line import Drive as Mode

    settings = gpiod.LineSettings(direction=Direction.OUTPUT, drive=Mode.OPEN_DRAIN, output_value=Value.ACTIVE)
    with open_chip(chip_label) as chip:
        try:
            request = chip.request_lines({tuple(outputs): settings}, "panicbox selftest")
        except OSError as error:
            raise request_fault(chip, outputs, error) from None
    with request:
        yield lambda jumper, closed: request.set_value(outputs[jumper], Value.INACTIVE if closed else Value.ACTIVE)


def run_selftest(pins: Pins, outputs: Sequence[int], inputs: Sequence[int], races: int) -> None:
    from appliance.system.gpio import Gpio  # it loads gpiozero, which no other command needs

    if len({*outputs, *inputs}) < 4:
        raise Refused("--outputs and --inputs must be four different pins")
    print(f"Jumpers: GPIO {outputs[0]} to GPIO {inputs[0]}, and GPIO {outputs[1]} to GPIO {inputs[1]}.")
    if sys.platform == "linux":
        with suppress(PermissionError):
            os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))
    results: list[Measurement] = []
    try:
        with ExitStack() as held:
            buttons = held.enter_context(closing(Gpio(False, pins.chip).buttons(Wiring({inputs[0]: 0, inputs[1]: 1}))))
            drive = held.enter_context(jumpers(outputs, pins.chip))
            print("asked µs   driven µs   wrong order   worst error µs")
            for gap in GAPS_US:
                batch = [race(drive, buttons, n % 2, gap * MICROSECOND) for n in range(races)]
                driven = median(result.least + result.most for result in batch) / 2000
                wrong, worst = sum(result.measured <= 0 for result in batch), max(result.error for result in batch)
                print(f"{gap:8} {driven:11.0f} {f'{wrong} of {races}':>13} {worst / 1000:16.1f}")
                results += batch
    except HardwareFault as fault:
        stop = " If that is the box itself: sudo systemctl stop panicbox" if '"panicbox"' in str(fault) else ""
        raise Refused(f"{fault}{stop}") from None
    wrong_at = max((result.most for result in results if result.measured <= 0), default=0)
    called = [(result.least + result.most) // 2 for result in results if result.least > wrong_at]
    if not called:
        raise Refused("even the widest gap came out in the wrong order: are the jumpers crossed?")
    finest = max(1, min(called) // MICROSECOND)
    print(f"Resolution: every race with a gap of {finest} µs or more was called correctly.")
    print(
        f"Set dead_heat_us = {max(window_for(results), -(-finest // 10) * 10)} under [pins] (now {pins.dead_heat_us})."
    )
