"""Tells the running game what its buttons are doing, beyond their presses."""

from collections.abc import Callable

from appliance.runtime import Runtime
from engine.game.base import Game
from engine.game.race import RaceGame
from engine.timing.signals import Edge
from engine.values import Button


class GameListener:
    def __init__(self, runtime: Runtime, game: Callable[[], Game | None]) -> None:
        self._runtime, self._game = runtime, game

    def trace(self, edge: Edge) -> None:
        if isinstance(game := self._game(), RaceGame):
            game.trace(edge)

    def lost_events(self) -> None:
        if isinstance(game := self._game(), RaceGame):
            game.lost_events(self._runtime.clock())
            self._runtime.redraw()

    def lost_buttons(self, buttons: frozenset[Button]) -> None:
        game = self._game()
        if game and game.phase != "paused" and not buttons.isdisjoint(game.buttons):
            game.pause("buttons", self._runtime.clock())
            self._runtime.redraw()
