"""Puts an answer in a room of any kind, and cuts it out as loosely as the listener does."""

from collections import defaultdict
from random import Random

import numpy as np
import soxr

from appliance.voice.audio import Samples, read_wav
from hardware.sound.microphone import RATE
from hardware.sound.tunes import TUNES, wav
from scripts.speech.corpus import load
from scripts.speech.rooms import echoed, thump, trimmed
from scripts.speech.speechocean import utterances
from scripts.training.answers import Answers, Said

_NO_ANSWER, _SLAPPED, _ECHOING, _BABBLING, _COLOURED, _NARROW = 0.04, 0.4, 0.45, 0.6, 0.6, 0.2
_FASTEST = {"child": 1.1, "adult": 1.25, "piper": 1.35, "flite": 1.35}
"""Played faster, an adult sounds like a child."""
_BABBLE_BELOW_DB, _HISS_BELOW_DB = (4, 20), (10, 50)


class Rooms:
    def __init__(self, answers: Answers, seed: int) -> None:
        self._answers, self._chance, self._noise = answers, Random(seed), np.random.default_rng(seed)
        talk = defaultdict(list)
        for reading in utterances("train"):
            talk[reading.speaker].append(trimmed(load(reading.path)))
        self._talk = {name: (whole := np.concatenate(parts)) / whole.std() for name, parts in talk.items()}
        self._tunes = [read_wav(wav(name)) for name in ("slap",) * len(TUNES) + tuple(TUNES)]

    def any(self) -> Said:
        chance = self._chance
        said, speaker = self._answers.any(chance)
        voice = soxr.resample(said.sound, RATE * chance.uniform(0.9, _FASTEST[speaker.kind]), RATE)
        before, after = (int(RATE * min(1.2, least + chance.expovariate(5))) for least in (0.1, 0.05))
        sound, level = np.pad(voice, (before, after)), float(voice.std())
        is_answer = chance.random() > _NO_ANSWER
        sound *= is_answer
        if chance.random() < _SLAPPED:
            at = chance.randint(-RATE // 10, before)
            for part in (thump(self._noise), chance.choice(self._tunes) * 0.1):
                part = part[max(0, -at) :][: len(sound) - max(0, at)]
                sound[max(0, at) :][: len(part)] += part * chance.uniform(0, 1.3)
        if chance.random() < _BABBLING:
            sound += self._babble(len(sound), speaker.name) * level / 10 ** (chance.uniform(*_BABBLE_BELOW_DB) / 20)
        if chance.random() < _ECHOING:
            sound = echoed(sound, self._noise, chance.uniform(0.2, 0.9), chance.uniform(-2, 14))
        hiss = self._coloured(self._noise.normal(size=len(sound)), 12)
        sound = sound + hiss / hiss.std() * level / 10 ** (chance.uniform(*_HISS_BELOW_DB) / 20)
        if chance.random() < _COLOURED:
            sound = self._coloured(sound, 5)
        if chance.random() < _NARROW:
            sound = soxr.resample(soxr.resample(sound, RATE, narrow := chance.choice((8000, 11025))), narrow, RATE)
        return Said(said.text if is_answer else "", sound.astype(np.float32))

    def _babble(self, length: int, but: str) -> Samples:
        mixed = np.zeros(length, np.float32)
        for name in self._chance.sample([name for name in self._talk if name != but], self._chance.randint(2, 9)):
            start = self._chance.randrange(len(self._talk[name]) - length)
            mixed += self._talk[name][start : start + length]
        return mixed / mixed.std()

    def _coloured(self, sound: Samples, spread_db: float) -> Samples:
        """Makes each octave a little louder or softer, as some microphone would."""
        size = 1 << len(sound).bit_length()
        spectrum, octaves = np.fft.rfft(sound, size), 62.5 * 2 ** np.arange(8)
        gains = np.interp(np.fft.rfftfreq(size, 1 / RATE), octaves, self._noise.normal(0, spread_db, len(octaves)))
        return np.fft.irfft(spectrum * 10 ** (gains / 20), size)[: len(sound)]
