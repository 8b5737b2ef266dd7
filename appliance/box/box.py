"""Puts the parts of the box together, and gives each only what it needs."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import msgspec

from appliance.box.checkups import Checkups
from appliance.box.confirmation import Confirmation
from appliance.box.disk import DiskWatch
from appliance.box.dispatcher import Dispatcher
from appliance.box.highlights import Records, Spotlight
from appliance.box.league import League
from appliance.box.loop import Platform
from appliance.box.player_names import Pupils, ShownNames
from appliance.box.presenter import Presenter
from appliance.box.state_machine import StateMachine
from appliance.box.usb_hotplug import UsbHotplug, buttons_in_play
from appliance.box.views import SharedView, host_view
from appliance.clients.clients import Clients
from appliance.clients.notices import HostView
from appliance.clients.phones import Phones
from appliance.clients.picks import Picks
from appliance.clients.room import Room
from appliance.config import Config
from appliance.inputs.inputs import Inputs
from appliance.inputs.source import Feed
from appliance.inputs.usb.devices import UsbDevices
from appliance.inputs.virtual import VirtualButtons
from appliance.runtime import Runtime
from appliance.settings import Settings
from appliance.storage.games import RunningGame
from appliance.storage.key_values import read_value, write_value
from appliance.storage.snapshots import Snapshots
from appliance.storage.store import Store
from appliance.voice.judge import Spawn, VoiceJudge, speech_command
from appliance.voice.wire import SpeechProcess
from engine.game.base import Game
from engine.game.characters import Characters
from engine.game.lobby import Lobby, game_of
from engine.game.protocols import Joinable
from engine.games import GAMES, MENU
from engine.timing.arbiter import Arbiter
from engine.timing.signals import Press
from engine.values import MILLISECOND, Button, Nanos, earliest, is_phone

ANSWERS_WAIT = 800 * MILLISECOND
"""A class's answers wait this long, to share one write. The rest of their second is left for the disk."""
OpenStore: TypeAlias = Callable[[Callable[[], None]], Store]
"""A function that opens the store, given the function that the store is to call when it changes."""


class Box:
    """The whole box, which one thread owns. Each `step` reads the buttons, runs what is on, stores it and shows it.

    While a write of scores is awaited, the game stands still and nothing new is shown.
    """

    def __init__(self, config: Config, open_store: OpenStore, platform: Platform) -> None:
        # A part that needs one that is built after it is given a function that looks that part up.
        self.platform = platform
        self.runtime = runtime = Runtime(platform.clock, platform.post, platform.is_clock_set)
        self.store = store = open_store(lambda: runtime.post(lambda: self.disk.review()))
        self.settings = settings = Settings(config, store, platform.installed, runtime.redraw, self._buttons_in_use)
        self.arbiter = Arbiter()
        self.room = room = Room(store, runtime.clock, platform.address, self._button_names)
        self.characters = read_value(store, "characters", Characters())
        self._cast: object = None
        self._stored_characters = msgspec.json.encode(self.characters)
        self.league = league = League(store, runtime, self.characters)
        self.states = states = StateMachine(
            runtime, store, settings, room, league, self._empty_lobby, self._after_transition
        )
        self.confirmation = Confirmation(runtime, self._is_on_box, states.buttons_are_in_use)
        self.dispatcher = Dispatcher(
            runtime, states, self.confirmation, room.register.members, settings.kiosk, platform.power_off
        )

        feed = Feed(self.arbiter, runtime, self.dispatcher, platform.watch)
        usb = UsbDevices(
            feed,
            platform.usb,
            settings.usb,
            settings.save_usb,
            taken=lambda: buttons_in_play(states),
            changed=lambda: self.usb_hotplug.follow(),
        )
        self.inputs = Inputs(feed, platform.open_buttons, config.box.inputs, usb)
        self.usb_hotplug = UsbHotplug(runtime, states, settings, self.inputs)
        self.virtual_buttons = VirtualButtons(self.inputs.push, runtime)

        picks = Picks(runtime, room, lambda: states.running, lambda: self.clients.has_host)
        self.phones = Phones(runtime, room, picks, self.arbiter, states, self.dispatcher.take)
        self.clients: Clients = Clients(runtime, room, self.phones, self._key, self._painted, states.choose)
        self.checkups = Checkups(
            runtime, states, settings, self.clients, store.path.parent, self._is_on_box, platform.read_pin
        )
        self.records, self.spotlight = Records(runtime, store), Spotlight(runtime)
        self.pupils = Pupils(states, room, picks, league, self.spotlight)
        self.names = ShownNames(states, room, league)
        self.shared_view = SharedView(
            runtime,
            states,
            settings,
            self.records,
            self.spotlight,
            league,
            self.names,
            picks,
            room,
            self.phones.rivals,
            self.usb_hotplug,
            self.confirmation,
            platform.simulated,
        )
        self.presenter = Presenter(self.shared_view, self._host_view, self.clients, self.states, runtime)
        self.snapshots = Snapshots(store, runtime.calendar)
        self.disk = DiskWatch(runtime, store, self._write_everything)

        states.recover()
        league.begin(states.running)
        self.disk.review()

    def attach_voice(self, spawn: Spawn = SpeechProcess) -> VoiceJudge:
        command = speech_command(self.settings.config.voice, self.store.path.parent)
        show_microphone, tell_hosts = self.shared_view.show_microphone, self.clients.tell_hosts
        judge = VoiceJudge(self.runtime, command, self._current_game, show_microphone, tell_hosts, spawn)
        self.presenter.outputs.append(lambda view, _: judge.follow(view))
        return judge

    def _current_game(self) -> Game | None:
        return self.states.game

    def name_of(self, button: Button) -> str:
        if not is_phone(button):
            return self.settings.name_of(button)
        member = self.room.register.members.get(button)  # it may have been removed with a press on its way
        return member.name if member else "?"

    def connect(self) -> None:
        """Opens the buttons, as the settings have them."""
        self.inputs.connect(self.settings.config.pins.wiring())
        self.inputs.usb.start()
        self.usb_hotplug.follow()

    def step(self) -> None:
        runtime = self.runtime
        runtime.timers.run(runtime.clock())
        # The clock is read first, so that every edge stamped before `now` is in this batch or still in the kernel.
        now = runtime.clock()
        self.inputs.read(now)
        if self.disk.awaited is None:
            self.arbiter.run(self.dispatcher, now)
            self.phones.rivals.review(self.dispatcher, now)
        self.inputs.review()
        if runtime.stale:
            self._store_and_show()

    def due(self) -> Nanos | None:
        """Returns when the box next wants a step, unless something wakes it sooner."""
        runtime = self.runtime
        if self.disk.awaited:
            return runtime.timers.due()
        return runtime.clock() if runtime.stale else earliest(runtime.timers.due(), self.arbiter.due(self.dispatcher))

    def _store_and_show(self) -> None:
        self.checkups.review()
        self.names.review()
        self.confirmation.review()
        self.phones.picks.follow()
        running = self.states.running
        if self.presenter.show_answers_alone():
            self.runtime.stale = False
        else:
            self._show_all(running)
        if running and running.wants_saving:
            running.save()
        elif running and running.has_unsaved_answer:
            self.runtime.timers.at(self.runtime.clock() + ANSWERS_WAIT, "answers", self._save_game, keep_earlier=True)

    def _save_game(self) -> None:
        if running := self.states.running:
            running.save()

    def _show_all(self, running: RunningGame | None) -> None:
        if running:
            self._mark_absent_unavailable(running.game)
            self._save_characters(running.game)
            self._store_scores_first(running)
        if self.disk.awaited is None:
            self.runtime.stale = False
            self.presenter.show()

    def _can_show(self, mode_id: str) -> bool:
        has_only_leds = self.settings.config.matrix is not None and not self.clients.has_screen
        spec = GAMES.get(game_of(mode_id))
        return not (has_only_leds and spec and spec.led_pages is None)

    def _is_on_box(self, press: Press) -> bool:
        """Says whether a press was made at the box itself. On a simulated box, keys and the API stand for its pins."""
        return not is_phone(press.button) if self.platform.simulated else self.inputs.is_on_box(press)

    def _empty_lobby(self) -> Lobby:
        return Lobby(self.name_of, self.settings.usual_length, MENU, self.characters, self._can_show)

    def _buttons_in_use(self) -> tuple[Button, ...] | None:
        return self.usb_hotplug.buttons_in_use() if self.platform.usb else None

    def _button_names(self) -> Iterable[str]:
        return map(self.states.lobby.name_of, self.settings.buttons)

    def _after_transition(self) -> None:
        self.phones.rivals.gather()
        self.spotlight.clear()
        self.pupils.recognise()
        self.records.refresh()
        self.league.follow(self.states.running)
        if self.platform.usb:
            self.usb_hotplug.follow()
            self.usb_hotplug.remember_wired()

    def _save_characters(self, game: Game) -> None:
        """Stores the players' looks only as a game begins or gains a player, since people try many in the lobby."""
        if game.buttons is not self._cast:
            self._cast, characters, members = game.buttons, self.characters, self.room.register.members
            characters.looks = {b: look for b, look in characters.looks.items() if not is_phone(b) or b in members}
            if (stored := msgspec.json.encode(characters)) != self._stored_characters:
                self._stored_characters = stored
                write_value(self.store, "characters", characters)

    def _mark_absent_unavailable(self, game: Game) -> None:
        if isinstance(game, Joinable):
            offline = {b for b in game.buttons if is_phone(b) and b not in self.room.online}
            self.usb_hotplug.report_missing(game)
            game.mark_unavailable(frozenset({*self.inputs.out_of_order, *offline, *self.usb_hotplug.missing}))

    def _store_scores_first(self, running: RunningGame) -> None:
        if running.has_unsaved_score and not self.store.fault:
            self.presenter.show_claim_alone()
            if stored := running.save():
                self.disk.wait_for(stored)

    def _write_everything(self) -> None:
        self.settings.prefer(self.settings.preferences)
        self.room.save()
        self.league.save()
        write_value(self.store, "characters", self.characters)
        if running := self.states.running:
            running.save_again()
            write_value(self.store, "table", running.id)

    def _key(self, button: Button, down: bool) -> None:
        """Works a button for a page. The wizard numbers buttons by their pins, and must not take a key for one."""
        if not (wizard := self.states.wizard):
            self.virtual_buttons.key(button, down)
        elif self.platform.simulated:
            self.virtual_buttons.key(wizard.simulated_pin(button), down)

    def _painted(self, stage: str, at: Nanos) -> None:
        self.presenter.painted(stage, at)

    def _host_view(self) -> HostView:
        self.disk.look_for_others(lambda: self.clients.has_host)
        wants_screen = self.clients.screens.is_one_waiting and self.presenter.view.has_pupils
        return host_view(
            self.states, self.room, self.phones.picks, self.inputs, self.store, self.runtime.faults.all, wants_screen
        )
