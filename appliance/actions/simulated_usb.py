"""Plugs in, pulls out and slaps a simulated box's USB devices."""

from concurrent.futures import Future
from typing import Annotated

from msgspec import Meta

from appliance.actions.on_loop import OnLoop, result_of
from appliance.actions.requests import OK, form, number
from appliance.inputs.virtual import TAP
from appliance.runtime import Runtime
from engine.api_types import Request
from engine.timing.edge_filter import REST
from engine.values import MILLISECOND, NotFound, NotNow, Refused, Value
from hardware.inputs.usb.bus import Bus
from hardware.inputs.usb.mock import MockBus
from hardware.inputs.usb.survey import HANDSET_KEYS, HANDSETS, Kind

PORTS = 4


class PlugForm(Value, frozen=True):
    kind: Kind


class SlapForm(Value, frozen=True):
    """`buttons` are the device's own, from 0, and come in one report. If `dropped`, the kernel loses that report."""

    buttons: Annotated[tuple[Annotated[int, Meta(ge=0, lt=HANDSETS)], ...], Meta(min_length=1, max_length=HANDSETS)]
    hold_ms: Annotated[int, Meta(ge=1, le=10_000)] = TAP // MILLISECOND
    dropped: bool = False


class SimulatedUsbActions:
    def __init__(self, on_loop: OnLoop, runtime: Runtime, bus: Bus | None) -> None:
        self._on_loop, self._runtime, self._bus = on_loop, runtime, bus

    def plug(self, request: Request) -> object:
        (bus, port), kind = self._port(request), form(request, PlugForm).kind
        self._on_loop.run(lambda: bus.plug(port, kind))
        return self._on_loop.run(lambda: OK)  # by when the box has heard of it

    def pull(self, request: Request) -> object:
        bus, port = self._port(request)
        self._on_loop.run(lambda: bus.pull(port))
        return self._on_loop.run(lambda: OK)

    def slap(self, request: Request) -> object:
        (bus, port), slap = self._port(request), form(request, SlapForm)
        done: Future[object] = Future()

        def press() -> None:
            if (keys := bus.ports.get(port)) is None:
                raise NotFound(f"nothing is plugged into port {port}")
            step, hold = len(HANDSET_KEYS) if keys.device.kind == "buzz" else 1, slap.hold_ms * MILLISECOND
            codes = [keys.device.keys[button * step] for button in slap.buttons]
            keys.report(dict.fromkeys(codes, True))
            keys.has_overflowed = slap.dropped and keys.is_open
            self._runtime.after(hold, object(), lambda: keys.report(dict.fromkeys(codes, False)))
            self._runtime.after(hold + REST, object(), lambda: done.set_result(OK))

        self._on_loop.run(press)
        return result_of(done)

    def _port(self, request: Request) -> tuple[MockBus, int]:
        if not isinstance(self._bus, MockBus):
            raise NotNow(
                "only a box started with --sim, and with no box.usb in its settings, has simulated USB devices"
            )
        if not 1 <= (port := number(request, "port")) <= PORTS:
            raise Refused(f"port: the ports are 1 to {PORTS}")
        return self._bus, port
