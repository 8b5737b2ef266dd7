"""Answers that are typed on phones: which of them enter the race, and what the others are told."""

from typing import TypedDict

from engine.questions.judging import culprit
from engine.timing.signals import Press
from engine.values import MILLISECOND, Button, Nanos
from engine.words.demand import Demand
from engine.words.judge import Judge, Verdict


class RejectedAnswer(TypedDict):
    """What the phone that typed a bad answer is told. `word` is the one at fault; an unknown one `waits` instead."""

    rejected: str
    word: str
    waits: bool
    reason: str | None
    at: int
    penalty_ms: int


class TypedAnswers:
    def __init__(self, judge: Judge, penalty_ms: int) -> None:
        self._judge, self._penalty_ms = judge, penalty_ms
        self._told: dict[Button, tuple[int, RejectedAnswer]] = {}

    def penalty_ends(self, press: Press, turn: int) -> Nanos:
        """Gives the time from which this answer may be judged: its own, unless it follows a rejected word too soon."""
        last = self.told(press.button, turn)
        return max(press.at, last["at"] + last["penalty_ms"] * MILLISECOND) if last else press.at

    def judged(self, press: Press, turn: int, demand: Demand, used: frozenset[str]) -> Verdict:
        verdict = self._judge.answer(press.words, demand, used)
        if verdict.verdict != "yes":
            is_doubt = verdict.verdict == "ask"
            told = RejectedAnswer(
                rejected="" if demand.answers else " ".join(press.words),  # a near miss may hold the answer
                word="" if demand.answers else culprit(self._judge, press.words, verdict, demand, used),
                reason=verdict.reason,
                at=press.at,
                penalty_ms=0 if is_doubt else self._penalty_ms,
                waits=is_doubt,
            )
            self._told[press.button] = turn, told
        return verdict

    def told(self, button: Button, turn: int) -> RejectedAnswer | None:
        its_turn, told = self._told.get(button, (None, None))
        return told if its_turn == turn else None
