"""Drives WS2812 panels from the SPI data pin. luma's own back end needs root, and does not run on a Pi 5."""

from collections.abc import Callable
from typing import Any

from hardware.display.panel import Panel

HERTZ = 2_400_000
"""Three SPI bits make one WS2812 bit of 1.25 µs: 110 for a one, 100 for a zero."""
_CODES = [int("".join("110" if bit == "1" else "100" for bit in f"{n:08b}"), 2).to_bytes(3) for n in range(256)]
_LATCH = bytes(96)


def strip_order(panel: Panel) -> list[int]:
    """Lists each pixel's place along the strip, row by row."""

    def place(x: int, y: int) -> int:
        run, along, length = (x, y, panel.height) if panel.runs == "columns" else (y, x, panel.width)
        return run * length + (length - 1 - along if panel.zigzag and run % 2 else along)

    return [place(x, y) for y in range(panel.height) for x in range(panel.width)]


class SpiStrip:
    """Stands in for the rpi_ws281x module, which luma takes as its `dma_interface`."""

    WS2811_STRIP_GRB = 0

    def __init__(self, port: Any, length: int) -> None:
        self._port = port
        self._colours = [0] * length
        self._brightness = 0

    def ws2811_led_set(self, channel: object, place: int, colour: int) -> None:
        self._colours[place] = colour

    def ws2811_channel_t_brightness_set(self, channel: object, brightness: int) -> None:
        self._brightness = brightness

    def ws2811_render(self, leds: object) -> int:
        if self._port is not None:
            levels = (colour >> shift & 255 for colour in self._colours for shift in (8, 16, 0))
            self._port.data(b"\0" + b"".join(_CODES[level * self._brightness // 255] for level in levels) + _LATCH)
        return 0

    def let_go(self) -> None:
        """Stops writing, because luma draws once more when it is collected, by when the port is closed."""
        self._port = None

    def __getattr__(self, name: str) -> Callable[..., int]:
        """Ignores the module's other functions. They set up DMA, which SPI does not need."""
        return lambda *arguments: 0
