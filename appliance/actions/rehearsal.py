"""Made-up moments of each game. A screen draws them once, unseen, so that its first real game does not stutter."""

from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from engine.api_types import Request
from engine.game.commands import Command
from engine.game.spec import Mode
from engine.game.views import GameView
from engine.games import GAMES, new_game, read_setup
from engine.timing.signals import Press
from engine.timing.timeline import Timeline
from engine.values import MILLISECOND, SECOND, WIRED_BUTTONS, Refused
from engine.wording import say

_CARDS = 3


def rehearsal(request: Request) -> list[list[GameView]]:
    return _scenes()


@cache
def _scenes() -> list[list[GameView]]:
    return [_moments(mode) for spec in GAMES.values() for mode in list(spec.menu.values())[:1]]


def _moments(mode: Mode) -> list[GameView]:
    """Before a race, in it, after everyone has slapped, and at the podium."""
    buttons = list(range(min(mode.most, WIRED_BUTTONS)))
    game = new_game(read_setup(mode.fields(say("name.buttons").split()[: len(buttons)], buttons, _CARDS)))
    timeline = Timeline(game)
    game.start(0)
    moments = [game.view(0)]
    timeline.run_to(4 * SECOND)
    moments.append(game.view(timeline.now))
    for button in buttons:
        timeline.arbiter.add(Press(button, timeline.now + button * 50 * MILLISECOND))
    timeline.run_to(5 * SECOND)
    moments.append(game.view(timeline.now))
    with suppress(Refused):
        game.command(Command("end"), timeline.now)
    return [*moments, replace(game.view(timeline.now), places=game.places())]
