"""A game's dictionary, and how an answer is written down."""

from collections.abc import Sequence

from engine.game.commands import LONGEST_SAID
from engine.questions.cards import Card, ClueCard, Repeat, ThreeWords
from engine.questions.setup import CardSetup
from engine.words.demand import Demand
from engine.words.judge import Judge, Verdict
from engine.words.spelling import spelt, without_invisibles


def judge_for(setup: CardSetup) -> Judge:
    return Judge(
        family=setup.family,
        other_forms=setup.other_forms,
        only=setup.only_words,
        extra=setup.extra_words,
        accents=setup.accents,
    )


def as_recorded(words: Sequence[str], card: Card, judge: Judge) -> tuple[str, ...]:
    """Returns an answer as it is stored: a clue's as one phrase, spelt as given, and other words in lower case."""
    if isinstance(card, ClueCard):
        phrase = " ".join(without_invisibles(" ".join(words)).split())
        return (phrase[:LONGEST_SAID],) if phrase else ()
    count = 3 if isinstance(card, ThreeWords) else 2 if isinstance(card, Repeat) else 1
    return tuple(dict.fromkeys(word[:LONGEST_SAID] for word in judge.words(words, count)))


def culprit(judge: Judge, words: Sequence[str], verdict: Verdict, demand: Demand, used: frozenset[str]) -> str:
    """Returns the word at fault, or all of them if it is no single one."""
    if len(whole := judge.words(words, demand.count)) < len(words):
        words = whole
    for place, word in enumerate(words):
        if judge.word(word, demand, used.union(map(spelt, words[:place])) if place else used) == verdict:
            return word
    return " ".join(words)
