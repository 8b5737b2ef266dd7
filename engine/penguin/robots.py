"""Computer rivals. Each takes its time over a card, and then gives an everyday word."""

from engine.game.setup import Speed
from engine.penguin.setup import PenguinSetup
from engine.timing.race import Race
from engine.values import MILLISECOND, Nanos, Seat
from engine.words.demand import Demand

_THINKING_MS: dict[Speed, tuple[int, int]] = {"slow": (6000, 14_000), "steady": (3500, 8000), "quick": (1800, 4200)}
_SLAPPING_MS: dict[Speed, tuple[int, int]] = {"slow": (1000, 2000), "steady": (600, 1100), "quick": (380, 620)}
_HARD_CARD = 1.5


def moments(setup: PenguinSetup, race: Race, demand: Demand | None) -> dict[Seat, Nanos]:
    """Returns when each computer in the race will slap."""
    ranges = _THINKING_MS if demand else _SLAPPING_MS
    stretch = _HARD_CARD if demand and (demand.count == 3 or (demand.starts and demand.contains)) else 1
    return {
        seat: race.flip + round(setup.chance("robot", race.turn, seat).randint(*ranges[speed]) * stretch) * MILLISECOND
        for seat in race.playing
        if (speed := setup.speed_of(seat))
    }


def answer(setup: PenguinSetup, turn: int, demand: Demand, known: list[str]) -> tuple[str, ...]:
    """Returns a computer's answer, which is empty if it knows too few words."""
    needed = 1 if demand.twice else demand.count
    words = setup.chance("robot words", turn).sample(known, needed) if len(known) >= needed else []
    return tuple(words * 2 if demand.twice else words)
