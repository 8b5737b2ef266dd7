"""What a host can tell a running game."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.values import Index, NotNow, Value

LONGEST_SAID = 100
Word: TypeAlias = Annotated[str, Meta(max_length=LONGEST_SAID)]
Words: TypeAlias = Annotated[tuple[Word, ...], Meta(max_length=12)]
Verb: TypeAlias = Literal[
    "right", "wrong", "skip", "pause", "resume", "undo", "end", "say", "give", "pick", "flip", "excuse",
    "accept", "reveal", "mark", "retract", "tick", "untick",
]  # fmt: skip


class Command(Value, frozen=True):
    """`seat` is for give and pick, `seats` for excuse, `sides` for slates, and `words` for an answer.

    With `turn`, the command counts only while that race is the latest, so a late tap cannot rule on the next one.
    With `card`, it counts only for that card or question, counted from 0 in the order of play.
    """

    do: Verb
    seat: Index | None = None
    words: Words = ()
    turn: Index | None = None
    seats: Annotated[tuple[Index, ...], Meta(max_length=1000)] = ()
    card: Index | None = None
    sides: Annotated[tuple[Index, ...], Meta(max_length=1000)] = ()

    def check_is_about(self, turn: int, *cards: int) -> None:
        """Refuses it if it names another race than this, or a card that is not among these."""
        if self.turn is not None and self.turn != turn:
            raise NotNow("turn: that race is over")
        if self.card is not None and self.card not in cards:
            raise NotNow("card: that card is not in play")
