"""Writes to a Linux SPI device. The `spidev` package has no wheels, and writing needs only one ioctl."""

import os
import struct
from collections.abc import Sequence

from hardware.fault import HardwareFault

_SET_SPEED = 0x40046B04  # SPI_IOC_WR_MAX_SPEED_HZ


class SpiPort:
    """A serial interface for luma: each call of `data` is one transfer."""

    def __init__(self, path: str, hertz: int) -> None:
        import fcntl  # not on Windows

        try:
            self._fd = os.open(path, os.O_WRONLY)
        except FileNotFoundError:
            raise HardwareFault(f"There is no {path}. Turn SPI on with sudo raspi-config, and restart.") from None
        except PermissionError:
            raise HardwareFault(f"No permission to open {path}. Add this user to the spi group.") from None
        try:
            fcntl.ioctl(self._fd, _SET_SPEED, struct.pack("=I", hertz))
        except OSError:
            self.cleanup()
            raise HardwareFault(f"{path} is not an SPI device. Check matrix.device in the settings file.") from None

    def data(self, values: Sequence[int]) -> None:
        os.write(self._fd, bytes(values))

    def cleanup(self) -> None:
        fd, self._fd = self._fd, -1
        if fd >= 0:
            os.close(fd)
