"""Gathers recordings of words: Piper's voices, and people's from Debian packages. None of them is in git."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import soundfile
import soxr

from engine.words.demand import Demand
from engine.words.dictionary import SHIPPED_LISTS, look_up, shipped_list
from engine.words.judge import Judge
from hardware.sound.microphone import RATE

CACHE = Path(".cache/voice-corpus")
VOICES = ("en_US-kristin-medium", "en_US-norman-medium")
"""The adapter was trained on three other voices."""
PACKAGES = ("klettres-data", "ktuberling-data", "tuxpaint-stamps-default", "asterisk-core-sounds-en-wav")
WORDS = 160
TAKES = 8
PHRASES = 60
_SYLLABLES = ("bdfglmnprstv", "aeiou", "bdglmnpz", "aio", "bfgmp")


@dataclass(frozen=True)
class Clip:
    word: str
    source: str
    path: Path
    part: str
    speaker: str = ""


def half_of(word: str) -> str:
    """Assigns a word to tuning or to the report, so that no word is in both halves."""
    return Random(word).choice(("tune", "report"))


def is_plain_word(word: str) -> bool:
    return len(word) > 2 and word.isalpha() and Judge().word(word, Demand()).verdict == "yes"


def load(path: Path) -> np.ndarray:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    mono = soxr.resample(samples.mean(axis=1), rate, RATE)
    return mono / np.abs(mono).max() * 0.3


def _given_up(path: Path) -> Path:
    return path.with_suffix(".failed")


def piper_voice(voice_name: str) -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    locale, name, quality = voice_name.split("-")
    remote = f"en/{locale}/{name}/{quality}/{voice_name}.onnx"
    model, _ = (hf_hub_download("rhasspy/piper-voices", remote + end, local_dir=CACHE) for end in ("", ".json"))
    return PiperVoice.load(model)


def _speak(voice_name: str, texts: dict[Path, str]) -> None:
    from piper import SynthesisConfig

    if texts := {path: text for path, text in texts.items() if not (path.exists() or _given_up(path).exists())}:
        voice = piper_voice(voice_name)
        for path, text in texts.items():
            chance = Random(path.name)
            # With its usual randomness, Piper garbles a word that stands alone.
            manner = SynthesisConfig(length_scale=chance.uniform(1.15, 1.4), noise_scale=0.3, noise_w_scale=0.2)
            # Played a little fast or slow, one voice becomes a smaller or a larger speaker.
            rate = round(voice.config.sample_rate * chance.uniform(0.94, 1.12))
            for _ in range(TAKES):
                take = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text, manner)])
                # Some takes run on into seconds of gibberish, which is no longer the word.
                if len(take) / rate < 0.6 + 0.1 * len(text):
                    soundfile.write(path, take, rate)
                    break
            else:
                _given_up(path).touch()


def _listed_words() -> list[str]:
    return sorted({word for name in SHIPPED_LISTS for word in shipped_list(name)})


def _spoken(texts: list[tuple[str, str, str]], part: str) -> list[Clip]:
    """Has the voices take turns to say these texts, each of which comes with its kind and its part."""
    CACHE.mkdir(parents=True, exist_ok=True)
    clips = []
    for n, voice in enumerate(VOICES):
        turns = texts[n :: len(VOICES)]
        own = [Clip(text, kind, CACHE / f"{voice}-{text}.wav", part) for kind, text, half in turns if half == part]
        _speak(voice, {clip.path: f"{clip.word.replace(' ', ', ').capitalize()}." for clip in own})
        clips += [clip for clip in own if clip.path.exists()]
    return clips


def synthetic(part: str) -> list[Clip]:
    return _spoken([("synthetic", word, half_of(word)) for word in Random(1).sample(_listed_words(), WORDS)], part)


def phrases(part: str) -> list[Clip]:
    """Returns answers to Repeat and to 3 Words, and invented words, which the box should not take for real ones."""
    words = _listed_words()
    chance, texts = Random(2), []
    for word in chance.sample(words, PHRASES):
        texts.append(("twice", f"{word} {word}"))
        if len(alike := [other for other in words if other[0] == word[0]]) >= 3:
            texts.append(("three", " ".join(chance.sample(alike, 3))))
        while look_up(invented := "".join(map(chance.choice, _SYLLABLES))):
            pass
        texts.append(("invented", invented))
    return _spoken([(kind, text, half_of(text)) for kind, text in texts], part)


def human(part: str) -> list[Clip]:
    """Returns people's recordings, each named after its word. Those whose names are no plain word are left out."""
    root = CACHE / "debian"
    if not root.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", *PACKAGES], cwd=CACHE, check=True)
        for package in CACHE.glob("*.deb"):
            subprocess.run(["dpkg", "-x", package, root], check=True)
            package.unlink()
    found = [
        *root.glob("usr/share/klettres/en*/syllab/*.ogg"),
        *root.glob("usr/share/ktuberling/sounds/en/*.ogg"),
        *root.glob("usr/share/tuxpaint/stamps/animals/**/*_desc.ogg"),
        *root.glob("usr/share/asterisk/sounds/*/[a-z]*.wav"),
    ]
    clips = []
    for path in sorted(found):
        word = re.sub("^(egypt|moon|pizzeria|tv)_|_desc$", "", path.stem)
        plain = is_plain_word(word) and word not in ("beep", "the", "sorry")
        if plain and soundfile.info(path).duration < (1.3 if "asterisk" in str(path) else 3):
            clips.append(Clip(word, "adults", path, half_of(word)))
    return [clip for clip in clips if clip.part == part]
