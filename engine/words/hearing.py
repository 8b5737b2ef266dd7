"""Rules on a spoken answer, from what a recogniser made of it without knowing the card."""

from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from engine.values import Value
from engine.words.demand import Demand
from engine.words.dictionary import homophones
from engine.words.judge import YES, Judge, Verdict
from engine.words.spelling import fold

FILLERS = frozenset({"a", "ah", "an", "and", "er", "erm", "hmm", "mm", "oh", "the", "uh", "um"})
_UNSURE = Verdict("ask", "unsure")
_SOUND_ALIKE = ("aeiou", "ptkcqhf", "bdgjv", "mn", "lrw", "scz")
_ALIKE_MARGIN = 3
"""A recogniser can be sure of "pro" when it was "crow", so a letter that sounds alike must be this much less likely."""


class Doubts(Value, frozen=True):
    """The chances at which the box is sure. `PART=tune make bench-voice` tunes the first two."""

    letter_for_yes: float = 0.15
    letter_for_no: float = 0.009
    word_for_no: float = 0.7


TUNED = Doubts()


class Question(Value, frozen=True):
    """What the claimant of race `turn` must say, and how long they have to begin."""

    turn: int
    demand: Demand
    used: frozenset[str]
    judge: Judge
    clock_ms: int


class SpokenWord(Value, frozen=True):
    """`belief` is the chance that it is this very word; `initials`, the chance of each first letter."""

    text: str
    belief: float
    initials: dict[str, float]


class Speech(Value, frozen=True):
    """With no words, it was silence, unless it was `unclear`: voices, but none that stood out."""

    words: tuple[SpokenWord, ...] = ()
    unclear: bool = False


class Hearing(Value, frozen=True):
    heard: tuple[str, ...]
    verdict: Literal["yes", "no", "ask"]
    reason: str | None


def rule_on_speech(
    speech: Speech, demand: Demand, judge: Judge, used: frozenset[str], doubts: Doubts = TUNED
) -> Hearing:
    words = _answer_in(speech, demand, judge)
    if not words:
        return Hearing((), "ask", "unsure") if speech.unclear else Hearing((), "no", "silence")
    spelt = [_kindest_spelling(word.text, demand, judge, used) for word in words]
    verdict = judge.answer(spelt, demand, used)
    chances = [_chance_of(demand.starts, word, text) for word, text in zip(words, spelt, strict=True)]
    allowed = [chance * _margin(demand.starts, text) for chance, text in zip(chances, spelt, strict=True)]
    # A repeat is heard as a copy of the first word, right or wrong, and an extra word may be a bystander's.
    if (max if demand.twice or len(words) > demand.count else min)(allowed) < doubts.letter_for_no:
        verdict = Verdict("no", "letter")
    elif verdict == YES:
        verdict = verdict if min(chances) >= doubts.letter_for_yes else _UNSURE
    elif verdict.reason in ("name", "count", "twice"):
        # As likely the recogniser's slip, or a bystander's voice, as the claimant's.
        verdict = Verdict("ask", verdict.reason)
    elif verdict.verdict == "no":
        wrong_start = not all(text.startswith(demand.starts or "") for text in spelt)
        if wrong_start or verdict.reason == "short" or min(word.belief for word in words) < doubts.word_for_no:
            verdict = _UNSURE
    rude = any(judge.word(text, Demand()).reason == "rude" for text in spelt)
    return Hearing(() if rude else tuple(spelt), verdict.verdict, verdict.reason)


def _chance_of(letter: str | None, word: SpokenWord, spelt: str) -> float:
    """A homophone has the chance of the letter that was heard, as well as that of its own."""
    if letter is None:
        return 1
    return sum(word.initials.get(first, 0) for first in ({letter, word.text[0]} if spelt != word.text else {letter}))


def _margin(letter: str | None, heard: str) -> int:
    return _ALIKE_MARGIN if letter and any(letter in group and heard[0] in group for group in _SOUND_ALIKE) else 1


def _answer_in(speech: Speech, demand: Demand, judge: Judge) -> list[SpokenWord]:
    words = [replace(word, text=text) for word in speech.words if (text := fold(word.text))]
    words = [word for word in words if word.text not in FILLERS] or words[:1]
    # A recogniser can stutter, and so can a player.
    words = [word for _, run in groupby(words, lambda word: word.text) for word in list(run)[: 1 + demand.twice]]
    joined = "".join(word.text for word in words)
    if len(words) > demand.count and judge.word(joined, Demand()) == YES:
        return [replace(words[0], text=joined)]  # "sun flower"
    return words


def _kindest_spelling(word: str, demand: Demand, judge: Judge, used: frozenset[str]) -> str:
    return next((w for w in (word, *homophones(word)) if judge.word(w, demand, used) == YES), word)
