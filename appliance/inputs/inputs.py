"""Reads every source of buttons into the one arbiter."""

from collections.abc import Callable, Sequence
from functools import partial

from appliance.inputs.source import Feed, Source
from appliance.inputs.usb.devices import UsbDevices
from engine.timing.edge_filter import LONG_AGO, Fault, Health
from engine.timing.signals import WIRED_WINDOW, Edge, Press
from engine.values import FIRST_USB, HOST_RIGHT, HOST_WRONG, WIRED_BUTTONS, Button, Nanos, is_phone, is_usb
from engine.wording import say
from hardware.inputs.buttons import Buttons, Wiring, open_kind
from hardware.inputs.mock import MockButtons


def button_label(button: Button) -> str:
    if is_usb(button):
        return say("usb.button", number=button - FIRST_USB + 1)
    hosts = {HOST_RIGHT: "button.right", HOST_WRONG: "button.wrong"}
    return say(hosts.get(button, "button.seat"), number=button + 1)


class Inputs:
    """The GPIO buttons as they are wired, a source for each of the further `kinds`, and the USB devices.

    USB devices come and go by themselves, so `connect` and `close` leave them be.
    """

    def __init__(
        self, feed: Feed, open_buttons: Callable[[Wiring], Buttons], kinds: Sequence[str], usb: UsbDevices
    ) -> None:
        self.wiring = Wiring({})
        self.out_of_order: dict[Button, Fault] = {}
        self.open_buttons, self.usb = open_buttons, usb
        self._feed, self._arbiter, self._runtime = feed, feed.arbiter, feed.runtime
        self._last_pushed: dict[Button, Nanos] = {}
        self.wired = Source("buttons", lambda: self.open_buttons(self.wiring), feed)
        further = [Source(kind, partial(open_kind, kind, feed.runtime.clock), feed) for kind in dict.fromkeys(kinds)]
        self._sources = [self.wired, *further]

    def connect(self, wiring: Wiring, wired_only: bool = False) -> None:
        self.close()
        self.wiring = wiring
        for source in [self.wired] if wired_only else self._sources:
            source.connect()

    def close(self) -> None:
        for source in self._sources:
            source.close()

    def read(self, now: Nanos) -> None:
        for source in self._sources:
            source.read(now)
        self.usb.read(now)

    def review(self) -> None:
        """Reports each button that is stuck or chattering."""
        if self._arbiter.faults == self.out_of_order:
            return
        self.out_of_order = dict(self._arbiter.faults)
        named = [say(f"fault.{fault}", button=button_label(b)) for b, fault in sorted(self.out_of_order.items())]
        self._runtime.faults.report("switch", say("fault.set-aside", faults=" ".join(named)) if named else None)

    def health(self) -> list[Health]:
        """Lists how each button has behaved: the wired ones in the settings' order, and then USB ones by number."""
        lines = sorted(self._arbiter.lines.values(), key=lambda line: line.button if is_usb(line.button) else 0)
        return [line.health() for line in lines]

    def wired_in_use(self) -> set[Button]:
        """Returns the wired buttons that have been pressed since they were opened, other than from a page."""
        pressed = self._feed.ever_pressed(range(WIRED_BUTTONS))
        return pressed if isinstance(self.wired.device, MockButtons) else pressed - self._last_pushed.keys()

    def push(self, button: Button, pressed: bool, window: Nanos = WIRED_WINDOW, key: int = 0) -> None:
        """Presses or releases a button for a browser: through its mock pin, or beside its real one."""
        if isinstance(self.wired.device, MockButtons) and button in self.wiring.buttons.values():
            self.wired.device.drive(button, pressed, window, key)
        else:
            self._feed.take(Edge(button, self._runtime.clock(), pressed, window, key))
        self._last_pushed[button] = self._runtime.clock()

    def is_on_box(self, press: Press) -> bool:
        """Says whether a press came from a wired or USB button, and not from a browser or a phone."""
        return not is_phone(press.button) and self._last_pushed.get(press.button, LONG_AGO) < press.at
