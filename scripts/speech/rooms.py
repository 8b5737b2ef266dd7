"""Simulates what the microphone hears: an answer in a room, or the room alone."""

from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from appliance.voice.audio import read_wav
from appliance.voice.capture import RING_FRAMES
from appliance.voice.listener import FRAME
from hardware.sound.microphone import RATE
from hardware.sound.tunes import TUNES, wav
from scripts.speech.corpus import Clip, load
from scripts.speech.speechocean import utterances

ROOMS = ("clean", "echo", "babble")
CLAIM = RING_FRAMES * FRAME
"""The button is slapped at this sample. What comes before tells the box how loud the room is."""
TALKERS = 6
BABBLE_BELOW_DB = 10
ECHO_SECONDS = 0.5
ECHO_BELOW_DB = 3
"""The echo is that of a classroom, a little under a metre from the microphone."""


def thump(chance: np.random.Generator) -> np.ndarray:
    time = np.arange(RATE // 6) / RATE
    body = np.sin(2 * np.pi * chance.uniform(60, 220) * time) * np.exp(-time * chance.uniform(25, 60))
    return (body + chance.normal(size=len(time)) * np.exp(-time * 250)) * chance.uniform(0.1, 0.4)


def trimmed(sound: np.ndarray) -> np.ndarray:
    loud = np.flatnonzero(np.abs(sound) > 0.015)
    return sound[max(0, loud[0] - RATE // 20) : loud[-1] + RATE // 20]


@cache
def _talk(path: Path) -> np.ndarray:
    return trimmed(load(path))


def babble(length: int, chance: np.random.Generator, part: str, speaker: str = "") -> np.ndarray:
    """Mixes six people of that half of the corpus talking at once, at a level of 1. None of them is `speaker`."""
    others = {each.speaker for each in utterances(part)} - {speaker}
    mixed = np.zeros(length)
    for talker in chance.choice(sorted(others), TALKERS, replace=False):
        own = [each.path for each in utterances(part) if each.speaker == talker]
        talk = np.concatenate([_talk(path) for path in chance.choice(own, 3, replace=False)])
        mixed += np.resize(np.roll(talk, chance.integers(len(talk))), length) / talk.std()
    return mixed / mixed.std()


def echoed(
    sound: np.ndarray, chance: np.random.Generator, seconds: float = ECHO_SECONDS, below_db: float = ECHO_BELOW_DB
) -> np.ndarray:
    """Adds a tail of random reflections from 5 ms on, which falls by 60 dB in that many seconds."""
    time = np.arange(int(seconds * RATE)) / RATE
    response = chance.normal(size=len(time)) * 1000 ** (-time / seconds) * (time > 0.005)
    response /= np.linalg.norm(response) * 10 ** (below_db / 20)
    response[0] = 1
    size = 1 << (len(sound) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size), size)[: len(sound)]


def scene(clip: Clip, room: str, below_db: float = BABBLE_BELOW_DB) -> tuple[np.ndarray, int]:
    """Returns the room, the slap's thump, the box's beep and then the answer, with the sample at which that ends."""
    chance = np.random.default_rng(Random(clip.path.name).getrandbits(32))
    word = trimmed(load(clip.path))
    start = CLAIM + int(RATE * chance.uniform(0.15, 0.5))
    sound = chance.normal(0, 0.0005, start + len(word) + 3 * RATE)
    for at, part in ((CLAIM, thump(chance)), (CLAIM + RATE // 50, read_wav(wav("slap")) * 0.1), (start, word)):
        sound[at : at + len(part)] += part
    if room == "echo":
        sound = echoed(sound, chance)
    if room == "babble":
        sound += babble(len(sound), chance, clip.part, clip.speaker) * word.std() / 10 ** (below_db / 20)
    return sound.astype(np.float32), start + len(word) - RATE // 20


def chatter(part: str) -> list[np.ndarray]:
    """Returns spells of the room's babble, with no answer in them."""
    chance = np.random.default_rng(8)
    return [(babble(7 * RATE, chance, part) * 0.02).astype(np.float32) for _ in range(30)]


def non_speech() -> list[np.ndarray]:
    """Returns silence, thumps, hiss, rumble, hum and each of the box's own sounds."""
    chance, length = np.random.default_rng(7), 2 * RATE
    sounds = [np.zeros(length), *(np.pad(read_wav(wav(name)), RATE // 2) for name in TUNES)]
    for _ in range(25):
        hiss = chance.normal(0, 10 ** chance.uniform(-3, -0.7), length)
        hum = sum(np.sin(2 * np.pi * 50 * k * np.arange(length) / RATE) / k for k in range(1, 8)) * chance.uniform(
            0, 0.2
        )
        thumps = np.concatenate([np.pad(thump(chance), chance.integers(4000)) for _ in range(chance.integers(1, 5))])
        sounds += [hiss, np.convolve(hiss, np.ones(40) / 10, "same"), hum, np.pad(thumps, RATE // 2)]
    return [sound.astype(np.float32) for sound in sounds]
