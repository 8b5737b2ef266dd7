"""What the daemon and the speech process say to each other, one JSON line at a time."""

from typing import TypeAlias

from engine.values import Value
from engine.words.hearing import Speech


class Microphone(Value, frozen=True, tag=True):
    """To the process, an order; from it, how things are."""

    on: bool
    fault: str | None = None


class Listen(Value, frozen=True, tag=True):
    """It says how many words to expect, and never which letter: the recogniser must not be steered."""

    request: int
    words: int
    clock_ms: int
    meter: bool = False
    recording: bytes | None = None


class Level(Value, frozen=True, tag=True):
    decibels: int


class Heard(Value, frozen=True, tag=True):
    """With a `fault`, nothing could be heard at all."""

    request: int
    speech: Speech = Speech()
    fault: str | None = None


class Broken(Value, frozen=True, tag=True):
    """The process cannot work, and is about to end."""

    fault: str


Order: TypeAlias = Microphone | Listen
Report: TypeAlias = Microphone | Level | Heard | Broken
