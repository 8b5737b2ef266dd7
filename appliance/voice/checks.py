"""Checks a model's folder and a recording without the voice judge's libraries, which the daemon never loads."""

import hashlib
import os
from pathlib import Path

from appliance.files import MEGABYTE
from engine.values import Refused

ADAPTER = Path(__file__).with_name("data") / "adapter.safetensors"
"""The adapter adds `name.up` times `name.down` to Whisper's matrix `name`. See docs/development/voice-training.md."""
ADAPTER_MARK = "adapter.sha256"
HOW_TO_FETCH = "With the box online, run panicbox fetch-model (on a Pi, with sudo)."
_PARTS = ("model.bin", "config.json", "tokenizer.json")
LARGEST_FILE = 20 * MEGABYTE
LONGEST_SECONDS = 15


def model_fault(folder: Path) -> str | None:
    """Returns why the model in a folder cannot be used, as far as can be told without loading it, or None."""
    if not all(os.path.isfile(folder / name) for name in _PARTS):
        return f"There is no voice model in {folder}. {HOW_TO_FETCH}"
    if not os.path.isfile(folder / ADAPTER_MARK):
        return f"The voice model in {folder} is too old for this version. {HOW_TO_FETCH}"
    return None


def is_newest(folder: Path) -> bool:
    """Says whether a model was made with this release's adapter. One with an earlier adapter still works."""
    return (folder / ADAPTER_MARK).read_bytes() == sha256(ADAPTER).encode()


def sha256(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_wav(data: bytes) -> None:
    if not data:
        raise Refused("the file is empty")
    if data[:4] not in (b"RIFF", b"RIFX", b"RF64") or data[8:12] != b"WAVE":
        raise Refused("this is not WAV audio")
