"""What the try-it button makes of a room, from the sound itself."""

import numpy as np
import pytest

from appliance.voice.judge import advice_on
from appliance.voice.listener import frames_of, levels_of, room_level
from engine.words.hearing import Hearing
from hardware.sound.microphone import RATE

WORD, NONSENSE = Hearing(("tiger",), "yes", None), Hearing(("blorf",), "ask", "unknown")
UNSURE, SILENCE = Hearing((), "ask", "unsure"), Hearing((), "no", "silence")


@pytest.mark.parametrize(
    ("room_db", "voice_db", "hearing", "expected"),
    [
        (-60, -20, WORD, "good"),
        (-60, -20, NONSENSE, "unclear"),
        (-60, -20, UNSURE, "unclear"),
        (-38, -20, WORD, "noisy"),
        (-38, -20, UNSURE, "unclear"),
        (-26, -20, WORD, "too-noisy"),
        (-26, -200, UNSURE, "too-noisy"),
        (-80, -52, WORD, "faint"),
        (-60, 3, WORD, "too-loud"),
        (-60, -200, SILENCE, "no-voice"),
        (-40, -200, SILENCE, "no-voice"),
        (-200, -200, SILENCE, "muted"),
    ],
)
def test_it_names_what_most_needs_changing(room_db, voice_db, hearing, expected):
    chance = np.random.default_rng(0)
    sound = chance.normal(0, 10 ** (room_db / 20), 3 * RATE)
    sound[RATE : RATE * 3 // 2] += chance.normal(0, 10 ** (voice_db / 20), RATE // 2)
    frames = frames_of(sound.clip(-1, 1).astype(np.float32))
    assert advice_on(levels_of(frames, room_level(frames)), hearing) == expected
