"""Works a simulated box: presses its buttons, plugs USB devices into it, and speaks to it."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from msgspec import Meta

from appliance.actions.base import Actions, read_bytes, read_form, read_number, route
from appliance.actions.on_loop import result_of
from appliance.box.loop import Platform
from appliance.inputs.virtual import TAP, VirtualButtons
from appliance.voice.checks import LARGEST_FILE, check_wav
from appliance.voice.judge import VoiceJudge
from engine.api_types import Request
from engine.timing.edge_filter import REST
from engine.values import HOST_WRONG, MILLISECOND, WIRED_BUTTONS, Button, NotFound, NotNow, Refused, Value
from hardware.inputs.usb.mock import MockBus
from hardware.inputs.usb.survey import HANDSET_KEYS, HANDSETS, Kind

PORTS = 4
_HoldMs: TypeAlias = Annotated[int, Meta(ge=1, le=10_000)]


class Tap(Value, frozen=True):
    seat: int | None = None
    button: Annotated[int, Meta(ge=HOST_WRONG, lt=WIRED_BUTTONS)] | None = None
    hold_ms: _HoldMs = TAP // MILLISECOND
    key: Annotated[int, Meta(ge=0, le=4)] = 0


class PlugForm(Value, frozen=True):
    kind: Kind


class UsbTap(Value, frozen=True):
    """A press of a device's own `buttons`, from 0, in one report. If it is `dropped`, the kernel loses that report."""

    buttons: Annotated[tuple[Annotated[int, Meta(ge=0, lt=HANDSETS)], ...], Meta(min_length=1, max_length=HANDSETS)]
    hold_ms: _HoldMs = TAP // MILLISECOND
    dropped: bool = False


@dataclass
class SimulationActions(Actions):
    platform: Platform
    buttons: VirtualButtons
    judge: VoiceJudge

    @route("POST /api/sim/press")
    def press(self, tap: Tap) -> None:
        if not self.platform.simulated:
            raise NotNow("these are real buttons: only a box started with --sim has simulated ones")
        done, hold = Future[None](), tap.hold_ms * MILLISECOND
        self.loop.run(lambda: self.buttons.tap(self._button(tap), hold, lambda: done.set_result(None), tap.key))
        result_of(done)

    def _button(self, tap: Tap) -> Button:
        if tap.seat is None:
            if tap.button is None:
                raise Refused("seat: say which seat to press")
            return tap.button
        game = self.states.game
        wired: tuple[Button | None, ...] = tuple(self.settings.wired_buttons)
        buttons = game.buttons if game else wired
        if game and game.phase == "over":
            buttons += wired[len(buttons) :]
        if not 0 <= tap.seat < len(buttons):
            raise Refused(f"seat: unknown seat {tap.seat}; the seats are 0 to {len(buttons) - 1}")
        button = buttons[tap.seat]
        if button is None or button >= WIRED_BUTTONS:
            raise Refused(f"seat: seat {tap.seat} has no wired button")
        return wizard.simulated_pin(button) if (wizard := self.states.wizard) else button

    @route("POST /api/sim/speak")
    def speak(self, request: Request) -> None:
        if not self.platform.simulated:
            raise NotNow("only a box started with --sim takes a recording in place of its microphone")
        recording = read_bytes(request, LARGEST_FILE)
        check_wav(recording)
        self.loop.run(lambda: self.judge.stand_in(recording))

    @route("PUT /api/sim/usb/<port>")
    def plug_usb(self, request: Request) -> None:
        (bus, port), kind = self._usb_port(request), read_form(request, PlugForm).kind
        self.loop.run(lambda: bus.plug(port, kind))
        self.loop.run(lambda: None)  # by when the box has heard of it

    @route("DELETE /api/sim/usb/<port>")
    def pull_usb(self, request: Request) -> None:
        bus, port = self._usb_port(request)
        self.loop.run(lambda: bus.pull(port))
        self.loop.run(lambda: None)

    @route("POST /api/sim/usb/<port>/press")
    def press_usb(self, request: Request) -> None:
        (bus, port), tap, done = self._usb_port(request), read_form(request, UsbTap), Future[None]()

        def press() -> None:
            if (keys := bus.ports.get(port)) is None:
                raise NotFound(f"nothing is plugged into port {port}")
            step, hold = len(HANDSET_KEYS) if keys.device.kind == "buzz" else 1, tap.hold_ms * MILLISECOND
            codes = [keys.device.keys[button * step] for button in tap.buttons]
            keys.report(dict.fromkeys(codes, True))
            keys.has_overflowed = tap.dropped and keys.is_open
            self.runtime.after(hold, object(), lambda: keys.report(dict.fromkeys(codes, False)))
            self.runtime.after(hold + REST, object(), lambda: done.set_result(None))

        self.loop.run(press)
        result_of(done)

    def _usb_port(self, request: Request) -> tuple[MockBus, int]:
        if not isinstance(bus := self.platform.usb, MockBus):
            raise NotNow(
                "only a box started with --sim, and with no box.usb in its settings, has simulated USB devices"
            )
        if not 1 <= (port := read_number(request, "port")) <= PORTS:
            raise Refused(f"port: the ports are 1 to {PORTS}")
        return bus, port
