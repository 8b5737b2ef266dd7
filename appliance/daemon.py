"""Puts the daemon together and runs it."""

import asyncio
import gc
import logging
import os
import shutil
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import uvicorn

from appliance.actions.routes import api_of
from appliance.box.box import Box, OpenStore
from appliance.box.loop import Driver, Platform, new_event_loop, take_priority
from appliance.box.outputs import Outputs
from appliance.box.states import Playing
from appliance.clients.clients import SteppingSockets
from appliance.clock import clock
from appliance.config import Config, load_boot_config, load_config
from appliance.runtime import Runtime
from appliance.storage.database import SCRATCH
from appliance.storage.lock import sole_use
from appliance.storage.store import Store
from appliance.system import service
from appliance.system.address import HOTSPOT_ADDRESS, Address, listen, listen_for_https
from appliance.system.certificate import tls_context
from appliance.system.gpio import Gpio
from appliance.system.network import Network, Use
from appliance.system.passcode import AdminPin, StoredLogins
from appliance.updates.home import Home
from appliance.updates.updater import Updater
from engine.values import Value
from engine.words.dictionary import preload
from hardware.inputs.usb.bus import usb_bus
from web.auth import Auth
from web.portal import Portal
from web.server import Server, server_config
from web.tls import Tls

OPEN_FILES = 8192
TIME_IS_SET = Path("/run/systemd/timesync/synchronized")
"""systemd-timesyncd makes this file once a time server has answered."""
SWITCH_INTERVAL_SECONDS = 0.0001
"""A busy thread can keep the loop waiting this long, each time that the loop returns from the kernel."""


class Options(Value, frozen=True):
    """The options of `panicbox serve`."""

    host: str
    port: int
    https_port: int | None
    data: Path
    simulated: bool = False
    config: Path | None = None
    boot: Path | None = None
    installed: bool = False
    updates: Path | None = None
    sticks: Path | None = None


def serve(options: Options) -> None:
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")
    config, config_fault = load_config(options.config) if options.config else Config(), None
    with ExitStack() as held:
        held.enter_context(sole_use(options.data))
        listener = held.enter_context(listen(options.host, options.port))
        if secure := listen_for_https(listener, options.https_port):
            held.enter_context(secure)
        if options.boot and not options.config:
            config, config_fault = load_boot_config(options.boot, options.data)
        for leftover in options.data.glob(f"{SCRATCH}*"):  # of a backup that a crash cut short
            shutil.rmtree(leftover, ignore_errors=True)

        def open_store(changed: Callable[[], None]) -> Store:
            return held.enter_context(closing(Store(options.data, changed)))

        _allow_open_files()
        with asyncio.Runner(loop_factory=new_event_loop) as runner, suppress(KeyboardInterrupt):
            runner.run(_run(options, config, config_fault, open_store, listener, secure))


def _allow_open_files() -> None:
    """Raises the limit on open files: the usual 1,024, or 256 on a Mac, is fewer than the box allows connections."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


async def _run(
    options: Options,
    config: Config,
    fault: str | None,
    open_store: OpenStore,
    listener: socket.socket,
    secure: socket.socket | None,
) -> None:
    preload()
    driver, gpio = Driver(asyncio.get_running_loop()), Gpio(options.simulated, config.pins.chip)
    port = listener.getsockname()[1]
    address = Address(options.host, port)
    platform = Platform(
        clock=clock,
        post=driver.post,
        open_buttons=gpio.buttons,
        read_pin=lambda: pin.secrets()[0],
        held_pins=gpio.held_pins,
        address=address,
        is_clock_set=lambda: not options.installed or TIME_IS_SET.exists(),
        power_off=(lambda: service.power_off(box.runtime)) if options.installed else None,
        simulated=options.simulated,
        installed=options.installed,
        watch=driver.watch,
        usb=usb_bus(config.box.usb, options.simulated, clock),
    )
    box: Box = Box(config, open_store, platform)
    runtime = box.runtime
    runtime.faults.report("config", fault)
    pin = AdminPin(options.data, config.box.admin_pin)
    box.checkups.welcome()
    with ExitStack() as running:
        running.callback(box.snapshots.stop)
        judge = running.enter_context(closing(box.attach_voice()))
        join_wifi = portal = None
        if options.installed:
            network = Network(
                runtime,
                box.store,
                config.wifi,
                box.room.show_hotspot,
                use=lambda: _use_of(box),
                forget_address=address.forget,
            )
            running.enter_context(closing(network)).start()
            portal = Portal(f"http://{HOTSPOT_ADDRESS}:{port}/play", network.has_guest, network.note_guest)
            join_wifi = network.join_soon
            service.watch_screen(runtime, lambda: box.clients.has_screen)
        updater = None
        if options.updates:
            updater = Updater(Home(options.updates), options.data, options.sticks, runtime, box.confirmation)
        auth = Auth(
            pin.secrets,
            os.environ.get("PANICBOX_ADMIN_TOKEN"),
            StoredLogins(options.data),
            config.box.host_names,
            portal=portal,
            https_port=secure.getsockname()[1] if secure else None,
            allow_plain_http=config.box.allow_plain_http,
        )
        web = server_config(api_of(box, judge, join_wifi, updater), SteppingSockets(box.clients, driver.run), auth)
        web.load()
        box.connect()
        running.callback(box.inputs.close)
        sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
        driver.drive(box)
        running.callback(driver.stop)
        outputs = Outputs(
            runtime,
            box.settings.config,
            box.presenter,
            box.clients,
            gpio.factory,
            options.simulated,
            lambda: box.checkups.led_pin,
            box.inputs.usb,
        )
        running.callback(outputs.close)
        if not options.simulated:
            take_priority()
        tls = Tls(secure, partial(tls_context, options.data), partial(_lose_https, auth, runtime)) if secure else None
        server = _stopped_by_signals(Server(web, tls))
        if updater:
            updater.start(server, listener.getsockname()[:2])
        _announce(options, pin, address(), port, auth.https_port)  # the ports are open, and keep callers waiting
        gc.freeze()  # so that no collection in mid-race walks the libraries
        gc.enable()
        driver.run(lambda: service.announce_ready(runtime))
        await server.serve([listener])
        if box.states.running:
            box.states.running.save(with_summary=True)


def _lose_https(auth: Auth, runtime: Runtime, error: OSError) -> None:
    auth.https_port = None
    message = f"The host's page cannot be opened from other devices ({error}). Restart the box, or install it again."
    runtime.post(lambda: runtime.faults.report("https", message))


def _use_of(box: Box) -> Use:
    """Says who would notice a change of network. It only glances at the box, so any thread may call it."""
    if isinstance(box.states.state, Playing):
        return "game"
    return "people" if box.room.online or box.clients.has_host else "nobody"


def _stopped_by_signals(server: uvicorn.Server) -> uvicorn.Server:
    """Makes signals stop the server gently. uvicorn raises them again, which must not end the daemon unsaved."""

    def stop(*_: object) -> None:
        server.should_exit = True

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    return server


def _announce(options: Options, pin: AdminPin, address: str, port: int, https_port: int | None) -> None:
    here = f"http://localhost:{port}" if options.host in ("0.0.0.0", "::") else address
    # An installed box's output goes to the journal, which is no place for the PIN.
    shown = not options.installed and (pin.is_new or sys.stdout.isatty())
    secure = address.replace("http", "https", 1).rpartition(":")[0]
    afar = f"; from another device, {secure}:{https_port}/admin" if https_port else ""
    print(f"panicbox is ready{' with simulated buttons' if options.simulated else ''}.")
    print(f"  Screen: {here}/")
    print(f"  Admin:  {here}/admin ({f'PIN {pin.secrets()[0]}' if shown else 'panicbox pin shows the PIN'}){afar}")
    print(f"  Phones: {address}/play", flush=True)
