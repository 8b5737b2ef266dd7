"""Asks "Same players?" when the box is not sure that the same people are there: carry on, or a new game?"""

from appliance.box.seating import is_hosted, waits_for_host
from appliance.box.states import InLobby, Playing, Podium, State
from engine.game.lobby import LONGEST_TAP
from engine.game.views import QuestionView
from engine.timing.hold import Holds
from engine.timing.signals import Press, Signal
from engine.values import SECOND, Button, Nanos

QUIET = 45 * SECOND
"""After this long with no press, the box is not sure who is there."""
HOST_HAS_GONE = 30 * 60 * SECOND
"""After this long the box is not sure that a host is there. They may talk for minutes, or break for tea."""
WALKED_AWAY = 120 * SECOND


def asks_at(state: State, last_seen: Nanos) -> Nanos | None:
    """Says when silence will make the box ask. It does not stop a lesson, or a game with no score to hand on."""
    if isinstance(state, Playing) and waits_for_host(state.running):
        return None if state.running.class_id else last_seen + HOST_HAS_GONE
    if isinstance(state, Playing):
        return last_seen + QUIET if state.is_scored and state.seating.present else None
    return last_seen + QUIET if isinstance(state, Podium) and not is_hosted(state.running) else None


def clears_at(state: State, last_seen: Nanos) -> Nanos | None:
    """Says when a kiosk will go back to its attract loop. It leaves a host's game running."""
    if isinstance(state, Podium):
        return max(last_seen + WALKED_AWAY, state.opens)
    is_left = isinstance(state, InLobby) or (isinstance(state, Playing) and not waits_for_host(state.running))
    return last_seen + WALKED_AWAY if is_left else None


class Question:
    """The open question. A slap changes the choice, a hold takes it, and those who `came` are seated for a new game.

    With `seats_first`, a button's first slap only takes a seat, as it would have in the lobby under the question.
    """

    def __init__(self, seats_first: bool) -> None:
        self._seats_first = seats_first
        self._is_joining: dict[Button, bool] = {}
        self.came: dict[Button, None] = {}  # a set that keeps its order
        self.new_game = False
        self.holds = Holds()

    def take(self, signal: Signal) -> None:
        if isinstance(signal, Press):
            self._is_joining[signal.button] = self._seats_first and signal.button not in self.came
            self.came[signal.button] = None
        down_for = self.holds.take(signal)
        # Nobody's slap may change what somebody else has begun to hold for.
        if (
            down_for is not None
            and down_for <= LONGEST_TAP
            and not self.holds.down
            and not self._is_joining[signal.button]
        ):
            self.new_game = not self.new_game

    def view(self) -> QuestionView:
        return QuestionView(self.new_game, bool(self.holds.down), len(self.came) if self._seats_first else 0)
