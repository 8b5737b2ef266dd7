"""Matches each USB device that is plugged in to what is known of it, and reads it as a source of its own."""

import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypedDict

from msgspec import Struct

from appliance.inputs.source import RETRY, Feed, Source
from appliance.inputs.usb.buttons import UsbButtons
from appliance.inputs.usb.register import Known, Register, Use
from engine.values import MICROSECOND, Button, Nanos, NotFound
from hardware.fault import HardwareFault
from hardware.inputs.usb.bus import Bus
from hardware.inputs.usb.keys import Keys
from hardware.inputs.usb.lamps import lamp_of
from hardware.inputs.usb.survey import HANDSETS, Device, Kind


class UsbButton(TypedDict):
    button: Button
    name: str


class UsbEntry(TypedDict):
    """A device as the host sees it. `kind`, `use` and `window_us` are None while it is unplugged."""

    id: int
    name: str
    port: str
    kind: Kind | None
    use: Use | None
    window_us: int | None
    is_read: bool
    buttons: list[UsbButton]


class _Plug(Struct, eq=False):
    """A device that is plugged in.

    Once `given_back` to the console, it is left alone until it is plugged in or set again. A spare has the seats of
    the device that it `stands_in_for`.
    """

    device: Device
    known: Known
    source: Source | None = None
    is_opening: bool = False
    given_back: bool = False
    fault: str | None = None
    stands_in_for: Known | None = None


def _id_of(known: Known) -> int:
    return zlib.crc32(f"{known.model}\n{known.serial}\n{known.port}".encode())


class UsbDevices:
    """The USB devices of one box. With no `bus`, USB is switched off.

    `save` stores the register, and `taken` gives the buttons that are in the running game or wait for the next. Of the
    devices that are being read, it keeps the numbered `buttons`, the `kinds`, and the file of each of their `lamps`.
    `changed` is called when those have changed.
    """

    def __init__(
        self,
        feed: Feed,
        bus: Bus | None,
        register: Register,
        save: Callable[[], None],
        taken: Callable[[], set[Button]],
        changed: Callable[[], None],
    ) -> None:
        self.buttons: tuple[Button, ...] = ()
        self.kinds: set[Kind] = set()
        self.lamps: dict[Button, Path] = {}
        self.on_change = [changed]
        self._feed, self._runtime, self._bus, self._save, self._taken = feed, feed.runtime, bus, save, taken
        self._register = register if bus else Register()
        self._plugs: dict[str, _Plug] = {}

    def start(self) -> None:
        try:
            if self._bus:
                self._bus.watch(lambda devices: self._runtime.post(partial(self._found, devices)))
        except HardwareFault as fault:
            self._runtime.faults.report("usb", str(fault))

    def read(self, now: Nanos) -> None:
        for plug in self._plugs.values():
            if plug.source:
                plug.source.read(now)

    def devices(self) -> list[UsbEntry]:
        """Lists the devices that are plugged in or have seats waiting for them, in the order of their ports."""
        plugs = {plug.known: plug for plug in self._plugs.values()}
        waiting = (known for known in self._register.devices if known.buttons and known not in plugs)
        in_order = sorted((*plugs, *waiting), key=lambda known: (known.port, known.model))
        return [self._entry(known, plugs.get(known)) for known in in_order]

    def buttons_of(self, device_id: int) -> set[Button]:
        return set(self._named(device_id)[0].buttons.values())

    def reset(self, device_id: int, use: Use | None) -> None:
        """Forgets a device's seats. With no `use`, it is as if the device had never been seen."""
        known, plug = self._named(device_id)
        if plug:
            self._close(plug)
            plug.given_back = False
        self._register.forget(known)
        known.use = use
        if use:
            self._register.remember(known, self._plugged_in())
        self._save()
        self._open_all()
        self._changed()

    def _found(self, devices: list[Device]) -> None:
        folders = {device.folder for device in devices}
        for plug in [self._plugs.pop(folder) for folder in self._plugs.keys() - folders]:
            self._close(plug)
            self._call_up_spare(plug.known)
            if plug.known in self._register.devices:
                self._register.put_last(self._plugged_in())
                self._save()
        # Those in their own ports go first, or a twin might be taken for one of them that has moved.
        for is_moved in (False, True):
            for device in devices:
                if device.folder not in self._plugs and (known := self._recognise(device, is_moved)):
                    self._stand_down_spare(known)
                    self._plugs[device.folder] = _Plug(device, known)
                    if known in self._register.devices:
                        known.port = device.port
                        self._register.remember(known, self._plugged_in())
                        self._save()
        self._open_all()
        self._changed()

    def _call_up_spare(self, gone: Known) -> None:
        """Gives the seats of a device that has been pulled to one of its model that nobody is using."""
        taken = self._taken()
        twins = (plug for plug in self._plugs.values() if plug.source and plug.known.model == gone.model)
        spare = next((plug for plug in twins if taken.isdisjoint(plug.known.buttons.values())), None)
        if spare and not taken.isdisjoint(gone.buttons.values()):
            self._swap_seats(spare, gone)
            spare.stands_in_for = gone

    def _stand_down_spare(self, back: Known) -> None:
        """Gives a device its seats back if nobody has pressed its spare, since it was then only a loose plug."""
        for plug in self._plugs.values():
            if plug.stands_in_for is back:
                plug.stands_in_for = None
                if not self._feed.ever_pressed(plug.known.buttons.values()):
                    self._swap_seats(plug, back)

    def _swap_seats(self, plug: _Plug, other: Known) -> None:
        self._close(plug)
        plug.known.buttons, other.buttons = other.buttons, plug.known.buttons
        self._register.remember(plug.known, self._plugged_in())

    def _recognise(self, device: Device, is_moved: bool) -> Known | None:
        """Finds what is known of a device. In a new port, it is taken for the last of its model to have gone."""
        here, identity = self._plugged_in(), (device.model, device.serial)
        missing = [one for one in self._register.devices if one not in here and (one.model, one.serial) == identity]
        if not is_moved:
            return next((known for known in missing if known.port == device.port), None)
        return missing[-1] if missing else Known(device.name, device.model, device.serial, device.port)

    def _use_of(self, plug: _Plug) -> Use:
        kind = plug.device.kind
        is_spared = plug.device.points or (kind == "keyboard" and self._bus and self._bus.spares_keyboards)
        return plug.known.use or ("off" if is_spared else "one" if kind == "gamepad" else "each")

    def _wants_opening(self, plug: _Plug) -> bool:
        return not (plug.source or plug.given_back) and self._use_of(plug) != "off"

    def _open_all(self) -> None:
        for plug in self._plugs.values():
            if self._bus and self._wants_opening(plug) and not plug.is_opening:
                plug.is_opening = True
                self._bus.open(plug.device, partial(self._post_opened, plug))

    def _post_opened(self, plug: _Plug, keys: Keys | HardwareFault) -> None:
        self._runtime.post(partial(self._opened, plug, keys))

    def _opened(self, plug: _Plug, keys: Keys | HardwareFault) -> None:
        plug.is_opening = False
        if isinstance(keys, HardwareFault):
            plug.fault = str(keys)
            self._runtime.timers.at(self._runtime.clock() + RETRY, "usb", self._try_again, keep_earlier=True)
        elif plug in self._plugs.values() and self._wants_opening(plug):
            self._begin_reading(plug, keys)
        else:
            keys.close()

    def _begin_reading(self, plug: _Plug, keys: Keys) -> None:
        """Numbers handsets and pads at once. Any other key may have nothing behind it, and waits for a slap."""
        device, is_one_player = plug.device, self._use_of(plug) == "one"
        for control in range(1 if is_one_player else HANDSETS if device.kind == "buzz" else 0):
            if control not in plug.known.buttons:
                self._number(plug, control)
        buttons = UsbButtons(keys, device, plug.known, is_one_player, partial(self._number, plug))
        plug.fault = None
        plug.source = Source(device.folder, lambda: buttons, self._feed, device.window, partial(self._gone, plug))
        plug.source.connect()
        self._changed()

    def _try_again(self) -> None:
        """Reports a fault and retries. It waited, since a new device is refused until udev sets its permissions."""
        self._report()
        self._open_all()

    def _report(self) -> None:
        faults = (plug.fault for plug in self._plugs.values() if plug.fault and self._wants_opening(plug))
        self._runtime.faults.report("usb", next(faults, None))

    def _number(self, plug: _Plug, control: int) -> Button | None:
        self._register.remember(plug.known, self._plugged_in())
        button = self._register.number(plug.known, control, self._plugged_in())
        self._save()
        self._changed()
        return button

    def _gone(self, plug: _Plug) -> None:
        plug.source, plug.given_back = None, True  # if it was pulled, the plug itself is about to go
        self._changed()

    def _close(self, plug: _Plug) -> None:
        if plug.source:
            plug.source.close()
        plug.source = None

    def _changed(self) -> None:
        working = [plug for plug in self._plugs.values() if plug.source]
        self.buttons = tuple(sorted(button for plug in working for button in plug.known.buttons.values()))
        self.kinds = {plug.device.kind for plug in working}
        self.lamps = {
            button: lamp_of(plug.device, handset)
            for plug in working
            if plug.device.kind == "buzz"
            for handset, button in plug.known.buttons.items()
        }
        if "usb" in self._runtime.faults.all:
            self._report()
        self._runtime.redraw()
        for tell in self.on_change:
            tell()

    def _plugged_in(self) -> set[Known]:
        return {plug.known for plug in self._plugs.values()}

    def _named(self, device_id: int) -> tuple[Known, _Plug | None]:
        plugs = {plug.known: plug for plug in self._plugs.values()}
        for known in (*plugs, *self._register.devices):
            if _id_of(known) == device_id:
                return known, plugs.get(known)
        raise NotFound("there is no such USB device")

    def _entry(self, known: Known, plug: _Plug | None) -> UsbEntry:
        return UsbEntry(
            id=_id_of(known),
            name=known.name,
            port=known.port.rpartition("-")[2],
            kind=plug.device.kind if plug else None,
            use=self._use_of(plug) if plug else None,
            window_us=plug.device.window // MICROSECOND if plug else None,
            is_read=bool(plug and plug.source),
            buttons=[UsbButton(button=b, name=self._register.name_of(b)) for b in sorted(known.buttons.values())],
        )
