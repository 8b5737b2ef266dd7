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


class Levels(Value, frozen=True):
    """In decibels below full scale. `clipped` is the share of the voice's samples that reach it."""

    room_db: float
    voice_db: float
    clipped: float


class Heard(Value, frozen=True, tag=True):
    """With a `fault`, nothing could be heard at all. A `Listen` with a meter gets `levels`."""

    request: int
    speech: Speech = Speech()
    fault: str | None = None
    levels: Levels | None = None
    has_old_model: bool = False


class Broken(Value, frozen=True, tag=True):
    """The process cannot work, and is about to end."""

    fault: str


Order: TypeAlias = Microphone | Listen
Report: TypeAlias = Microphone | Level | Heard | Broken
