"""What a game writes down. Stored games are made of these, so a fact keeps its tag and its fields for ever."""

from collections.abc import Collection
from typing import ClassVar, Self

from msgspec import Struct


class Fact(Struct, frozen=True, tag_field="is", tag=str.lower):
    """One line of a game's journal. Its stored tag is its class's name, so a renamed fact must state the old `tag`."""

    scores: ClassVar[bool] = False
    """The screen shows it only once it is stored."""
    can_wait: ClassVar[bool] = False
    """Not worth a write of its own; it goes to disk with the next."""
    is_acknowledged: ClassVar[bool] = False
    """A player has been told that it counts, so it waits only for the others of the same second."""

    def without_answers(self, seats: Collection[int]) -> Self:
        """With no word that these seats gave, and the same scores. It is the same object if it holds none."""
        return self


class Began(Fact, frozen=True):
    """The first line of a game that has nothing to deal. An empty journal means a game that has not begun."""
