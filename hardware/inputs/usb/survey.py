"""Finds the input devices that could be buzzers. It reads sysfs alone, so nothing is opened or disturbed."""

import re
import struct
from collections import Counter
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.timing.signals import KEY_WINDOW
from engine.values import MICROSECOND, MILLISECOND, Nanos, Value

SYSFS = Path("/sys/class/input")
MOST_DEVICES = 64
HANDSETS = 4
HANDSET_KEYS = (0, 4, 3, 2, 1)
"""The keys of a Buzz handset, in the order of their codes in hid-sony: red, yellow, green, orange and blue."""
Kind: TypeAlias = Literal["buzz", "gamepad", "encoder", "keyboard"]

# The numbers are those of linux/input.h and linux/input-event-codes.h.
_USB, _BLUETOOTH = 3, 5
_TYPING_KEYS = frozenset({*range(1, 113), *range(117, 128), *range(183, 195)})
"""The keys from Esc to the keypad, and F13 to F24. Those for volume and power are left out."""
_PUSH_BUTTONS = frozenset({*range(0x100, 0x110), *range(0x120, 0x140), *range(0x2C0, 0x2E8)})
_BTN_JOYSTICK, _BTN_GAMEPAD = 0x120, 0x130
_POINTING = frozenset({0x110, 0x140, 0x14A})
"""The codes of a mouse's left button, a pen and a touch."""
_BUZZ_MODELS = ("054c:0002", "054c:1000")
_SIDE_SHOWS = (" Consumer Control", " System Control")
"""The kernel's names for the media keys of a keyboard, a headset or a speaker, which claim some typing keys too."""
_BLUETOOTH_INTERVAL = 15 * MILLISECOND
_LONGEST_INTERVAL = 255 * MILLISECOND


class Device(Value, frozen=True, kw_only=True):
    """One event node. `folder` is its place in sysfs, which is new each time that it is plugged in.

    `model` is the same for the same part of the same product. `keys` are the codes that could be buzzers. It `points`
    if it is a mouse or touchpad as well.
    """

    folder: str
    node: str
    name: str
    model: str
    serial: str
    port: str
    kind: Kind
    keys: tuple[int, ...]
    points: bool
    interval: Nanos

    @property
    def window(self) -> Nanos:
        """The dead-heat window. A press waits for the next poll, and that may fall anywhere in its frame."""
        return self.interval + min(self.interval, MILLISECOND)

    def numbered_keys(self) -> dict[int, int]:
        """Maps codes to the `key` of a press, for one player's handset or pad. A pad lists its face buttons first."""
        if self.kind == "buzz":
            return dict(zip(self.keys, cycle(HANDSET_KEYS)))
        buttons = [] if self.kind == "keyboard" else [code for code in self.keys if code >= _BTN_JOYSTICK]
        return {code: key for key, code in enumerate(buttons[:4], 1)}


def survey(sysfs: Path = SYSFS) -> list[Device]:
    """Lists devices in the order in which they came. A Pi's power button and HDMI's remote are on other buses."""
    devices = []
    for event in sysfs.glob("event*"):
        with suppress(OSError):  # it is on its way in or out, which will be heard of
            if device := _describe(event):
                devices.append(device)
    devices.sort(key=lambda device: int(Path(device.folder).name.removeprefix("input")))
    twins = Counter[tuple[str, str, str]]()
    for place, device in enumerate(devices):  # an encoder for two players is two nodes that look the same
        twins[identity := (device.model, device.serial, device.port)] += 1
        if twins[identity] > 1:
            devices[place] = replace(device, model=f"{device.model} #{twins[identity]}")
    return devices[:MOST_DEVICES]


def _describe(event: Path) -> Device | None:
    folder = (event / "device").resolve(strict=True)

    def text(name: str) -> str:
        return " ".join((folder / name).read_text(errors="replace").split())

    bus, name, able = int(text("id/bustype"), 16), text("name"), _codes(text("capabilities/key"))
    keys = able & (_TYPING_KEYS | _PUSH_BUTTONS)
    is_pointer = not able.isdisjoint(_POINTING)
    if bus not in (_USB, _BLUETOOTH) or name.endswith(_SIDE_SHOWS) or not (keys & _TYPING_KEYS if is_pointer else keys):
        return None
    product = f"{text('id/vendor')}:{text('id/product')}"
    port, _, interface = text("phys").partition("/")
    return Device(
        folder=str(folder),
        node=f"/dev/input/{event.name}",
        name=name or product,
        model=f"{product} {name} {interface}",
        serial=text("uniq"),
        port=port,
        kind=_kind(product, name, keys),
        keys=tuple(sorted(keys)),
        points=is_pointer,
        interval=_polling_interval(folder) if bus == _USB else _BLUETOOTH_INTERVAL,
    )


def _codes(bitmap: str) -> frozenset[int]:
    """Decodes a bitmap, which sysfs gives as machine words in hex with the highest first."""
    width = 8 * struct.calcsize("l")
    words = [int(word, 16) for word in reversed(bitmap.split())]
    return frozenset(n * width + bit for n, word in enumerate(words) if word for bit in range(width) if word >> bit & 1)


def _kind(product: str, name: str, keys: frozenset[int]) -> Kind:
    """Guesses the kind. Cheap pads call themselves joysticks, as encoders do, and some encoders say they are pads."""
    if product in _BUZZ_MODELS:
        return "buzz"
    if keys.isdisjoint(_PUSH_BUTTONS) or len(keys & _TYPING_KEYS) > len(keys & _PUSH_BUTTONS):
        return "keyboard"
    if re.search("arcade|encoder", name, re.IGNORECASE):
        return "encoder"
    return "gamepad" if _BTN_GAMEPAD in keys or re.search("(game|joy) ?pad", name, re.IGNORECASE) else "encoder"


def _polling_interval(folder: Path) -> Nanos:
    """Reads the interval that a device's endpoint asks for. A host controller may poll sooner, but never later."""
    for parent in folder.parents:
        _expect_endpoints(parent)
        for endpoint in sorted(parent.glob("ep_8?")):
            if (endpoint / "type").read_text().strip() == "Interrupt":
                text = (endpoint / "interval").read_text().strip()
                interval = int(text[:-2]) * (MILLISECOND if text.endswith("ms") else MICROSECOND)
                return min(interval, _LONGEST_INTERVAL) or KEY_WINDOW
    return KEY_WINDOW


def _expect_endpoints(folder: Path) -> None:
    """Fails until an interface's endpoints are listed, which is after its driver has announced the input device."""
    count = folder / "bNumEndpoints"
    if count.exists() and len(list(folder.glob("ep_??"))) < int(count.read_text(), 16):
        raise FileNotFoundError(f"{folder} has not listed its endpoints yet")
