"""The kind, size and wiring of an LED display."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.values import Value

PITCH = 4
CIRCLE_WIDTH = 7


class Panel(Value, frozen=True):
    """One display. `block_orientation` and `reverse_blocks` are for MAX7219s, and `runs` and `zigzag` for WS2812s."""

    kind: Literal["max7219", "ws2812"] = "max7219"
    width: Annotated[int, Meta(ge=32, le=128, multiple_of=8)] = 32
    height: Literal[8, 16] = 8
    block_orientation: Literal[0, 90, -90, 180] = -90
    reverse_blocks: bool = False
    runs: Literal["columns", "rows"] = "columns"
    zigzag: bool = True
    upside_down: bool = False
    brightness: Annotated[int, Meta(ge=1, le=100)] = 20
    device: str = "/dev/spidev0.0"

    @property
    def columns(self) -> int:
        """The number of letters in a line. A tall panel has large ones, if eight of them fit."""
        return (self.width + 1) // PITCH // (2 if self.height == 16 and self.width >= 64 else 1)

    @property
    def longest_word(self) -> int:
        """The number of letters that fit beside the circle."""
        return (self.width - CIRCLE_WIDTH + 1) // PITCH
