"""The released `Switches`, `Fingers` and `Driver`."""

from collections.abc import Callable
from typing import Any, Protocol, Self

from appliance.box import loop
from appliance.clock import clock
from appliance.faults import Faults
from appliance.inputs.inputs import Inputs
from appliance.inputs.virtual import VirtualButtons
from appliance.released.parts import kept_by
from appliance.runtime import Runtime
from appliance.timers import Timers
from engine.timing.arbiter import Arbiter
from engine.timing.signals import WIRED_WINDOW, Edge
from engine.values import Button, Nanos
from hardware.inputs.buttons import Buttons, Wiring


class Watcher(Protocol):
    def trace(self, edge: Edge) -> None: ...

    def lost_events(self) -> None: ...

    def lost_buttons(self) -> None: ...


class _WatcherAsListener:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher

    def trace(self, edge: Edge) -> None:
        self._watcher.trace(edge)

    def lost_events(self) -> None:
        self._watcher.lost_events()

    def lost_buttons(self, buttons: frozenset[Button]) -> None:
        if buttons:  # with none, they could not be opened in the first place
            self._watcher.lost_buttons()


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
        runtime = Runtime(clock, post=lambda task: None)
        runtime.timers, runtime.faults = agenda, faults
        self._use(Inputs(open_buttons, (), arbiter, runtime, _WatcherAsListener(watcher)))

    @classmethod
    def over(cls, inputs: Inputs) -> Self:
        switches = cls.__new__(cls)
        switches._use(inputs)
        return switches

    def _use(self, inputs: Inputs) -> None:
        self._inputs, watch = inputs, inputs.wired.watch
        self.before_close: Callable[[], None] = lambda: None

        def watch_and_tell(buttons: Buttons) -> Callable[[], None]:
            stop_watching = watch(buttons)

            def stop() -> None:
                stop_watching()
                self.before_close()

            return stop

        inputs.wired.watch = watch_and_tell

    source, wiring = kept_by("_inputs.wired.device"), kept_by("_inputs.wiring")
    out_of_order = kept_by("_inputs.out_of_order")

    def connect(self, wiring: Wiring) -> None:
        self._inputs.connect(wiring)

    def close(self) -> None:
        self._inputs.close()

    def read(self, now: Nanos) -> None:
        self._inputs.read(now)

    def review(self) -> None:
        self._inputs.review()

    def push(self, button: Button, pressed: bool, window: Nanos = WIRED_WINDOW) -> None:
        self._inputs.push(button, pressed, window)


class Fingers(VirtualButtons):
    def __init__(self, push: Callable[[Button, bool, Nanos], None], agenda: Timers, clock: Callable[[], Nanos]) -> None:
        super().__init__(push, agenda, clock)


class Driver(loop.Driver):
    """It also opens the box's buttons, and finds out for itself when to watch them."""

    def drive(self, box: Any) -> None:
        box.switches.connect(box.config.pins.wiring())
        super().drive(_Watched(box, self.watch))


class _Watched:
    def __init__(self, box: Any, watch: Callable[[Buttons], Callable[[], None]]) -> None:
        self._box, self._watch = box, watch
        self._source: Buttons | None = None

    def step(self) -> None:
        switches = self._box.switches
        self._box.step()
        if switches.source is not self._source:
            self._source = switches.source
            switches.before_close = self._watch(switches.source) if switches.source else lambda: None

    def due(self) -> Nanos | None:
        box = self._box
        return clock() if box.floor.changed and not box.awaited else box.due()
