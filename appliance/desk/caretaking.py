"""The box itself: its settings, its phones, its wiring and its health."""

import io
from contextlib import closing
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from appliance.config import Hours, Names, Volume, Wifi, check_game_settings
from appliance.desk.call import OK, Call
from appliance.inputs.wizard import Wizard, free_pins
from appliance.preferences import wired_name
from engine.ports import Download
from engine.values import Name, NotFound, NotNow, Refused, Value, check_name
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Wiring
from hardware.sound.tunes import TUNES, wav


class SettingsForm(Value, frozen=True):
    names: Names | None = None
    game: dict[str, Any] | None = None
    volume: Volume | None = None
    quiet_hours: Hours | None = None


class RoomForm(Value, frozen=True):
    locked: bool


class PhoneForm(Value, frozen=True):
    name: Name


class SeatForm(Value, frozen=True):
    button: Annotated[int, Meta(ge=0)]
    seated: bool


class WizardForm(Value, frozen=True):
    do: Literal["start", "skip", "save", "cancel"]


def settings(call: Call) -> object:
    box, config = call.box, call.box.config
    return {
        "names": [wired_name(config, button) for button in range(len(config.pins.buttons))],
        "game": config.game,
        "volume": config.sound.volume,
        "quiet_hours": config.sound.quiet_hours,
        "installed": box.around.installed,
    }


def change_settings(call: Call) -> object:
    box, form = call.box, call.json(SettingsForm)
    for button, name in enumerate(form.names or ()):
        check_name(name, f"names[{button}]")
    if form.game is not None:
        check_game_settings(form.game)

    def apply() -> None:
        before = [box.name_of(button) for button in range(len(form.names or ()))]
        given = {name: value for name, value in msgspec.structs.asdict(form).items() if value is not None}
        box.prefer(replace(box.preferences, **given))
        if form.game is not None:
            box.floor.lobby.length = box.usual_length
        for button, name in enumerate(form.names or ()):
            if name != before[button]:
                box.lifecycle.rename(button, name)

    call.change(apply)
    return OK


def change_seat(call: Call) -> object:
    box, form = call.box, call.json(SeatForm)

    def apply() -> None:
        if form.button >= len(box.config.pins.buttons) and form.button not in box.room.online:
            raise NotFound(f"button: there is no button {form.button}")
        (box.floor.lobby.seat if form.seated else box.floor.lobby.unseat)(form.button)
        box.touch()

    call.on_loop(apply)
    return OK


def change_room(call: Call) -> object:
    room, form = call.box.room, call.json(RoomForm)

    def apply() -> None:
        room.register.locked = form.locked
        room.save()

    call.change(apply)
    return OK


def rename_phone(call: Call) -> object:
    box, button = call.box, call.number("id")
    name = box.room.checked_name(call.json(PhoneForm).name, family=False)

    def apply() -> None:
        box.room.member(button).name = name
        box.room.save()
        box.lifecycle.rename(button, name)

    call.change(apply)
    return OK


def remove_phone(call: Call) -> object:
    call.change(lambda: call.box.audience.phones.remove(call.number("id")))
    return OK


def wizard(call: Call) -> object:
    box, step = call.box, call.json(WizardForm).do

    def start() -> None:
        if box.floor.sitting:
            raise NotNow("put the game aside before wiring buttons")
        box.switches.close()
        pins = free_pins(box.config, box.around.held_pins())
        try:
            with closing(box.around.open_buttons(Wiring({pin: pin for pin in pins}))) as probe:
                box.floor.wizard = Wizard(probe.pressed())
        except HardwareFault as fault:
            raise NotNow(str(fault)) from None
        finally:
            box.switches.connect(box.floor.wizard.wiring if box.floor.wizard else box.config.pins.wiring())

    def carry_on() -> None:
        running = box.floor.wizard
        if running is None:
            raise NotNow("the wizard is not running")
        if step == "skip":
            running.skip()
            return
        if step == "save":
            if running.prompt:
                raise NotNow("the wizard has not finished")
            box.prefer(replace(box.preferences, pins=running.pins(box.config.pins), file_pins=box.file_config.pins))
        box.floor.wizard = None
        box.floor.lobby.seated.clear()
        box.switches.connect(box.config.pins.wiring())

    call.change(start if step == "start" else carry_on)
    return OK


def doctor(call: Call) -> object:
    from appliance.system.doctor import examine

    box = call.box
    faults = call.on_loop(lambda: dict(box.faults.all))
    return {"findings": examine(box.config, box.store.path.parent, box.around.simulated, faults)}


def join_network(call: Call) -> object:
    form = call.json(Wifi)
    if not form.name:
        raise Refused("name: give the network's name")
    if call.services.network is None:
        raise NotNow("only an installed box manages its Wi-Fi")
    call.services.network.join_soon(form)
    return OK


def shut_down(call: Call) -> object:
    call.on_loop(call.box.power_off)
    return OK


def sound(call: Call) -> object:
    name = call.arguments["name"]
    if name not in TUNES:
        raise NotFound("there is no such sound")
    return Download(io.BytesIO(wav(name)), "audio/wav")


def try_voice(call: Call) -> object:
    return call.result(call.on_loop(call.services.ear.try_out))


def speak(call: Call) -> object:
    if not call.box.around.simulated:
        raise NotNow("only a box started with --sim takes a recording in place of its microphone")
    from appliance.voice.wav_header import LARGEST_FILE, check_wav

    recording = call.data(LARGEST_FILE)
    check_wav(recording)
    call.on_loop(lambda: call.services.ear.stand_in(recording))
    return OK
