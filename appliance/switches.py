"""Looks after the wired buttons: reads them, reopens them after a fault, and sets a bad one aside."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Protocol

from appliance.agenda import Agenda
from appliance.faults import Faults
from engine.arbiter import Arbiter
from engine.edge_filter import QUIET_BEFORE, REST, Fault
from engine.signals import KEY_WINDOW, WIRED_WINDOW, Edge
from engine.values import HOST_RIGHT, HOST_WRONG, MILLISECOND, SECOND, Button, Nanos
from hardware.buttons import Buttons, HardwareFault, Wiring

RETRY = 2 * SECOND
MUTE = 1500 * MILLISECOND
"""Shorter than the calm that clears a chattering line, so that one that still chatters stays set aside."""
SHORTEST_KEY = 3 * MILLISECOND
TAP = 30 * MILLISECOND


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
        agenda: Agenda,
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
        self._key_held_until: dict[Button, Nanos] = {}
        self._taps: dict[Button, deque[tuple[Nanos, Callable[[], object]]]] = {}
        self._free_at: dict[Button, Nanos] = {}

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

    def key(self, button: Button, down: bool) -> None:
        """A busy browser can send a key's down and up together, which the filter would take for noise."""
        now = self._clock()
        if down:
            self._key_held_until[button] = now + SHORTEST_KEY
            self._agenda.cancel(("key", button))
        elif now < (until := self._key_held_until.get(button, now)):
            self._agenda.at(until, ("key", button), partial(self.push, button, False, KEY_WINDOW))
            return
        self.push(button, down, KEY_WINDOW)

    def tap(self, button: Button, hold: Nanos, done: Callable[[], object]) -> None:
        """One press and release. Taps of one button queue up, so that each is a press of its own."""
        waiting = self._taps.setdefault(button, deque())
        waiting.append((hold, done))
        if len(waiting) == 1:
            self._next_tap(button)

    def _next_tap(self, button: Button) -> None:
        waiting, key = self._taps[button], object()
        hold, done = waiting[0]

        def press() -> None:
            self.push(button, True)
            self._agenda.at(self._clock() + hold, key, release)

        def release() -> None:
            self.push(button, False)
            # Counted from the release itself, however late that ran: with less rest, a run of taps is chatter.
            self._free_at[button] = self._clock() + REST
            self._agenda.at(self._clock() + QUIET_BEFORE + MILLISECOND, key, done)
            waiting.popleft()
            if waiting:
                self._next_tap(button)

        self._agenda.at(max(self._clock(), self._free_at.get(button, 0)), key, press)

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
