"""Looks after the wired buttons: reads them, reopens them after a fault, and sets a bad one aside."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from appliance.faults import Faults
from appliance.timers import Timers
from engine.timing.arbiter import Arbiter
from engine.timing.edge_filter import Fault
from engine.timing.signals import WIRED_WINDOW, Edge
from engine.values import HOST_RIGHT, HOST_WRONG, MILLISECOND, SECOND, Button, Nanos
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Buttons, Wiring

RETRY = 2 * SECOND
MUTE = 1500 * MILLISECOND
"""Shorter than the calm that clears a chattering line, so that one that still chatters stays set aside."""


class Watcher(Protocol):
    def trace(self, edge: Edge) -> None: ...

    def lost_events(self) -> None: ...

    def lost_buttons(self) -> None: ...


def button_label(button: Button) -> str:
    return {HOST_RIGHT: "The host's Right button", HOST_WRONG: "The host's Wrong button"}.get(
        button, f"Button {button + 1}"
    )


class Switches:
    def __init__(
        self,
        open_buttons: Callable[[Wiring], Buttons],
        arbiter: Arbiter,
        agenda: Timers,
        faults: Faults,
        watcher: Watcher,
        clock: Callable[[], Nanos],
    ) -> None:
        self.source: Buttons | None = None
        self.wiring = Wiring({})
        self.out_of_order: dict[Button, Fault] = {}
        self.before_close: Callable[[], None] = lambda: None
        self._open_buttons, self._arbiter, self._agenda, self._faults = open_buttons, arbiter, agenda, faults
        self._watcher, self._clock = watcher, clock
        self._muted: frozenset[Button] = frozenset()

    def connect(self, wiring: Wiring) -> None:
        self.close()
        self.wiring = wiring
        self._arbiter.forget_lines()
        self._agenda.cancel("buttons")
        try:
            self.source = self._open_buttons(wiring)
            self._read_levels(self.source)
        except HardwareFault as fault:
            self._fail(fault)
        else:
            self._faults.report("buttons", None)

    def close(self) -> None:
        if self.source:
            self.before_close()
            self.source.close()
        self.source, self._muted = None, frozenset()

    def read(self, now: Nanos) -> None:
        if self.source is None:
            return
        try:
            batch = self.source.read(now)
            if batch.lost:
                self._watcher.lost_events()
            for edge in batch.edges:
                self._feed(edge)
            if batch.lost:
                self._read_levels(self.source)
            if faults := self._arbiter.faults:
                chattering = {edge.button for edge in batch.edges if faults.get(edge.button) == "chattering"}
                if chattering - self._muted:
                    self._mute(self._muted | chattering)
                    self._agenda.at(now + MUTE, "unmute", partial(self._mute, frozenset()))
        except HardwareFault as fault:
            self._fail(fault)
            self._watcher.lost_buttons()

    def review(self) -> None:
        """Names each button that is stuck or chattering."""
        if self._arbiter.faults == self.out_of_order:
            return
        self.out_of_order = dict(self._arbiter.faults)
        named = " ".join(f"{button_label(button)} is {fault}." for button, fault in sorted(self.out_of_order.items()))
        self._faults.report("switch", f"{named} It is set aside until it behaves: check its wiring." if named else None)

    def push(self, button: Button, pressed: bool, window: Nanos = WIRED_WINDOW) -> None:
        """Works a button from a key or the admin page: through its mock pin, or beside its real one."""
        drive = getattr(self.source, "drive", None)
        if drive and button in self.wiring.buttons.values():
            drive(button, pressed, window)
        else:
            self._feed(Edge(button, self._clock(), pressed, window))

    def _feed(self, edge: Edge) -> None:
        self._arbiter.feed(edge)
        self._watcher.trace(edge)

    def _read_levels(self, source: Buttons) -> None:
        for button, pressed in source.pressed().items():
            line = self._arbiter.lines.get(button)
            if line is None or line.fault != "chattering":
                self._arbiter.reset_line(button, pressed, self._clock())

    def _mute(self, buttons: frozenset[Button]) -> None:
        if self.source is None:
            return
        try:
            self.source.mute(buttons)
            pressed = self.source.pressed()
        except HardwareFault as fault:
            self._fail(fault)
            return
        for button in self._muted - buttons:
            self._arbiter.lines[button].correct(pressed[button])
        self._muted = buttons

    def _fail(self, fault: HardwareFault) -> None:
        self.close()
        self._arbiter.forget_lines()
        self._faults.report("buttons", str(fault))
        self._agenda.at(self._clock() + RETRY, "buttons", partial(self.connect, self.wiring))
