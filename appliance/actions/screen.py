"""Gives any screen what it needs, with no PIN: the box's state, its sounds, and a rehearsal of each game."""

import io
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from appliance.actions.base import Actions, route
from appliance.box.disk import DiskWatch
from appliance.box.presenter import Presenter
from engine.api_types import Download, Request
from engine.game.commands import End
from engine.game.spec import Mode
from engine.game.views import BoxView, GameView
from engine.games import GAMES, new_game, read_setup
from engine.timing.signals import Press
from engine.timing.timeline import Timeline
from engine.values import MILLISECOND, SECOND, WIRED_BUTTONS, NotFound, Refused
from engine.wording import say
from hardware.sound.tunes import CALLS, TUNES, wav

_SCORE_PATIENCE_SECONDS = 0.5
_CALLS = {f"call-{look}": look for look in range(len(CALLS))}
_REHEARSED_CARDS = 3


@dataclass
class ScreenActions(Actions):
    presenter: Presenter
    disk: DiskWatch

    @route("GET /api/state", public=True)
    def state(self, request: Request) -> BoxView:
        if awaited := self.loop.run(lambda: self.disk.awaited):
            # The scores that it is waiting to store are about to be shown.
            told = threading.Event()
            awaited.add_done_callback(lambda _: told.set())  # after the callback that tells the box
            told.wait(_SCORE_PATIENCE_SECONDS)
        return self.loop.run(lambda: self.presenter.view if request.trusted else self.presenter.guests_view)

    @route("GET /sounds/<name>.wav", public=True)
    def sound(self, name: str) -> Download:
        if name not in _CALLS and name not in TUNES:
            raise NotFound("there is no such sound")
        return Download(io.BytesIO(wav("slap", look=_CALLS[name]) if name in _CALLS else wav(name)), "audio/wav")

    @route("GET /rehearsal.json", public=True)
    def rehearsal(self) -> list[list[GameView]]:
        """Returns moments of each game, which a screen draws once, unseen, so that its first real one is smooth."""
        return _rehearsal()


@cache
def _rehearsal() -> list[list[GameView]]:
    firsts = (mode for spec in GAMES.values() for mode in list(spec.menu.values())[:1])
    return [_moments(mode) for mode in firsts if not mode.needs_phones]


def _moments(mode: Mode) -> list[GameView]:
    """Returns views of a made-up game: before a race, in it, after everyone has slapped, and at the podium."""
    buttons = list(range(min(mode.most, WIRED_BUTTONS)))
    game = new_game(read_setup(mode.fields(say("name.buttons").split()[: len(buttons)], buttons, _REHEARSED_CARDS)))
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
        game.handle_command(End(), timeline.now)
    return [*moments, game.view(timeline.now)]
