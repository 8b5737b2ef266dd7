"""What happens at the box, as one stream of events that sound, lamps and the socket follow."""

from collections import deque
from collections.abc import Container
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.game.characters import Look, colour_of
from engine.game.views import BoxView, GameView, RaceGameView
from engine.values import Button, Seat

EventName: TypeAlias = Literal[
    "game-start", "game-over", "seat", "open", "false-start", "dead-heat", "claim", "right", "wrong", "nobody",
    "given", "rescore", "undo", "pause", "resume", "time-up", "play", "menu", "check",
]  # fmt: skip
Sound: TypeAlias = Literal["seat", "turn", "slap", "right", "wrong", "false-start", "heat", "play", "win"]
_SOUNDS: dict[EventName, Sound] = {
    "game-over": "win", "seat": "seat", "open": "turn", "false-start": "false-start", "dead-heat": "heat",
    "claim": "slap", "right": "right", "wrong": "wrong", "nobody": "wrong", "time-up": "slap", "play": "play",
    "menu": "play",
}  # fmt: skip
_MOST_UNREAD = 100
"""The box reads events after every input. Nobody reads those of a replay."""


class Event(Struct, frozen=True):
    """One thing that has happened, perhaps to the player in a `seat`, which in the lobby is a button."""

    name: EventName
    seat: Seat | None = None
    sound: Sound | None = None


class Events:
    """The events that the box has yet to read."""

    def __init__(self) -> None:
        self._unread: deque[Event] = deque(maxlen=_MOST_UNREAD)

    def post(self, name: EventName, seat: Seat | None = None, silent: bool = False, sound: Sound | None = None) -> None:
        """Adds an event. It makes its usual sound, unless it is `silent` or has another `sound`."""
        self._unread.append(Event(name, seat, None if silent else sound or _SOUNDS.get(name)))

    def read(self, only: Container[EventName] | None = None) -> list[Event]:
        """Returns each event once, in order. With `only`, it stops before the first event of another kind."""
        events = []
        while self._unread and (only is None or self._unread[0].name in only):
            events.append(self._unread.popleft())
        return events


def with_one_sound(events: list[Event]) -> list[Event]:
    """Returns events that came together, with only the last of their sounds."""
    heard = next((event for event in reversed(events) if event.sound), None)
    return [event if event is heard else replace(event, sound=None) for event in events]


class EventSide(Struct, frozen=True):
    """A team, or a player who is in none."""

    side: int
    name: str
    colour: str
    score: int


class EventView(Struct, frozen=True, tag="event"):
    """An event as the outputs and the socket get it. It never holds a card.

    The fields from `seat` to `score` are None if it is about nobody, or about someone whom this listener may not see.
    `colour` and `score` are the team's, if there is a `team`. The player's own `call` is heard in place of the `sound`.
    """

    event: EventName
    seat: Seat | None = None
    name: str | None = None
    colour: str | None = None
    button: Button | None = None
    side: int | None = None
    team: str | None = None
    score: int | None = None
    winners: tuple[EventSide, ...] = ()
    title: str | None = None
    practice: bool = False
    calm: bool = False
    sound: Sound | None = None
    call: Look | None = None


def describe(event: Event, view: BoxView, in_teams: bool) -> EventView:
    """Fills an event in from a view alone, so that it tells a listener nothing that their view would hide."""
    bare = EventView(event.name, sound=event.sound)
    is_call = event.sound in ("seat", "slap")
    if (game := view.game) is None:
        seats = view.lobby.seats if view.lobby else ()
        if one := next((one for one in seats if one.button == event.seat), None):
            call = one.look if is_call else None
            return replace(bare, name=one.name, colour=colour_of(one.look), button=one.button, call=call)
        return bare
    winners = tuple(_side(game, side, in_teams) for side in game.winners if event.name == "game-over")
    bare = replace(bare, title=game.title, practice=game.practice, calm=game.calm, winners=winners)
    if event.seat is None or event.seat >= len(game.players):
        return bare
    player = game.players[event.seat]
    side = _side(game, game.players[event.seat].side if isinstance(game, RaceGameView) else event.seat, in_teams)
    return replace(
        bare,
        seat=event.seat,
        name=player.name,
        colour=side.colour,
        button=player.button,
        side=side.side,
        team=side.name if in_teams else None,
        score=side.score,
        call=game.looks[event.seat] if is_call else None,
    )


def _side(game: GameView, side: int, in_teams: bool) -> EventSide:
    own = game.sides[side] if isinstance(game, RaceGameView) else game.players[side]
    return EventSide(side, own.name, colour_of(side if in_teams else game.looks[side]), own.score)
