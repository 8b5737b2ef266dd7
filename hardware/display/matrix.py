"""Shows the game on an LED display."""

import os
import struct
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from luma.core.device import dummy
from luma.led_matrix.device import max7219, ws2812
from msgspec.structs import replace
from PIL import Image

from engine.game.led import Page
from engine.game.views import BoxView
from hardware.display import frames
from hardware.display.pages import pages_of
from hardware.display.panel import Panel
from hardware.display.ws2812 import HERTZ, SpiStrip, strip_order
from hardware.fault import HardwareFault

_SET_SPEED = 0x40046B04  # SPI_IOC_WR_MAX_SPEED_HZ


class SpiPort:
    """A Linux SPI device, as a serial interface for luma. Each call of `data` is one transfer.

    The `spidev` package has no wheels, and writing needs only one ioctl.
    """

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


PAGE_SECONDS = 1.0
_BAR_SECONDS = 0.125


def open_port(panel: Panel) -> SpiPort:
    return SpiPort(panel.device, HERTZ if panel.kind == "ws2812" else 2_000_000)


class Matrix:
    """An LED display on `port`, or a simulated one if that is None. `written` is told of each frame.

    Anyone may watch those frames at /matrix, so `pin` goes to the LEDs alone, and `written` gets stars in its place.
    """

    def __init__(
        self,
        panel: Panel,
        port: Any,
        written: Callable[[BoxView, Image.Image], None],
        seconds: Callable[[], float] = time.monotonic,
        notices: Callable[[], Sequence[str]] = tuple,
        pin: Callable[[], str] = str,
    ) -> None:
        self._panel, self._written, self._seconds = panel, written, seconds
        self._notices, self._pin = notices, pin
        self._view: BoxView | None = None
        self._pages: list[Page] = []
        self._pages_since = self._view_since = 0.0
        with ExitStack() as opened:
            if port is not None:
                opened.callback(port.cleanup)
            self._device = self._open_device(port, opened)
            self._opened = opened.pop_all()

    def show(self, value: BoxView, event: object = None) -> float | None:
        now = self._seconds()
        if value is not self._view:
            self._view, self._view_since = value, now
        pin = self._pin()
        pages = pages_of(value, self._panel.columns, self._notices(), pin)
        if pages != self._pages:
            self._pages, self._pages_since = pages, now
        turned, into = divmod(now - self._pages_since, PAGE_SECONDS)
        page = self._pages[int(turned) % len(self._pages)]
        if page.bar_ms:
            page = replace(page, bar=page.bar - (now - self._view_since) * 1000 / page.bar_ms)
        image = self._draw(page)
        self._device.display(image.copy())  # luma reverses the blocks in place
        self._written(value, self._draw(Page("*" * len(page.text))) if pin and page.text in pin else image)
        return _BAR_SECONDS if page.bar > 0 else PAGE_SECONDS - into if len(self._pages) > 1 else None

    def close(self) -> None:
        self._opened.close()

    def _draw(self, page: Page) -> Image.Image:
        image = frames.draw(page, self._panel)
        return frames.one_colour(image) if self._panel.kind == "max7219" else image

    def _open_device(self, port: Any, opened: ExitStack) -> Any:
        panel = self._panel
        size = {"width": panel.width, "height": panel.height, "rotate": 2 * panel.upside_down}
        if port is None:
            return dummy(mode="1" if panel.kind == "max7219" else "RGB", **size)
        level = panel.brightness * 255 // 100
        if panel.kind == "max7219":
            turned, backwards = panel.block_orientation, panel.reverse_blocks
            device = max7219(port, block_orientation=turned, blocks_arranged_in_reverse_order=backwards, **size)
        else:
            strip = SpiStrip(port, panel.width * panel.height)
            opened.callback(strip.let_go)
            device = ws2812(strip, mapping=strip_order(panel), **size)
        opened.callback(device.clear)
        device.contrast(level)
        return device
