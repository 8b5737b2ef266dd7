"""Defines what a browser may say on the live socket. Times are milliseconds on the browser's own clock."""

from typing import Annotated, Any, Literal, TypeAlias, Union, get_args

from msgspec import Meta

from engine.game.commands import Words
from engine.game.lobby import Lobby
from engine.games import GAMES
from engine.timing.signals import Count, Input, Stamp, Touch
from engine.values import Index, Value

Text: TypeAlias = Annotated[str, Meta(max_length=200)]


class Watch(Value, frozen=True, tag="watch"):
    """Says which page this is, and whether it can be seen. A screen that the host has paired gives its `token`."""

    page: Literal["screen", "admin", "matrix", "overlay", "events"]
    visible: bool = True
    token: Text = ""


class Painted(Value, frozen=True, tag="painted"):
    stage: Text


class Key(Value, frozen=True, tag="key"):
    button: Annotated[int, Meta(ge=-2, le=9)]
    down: bool


class Choose(Value, frozen=True, tag="choose"):
    """Works the lobby's menu by touch, from the box's own screen or the phone of one of its choosers.

    Only the screen can `unseat` a button, and only one of those that are its pads.
    """

    mode: Text | None = None
    length: Index | None = None
    start: bool = False
    unseat: Annotated[int, Meta(ge=0, le=9)] | None = None

    def carry_out(self, lobby: Lobby) -> None:
        if self.mode is not None:
            lobby.choose_mode(self.mode)
        if self.length is not None:
            lobby.choose_length(self.length)
        if self.unseat is not None:
            lobby.unseat(self.unseat)
        if self.start:
            lobby.start()


class NextLook(Value, frozen=True, tag="look"):
    pass


class Leave(Value, frozen=True, tag="leave"):
    pass


class Join(Value, frozen=True, tag="join"):
    """Asks to join the room. While pupils pick their names, `name` is a pupil's, or is empty to be offered them."""

    code: Text
    name: Text


class PickName(Value, frozen=True, tag="pick"):
    """Picks one of the names that a lesson has offered, or with None takes a pick back."""

    name: Text | None


class Rejoin(Value, frozen=True, tag="rejoin"):
    token: Text


class Rename(Value, frozen=True, tag="rename"):
    """Joins afresh under another name, from a phone that is in the room but has no seat. It needs no code."""

    name: Text


class Pong(Value, frozen=True, tag="pong"):
    n: Count
    at: Stamp


class Down(Touch, frozen=True, tag="down"):
    pass


class Up(Touch, frozen=True, tag="up"):
    pass


class Typed(Touch, frozen=True, tag="typed"):
    words: Annotated[Words, Meta(min_length=1)]


PhoneMessage: TypeAlias = (
    Join | Rejoin | Rename | Pong | Down | Up | Typed | Input | NextLook | Leave | Choose | PickName
)
Message: TypeAlias = Watch | Painted | Key | PhoneMessage
ANY_MESSAGE: Any = Union[
    *(kind for kind in get_args(Message) if kind is not Input),
    *(kind for spec in GAMES.values() for kind in spec.inputs),
]
"""The type to decode with, which has each game's own inputs in the place of `Input`."""
