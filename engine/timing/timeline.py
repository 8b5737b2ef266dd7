"""A clock that jumps straight to the next thing that happens: for replays, tests and benchmarks."""

from collections.abc import Callable

from engine.timing.arbiter import Arbiter, Timed
from engine.values import Nanos


class Timeline:
    """Drives a game through an arbiter as the live loop does. `after_step` runs each time the game has moved."""

    def __init__(self, game: Timed, after_step: Callable[[], None] = lambda: None) -> None:
        self.arbiter = Arbiter()
        self.now: Nanos = 0
        self._game = game
        self._after_step = after_step

    def step(self, limit: Nanos | None = None) -> bool:
        """Runs the next thing that is due by `limit`, if there is one."""
        due = self.arbiter.due(self._game)
        if due is None or (limit is not None and due > limit):
            return False
        self.now = max(self.now, due)
        self.arbiter.run(self._game, self.now)
        self._after_step()
        return True

    def run_to(self, moment: Nanos) -> None:
        while self.step(moment):
            pass
        self.now = max(self.now, moment)
