"""What happens in a game, as one stream of events that sound, lamps and the socket follow."""

from collections import deque
from typing import Literal, TypeAlias

from msgspec import Struct

from engine.game.views import Cue, Sound
from engine.values import Seat

EventName: TypeAlias = Literal[
    "game-start", "game-over", "seat", "open", "false-start", "dead-heat", "claim", "right", "wrong", "nobody",
    "time-up", "play",
]  # fmt: skip
_SOUNDS: dict[EventName, Sound] = {
    "game-over": "win", "seat": "seat", "open": "turn", "false-start": "false-start", "dead-heat": "heat",
    "claim": "slap", "right": "right", "wrong": "wrong", "nobody": "wrong", "time-up": "slap", "play": "play",
}  # fmt: skip
_MOST_UNREAD = 100
"""The box reads events after every input. Nobody reads those of a replay."""


class Event(Struct, frozen=True):
    """One thing that has happened, perhaps to the player in a `seat`. It never holds a card."""

    name: EventName
    seat: Seat | None = None
    sound: Sound | None = None


class Events:
    """The events that the box has yet to read."""

    def __init__(self) -> None:
        self.cue = Cue()
        self._unread: deque[Event] = deque(maxlen=_MOST_UNREAD)

    def post(self, name: EventName, seat: Seat | None = None, silent: bool = False) -> None:
        sound = None if silent else _SOUNDS.get(name)
        self._unread.append(Event(name, seat, sound))
        if sound:
            self.cue = self.cue.then(sound, seat if name in ("claim", "seat") else None)

    def read(self) -> list[Event]:
        """Returns each event once, in order."""
        unread = list(self._unread)
        self._unread.clear()
        return unread
