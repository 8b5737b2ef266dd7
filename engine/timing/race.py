"""One opening of the buttons: false starts, who was first, and dead heats."""

from engine.penguin.facts import Raced, Trailed
from engine.penguin.setup import PenguinSetup
from engine.penguin.views import RaceView, Timing
from engine.timing.signals import WIRED_WINDOW, Edge, Press
from engine.values import MICROSECOND, MILLISECOND, Nanos, Seat

PAINT_PATIENCE = 500 * MILLISECOND
"""A display that has not said by now when it showed the card is not waited for."""
MOST_EDGES = 600


def _handicapped(timing: Timing, setup: PenguinSetup) -> int:
    return timing.us + (setup.handicap_ms[timing.seat] * 1000 if setup.handicap_ms else 0)


def _contenders(timings: tuple[Timing, ...], setup: PenguinSetup) -> list[tuple[int, Timing]]:
    """Each seat's first fair press with its handicapped time, best first."""
    firsts = {timing.seat: timing for timing in reversed(timings) if timing.standing == "fair"}
    return sorted(((_handicapped(timing, setup), timing) for timing in firsts.values()), key=lambda pair: pair[0])


def race_view(raced: Raced, timings: tuple[Timing, ...], setup: PenguinSetup) -> RaceView:
    order = _contenders(timings, setup) if len(raced.first) == 1 else []
    margin = order[1][0] - order[0][0] if len(order) > 1 else None
    return RaceView(raced.turn, raced.first, timings, order[0][1].us if order else None, margin)


class Race:
    """It takes presses in time order. They are judged once `reveal`, when people could see the card, is known."""

    def __init__(self, setup: PenguinSetup, turn: int, playing: tuple[Seat, ...], now: Nanos) -> None:
        self.turn = turn
        self.playing = playing
        self.opened = now
        clocks = setup.clocks
        self.flip = now + setup.chance("wait", turn).randint(clocks.shortest_wait, clocks.longest_wait) * MILLISECOND
        self.reveal: Nanos | None = None
        self.typed: dict[Seat, tuple[str, ...]] = {}
        self._setup = setup
        self._presses: list[tuple[Seat, Press]] = []
        self._best: tuple[int, int | None] | None = None  # after that many presses, the best time
        self._edges: list[tuple[Seat, Edge]] = []

    def add(self, seat: Seat, press: Press) -> None:
        if seat in self.playing:
            self._presses.append((seat, press))
            if press.words:
                self.typed.setdefault(seat, press.words)

    def trace(self, seat: Seat, edge: Edge) -> None:
        if len(self._edges) < MOST_EDGES and seat in self.playing:
            self._edges.append((seat, edge))

    def timings(self) -> tuple[Timing, ...]:
        clocks, reveal = self._setup.clocks, self.reveal
        locked_until: dict[Seat, int] = {}
        timings = []
        for seat, press in self._presses:
            us = (press.at - (self.flip if reveal is None else reveal)) // MICROSECOND
            window = self._setup.dead_heat_us
            if press.window != WIRED_WINDOW:
                window = max(window, press.window // MICROSECOND)
            locked = seat in locked_until and us < locked_until[seat]
            if locked or us < clocks.false_start * 1000:
                locked_until[seat] = max(us, 0) + clocks.lockout * 1000
                timings.append(Timing(seat, us, "locked" if locked else "early", window))
            else:
                timings.append(Timing(seat, us, "fair", window))
        return tuple(timings)

    def due(self, reach: Nanos) -> Nanos:
        """When the result will be certain, unless another press comes first."""
        if self.reveal is None:
            return self.flip + PAINT_PATIENCE
        if self._best is None or self._best[0] != len(self._presses):
            order = _contenders(self.timings(), self._setup)
            self._best = len(self._presses), order[0][0] if order else None
        if (best := self._best[1]) is not None:
            return self.reveal + best * MICROSECOND + max(reach, self._setup.dead_heat_us * MICROSECOND)
        return self.reveal + self._setup.clocks.race * MILLISECOND

    def result(self) -> Raced:
        timings = self.timings()
        order = _contenders(timings, self._setup)
        first: tuple[Seat, ...] = ()
        if order:
            best, leader = order[0]
            close = [timing for us, timing in order if us - best < max(leader.window_us, timing.window_us)]
            window = max(timing.window_us for timing in close)
            first = tuple(sorted(timing.seat for us, timing in order if us - best < window))
        return Raced(self.turn, self.playing, first, timings)

    def trail(self) -> Trailed:
        reveal = self.flip if self.reveal is None else self.reveal
        edges = tuple((seat, (edge.at - reveal) // MICROSECOND, int(edge.closed)) for seat, edge in self._edges)
        return Trailed(self.turn, self.timings(), edges)
