"""Reads a microphone through PortAudio. Its sound stays in memory, and only for a few seconds."""

import subprocess
import sys
from typing import IO, TYPE_CHECKING, cast

from hardware.fault import HardwareFault
from hardware.sound import recorder

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

RATE = 16_000
_SAMPLE_BYTES = 4


class Microphone:
    """The microphone whose name holds `name`. With None it is the default, or else the first that can record."""

    def __init__(self, name: str | None) -> None:
        import soxr

        command = [sys.executable, "-P", recorder.__file__, name or ""]
        self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        self._samples = cast(IO[bytes], self._process.stdout)
        said = self._samples.readline().decode(errors="replace").strip()
        if not said.isdigit():
            self.close()
            raise HardwareFault(said or "The microphone could not be opened.")
        self._block_bytes = round(int(said) * recorder.BLOCK_SECONDS) * _SAMPLE_BYTES
        self._resampler = soxr.ResampleStream(int(said), RATE, 1, quality="LQ")

    def read(self) -> "NDArray[np.float32]":
        """Waits for about 32 ms of sound, and gives it as mono at `RATE`."""
        import numpy as np

        block = self._samples.read(self._block_bytes)
        if len(block) < self._block_bytes:
            raise HardwareFault("The microphone has been unplugged.")
        samples: NDArray[np.float32] = self._resampler.resample_chunk(np.frombuffer(block, np.float32))
        return samples

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._samples.close()
