"""What players do, each with the time at which they did it."""

from typing import Literal, TypeAlias

from engine.values import MICROSECOND, MILLISECOND, Button, Nanos, Value

WIRED_WINDOW: Nanos = 100 * MICROSECOND
"""The kernel serves edges that are pending together in pin order, so closer presses cannot be told apart."""

KEY_WINDOW: Nanos = 8 * MILLISECOND
"""A USB keyboard or arcade encoder reports 125 times a second."""

Source: TypeAlias = Literal["row", "waste", "flip"]


class Edge(Value, frozen=True):
    """One raw change on a button's line. `window` is the dead-heat window of the input that it came from."""

    button: Button
    at: Nanos
    closed: bool
    window: Nanos = WIRED_WINDOW
    key: int = 0


class Press(Value, frozen=True):
    """One slap. A typed answer is a press that brings its words."""

    button: Button
    at: Nanos
    window: Nanos = WIRED_WINDOW
    words: tuple[str, ...] = ()
    key: int = 0


class Release(Value, frozen=True):
    button: Button
    at: Nanos


class Move(Value, frozen=True):
    """A move in Panic. With `card`, it counts only if that card still lies there."""

    button: Button
    at: Nanos
    source: Source
    slot: int = 0
    card: int | None = None


Signal: TypeAlias = Press | Release | Move
