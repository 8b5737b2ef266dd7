"""Reads USB buzzers in one way, inside the guest, and notes each press's button, stamp and window."""

import gc
import json
import os
import select
import sys
import threading
from types import SimpleNamespace

from appliance.daemon import SWITCH_INTERVAL_SECONDS
from bench.gpio_reader import add_load, match_priority, now
from hardware.inputs.usb.survey import survey

presses = []


def panicbox():
    """Reads with the daemon's own bus, inputs, arbiter and loop. The game is left out, so that races can overlap."""
    from appliance.box import loop
    from appliance.clock import clock
    from appliance.inputs.source import Feed
    from appliance.inputs.usb.devices import UsbDevices
    from appliance.inputs.usb.register import Known, Register
    from appliance.runtime import Runtime
    from engine.timing.arbiter import Arbiter
    from engine.timing.signals import Press
    from engine.values import FIRST_USB
    from hardware.inputs.usb.bus import KernelBus

    def take(signal):
        if isinstance(signal, Press):
            presses.append((signal.button - FIRST_USB, signal.at, signal.window))

    arbiter, finish = Arbiter(), SimpleNamespace(take=take, due=lambda: None, advance=lambda settled, tie_window: None)
    listener = SimpleNamespace(trace=lambda edge: None, lost_events=lambda: print("events were lost", file=sys.stderr))
    driver = loop.Driver(events := loop.new_event_loop())
    feed = Feed(arbiter, Runtime(clock, driver.post), listener, driver.watch)

    def step():
        moment = clock()
        devices.read(moment)
        arbiter.run(finish, moment)

    def run():
        loop.take_priority()
        events.run_forever()

    known = [
        Known(one.name, one.model, one.serial, one.port, "each", {code: FIRST_USB + n for code, n in numbers.items()})
        for one, numbers in numbered()
    ]
    devices = UsbDevices(feed, KernelBus(spares_keyboards=False), Register(known), lambda: None, set, lambda: None)
    devices.start()
    driver.drive(SimpleNamespace(step=step, due=lambda: arbiter.due(finish)))
    threading.Thread(target=run, daemon=True).start()


def numbered():
    """Gives each device, with a number for each of its first twelve keys."""
    return [(one, {code: 12 * n + key for key, code in enumerate(one.keys[:12])}) for n, one in enumerate(survey())]


def on_arrival():
    """Reads with python-evdev in a select loop, and looks at the clock as each press arrives."""
    import evdev

    devices = [(evdev.InputDevice(one.node), numbers, one.window) for one, numbers in numbered()]
    by_descriptor = {device[0].fd: device for device in devices}

    def run():
        while True:
            for descriptor in select.select(by_descriptor, [], [])[0]:
                device, numbers, window = by_descriptor[descriptor]
                for event in device.read():
                    if event.type == evdev.ecodes.EV_KEY and event.value == 1:
                        presses.append((numbers[event.code], now(), window))

    threading.Thread(target=run, daemon=True).start()


READERS = {"panicbox": panicbox, "on arrival": on_arrival}

if __name__ == "__main__":
    os.nice(-10)  # as the unit does; every reader gets it
    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    READERS[sys.argv[1]]()
    if sys.argv[1] != "panicbox":
        match_priority()
    add_load()
    gc.freeze()
    print("[]", flush=True)
    for _ in sys.stdin:
        print(json.dumps(presses), flush=True)
        presses.clear()
    os._exit(0)
