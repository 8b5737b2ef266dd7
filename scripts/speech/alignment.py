"""Finds when each word of a reading was spoken. PocketSphinx is given the sentence, and only says when."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import soundfile

from hardware.sound.microphone import RATE
from scripts.speech.corpus import CACHE

_FRAME = RATE // 100


class Span(NamedTuple):
    """A word's place in a recording, and the pauses before and after it, in samples."""

    word: str
    start: int
    end: int
    pause_before: int
    pause_after: int


@cache
def _aligner() -> Any:
    from pocketsphinx import Decoder

    return Decoder(samprate=RATE, lm=None, loglevel="FATAL")


@cache
def spans_of(path: Path, text: str) -> list[Span]:
    """Returns the span of each word of a reading, or an empty list unless every word was found."""
    kept = CACHE / "aligned" / f"{path.stem}.json"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(msgspec.json.encode(_aligned(path, text)))
    return msgspec.json.decode(kept.read_bytes(), type=list[Span])


def _aligned(path: Path, text: str) -> list[Span]:
    aligner = _aligner()
    if not all(map(aligner.lookup_word, text.split())):
        return []
    sound, _ = soundfile.read(path, dtype="int16")
    aligner.reinit_feat()  # or the last reading's levels would colour this one
    aligner.set_align_text(text)
    aligner.start_utt()
    aligner.process_raw(sound.tobytes(), full_utt=True)
    aligner.end_utt()
    found = [each for each in aligner.seg() or () if each.word[0].isalpha()]
    words = [each.word.partition("(")[0] for each in found]
    starts = [*(each.start_frame * _FRAME for each in found), len(sound)]
    ends = [0, *((each.end_frame + 1) * _FRAME for each in found)]
    return [
        Span(word, starts[n], ends[n + 1], starts[n] - ends[n], starts[n + 1] - ends[n + 1])
        for n, word in enumerate(words)
        if words == text.split()
    ]
