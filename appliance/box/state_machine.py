"""Holds what is on at the box, and makes every change from one state to another."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from appliance.box.checkup import Checkup
from appliance.box.league import League
from appliance.box.same_players import HOST_HAS_GONE, QUIET, Question
from appliance.box.seating import Seating, in_rematch, is_hosted, take_out_removed, waits_for_host
from appliance.box.setups import rematch_for, setup_for_box, with_house_settings, with_pupils
from appliance.box.states import PODIUM_REST, Attract, InCheckup, InLobby, InWizard, Playing, Podium, State
from appliance.clients.room import Room
from appliance.inputs.wizard import Wizard
from appliance.runtime import Runtime
from appliance.settings import Settings
from appliance.storage.games import RunningGame, load_game
from appliance.storage.key_values import read_value, saving_value, write_value
from appliance.storage.store import Store
from engine.game.base import Game
from engine.game.lobby import Lobby
from engine.games import new_game
from engine.timing.edge_filter import LONG_AGO
from engine.values import SECOND, Button, Nanos, NotFound, NotNow, Refused, is_phone, is_usb
from engine.wording import say

SEAT_WAITS = 5 * 60 * SECOND
"""How long the lobby keeps the seat of a phone that has lost its link, or of a USB button that has been pulled out."""
_LATE_HOLDS = 2 * SECOND


class StateMachine:
    """Holds the present `state`, and the `lobby`, which keeps the seats and the menu from one game to the next.

    While there is a `question`, it covers the state and has the players' presses. `now` is the settled time, and
    `last_seen` is when anybody last did anything. `changed` is called after each change of state.
    """

    def __init__(
        self,
        runtime: Runtime,
        store: Store,
        settings: Settings,
        room: Room,
        league: League,
        empty_lobby: Callable[[], Lobby],
        changed: Callable[[], None],
    ) -> None:
        self._runtime, self._store, self._settings = runtime, store, settings
        self._room, self._league, self._empty_lobby, self._changed = room, league, empty_lobby, changed
        self.question: Question | None = None
        self.now: Nanos = 0
        self.last_seen = LONG_AGO
        self.lobby = empty_lobby()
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
        """Says whether names are filtered. The settings can switch that off, but not in a family game or a lesson."""
        running = self.running
        asked = running and (running.class_id or running.game.setup.refuses_rude_names)
        return bool(asked or self._settings.config.game.get("family", True))

    @property
    def podium_is_open(self) -> bool:
        return isinstance(self.state, Podium) and self.state.opens <= self.now

    @property
    def offers_rematch(self) -> bool:
        """Says whether a slap would play again. After a lesson or a host's game, the host decides what comes next."""
        return self.podium_is_open and not (self.running and is_hosted(self.running))

    def buttons_are_in_use(self) -> bool:
        game = self.game
        return bool(self.wizard or (game and game.phase not in ("paused", "over")))

    # Starting a game

    def start(self, game: Game) -> RunningGame:
        """Runs a new game, in place of any other."""
        self._check_no_wizard()
        for seat, button in enumerate(game.buttons):
            if is_phone(button) and button not in self._room.register.members:
                raise Refused(f"buttons[{seat}]: there is no phone {button} in the room")
        for button in filter(is_usb, game.buttons):  # a host's game skips the lobby, and USB 1 has button 1's look
            self.lobby.characters.make_distinct(button, [other for other in game.buttons if other is not None])
        if not game.setup.lesson:
            game.setup = with_pupils(game.setup, self._room.pupil_at)
        return self._run(game, None)

    def take_up(self, game: Game, stored_id: int) -> None:
        """Runs a game from history. A host's own waits for them, and not for a player's hold."""
        if is_hosted(self._run(game, stored_id)) and game.phase == "paused":
            game.pause("host", self._runtime.clock())

    def recover(self) -> None:
        """Goes to the game that the store says was running, or else to the lobby. Nothing is saved first."""
        if not self.wizard:
            self._open_lobby()
        try:
            if game_id := read_value(self._store, "table", 0):
                self._run(load_game(self._store, game_id), game_id)
                self.follow()
                if isinstance(self.state, Podium) and not is_hosted(self.state.running):
                    self.ask()
        except NotFound:
            pass
        except Refused as error:
            self._runtime.faults.report("start", say("fault.no-recovery", cause=error))

    def play_again(self, podium: Podium, slapper: Button) -> None:
        """Starts the same game with whoever is here now. If so many cannot play it, they get the lobby."""
        lobby, game = self.lobby, podium.running.game
        if is_phone(slapper):
            lobby.seat(slapper)
        here = {*in_rematch(podium.players, lobby), slapper}
        for button in sorted(here.difference(game.buttons)):
            lobby.characters.make_distinct(button, here)
        if plain := rematch_for(game, sorted(here), lobby, self._settings.house_rules()):
            self._start_unattended(plain)
        else:
            self.start_afresh(here)

    def _start_unattended(self, plain: dict[str, Any]) -> None:
        """Starts a game that no host asked for. If it cannot start, the lobby shows why."""
        try:
            self.start(new_game(setup_for_box(plain, self._settings.config)))
        except Refused as error:
            self.put_aside()
            self._runtime.faults.report("start", say("fault.no-start", cause=error))

    def _check_no_wizard(self) -> None:
        if self.wizard:
            raise NotNow("finish the wiring wizard first")

    def _run(self, game: Game, stored_id: int | None) -> RunningGame:
        self._check_no_wizard()
        running = RunningGame(self._store, self._runtime.calendar, game, stored_id)
        game.start(self._runtime.clock())
        if game.phase != "over":
            take_out_removed(game, self._runtime.clock())
        if self.running:
            self.running.save(with_summary=True)
        running.save()
        self._store.edit(saving_value("table", running.id))
        self._runtime.faults.report("start", None)
        self._play(running)
        return running

    def _play(self, running: RunningGame) -> None:
        heeds_holds = self._runtime.clock() + _LATE_HOLDS if running.game.view(0).practice else LONG_AGO
        self._enter(Playing(running, Seating(running), running.game.summary().scored, heeds_holds))

    # Other transitions

    def put_aside(self) -> None:
        """Leaves the running game for the lobby. An unfinished one can be taken up again from history."""
        if running := self.running:
            running.save(with_summary=True)
            write_value(self._store, "table", 0)
            self._open_lobby()

    def back_to_lobby(self, waiting: Iterable[Button]) -> None:
        """Puts the game aside, and seats those who are `waiting` beside the phones."""
        self._free_wired_seats()  # whoever has left cannot slap to say so
        for button in waiting:
            self.lobby.seat(button)
        self.put_aside()

    def start_afresh(self, buttons: Iterable[Button]) -> None:
        """Goes to a new lobby in which only these buttons are seated."""
        self.lobby, self.question = self._empty_lobby(), None
        for button in buttons:
            if not is_phone(button) or button in self._room.register.members:
                self.lobby.seat(button)
        self.put_aside()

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

    def follow(self) -> None:
        """Makes the transition that the lobby or the game has come to by itself, if there is one."""
        match self.state:
            case Attract() if self.lobby.seated:
                self._enter(InLobby())
            case InLobby() if wanted := self.lobby.wanted:
                self.lobby.wanted = None
                self._start_unattended(with_house_settings(wanted, self._settings.house_rules()))
            case InLobby() if self._settings.kiosk and not (self.lobby.seated or self.question):
                self._enter(Attract())
            case Playing(running, seating) if running.game.phase == "over":
                opens = self._runtime.clock() + (HOST_HAS_GONE if is_hosted(running) else PODIUM_REST)
                self._enter(Podium(running, opens, players=frozenset({*seating.present, *seating.waiting})))
            case Playing(running) if running.game.phase == "paused":  # by a restart, say, or for a lost button
                if not (self.question or waits_for_host(running)):
                    self.ask()
            case Podium(running) if running.game.phase != "over":  # the host has undone the ending
                self._play(running)
            case InCheckup(checkup) if checkup.ending:
                self.recover()
            case _:
                pass

    def _open_lobby(self) -> None:
        self.lobby = self.lobby.reopened()
        self._enter(self._between_games())

    def _between_games(self) -> Attract | InLobby:
        return Attract() if self._settings.kiosk and not self.lobby.seated else InLobby()

    def _free_wired_seats(self) -> None:
        self.lobby.seated = [button for button in self.lobby.seated if is_phone(button)]

    def _enter(self, state: State) -> None:
        if isinstance(state, Attract):
            self.lobby = self._empty_lobby()  # the next group finds the box as new
        else:
            self.last_seen = self._runtime.clock()
        self.state, self.question = state, None
        self._runtime.redraw()
        self._changed()

    # "Same players?"

    def ask(self) -> None:
        """Stops whatever is on, until someone says whether the same people are there."""
        if isinstance(self.state, Playing):
            game = self.state.running.game
            self.state.seating.holds.down.clear()
            if game.phase != "paused" and not game.view(0).practice:  # a practice waits by itself
                game.pause("asking", self._runtime.clock())
        self.question = Question(seats_first=self.running is None)
        self._runtime.redraw()

    def ask_about_league(self, now: Nanos) -> Question | None:
        """Stops someone who comes to a kiosk's quiet lobby before they inherit its league. Returns the new question."""
        is_quiet = self.last_seen + QUIET <= now and isinstance(self.state, Attract | InLobby)
        if not (is_quiet and self._settings.kiosk and self._league.games and not self.question):
            return None
        self._enter(InLobby())
        self.ask()
        return self.question

    def answer(self, question: Question, now: Nanos) -> None:
        self.question, game = None, self.game
        if question.new_game:
            self.start_afresh(question.came)
            self._league.clear()
        elif game and game.phase == "paused":
            game.resume(now)
        for button in () if game else question.came:
            self.lobby.seat(button)

    def note_activity(self, at: Nanos) -> None:
        """Notes that the host has done something. While they are there, it is for them to say who is playing."""
        self.question = None
        self.stay_awake(at)

    def stay_awake(self, at: Nanos) -> None:
        """Restarts the idle timer, because somebody has just done something."""
        self._runtime.redraw()
        self.last_seen = max(self.last_seen, at)

    # Seats

    def seat(self, button: Button) -> None:
        """Seats a button in the lobby, and in the running game if that will have it."""
        self.ask_about_league(self._runtime.clock())
        self.lobby.seat(button)
        if self.question:
            self.question.came[button] = None
        self.admit(button)
        self.follow()
        self.stay_awake(self._runtime.clock())

    def admit(self, button: Button) -> None:
        """Seats a latecomer in the running game or the next. Only a phone keeps a seat in the lobby too."""
        if isinstance(self.state, Playing):
            if is_phone(button):
                self.lobby.seat(button)
            self.state.seating.admit(button, self.lobby, self._room.pupil_at, self._runtime.clock())

    def unseat(self, button: Button) -> None:
        """Takes a button out of the lobby and the running game. A game that all have left is put aside."""
        self.lobby.unseat(button)
        if self.question:
            self.question.came.pop(button, None)
        if isinstance(playing := self.state, Playing):
            was_last = playing.seating.present == {button}
            playing.seating.leave(button, self._runtime.clock())
            self.follow()
            if self.state is playing and was_last and not is_hosted(playing.running):
                self.back_to_lobby(playing.seating.waiting)
        self.follow()
        self._runtime.redraw()

    def keep_seat(self, button: Button) -> None:
        """Keeps the seat of a button that is out of reach: in the lobby for a while, and in a game until its end."""
        if button in self.lobby.seated:
            self.lobby.doze(button)
            self._runtime.after(
                SEAT_WAITS, ("seat", button), lambda: (self.lobby if self.game else self).unseat(button)
            )
        self._runtime.redraw()

    def return_to_seat(self, button: Button) -> None:
        """Notes that a button whose seat was being kept is within reach again."""
        self.lobby.asleep.discard(button)
        self._runtime.timers.cancel(("seat", button))
        self._runtime.redraw()

    def choose(self, choice: Callable[[Lobby], None]) -> None:
        """Works the lobby's menu by touch."""
        if isinstance(self.state, InLobby) and not (self.question or self.ask_about_league(self._runtime.clock())):
            choice(self.lobby)
            self.stay_awake(self._runtime.clock())
            self.follow()

    def rename(self, button: Button, name: str) -> None:
        """Renames the player at a button in the running game, unless that is a lesson or the button is shared."""
        running = self.running
        if running and not running.class_id and running.game.buttons.count(button) == 1:
            seats = zip(running.game.setup.players, running.game.buttons, strict=True)
            players = tuple(name if its_button == button else old for old, its_button in seats)
            running.game.setup = replace(running.game.setup, players=players)
            running.save(with_summary=True)

    def remove(self, button: Button) -> None:
        """Takes a player out for good, name and all."""
        self._runtime.timers.cancel(("seat", button))
        self.rename(button, say("name.removed"))
        self.take_out_removed()
        self.unseat(button)

    def take_out_removed(self) -> None:
        """Ends the running game for those whose names have been removed, so that the best of the rest wins."""
        if running := self.running:
            take_out_removed(running.game, self._runtime.clock())
            running.save(with_summary=True)
            self.follow()
            self._league.follow(self.running)
