"""Reads real buttons, with the timestamps that the kernel took in the interrupt."""

import os
from collections.abc import Iterable

import gpiod
from gpiod.line import Bias, Clock, Direction, Value
from gpiod.line import Edge as Detection

from engine.timing.signals import Edge
from engine.values import MICROSECOND, MILLISECOND, Button, Nanos
from hardware.chip import CONSUMER, open_chip, request_fault
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Batch, Wiring

BUFFER = 1024
_CHECK_AFTER = 1 * MILLISECOND
_CLOSING = gpiod.EdgeEvent.Type.RISING_EDGE
_GONE = "The GPIO chip has gone away. The box keeps looking for it; if it stays away, restart the Pi."


class KernelButtons:
    """The wired buttons. All their lines are in one request, so that their edges share one queue.

    The kernel's debounce is not used, since it would favour clean switches.
    """

    def __init__(self, wiring: Wiring, label: str | None = None) -> None:
        self._wiring = wiring
        with open_chip(label) as chip:
            try:
                self._request = chip.request_lines(self._config(frozenset()), CONSUMER, event_buffer_size=BUFFER)
            except (OSError, ValueError) as error:
                raise request_fault(chip, wiring.buttons, error) from None
        os.set_blocking(self._request.fd, False)
        self._seqno: dict[int, int] = {}
        self._unchecked: dict[int, Edge] = {}

    def fileno(self) -> int:
        return self._request.fd

    def read(self, now: Nanos) -> Batch:
        try:
            quiet = [pin for pin, edge in self._unchecked.items() if now - edge.at >= _CHECK_AFTER]
            levels = dict(zip(quiet, self._request.get_values(quiet), strict=True)) if quiet else {}
            events = self._request.read_edge_events(BUFFER)
        except BlockingIOError:
            events = []
        except OSError:
            raise HardwareFault(_GONE) from None
        edges, lost = [], len(events) == BUFFER
        for event in events:
            pin = event.line_offset
            # The request's own seqno is taken in the interrupt, so it can arrive out of order; the line's cannot.
            lost |= event.line_seqno > self._seqno.get(pin, 0) + 1
            self._seqno[pin] = event.line_seqno
            at = event.timestamp_ns // MICROSECOND * MICROSECOND
            edges.append(edge := Edge(self._wiring.buttons[pin], at, event.event_type is _CLOSING))
            self._unchecked[pin] = edge
            levels.pop(pin, None)
        # An edge that falls while the line's interrupt is masked is never reported.
        for pin, level in levels.items():
            last = self._unchecked.pop(pin)
            if last.closed != (level is Value.ACTIVE):
                edges.append(Edge(last.button, last.at, not last.closed))
        return Batch(edges, lost)

    def pressed(self) -> dict[Button, bool]:
        buttons = self._wiring.buttons
        try:
            levels = self._request.get_values(list(buttons))
        except OSError:
            raise HardwareFault(_GONE) from None
        return {button: level is Value.ACTIVE for button, level in zip(buttons.values(), levels, strict=True)}

    def mute(self, buttons: frozenset[Button]) -> None:
        try:
            self._request.reconfigure_lines(self._config(buttons))
        except OSError:
            raise HardwareFault(_GONE) from None

    def close(self) -> None:
        self._request.release()

    def _config(self, muted: frozenset[Button]) -> dict[Iterable[int | str] | int | str, gpiod.LineSettings | None]:
        return {
            pin: gpiod.LineSettings(
                direction=Direction.INPUT,
                edge_detection=Detection.NONE if button in muted else Detection.BOTH,
                bias=Bias.PULL_UP,
                active_low=pin not in self._wiring.normally_closed,
                event_clock=Clock.MONOTONIC,
            )
            for pin, button in self._wiring.buttons.items()
        }
