"""Looks after one source of buttons: reads it, mutes a line that chatters, and opens it again after a fault."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeAlias

from appliance.runtime import Runtime
from engine.timing.arbiter import Arbiter
from engine.timing.signals import WIRED_WINDOW, Edge
from engine.values import MILLISECOND, SECOND, Button, Nanos
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Buttons

RETRY = 2 * SECOND
MUTE = 1500 * MILLISECOND
"""Shorter than the calm that clears a chattering line, so that one that still chatters stays set aside."""

Watch: TypeAlias = Callable[[Buttons], Callable[[], None]]
"""Has the box woken when these buttons have edges, and gives the function that stops that."""


def unwatched(buttons: Buttons) -> Callable[[], None]:
    return lambda: None


class Listener(Protocol):
    """Who is told of what the arbiter does not pass on."""

    def trace(self, edge: Edge) -> None: ...

    def lost_events(self) -> None: ...

    def lost_buttons(self, buttons: frozenset[Button]) -> None: ...


class Source:
    """`name` is the part that its faults are reported under. `device` is None while it is closed or broken.

    `window` is its buttons' dead-heat window before their first edge. With `gone`, a fault is only told to that.
    """

    def __init__(
        self,
        name: str,
        open_device: Callable[[], Buttons],
        arbiter: Arbiter,
        runtime: Runtime,
        listener: Listener,
        watch: Watch,
        window: Nanos = WIRED_WINDOW,
        gone: Callable[[], None] | None = None,
    ) -> None:
        self.device: Buttons | None = None
        self.has_opened = False
        self._window, self._gone = window, gone
        self._name, self._open_device, self._watch = name, open_device, watch
        self._arbiter, self._runtime, self._listener = arbiter, runtime, listener
        self._stop_watching: Callable[[], None] = lambda: None
        self._buttons: set[Button] = set()
        self._muted: frozenset[Button] = frozenset()

    def connect(self) -> None:
        self.close()
        try:
            self.device = self._open_device()
            self._stop_watching = self._watch(self.device)
            self._read_levels(self.device)
        except HardwareFault as fault:
            self._fail(fault)
        else:
            self.has_opened = True
            self._runtime.faults.report(self._name, None)

    def close(self) -> None:
        for timer in ("retry", "unmute"):
            self._runtime.timers.cancel((self._name, timer))
        if self.device:
            self._stop_watching()
            self.device.close()
        for button in self._buttons:  # or one that was down would stay held for ever
            self._arbiter.reset_line(button, False, self._runtime.clock())
        self._arbiter.forget_lines(self._buttons)
        self.device, self._buttons, self._muted = None, set(), frozenset()

    def read(self, now: Nanos) -> None:
        if self.device is None:
            return
        try:
            batch = self.device.read(now)
            if batch.lost:
                self._listener.lost_events()
            for edge in batch.edges:
                self._buttons.add(edge.button)
                self.feed(edge)
            if batch.lost:
                self._read_levels(self.device)
            if faults := self._arbiter.faults:
                chattering = {edge.button for edge in batch.edges if faults.get(edge.button) == "chattering"}
                if chattering - self._muted:
                    self._runtime.after(MUTE, (self._name, "unmute"), partial(self._mute, frozenset()))
                    self._mute(self._muted | chattering)
        except HardwareFault as fault:
            self._fail(fault)

    def feed(self, edge: Edge) -> None:
        self._arbiter.feed(edge)
        self._listener.trace(edge)

    def _read_levels(self, device: Buttons) -> None:
        for button, pressed in device.pressed().items():
            self._buttons.add(button)
            line = self._arbiter.lines.get(button)
            if line is None or line.fault != "chattering":
                self._arbiter.reset_line(button, pressed, self._runtime.clock(), self._window)

    def _mute(self, buttons: frozenset[Button]) -> None:
        if self.device is None:
            return
        try:
            self.device.mute(buttons)
            pressed = self.device.pressed()
        except HardwareFault as fault:
            self._fail(fault)
            return
        for button in (self._muted - buttons) & pressed.keys() & self._arbiter.lines.keys():
            self._arbiter.lines[button].correct(pressed[button])
        self._muted = buttons

    def _fail(self, fault: HardwareFault) -> None:
        lost = frozenset(self._buttons)
        self.close()
        if self._gone:
            self._gone()
            return
        self._runtime.faults.report(self._name, str(fault))
        self._runtime.after(RETRY, (self._name, "retry"), self.connect)
        self._listener.lost_buttons(lost)
