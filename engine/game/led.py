"""What a game needs to say itself on an LED display. Pages follow each other whole; nothing scrolls."""

import textwrap
import unicodedata
from collections.abc import Iterable
from typing import Literal, TypeAlias

from engine.game.characters import Look
from engine.game.views import ClockView, GameView
from engine.values import Value
from engine.wording import say

Colour: TypeAlias = Literal["red", "blue"]


class Page(Value, frozen=True):
    """One line. `red` and `blue` are the positions of its marked letters.

    `bar` fills that much of the bottom row, and a whole one drains in `bar_ms`. With a `look`, it is in that colour.
    """

    text: str
    red: int | None = None
    blue: int | None = None
    circle: Colour | None = None
    bar: float = 0
    bar_ms: int = 0
    look: Look | None = None


def plain(text: str) -> str:
    """Returns a text in the capitals that the font has, one for each character."""
    letters = (unicodedata.normalize("NFKD", character)[:1].upper()[:1] for character in text)
    return "".join(letter if " " <= letter <= "~" else "?" for letter in letters)


def wrapped(lines: Iterable[str], columns: int) -> list[Page]:
    return [Page(plain(part)) for line in lines for part in textwrap.wrap(line, columns)]


def name_page(name: str, columns: int, clock: ClockView | None = None, look: Look | None = None) -> Page:
    """Returns a page with a name, over a bar that drains with the clock."""
    if clock is None or not clock.whole_ms:
        return Page(plain(name[:columns]), look=look)
    return Page(plain(name[:columns]), bar=clock.left_ms / clock.whole_ms, bar_ms=clock.whole_ms, look=look)


def look_at(game: GameView, seat: int) -> Look | None:
    return game.looks[seat] if game.looks else None


def score_page(name: str, score: int, columns: int) -> Page:
    room = columns - len(str(score)) - 1
    # "Team 2" must not shrink to "Team".
    short = name if len(name) <= room or not name[-1].isdigit() else name[0] + name.split()[-1]
    return Page(plain(f"{short[:room]} {score}"))


def winner_pages(names: Iterable[str], columns: int) -> list[Page]:
    return wrapped((line for name in names for line in (name[:columns], say("led.wins"))), columns)
