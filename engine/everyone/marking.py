"""Judges what one player has typed."""

from collections.abc import Sequence

from engine.everyone.facts import Tried
from engine.everyone.sheet import Sheet
from engine.questions.judging import as_recorded
from engine.values import Seat
from engine.words.demand import Demand
from engine.words.judge import Judge
from engine.words.spelling import spelt

_OPEN_TO_DOUBT = frozenset({"close", "wrong", "name", "not-listed", "rhyme"})
"""The refusals that a host may overrule, beside every word that the box does not know."""


def marked(judge: Judge, sheet: Sheet, used: frozenset[str], seat: Seat, ms: int, said: Sequence[str]) -> Tried:
    assert sheet.demand is not None
    verdict = judge.answer(said, sheet.demand, used)
    words = () if verdict.reason == "rude" else as_recorded(said, sheet.card, judge)
    if verdict.verdict == "yes":
        return Tried(seat, ms, words)
    if verdict.verdict == "no" and verdict.reason not in _OPEN_TO_DOUBT:
        return Tried(seat, ms, words, verdict.reason)
    doubt = _doubt(judge, words, sheet.demand, used)
    card, like = sheet.doubts.get(doubt) or sheet.erased.get(doubt) or (sheet.number, None)
    return Tried(seat, ms, words, verdict.reason, doubt, like, None if card == sheet.number else card)


def doubt_named(words: Sequence[str], demand: Demand) -> str:
    """Gives the form in which doubts are compared. They keep their accents, which may be the very point."""
    text = " ".join(words)
    return " ".join(text.lower().split()) if demand.answers else spelt(text)


def _doubt(judge: Judge, words: tuple[str, ...], demand: Demand, used: frozenset[str]) -> str:
    """Of several words, only those that are not good already."""
    if len(words) < 2:
        return doubt_named(words, demand)
    verdicts = {word: judge.word(word, demand, used) for word in words}
    if any(found.verdict == "no" and found.reason not in _OPEN_TO_DOUBT for found in verdicts.values()):
        return ""
    return " ".join(word for word, found in verdicts.items() if found.verdict != "yes")
