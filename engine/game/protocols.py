"""What only some games can do. A game takes one on by inheriting from it, and the box asks with `isinstance`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import TypeGuard

from engine.facts import Left, Removed, Seated
from engine.game.base import Game, buttons_at
from engine.game.setup import Setup
from engine.game.views import GameView
from engine.values import Button, Nanos, Seat
from engine.words.hearing import Hearing, Question


class Joinable(Game):
    """A game in which players may come and go. The `unavailable` buttons are out of order or out of reach."""

    unavailable: frozenset[Button] = frozenset()

    @property
    def has_room(self) -> bool:
        """Says whether `join` would seat a latecomer."""
        return False

    @property
    def asks_for_holds(self) -> bool:
        """Says whether a hold that begins now means something in the game, and so is no wish to leave."""
        return self.phase == "paused"

    def join(self, name: str, button: Button, now: Nanos) -> None:
        """Brings back a player who left, or seats a latecomer if the game `has_room`."""
        self.journal.record(Seated(self.buttons.index(button)))

    def leave(self, button: Button, now: Nanos) -> None:
        """Notes that the players at this button have gone, so that nothing waits for them."""
        for seat in (
            seat for seat, its_button in enumerate(self.buttons) if its_button == button and seat not in self.state.gone
        ):
            self.journal.record(Left(seat))
        self._after_seating(now)

    def remove(self, seat: Seat, now: Nanos) -> None:
        """Takes a player out for good, so that they play nothing more and cannot win. Asking twice changes nothing."""
        if seat not in self.state.removed:
            self.journal.record(Left(seat))
            self.journal.record(Removed(seat))
            self._after_seating(now)

    def mark_unavailable(self, buttons: frozenset[Button]) -> None:
        self.unavailable = buttons

    def rivals(self) -> Collection[Button]:
        """Returns the buttons that are racing each other, or are about to. Their phones are kept awake."""
        return ()

    def _after_seating(self, now: Nanos) -> None:
        """Follows up a player's leaving or removal."""


def gone_buttons(game: Game) -> frozenset[Button]:
    """Returns the buttons of those who have left."""
    return frozenset(buttons_at(game.buttons, game.state.gone))


class PlayedByClass(ABC):
    """A game that a stored class can play."""

    @abstractmethod
    def reseat(self, setup: Setup, away: tuple[Seat, ...], now: Nanos) -> None:
        """Takes a class as it is now: the same seats, perhaps more after them, and perhaps other teams and buttons.

        A side keeps its place and its points, even if nobody is left in it.
        """


class JudgedByVoice(ABC):
    """A game whose answers the microphone can judge."""

    @abstractmethod
    def question(self) -> Question | None:
        """Returns the answer that the microphone should be listening for."""

    @abstractmethod
    def heard(self, turn: int, hearing: Hearing, now: Nanos) -> None:
        """Takes what the microphone made of that answer."""


class Crowd(Game):
    """A game that hundreds answer at once, on devices on which they pick their own seats."""

    revision = 0
    """Counts changes to the shared view. One player's answer does not count, since only that phone is told."""

    def crowd_view(self, now: Nanos) -> GameView:
        """Returns what every phone is sent. A game overrides it so that its size does not depend on how many play."""
        return self.view(now)

    @abstractmethod
    def answered(self) -> list[Button]:
        """Returns the buttons whose `player_view` alone has changed since the last call."""

    @abstractmethod
    def bind(self, seat: Seat, button: Button | None, now: Nanos) -> None:
        """Gives a seat this phone, which any other seat loses. With None, the seat has none."""

    @abstractmethod
    def has_answered(self, seat: Seat, since: int) -> bool:
        """Says whether that seat has given an answer since this place in the journal."""

    @abstractmethod
    def move_answers(self, moves: Mapping[Seat, tuple[Seat, int]], from_card: int | None) -> None:
        """Gives each seat's answers to another, from a place in the journal on, or else from `from_card` on."""

    @abstractmethod
    def forget_visit(self, seat: Seat, since: int) -> bool:
        """Counts that seat as having been at no card since this place. Says whether the journal was rewritten."""

    @abstractmethod
    def hide_marks(self, seat: Seat, hidden: bool, since: int) -> None:
        """Sets whether that seat's device is told none of its marks until it has answered.

        It is never told the mark of an answer from before this place in the journal, which another device sent.
        """


def is_crowd(game: Game | None) -> TypeGuard[Crowd]:
    """Says whether a crowd is playing on devices. On slates it has none."""
    return isinstance(game, Crowd) and game.setup.inputs == "devices"
