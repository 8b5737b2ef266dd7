"""How a game of Buzzer stands, worked out from its journal alone."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.buzzer.facts import (
    BuzzerFact,
    Claimed,
    Corrected,
    Ended,
    Passed,
    Regrouped,
    Removed,
    Ruled,
    Sides,
    Undone,
    Valued,
)
from engine.buzzer.setup import BuzzerSetup
from engine.journal import Began
from engine.timing.facts import Raced, Timing, Trailed
from engine.values import Seat


class Attempt(Struct, frozen=True):
    """One opening of the buttons. With no `claimant`, it was a dead heat or nobody pressed.

    `here` has who was playing for each side at the time.
    """

    raced: Raced
    claimant: Seat | None = None
    ruled: Ruled | None = None
    here: Sides = ()

    def side_of(self, seat: Seat) -> int:
        return next(side for side, seats in enumerate(self.here) if seat in seats)


class Question(Struct, frozen=True):
    points: int
    penalty: int
    attempts: tuple[Attempt, ...] = ()

    @property
    def claimant(self) -> Seat | None:
        """Who is waiting for a ruling."""
        return self.attempts[-1].claimant if self.attempts and not self.attempts[-1].ruled else None

    @property
    def heat(self) -> tuple[Seat, ...]:
        return self.attempts[-1].raced.first if self.attempts and self.attempts[-1].claimant is None else ()

    @property
    def wrong(self) -> list[Seat]:
        return [a.claimant for a in self.attempts if a.claimant is not None and a.ruled and not a.ruled.right]

    @property
    def wrong_sides(self) -> set[int]:
        return {
            a.side_of(a.claimant) for a in self.attempts if a.claimant is not None and a.ruled and not a.ruled.right
        }

    @property
    def winner(self) -> Seat | None:
        return next((a.claimant for a in self.attempts if a.ruled and a.ruled.right), None)


class Standing(Struct, frozen=True):
    """`scores` are by side. `earned` is what each seat's own answers have added to them."""

    scores: tuple[int, ...]
    earned: tuple[int, ...]
    question: Question
    asked: int = 0
    corrections: tuple[Corrected, ...] = ()
    ended: Ended | None = None


def _plus(scores: tuple[int, ...], place: int, points: int) -> tuple[int, ...]:
    return (*scores[:place], scores[place] + points, *scores[place + 1 :])


class Ledger:
    """Undo is one more fact, so nothing is ever rewritten. `here` has who is playing for each side."""

    def __init__(self, setup: BuzzerSetup, facts: Sequence[BuzzerFact] = ()) -> None:
        self.here = next((fact.before for fact in facts if isinstance(fact, Regrouped)), setup.sides)
        self.journal: list[BuzzerFact] = []
        self.trails: dict[int, Trailed] = {}
        self.last_turn = 0
        self.removed: set[Seat] = set()
        self._setup = setup
        self._asked: list[Question] = []
        self._worths: dict[int, Valued] = {}
        self._undoable: list[Standing | Corrected] = []
        self.standing = Standing((0,) * len(setup.sides), (0,) * len(setup.players), self._question(0))
        for fact in facts:
            self.record(fact)

    @property
    def asked(self) -> list[Question]:
        return self._asked[: self.standing.asked]

    @property
    def latest_question(self) -> Question:
        """The last one in which the buttons were pressed, which may be the one in play."""
        standing = self.standing
        return (
            self._asked[standing.asked - 1] if standing.asked and not standing.question.attempts else standing.question
        )

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    def sides_in(self) -> list[int]:
        """Who may race next for the question in play."""
        question = self.standing.question
        tied = {question.attempts[-1].side_of(seat) for seat in question.heat}
        wrong = question.wrong_sides
        sides = [side for side, seats in enumerate(self.here) if seats and side not in wrong]
        return [side for side in sides if side in tied] or sides

    def is_removed(self, side: int) -> bool:
        return bool(seats := self._setup.sides[side]) and self.removed.issuperset(seats)

    def leaders(self) -> tuple[int, ...]:
        """Who would win if the game ended now."""
        scores = {side: score for side, score in enumerate(self.standing.scores) if not self.is_removed(side)}
        return tuple(side for side in scores if scores[side] == max(scores.values()) and self._setup.is_hosted)

    def timings(self, raced: Raced) -> tuple[Timing, ...]:
        return self.trails.get(raced.turn, raced).timings

    def record(self, fact: BuzzerFact) -> None:
        self.journal.append(fact)
        now, question = self.standing, self.standing.question
        match fact:
            case Began():
                pass
            case Raced():
                self.last_turn = fact.turn
                self._change_question(attempts=(*question.attempts, Attempt(fact, here=self.here)))
            case Trailed():
                self.trails[fact.turn] = fact
            case Claimed():
                self._change_attempt(claimant=fact.seat)
            case Valued():
                self._worths[now.asked] = fact
                self._change_question(points=fact.points, penalty=fact.penalty)
            case Ruled():
                self._undoable.append(now)
                self._rule(fact)
            case Passed():
                self._undoable += [now] if fact.by_host else []
                self._close_question()
            case Corrected():
                self._undoable.append(fact)
                self._correct(fact.side, fact.points, (*now.corrections, fact))
            case Regrouped():
                self.here = fact.after
            case Removed():
                self.removed.add(fact.seat)
                self.standing = replace(now, ended=now.ended and Ended(self.leaders()))
            case Ended():
                self._undoable.append(now)
                self.standing = replace(now, ended=fact)
            case Undone():
                self._undo(self._undoable.pop())

    def _rule(self, ruled: Ruled) -> None:
        now, seat = self.standing, self.standing.question.claimant
        if seat is None:
            raise ValueError("a ruling with no claim")
        scores = _plus(now.scores, now.question.attempts[-1].side_of(seat), ruled.points)
        self.standing = replace(now, scores=scores, earned=_plus(now.earned, seat, ruled.points))
        self._change_attempt(ruled=ruled)
        if ruled.right or not self.sides_in():
            self._close_question()

    def _undo(self, last: Standing | Corrected) -> None:
        if isinstance(last, Corrected):  # taken back alone, so that a claim made since then stands
            self._correct(last.side, -last.points, self.standing.corrections[:-1])
        else:
            self.standing, worth = last, self._question(last.asked)
            self._change_question(points=worth.points, penalty=worth.penalty)

    def _correct(self, side: int, points: int, corrections: tuple[Corrected, ...]) -> None:
        now = self.standing
        self.standing = replace(now, scores=_plus(now.scores, side, points), corrections=corrections)

    def _close_question(self) -> None:
        now = self.standing
        self._asked[now.asked :] = [now.question]
        self.standing = replace(now, question=self._question(now.asked + 1), asked=now.asked + 1)

    def _question(self, number: int) -> Question:
        worth = self._worths.get(number, self._setup)
        return Question(worth.points, worth.penalty)

    def _change_question(self, **changes: object) -> None:
        self.standing = replace(self.standing, question=replace(self.standing.question, **changes))

    def _change_attempt(self, **changes: object) -> None:
        *earlier, last = self.standing.question.attempts
        self._change_question(attempts=(*earlier, replace(last, **changes)))
