"""The lobby: slap to take a seat, slap again to work the menu, hold to start."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, Self, TypeVar

from engine.game.spec import Mode, mode_title
from engine.game.views import Cue, LobbySeat, LobbyView
from engine.timing.hold import Holds
from engine.timing.signals import Press, Release, Signal
from engine.values import MILLISECOND, Button, Nanos

LONGEST_TAP = 500 * MILLISECOND
LENGTHS = (20, 50, 100)
T = TypeVar("T")


def _after(choices: Sequence[T], chosen: T) -> T:
    return choices[(choices.index(chosen) + 1) % len(choices)]


class Lobby:
    """When someone has held their button long enough, `wanted` has the settings of the game to start."""

    def __init__(self, name_of: Callable[[Button], str], length: int, menu: Mapping[str, Mode]) -> None:
        self.seated: list[Button] = []
        self.mode_id = next(iter(menu))
        self.length = length
        self.wanted: dict[str, Any] | None = None
        self.cue = Cue()
        self._name_of, self._menu = name_of, menu
        self._holds = Holds()
        self._just_seated: set[Button] = set()

    def reopened(self) -> Self:
        """The same people and choices, with no button down: its release may have gone to a game."""
        fresh = copy(self)
        fresh.seated, fresh.wanted, fresh._holds, fresh._just_seated = list(self.seated), None, Holds(), set()
        return fresh

    def seat(self, button: Button) -> None:
        if button not in self.seated and any(len(self.seated) < mode.most for mode in self._menu.values()):
            self.seated.append(button)
            self.mode_id = self.mode_id if self.mode_id in self._offered() else self._offered()[0]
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
            self.wanted = self._menu[self.mode_id].fields([self._name_of(b) for b in buttons], buttons, self.length)

    def due(self) -> Nanos | None:
        return self._holds.due()

    def view(self, offered: list[Button]) -> LobbyView:
        return LobbyView(
            seats=tuple(LobbySeat(b, self._name_of(b), b in self.seated) for b in sorted({*offered, *self.seated})),
            modes=tuple(map(mode_title, self._offered())),
            mode=mode_title(self.mode_id),
            lengths=self._lengths(),
            length=self.length,
            choosers=tuple(self.seated[:2]),
            holding=None if self._missing() else next(iter(self._holds.down), None),
            needs=self._missing(),
            cue=self.cue,
            mode_ids=self._offered(),
            mode_id=self.mode_id,
            uses_length=self._menu[self.mode_id].uses_length,
        )

    def _offered(self) -> tuple[str, ...]:
        return tuple(mode_id for mode_id, mode in self._menu.items() if len(self.seated) <= mode.most)

    def _missing(self) -> int:
        return max(0, self._menu[self.mode_id].fewest - len(self.seated))

    def _lengths(self) -> tuple[int, ...]:
        return tuple(sorted({*LENGTHS, self.length}))

    def _work_menu(self, button: Button) -> None:
        # One person works each line, or a table of eager slappers would never settle on anything.
        place = self.seated.index(button)
        if place == 0:
            self.mode_id = _after(self._offered(), self.mode_id)
        elif place == 1:
            self.length = _after(self._lengths(), self.length)
        self.cue = self.cue.then("play")
