"""A photo finish that the host has put up on the screen."""

from appliance.runtime import Runtime
from engine.game.views import PhotoFinish
from engine.values import SECOND

SPOTLIGHT = 15 * SECOND


class Spotlight:
    def __init__(self, runtime: Runtime) -> None:
        self.finish: PhotoFinish | None = None
        self.has_pupils = False
        self._runtime = runtime

    def show(self, finish: PhotoFinish, has_pupils: bool) -> None:
        self.finish, self.has_pupils = finish, has_pupils
        self._runtime.after(SPOTLIGHT, "spotlight", self.clear)
        self._runtime.redraw()

    def clear(self) -> None:
        self.finish, self.has_pupils = None, False
        self._runtime.timers.cancel("spotlight")
        self._runtime.redraw()
