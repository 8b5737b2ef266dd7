"""Remembers the numbers and names of USB buttons, so that a device finds its seats again."""

from collections.abc import Container
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.values import FIRST_PHONE, FIRST_USB, Button
from engine.wording import add_section, say

Use: TypeAlias = Literal["each", "one", "off"]
"""What a device is used as: a player for each button or handset, one player for all of it, or no buzzer."""
_UsbButton: TypeAlias = Annotated[int, Meta(ge=FIRST_USB, lt=FIRST_PHONE)]
MOST_REMEMBERED = 200

add_section(
    "usb",
    {
        "names": "Bongo Clover Dizzy Fudge Gizmo Hazel Inky Jumble Kiwi Lolly Maple Nugget Otto Pebble Radar Scout"
        " Toffee Velvet Widget Yoyo Acorn Bramble Cosmo Doodle Ember Fable Gumbo Juno Marble Nacho Peanut",
        "button": "USB button {number}",
        "unplugged": "“{name}” is unplugged. Plug it in again, or carry on without it.",
        "several-unplugged": "{count} devices are unplugged ({names}). Plug them in again, or carry on without them.",
    },
)


class Known(Struct, eq=False):
    """A device that has been slapped or set. `buttons` is by key code, by handset, or has only 0 for the whole."""

    name: str
    model: str
    serial: str
    port: str
    use: Use | None = None
    buttons: dict[int, _UsbButton] = {}


class Register(Struct):
    """The stored list of `devices`, with the one that has been away longest first.

    `names` are those that the host has given. `wired` are the buttons on pins that have ever been pressed.
    """

    devices: list[Known] = []
    names: dict[Button, str] = {}
    wired: set[Button] = set()

    @property
    def buttons(self) -> set[Button]:
        return {button for known in self.devices for button in known.buttons.values()}

    def name_of(self, button: Button) -> str:
        names = say("usb.names").split()
        laps, place = divmod(button - FIRST_USB, len(names))
        return self.names.get(button) or (f"{names[place]} {laps + 1}" if laps else names[place])

    def remember(self, known: Known, plugged_in: Container[Known]) -> None:
        self.devices = [*(other for other in self.devices if other is not known), known]
        if len(self.devices) > MOST_REMEMBERED:
            self.forget(next(other for other in self.devices if other not in plugged_in))

    def put_last(self, plugged_in: Container[Known]) -> None:
        self.devices.sort(key=lambda known: known in plugged_in)

    def number(self, known: Known, control: int, plugged_in: Container[Known]) -> Button | None:
        """Gives a control the lowest free number. If none is free, the device that has been away longest goes."""
        while not (free := set(range(FIRST_USB, FIRST_PHONE)) - self.buttons):
            away = next((other for other in self.devices if other not in plugged_in), None)
            if away is None:
                return None
            self.forget(away)
        known.buttons[control] = min(free)
        return known.buttons[control]

    def forget(self, known: Known) -> None:
        for button in known.buttons.values():
            self.names.pop(button, None)
        known.buttons = {}
        self.devices = [other for other in self.devices if other is not known]
