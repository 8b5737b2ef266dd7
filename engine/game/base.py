"""The base class of every game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.decoding import convert
from engine.game.awards import places_by
from engine.game.commands import Command
from engine.game.setup import Setup
from engine.game.views import GameView, PauseCause, PhaseName, Summary
from engine.journal import Began, Fact
from engine.timing.race import Race, RaceView
from engine.timing.signals import Edge, Signal
from engine.values import Button, Nanos, NotFound, NotNow, Seat
from engine.words.hearing import Hearing, Question


class Game(ABC):
    """A new game, or with `facts` a stored one. A game writes `take`, `view` and `summary`, and whatever else it has.

    It appends what it decides to `journal`, from which the same game can be opened again. It has no clock: `advance`
    tells it the time, and `due` says when it next wants to know.
    """

    setup: Setup
    buttons: tuple[Button | None, ...]
    journal: Sequence[Fact]
    is_crowd = False
    """Hundreds may answer at once, so phones are sent `crowd_view`, and an answer is told only to its own."""

    def __init__(self, setup: Setup, facts: Sequence[Fact] = ()) -> None:
        if not facts:
            setup.check()
        self.setup = setup
        self.buttons = setup.seat_buttons()
        self.journal = list(facts)

    @abstractmethod
    def take(self, signal: Signal) -> None:
        """Something that a player did. Signals come in the order in which they happened."""

    @abstractmethod
    def view(self, now: Nanos) -> GameView:
        """What everybody may see."""

    @abstractmethod
    def summary(self) -> Summary: ...

    @property
    def phase(self) -> PhaseName:
        """The box asks after every signal, so a game whose view is slow to build answers this itself."""
        return self.view(0).phase

    # Time

    def prepare(self) -> None:
        """Deals, which may be slow or be refused. `start` does it if nobody has."""
        if not self.journal:
            self.journal = [Began()]

    def start(self, now: Nanos) -> None:
        """Begins a new game. One opened from a journal waits, paused, instead."""
        self.prepare()

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        """All signals before `now` have been taken. `tie_window` is the widest dead-heat window of any input."""

    def due(self) -> Nanos | None:
        return None

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        """The box asks for this when it loses its buttons, or when the host puts a picture over the game."""

    def places(self) -> tuple[int, ...]:
        """Where each side finished, counted from 1."""
        summary = self.summary()
        return places_by([(side not in summary.winners, -score) for side, score in enumerate(summary.scores)])

    # Coming and going, when no host runs the game

    @property
    def has_room(self) -> bool:
        """Whether `join` would seat a latecomer."""
        return False

    @property
    def asks_for_holds(self) -> bool:
        """Whether a hold that begins now means something in the game, and so is no wish to leave."""
        return self.phase == "paused"

    def join(self, name: str, button: Button, now: Nanos) -> None:
        """Seats a latecomer, for whom it `has_room`, or brings back a player who left."""

    def leave(self, button: Button, now: Nanos) -> None:
        """That player has gone, and nothing should wait for them."""

    def remove(self, seat: Seat, now: Nanos) -> None:
        """Takes a player out for good, so that they play nothing more and cannot win. Asking twice changes nothing."""

    def gone(self) -> frozenset[Button]:
        """The buttons of those who have left, if the game keeps track."""
        return frozenset()

    # The host

    def obey(self, plain: Any, now: Nanos) -> None:
        """Carries out a request's body. A game with commands of its own reads them here."""
        self.command(convert(plain, Command), now)

    def command(self, command: Command, now: Nanos) -> None:
        raise NotNow(f'"{command.do}" does nothing in this game')

    def excuse(self, seats: tuple[Seat, ...], now: Nanos) -> None:
        """These players are away, and all others are here."""

    def reseat(self, setup: Setup, away: tuple[Seat, ...], now: Nanos) -> None:
        """Takes a class as it is now: the same seats, perhaps more after them, and perhaps other teams and buttons.

        A side keeps its place and its points, even if nobody is left in it.
        """
        raise NotNow("this game's players cannot be changed")

    def bind(self, seat: Seat, button: Button | None, now: Nanos) -> None:
        """Gives a seat this phone, which any other seat loses. With None, the seat has none."""
        raise NotNow("this game's players do not pick their seats")

    def away(self) -> frozenset[Seat]:
        """Where players pick their seats: those who are not here to."""
        return frozenset()

    def move_answers(self, moves: Mapping[Seat, tuple[Seat, int]], from_card: int | None) -> None:
        """Gives each seat's answers to another, from a place in the journal on, or else from `from_card` on."""
        raise NotNow("this game's players do not pick their seats")

    def has_answered(self, seat: Seat, since: int) -> bool:
        """Says whether that seat has given an answer since this place in the journal."""
        return False

    def forget_visit(self, seat: Seat, since: int) -> bool:
        """Counts that seat as having been at no card since this place. Says whether the journal was rewritten."""
        return False

    def hide_marks(self, seat: Seat, hidden: bool, since: int) -> None:
        """Says whether that seat's device is told none of its marks until it has answered.

        It is never told the mark of an answer from before this place in the journal, which another device sent.
        """

    def forget_answers(self, seats: Collection[Seat]) -> None:
        """Reads its journal again `without_answers`."""

    def change_setup(self, setup: Setup) -> None:
        """Takes a setup that differs only in who the players are called."""
        self.setup = setup

    def rename(self, names: Sequence[str]) -> None:
        self.change_setup(replace(self.setup, players=tuple(names)))

    # The hardware

    def rivals(self) -> Collection[Button]:
        """Whose presses are racing each other, or are about to. Their phones are kept awake, and asked to keep up."""
        return ()

    def open_race(self) -> Race | None:
        """The race that the next press could win. It waits longer for a slow phone than anything else does."""
        return None

    def trace(self, edge: Edge) -> None:
        """Notes a raw edge, for the record only."""

    def shown(self, turn: int, at: Nanos) -> None:
        """People could first see this turn's signal at `at`."""

    def lost_events(self, now: Nanos) -> None:
        """Some presses may be missing."""

    def mark_unavailable(self, buttons: frozenset[Button]) -> None:
        """These buttons are out of order or out of reach, so nothing waits for them."""

    def question(self) -> Question | None:
        """The answer that the microphone should be listening for."""
        return None

    def heard(self, turn: int, hearing: Hearing, now: Nanos) -> None:
        """What the microphone made of the answer to `question`."""

    # Private views, and history

    def host_view(self) -> object:
        """What only the host may see."""
        return None

    def player_view(self, button: Button) -> object:
        """What only the player at this button is told."""
        return None

    @property
    def revision(self) -> int:
        """A crowd's game raises it at every change but those of `answered`."""
        return 0

    def crowd_view(self, now: Nanos) -> GameView:
        """What every phone of a crowd is sent. Its size does not depend on how many play."""
        return self.view(now)

    def answered(self) -> list[Button]:
        """The buttons whose `player_view` alone has changed, since this was last asked."""
        return []

    def story(self) -> object:
        """Everything that was decided, for the history page."""
        return None

    def race(self, turn: int) -> RaceView | None:
        """A past race, for its photo finish."""
        return None

    def scenario(self) -> dict[str, Any]:
        """The game written down, so that a replay gives the same result."""
        raise NotFound("this game has no scenarios")
