"""What the box asks when it is not sure that the same people are there: carry on, or a new game?"""

from collections.abc import Iterable

from engine.game.lobby import LONGEST_TAP
from engine.game.views import QuestionView
from engine.timing.hold import Holds
from engine.timing.signals import Press, Signal
from engine.values import Button


class Question:
    """As in the lobby, a slap changes the choice and a hold takes it. Those who `came` are seated for a new game."""

    def __init__(self, came: Iterable[Button]) -> None:
        self.came = list(came)
        self.new_game = False
        self.holds = Holds()

    def take(self, signal: Signal) -> None:
        if isinstance(signal, Press) and signal.button not in self.came:
            self.came.append(signal.button)
        down_for = self.holds.take(signal)
        # Nobody's slap may change what somebody else has begun to hold for.
        if down_for is not None and down_for <= LONGEST_TAP and not self.holds.down:
            self.new_game = not self.new_game

    def view(self) -> QuestionView:
        return QuestionView(self.new_game, held=bool(self.holds.down))
