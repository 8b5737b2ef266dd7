"""A microphone through PortAudio. Its sound stays in memory, and only for a few seconds."""

from contextlib import suppress
from typing import TYPE_CHECKING

from hardware.fault import HardwareFault

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

RATE = 16_000
_BLOCK_SECONDS = 0.032


class Microphone:
    """`name` is part of a device's name; with None it takes the default, or else the first that can record."""

    def __init__(self, name: str | None = None) -> None:
        import soxr

        try:
            import sounddevice
        except OSError:
            raise HardwareFault("The microphone needs PortAudio: sudo apt install libportaudio2.") from None
        self._errors = (sounddevice.PortAudioError, ValueError)
        try:
            # PortAudio lists the devices only when it starts, so one plugged in since needs a restart.
            sounddevice._terminate()
            sounddevice._initialize()
            inputs = [d for d in sounddevice.query_devices() if d["max_input_channels"] > 0]
            inputs = [d for d in inputs if (name or "").lower() in d["name"].lower()]
            if not inputs:
                raise HardwareFault(f"No microphone{f' called {name}' if name else ''} was found: plug one in.")
            device = next((d for d in inputs if d["index"] == sounddevice.default.device[0]), inputs[0])
            rate = device["default_samplerate"]
            # A long buffer, since nothing reads it while an answer is being recognised.
            self._stream = sounddevice.InputStream(rate, device=device["index"], channels=1, latency=1.0, blocksize=512)
            self._stream.start()
        except self._errors as error:
            raise HardwareFault(f"The microphone could not be opened ({error}).") from None
        self._block = round(rate * _BLOCK_SECONDS)
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="LQ")

    def read(self) -> "NDArray[np.float32]":
        """Waits for about 32 ms of sound, and gives it as mono at `RATE`."""
        try:
            block, _ = self._stream.read(self._block)
        except self._errors:
            raise HardwareFault("The microphone has been unplugged.") from None
        samples: NDArray[np.float32] = self._resampler.resample_chunk(block[:, 0])
        return samples

    def close(self) -> None:
        with suppress(*self._errors):
            self._stream.close()
