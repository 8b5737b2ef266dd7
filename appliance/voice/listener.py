"""Finds the claimant's speech in a stream of sound, and stops at its end."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from faster_whisper.vad import get_vad_model

from appliance.voice.audio import Samples
from appliance.voice.wire import Levels
from engine.words.hearing import Speech
from engine.words.spoken import FILLERS
from hardware.sound.microphone import RATE

FRAME = 512
FRAME_MS = FRAME * 1000 // RATE
PRE_ROLL_FRAMES = 16
"""People speak as they slap, so the half second before the claim is part of the answer."""
LEAD_FRAMES = 10
"""A soft first sound, as in "fish", comes before the detector is sure of speech."""
PAUSE_FRAMES = 5
END_FRAMES = 10
END_FRAMES_AFTER_SEVERAL = 20
"""One long word can be heard as three short ones."""
END_FRAMES_WITH_WORDS_TO_COME = 47
"""A child may think for well over a second between two words, or after "um"."""
LONGEST_FRAMES_PER_WORD = 70
LEAST_CLEAR_FRAMES = 3
SURE_CLEAR_FRAMES = 5
ABOVE_ROOM_DB = 4
CLEAR_DB = 8
LOUD_DB = 12
WORD_FRAMES = range(9, 26)
SPEECH = 0.4
_VOICE_FRAMES = 8
_FULL_SCALE = 0.98

Recognise = Callable[[Samples, int], Speech]


def decibels(frame: Samples) -> float:
    return 10 * math.log10(float(np.var(frame)) + 1e-10)


def frames_of(samples: Samples) -> list[Samples]:
    return list(np.pad(samples, (0, -len(samples) % FRAME)).reshape(-1, FRAME))


def room_level(frames: Sequence[Samples]) -> float:
    """Returns the level of the chatter around the box, in decibels."""
    return float(np.percentile([decibels(frame) for frame in frames] or [-100.0], 40))


def levels_of(frames: Sequence[Samples], room: float) -> Levels:
    """Measures the voice, which is taken to be the loudest quarter of a second, beside the room."""
    runs = (np.concatenate(frames[start : start + _VOICE_FRAMES]) for start in range(len(frames)))
    voice = max(runs, key=lambda run: float(np.var(run)) * len(run), default=np.zeros(FRAME, np.float32))
    return Levels(room, decibels(voice), float(np.mean(np.abs(voice) >= _FULL_SCALE)))


def _may_hold_a_word(frames: Sequence[Samples], room: float) -> bool:
    """Looks for a short word that the detector missed: a loud run longer than a thump, and briefer than noise."""
    runs = groupby(decibels(frame) - room > LOUD_DB for frame in frames)
    return any(loud and len(list(run)) in WORD_FRAMES for loud, run in runs)


def _quiet_that_ends(speech: Speech | None, words: int) -> int:
    if sum(word.text not in FILLERS for word in (speech.words if speech else ())) < words:
        return END_FRAMES_WITH_WORDS_TO_COME
    return END_FRAMES if words == 1 else END_FRAMES_AFTER_SEVERAL


@dataclass
class _Burst:
    """A run of speech: the numbers of its first and last frames, and how many frames stand clear of the room."""

    first: int | None = None
    last: int = 0
    clear: int = 0

    def add(self, number: int, is_clear: bool) -> None:
        self.first = number if self.first is None else self.first
        self.last = number
        self.clear += is_clear

    def cut_from(self, heard: Sequence[Samples], words: int) -> Samples:
        return np.concatenate(heard[max(0, (self.first or 0) - LEAD_FRAMES * words) : self.last + 1 + PAUSE_FRAMES])


class Listener:
    """Hears one answer. Silero's detector tells speech from a thump, so Whisper has no silence to invent words in."""

    def __init__(self, recognise: Recognise) -> None:
        self._recognise = recognise
        self._detector = get_vad_model().session

    def hear_recording(self, samples: Samples, words: int) -> Speech:
        frames = frames_of(samples)
        silence = [np.zeros(FRAME, np.float32)] * END_FRAMES_WITH_WORDS_TO_COME
        led_in = silence[:END_FRAMES] + frames
        # A recording may be all speech, and then has no room to measure.
        room = min(room_level(frames), max(map(decibels, led_in)) - 2 * CLEAR_DB)
        return self.hear(led_in + silence, words, len(led_in), room)

    def hear(self, frames: Iterable[Samples], words: int, begin_within: int, room: float) -> Speech:
        """Returns the answer in a stream of frames. It gives up if nobody begins within `begin_within` frames."""
        heard: list[Samples] = []
        burst, best = _Burst(), _Burst()
        voices = 0
        speech: Speech | None = None
        for number, (frame, is_speech) in enumerate(self._detect(frames)):
            heard.append(frame)
            voices += is_speech
            # After a pause it takes a clear voice to go on, or the room's chatter would draw the answer out.
            if is_speech and (above := decibels(frame) - room) > (CLEAR_DB if speech else ABOVE_ROOM_DB):
                burst.add(number, above > CLEAR_DB)
                speech = None
            quiet_for = number - burst.last
            if burst.clear < SURE_CLEAR_FRAMES:
                # Amid chatter the slap itself passes for speech, so a brief sound is the answer only if none follows.
                best = max(best, burst, key=lambda each: each.clear)
                if quiet_for >= (PAUSE_FRAMES if burst.clear < LEAST_CLEAR_FRAMES else END_FRAMES):
                    burst = _Burst()
                if number >= begin_within + (0 if burst.first is None else END_FRAMES):
                    break
                continue
            best = burst
            too_long = number - (burst.first or 0) >= LONGEST_FRAMES_PER_WORD * words
            # It starts at the first pause, and is usually done by the time that the pause proves to be the end.
            if speech is None and (too_long or quiet_for >= (PAUSE_FRAMES if words == 1 else END_FRAMES)):
                speech = self._recognise(burst.cut_from(heard, words), words)
            if too_long or quiet_for >= _quiet_that_ends(speech, words):
                break
        if speech is None and best.clear >= LEAST_CLEAR_FRAMES:
            speech = self._recognise(best.cut_from(heard, words), words)
        return speech or Speech(unclear=voices >= LEAST_CLEAR_FRAMES or _may_hold_a_word(heard, room))

    def _detect(self, frames: Iterable[Samples]) -> Iterator[tuple[Samples, bool]]:
        h, c = np.zeros((2, 1, 1, 128), np.float32)
        before = np.zeros(64, np.float32)
        for frame in frames:
            chance, h, c = self._detector.run(None, {"input": np.concatenate([before, frame])[None], "h": h, "c": c})
            before = frame[-64:]
            yield frame, chance.item() > SPEECH
