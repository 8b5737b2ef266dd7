"""What the box needs from any source of button edges."""

from collections.abc import Mapping
from typing import Protocol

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
    def fileno(self) -> int | None:
        """A descriptor that is readable when there are edges, if edges can come unasked."""

    def read(self, now: Nanos) -> Batch:
        """Every edge since the last call. It never blocks."""

    def pressed(self) -> dict[Button, bool]: ...

    def mute(self, buttons: frozenset[Button]) -> None:
        """Stops reporting these buttons, and starts again with all others."""

    def close(self) -> None: ...
