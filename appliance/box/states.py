"""Defines what can be on at the box. Each state owns its holds and deadlines, so none of them outlives it."""

from typing import TypeAlias

from msgspec import Struct, field

from appliance.box.checkup import Checkup
from appliance.box.seating import Seating
from appliance.inputs.wizard import Wizard
from appliance.storage.games import RunningGame
from engine.timing.hold import Holds
from engine.timing.signals import Press, Signal
from engine.values import SECOND, Button, Nanos

PODIUM_REST = 3 * SECOND
"""The podium ignores slaps for this long, because those meant for the last card must not start the next game."""


class Attract(Struct, frozen=True):
    """A kiosk with nobody seated."""


class InLobby(Struct, frozen=True):
    """The lobby, in which people are taking seats, or could."""


class Playing(Struct, frozen=True):
    """A game under way. Until `heeds_holds` a press is only a slap, or a late hold to start would skip the practice."""

    running: RunningGame
    seating: Seating
    is_scored: bool
    heeds_holds: Nanos


class Podium(Struct, frozen=True):
    """A game that is over. From `opens`, a slap asks to play again and a hold for the lobby.

    A host's game opens only once the host must have gone, so that it can be corrected. Their own hold counts at once.
    `players` are those who were still there when it ended, or were waiting for the next.
    """

    running: RunningGame
    opens: Nanos
    holds: Holds = field(default_factory=Holds)
    players: frozenset[Button] = frozenset()

    def ends_slap(self, signal: Signal) -> bool:
        """Takes a signal, and says whether it is the end of a slap. A press that came too soon can only be a hold."""
        if isinstance(signal, Press) and signal.at < self.opens:
            self.holds.down[signal.button] = self.opens - 1
            return False
        began = self.holds.down.get(signal.button, 0)
        return self.holds.take(signal) is not None and began >= self.opens


class InWizard(Struct, frozen=True):
    wizard: Wizard


class InCheckup(Struct, frozen=True):
    """The first-run check. A game that was running waits behind it."""

    checkup: Checkup


State: TypeAlias = Attract | InLobby | Playing | Podium | InWizard | InCheckup
