"""The box's sounds, synthesised here so that the speaker and the screen play the same ones."""

import io
import math
import wave
from array import array
from functools import lru_cache
from random import Random

from engine.game.characters import Look
from engine.game.events import Sound

RATE = 22_050
TUNES: dict[Sound, tuple[tuple[int, float], ...]] = {
    "seat": ((523, 0.07), (784, 0.12)),
    "turn": ((1319, 0.05),),
    "slap": ((0, 0.05), (988, 0.12)),
    "right": ((659, 0.08), (831, 0.08), (1047, 0.22)),
    "wrong": ((233, 0.16), (175, 0.3)),
    "false-start": ((147, 0.16),),
    "heat": ((880, 0.08), (698, 0.08), (880, 0.08), (698, 0.14)),
    "play": ((0, 0.02), (740, 0.05)),
    "win": ((523, 0.12), (659, 0.12), (784, 0.12), (1047, 0.24), (784, 0.12), (1047, 0.5)),
}
"""Each sound's notes are hertz and seconds. A note of 0 Hz is a smack of noise."""
CALLS: tuple[tuple[tuple[int, float], ...], ...] = (
    ((523, 0.08), (784, 0.16)),
    ((1047, 0.06), (1047, 0.06), (1047, 0.06)),
    ((880, 0.2), (587, 0.07)),
    ((330, 0.32),),
    ((659, 0.06), (784, 0.06), (988, 0.2)),
    ((1397, 0.05), (1175, 0.05), (1397, 0.05), (1175, 0.05)),
    ((784, 0.2), (659, 0.06), (523, 0.06)),
    ((262, 0.07), (262, 0.07)),
    ((440, 0.06), (1319, 0.18), (440, 0.06)),
    ((1568, 0.16), (1760, 0.16)),
)
"""Each look has its own call. Their rhythms differ too, since that is all that a lamp or a piezo can give."""


def rhythm(look: Look) -> list[float]:
    return [seconds for _, seconds in CALLS[look % len(CALLS)]]


@lru_cache(maxsize=48)
def wav(sound: Sound, volume: int = 100, look: Look | None = None) -> bytes:
    """Returns a sound as a WAV file. With a `look`, its call is heard in place of the sound."""
    noise, samples = Random(0), array("h")
    peak = 24_000 * (volume / 100) ** 2
    for hertz, seconds in TUNES[sound] if look is None else ((0, 0.03), *CALLS[look % len(CALLS)]):
        count = int(RATE * seconds)
        for n in range(count):
            angle = math.tau * hertz * n / RATE
            level = 0.75 * math.sin(angle) + 0.25 * math.sin(3 * angle) if hertz else noise.uniform(-1, 1)
            samples.append(int(peak * level * min(1, n / 40) * (1 - n / count) ** 1.5))
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return content.getvalue()
