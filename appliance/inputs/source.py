"""Looks after one source of buttons: reads it, mutes a line that chatters, and opens it again after a fault."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import partial
from typing import Protocol, TypeAlias

from appliance.runtime import Runtime
from engine.timing.arbiter import Arbiter
from engine.timing.signals import WIRED_WINDOW, Edge
from engine.values import MILLISECOND, SECOND, Button, Nanos, Value
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Buttons

RETRY = 2 * SECOND
MUTE = 1500 * MILLISECOND
"""A muting ends before the calm that clears a chattering line, so one that still chatters stays unavailable."""

Watch: TypeAlias = Callable[[Buttons], Callable[[], None]]
"""A function that has the box woken when these buttons have edges, and returns the function that stops that."""


def unwatched(buttons: Buttons) -> Callable[[], None]:
    return lambda: None


class Listener(Protocol):
    """Hears what the arbiter does not pass on."""

    def trace(self, edge: Edge) -> None: ...

    def lost_events(self) -> None: ...

    def lost_buttons(self, buttons: frozenset[Button]) -> None: ...


class Feed(Value, frozen=True):
    """The parts of the box that every source of buttons feeds."""

    arbiter: Arbiter
    runtime: Runtime
    listener: Listener
    watch: Watch

    def take(self, edge: Edge) -> None:
        self.arbiter.feed(edge)
        self.listener.trace(edge)

    def ever_pressed(self, buttons: Iterable[Button]) -> set[Button]:
        """Returns those of these buttons that have been pressed since their source was opened."""
        return {line.button for line in map(self.arbiter.lines.get, buttons) if line and line.health().presses}


class Source:
    """One device with buttons, whose faults are reported under `name`. `device` is None while it is closed or broken.

    `window` is its buttons' dead-heat window before their first edge. If there is a `gone`, a fault only calls that.
    """

    def __init__(
        self,
        name: str,
        open_device: Callable[[], Buttons],
        feed: Feed,
        window: Nanos = WIRED_WINDOW,
        gone: Callable[[], None] | None = None,
    ) -> None:
        self.device: Buttons | None = None
        self.has_opened = False
        self._name, self._open_device, self._window, self._gone = name, open_device, window, gone
        self._feed, self._arbiter, self._runtime = feed, feed.arbiter, feed.runtime
        self._opened = ExitStack()
        self._buttons: set[Button] = set()
        self._muted: frozenset[Button] = frozenset()

    def connect(self) -> None:
        self.close()
        try:
            self.device = self._opened.enter_context(closing(self._open_device()))
            self._opened.callback(self._feed.watch(self.device))
            self._read_levels(self.device)
        except HardwareFault as fault:
            self._fail(fault)
        else:
            self.has_opened = True
            self._runtime.faults.report(self._name, None)

    def close(self) -> None:
        for timer in ("retry", "unmute"):
            self._runtime.timers.cancel((self._name, timer))
        self._opened.close()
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
                self._feed.listener.lost_events()
            for edge in batch.edges:
                self._buttons.add(edge.button)
                self._feed.take(edge)
            if batch.lost:
                self._read_levels(self.device)
            if faults := self._arbiter.faults:
                chattering = {edge.button for edge in batch.edges if faults.get(edge.button) == "chattering"}
                if chattering - self._muted:
                    self._runtime.after(MUTE, (self._name, "unmute"), partial(self._mute, frozenset()))
                    self._mute(self._muted | chattering)
        except HardwareFault as fault:
            self._fail(fault)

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
        self._feed.listener.lost_buttons(lost)
