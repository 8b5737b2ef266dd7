"""One opening of the buttons: false starts, who was first, and dead heats."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Annotated, Literal, Protocol, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.timing.facts import Raced, Timing, Trailed
from engine.timing.link import WIDEST_WINDOW
from engine.timing.signals import WIRED_WINDOW, Edge, Press
from engine.values import MICROSECOND, MILLISECOND, Nanos, Refused, Seat, Value

PAINT_PATIENCE = 500 * MILLISECOND
"""A display that has not said by now when it showed the card is not waited for."""
MOST_EDGES = 600
MOST_PRESSES = 5
"""How many false starts are kept for one seat, and how many fair presses."""
HANDS_FALLING = 80 * MILLISECOND
"""A wait can begin in the middle of the last slap, so a rebound this soon is no false start."""

Millis: TypeAlias = Annotated[int, Meta(ge=0, le=120_000)]
RaceMillis: TypeAlias = Annotated[int, Meta(ge=1000, le=120_000)]


class RaceClocks(Value, frozen=True, omit_defaults=True):
    """The lengths of time in a race, in milliseconds. With no `race`, the buttons stay open until someone presses."""

    shortest_wait: Millis = 800
    longest_wait: Millis = 2000
    false_start: Millis = 100
    lockout: Millis = 500
    race: RaceMillis | None = None

    def check(self) -> None:
        if self.shortest_wait > self.longest_wait:
            raise Refused("clocks.shortest_wait: it is longer than clocks.longest_wait")


class LatePress(Press, frozen=True):
    """A press that came too late for its time to be trusted. It ties, unless it would have won at `latest`."""

    latest: Nanos = 0


class RaceSetup(Protocol):
    """What a race needs of a game's setup."""

    @property
    def clocks(self) -> RaceClocks: ...

    @property
    def handicap_ms(self) -> tuple[int, ...]: ...

    @property
    def dead_heat_us(self) -> int: ...

    def chance(self, *purpose: object) -> Random: ...


class RaceView(Struct, frozen=True):
    """A race for the photo finish. `margin_us` is the claimant's lead, with handicaps.

    Those who were `late` touched a phone whose word came too late for its time to be trusted.
    """

    turn: int
    first: tuple[Seat, ...]
    timings: tuple[Timing, ...]
    reaction_us: int | None
    margin_us: int | None
    late: tuple[Seat, ...] = ()


def _handicapped(timing: Timing, setup: RaceSetup) -> int:
    return timing.us + (setup.handicap_ms[timing.seat] * 1000 if setup.handicap_ms else 0)


def finishing_order(timings: tuple[Timing, ...], setup: RaceSetup) -> list[tuple[int, Timing]]:
    """Returns each seat's first fair press with its handicapped time, best first."""
    firsts = {timing.seat: timing for timing in reversed(timings) if timing.standing == "fair"}
    handicapped = ((_handicapped(timing, setup), timing) for timing in firsts.values())
    return sorted(handicapped, key=lambda pair: (pair[0], pair[1].seat))  # so that a replay breaks a tie the same way


def race_view(raced: Raced, timings: tuple[Timing, ...], setup: RaceSetup) -> RaceView:
    order = finishing_order(timings, setup) if len(raced.first) == 1 else []
    margin = order[1][0] - order[0][0] if len(order) > 1 else None
    late = tuple(timing.seat for timing in timings if timing.window_us * MICROSECOND > WIDEST_WINDOW)
    return RaceView(raced.turn, raced.first, timings, order[0][1].us if order else None, margin, late)


class _Referee:
    """Rules on presses one by one. Of a seat's many it keeps the first few, so drumming on a button costs nothing."""

    def __init__(self, setup: RaceSetup, reveal: Nanos) -> None:
        self.timings: list[Timing] = []
        self.locked_until: dict[Seat, Nanos] = {}
        self.doubts: dict[Timing, int] = {}
        """By how many microseconds each late press may have been later than it says."""
        self._setup, self._reveal = setup, reveal
        self._kept: Counter[tuple[Seat, bool]] = Counter()

    def rule(self, seat: Seat, press: Press) -> None:
        clocks, us = self._setup.clocks, (press.at - self._reveal) // MICROSECOND
        standing: Literal["fair", "early", "locked"] = "fair"
        if seat in self.locked_until and press.at < self.locked_until[seat]:
            standing = "locked"
        elif us < clocks.false_start * 1000:
            standing = "early"
        if standing != "fair":
            self.locked_until[seat] = self._reveal + max(us, 0) * MICROSECOND + clocks.lockout * MILLISECOND
        self._kept[seat, standing == "fair"] += 1
        if self._kept[seat, standing == "fair"] <= MOST_PRESSES:
            own_window = 0 if press.window == WIRED_WINDOW else press.window // MICROSECOND
            self.timings.append(Timing(seat, us, standing, max(self._setup.dead_heat_us, own_window)))
            if isinstance(press, LatePress):
                self.doubts[self.timings[-1]] = (press.latest - press.at) // MICROSECOND


class Race:
    """One race, which takes presses in time order, and judges them once it knows the `reveal` of its signal.

    The signal is given at `flip`: after a random wait, or `at_once` where a person has chosen the moment. A slow phone
    may keep the result from people until `held_until`.
    """

    def __init__(
        self, setup: RaceSetup, turn: int, playing: tuple[Seat, ...], now: Nanos, at_once: bool = False
    ) -> None:
        self.turn = turn
        self.playing = playing
        self.opened = now
        clocks = setup.clocks
        wait = 0 if at_once else setup.chance("wait", turn).randint(clocks.shortest_wait, clocks.longest_wait)
        self.flip = now + wait * MILLISECOND
        self.reveal: Nanos | None = None
        self.held_until = now
        self.typed: dict[Seat, tuple[str, ...]] = {}
        self._setup = setup
        self._unruled: list[tuple[Seat, Press]] = []
        self._referee: _Referee | None = None
        self._best: tuple[int, tuple[int, Timing] | None] | None = None  # with that many timings, the leader
        self._edges: list[tuple[Seat, Edge]] = []

    def add(self, seat: Seat, press: Press) -> None:
        if seat in self.playing:
            self._unruled.append((seat, press))
            if press.words:
                self.typed.setdefault(seat, press.words)

    def trace(self, seat: Seat, edge: Edge) -> None:
        if len(self._edges) < MOST_EDGES and seat in self.playing:
            self._edges.append((seat, edge))

    def timings(self) -> tuple[Timing, ...]:
        return tuple(self._ruled().timings)

    def lockouts(self) -> Mapping[Seat, Nanos]:
        """Returns until when the presses of each seat with a false start are ignored."""
        return self._ruled().locked_until

    @property
    def first_press(self) -> Nanos | None:
        """The time of the press that leads so far, with its handicap."""
        if self.reveal is None or not (leader := self._leader(self._ruled())):
            return None
        return self.reveal + leader[0] * MICROSECOND

    def called_at(self, now: Nanos) -> Nanos:
        """Returns when people learn a result that is certain at `now`, so that no wait shortens the time to answer."""
        return max(now, self.held_until)

    def due(self, tie_window: Nanos) -> Nanos | None:
        """Returns when the result will be certain, unless another press comes first."""
        if self.reveal is None:
            return self.flip + PAINT_PATIENCE
        referee = self._ruled()
        if leader := self._leader(referee):
            window = max(tie_window, self._setup.dead_heat_us * MICROSECOND)
            if doubt := referee.doubts and referee.doubts.get(leader[1]):
                window += doubt * MICROSECOND + window  # whoever it ties with, and whoever is level with them
            return self.reveal + leader[0] * MICROSECOND + window
        longest = self._setup.clocks.race
        return None if longest is None else self.reveal + longest * MILLISECOND

    def is_decided(self, now: Nanos, tie_window: Nanos) -> bool:
        if self.reveal is None and now >= self.flip + PAINT_PATIENCE:
            self.reveal = self.flip
        due = self.due(tie_window)
        return due is not None and due <= now

    def shown(self, turn: int, at: Nanos) -> None:
        """Notes when the signal was shown. Only the first display to show it counts."""
        if turn == self.turn and self.reveal is None:
            self.reveal = at

    def result(self) -> Raced:
        self._tie_late_leader()
        timings = self.timings()
        order = finishing_order(timings, self._setup)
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

    def _leader(self, referee: _Referee) -> tuple[int, Timing] | None:
        if self._best is None or self._best[0] != len(referee.timings):
            order = finishing_order(tuple(referee.timings), self._setup)
            self._best = len(referee.timings), order[0] if order else None
        return self._best[1]

    def _tie_late_leader(self) -> None:
        """Stretches a late leader's window to take in the runner-up, so that the timings alone replay the same."""
        referee = self._ruled()
        if referee.doubts and len(order := finishing_order(tuple(referee.timings), self._setup)) > 1:
            (best, leader), (next_best, second) = order[:2]
            if 0 <= next_best - best - max(leader.window_us, second.window_us) < referee.doubts.get(leader, 0):
                stretched = replace(leader, window_us=next_best - best + second.window_us)
                referee.timings[referee.timings.index(leader)] = stretched

    def _ruled(self) -> _Referee:
        """Rules on the presses that have come. Until the reveal is known, every ruling is provisional."""
        referee = self._referee or _Referee(self._setup, self.flip if self.reveal is None else self.reveal)
        for seat, press in self._unruled:
            referee.rule(seat, press)
        if self.reveal is not None:
            self._referee, self._unruled = referee, []
        return referee
