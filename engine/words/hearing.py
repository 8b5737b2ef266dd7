"""Rules on a spoken answer, from what a recogniser made of it without knowing the card."""

import re
from itertools import dropwhile, islice, product
from typing import Literal

from msgspec.structs import replace

from engine.values import Value
from engine.words.clues import fair_forms, is_form_of
from engine.words.demand import Demand
from engine.words.dictionary import homophones, look_up
from engine.words.forms import right_answers
from engine.words.judge import YES, Judge, Verdict
from engine.words.spelling import fold, possible_stems
from engine.words.spoken import FILLERS, HESITATIONS, gives_up, tidied

_LEAD_INS = frozenset({"i", "think", "it", "it's", "is", "its", "that's", "maybe"})
_LONGEST_PHRASE = 6
_MOST_SPELLINGS = 32
_ENGLISH_SHARE = 0.8
_BELIEF_IF_IT_BEGINS_ALIKE = 0.95
_UNSURE = Verdict("ask", "unsure")
_DOUBTS = ("unsure", "count", "twice")
_SOUND_ALIKE = ("aeiou", "ptkcqhf", "bdgjv", "mn", "lrw", "scz")
_ALIKE_MARGIN = 2
"""A recogniser can be sure of "pro" when it was "crow", so a letter that sounds alike must be this much less likely."""


class Thresholds(Value, frozen=True):
    """The chances at which the box is sure. `PART=tune make bench-voice ARGS=doubts` shows what others would give."""

    letter_for_yes: float = 0.15
    letter_for_no: float = 0.005
    word_for_no: float = 0.9
    word_for_yes: float = 0.2
    """Where more than the first letter is asked for, the whole word must be believed this much."""
    letter_for_runner_up: float = 0.3


TUNED = Thresholds()


class Question(Value, frozen=True):
    """The answer that the claimant of race `turn` must give, and how long they have to begin.

    `other_answers` are those of the game's other clues, which tell whether this one's is English.
    """

    turn: int
    demand: Demand
    used: frozenset[str]
    judge: Judge
    clock_ms: int
    other_answers: tuple[str, ...] = ()


class SpokenWord(Value, frozen=True):
    """A word as it was heard. `belief` is the chance that it is this word, and `initials` that of each first letter."""

    text: str
    belief: float
    initials: dict[str, float]


class Speech(Value, frozen=True):
    """The words that the recogniser heard. With none it was silence, or `unclear`: voices, of which none stood out.

    `runners_up` are what else a lone word may have been, the likeliest first.
    """

    words: tuple[SpokenWord, ...] = ()
    unclear: bool = False
    runners_up: tuple[SpokenWord, ...] = ()


class Hearing(Value, frozen=True, omit_defaults=True):
    """A verdict on speech. An `ask` that `needs_backing` did not sound right, and scores only if the table backs it."""

    heard: tuple[str, ...]
    verdict: Literal["yes", "no", "ask"]
    reason: str | None
    needs_backing: bool = False


def words_to_hear(demand: Demand) -> int:
    """Returns how many words to expect, which is all that the recogniser is told of a card."""
    lengths = [len(re.split("[ -]+", answer)) for whole in demand.answers for answer in right_answers(whole)]
    return min(max(lengths, default=demand.count), _LONGEST_PHRASE)


def rule_on_speech(
    speech: Speech,
    demand: Demand,
    judge: Judge,
    used: frozenset[str],
    thresholds: Thresholds = TUNED,
    other_answers: tuple[str, ...] = (),
) -> Hearing:
    words = [replace(word, text=text) for word in speech.words if (text := fold(word.text))]
    if not words:
        return Hearing((), "ask", "unsure") if speech.unclear else Hearing((), "no", "silence")
    if demand.answers:
        spelt, verdict = _rule_on_clue(words, speech.runners_up, demand, judge, thresholds, other_answers)
    else:
        answer = _answer_in(words, demand.count, judge, repeats=1 + demand.twice)
        spelt, verdict = _rule_on_words(answer, demand, judge, used, thresholds)
        # Only the first letter is given the benefit of the doubt: "table" that is used up must not become "cable".
        if verdict == _UNSURE and demand.is_of_single_letters and demand.starts and spelt[0][0] != demand.starts:
            stricter = replace(thresholds, letter_for_yes=thresholds.letter_for_runner_up)
            others = (_rule_on_words([other], demand, judge, used, stricter) for other in speech.runners_up)
            spelt, verdict = next((ruled for ruled in others if ruled[1] == YES), (spelt, verdict))
    is_listed = bool(demand.answers) and verdict == YES
    if not is_listed and gives_up([word.text for word in words]):
        return Hearing((), "no", "silence")
    if not is_listed and verdict == YES and HESITATIONS.issuperset(spelt):
        verdict = _UNSURE  # the dictionary has "um", but it is no answer. It is not refused, as it may have been "arm"
    # The table cannot see a clue's answer yet, and the box may not know its language.
    is_doubted = HESITATIONS.issuperset(spelt) or (not demand.answers and verdict.reason in _DOUBTS)
    shown = tuple(spelt) if is_listed or judge.may_show(spelt) else ()
    return Hearing(shown, verdict.verdict, verdict.reason, verdict.verdict == "ask" and is_doubted)


def _rule_on_clue(
    words: list[SpokenWord],
    runners_up: tuple[SpokenWord, ...],
    demand: Demand,
    judge: Judge,
    thresholds: Thresholds,
    other_answers: tuple[str, ...],
) -> tuple[list[str], Verdict]:
    """Rules on a clue's answer. Only a plainly different English word is wrong: the recogniser spells by ear."""
    answers = demand.answers
    bare = _answer_in(words, len(words), judge)  # not joined: a clue's answer is compared without its spaces
    for said in (words, bare, _once_through(bare), list(dropwhile(lambda word: word.text in _LEAD_INS, bare))):
        if said and (answer := _answer_that_sounds_like([word.text for word in said], demand)):
            return [answer], YES  # however faintly: it is no chance that the recogniser hit on this very word
    texts = [word.text for word in bare]
    parts = {part for answer in answers for part in _words_of(answer)} - FILLERS
    needed = _belief_for_wrong(bare, parts, thresholds)
    is_sure = all(word.belief >= needed and look_up(word.text) for word in bare)
    parts |= {stem for part in parts for stem in possible_stems(part)}
    # Part of the answer, or another form of it: the rest is easily lost.
    guessed = (*texts, *(other.text for other in runners_up))
    is_near = any({text, *homophones(text), *possible_stems(text)} & parts for text in guessed)
    if is_sure and not is_near and not _LEAD_INS.issuperset(texts) and _is_english(answers, other_answers):
        return texts, Verdict("no", "wrong")
    return texts, _UNSURE


def _belief_for_wrong(said: list[SpokenWord], parts: set[str], thresholds: Thresholds) -> float:
    """Returns how sure the recogniser must be of a word before it is ruled wrong.

    No belief is needed if a lone word's first sound rules the answer out. Much is if it begins alike: "whale" is heard
    as "will".
    """
    letters = {spelt[0] for part in parts for spelt in (part, *homophones(part))}
    chance = sum(said[0].initials.get(letter, 0) * _margin(letter, said[0].text) for letter in letters)
    if letters and chance < thresholds.letter_for_no and len({word.text for word in said}) == 1:
        return 0
    return thresholds.word_for_no if chance < thresholds.letter_for_yes else _BELIEF_IF_IT_BEGINS_ALIKE


def _answer_that_sounds_like(said: list[str], demand: Demand) -> str | None:
    ways = list(islice(product(*([text, *homophones(text)] for text in said)), _MOST_SPELLINGS))
    # Any wording is right by ear, and the recogniser writes no Ñ.
    forms = sorted(fair_forms(demand.answers, demand.clue), key=len)
    return next((form for form in forms if any(is_form_of(" ".join(way), fold(form)) for way in ways)), None)


def _once_through(words: list[SpokenWord]) -> list[SpokenWord]:
    """Returns a phrase that was said over again as one answer."""
    for length in range(2, len(words)):
        if all(word.text == words[place % length].text for place, word in enumerate(words)):
            return words[:length]
    return words


def _words_of(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())


def _is_english(answers: tuple[str, ...], other_answers: tuple[str, ...]) -> bool:
    """Says whether an answer is English. French has "chat" and "pain", so the rest of its list must be too."""
    others = [look_up(word) is not None for text in other_answers for word in _words_of(text) if word.isalpha()]
    own = all(look_up(word) or word == "a" for text in answers for word in _words_of(text))
    return own and sum(others) >= _ENGLISH_SHARE * len(others)


def _rule_on_words(
    words: list[SpokenWord], demand: Demand, judge: Judge, used: frozenset[str], thresholds: Thresholds
) -> tuple[list[str], Verdict]:
    spelt = [_kindest_spelling(word.text, demand, judge, used) for word in words]
    verdict = judge.answer(spelt, demand, used)
    letter = demand.starts[0] if demand.starts else None
    belief = min(word.belief for word in words)
    chances = [_chance_of(letter, word, text) for word, text in zip(words, spelt, strict=True)]
    allowed = [chance * _margin(letter, text) for chance, text in zip(chances, spelt, strict=True)]
    # A repeat is heard as a copy of the first word, right or wrong, and an extra word may be a bystander's.
    if (max if demand.twice or len(words) > demand.count else min)(allowed) < thresholds.letter_for_no:
        verdict = Verdict("no", "letter")
    elif verdict == YES:
        # A beep is faintly heard as "B", whose homophone is a word.
        is_loose = demand.is_of_single_letters and all(len(word.text) > 1 for word in words)
        is_believed = is_loose or belief >= thresholds.word_for_yes
        # "Bare" is a rhyme for "bear", and nobody could tell it from the word itself.
        is_echo = bool(demand.rhymes) and any(demand.rhymes in homophones(text) for text in spelt)
        verdict = verdict if min(chances) >= thresholds.letter_for_yes and is_believed and not is_echo else _UNSURE
    elif verdict.reason == "count" and _offers_only_used(words, spelt, demand, judge, used, thresholds):
        verdict = Verdict("no", "used")
    elif verdict.reason in ("name", "count", "twice"):
        # As likely the recogniser's slip, or a bystander's voice, as the claimant's.
        verdict = Verdict("ask", verdict.reason)
    elif verdict.verdict == "no":
        wrong_start = not all(text.startswith(letter or "") for text in spelt)
        if wrong_start or verdict.reason == "short" or belief < thresholds.word_for_no:
            verdict = _UNSURE
    return spelt, verdict


def _offers_only_used(
    words: list[SpokenWord],
    spelt: list[str],
    demand: Demand,
    judge: Judge,
    used: frozenset[str],
    thresholds: Thresholds,
) -> bool:
    """Says whether a used word was said and no good one. Other talk around it does not make it new."""
    is_used = any(
        text in used and word.belief >= thresholds.word_for_no for word, text in zip(words, spelt, strict=True)
    )
    return is_used and all(judge.word(text, demand, used).verdict == "no" for text in spelt)


def _chance_of(letter: str | None, word: SpokenWord, spelt: str) -> float:
    """Returns the chance that a word began with a letter. A homophone also gets that of the letter that was heard."""
    if letter is None:
        return 1
    return sum(word.initials.get(first, 0) for first in ({letter, word.text[0]} if spelt != word.text else {letter}))


def _margin(letter: str | None, heard: str) -> int:
    return _ALIKE_MARGIN if letter and any(letter in group and heard[0] in group for group in _SOUND_ALIKE) else 1


def _answer_in(words: list[SpokenWord], count: int, judge: Judge, repeats: int = 1) -> list[SpokenWord]:
    said = tidied([word.text for word in words], count, lambda text: judge.word(text, Demand()) == YES, repeats)
    return [replace(words[place], text=text) for text, place in said]


def _kindest_spelling(word: str, demand: Demand, judge: Judge, used: frozenset[str]) -> str:
    if word == demand.rhymes:
        return word
    return next((w for w in (word, *homophones(word)) if judge.word(w, demand, used) == YES), word)
