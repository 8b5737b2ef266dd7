"""Reads children's answers and other people's talk from the corpus speechocean762, in the folder SPEECHOCEAN."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from engine.words.spoken import FILLERS
from hardware.sound.microphone import RATE
from scripts.speech.alignment import spans_of
from scripts.speech.corpus import CACHE, Clip, is_plain_word

FOLDER = Path(os.environ["SPEECHOCEAN"]) if os.environ.get("SPEECHOCEAN") else None
HALVES = {"train": "train", "tune": "train", "report": "test"}
_TUNING_ONE_IN = 5
"""One in this many of the `train` half's speakers is kept from the adapter's training, to tune on."""
OLDEST = 12
_FRAME = RATE // 100
_LEAST_PAUSE, _LEAST_WORD, _MARGIN = 8 * _FRAME, 30 * _FRAME, 6 * _FRAME


@dataclass(frozen=True)
class Utterance:
    text: str
    path: Path
    speaker: str
    age: int


@cache
def utterances(part: str) -> list[Utterance]:
    if FOLDER is None:
        return []
    texts, paths, speakers, ages = (
        dict(line.split(maxsplit=1) for line in (FOLDER / HALVES[part] / name).read_text().splitlines())
        for name in ("text", "wav.scp", "utt2spk", "spk2age")
    )
    tuning = sorted(ages, key=lambda speaker: (int(ages[speaker]), speaker))[1::_TUNING_ONE_IN]
    return [
        Utterance(text.lower(), FOLDER / paths[key], speakers[key], int(ages[speakers[key]]))
        for key, text in texts.items()
        if part == "report" or (speakers[key] in tuning) == (part == "tune")
    ]


def three_words(part: str) -> list[Clip]:
    """Returns every reading of three words by a child."""
    chosen = [each for each in utterances(part) if each.age <= OLDEST and len(each.text.split()) == 3]
    return [Clip(each.text, "children, three words", each.path, part, each.speaker) for each in chosen]


def lone_words(part: str) -> list[Clip]:
    """Returns words cut out of the corpus's sentences, where a child paused before and after one."""
    folder = CACHE / f"lone-words-{part}"
    if utterances(part) and not folder.exists():
        (unfinished := folder.with_suffix(".part")).mkdir(parents=True, exist_ok=True)
        for name, sound in _cut_out(part):
            soundfile.write(unfinished / f"{name}.wav", sound, RATE)
        unfinished.rename(folder)
    named = [(path, *path.stem.split("-")) for path in sorted(folder.glob("*.wav"))]
    return [Clip(word, "children", path, part, speaker) for path, speaker, word in named]


def untrained_words(part: str) -> list[Clip]:
    """Returns the lone words that training lacks. Both halves of the corpus read from one stock of sentences."""
    trained = {word for each in utterances("train") for word in each.text.split()}
    return [clip for clip in lone_words(part) if clip.word not in trained]


def _cut_out(part: str) -> Iterator[tuple[str, np.ndarray]]:
    """Cuts out the words that stand alone. Few children are kept for tuning, so there one pause will do."""
    pause_of = max if part == "tune" else min
    for reading in (each for each in utterances(part) if each.age <= OLDEST):
        sound, _ = soundfile.read(reading.path, dtype="int16")
        for word, start, end, before, after in spans_of(reading.path, reading.text):
            stands_alone = pause_of(before, after) >= _LEAST_PAUSE and end - start >= _LEAST_WORD
            if stands_alone and word not in FILLERS and is_plain_word(word):
                yield f"{reading.speaker}-{word}", sound[start - min(before, _MARGIN) : end + min(after, _MARGIN)]
