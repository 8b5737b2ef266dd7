"""Presses that enter a race by the clock: those of computers, and typed words that the box does not know."""

from engine.penguin import robots
from engine.penguin.phases import Racing
from engine.penguin.setup import PenguinSetup
from engine.timing.signals import Press
from engine.values import MILLISECOND, Nanos, earliest
from engine.words.demand import Demand
from engine.words.judge import Judge


def due(racing: Racing, setup: PenguinSetup, tie_window: Nanos) -> Nanos | None:
    return earliest(_doubts_end(racing, setup, tie_window), *racing.robots.values())


def enter_robots(
    racing: Racing, setup: PenguinSetup, judge: Judge, demand: Demand | None, used: frozenset[str], now: Nanos
) -> None:
    for seat, at in sorted(racing.robots.items(), key=lambda entry: entry[1]):
        if at <= now:
            del racing.robots[seat]
            words = robots.answer(setup, racing.race.turn, demand, judge.examples(demand, used)) if demand else ()
            if words or demand is None:
                racing.race.add(seat, Press(seat, at, words=words))


def enter_doubtful(racing: Racing, setup: PenguinSetup, now: Nanos, tie_window: Nanos) -> None:
    """Once they have waited, and only if nothing better has come."""
    if (ends := _doubts_end(racing, setup, tie_window)) is not None and ends <= now:
        if not any(timing.standing == "fair" for timing in racing.race.timings()):
            for seat, press in racing.doubtful.items():
                racing.race.add(seat, press)
        racing.doubtful.clear()


def _doubts_end(racing: Racing, setup: PenguinSetup, tie_window: Nanos) -> Nanos | None:
    if (first := next(iter(racing.doubtful.values()), None)) is None:
        return None
    return earliest(first.at + setup.clocks.unknown_word * MILLISECOND, racing.race.due(tie_window))
