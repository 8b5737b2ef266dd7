"""Makes the edges of buttons from the keys of one USB device."""

from collections.abc import Callable
from typing import NamedTuple

from appliance.inputs.usb.register import Known
from engine.timing.edge_filter import BURST_GAP, LEAST_CLOSED, LONG_AGO, QUIET_BEFORE
from engine.timing.signals import Edge
from engine.values import HOST_RIGHT, HOST_WRONG, MILLISECOND, Button, Nanos
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Batch, Buttons
from hardware.inputs.usb.keys import Keys, Stroke
from hardware.inputs.usb.survey import HANDSET_KEYS, Device

_HOST_KEYS = dict.fromkeys((106, 109, 21), HOST_RIGHT) | dict.fromkeys((105, 104, 49), HOST_WRONG)
"""Right is →, Page Down or Y, and Wrong is ←, Page Up or N, as in a browser and on a presentation clicker."""
_CTRL, _ALT, _F1_TO_F10 = {29, 97}, {56, 100}, range(59, 69)
_ONE_BLOW = 50 * MILLISECOND
"""A palm on a keyboard, or a button that types a shortcut or a word, takes one seat and gives no ruling."""
_RESTING = 250 * MILLISECOND
"""A key that has been down this long does not keep the same player's other keys from slapping."""


class _Held(NamedTuple):
    code: int
    since: Nanos


class UsbButtons(Buttons):
    """The buttons of one USB device. Where several keys are one button, the first to go down works it.

    A control is what one player holds: a key, a handset or the whole device. `number` gives a new one its button.
    """

    def __init__(
        self, keys: Keys, device: Device, known: Known, is_one_player: bool, number: Callable[[int], Button | None]
    ) -> None:
        self._keys, self._known, self._number = keys, known, number
        self._window, self._is_keyboard = device.window, device.kind == "keyboard"
        self._controls = {
            code: 0 if is_one_player else place // len(HANDSET_KEYS) if device.kind == "buzz" else code
            for place, code in enumerate(device.keys)
        }
        self._key_of = device.numbered_keys() if is_one_player or device.kind == "buzz" else {}
        self._host_keys = _HOST_KEYS if self._is_keyboard and not is_one_player else {}
        self._held: dict[Button, _Held] = {}
        self._down: set[int] = set()
        self._last_down = LONG_AGO

    def fileno(self) -> int | None:
        return self._keys.fileno()

    def read(self, now: Nanos) -> Batch:
        strokes = self._keys.read()
        if strokes is None:
            self._down = self._keys.held()
            let_go = [Stroke(held.code, now, False) for held in self._held.values() if held.code not in self._down]
            return Batch([edge for stroke in let_go for edge in self._release(stroke)], lost=True)
        return Batch([edge for stroke in strokes for edge in (self._press if stroke.down else self._release)(stroke)])

    def pressed(self) -> dict[Button, bool]:
        return {button: button in self._held for button in self._known.buttons.values()}

    def close(self) -> None:
        self._keys.close()

    def _press(self, stroke: Stroke) -> list[Edge]:
        code, at, _ = stroke
        if code in _F1_TO_F10 and self._down & _CTRL and self._down & _ALT:
            raise HardwareFault("Its owner wants the console.")
        self._down.add(code)
        button = self._button_of(stroke)
        if code not in self._host_keys:
            self._last_down = at
        held = None if button is None else self._held.get(button)
        if button is None or (held and at - held.since < _RESTING):
            return []
        self._held[button] = _Held(code, at)
        opening = [Edge(button, at - QUIET_BEFORE - BURST_GAP, False, self._window)] if held else []
        return [*opening, Edge(button, at, True, self._window, self._key_of.get(code, 0))]

    def _release(self, stroke: Stroke) -> list[Edge]:
        self._down.discard(stroke.code)
        for button, held in self._held.items():
            if held.code == stroke.code:
                del self._held[button]
                # Some buttons report the release straight after the press, which is no spike on a wire.
                return [Edge(button, max(stroke.at, held.since + LEAST_CLOSED), False, self._window)]
        return []

    def _button_of(self, stroke: Stroke) -> Button | None:
        is_same_blow = self._is_keyboard and stroke.at - self._last_down < _ONE_BLOW
        if stroke.code in self._host_keys:
            return None if is_same_blow else self._host_keys[stroke.code]
        control = self._controls.get(stroke.code)
        if control in self._known.buttons:
            return self._known.buttons[control]
        return None if control is None or is_same_blow else self._number(control)
