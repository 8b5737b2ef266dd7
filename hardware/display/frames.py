"""Draws a page as pixels. Red is also a triangle and blue a square, for LEDs of one colour."""

from luma.core.legacy.font import TINY_FONT
from PIL import Image, ImageColor, ImageDraw

from engine.game.characters import colour_of
from engine.game.led import Colour, Page
from hardware.display.panel import CIRCLE_WIDTH, PITCH, Panel

WHITE = (255, 255, 255)
INK: dict[Colour, tuple[int, int, int]] = {"red": (255, 0, 0), "blue": (0, 80, 255)}
_MARKS: dict[Colour, tuple[str, ...]] = {"red": (" # ", "###"), "blue": ("###", "###")}
_CIRCLES: dict[Colour, tuple[str, ...]] = {
    "red": ("  #  ", "  #  ", " ### ", " ### ", "#####", "#####"),
    "blue": ("#####",) * 6,
}


def draw(page: Page, panel: Panel) -> Image.Image:
    """Draws one page. A tall panel has letters of twice the height, and of twice the width where they fit."""
    needed = len(page.text) * PITCH - 1 + (CIRCLE_WIDTH if page.circle else 0)
    is_wide = panel.height == 16 and needed <= panel.width // 2
    small = _drawn(page, panel.width // 2 if is_wide else panel.width)
    return small.resize((panel.width, panel.height), Image.Resampling.NEAREST)


def _drawn(page: Page, width: int) -> Image.Image:
    image = Image.new("RGB", (width, 8))
    ink = WHITE if page.look is None else ImageColor.getrgb(colour_of(page.look))
    pen = ImageDraw.Draw(image)

    def stamp(shape: tuple[str, ...], left: int, top: int, colour: Colour) -> None:
        dots = [(left + x, top + y) for y, row in enumerate(shape) for x, dot in enumerate(row) if dot == "#"]
        pen.point(dots, INK[colour])

    room = width - (CIRCLE_WIDTH if page.circle else 0)
    left = max(0, (room - len(page.text) * PITCH + 1) // 2)
    line = int(page.red is None)
    for place, character in enumerate(page.text):
        x = left + place * PITCH
        colour: Colour | None = "red" if place == page.red else "blue" if place == page.blue else None
        columns = TINY_FONT[ord(character)][:3]
        dots = [(x + n, line + y - 1) for n, column in enumerate(columns) for y in range(8) if column >> y & 1]
        pen.point(dots, INK[colour] if colour else ink)
        if colour:
            stamp(_MARKS[colour], x, 6, colour)
    if page.circle:
        stamp(_CIRCLES[page.circle], width - 5, 1, page.circle)
    if page.bar > 0:
        pen.line((0, 7, round(page.bar * (width - 1)), 7), ink)
    return image


def one_colour(image: Image.Image) -> Image.Image:
    return image.convert("L").point(lambda level: 255 * bool(level), "1")
