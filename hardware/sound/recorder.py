"""The process that holds the microphone. It writes a line with the sample rate or a fault, and then raw samples.

PortAudio lists the devices only when it starts, so a microphone that was plugged in late needs a fresh process.
"""

import ctypes
import sys
from contextlib import suppress

BLOCK_SECONDS = 0.032
_PERIODS = 32
"""ALSA hands its buffer over a period at a time. PortAudio's usual four would make a verdict wait up to 250 ms."""


def _record(name: str) -> str:
    """Records until something is wrong, and then says what."""
    try:
        import sounddevice

        if sys.platform == "linux":  # sounddevice has loaded PortAudio, but does not offer this call of it
            ctypes.CDLL("libportaudio.so.2").PaAlsa_SetNumPeriods(_PERIODS)
    except OSError:
        return "The microphone needs PortAudio: sudo apt install libportaudio2."
    try:
        inputs = [d for d in sounddevice.query_devices() if d["max_input_channels"] > 0]
        inputs = [d for d in inputs if name.lower() in d["name"].lower()]
        if not inputs:
            return f"No microphone{f' called {name}' if name else ''} was found: plug one in."
        device = next((d for d in inputs if d["index"] == sounddevice.default.device[0]), inputs[0])
        rate = round(device["default_samplerate"])
        # A long buffer, since nothing reads it while an answer is being recognised.
        stream = sounddevice.RawInputStream(rate, 512, device["index"], channels=1, dtype="float32", latency=1.0)
        stream.start()
    except (sounddevice.PortAudioError, ValueError) as error:
        return f"The microphone could not be opened ({error})."
    with suppress(sounddevice.PortAudioError, BrokenPipeError), open(1, "wb", buffering=0, closefd=False) as samples:
        samples.write(b"%d\n" % rate)
        while True:
            samples.write(stream.read(round(rate * BLOCK_SECONDS))[0])
    return ""


if __name__ == "__main__":
    sys.stdout.buffer.write(_record(sys.argv[1]).encode())
