"""What is going on at the box: the lobby, a game, its podium, or the wiring wizard."""

from collections.abc import Callable

from appliance.inputs.wizard import Wizard
from appliance.storage.games import Sitting
from engine.game.lobby import Lobby
from engine.timing.arbiter import Timed
from engine.timing.hold import Holds
from engine.timing.signals import Press, Signal
from engine.values import HOST_RIGHT, HOST_WRONG, SECOND, Button, Nanos, earliest

PODIUM_REST = 3 * SECOND
"""Slaps meant for the last card must not start the next game."""
WALKED_AWAY = 120 * SECOND
SHUTDOWN_HOLD = 5 * SECOND


class Floor:
    """Passes signals to whatever is on. `wishes` collects what people ask of the box with their buttons alone."""

    def __init__(self, name_of: Callable[[Button], str], length: int) -> None:
        self.lobby = Lobby(name_of, length)
        self.sitting: Sitting | None = None
        self.wizard: Wizard | None = None
        self.changed = True
        self.wishes: list[str] = []
        self.last_activity: Nanos | None = None
        self.watches_for_leavers = False
        self._podium_opens: Nanos | None = None
        self._podium = Holds()
        self._hosts = Holds(SHUTDOWN_HOLD)

    @property
    def _on(self) -> Timed:
        return self.wizard or (self.sitting.game if self.sitting else self.lobby)

    def podium(self, showing: bool, now: Nanos) -> None:
        if not showing:
            self._podium_opens = None
            self._podium.down.clear()
        elif self._podium_opens is None:
            self._podium_opens = now + PODIUM_REST

    def take(self, signal: Signal) -> None:
        self.changed, self.last_activity = True, signal.at
        if signal.button in (HOST_RIGHT, HOST_WRONG):
            self._hosts.take(signal)
            if self.sitting is None:
                return
        elif self._podium_opens is not None:
            early = isinstance(signal, Press) and signal.at < self._podium_opens
            if not early and self._podium.take(signal) is not None:
                self.wishes.append("again")
            return
        self._on.take(signal)

    def advance(self, now: Nanos, reach: Nanos) -> None:
        due = self.due()
        self.changed |= due is not None and due <= now
        self._on.advance(now, reach)
        if self._podium.completed(now):
            self.wishes.append("lobby")
        if (shutdown := self._shutdown_at()) is not None and shutdown <= now:
            self._hosts.down.clear()
            self.wishes.append("shutdown")
        if (left := self._left_at()) is not None and left <= now:
            self.last_activity = None
            self.wishes.append("walked-away")

    def due(self) -> Nanos | None:
        return earliest(self._on.due(), self._podium.due(), self._shutdown_at(), self._left_at())

    def _shutdown_at(self) -> Nanos | None:
        return max(self._hosts.down.values()) + SHUTDOWN_HOLD if len(self._hosts.down) == 2 else None

    def _left_at(self) -> Nanos | None:
        return self.last_activity + WALKED_AWAY if self.watches_for_leavers and self.last_activity is not None else None
