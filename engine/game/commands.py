"""The commands that a host can give in more than one game. A command's `do` is its class's name in lower case."""

from typing import Annotated, Any, ClassVar, TypeAlias

from msgspec import Meta

from engine.values import Index, Nanos, Value

LONGEST_SAID = 100
Word: TypeAlias = Annotated[str, Meta(max_length=LONGEST_SAID)]
Words: TypeAlias = Annotated[tuple[Word, ...], Meta(max_length=12)]
Indexes: TypeAlias = Annotated[tuple[Index, ...], Meta(max_length=1000)]


class Command(Value, frozen=True, kw_only=True, tag_field="do", tag=str.lower):
    """Something that the host tells a running game.

    With `turn`, it counts only while that race is the latest, so a late tap cannot rule on the next one.
    With `card`, it counts only for that card or question, counted from 0 in the order of play.
    """

    turn: Index | None = None
    card: Index | None = None
    looks_back: ClassVar[int] = 0
    """How many of the cards that have ended it may be about. With any, it also works once the game is over."""

    def carry_out(self, game: Any, now: Nanos) -> None:
        """Does it to the game. A command that only one game has writes this, and that game's spec lists it."""
        raise NotImplementedError


class Pause(Command, frozen=True):
    pass


class Resume(Command, frozen=True):
    pass


class Undo(Command, frozen=True):
    looks_back = 1


class End(Command, frozen=True):
    pass


class Flip(Command, frozen=True):
    """Turns the card, or opens the buttons."""


class Skip(Command, frozen=True):
    pass


class Right(Command, frozen=True):
    words: Words = ()


class Wrong(Command, frozen=True):
    words: Words = ()


class Excuse(Command, frozen=True):
    """Says that these players are absent, and that all others are here."""

    seats: Indexes = ()


COMMON_COMMANDS: tuple[type[Command], ...] = (Pause, Resume, Undo, End)
"""The commands that `Game` carries out for every game."""
