"""Reads a WAV file as the microphone would have heard it."""

import io
from typing import TypeAlias

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from appliance.voice.checks import LONGEST_SECONDS, check_wav
from engine.values import Refused, TooLarge
from hardware.sound.microphone import RATE

Samples: TypeAlias = NDArray[np.float32]


def read_wav(data: bytes) -> Samples:
    check_wav(data)
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            rate = file.samplerate
            if not 4000 <= rate <= 384_000:
                raise Refused(f"a rate of {rate} Hz is not one that speech is recorded at")
            if file.frames > LONGEST_SECONDS * rate:
                raise TooLarge(f"it lasts {file.frames / rate:.0f} s, and the limit is {LONGEST_SECONDS} s")
            channels = np.nan_to_num(file.read(file.frames, dtype="float32", always_2d=True)).clip(-8, 8)
    except soundfile.LibsndfileError as error:
        raise Refused(f"the WAV file is damaged: {error.error_string}") from None
    mono = channels.mean(axis=1)
    if mono.size and mono.std() < channels.std(axis=0).max() / 4:
        mono = channels[:, channels.std(axis=0).argmax()]  # the channels are wired in opposite phase
    return np.asarray(soxr.resample(np.ascontiguousarray(mono), rate, RATE), np.float32)
