"""What the box needs from any source of button edges."""

import pkgutil
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Protocol, runtime_checkable

from engine.timing.signals import Edge
from engine.values import Button, Nanos, Value


class Wiring(Value, frozen=True):
    """The button on each BCM pin. A `normally_closed` switch opens when it is pressed."""

    buttons: Mapping[int, Button]
    normally_closed: frozenset[int] = frozenset()


class Batch(Value, frozen=True):
    """With `lost`, some edges are missing, and the lines must be read afresh."""

    edges: list[Edge]
    lost: bool = False


class Buttons(Protocol):
    """A source of edges. A subclass writes `read`, and whichever of the rest its device needs.

    Any member but `close` may raise `HardwareFault`: the box then says so, and keeps trying to open the source again.
    """

    def read(self, now: Nanos) -> Batch:
        """Every edge since the last call, each with its own dead-heat window. It never blocks."""

    def fileno(self) -> int | None:
        """A descriptor that is readable when there are edges, if edges can come unasked."""
        return None

    def pressed(self) -> dict[Button, bool]:
        """The level of each button, if the device can tell."""
        return {}

    def mute(self, buttons: frozenset[Button]) -> None:
        """Stops reporting these buttons, and starts again with all others."""
        return

    def close(self) -> None:
        return


@runtime_checkable
class Drivable(Protocol):
    """Buttons that the box can push by itself."""

    def drive(self, button: Button, pressed: bool, window: Nanos, key: int) -> None: ...


_ALWAYS_THERE = ("buttons", "gpio", "mock", "usb")


def further_kinds() -> list[str]:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    return [module.name for module in modules if module.name not in _ALWAYS_THERE]


def open_kind(name: str, clock: Callable[[], Nanos]) -> Buttons:
    buttons: Buttons = import_module(f"{__package__}.{name}").open_buttons(clock)
    return buttons
