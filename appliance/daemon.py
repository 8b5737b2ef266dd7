"""Puts the daemon together and runs it."""

import asyncio
import errno
import gc
import logging
import os
import shutil
import signal
import socket
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from appliance.box.box import Box
from appliance.box.loop import Driver, clock, new_event_loop, take_priority
from appliance.box.outputs import Outputs
from appliance.box.platform import Platform
from appliance.config import Config, load_boot_config, load_config
from appliance.desk.desk import Desk, Services
from appliance.storage.database import SCRATCH
from appliance.storage.lock import sole_use
from appliance.storage.store import Store
from appliance.system import service
from appliance.system.gpio import Address, Gpio
from appliance.system.passcode import AdminPin
from appliance.voice.judge import Ear
from engine.values import Refused, Value
from web.gate import Gate
from web.server import Server

SWITCH_INTERVAL_SECONDS = 0.0001
"""How long a busy thread can keep the loop waiting, each time that the loop returns from the kernel."""


class Options(Value, frozen=True):
    host: str
    port: int
    data: Path
    simulated: bool = False
    config: Path | None = None
    boot: Path | None = None
    installed: bool = False


def serve(options: Options) -> None:
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")
    config, config_fault = load_config(options.config) if options.config else Config(), None
    with ExitStack() as held:
        held.enter_context(sole_use(options.data))
        listener = held.enter_context(_listen(options.host, options.port))
        if options.boot and not options.config:
            config, config_fault = load_boot_config(options.boot, options.data)
        for leftover in options.data.glob(f"{SCRATCH}*"):  # of a backup that a crash cut short
            shutil.rmtree(leftover, ignore_errors=True)
        store = held.enter_context(closing(Store(options.data)))
        sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
        with asyncio.Runner(loop_factory=new_event_loop) as runner, suppress(KeyboardInterrupt):
            runner.run(_run(options, config, config_fault, store, listener))


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(f"port {port} is already in use: stop the other program, or choose another --port") from None
        raise Refused(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    except (UnicodeError, TypeError):
        raise Refused(f"--host: {host!r} is no address") from None
    # Connections inherit both. asyncio sets the first itself only on sockets that it made.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000)
    return listener


async def _run(options: Options, config: Config, fault: str | None, store: Store, listener: socket.socket) -> None:
    loop = asyncio.get_running_loop()
    driver, gpio = Driver(loop), Gpio(options.simulated, config.pins.chip)
    port = listener.getsockname()[1]
    around = Platform(
        clock=clock,
        post=driver.post,
        open_buttons=gpio.buttons,
        held_pins=gpio.held_pins,
        address=Address(options.host, port),
        power_off=(lambda: service.power_off(box)) if options.installed else None,
        simulated=options.simulated,
        installed=options.installed,
    )
    box: Box = Box(config, store, around)
    box.faults.report("config", fault)
    pin = AdminPin(options.data, config.box.admin_pin)
    with ExitStack() as running:
        ear = running.enter_context(closing(Ear(box)))
        network = None
        if options.installed:
            from appliance.system.network import Network

            network = running.enter_context(closing(Network(box)))
            network.start()
            service.watch_screen(box)
        gate = Gate(pin.secrets, os.environ.get("PANICBOX_ADMIN_TOKEN"), config.box.host_names)
        server = Server(Desk(box, Services(ear, network), driver.run), gate)
        driver.drive(box)
        running.callback(box.switches.close)
        running.callback(driver.stop)
        running.enter_context(closing(Outputs(box, gpio.factory)))
        if not options.simulated:
            take_priority()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(server.stopping.set))
        await server.run_until_stopped(listener, lambda: driver.run(lambda: _announce(box, options, pin, port)))
        if box.floor.sitting:
            box.floor.sitting.save(with_summary=True)


def _announce(box: Box, options: Options, pin: AdminPin, port: int) -> None:
    here = f"http://localhost:{port}" if options.host in ("0.0.0.0", "::") else box.around.address()
    # An installed box's output goes to the journal, which is no place for the PIN.
    shown = not options.installed and (pin.is_new or sys.stdout.isatty())
    print(f"panicbox is ready{' with simulated buttons' if options.simulated else ''}.")
    print(f"  Screen: {here}/")
    print(f"  Admin:  {here}/admin ({f'PIN {pin.secrets()[0]}' if shown else 'panicbox pin shows the PIN'})")
    print(f"  Phones: {box.around.address()}/play", flush=True)
    gc.freeze()  # so that no collection in mid-race walks the libraries
    service.announce_ready(box)
