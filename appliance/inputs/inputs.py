"""All the sources of buttons, which feed the one arbiter."""

from collections.abc import Callable, Sequence
from functools import partial

from appliance.inputs.source import Listener, Source, Watch
from appliance.inputs.usb.devices import UsbDevices
from appliance.runtime import Runtime
from engine.timing.arbiter import Arbiter
from engine.timing.edge_filter import LONG_AGO, Fault, Health
from engine.timing.signals import WIRED_WINDOW, Edge, Press
from engine.values import FIRST_USB, HOST_RIGHT, HOST_WRONG, WIRED_BUTTONS, Button, Nanos, is_phone, is_usb
from engine.wording import say
from hardware.inputs.buttons import Buttons, Drivable, Wiring, open_kind


def button_label(button: Button) -> str:
    if is_usb(button):
        return say("usb.button", number=button - FIRST_USB + 1)
    hosts = {HOST_RIGHT: "button.right", HOST_WRONG: "button.wrong"}
    return say(hosts.get(button, "button.seat"), number=button + 1)


class Inputs:
    """The GPIO buttons as they are wired, and after them a source for each of the further `kinds`.

    Those of `usb` come and go by themselves, and `connect` and `close` leave them be.
    """

    def __init__(
        self,
        open_buttons: Callable[[Wiring], Buttons],
        kinds: Sequence[str],
        arbiter: Arbiter,
        runtime: Runtime,
        listener: Listener,
        watch: Watch,
    ) -> None:
        self.wiring = Wiring({})
        self.out_of_order: dict[Button, Fault] = {}
        self.open_buttons, self._arbiter, self._runtime = open_buttons, arbiter, runtime
        self._mock_pins: Drivable | None = None
        self._last_pushed: dict[Button, Nanos] = {}
        openers: dict[str, Callable[[], Buttons]] = {"buttons": self._open_wired}
        openers.update({kind: partial(open_kind, kind, runtime.clock) for kind in kinds})
        self.sources = [Source(name, opener, arbiter, runtime, listener, watch) for name, opener in openers.items()]
        self.wired = self.sources[0]
        self.usb = UsbDevices(arbiter, runtime, listener, watch)

    def connect(self, wiring: Wiring, wired_only: bool = False) -> None:
        self.close()
        self.wiring = wiring
        for source in [self.wired] if wired_only else self.sources:
            source.connect()

    def close(self) -> None:
        for source in self.sources:
            source.close()

    def read(self, now: Nanos) -> None:
        for source in self.sources:
            source.read(now)
        self.usb.read(now)

    def review(self) -> None:
        """Names each button that is stuck or chattering."""
        if self._arbiter.faults == self.out_of_order:
            return
        self.out_of_order = dict(self._arbiter.faults)
        named = [say(f"fault.{fault}", button=button_label(b)) for b, fault in sorted(self.out_of_order.items())]
        self._runtime.faults.report("switch", say("fault.set-aside", faults=" ".join(named)) if named else None)

    def health(self) -> list[Health]:
        """The wired buttons as they are in the settings, and then the USB ones by number."""
        lines = sorted(self._arbiter.lines.values(), key=lambda line: line.button if is_usb(line.button) else 0)
        return [line.health() for line in lines]

    def wired_in_use(self) -> set[Button]:
        """Those that have been pressed since they were opened, and not from a page."""
        lines = (line for button, line in self._arbiter.lines.items() if 0 <= button < WIRED_BUTTONS)
        pressed = {line.button for line in lines if line.health().presses}
        return pressed if self._mock_pins else pressed - self._last_pushed.keys()

    def push(self, button: Button, pressed: bool, window: Nanos = WIRED_WINDOW, key: int = 0) -> None:
        """Works a button from a key or the admin page: through its mock pin, or beside its real one."""
        if self._mock_pins and self.wired.device and button in self.wiring.buttons.values():
            self._mock_pins.drive(button, pressed, window, key)
        else:
            self.wired.feed(Edge(button, self._runtime.clock(), pressed, window, key))
        self._last_pushed[button] = self._runtime.clock()

    def is_on_box(self, press: Press) -> bool:
        """Whether a hand made it on a wired or USB button, and not a key in a browser, the admin page or a phone."""
        return not is_phone(press.button) and self._last_pushed.get(press.button, LONG_AGO) < press.at

    def _open_wired(self) -> Buttons:
        device = self.open_buttons(self.wiring)
        self._mock_pins = device if isinstance(device, Drivable) else None
        return device
