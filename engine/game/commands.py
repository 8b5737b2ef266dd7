"""What a host can tell a running game."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.values import Index, Value

Word: TypeAlias = Annotated[str, Meta(max_length=100)]
Words: TypeAlias = Annotated[tuple[Word, ...], Meta(max_length=12)]
Verb: TypeAlias = Literal[
    "right", "wrong", "skip", "pause", "resume", "undo", "end", "say", "give", "pick", "flip", "excuse"
]


class Command(Value, frozen=True):
    """`seat` goes with give and pick; `seats` with excuse; `words` with say, right and wrong.

    With `turn`, the command counts only while that race is the latest, so a late tap cannot rule on the next one.
    """

    do: Verb
    seat: Index | None = None
    words: Words = ()
    turn: Index | None = None
    seats: Annotated[tuple[Index, ...], Meta(max_length=1000)] = ()
