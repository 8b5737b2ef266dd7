"""Makes up answers of one to six words from recordings of the corpus's `train` half, and of synthetic voices."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np

from appliance.voice.audio import Samples
from engine.words.spoken import FILLERS
from hardware.sound.microphone import RATE
from scripts.speech.alignment import Span, spans_of
from scripts.speech.corpus import load
from scripts.speech.rooms import trimmed
from scripts.speech.speechocean import OLDEST, utterances
from scripts.training import synthetic

_LEAST_WORD, _MARGIN, _FADE = RATE * 22 // 100, RATE * 8 // 100, RATE // 200
_LENGTHS = {1: 58, 2: 13, 3: 24, 4: 2, 5: 2, 6: 1}
_SAID_TWICE, _AS_READ = 0.5, 0.6
_HESITANT, _STILL_THINKING = 0.14, 0.5
"""The first share of synthetic answers has a hesitation, and the second share of those has nothing else yet."""
_FLATTENING = 0.6
"""The corpus says "likes" hundreds of times, and Whisper must not come to expect it."""


@dataclass(frozen=True)
class Said:
    text: str
    sound: Samples


@dataclass
class Speaker:
    """One voice of the corpus. `runs` has the words that it said one after another, by how many."""

    name: str
    kind: str
    words: list[Said] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    runs: dict[int, list[Said]] = field(default_factory=lambda: defaultdict(list))
    hesitations: list[Samples] = field(default_factory=list)

    def add_reading(self, path: Path, text: str) -> None:
        sound, spans = load(path), spans_of(path, text)
        for first, span in enumerate(spans):
            if span.end - span.start >= _LEAST_WORD and span.word not in FILLERS:
                self.words.append(_cut(sound, [span]))
            for length in range(2, min(max(_LENGTHS), len(spans) - first) + 1):
                self.runs[length].append(_cut(sound, spans[first : first + length]))


def _cut(sound: Samples, spans: list[Span]) -> Said:
    start, end = (
        spans[0].start - min(_MARGIN, spans[0].pause_before),
        spans[-1].end + min(_MARGIN, spans[-1].pause_after),
    )
    return Said(" ".join(span.word for span in spans), sound[start:end])


def _faded(sound: Samples) -> Samples:
    places = np.arange(len(sound), dtype=np.float32)
    return sound * np.minimum(1, np.minimum(places, places[::-1]) / _FADE)


def _speakers() -> Iterable[Speaker]:
    people: dict[str, Speaker] = {}
    for reading in utterances("train"):
        kind = "child" if reading.age <= OLDEST else "adult"
        people.setdefault(reading.speaker, Speaker(reading.speaker, kind)).add_reading(reading.path, reading.text)
    yield from people.values()
    for name in synthetic.PIPER_VOICES:
        speaker = Speaker(name, "piper")
        for path, text in synthetic.piper_lists(name):
            speaker.add_reading(path, text)
        speaker.hesitations = [trimmed(load(path)) for path in synthetic.piper_hesitations(name)]
        yield speaker
    for name in synthetic.FLITE_VOICES:
        speaker = Speaker(name, "flite")
        for path, word in synthetic.flite_words(name):
            if word in synthetic.HESITATIONS:
                speaker.hesitations.append(trimmed(load(path)))
            else:
                speaker.words.append(Said(word, trimmed(load(path))))
        yield speaker


class Answers:
    SHARES = {"child": 36, "adult": 20, "piper": 26, "flite": 18}

    def __init__(self) -> None:
        speakers = [speaker for speaker in _speakers() if speaker.words]
        counts = Counter(said.text for speaker in speakers for said in speaker.words)
        self._by_kind: dict[str, list[Speaker]] = defaultdict(list)
        for speaker in speakers:
            speaker.weights = [counts[said.text] ** -_FLATTENING for said in speaker.words]
            self._by_kind[speaker.kind].append(speaker)

    def any(self, chance: Random) -> tuple[Said, Speaker]:
        (kind,), (length,) = (chance.choices(list(each), list(each.values())) for each in (self.SHARES, _LENGTHS))
        speaker = chance.choice(self._by_kind[kind])
        if speaker.runs.get(length) and chance.random() < _AS_READ:
            words = [chance.choice(speaker.runs[length])]
        else:
            # Chosen freely: if the three words shared a letter, it would learn to hear the third as the first.
            words = chance.choices(speaker.words, speaker.weights, k=length)
            words = words[:1] * 2 if length == 2 and chance.random() < _SAID_TWICE else words
        if speaker.hesitations and chance.random() < _HESITANT:
            words = [] if chance.random() < _STILL_THINKING else words
            words.insert(chance.randrange(len(words) or 1), Said("um", chance.choice(speaker.hesitations)))
        sounds = [said.sound for said in words]
        gaps = [0, *(int(RATE * min(1.4, 0.03 + chance.expovariate(4))) for _ in sounds[1:])]
        joined = [
            np.pad(_faded(sound) * chance.uniform(0.7, 1), (gap, 0)) for sound, gap in zip(sounds, gaps, strict=True)
        ]
        return Said(" ".join(said.text for said in words), np.concatenate(joined)), speaker
