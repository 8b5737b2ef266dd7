"""How Whisper is given a sound, in the box and in training alike."""

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor

from appliance.voice.audio import Samples

_MEL = FeatureExtractor()


def prompt_for(words: int) -> str:
    """The number of words is a hint, which was wrong in some of the training."""
    return f"<|startofprev|> {words}<|startoftranscript|><|notimestamps|>"


def features_of(sound: Samples, padding: int) -> Samples:
    level = np.pad(sound / max(1e-4, float(np.abs(sound).max())) / 2, (0, padding))
    return np.ascontiguousarray(_MEL(level, padding=0), np.float32)
