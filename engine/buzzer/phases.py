"""The moments of a question."""

from typing import TypeAlias

from msgspec import Struct

from engine.game.pause import Paused
from engine.timing.race import Race
from engine.timing.signals import Press
from engine.values import Nanos, Seat


class Asking(Struct, frozen=True):
    """The host is reading the question, and will open the buttons. `early` has each seat's last press meanwhile."""

    early: dict[Seat, Press] = {}


class Waiting(Struct, frozen=True):
    """The box will open the buttons, after a random wait."""

    race: Race


class Open(Struct, frozen=True):
    race: Race


class Answering(Struct, frozen=True):
    """`race` goes on taking late presses, unless the game has been paused since.

    `early` has the presses of those who go on pressing, in the hope of a wrong answer.
    """

    began: Nanos
    race: Race | None
    early: dict[Seat, Press] = {}


class Over(Struct, frozen=True):
    pass


Phase: TypeAlias = Asking | Waiting | Open | Answering | Paused | Over
