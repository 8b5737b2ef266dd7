"""What a box needs from the machine that it runs on. Tests give it a virtual one."""

from collections.abc import Callable

from msgspec import Struct

from appliance.inputs.source import Watch, unwatched
from engine.values import Nanos, NotNow
from hardware.inputs.buttons import Buttons, Wiring
from hardware.inputs.usb.bus import Bus


class Platform(Struct, frozen=True, kw_only=True):
    """`post` queues a task for the box's thread, after which the box takes a step. Any thread may call it."""

    clock: Callable[[], Nanos]
    post: Callable[[Callable[[], object]], None]
    open_buttons: Callable[[Wiring], Buttons]
    held_pins: Callable[[], set[int]] = set
    address: Callable[[], str] = str
    is_clock_set: Callable[[], bool] = lambda: True
    power_off: Callable[[], None] | None = None
    simulated: bool = False
    installed: bool = False
    watch: Watch = unwatched
    usb: Bus | None = None

    def switch_off(self) -> None:
        if self.power_off is None:
            raise NotNow("only an installed box can switch its machine off")
        self.power_off()
