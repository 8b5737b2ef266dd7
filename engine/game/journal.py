"""A game's facts in order, and the state that they lead to. Recovery, history and undo all rest on this."""

from collections.abc import Iterable
from copy import copy
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.facts import Claimed, Ended, Excused, Fact, Left, Removed, Scored, Seated, Undone
from engine.timing.facts import Raced, Trailed
from engine.values import Seat


class State(Struct, kw_only=True):
    """How a game stands. Only facts change it, so a stored game never comes out differently. `scores` go by side."""

    scores: list[int] = []
    ended: Ended | None = None
    claimant: Seat | None = None
    last_turn: int = 0
    trails: dict[int, Trailed] = {}
    gone: frozenset[Seat] = frozenset()
    excused: frozenset[Seat] = frozenset()
    removed: frozenset[Seat] = frozenset()
    outlasts_undo: ClassVar[frozenset[str]] = frozenset({"last_turn", "trails", "gone", "excused", "removed"})
    """The fields that stay as they are when a ruling is taken back."""

    @property
    def played(self) -> int:
        """Counts the cards or questions that have ended."""
        return 0

    @property
    def played_ms(self) -> int:
        """Returns how long the game had run, without pauses, when the last card ended."""
        return 0

    @property
    def away(self) -> frozenset[Seat]:
        return self.gone | self.excused

    def apply(self, fact: Fact) -> None:
        """Changes the state by one fact. A game adds its own facts, and passes the rest on to here."""
        if fact.is_ruling:
            self.claimant = None
        match fact:
            case Scored():
                self.scores[fact.side] += fact.points
            case Claimed():
                self.claimant = fact.seat
            case Raced():
                self.last_turn = max(self.last_turn, fact.turn)
            case Trailed():
                self.trails[fact.turn] = fact
            case Ended():
                self.ended = fact
            case Seated():
                self.gone -= {fact.seat}
            case Left():
                self.gone |= {fact.seat}
            case Excused():
                self.excused = frozenset(fact.seats)
            case Removed():
                self.removed |= {fact.seat}
            case _:
                pass

    def snapshot(self) -> Self:
        """Returns a copy to go back to. Each field is copied one level deep."""
        return replace(self, **{name: copy(getattr(self, name)) for name in self._undoable_fields()})

    def undo(self, ruling: Fact, before: Self) -> None:
        """Takes back a ruling and all that followed it, by going back to the snapshot from `before` it."""
        for name in self._undoable_fields():
            setattr(self, name, copy(getattr(before, name)))

    def stands(self, ruling: Fact) -> bool:
        """Says whether a ruling is still there to undo, in a game that has another way to take one back."""
        return True

    def _undoable_fields(self) -> Iterable[str]:
        return (name for name in self.__struct_fields__ if name not in self.outlasts_undo)


class Journal:
    """Keeps a `state` up to date with the `facts` that are recorded."""

    def __init__(self, state: State, facts: Iterable[Fact] = ()) -> None:
        self.state = state
        self.facts: list[Fact] = []
        self._rulings: list[tuple[Fact, State]] = []
        for fact in facts:
            self.record(fact)

    @property
    def last_ruling(self) -> Fact | None:
        """Returns what Undo would take back."""
        return next((ruling for ruling, _ in reversed(self._rulings) if self.state.stands(ruling)), None)

    def record(self, fact: Fact) -> None:
        self.facts.append(fact)
        if isinstance(fact, Undone):
            ruling, before = self._rulings.pop()
            while not self.state.stands(ruling):
                ruling, before = self._rulings.pop()
            self.state.undo(ruling, before)
        elif fact.is_ruling and not (isinstance(fact, Ended) and self.state.ended):
            self._rulings.append((fact, self.state.snapshot()))
        self.state.apply(fact)
