"""Reads the buttons in one way, inside the guest, and notes each press's stamp and when it knew of it."""

import asyncio
import gc
import json
import os
import socket
import sys
import threading
import time
from types import SimpleNamespace

from appliance.daemon import SWITCH_INTERVAL_SECONDS
from tests.kernel.sim import BUTTONS
from tests.support.processes import threads_of

now = time.monotonic_ns
presses = []
PORT = 8099


def panicbox(chip):
    """Reads with the daemon's own inputs, arbiter and loop. Only the game is left out, so that races can overlap."""
    from appliance.box import loop
    from appliance.clock import clock
    from appliance.inputs.inputs import Inputs
    from appliance.inputs.source import Feed
    from appliance.inputs.usb.devices import UsbDevices
    from appliance.inputs.usb.register import Register
    from appliance.runtime import Runtime
    from appliance.system.gpio import Gpio
    from engine.timing.arbiter import Arbiter
    from engine.timing.signals import Press
    from hardware.inputs.buttons import Wiring

    class Finish:
        """A stand-in for a race, in which a press is a verdict once its dead-heat window has passed."""

        def __init__(self):
            self.open = []

        def take(self, signal):
            self.open += [signal] * isinstance(signal, Press)

        def due(self):
            return self.open[0].at + self.open[0].window if self.open else None

        def advance(self, settled, tie_window):
            while self.open and self.due() <= settled:
                press = self.open.pop(0)
                presses.append((press.button, press.at, now()))

    arbiter, finish = Arbiter(), Finish()
    listener = SimpleNamespace(trace=lambda edge: None, lost_events=lambda: print("events were lost", file=sys.stderr))
    driver = loop.Driver(events := loop.new_event_loop())
    feed = Feed(arbiter, Runtime(clock, driver.post), listener, driver.watch)
    inputs = Inputs(
        feed, Gpio(False, None).buttons, (), UsbDevices(feed, None, Register(), lambda: None, set, lambda: None)
    )

    def step():
        moment = clock()
        inputs.read(moment)
        arbiter.run(finish, moment)
        inputs.review()

    inputs.connect(Wiring({pin: n for n, pin in enumerate(BUTTONS)}))
    driver.drive(SimpleNamespace(step=step, due=lambda: arbiter.due(finish)))

    def run():
        loop.take_priority()
        events.run_forever()

    threading.Thread(target=run, daemon=True).start()


def gpiozero(chip, bounce_time=None):
    from gpiozero import Button
    from gpiozero.pins.lgpio import LGPIOFactory

    class Factory(LGPIOFactory):
        def _get_revision(self):
            return 0xA02082

    factory = Factory(chip=int(chip))
    buttons = [Button(pin, bounce_time=bounce_time, pin_factory=factory) for pin in BUTTONS]
    for number, button in enumerate(buttons):
        button.when_pressed = lambda number=number: presses.append((number, moment := now(), moment))
    return buttons


def polling(chip):
    import gpiod
    from gpiod.line import Bias, Direction, Value

    settings = gpiod.LineSettings(direction=Direction.INPUT, bias=Bias.PULL_UP, active_low=True)
    lines = gpiod.request_lines(f"/dev/gpiochip{chip}", {BUTTONS: settings})

    def run():
        before = lines.get_values()
        while True:
            time.sleep(0.0001)
            levels, moment = lines.get_values(), now()
            if levels != before:
                presses.extend(
                    (n, moment, moment) for n, level in enumerate(levels) if level is Value.ACTIVE is not before[n]
                )
            before = levels

    threading.Thread(target=run, daemon=True).start()


def match_priority():
    """Gives every thread that a peer has started, in Python or in C, the priority that the daemon's loop takes."""
    for thread in threads_of(os.getpid()):
        if thread != os.getpid():  # this one only takes orders, and starts the load
            os.sched_setscheduler(thread, os.SCHED_FIFO, os.sched_param(1))


def add_load():
    """Starts a Python thread that never rests, and Flask answering twenty requests a second."""
    import flask
    import uvicorn
    from a2wsgi import WSGIMiddleware

    app = flask.Flask("load")
    app.get("/")(lambda: {"players": [{"name": f"P{n}", "score": n} for n in range(10)]})
    server = uvicorn.Server(
        uvicorn.Config(WSGIMiddleware(app), log_level="error", lifespan="off", http="h11", ws="none")
    )
    listener = socket.create_server(("127.0.0.1", PORT))

    def spin():
        while True:
            sum(n * n for n in range(100))

    threading.Thread(target=lambda: asyncio.run(server.serve([listener])), daemon=True).start()
    time.sleep(1)
    threading.Thread(target=spin, daemon=True).start()


READERS = {
    "panicbox": panicbox,
    "gpiozero": gpiozero,
    "gpiozero, debounced": lambda chip: gpiozero(chip, 0.02),
    "polling": polling,
}

if __name__ == "__main__":
    os.chdir("/tmp")  # lgpio makes a pipe in the working folder
    os.nice(-10)  # as the unit does; every reader gets it
    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    kept = READERS[sys.argv[1]](sys.argv[2])
    if sys.argv[1] != "panicbox":
        match_priority()
    gc.freeze()
    print("[]", flush=True)
    for order in sys.stdin:
        if order.strip() == "load":
            add_load()
        print(json.dumps(presses), flush=True)
        presses.clear()
    os._exit(0)
