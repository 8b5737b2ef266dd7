"""Builds what is shown of the box: one view for everybody, and one for the host alone."""

from datetime import datetime
from typing import cast

from msgspec.structs import asdict

from appliance.box.records import Records
from appliance.box.spotlight import Spotlight
from appliance.box.state_machine import StateMachine
from appliance.box.states import Attract
from appliance.clients.notices import ButtonHealth, HostView, PhoneEntry, WizardProgress
from appliance.clients.room import Room
from appliance.inputs.inputs import Inputs
from appliance.preferences import is_quiet
from appliance.runtime import Runtime
from appliance.settings import Settings
from appliance.storage.store import Store
from engine.game.views import BoxView
from engine.games import GAMES
from engine.values import MICROSECOND
from engine.wording import say


class SharedView:
    def __init__(
        self,
        runtime: Runtime,
        states: StateMachine,
        settings: Settings,
        records: Records,
        spotlight: Spotlight,
        simulated: bool,
    ) -> None:
        self.microphone = False
        self._runtime, self._states, self._settings = runtime, states, settings
        self._records, self._spotlight, self._simulated = records, spotlight, simulated

    def show_microphone(self, on: bool) -> None:
        self.microphone = on

    def build(self, has_screen: bool) -> BoxView:
        states, sound = self._states, self._settings.config.sound
        running, wizard = states.running, states.wizard
        game = running.game.view(self._runtime.clock()) if running else None
        silent = (game and game.calm) or is_quiet(sound.quiet_hours, datetime.now().time())
        return BoxView(
            game=game,
            lobby=None if game else states.lobby.view(list(self._settings.wired_buttons)),
            stage=f"{running.id % 10**6}-{game.turn}" if running and game else "lobby",
            attract=isinstance(states.state, Attract),
            again=bool(running and not running.class_id),
            prompt=(wizard.prompt or say("wizard.done")) if wizard else None,
            faults=self._runtime.faults.public(),
            today=self._records.today,
            spotlight=self._spotlight.finish,
            microphone=self.microphone,
            simulated=self._simulated,
            volume=0 if silent else sound.volume,
            screen_sound=sound.output == "screen" or (sound.output == "auto" and has_screen),
        )


def host_view(states: StateMachine, room: Room, inputs: Inputs, store: Store, faults: dict[str, str]) -> HostView:
    running, wizard = states.running, states.wizard
    return HostView(
        type="host",
        game_id=running.id if running else None,
        class_id=running.class_id if running else None,
        game=running.game.host_view() if running else None,
        report=bool(running and GAMES[running.game.setup.game].outcomes),
        faults=faults,
        buttons=[] if wizard else _buttons(inputs),
        wizard=WizardProgress(prompt=wizard.prompt, found=wizard.found) if wizard else None,
        locked=room.register.locked,
        code=room.register.code,
        phones=_phones(room),
        revision=store.revision,
        can_undo_restore=store.copies.can_undo_restore,
    )


def _buttons(inputs: Inputs) -> list[ButtonHealth]:
    pins = {button: pin for pin, button in inputs.wiring.buttons.items()}
    return [cast(ButtonHealth, {**asdict(line), "pin": pins.get(line.button)}) for line in inputs.health()]


def _phones(room: Room) -> list[PhoneEntry]:
    errors = {button: phone.link.error // MICROSECOND for button, phone in room.online.items()}
    members = room.register.members.items()
    return [PhoneEntry(button=button, name=member.name, error_us=errors.get(button)) for button, member in members]
