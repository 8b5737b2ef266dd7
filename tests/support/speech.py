"""Speech, as a recording and as a recogniser reports it."""

import io
import subprocess
from pathlib import Path

import soundfile

from engine.words.hearing import Speech, SpokenWord
from hardware.sound.microphone import RATE

MODEL = Path(".cache/voice/voice-model").absolute()


def old_model(data, mark=None):
    """Puts in this data folder a model that was made with no adapter, or with the one that `mark` names."""
    (folder := data / "voice-model").mkdir(parents=True)
    for name in ("model.bin", "config.json", "tokenizer.json", "vocabulary.json"):
        (folder / name).symlink_to(MODEL / name)
    if mark:
        (folder / "adapter.sha256").write_text(mark)
    return folder


def spoken(text):
    return subprocess.check_output(["espeak-ng", "-v", "en-us", "--stdout", text])


def clearly(text, belief=0.95, **initials):
    """What a recogniser gives for these words. `initials` replaces its certainty about each first letter."""
    return Speech(tuple(SpokenWord(word, belief, initials or {word[0].lower(): 1}) for word in text.split()))


def as_wav(samples, rate=RATE, subtype="PCM_16"):
    soundfile.write(content := io.BytesIO(), samples, rate, subtype, format="WAV")
    return content.getvalue()
