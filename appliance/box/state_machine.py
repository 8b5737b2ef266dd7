"""What is on at the box, and every way in which that changes."""

from collections.abc import Callable, Container, Iterable
from typing import Any

from msgspec.structs import replace

from appliance.box import door
from appliance.box.attendance import Attendance
from appliance.box.checkup import Checkup
from appliance.box.confirmation import Confirmation
from appliance.box.league import League
from appliance.box.question import HOST_HAS_GONE, QUIET, Question, asks_at, clears_at
from appliance.box.setups import PupilAt, rematch_for, setup_for_box, with_house_settings, with_pupils
from appliance.box.shutdown import ShutdownHold
from appliance.box.states import PODIUM_REST, Attract, InCheckup, InLobby, InWizard, Playing, Podium, State
from appliance.classroom.lesson_teams import follow_class
from appliance.inputs.wizard import Wizard
from appliance.runtime import Runtime
from appliance.settings import Settings
from appliance.storage.classes import Class
from appliance.storage.games import RunningGame, load_game
from appliance.storage.key_values import read_value, saving_value, write_value
from appliance.storage.store import Store
from engine.game.base import Game
from engine.game.characters import Characters
from engine.game.lobby import Lobby
from engine.game.protocols import Joinable, gone_buttons
from engine.game.views import DoorView
from engine.games import MENU, new_game
from engine.timing.edge_filter import LONG_AGO
from engine.timing.signals import Press, Release, Signal
from engine.values import (
    HOST_RIGHT,
    HOST_WRONG,
    SECOND,
    Button,
    Nanos,
    NotFound,
    NotNow,
    Refused,
    earliest,
    is_phone,
    is_usb,
)
from engine.wording import say

_LATE_HOLDS = 2 * SECOND


def _has_come(due: Nanos | None, now: Nanos) -> bool:
    return due is not None and due <= now


class StateMachine:
    """Passes signals to the present `state`. `lobby` keeps the seats and the menu from one game to the next.

    `name_of` gives a button's usual name, `phones` are the buttons of those in the room, and `can_show` says whether
    the box has a display for a mode. Each of `on_transition` is called once the state has changed.
    While there is a `question`, it covers the state and has the players' presses.
    """

    def __init__(
        self,
        runtime: Runtime,
        store: Store,
        settings: Settings,
        name_of: Callable[[Button], str],
        phones: Container[Button],
        pupil_at: PupilAt,
        power_off: Callable[[], None] | None,
        characters: Characters,
        can_show: Callable[[str], bool],
        is_on_box: Callable[[Press], bool],
        league: League,
    ) -> None:
        self._runtime, self._store, self._settings = runtime, store, settings
        self._name_of, self._phones, self._power_off = name_of, phones, power_off
        self._characters, self._can_show, self._pupil_at = characters, can_show, pupil_at
        self._shutdown, self._league = ShutdownHold(), league
        self.question: Question | None = None
        self._last_seen = LONG_AGO
        self.confirmation = Confirmation(runtime, is_on_box, self.buttons_are_in_use)
        self._now: Nanos = 0
        self._last_due: Nanos | None = None
        self.on_transition: list[Callable[[], None]] = []
        self.lobby = self._empty_lobby()
        self.state: State = self._between_games()

    @property
    def running(self) -> RunningGame | None:
        return self.state.running if isinstance(self.state, Playing | Podium) else None

    @property
    def game(self) -> Game | None:
        running = self.running
        return running.game if running else None

    @property
    def wizard(self) -> Wizard | None:
        return self.state.wizard if isinstance(self.state, InWizard) else None

    @property
    def checkup(self) -> Checkup | None:
        return self.state.checkup if isinstance(self.state, InCheckup) else None

    @property
    def refuses_rude_names(self) -> bool:
        """Unless the settings file switches the family filter off; and even then in a family game or a lesson."""
        running = self.running
        asked = running and (running.class_id or running.game.setup.refuses_rude_names)
        return bool(asked or self._settings.config.game.get("family", True))

    @property
    def podium_is_open(self) -> bool:
        return isinstance(self.state, Podium) and self.state.opens <= self._now

    @property
    def offers_rematch(self) -> bool:
        """After a lesson or a host's game, the host decides what comes next."""
        return self.podium_is_open and not (self.running and door.is_hosted(self.running))

    def door_view(self) -> DoorView | None:
        if not isinstance(self.state, Playing | Podium):
            return None
        return door.view(self.state, self.lobby, self._settings.offered_buttons, self._now)

    def buttons_are_in_use(self) -> bool:
        game = self.game
        return bool(self.wizard or (game and game.phase not in ("paused", "over")))

    # Transitions

    def start(self, game: Game, stored_id: int | None = None) -> RunningGame:
        """Puts a game on the table, in place of any other. With `stored_id`, it is one from history."""
        if self.wizard:
            raise NotNow("finish the wiring wizard first")
        for seat, button in enumerate(() if stored_id else game.buttons):
            if is_phone(button) and button not in self._phones:
                raise Refused(f"buttons[{seat}]: there is no phone {button} in the room")
        for button in () if stored_id else game.buttons:
            if button and is_usb(button):  # a host's game skips the lobby, and USB 1 starts with button 1's look
                self.lobby.characters.make_distinct(button, [other for other in game.buttons if other is not None])
        if not (stored_id or game.setup.lesson):
            game.setup = with_pupils(game.setup, self._pupil_at)
        running = RunningGame(self._store, self._runtime.calendar, game, stored_id)
        game.start(self._runtime.clock())
        if game.phase != "over":
            door.take_out_removed(game, self._runtime.clock())
        if self.running:
            self.running.save(with_summary=True)
        running.save()
        self._store.edit(saving_value("table", running.id))
        self._runtime.faults.report("start", None)
        self.play(running)
        return running

    def take_up(self, game: Game, stored_id: int) -> None:
        """Puts a game from history on the table. A host's own waits for them, and not for a player's hold."""
        if door.is_hosted(self.start(game, stored_id)) and game.phase == "paused":
            game.pause("host", self._runtime.clock())

    def play(self, running: RunningGame) -> None:
        game = running.game
        heeds_holds = self._runtime.clock() + _LATE_HOLDS if game.view(0).practice else LONG_AGO
        self._enter(Playing(running, Attendance(game.buttons, gone_buttons(game)), game.summary().scored, heeds_holds))

    def recover(self) -> None:
        """Goes to the game that the store says is on the table, or else to the lobby. Nothing is saved first."""
        if not self.wizard:
            self._open_lobby()
        try:
            if game_id := read_value(self._store, "table", 0):
                self.start(load_game(self._store, game_id), game_id)
                self._follow()
                if isinstance(self.state, Podium) and not door.is_hosted(self.state.running):
                    self._ask()
        except NotFound:
            pass
        except Refused as error:
            self._runtime.faults.report("start", say("fault.no-recovery", cause=error))

    def put_aside(self) -> None:
        """Back to the lobby. An unfinished game can be taken up again from history."""
        if running := self.running:
            running.save(with_summary=True)
            write_value(self._store, "table", 0)
            self._open_lobby()

    def begin_wizard(self, wizard: Wizard) -> None:
        self.put_aside()
        self._enter(InWizard(wizard))

    def end_wizard(self) -> None:
        self._free_wired_seats()  # the buttons may have new numbers
        self._open_lobby()

    def begin_checkup(self, checkup: Checkup) -> None:
        if self.running:
            self.running.save(with_summary=True)
        self._free_wired_seats()
        self._enter(InCheckup(checkup))

    def _start_unattended(self, plain: dict[str, Any]) -> None:
        """Nobody is there to be refused, so a game that cannot start leaves the lobby, with the reason on show."""
        try:
            self.start(new_game(setup_for_box(plain, self._settings.config)))
        except Refused as error:
            self.put_aside()
            self._runtime.faults.report("start", say("fault.no-start", cause=error))

    def _play_again(self, podium: Podium, slapper: Button) -> None:
        """With whoever is here now. If that does not suit the game, they get the lobby."""
        lobby, game = self.lobby, podium.running.game
        if is_phone(slapper):
            lobby.seat(slapper)
        here = {*door.in_rematch(podium, lobby), slapper}
        for button in sorted(here.difference(game.buttons)):
            lobby.characters.make_distinct(button, here)
        if plain := rematch_for(game, sorted(here), lobby, self._settings.house_rules()):
            self._start_unattended(plain)
        else:
            self._hand_over(here)

    def _hand_over(self, buttons: Iterable[Button]) -> None:
        """To a fresh lobby in which only these are seated."""
        self.lobby, self.question = self._empty_lobby(), None
        for button in buttons:
            if not is_phone(button) or button in self._phones:
                self.lobby.seat(button)
        self.put_aside()

    def _back_to_lobby(self, waiting: Iterable[Button] = ()) -> None:
        self._free_wired_seats()  # whoever has left cannot slap to say so
        for button in waiting:
            self.lobby.seat(button)
        self.put_aside()

    def _ask(self) -> None:
        """Stops whatever is on, until someone says whether the same people are there."""
        if isinstance(self.state, Playing):
            game = self.state.running.game
            self.state.attendance.holds.down.clear()
            if game.phase != "paused" and not game.view(0).practice:  # a practice waits by itself
                game.pause("asking", self._runtime.clock())
        self.question = Question()
        self._runtime.redraw()

    def _asks_about_league(self, now: Nanos) -> bool:
        """Stops someone who comes to a kiosk's quiet lobby, before they can inherit its league."""
        is_quiet = self._last_seen + QUIET <= now and isinstance(self.state, Attract | InLobby)
        if not (is_quiet and self._settings.kiosk and self._league.games and not self.question):
            return False
        self._enter(InLobby())
        self.question = Question(seats_first=True)
        return True

    def _answer(self, question: Question, now: Nanos) -> None:
        self.question, game = None, self.game
        if question.new_game:
            self._hand_over(question.came)
            self._league.clear()
        elif game and game.phase == "paused":
            game.resume(now)
        for button in () if game else question.came:
            self.lobby.seat(button)

    def _open_lobby(self) -> None:
        self.lobby = self.lobby.reopened()
        self._enter(self._between_games())

    def _follow(self) -> None:
        """Makes the transition that the lobby or the game has come to by itself, if there is one."""
        match self.state:
            case Attract() if self.lobby.seated:
                self._enter(InLobby())
            case InLobby() if wanted := self.lobby.wanted:
                self.lobby.wanted = None
                self._start_unattended(with_house_settings(wanted, self._settings.house_rules()))
            case InLobby() if self._settings.kiosk and not (self.lobby.seated or self.question):
                self._enter(Attract())
            case Playing(running, attendance) if running.game.phase == "over":
                opens = self._runtime.clock() + (HOST_HAS_GONE if door.is_hosted(running) else PODIUM_REST)
                self._enter(Podium(running, opens, players=frozenset({*attendance.present, *attendance.waiting})))
            case Playing(running) if running.game.phase == "paused":  # by a restart, say, or for a lost button
                if not (self.question or door.waits_for_host(running)):
                    self._ask()
            case Podium(running) if running.game.phase != "over":  # the host has undone the ending
                self.play(running)
            case InCheckup(checkup) if checkup.ending:
                self.recover()
            case _:
                pass

    def _enter(self, state: State) -> None:
        if isinstance(state, Attract):
            self.lobby = self._empty_lobby()  # the next group finds the box as new
        else:
            self._last_seen = self._runtime.clock()
        self.state, self.question = state, None
        self._runtime.redraw()
        for tell in self.on_transition:
            tell()

    # What people do

    def seat(self, button: Button) -> None:
        """In the lobby, and in the game that is on if it will have them."""
        self._asks_about_league(self._runtime.clock())
        self.lobby.seat(button)
        if self.question:
            self.question.came[button] = None
        if isinstance(self.state, Playing):
            door.admit(self.state, self.lobby, button, self._pupil_at, self._runtime.clock())
        self._follow()
        self._stay_awake(self._runtime.clock())

    def unseat(self, button: Button) -> None:
        """Of the lobby, and of the game. One that all have left is put aside."""
        self.lobby.unseat(button)
        if self.question:
            self.question.came.pop(button, None)
        if isinstance(playing := self.state, Playing):
            was_playing, now = button in playing.attendance.present, self._runtime.clock()
            door.see_out(playing, button, now)
            self._follow()
            if (
                self.state is playing
                and was_playing
                and not (playing.attendance.present or door.is_hosted(playing.running))
            ):
                self._back_to_lobby(playing.attendance.waiting)
        self._follow()
        self._runtime.redraw()

    def rename(self, button: Button, name: str) -> None:
        running = self.running
        if running and not running.class_id and running.game.buttons.count(button) == 1:
            seats = zip(running.game.setup.players, running.game.buttons, strict=True)
            players = tuple(name if its_button == button else old for old, its_button in seats)
            running.game.setup = replace(running.game.setup, players=players)
            running.save(with_summary=True)

    def take_out_removed(self) -> None:
        """Ends the game on the table for those whose names have been removed, so that the best of the rest wins."""
        if running := self.running:
            door.take_out_removed(running.game, self._runtime.clock())
            running.save(with_summary=True)
            self._follow()
            self._league.follow(self.running, self._characters)

    def follow_class(self, whole: Class) -> None:
        """Its lesson, if that is on the table, is played by the class as it is now."""
        running = self.running
        if running and running.class_id == whole.id:
            before = running.game.setup
            follow_class(running.game, whole, self._settings.buttons, self._runtime.clock())
            running.save(with_summary=running.game.setup != before)
        self._runtime.redraw()

    def note_activity(self, at: Nanos) -> None:
        """Notes that the host has done something. While they are there, it is for them to say who is playing."""
        self.question = None
        self._stay_awake(at)

    def choose(self, choice: Callable[[Lobby], None]) -> None:
        """Works the lobby's menu by touch."""
        if isinstance(self.state, InLobby) and not (self.question or self._asks_about_league(self._runtime.clock())):
            choice(self.lobby)
            self._stay_awake(self._runtime.clock())
            self._follow()

    def _stay_awake(self, at: Nanos) -> None:
        self._runtime.redraw()
        self._last_seen = max(self._last_seen, at)

    def take(self, signal: Signal) -> None:
        from_host = signal.button in (HOST_RIGHT, HOST_WRONG)
        if is_phone(signal.button) and signal.button not in self._phones:
            return  # removed, with a press on its way
        if self.confirmation.takes(signal):
            return
        if not from_host and self._asks_about_league(signal.at) and self.question:
            self.question.came[signal.button] = None
            return
        (self.note_activity if from_host else self._stay_awake)(signal.at)
        if from_host:
            self._shutdown.take(signal)
        match self.state:
            case _ if self.question:
                self.question.take(signal)
                if self.game and isinstance(signal, Release):  # or the game would take the button to be held
                    self.game.take(signal)
            case Playing(running, attendance, heeds_holds=heeds_holds):
                game = running.game
                may_leave = isinstance(game, Joinable) and not (door.is_hosted(running) or game.asks_for_holds)
                if not from_host and attendance.take(signal, may_leave):
                    self._admit(self.state, signal.button)
                running.game.take(signal)
                if signal.at < heeds_holds and isinstance(signal, Press):
                    running.game.take(Release(signal.button, signal.at))
            case Attract() | InLobby():
                if not from_host:
                    self.lobby.take(signal)
            case Podium() as podium:
                if from_host:
                    podium.holds.take(signal)
                elif podium.ends_slap(signal) and self.offers_rematch:
                    self._play_again(podium, signal.button)
            case InWizard(wizard):
                wizard.take(signal)
            case InCheckup(checkup):
                checkup.take(signal)
        self._follow()

    def _admit(self, playing: Playing, button: Button) -> None:
        if is_phone(button):
            self.lobby.seat(button)
        door.admit(playing, self.lobby, button, self._pupil_at, self._runtime.clock())

    # Time

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        # Asking again costs a tenth of a verdict's delay, so a deadline that is known to have come is taken on trust.
        if not self._runtime.stale and (_has_come(self._last_due, now) or _has_come(self.due(), now)):
            self._runtime.redraw()
        self._last_due = None
        self._now = now
        if self._shutdown.completed(now) and self._power_off:
            self._power_off()
        match self.state:
            case Attract() | InWizard():
                pass
            case InLobby():
                self.lobby.advance(now, tie_window)
            case Playing(running, attendance) as playing:
                running.game.advance(now, tie_window)
                for button in attendance.holds.completed(now):
                    self._follow()
                    if self.state is playing and button in attendance.present:
                        self.unseat(button)
                    elif self.state is playing and not door.waits_for_host(running):
                        self._ask()
            case Podium(running, holds=holds):
                running.game.advance(now, tie_window)
                if held := holds.completed(now):
                    self._back_to_lobby(button for button in held if button not in (HOST_RIGHT, HOST_WRONG))
            case InCheckup(checkup):
                checkup.advance(now)
        if self.question and self.question.holds.completed(now):
            self._answer(self.question, now)
        elif self._last_seen + QUIET <= now:
            if self._settings.kiosk and _has_come(clears_at(self.state, self._last_seen), now):
                self._hand_over(())
            elif not self.question and _has_come(asks_at(self.state, self._last_seen), now):
                self._ask()
        self._follow()

    def due(self) -> Nanos | None:
        self._last_due = self._next_deadline()
        return self._last_due

    def _next_deadline(self) -> Nanos | None:
        match self.state:
            case Attract() | InWizard():
                own = None
            case InLobby():
                own = self.lobby.due()
            case Playing(running, attendance):
                own = earliest(running.game.due(), attendance.due(self._now))
            case Podium(running, opens, holds):
                own = earliest(running.game.due(), holds.due(), opens if opens > self._now else None)
            case InCheckup(checkup):
                own = checkup.due()
        asking = self.question.holds.due() if self.question else asks_at(self.state, self._last_seen)
        clearing = clears_at(self.state, self._last_seen) if self._settings.kiosk else None
        return earliest(own, asking, clearing, self._shutdown.due())

    def _between_games(self) -> Attract | InLobby:
        return Attract() if self._settings.kiosk and not self.lobby.seated else InLobby()

    def _empty_lobby(self) -> Lobby:
        return Lobby(self._name_of, self._settings.usual_length, MENU, self._characters, self._can_show)

    def _free_wired_seats(self) -> None:
        self.lobby.seated = [button for button in self.lobby.seated if is_phone(button)]
