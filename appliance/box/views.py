"""Builds what is shown of the box: one view for its screens, and one for the host alone."""

from msgspec.structs import asdict, replace

from appliance.box import privacy
from appliance.box.confirmation import Confirmation
from appliance.box.highlights import Records, Spotlight
from appliance.box.league import League
from appliance.box.player_names import ShownNames
from appliance.box.seating import rematch_view
from appliance.box.state_machine import StateMachine
from appliance.box.states import Attract, Playing, Podium
from appliance.box.usb_hotplug import UsbHotplug
from appliance.clients.notices import ButtonHealth, HostView, PhoneEntry, WizardProgress
from appliance.clients.picks import Picks
from appliance.clients.rivals import Rivals
from appliance.clients.room import Room
from appliance.inputs.inputs import Inputs
from appliance.runtime import Runtime
from appliance.settings import Settings, is_quiet
from appliance.storage.store import Store
from engine.game.views import BoxView, LobbyView, SeatingView
from engine.games import spec_of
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
        league: League,
        names: ShownNames,
        picks: Picks,
        room: Room,
        rivals: Rivals,
        usb_hotplug: UsbHotplug,
        confirmation: Confirmation,
        simulated: bool,
    ) -> None:
        self.microphone = False
        self._rivals, self._usb_hotplug, self._confirmation = rivals, usb_hotplug, confirmation
        self._league, self._names, self._picks, self._room = league, names, picks, room
        self._runtime, self._states, self._settings = runtime, states, settings
        self._records, self._spotlight, self._simulated = records, spotlight, simulated

    def show_microphone(self, on: bool) -> None:
        self.microphone = on

    def build(self, has_screen: bool) -> BoxView:
        states, sound = self._states, self._settings.config.sound
        running, wizard = states.running, states.wizard
        game = running.game.view(self._runtime.clock()) if running else None
        if running and game:
            looks = states.lobby.characters.looks_by_seat(running.game.buttons)
            game = replace(game, looks=looks)
        playing = isinstance(states.state, Playing)
        shows_league = not playing and not (running and running.class_id) and not (game and game.calm)
        now = self._runtime.calendar.now() if sound.quiet_hours else None
        silent = (game and game.calm) or (now and is_quiet(sound.quiet_hours, now.time()))
        view = BoxView(
            game=game,
            lobby=None if game else self._lobby(),
            stage=f"{running.id % 10**6}-{game.turn}" if running and game else "lobby",
            attract=isinstance(states.state, Attract),
            again=states.offers_rematch,
            podium_open=states.podium_is_open,
            door=self._seating(),
            question=states.question.view() if states.question else None,
            league=self._names.fit_to_show(self._league.leaders) if shows_league else (),
            league_games=self._league.games if shows_league else 0,
            picks=self._picks.are_open,
            prompt=(wizard.prompt or say("wizard.done")) if wizard else None,
            notice=self._confirmation.view(),
            checkup=states.checkup.view(self._runtime.faults.all, self._runtime.clock()) if states.checkup else None,
            checking=self._rivals.checking,
            unplugged=tuple(sorted(self._usb_hotplug.missing)),
            faults=self._runtime.faults.public(),
            today=self._names.fit_to_show(self._records.today),
            spotlight=self._spotlight.finish,
            microphone=self.microphone,
            simulated=self._simulated,
            volume=0 if silent else sound.volume,
            screen_sound=sound.output == "screen" or (sound.output == "auto" and has_screen),
        )
        return replace(view, has_pupils=True) if self._has_pupils(view) else view

    def for_guests(self, view: BoxView) -> BoxView:
        game = self._states.game
        return privacy.for_guests(view, game.setup if game else None, self._room.pupil_of)

    def _seating(self) -> SeatingView | None:
        match (states := self._states).state:
            case Playing(seating=seating):
                return seating.view(states.lobby, self._settings.offered_buttons, states.now)
            case Podium(running, players=players):
                return rematch_view(running, players, states.lobby)
            case _:
                return None

    def _lobby(self) -> LobbyView:
        lobby = self._states.lobby
        view, players = lobby.view(list(self._settings.offered_buttons)), lobby.players
        waits = players and all(map(self._room.pupil_of, players)) and self._picks.waits_for_teacher(players[0])
        return replace(view, choosers=(), waits_for_teacher=True) if waits else view

    def _has_pupils(self, view: BoxView) -> bool:
        game, seats = (
            self._states.game,
            (*(view.lobby.seats if view.lobby else ()), *(view.door.waiting if view.door else ())),
        )
        return bool(
            (game and game.setup.has_pupils)
            or self._spotlight.has_pupils
            or any(row.pupil for row in view.league)
            or any(self._room.pupil_of(seat.button) for seat in seats)
        )


def host_view(
    states: StateMachine,
    room: Room,
    picks: Picks,
    inputs: Inputs,
    store: Store,
    faults: dict[str, str],
    wants_screen: bool,
) -> HostView:
    running, wizard = states.running, states.wizard
    return HostView(
        type="host",
        game_id=running.id if running else None,
        class_id=running.class_id if running else None,
        game=running.game.host_view() if running else None,
        report=bool(running and spec_of(running.game.setup).outcomes),
        faults=faults,
        buttons=[] if wizard else _buttons(inputs),
        usb=inputs.usb.devices(),
        wizard=WizardProgress(prompt=wizard.prompt, found=wizard.found) if wizard else None,
        locked=room.register.locked,
        code=room.register.code,
        screens=len(room.register.screens),
        wants_screen=wants_screen,
        phones=_phones(room),
        picks=picks.for_host(),
        revision=store.revision,
        can_undo_restore=store.copies.can_undo_restore,
    )


def _buttons(inputs: Inputs) -> list[ButtonHealth]:
    pins = {button: pin for pin, button in inputs.wiring.buttons.items()}
    return [ButtonHealth(**asdict(line), pin=pins.get(line.button)) for line in inputs.health()]


def _phones(room: Room) -> list[PhoneEntry]:
    links = {button: phone.link for button, phone in room.online.items()}
    return [
        PhoneEntry(
            button=button,
            name=member.name,
            error_us=links[button].error // MICROSECOND if button in links else None,
            quality=links[button].quality if button in links else None,
            freed=not member.digest,
        )
        for button, member in room.register.members.items()
    ]
