"""What is on at the box, and every way in which that changes."""

from collections.abc import Callable, Container
from typing import Any

import msgspec

from appliance.box.setups import setup_for_box, with_house_settings
from appliance.box.shutdown import ShutdownHold
from appliance.box.states import PODIUM_REST, Attract, IdleWatch, InLobby, InWizard, Playing, Podium, State
from appliance.inputs.wizard import Wizard
from appliance.runtime import Runtime
from appliance.settings import Settings
from appliance.storage.games import RunningGame, load_game
from appliance.storage.notes import noting, read_note, write_note
from appliance.storage.store import Store
from engine.game.base import Game
from engine.game.lobby import Lobby
from engine.games import MENU, new_game
from engine.timing.signals import Signal
from engine.values import FIRST_PHONE, HOST_RIGHT, HOST_WRONG, Button, Nanos, NotFound, NotNow, Refused, earliest
from engine.wording import say


class StateMachine:
    """Passes signals to the present `state`. `lobby` keeps the seats and the menu from one game to the next.

    `phones` are the buttons of those in the room. Each of `on_transition` is called once the state has changed.
    """

    def __init__(
        self,
        runtime: Runtime,
        store: Store,
        settings: Settings,
        name_of: Callable[[Button], str],
        phones: Container[Button],
        power_off: Callable[[], None] | None,
    ) -> None:
        self._runtime, self._store, self._settings = runtime, store, settings
        self._name_of, self._phones, self._power_off = name_of, phones, power_off
        self._shutdown = ShutdownHold()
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
    def refuses_rude_names(self) -> bool:
        game = self.game
        return bool(self._settings.config.game.get("family") or (game and game.setup.refuses_rude_names))

    # Transitions

    def start(self, game: Game, stored_id: int | None = None) -> RunningGame:
        """Puts a game on the table, in place of any other. With `stored_id`, it is one from history."""
        if self.wizard:
            raise NotNow("finish the wiring wizard first")
        for seat, button in enumerate(() if stored_id else game.buttons):
            if button is not None and button >= FIRST_PHONE and button not in self._phones:
                raise Refused(f"buttons[{seat}]: there is no phone {button} in the room")
        running = RunningGame(self._store, game, stored_id)
        game.start(self._runtime.clock())
        if self.running:
            self.running.save(with_summary=True)
        running.save()
        self._store.edit(noting("table", running.id))
        self._runtime.faults.report("start", None)
        self.play(running)
        return running

    def play(self, running: RunningGame) -> None:
        self._enter(Playing(running, self._idle()))

    def recover(self) -> None:
        """Goes to the game that the store says is on the table, or else to the lobby. Nothing is saved first."""
        if not self.wizard:
            self._open_lobby()
        try:
            if game_id := read_note(self._store, "table", 0):
                self.start(load_game(self._store, game_id), game_id)
        except NotFound:
            pass
        except Refused as error:
            self._runtime.faults.report("start", say("fault.no-recovery", cause=error))

    def put_aside(self) -> None:
        """Back to the lobby. An unfinished game can be taken up again from history."""
        if running := self.running:
            running.save(with_summary=True)
            write_note(self._store, "table", 0)
            self._open_lobby()

    def begin_wizard(self, wizard: Wizard) -> None:
        self.put_aside()
        self._enter(InWizard(wizard))

    def end_wizard(self) -> None:
        self._free_wired_seats()  # the buttons may have new numbers
        self._open_lobby()

    def _start_unattended(self, plain: dict[str, Any]) -> None:
        """Nobody is there to be refused, so a game that cannot start leaves the lobby, with the reason on show."""
        try:
            self.start(new_game(setup_for_box(plain, self._settings.config)))
        except Refused as error:
            self.put_aside()
            self._runtime.faults.report("start", say("fault.no-start", cause=error))

    def _leave_podium(self) -> None:
        self._free_wired_seats()  # whoever has left cannot slap to say so
        self.put_aside()

    def _walk_away(self) -> None:
        self.lobby = self._empty_lobby()
        self.put_aside()

    def _open_lobby(self) -> None:
        self.lobby = self.lobby.reopened()
        self._enter(self._between_games())

    def _follow(self) -> None:
        """Makes the transition that the lobby or the game has come to by itself, if there is one."""
        match self.state:
            case Attract() if self.lobby.seated:
                self._enter(InLobby(self._idle()))
            case InLobby() if wanted := self.lobby.wanted:
                self.lobby.wanted = None
                self._start_unattended(with_house_settings(wanted, self._settings.config))
            case InLobby() if self._settings.kiosk and not self.lobby.seated:
                self._enter(Attract())
            case Playing(running) if running.game.phase == "over":
                self._enter(Podium(running, self._idle(), self._runtime.clock() + PODIUM_REST))
            case Podium(running) if running.game.phase != "over":  # the host has undone the ending
                self.play(running)
            case _:
                pass

    def _enter(self, state: State) -> None:
        if isinstance(state, Attract):
            self.lobby = self._empty_lobby()  # the next group finds the box as new
        self.state = state
        self._runtime.redraw()
        for tell in self.on_transition:
            tell()

    # What people do

    def seat(self, button: Button) -> None:
        """In mid-game, the seat is for the next game from the lobby."""
        self.lobby.seat(button)
        self._follow()
        self.note_activity(self._runtime.clock())

    def unseat(self, button: Button) -> None:
        self.lobby.unseat(button)
        self._follow()
        self._runtime.redraw()

    def rename(self, button: Button, name: str) -> None:
        running = self.running
        if running and not running.class_id and running.game.buttons.count(button) == 1:
            seats = zip(running.game.setup.players, running.game.buttons, strict=True)
            running.game.rename([name if its_button == button else old for old, its_button in seats])
            running.save(with_summary=True)

    def note_activity(self, at: Nanos) -> None:
        self._runtime.redraw()
        if isinstance(self.state, InLobby | Playing | Podium):
            self.state.idle.restart(at)

    def take(self, signal: Signal) -> None:
        self.note_activity(signal.at)
        from_host = signal.button in (HOST_RIGHT, HOST_WRONG)
        if from_host:
            self._shutdown.take(signal)
        match self.state:
            case Playing(running):
                running.game.take(signal)
            case Attract() | InLobby():
                if not from_host:
                    self.lobby.take(signal)
            case Podium(running) as podium:
                # After a lesson, the teacher decides what comes next.
                if not from_host and not running.class_id and podium.ends_slap(signal):
                    self._start_unattended(msgspec.to_builtins(running.game.setup.rematch()))
            case InWizard(wizard):
                wizard.take(signal)
        self._follow()

    # Time

    def advance(self, now: Nanos, reach: Nanos) -> None:
        if (due := self.due()) is not None and due <= now:
            self._runtime.redraw()
        if self._shutdown.completed(now) and self._power_off:
            self._power_off()
        match self.state:
            case Attract() | InWizard():
                pass
            case InLobby(idle):
                self.lobby.advance(now, reach)
                if idle.has_run_out(now):
                    self._walk_away()
            case Playing(running, idle):
                running.game.advance(now, reach)
                if idle.has_run_out(now):
                    self._leave_unless_hosted(running.game, idle, now)
            case Podium(running, idle, holds=holds):
                running.game.advance(now, reach)
                if holds.completed(now):
                    self._leave_podium()
                elif idle.has_run_out(now):
                    self._walk_away()
        self._follow()

    def due(self) -> Nanos | None:
        match self.state:
            case Attract() | InWizard():
                return self._shutdown.due()
            case InLobby(idle):
                return earliest(self._shutdown.due(), idle.due, self.lobby.due())
            case Playing(running, idle):
                return earliest(self._shutdown.due(), idle.due, running.game.due())
            case Podium(running, idle, holds=holds):
                return earliest(self._shutdown.due(), idle.due, running.game.due(), holds.due())

    def _leave_unless_hosted(self, game: Game, idle: IdleWatch, now: Nanos) -> None:
        if game.setup.is_hosted or game.view(now).paused_by == "host":
            idle.restart(now)
        else:
            self._walk_away()

    def _between_games(self) -> Attract | InLobby:
        return Attract() if self._settings.kiosk and not self.lobby.seated else InLobby(self._idle())

    def _idle(self) -> IdleWatch:
        return IdleWatch(self._settings.kiosk, self._runtime.clock())

    def _empty_lobby(self) -> Lobby:
        return Lobby(self._name_of, self._settings.usual_length, MENU)

    def _free_wired_seats(self) -> None:
        self.lobby.seated = [button for button in self.lobby.seated if button >= FIRST_PHONE]
