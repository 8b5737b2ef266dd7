"""Runs our recogniser, and stock `faster-whisper` without our adapter, and caches what each made of a sound."""

import hashlib
import os
import re
import sqlite3
from collections.abc import Callable
from functools import cache
from pathlib import Path

import faster_whisper
import msgspec
import numpy as np

from appliance.voice import guesses, model, recogniser
from appliance.voice.listener import Listener
from engine.words import spoken
from engine.words.hearing import Speech, SpokenWord
from engine.words.spelling import number_name
from scripts.speech.corpus import CACHE

MODEL = Path(os.environ.get("MODEL", ".cache/voice/voice-model")).absolute()
STOCK_MODEL = Path(".cache/voice/plain-model").absolute()


@cache
def _digest(*paths: str | Path) -> str:
    return hashlib.sha256(b"".join(Path(path).read_bytes() for path in paths)).hexdigest()


@cache
def _store() -> sqlite3.Connection:
    CACHE.mkdir(parents=True, exist_ok=True)
    store = sqlite3.connect(CACHE / "heard.db", timeout=600, isolation_level=None)
    store.execute("CREATE TABLE IF NOT EXISTS heard (key PRIMARY KEY, value)")
    return store


def _remembered(hearer: str, sound: np.ndarray, hear: Callable[[], object]) -> bytes:
    key = f"{hearer} {hashlib.sha256(sound.tobytes()).hexdigest()}"
    if found := _store().execute("SELECT value FROM heard WHERE key = ?", (key,)).fetchone():
        return found[0]
    _store().execute("REPLACE INTO heard VALUES (?, ?)", (key, value := msgspec.json.encode(hear())))
    return value


@cache
def our_recogniser() -> recogniser.Recogniser:
    return recogniser.Recogniser(MODEL)


@cache
def our_listener() -> Listener:
    code = _digest(MODEL / "model.bin", recogniser.__file__, guesses.__file__, spoken.__file__)

    def recognise(sound: np.ndarray, words: int) -> Speech:
        heard = _remembered(f"{code} {words}", sound, lambda: our_recogniser().recognise(sound, words))
        return msgspec.json.decode(heard, type=Speech)

    return Listener(recognise)


@cache
def _stock_model() -> faster_whisper.WhisperModel:
    return faster_whisper.WhisperModel(str(STOCK_MODEL), compute_type="int8", cpu_threads=1)


def stock_text(sound: np.ndarray) -> str:
    return " ".join(part.text for part in _stock_model().transcribe(sound, language="en")[0])


def _spelt(word: str) -> str:
    """Spells a number out, since stock Whisper writes "8" for what may have been "ate"."""
    return number_name(int(word)) if re.fullmatch("[1-9][0-9]?", word) else word.lower()


def stock_speech(sound: np.ndarray) -> Speech:
    """Hears a sound with stock Whisper. That gives only text, so the rules take it at its word."""
    text = msgspec.json.decode(
        _remembered(faster_whisper.__version__ + model.REVISION, sound, lambda: stock_text(sound))
    )
    words = map(_spelt, re.findall(r"[A-Za-z][A-Za-z']*|\d+", text))
    return Speech(tuple(SpokenWord(word, 1, {word[0]: 1}) for word in words))
