"""Plays a scenario of Buzzer in virtual time, through the filter, arbiter and rules of a live game."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.buzzer.facts import Regrouped, Removed, Sides
from engine.buzzer.game import BuzzerGame
from engine.buzzer.phases import Open, Waiting
from engine.buzzer.setup import BuzzerSetup, Correction, Points
from engine.decoding import convert
from engine.game.teams import MOST_TEAM_PLAYERS
from engine.timing.edge_filter import REST
from engine.timing.race import Race
from engine.timing.script import SCRIPTED_WAIT_MS, RaceInputs
from engine.timing.timeline import Timeline
from engine.values import Index, Refused


class ScriptedRace(RaceInputs, frozen=True):
    """`points` are what the ruling gives or takes, if not the game's usual.

    `here` has who played for each side, where people came, went or changed teams.
    """

    ruling: Literal["right", "wrong", "skip"] | None = None
    points: Points | None = None
    here: tuple[tuple[Index, ...], ...] | None = None


class Scenario(BuzzerSetup, frozen=True, kw_only=True):
    """`corrections` are each a side and what is added to its score. The seats that were `removed` cannot win."""

    races: Annotated[tuple[ScriptedRace, ...], Meta(max_length=50_000)] = ()
    corrections: Annotated[tuple[tuple[Index, Correction], ...], Meta(max_length=5000)] = ()
    removed: Annotated[tuple[Index, ...], Meta(max_length=MOST_TEAM_PLAYERS)] = ()
    ended: bool = False
    allows_empty_teams: ClassVar[bool] = True


def replay(plain: Any) -> dict[str, object]:
    scenario = convert(plain, Scenario)
    scenario.check()
    host = _Host(scenario)
    for number, race in enumerate(scenario.races):
        race.check_seats(f"races[{number}]", scenario.check_seat)
        try:
            host.play(race)
        except Refused as error:
            raise Refused(f"races[{number}]: {error}") from None
    for number, (side, points) in enumerate(scenario.corrections):
        try:
            host.tell(do="correct", side=side, points=points)
        except Refused as error:
            raise Refused(f"corrections[{number}]: {error}") from None
    ledger = host.table.ledger
    for seat in scenario.removed:
        scenario.check_seat("removed", seat)
        ledger.record(Removed(seat))
    if scenario.ended and not ledger.standing.ended:
        host.tell(do="end")
    summary = host.game.summary()
    return {
        "won_by": [question.winner if scenario.is_hosted else question.claimant for question in ledger.asked],
        "scores": summary.scores,
        "finished": summary.finished,
        "winners": summary.winners,
    }


class _ScriptedGame(BuzzerGame):
    finish_hold = 2**62  # a scripted press need not be released, and a scenario says for itself when it has ended


class _Host:
    """It pauses the game after each race, so that late edges cannot spill into the next."""

    def __init__(self, scenario: Scenario) -> None:
        clocks = replace(scenario.clocks, shortest_wait=SCRIPTED_WAIT_MS, longest_wait=SCRIPTED_WAIT_MS)
        self.game = _ScriptedGame(replace(scenario, clocks=clocks, races=()))
        self.table = self.game.table
        self.game.buttons = self.table.buttons = tuple(range(len(scenario.players)))
        self._timeline = Timeline(self.game, self._after_step)
        self._race: Race | None = None
        self.game.start(0)

    def tell(self, **command: object) -> None:
        self.game.obey(command, self._timeline.now)

    def play(self, script: ScriptedRace) -> None:
        table, timeline = self.table, self._timeline
        if table.standing.ended:
            raise Refused("the game is over")
        if table.standing.question.claimant is not None:
            raise Refused("the race before it has a claim, and needs a ruling")
        asked = table.standing.asked
        self._regroup(table.setup.sides if script.here is None else script.here)
        table.open_soon(timeline.now)
        if script.edges or script.presses:
            self._run_race(script)
        claimed = table.standing.question.claimant is not None
        if script.ruling == "skip" or (claimed and not table.setup.is_hosted):
            if table.standing.asked == asked:  # a clock may have ended it already
                table.pass_question(timeline.now, by_host=True)
        elif script.ruling and claimed:
            if script.points is not None:
                self.tell(do="worth", **{"points" if script.ruling == "right" else "penalty": script.points})
            self.tell(do=script.ruling)
        table.pause("host")

    def _regroup(self, here: Sides) -> None:
        setup, ledger = self.table.setup, self.table.ledger
        if here != ledger.here:
            if len(here) > len(setup.sides):
                raise Refused(f"here: there are only {len(setup.sides)} sides")
            for seat in (seat for side in here for seat in side):
                setup.check_seat("here", seat)
            ledger.record(Regrouped(ledger.here, here))

    def _run_race(self, script: ScriptedRace) -> None:
        self._race = race = self.table.race
        assert race is not None
        last = script.feed(self._timeline, race.flip, self.table.setup.dead_heat_us)
        while isinstance(self.table.phase, Waiting | Open) and self._timeline.step():
            pass
        self._timeline.run_to(max(last, self._timeline.now) + REST)

    def _after_step(self) -> None:
        if self._race and self.table.race is self._race:
            self.game.shown(self._race.turn, self._race.flip)
        else:
            self.table.pause("host")
