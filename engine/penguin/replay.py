"""Plays a scenario in virtual time, through the filter, arbiter and rules of a live game."""

from typing import Any

from msgspec.structs import replace

from engine.decoding import convert
from engine.game.commands import Command
from engine.game.pause import Paused
from engine.penguin import variants
from engine.penguin.facts import Given, Lineup, Removed, Rescored
from engine.penguin.game import PenguinGame
from engine.penguin.phases import Answering, Racing, Waiting
from engine.penguin.script import Scenario, ScriptedRace
from engine.timing.edge_filter import REST
from engine.timing.race import Race
from engine.timing.script import SCRIPTED_WAIT_MS
from engine.timing.timeline import Timeline
from engine.values import Refused

_LONGEST_RUN = 240


def replay(plain: Any) -> dict[str, object]:
    scenario = convert(plain, Scenario)
    scenario.check()
    player = _Player(scenario)
    for number, race in enumerate(scenario.races):
        player.follow_players()
        if player.table.standing.ended:
            break
        try:
            player.play(race)
        except Refused as error:
            raise Refused(f"races[{number}]: {error}") from None
    player.follow_players()
    if scenario.ended and not player.table.standing.ended:
        player.tell(Command("end"))
    standing = player.table.standing
    return {
        "won_by": [play.settled.winner for play in standing.plays],
        "scores": standing.scores,
        "finished": standing.ended is not None,
        "winners": standing.ended.winners if standing.ended else (),
    }


class _Player:
    """Acts as the host. It pauses the game after each race, so that late edges cannot spill into the next."""

    def __init__(self, scenario: Scenario) -> None:
        clocks = replace(scenario.clocks, shortest_wait=SCRIPTED_WAIT_MS, longest_wait=SCRIPTED_WAIT_MS)
        # One player alone is allowed only against the clock, which a scenario cannot run out.
        minutes = _LONGEST_RUN if len(scenario.players) == 1 else None
        hosted = replace(scenario, judge="host", flip="box", minutes=minutes, clocks=clocks, computers=(), races=())
        self._game, self._rescored = PenguinGame(hosted), sorted(scenario.rescored)
        self._removed = sorted(scenario.removed)
        self.table = self._game.table
        self.table.buttons = tuple(range(len(scenario.players)))
        self._timeline = Timeline(self._game, self._after_step)
        self._race: Race | None = None
        self._game.start(0)

    def tell(self, command: Command) -> None:
        self._game.command(command, self._timeline.now)

    def follow_players(self) -> None:
        """Removes and rescores those whom the scenario says to, by the present card."""
        while self._removed and self._removed[0][0] <= len(self.table.standing.plays):
            self.table.ledger.record(Removed(self._removed.pop(0)[1]))
            self.table.tidy()
        while self._rescored and self._rescored[0][0] <= len(self.table.standing.plays):
            self.table.ledger.record(Rescored(*self._rescored.pop(0)[1:]))
            if not self._rescored or self._rescored[0][0] > len(self.table.standing.plays):
                self.table.tidy()

    def play(self, script: ScriptedRace) -> None:
        if isinstance(self.table.phase, Paused):
            self.tell(Command("resume"))
        for seat in script.up:
            self.tell(Command("pick", seat))
        if script.playing:
            self.table.ledger.record(Lineup(script.playing))
            self.table.open_race(self._timeline.now)
        if script.ruling != "skip" or script.edges or script.presses:
            self._run_race(script)
        if script.ruling == "skip":
            self.tell(Command("skip"))
        elif isinstance(self.table.phase, Answering):
            self._rule(script)
        if script.give and script.give.side is not None:
            self._credit(script.give.to, script.give.side)
        elif script.give:
            self.tell(Command("give", script.give.to))
        self._game.pause("host", self._timeline.now)

    def _credit(self, winner: int | None, side: int) -> None:
        table = self.table
        if (before := table.standing.before_last) is None:
            raise Refused("no card has been played yet")
        ending = variants.awarded(table.setup, before, table.standing.plays[-1].settled, winner)
        table.ledger.record(Given(replace(ending, charged=side)))
        table.tidy()

    def _run_race(self, script: ScriptedRace) -> None:
        assert isinstance(self.table.phase, Waiting)
        timeline, race = self._timeline, self.table.phase.race
        self._race = race
        last = script.feed(timeline, race.flip, self.table.setup.dead_heat_us)
        while self._race and timeline.step():
            pass
        timeline.run_to(max(last, timeline.now) + REST)

    def _after_step(self) -> None:
        phase, race = self.table.phase, self._race
        if race and isinstance(phase, Waiting | Racing) and phase.race is race:
            self._game.shown(race.turn, race.flip)
        elif race:
            self._race = None
            if not isinstance(phase, Answering):
                self._game.pause("host", self._timeline.now)

    def _rule(self, script: ScriptedRace) -> None:
        demand, words = self.table.demand, script.say or ()
        assert demand is not None
        verdict = self.table.judge.answer(words, demand, self.table.standing.used)
        right = script.ruling == "right" if script.ruling else verdict.verdict != "no"
        self.table.rule("right" if right else "wrong", words, verdict.reason, self._timeline.now)
