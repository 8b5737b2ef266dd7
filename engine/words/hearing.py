"""Rules on a spoken answer, from a recogniser's guesses at it."""

import re
from collections.abc import Sequence
from typing import Literal

from engine.cards import Demand
from engine.values import Value
from engine.words.dictionary import homophones
from engine.words.judge import Judge, Verdict
from engine.words.spelling import fold

SURE_OF_YES = 0.75
SURE_OF_NO = 0.97
"""Shares of the recogniser's belief. Robbing a right answer hurts more than a wait for the table."""
LEAST_CONFIDENCE = 0.05
_FILLERS = frozenset({"a", "ah", "an", "and", "er", "erm", "hmm", "mm", "oh", "the", "uh", "um"})
_SOUND_ALIKE = (
    ("c[^ehi]", "kq"), ("k[^n]", "cq"), ("q", "ck"), ("c[eiy]", "s"), ("s[eiy]", "c"), ("g[eiy]", "j"), ("j", "g"),
    ("f", "p"), ("ph", "f"), ("n", "kg"), ("[kg]n", "n"), ("r", "w"), ("wr", "r"), ("[aeiou]", "aeiou"),
)  # fmt: skip


class Question(Value, frozen=True):
    """What the claimant of race `turn` must say, and how long they have to begin."""

    turn: int
    demand: Demand
    used: frozenset[str]
    judge: Judge
    clock_ms: int


class Guess(Value, frozen=True):
    """One way to write down what was said, and the probability that the recogniser gives it."""

    text: str
    belief: float


class Hearing(Value, frozen=True):
    heard: tuple[str, ...]
    verdict: Literal["yes", "no", "ask"]
    reason: str | None


def spoken_words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+(?:'[^\W_]+)?", fold(re.sub(r"[\[(*].*?[\])*]", " ", text)))
    return [word for word in words if word not in _FILLERS] or words[:1]


def rule_on_speech(guesses: Sequence[Guess], demand: Demand, judge: Judge, used: frozenset[str]) -> Hearing:
    """The guesses were made with no knowledge of the letter. Only when they agree does the box decide."""
    rulings = [(guess.belief, *_rule_on(spoken_words(guess.text), demand, judge, used)) for guess in guesses]
    rulings.sort(key=lambda ruling: -ruling[0])
    if not rulings:
        return Hearing((), "no", "silence")
    _, words, best = rulings[0]
    total = sum(belief for belief, _, _ in rulings)
    agreed = sum(belief for belief, _, verdict in rulings if verdict.verdict == best.verdict) / (total or 1)
    if best.verdict != "ask" and (total < LEAST_CONFIDENCE or agreed < (SURE_OF_YES, SURE_OF_NO)[best.verdict == "no"]):
        best = Verdict("ask", "unsure")
    return Hearing(tuple(words), best.verdict, best.reason)


def _rule_on(words: list[str], demand: Demand, judge: Judge, used: frozenset[str]) -> tuple[list[str], Verdict]:
    if not words:
        return words, Verdict("ask", "unsure")
    if len(words) > demand.count and judge.word("".join(words), Demand()).verdict == "yes":
        words = ["".join(words)]  # "sun flower"
    words = [_kindest_spelling(word, demand, judge, used) for word in words]
    verdict = judge.answer(words, demand, used)
    if len(words) > demand.count or verdict.reason in ("name", "short", "not-a-word"):
        # More likely the recogniser's slip, or a bystander's voice, than the claimant's.
        hopeless = all(judge.word(word, demand).reason == "letter" for word in words) and not _could_be(words, demand)
        return words, Verdict("no", "letter") if hopeless else Verdict("ask", verdict.reason)
    if verdict.reason in ("twice", "count") and words[0].startswith(demand.starts or ""):
        return words, Verdict("ask", verdict.reason)
    if verdict.reason == "letter" and _could_be(words, demand):
        return words, Verdict("ask", "unsure")
    return words, verdict


def _could_be(words: list[str], demand: Demand) -> bool:
    """Whether a word with the right first letter might have made the sound that was written with another."""
    wrong = [word for word in words if not word.startswith(demand.starts or "")]
    return bool(wrong) and all(
        any(re.match(start, word) and str(demand.starts) in letters for start, letters in _SOUND_ALIKE)
        for word in wrong
    )


def _kindest_spelling(word: str, demand: Demand, judge: Judge, used: frozenset[str]) -> str:
    return next((w for w in (word, *homophones(word)) if judge.word(w, demand, used).verdict == "yes"), word)
