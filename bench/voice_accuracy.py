"""Measures how often the voice judge is right, with stock `faster-whisper` beside it in every row."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from appliance.voice import listener
from appliance.voice.capture import RING_FRAMES
from appliance.voice.judge import advice_on
from bench.figures import report
from engine.questions.cards import Clocks
from engine.words.demand import Demand
from engine.words.dictionary import common_answers, homophones, rhymes_of
from engine.words.hearing import TUNED, Speech, Thresholds, rule_on_speech
from engine.words.judge import Judge
from engine.words.spelling import number_name
from engine.words.spoken import FILLERS
from hardware.sound.microphone import RATE
from scripts.speech import corpus, rooms, speechocean
from scripts.speech.corpus import Clip
from scripts.speech.recognisers import our_listener, stock_speech

LETTERS = "abcdefghijklmnopqrstuvwy"
PART = os.environ.get("PART", "report")
"""While tuning, set PART=tune, so that the rest stays unseen."""
ROOMS = rooms.ROOMS if speechocean.FOLDER else ("clean", "echo")
LESSON_ROOMS = [room for room in ROOMS if room != "echo"]
LEAST_DECIDED = {"clean": 0.85, "babble": 0.65}
MOST_WRONG = 0.02
CLOCK_MS = {1: Clocks().answer, 2: Clocks().two_part_answer, 3: Clocks().three_words}

Trials = list[tuple[Clip, Speech]]


class Rulings(NamedTuple):
    right_ruled_no: float
    wrong_ruled_yes: float
    decided: float

    def __str__(self) -> str:
        return "right ruled no {:.1%}, wrong ruled yes {:.1%}, decided {:.1%}".format(*self)


def as_at_the_microphone(sound: np.ndarray, words: int) -> Speech:
    """Hears a scene as the box would: three seconds tell the room's level, and then the answer clock runs."""
    frames, start = listener.frames_of(sound), RING_FRAMES - listener.PRE_ROLL_FRAMES
    within = listener.PRE_ROLL_FRAMES + CLOCK_MS[words] // listener.FRAME_MS
    return our_listener().hear(frames[start:], words, within, listener.room_level(frames[:RING_FRAMES]))


def by_ours(clips: list[Clip], room: str) -> Trials:
    return [(clip, as_at_the_microphone(rooms.scene(clip, room)[0], len(clip.word.split()))) for clip in clips]


def by_stock(clips: list[Clip], room: str) -> Trials:
    """Hears each clip with stock Whisper, which is handed just the answer that ours has to find."""
    scenes = ((clip, *rooms.scene(clip, room)) for clip in clips)
    return [(clip, stock_speech(sound[rooms.CLAIM + RATE // 10 : end + RATE // 5])) for clip, sound, end in scenes]


def _verdict(speech: Speech, card: Demand, thresholds: Thresholds = TUNED) -> str:
    return rule_on_speech(speech, card, Judge(), frozenset(), thresholds).verdict


def _rulings(right: Counter, wrong: Counter) -> Rulings:
    asked = right["ask"] / right.total() + wrong["ask"] / wrong.total()
    return Rulings(right["no"] / right.total(), wrong["yes"] / wrong.total(), 1 - asked / 2)


def _ruled_yes(trials: Trials, count: int = 1, twice: bool = False) -> int:
    """Counts the clips that are ruled right on a card that asks for their own letter."""
    return sum(_verdict(speech, Demand(clip.word[0], count=count, twice=twice)) == "yes" for clip, speech in trials)


def on_letters(trials: Trials, thresholds: Thresholds = TUNED) -> Rulings:
    """Rules on each word, with half of the weight on its own letter and half on those that no spelling of it has."""
    right, wrong = Counter(), Counter()
    for clip, speech in trials:
        said = clip.word.split()
        others = set(LETTERS) - {spelt[0] for word in said for spelt in (word, *homophones(word))}
        for counts, letters in ((right, clip.word[0]), (wrong, others)):
            cards = (Demand(letter, count=len(said), twice=clip.source == "twice") for letter in letters)
            counts.update(_verdict(speech, card, thresholds) for card in cards)
    return _rulings(right, wrong)


def heard_right(trials: Trials) -> tuple[int, int]:
    """Counts the words and first letters heard in their right order, among as many as were said. "653" is three."""
    words = letters = 0
    for clip, speech in trials:
        said = clip.word.split()
        parts = re.findall(r"[a-z']+|\d", " ".join(word.text for word in speech.words))
        named = ["zero" if part == "0" else number_name(int(part)) if part.isdigit() else part for part in parts]
        heard = [word for word in named if word in said or word not in FILLERS][: len(said)]
        words += _in_common(said, heard)
        letters += _in_common([word[0] for word in said], [word[0] for word in heard])
    return words, letters


def _in_common(one: list[str], other: list[str]) -> int:
    return sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())


def _row(name: str, clips: list[Clip], room: str, has_targets: bool = True) -> None:
    ours, stock = by_ours(clips, room), by_stock(clips, room)
    what, total = f"{len(clips)} {name}, {room}", sum(len(clip.word.split()) for clip in clips)
    for unit, own, other in zip(("words", "first letters"), heard_right(ours), heard_right(stock), strict=True):
        target = "more than stock" if clips[0].speaker else ""
        report(f"{what}: {unit} right", f"{own} of {total}; stock {other}", target, own > other or not target)
    if clips[0].source == "children, three words":
        return  # no card asks for these: they have no letter in common
    found, least = on_letters(ours), LEAST_DECIDED.get(room, 0)
    target = f"2%, 2%, {least:.0%}" if has_targets and least else ""
    is_met = max(found[:2]) < MOST_WRONG and found.decided >= least
    report(f"{what}: verdicts", f"{found}; stock {on_letters(stock)}", target, is_met or not target)


def adults() -> None:
    for room in ROOMS:
        _row("words by adults", corpus.human(PART), room)


def children() -> None:
    """Reports on children's speech. None of them is a native speaker."""
    for room in ROOMS if speechocean.FOLDER else ():
        _row("words by children", speechocean.lone_words(PART), room, has_targets=room == "babble")
        _row("three words by children", speechocean.three_words(PART), room)
        _row("untrained words by children", speechocean.untrained_words(PART), room, has_targets=False)


def too_few() -> None:
    """Checks that the recogniser, which is told how many words the card wants, does not make up the rest."""
    clips = _people()
    for room in ROOMS:
        ours = [(clip, as_at_the_microphone(rooms.scene(clip, room)[0], 2)) for clip in clips]
        own, other = (_ruled_yes(trials, count=2, twice=True) for trials in (ours, by_stock(clips, room)))
        report(f"Words said once and ruled said twice, {room}", f"{own} of {len(clips)}; stock {other}")


def synthetic() -> None:
    """Reports on what only Piper says: a word twice, three with one letter, and words that do not exist."""
    _row("words by Piper", corpus.synthetic(PART), "clean")
    kinds = defaultdict(list)
    for clip in corpus.phrases(PART):
        kinds[clip.source].append(clip)
    _row("words twice by Piper", kinds["twice"], "clean", has_targets=False)
    _row("three words by Piper", kinds["three"], "clean", has_targets=False)
    own, other = (_ruled_yes(hear(kinds["invented"], "clean")) for hear in (by_ours, by_stock))
    report("Invented words ruled yes", f"{own} of {len(kinds['invented'])}; stock {other}")


def no_answer() -> None:
    sounds = rooms.non_speech()
    own = sum(_verdict(our_listener().hear_recording(sound, 1), Demand()) == "yes" for sound in sounds)
    other = sum(_verdict(stock_speech(sound), Demand()) == "yes" for sound in sounds)
    report("Silence, thumps and noise ruled yes", f"{own} of {len(sounds)}; stock {other}", "never", not own)
    if speechocean.FOLDER:
        spells = rooms.chatter(PART)
        ours = [as_at_the_microphone(sound, 1) for sound in spells]
        stock = [stock_speech(sound[rooms.CLAIM :][: CLOCK_MS[1] * RATE // 1000]) for sound in spells]
        own, other = (sum(_verdict(speech, Demand()) == "yes" for speech in heard) for heard in (ours, stock))
        report("Babble alone ruled yes for some letter", f"{own} of {len(spells)}; stock {other}")


@cache
def _lesson_cards(word: str) -> list[tuple[str, Demand, Demand]]:
    """Gives, for each kind of card, one that the word answers and the nearest one that it does not."""
    spellings = {word, *homophones(word)}
    others = [other for other in common_answers(Demand()) if other not in spellings]
    neighbours = get_close_matches(word, others, 30, 0.3)
    rhymes = sorted(rhymes_of(word).intersection(others))
    kinds = {
        "a beginning": (Demand(word[:2]), [Demand(other[:2]) for other in neighbours]),
        "an ending": (Demand(ends=word[-2:]), [Demand(ends=other[-2:]) for other in neighbours]),
        "a rhyme": (rhymes and Demand(rhymes=rhymes[0]), [Demand(rhymes=other) for other in neighbours]),
        "a clue, nearest word": (Demand(answers=(word,)), [Demand(answers=(other,)) for other in neighbours]),
        "a clue, any word": (Demand(answers=(word,)), [Demand(answers=(Random(word).choice(others),))]),
    }
    return [
        (kind, right, wrong[0])
        for kind, (right, near) in kinds.items()
        if right and (wrong := [card for card in near if all(Judge().word(s, card).verdict == "no" for s in spellings)])
    ]


def on_lesson_cards(trials: Trials, thresholds: Thresholds = TUNED) -> Iterator[tuple[str, int, Rulings]]:
    counts = defaultdict(lambda: (Counter(), Counter()))
    for clip, speech in trials:
        for kind, *cards in _lesson_cards(clip.word):
            for count, card in zip(counts[kind], cards, strict=True):
                count[_verdict(speech, card, thresholds)] += 1
    return ((kind, right.total(), _rulings(right, wrong)) for kind, (right, wrong) in sorted(counts.items()))


def _people() -> list[Clip]:
    return corpus.human(PART) + speechocean.lone_words(PART)


def lessons() -> None:
    """Reports on cards that ask for a sound, a rhyme or a clue's answer."""
    for room in LESSON_ROOMS:
        ours, stock = (on_lesson_cards(hear(_people(), room)) for hear in (by_ours, by_stock))
        for (kind, asked, own), (_, _, other) in zip(ours, stock, strict=True):
            report(f"{asked} words for {kind}, {room}", f"{own}; stock {other}")


def advice() -> None:
    """Shows what each answer of the try-it button is worth, on the adults' words in babble from faint to loud."""
    told = defaultdict(list)
    for below_db in (25, rooms.BABBLE_BELOW_DB, 3) if speechocean.FOLDER else ():
        for clip in corpus.human(PART):
            frames = listener.frames_of(sound := rooms.scene(clip, "babble", below_db)[0])
            levels = listener.levels_of(frames[RING_FRAMES:], listener.room_level(frames[:RING_FRAMES]))
            speech = as_at_the_microphone(sound, 1)
            hearing = rule_on_speech(speech, Demand(), Judge(), frozenset())
            told[advice_on(levels, hearing)].append((clip, speech))
    for name, trials in told.items():
        report(f"{len(trials)} tries told {name}", f"{heard_right(trials)[0]} words right, {on_letters(trials)}")


def doubts() -> None:
    """Shows what other thresholds would give. They are chosen on the tuning part alone."""
    if PART == "tune":
        heard = {room: by_ours(_people(), room) for room in ROOMS}
        for tried in (Thresholds(yes, no) for yes in (0.1, 0.15, 0.2) for no in (0.004, 0.005, 0.007, 0.009)):
            report(str(tried), "; ".join(f"{room}: {on_letters(trials, tried)}" for room, trials in heard.items()))
        for tried in (Thresholds(word_for_no=no, word_for_yes=yes) for no in (0.7, 0.9, 0.95) for yes in (0.1, 0.2)):
            for room in LESSON_ROOMS:
                found = "; ".join(f"{kind}: {own}" for kind, _, own in on_lesson_cards(heard[room], tried))
                report(f"{tried}, {room}", found)
