"""The base of every game: its journal, its steps, pause, undo, and the commands that all games have."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar, TypedDict

from engine.facts import Began, Ended, Fact, Undone
from engine.game.awards import places_by
from engine.game.commands import Command, End, Pause, Resume, Undo
from engine.game.events import Events
from engine.game.journal import Journal, State
from engine.game.setup import Setup
from engine.game.steps import Over, Paused, Result, Step
from engine.game.views import GameView, PauseCause, PhaseName, PlayerView, Record, Summary
from engine.timing.signals import Press, Signal
from engine.values import HOST_RIGHT, Button, Nanos, NotNow, Seat, is_hosts


class CommonFields(TypedDict):
    """The fields of a `GameView` that every game fills in alike."""

    game: str
    title: str
    phase: PhaseName
    turn: int
    winners: tuple[int, ...]
    places: tuple[int, ...]
    paused_by: PauseCause | None
    calm: bool


class Game(ABC):
    """A new game, or with `facts` a stored one, which waits paused.

    A game records what it decides in its `journal`, from which it can be opened again. It has no clock: `advance` tells
    it the time, and `due` says when it next wants to know. The box calls the public members, and a game writes or
    overrides those that start with an underscore.
    """

    _state_type: ClassVar[type[State]] = State

    def __init__(self, setup: Setup, facts: Sequence[Fact] = ()) -> None:
        if not facts:
            setup.check()
        self._setup, self._is_new = setup, not facts
        self.buttons = setup.seat_buttons()
        self.journal = self._read(facts)
        self.step: Step = Over() if self.state.ended else Paused("restart")
        self.turn = self.state.last_turn
        self.events = Events()
        if not facts:
            self._deal()

    @property
    def setup(self) -> Setup:
        """The players and settings. It may be set to one in which the players have other names."""
        return self._setup

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self._setup = setup
        self._after_new_setup()

    @property
    def state(self) -> State:
        return self.journal.state

    @property
    def phase(self) -> PhaseName:
        return self.step.phase

    def start(self, now: Nanos) -> None:
        """Begins a new game. A stored one stays paused."""
        if not self.state.ended:
            self.events.post("game-start")
        if self._is_new:
            self.step = Step()
            self._begin(now)

    def take(self, signal: Signal) -> None:
        """Takes something that a person did. Signals come in the order in which they happened."""
        if is_hosts(signal.button):
            if isinstance(signal, Press) and (command := self._host_button_means(signal)):
                self.handle_command(command, signal.at)
        elif signal.button not in self.buttons:
            return
        elif not isinstance(self.step, Paused):
            self._play(signal)
            self._stop_if_ended(signal.at)
        elif self.step.cause != "host":
            self.step.holds.take(signal)

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        """Moves on to `now`, up to which all signals have been taken. `tie_window` is the widest of any input."""
        if (due := self.step.due()) is not None and due <= now:
            self.resume(now)

    def due(self) -> Nanos | None:
        """Returns when the game next wants `advance`."""
        return self.step.due()

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        if self.state.ended:
            self.resume(now)
        else:
            if not isinstance(self.step, Paused):
                self.events.post("pause")
            self._enter(Paused(cause))

    def resume(self, now: Nanos) -> None:
        """Takes the game up from how it stands: after a pause, an undo, or the end of a card."""
        if isinstance(self.step, Paused) and not self.state.ended:
            self.events.post("resume")
        if not self.state.ended:
            self._take_up(now)
        if self.state.ended and not isinstance(self.step, Over):
            self._enter(Over())
            self.events.post("game-over")

    def handle_command(self, command: Command, now: Nanos) -> None:
        played = self.state.played
        if command.turn not in (None, self.turn):
            raise NotNow("turn: that race is over")
        if command.card is not None and not played - command.looks_back <= command.card <= played:
            raise NotNow("card: that card is not in play")
        if command.looks_back or not self.state.ended:
            self._carry_out(command, now)
            self._stop_if_ended(now)
        elif isinstance(command, End) and not isinstance(self.step, Over):  # the last result is still on show
            self.resume(now)
        else:
            raise NotNow("the game is over")

    def view(self, now: Nanos) -> GameView:
        """Returns what everybody may see. The pages draw this plain one as a scoreboard."""
        scores, setup = self._scores(), self.setup
        players = tuple(
            PlayerView(name=name, score=scores[setup.side_of(seat)], button=self.buttons[seat])
            for seat, name in enumerate(setup.players)
        )
        return GameView(**self._common_fields(), claimant=None, lit=(), players=players)

    def host_view(self) -> object:
        """Returns what only the host may see."""
        return {"can_undo": self.journal.last_ruling is not None}

    def player_view(self, button: Button) -> object:
        """Returns what only the player at this button is told."""
        return None

    def summary(self) -> Summary:
        setup, is_over = self.setup, self.state.ended is not None
        records = self._records() if is_over else ()
        return Summary(
            setup.title_in_history, setup.side_names, self._scores(), self._winners(), is_over, records, setup.is_scored
        )

    def forget_answers(self, seats: Collection[Seat]) -> None:
        """Forgets every word that these players gave, and keeps the scores."""
        self.journal = self._read([fact.without_answers(seats) for fact in self.journal.facts])

    # What each game writes

    @abstractmethod
    def _go_on(self, now: Nanos) -> None:
        """Enters the step that the state calls for. The game has not ended."""

    @abstractmethod
    def _play(self, signal: Signal) -> None:
        """Takes a signal from a player's button. The game is not paused."""

    # What a game may override

    def _read(self, facts: Sequence[Fact]) -> Journal:
        """Returns a journal of these facts, which starts from the game's first state."""
        return Journal(self._state_type(scores=[0] * len(self.setup.sides)), facts)

    def _deal(self) -> None:
        """Records the first facts of a new game, which may be slow or be refused."""
        self.journal.record(Began())

    def _take_up(self, now: Nanos) -> None:
        self._go_on(now)

    def _begin(self, now: Nanos) -> None:
        self.resume(now)

    def _enter(self, step: Step) -> None:
        self.step = step

    def _after_new_setup(self) -> None:
        self.buttons = self.setup.seat_buttons()

    def _carry_out(self, command: Command, now: Nanos) -> None:
        """Carries out a command. A game handles `Right`, `Skip` and the like, and passes the rest on to here."""
        match command:
            case Pause():
                self.pause("host", now)
            case Resume() if not isinstance(self.step, Paused):
                raise NotNow("the game is not paused")
            case Resume():
                self.resume(now)
            case Undo() if self.journal.last_ruling is None:
                raise NotNow("there is no ruling to undo")
            case Undo():
                self.events.post("undo")
                self._undo(now)
            case End():
                self.journal.record(Ended(self._leaders(), "host"))
                self.resume(now)
            case _:
                command.carry_out(self, now)

    def _undo(self, now: Nanos) -> None:
        self.journal.record(Undone())
        if not isinstance(self.step, Paused):
            self.resume(now)

    def _host_button_means(self, press: Press) -> Command | None:
        return Resume() if press.button == HOST_RIGHT and isinstance(self.step, Paused) else None

    def _scores(self) -> tuple[int, ...]:
        return tuple(self.state.scores)

    def _leaders(self) -> tuple[int, ...]:
        """Returns the sides that would win if the game ended now."""
        removed = removed_sides(self.setup, self.state)
        scores = {side: score for side, score in enumerate(self._scores()) if side not in removed}
        best = max(scores.values(), default=0)
        return tuple(side for side, score in scores.items() if score == best and self.setup.is_scored)

    def _winners(self) -> tuple[int, ...]:
        """Returns the sides that have won. If one is removed on the podium, the best of the rest wins."""
        winners = self.state.ended.winners if self.state.ended else ()
        return winners if removed_sides(self.setup, self.state).isdisjoint(winners) else self._leaders()

    def _places(self) -> tuple[int, ...]:
        """Returns where each side finished, counted from 1."""
        removed, winners = removed_sides(self.setup, self.state), set(self._winners())
        return places_by([(side in removed, side not in winners, -score) for side, score in enumerate(self._scores())])

    def _records(self) -> tuple[Record, ...]:
        return ()

    # For a game's own use

    def _stop_if_ended(self, now: Nanos) -> None:
        """Goes to the podium once `Ended` has been recorded, unless the last result is on show."""
        if self.state.ended and not isinstance(self.step, Result):
            self.resume(now)

    def _common_fields(self) -> CommonFields:
        setup, step, is_over = self.setup, self.step, isinstance(self.step, Over)
        return CommonFields(
            game=setup.game,
            title=setup.title,
            phase=self.phase,
            turn=self.turn,
            winners=self._winners() if is_over else (),
            places=self._places() if is_over else (),
            paused_by=step.cause if isinstance(step, Paused) else None,
            calm=setup.calm,
        )


def removed_sides(setup: Setup, state: State) -> frozenset[int]:
    """Returns the sides whose every player has been removed."""
    sides = enumerate(setup.sides) if state.removed else ()
    return frozenset(side for side, seats in sides if seats and state.removed.issuperset(seats))


def buttons_at(buttons: Sequence[Button | None], seats: Iterable[Seat]) -> tuple[Button, ...]:
    """Returns the buttons of these seats, each once."""
    return tuple(dict.fromkeys(button for seat in seats if (button := buttons[seat]) is not None))
