"""What players do, each with the time at which they did it."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from engine.values import MICROSECOND, MILLISECOND, Button, Nanos, Value

WIRED_WINDOW: Nanos = 100 * MICROSECOND
"""The kernel serves edges that are pending together in pin order, so closer presses cannot be told apart."""

KEY_WINDOW: Nanos = 8 * MILLISECOND
"""A USB keyboard or arcade encoder reports 125 times a second."""

Stage: TypeAlias = Annotated[str, Meta(max_length=200)]
Stamp: TypeAlias = Annotated[float, Meta(ge=0, le=1e13)]
"""Milliseconds on a phone's own clock."""
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]


class Edge(Value, frozen=True):
    """One raw change on a button's line. `window` is the dead-heat window of the input that it came from."""

    button: Button
    at: Nanos
    closed: bool
    window: Nanos = WIRED_WINDOW
    key: int = 0


class Signal(Value, frozen=True):
    """Something that the person at a button did."""

    button: Button
    at: Nanos


class Press(Signal, frozen=True):
    """One slap, or a typed answer with its `words`. `key` 0 is the big button, and 1 to 4 are the small ones."""

    window: Nanos = WIRED_WINDOW
    words: tuple[str, ...] = ()
    key: int = 0


class Release(Signal, frozen=True):
    pass


class Touch(Value, frozen=True):
    """A message from a phone in a game. `n` goes up with each, and `stage` is what the phone was showing."""

    n: Count
    stage: Stage
    at: Stamp


class Input(Touch, frozen=True):
    """A touch that only one game knows. That game's spec lists it, with its `type` on the socket as its tag."""

    def signal(self, button: Button, at: Nanos) -> Signal:
        """Returns what the game takes, once the box has put the touch on its own clock."""
        raise NotImplementedError
