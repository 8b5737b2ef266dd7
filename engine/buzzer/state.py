"""How a game of Buzzer stands."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.buzzer.facts import Corrected, Passed, Regrouped, Ruled, Sides, Valued
from engine.facts import Claimed, Fact
from engine.game.journal import State
from engine.timing.facts import Raced
from engine.values import Seat


class Attempt(Struct, frozen=True):
    """One race, with who was `here` for each side. With no `claimant`, it was a dead heat or nobody pressed."""

    raced: Raced
    here: Sides
    claimant: Seat | None = None
    ruled: Ruled | None = None

    def side_of(self, seat: Seat | None) -> int:
        return next(side for side, seats in enumerate(self.here) if seat in seats)


class Question(Struct, frozen=True):
    attempts: tuple[Attempt, ...] = ()

    @property
    def claimant(self) -> Seat | None:
        """The player who is waiting for a ruling."""
        return self.attempts[-1].claimant if self.attempts and not self.attempts[-1].ruled else None

    @property
    def wrong_sides(self) -> set[int]:
        return {one.side_of(one.claimant) for one in self.attempts if one.ruled and not one.ruled.right}

    @property
    def winner(self) -> Seat | None:
        return next((one.claimant for one in self.attempts if one.ruled and one.ruled.right), None)


class Standing(State, kw_only=True):
    """A game of Buzzer so far. `earned` is what each seat's own answers have added to the scores."""

    earned: list[int]
    here: Sides
    question: Question = Question()
    number: int = 0
    earlier: dict[int, Question] = {}
    worths: dict[int, Valued] = {}
    corrections: tuple[Corrected, ...] = ()
    outlasts_undo = State.outlasts_undo | {"here", "earlier", "worths"}

    @property
    def played(self) -> int:
        return self.number

    @property
    def asked(self) -> list[Question]:
        return [self.earlier[number] for number in range(self.number)]

    def sides_in(self) -> list[int]:
        """Returns who may race next for the question in play."""
        undecided = (one for one in self.question.attempts[-1:] if one.claimant is None)
        tied, wrong = {one.side_of(seat) for one in undecided for seat in one.raced.first}, self.question.wrong_sides
        sides = [side for side, seats in enumerate(self.here) if seats and side not in wrong]
        return [side for side in sides if side in tied] or sides

    def apply(self, fact: Fact) -> None:
        super().apply(fact)
        attempts = self.question.attempts
        match fact:
            case Raced():
                self.question = Question((*attempts, Attempt(fact, self.here)))
            case Claimed():
                self.question = Question((*attempts[:-1], replace(attempts[-1], claimant=fact.seat)))
            case Ruled():
                seat = self.question.claimant
                assert seat is not None
                self.scores[attempts[-1].side_of(seat)] += fact.points
                self.earned[seat] += fact.points
                self.question = Question((*attempts[:-1], replace(attempts[-1], ruled=fact)))
            case Valued():
                self.worths[self.number] = fact
            case Corrected():
                self.corrections += (fact,)
            case Regrouped():
                self.here = fact.after
            case _:
                pass
        if isinstance(fact, Passed) or (isinstance(fact, Ruled) and (fact.right or not self.sides_in())):
            self.earlier[self.number] = self.question
            self.question, self.number = Question(), self.number + 1
        self.claimant = self.question.claimant

    def undo(self, ruling: Fact, before: Self) -> None:
        if isinstance(ruling, Corrected):  # taken back alone, so that a claim made since then stands
            self.scores, self.corrections = before.scores, before.corrections
        else:
            super().undo(ruling, before)
