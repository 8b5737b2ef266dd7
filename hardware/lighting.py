"""Says which buttons' lamps are on at a moment, for any kind of lamp."""

from collections.abc import Callable

from engine.game.events import EventView
from engine.game.views import BoxView
from engine.values import Button
from hardware.sound.tunes import rhythm

_SLOWER, _GAP_SECONDS = 2, 0.1


def _blinking(look: int, seconds: float) -> tuple[bool, float | None]:
    """Returns whether the lamp is on this far into a call, and for how long. The eye needs it slower than the ear."""
    for note in rhythm(look):
        for is_on, lasts in ((True, note * _SLOWER), (False, _GAP_SECONDS)):
            if seconds < lasts:
                return is_on, lasts - seconds
            seconds -= lasts
    return True, None


class Lighting:
    """Lights a lamp while its button counts, has claimed, has won, or is seated in the lobby.

    When a player's call sounds, their lamp first blinks its rhythm.
    """

    def __init__(self, seconds: Callable[[], float]) -> None:
        self._seconds = seconds
        self._heard: EventView | None = None
        self._heard_at = 0.0

    def lit(self, view: BoxView, event: EventView | None) -> tuple[set[Button], float | None]:
        """Returns the buttons whose lamps are on, and in how many seconds that changes by itself."""
        if event:
            self._heard, self._heard_at = event, self._seconds()
        lit, heard = set(view.lit), self._heard
        if heard is None or heard.call is None or heard.calm or heard.button not in lit:
            return lit, None
        is_on, changes_in = _blinking(heard.call, self._seconds() - self._heard_at)
        return lit if is_on else lit - {heard.button}, changes_in
