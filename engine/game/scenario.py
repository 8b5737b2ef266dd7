"""What the scenarios of race games share: writing a race down, and playing it back in virtual time."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from engine.game.commands import Command, End
from engine.game.race import RaceGame
from engine.game.teams import TeamSetup
from engine.timing.edge_filter import REORDER, REST, EdgeFilter
from engine.timing.facts import Raced
from engine.timing.signals import WIRED_WINDOW, Edge, Press
from engine.timing.timeline import Timeline
from engine.values import MICROSECOND, SECOND, Nanos, Refused, Value

EARLIEST_US = -700_000
_SCRIPTED_WAIT_MS = 800
"""The wait before a scripted race, which has room for the earliest false start."""
Micros: TypeAlias = Annotated[int, Meta(ge=EARLIEST_US, le=600_000_000)]
Edges: TypeAlias = Annotated[tuple[tuple[int, Micros, Literal[0, 1]], ...], Meta(max_length=200_000)]
Window: TypeAlias = Annotated[int, Meta(ge=1, le=3_000_000)]
Presses: TypeAlias = Annotated[tuple[tuple[int, Micros, Window], ...], Meta(max_length=2000)]


class RaceInputs(Value, frozen=True):
    """One race's inputs. `edges` are seat, time and level; `presses` are seat, time and dead-heat window."""

    edges: Edges = ()
    presses: Presses = ()

    def check_seats(self, field: str, check_seat: Callable[[str, int], None]) -> None:
        checked: set[int] = set()
        for name, rows in (("edges", self.edges), ("presses", self.presses)):
            for place, row in enumerate(rows):
                if row[0] not in checked:
                    check_seat(f"{field}.{name}[{place}]", row[0])
                    checked.add(row[0])

    def feed(self, timeline: Timeline, reveal: Nanos, dead_heat_us: int) -> Nanos:
        """Gives the timeline these inputs, with each seat as a button. Returns the time of the last."""
        last = timeline.now
        timeline.arbiter.allow_for_links(0, max((window for _, _, window in self.presses), default=0) * MICROSECOND)
        for seat, us, window in self.presses:
            at = reveal + us * MICROSECOND
            timeline.arbiter.add(Press(seat, at, WIRED_WINDOW if window == dead_heat_us else window * MICROSECOND))
            last = max(last, at)
        batch_ends = timeline.now
        for seat, us, level in sorted(self.edges, key=lambda edge: edge[1]):
            edge = Edge(seat, reveal + us * MICROSECOND, bool(level))
            # Edges come in batches, as they do from the kernel.
            if edge.at >= batch_ends:
                timeline.run_to(edge.at - 1)
                batch_ends = edge.at + REORDER
            timeline.now = max(timeline.now, edge.at)
            timeline.arbiter.feed(edge)
        return max(last, timeline.now)


class ScriptedHost:
    """Plays a scenario's races, as a host would. It pauses after each, so that no late edge spills into the next."""

    def __init__(self, game: RaceGame) -> None:
        clocks = replace(game.setup.clocks, shortest_wait=_SCRIPTED_WAIT_MS, longest_wait=_SCRIPTED_WAIT_MS)
        game.setup = replace(game.setup, clocks=clocks)
        game.buttons = tuple(range(len(game.buttons)))
        self._game, self._timeline = game, Timeline(game, self._after_step)
        self._turn = 0
        game.start(0)

    @property
    def now(self) -> Nanos:
        return self._timeline.now

    def tell(self, command: Command) -> None:
        self._game.handle_command(command, self.now)

    def run_race(self, inputs: RaceInputs) -> None:
        """Plays the race that is about to open."""
        game, timeline, race = self._game, self._timeline, self._game.race
        assert race is not None
        self._turn = race.turn
        last = inputs.feed(timeline, race.flip, game.setup.dead_heat_us)
        while game.race is race and timeline.step():
            pass
        timeline.run_to(max(last, timeline.now) + REST)

    def _after_step(self) -> None:
        if (race := self._game.race) and race.turn == self._turn:
            self._game.shown(race.turn, race.flip)
        elif self._game.phase != "answer":
            self._game.pause("host", self.now)


def replay_result(game: RaceGame, won_by: list[int | None], ended: bool) -> dict[str, object]:
    """Returns what a replay gives, after ending the game if the scenario says that the host did."""
    if ended and not game.state.ended:
        game.handle_command(End(), game.now)
    summary = game.summary()
    return {"won_by": won_by, "scores": summary.scores, "finished": summary.finished, "winners": summary.winners}


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Puts the name of a scenario's field in front of any refusal."""
    try:
        yield
    except Refused as error:
        raise Refused(f"{field}: {error}") from None


def written_settings(setup: TeamSetup, own: Collection[str]) -> dict[str, Any]:
    """Returns the settings that bear on a result: those of any race game, and its `own`."""
    kept = {"game", "players", "seed", "teams", "team_names", "handicap_ms", "dead_heat_us", "clocks", *own}
    return {name: value for name, value in msgspec.to_builtins(setup).items() if name in kept}


def written_inputs(raced: Raced, game: RaceGame) -> dict[str, Any]:
    """Returns a race's raw edges where they alone tell it all, and otherwise the presses that were made of them."""
    trail, dead_heat_us = game.state.trails.get(raced.turn), game.setup.dead_heat_us
    if trail and all(timing.window_us == dead_heat_us for timing in trail.timings):
        edges = sorted((edge for edge in trail.edges if edge[1] >= EARLIEST_US), key=lambda edge: edge[1])
        if _presses_in(edges) == sorted((timing.seat, timing.us) for timing in trail.timings):
            return {"edges": edges}
    late = trail.timings[len(raced.timings) :] if trail else ()
    presses = [(t.seat, max(t.us, EARLIEST_US), t.window_us) for t in raced.timings]
    return {"presses": presses + [(t.seat, t.us, dead_heat_us) for t in late]}


def _presses_in(edges: list[tuple[int, int, int]]) -> list[tuple[int, int]] | None:
    """Returns the presses in these edges, or None if a line is left closed, which would carry into the next race."""
    if any({seat: level for seat, _, level in edges}.values()):
        return None
    lines = {seat: EdgeFilter(seat) for seat, _, _ in edges}
    signals = [s for seat, us, level in edges for s in lines[seat].feed(Edge(seat, us * MICROSECOND, bool(level)))]
    signals += [signal for line in lines.values() for signal in line.advance(edges[-1][1] * MICROSECOND + SECOND)]
    return sorted((signal.button, signal.at // MICROSECOND) for signal in signals if isinstance(signal, Press))
