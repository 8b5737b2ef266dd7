"""Says what the box needs from any source of button edges, and finds further kinds of source by name."""

import pkgutil
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Protocol

from engine.timing.signals import Edge
from engine.values import Button, Nanos, Value

_BUILT_IN = ("buttons", "gpio", "mock", "usb")


class Wiring(Value, frozen=True):
    """The button that is on each BCM pin. A `normally_closed` switch opens when it is pressed."""

    buttons: Mapping[int, Button]
    normally_closed: frozenset[int] = frozenset()


class Batch(Value, frozen=True):
    """The edges of one read. If some were `lost`, the lines' levels must be read afresh."""

    edges: list[Edge]
    lost: bool = False


class Buttons(Protocol):
    """A source of edges. A subclass writes `read`, and whichever of the rest its device needs.

    Any member but `close` may raise `HardwareFault`: the box then says so, and keeps trying to open the source again.
    """

    def read(self, now: Nanos) -> Batch:
        """Returns every edge since the last call, each with its own dead-heat window. It never blocks."""

    def fileno(self) -> int | None:
        """Returns a descriptor that is readable when there are edges, if edges can come unasked."""
        return None

    def pressed(self) -> dict[Button, bool]:
        """Returns whether each button is down, if the device can tell."""
        return {}

    def mute(self, buttons: frozenset[Button]) -> None:
        """Stops reporting these buttons, and starts again with all others."""
        return

    def close(self) -> None:
        return


def further_kinds() -> list[str]:
    """Lists the kinds of button that a maker has added: modules in this folder with an `open_buttons(clock)`."""
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    return [module.name for module in modules if module.name not in _BUILT_IN]


def open_kind(name: str, clock: Callable[[], Nanos]) -> Buttons:
    buttons: Buttons = import_module(f"{__package__}.{name}").open_buttons(clock)
    return buttons
