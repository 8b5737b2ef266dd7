"""The recordings for `make bench-voice`: Piper's voices, and people's from Debian packages. None of it is in git."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import soundfile
import soxr

from appliance.voice.audio import read_wav
from engine.words.demand import Demand
from engine.words.dictionary import SHIPPED_LISTS, look_up, shipped_list
from engine.words.judge import Judge
from hardware.sound.microphone import RATE
from hardware.sound.tunes import TUNES, wav

CACHE = Path(".cache/voice-corpus")
VOICES = (
    "en_US-ljspeech-medium",
    "en_US-john-medium",
    "en_GB-cori-high",
    "en_US-kristin-medium",
    "en_US-norman-medium",
)
PACKAGES = ("klettres-data", "ktuberling-data", "tuxpaint-stamps-default", "asterisk-core-sounds-en-wav")
TUNING_WORDS = 500
TAKES = 8
PHRASES = 100
_SYLLABLES = ("bdfglmnprstv", "aeiou", "bdglmnpz", "aio", "bfgmp")
CHATTER = (
    "I think we should order some more pizza before everybody else arrives, because last time there was none left.",
    "Did you see what happened at the end of the match yesterday, when the keeper came all the way up the pitch?",
    "My sister is moving house next week, and she still has not packed a single one of her boxes.",
)


@dataclass(frozen=True)
class Clip:
    word: str
    source: str
    path: Path
    part: str


def half_of(word: str) -> str:
    """By word, so that no word is in both halves."""
    return Random(word).choice(("tune", "report"))


def load(path: Path) -> np.ndarray:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    mono = soxr.resample(samples.mean(axis=1), rate, RATE)
    return mono / np.abs(mono).max() * 0.3


def _given_up(path: Path) -> Path:
    return path.with_suffix(".failed")


def _speak(voice_name: str, texts: dict[Path, str]) -> None:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice, SynthesisConfig

    if texts := {path: text for path, text in texts.items() if not (path.exists() or _given_up(path).exists())}:
        locale, name, quality = voice_name.split("-")
        remote = f"en/{locale}/{name}/{quality}/{voice_name}.onnx"
        model, _ = (hf_hub_download("rhasspy/piper-voices", remote + end, local_dir=CACHE) for end in ("", ".json"))
        voice = PiperVoice.load(model)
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


def synthetic() -> list[Clip]:
    CACHE.mkdir(parents=True, exist_ok=True)
    listed = _listed_words()
    tuning = Random(1).sample(listed, TUNING_WORDS)
    words = tuning + [word for word in listed if word not in tuning]
    clips = []
    for n, voice in enumerate(VOICES):
        own = {CACHE / f"{voice}-{word}.wav": word for word in words[n :: len(VOICES)]}
        chatter = {CACHE / f"chatter-{voice}-{k}.wav": text for k, text in enumerate(CHATTER)}
        _speak(voice, {path: f"{word.capitalize()}." for path, word in own.items()} | chatter)
        clips += [
            Clip(w, "synthetic", path, "tune" if w in tuning else "report") for path, w in own.items() if path.exists()
        ]
    return clips


def phrases() -> list[Clip]:
    """Answers to Repeat and to 3 Words, and invented words, which the box should not take for real ones."""
    words = _listed_words()
    chance, texts = Random(2), []
    for word in chance.sample(words, PHRASES):
        texts.append(("twice", f"{word} {word}"))
        if len(alike := [other for other in words if other[0] == word[0]]) >= 3:
            texts.append(("three", " ".join(chance.sample(alike, 3))))
        while look_up(invented := "".join(map(chance.choice, _SYLLABLES))):
            pass
        texts.append(("invented", invented))
    clips = []
    for n, voice in enumerate(VOICES):
        own = [Clip(text, kind, CACHE / f"{voice}-{text}.wav", half_of(text)) for kind, text in texts[n :: len(VOICES)]]
        _speak(voice, {clip.path: f"{clip.word.replace(' ', ', ').capitalize()}." for clip in own})
        clips += [clip for clip in own if clip.path.exists()]
    return clips


def human() -> list[Clip]:
    """Each file's name is its word. Those whose names are no plain word are left out."""
    root = CACHE / "debian"
    if not root.exists():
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
        plain = len(word) > 2 and Judge().word(word, Demand()).verdict == "yes" and word not in ("beep", "the", "sorry")
        if plain and soundfile.info(path).duration < (1.3 if "asterisk" in str(path) else 3):
            clips.append(Clip(word, "human", path, half_of(word)))
    return clips


def thump(chance: np.random.Generator) -> np.ndarray:
    time = np.arange(RATE // 6) / RATE
    body = np.sin(2 * np.pi * chance.uniform(60, 220) * time) * np.exp(-time * chance.uniform(25, 60))
    return (body + chance.normal(size=len(time)) * np.exp(-time * 250)) * chance.uniform(0.1, 0.4)


def babble(length: int, chance: np.random.Generator) -> np.ndarray:
    """Six people talking at once, at a level of 1."""
    talkers = [load(path) for path in chance.choice(sorted(CACHE.glob("chatter-*.wav")), 6, replace=False)]
    mixed = sum(np.resize(np.roll(talk, chance.integers(len(talk))), length) / talk.std() for talk in talkers)
    return mixed / mixed.std()


def scene(clip: Clip, noisy: bool) -> tuple[np.ndarray, int]:
    """The slap's thump and the box's beep, then the word. Also gives the sample at which the word ends."""
    chance = np.random.default_rng(Random(clip.path.name).getrandbits(32))
    word = load(clip.path)
    loud = np.flatnonzero(np.abs(word) > 0.015)
    word = word[max(0, loud[0] - RATE // 20) : loud[-1] + RATE // 20]
    start = int(RATE * chance.uniform(0.55, 0.9))
    sound = chance.normal(0, 0.0005, start + len(word) + RATE)
    for at, part in ((RATE * 2 // 5, thump(chance)), (RATE * 21 // 50, read_wav(wav("slap")) * 0.1), (start, word)):
        sound[at : at + len(part)] += part
    if noisy:
        sound += babble(len(sound), chance) * word.std() / 10 ** (10 / 20)
    return sound.astype(np.float32), start + len(word) - RATE // 20


def chatter() -> list[np.ndarray]:
    """The room's babble, with no answer in it."""
    chance = np.random.default_rng(8)
    return [(babble(7 * RATE, chance) * 0.02).astype(np.float32) for _ in range(100)]


def non_speech() -> list[np.ndarray]:
    """Silence, thumps, hiss, rumble, hum and each of the box's own sounds."""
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
