"""The lobby: slap to take a seat, slap again to work the menu, hold to start."""

from collections.abc import Callable
from typing import Any

from engine.game.views import Cue, LobbySeat, LobbyView
from engine.games import MODES
from engine.timing.hold import Holds
from engine.timing.signals import Press, Release, Signal
from engine.values import MILLISECOND, Button, Nanos

LONGEST_TAP = 500 * MILLISECOND
LENGTHS = (20, 50, 100)


class Lobby:
    """When someone has held their button long enough, `wanted` has the setup of the game to start."""

    def __init__(self, name_of: Callable[[Button], str], length: int) -> None:
        self.seated: list[Button] = []
        self.mode = next(iter(MODES))
        self.length = length
        self.wanted: dict[str, Any] | None = None
        self.cue = Cue()
        self._name_of = name_of
        self._holds = Holds()
        self._just_seated: set[Button] = set()

    def seat(self, button: Button) -> None:
        if button not in self.seated and any(len(self.seated) < mode.most for mode in MODES.values()):
            self.seated.append(button)
            self.mode = self.mode if self.mode in self._modes() else self._modes()[0]
            self.cue = self.cue.then("seat")

    def unseat(self, button: Button) -> None:
        self.seated = [other for other in self.seated if other != button]
        self._holds.down.pop(button, None)

    def take(self, signal: Signal) -> None:
        button = signal.button
        if isinstance(signal, Press) and button not in self.seated:
            self._just_seated.add(button)
            self.seat(button)
        down_for = self._holds.take(signal) if button in self.seated else None
        if down_for is not None and down_for <= LONGEST_TAP and button not in self._just_seated:
            self._work_menu(button)
        if isinstance(signal, Release):
            self._just_seated.discard(button)

    def advance(self, now: Nanos, reach: Nanos) -> None:
        if self._holds.completed(now) and not self._missing():
            buttons = sorted(self.seated)
            self.wanted = MODES[self.mode].fields([self._name_of(b) for b in buttons], buttons, self.length)

    def due(self) -> Nanos | None:
        return self._holds.due()

    def view(self, offered: list[Button]) -> LobbyView:
        seats = tuple(LobbySeat(b, self._name_of(b), b in self.seated) for b in sorted({*offered, *self.seated}))
        holding = None if self._missing() else next(iter(self._holds.down), None)
        choosers = tuple(self.seated[:2])
        return LobbyView(
            seats, self._modes(), self.mode, self._lengths(), self.length, choosers, holding, self._missing(), self.cue
        )

    def _modes(self) -> tuple[str, ...]:
        return tuple(title for title, mode in MODES.items() if len(self.seated) <= mode.most)

    def _missing(self) -> int:
        return max(0, MODES[self.mode].fewest - len(self.seated))

    def _lengths(self) -> tuple[int, ...]:
        return tuple(sorted({*LENGTHS, self.length}))

    def _work_menu(self, button: Button) -> None:
        # One person works each line, or a table of eager slappers would never settle on anything.
        place = self.seated.index(button)
        if place == 0:
            titles = self._modes()
            self.mode = titles[(titles.index(self.mode) + 1) % len(titles)]
        elif place == 1:
            lengths = self._lengths()
            self.length = lengths[(lengths.index(self.length) + 1) % len(lengths)]
        self.cue = self.cue.then("play")
