"""Has synthetic voices say the game's words, of which the corpus has few."""

import re
import subprocess
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import soundfile
import soxr

from engine.words.demand import Demand
from engine.words.dictionary import card_words, common_answers, look_up
from hardware.sound.microphone import RATE
from scripts.speech.corpus import CACHE, load, piper_voice
from scripts.speech.recognisers import stock_speech

FOLDER = CACHE / "training"
PIPER_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
"""The benchmark has two other voices."""
FLITE_VOICES = ("awb", "rms", "slt", "kal16")
HESITATIONS = ("um", "uh", "er", "hmm", "erm")
_HESITATION_SOUNDS = ("ˈʌm", "ˈʌːm", "ˈəːm", "ˈɜːm", "ˈʌː", "ˈəː", "ˈɜː", "ˈɛːm", "mː", "hmː")  # fmt: skip
_HESITATIONS_PER_VOICE = 80
_HESITANT = re.compile("u+[hm]+|e+r*m*|h*m+|a+[hw]+|oh")
_COMMONEST = 6000
_LISTS_PER_VOICE, _WORDS_PER_LIST, _WORDS_PER_VOICE = 500, 4, 1800
_INVENTED_SHARE = 0.12
_ONSETS, _VOWELS, _CODAS = "b d f g h j k l m n p r s t v w y z br fl sn ch sh", "a e i o u oo ee", "b d g m n p sh t"


def _vocabulary() -> list[str]:
    return sorted({word for word in (*islice(common_answers(Demand()), _COMMONEST), *card_words()) if word.isalpha()})


def _invented(chance: Random) -> str:
    """Invents words, without which Whisper would learn that every sound is a real one."""
    parts = (_ONSETS, _VOWELS, _CODAS, _VOWELS, _CODAS)[: chance.choice((3, 5))]
    word = "".join(chance.choice(part.split()) for part in parts)
    return _invented(chance) if look_up(word) else word


def _say(voice: Any, text: str, pace: float, path: Path) -> None:
    from piper import SynthesisConfig

    manner = SynthesisConfig(length_scale=pace, noise_scale=0.5, noise_w_scale=0.5)
    take = np.concatenate([part.audio_float_array for part in voice.synthesize(text, manner)])
    soundfile.write(path, soxr.resample(take / 2, voice.config.sample_rate, RATE), RATE)


def piper_lists(name: str) -> Iterator[tuple[Path, str]]:
    """Has Piper say the words in lists, since it garbles a word that stands alone."""
    voice, chance, words = piper_voice(name), Random(name), _vocabulary()
    FOLDER.mkdir(parents=True, exist_ok=True)
    for _ in range(_LISTS_PER_VOICE):
        listed, pace = chance.sample(words, _WORDS_PER_LIST), chance.uniform(1, 1.5)
        if not (path := FOLDER / f"{name}-{'-'.join(listed)}.wav").exists():
            _say(voice, f"{', '.join(listed)}.", pace, path)
        yield path, " ".join(listed)


def piper_hesitations(name: str) -> Iterator[Path]:
    """Gives the takes that stock Whisper hears as hesitations. The rest may be garbled."""
    voice, chance = piper_voice(name), Random(name)
    for take in range(_HESITATIONS_PER_VOICE):
        text, pace = f"[[{chance.choice(_HESITATION_SOUNDS)}{chance.choice(',.')}]]", chance.uniform(1.2, 2.6)
        if not (path := FOLDER / f"{name}-hesitation{take}.wav").exists():
            _say(voice, text, pace, path)
        if _HESITANT.fullmatch(" ".join(word.text for word in stock_speech(load(path)).words)):
            yield path


def flite_words(name: str) -> Iterator[tuple[Path, str]]:
    chance = Random(name)
    FOLDER.mkdir(parents=True, exist_ok=True)
    invented = [_invented(chance) for _ in range(int(_WORDS_PER_VOICE * _INVENTED_SHARE))]
    for word in (*chance.sample(_vocabulary(), _WORDS_PER_VOICE), *invented, *HESITATIONS):
        pace = f"duration_stretch={chance.uniform(0.9, 1.4):.2f}"
        if not (path := FOLDER / f"{name}-{word}.wav").exists():
            subprocess.run(["flite", "-voice", name, "--setf", pace, "-t", word, "-o", path], check=True)
        yield path, word
