"""Scenarios of Buzzer: writing a game down, and playing one back through the rules of a live game."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.buzzer.commands import Correct, Worth
from engine.buzzer.facts import Regrouped
from engine.buzzer.game import BuzzerGame
from engine.buzzer.setup import BuzzerSetup, Correction, Points
from engine.buzzer.state import Question
from engine.decoding import convert
from engine.facts import Removed
from engine.game.commands import Right, Wrong
from engine.game.scenario import RaceInputs, ScriptedHost, blaming, replay_result, written_inputs, written_settings
from engine.game.teams import MOST_TEAM_PLAYERS
from engine.values import Index, Refused


class ScriptedRace(RaceInputs, frozen=True):
    """One race. `points` are the ruling's, if unusual. `here` has who played for each side, where that changed."""

    ruling: Literal["right", "wrong", "skip"] | None = None
    points: Points | None = None
    here: tuple[tuple[Index, ...], ...] | None = None


class Scenario(BuzzerSetup, frozen=True, kw_only=True):
    """A whole game. `corrections` are each a side and what is added to its score. Those `removed` cannot win."""

    races: Annotated[tuple[ScriptedRace, ...], Meta(max_length=50_000)] = ()
    corrections: Annotated[tuple[tuple[Index, Correction], ...], Meta(max_length=5000)] = ()
    removed: Annotated[tuple[Index, ...], Meta(max_length=MOST_TEAM_PLAYERS)] = ()
    ended: bool = False
    allows_empty_teams = True


class _ScriptedGame(BuzzerGame):
    finish_hold = 2**62  # a scripted press need not be released, and a scenario says for itself when it has ended


def written(game: BuzzerGame) -> dict[str, Any]:
    state = game.state
    races = [race for question in state.asked for race in _races(question, game, is_over=True)]
    corrections = [(fact.side, fact.points) for fact in state.corrections]
    rest = {"corrections": corrections, "removed": sorted(state.removed), "ended": state.ended is not None}
    return {
        **written_settings(game.setup, ("judge", "points", "penalty")),
        "races": races + _races(state.question, game, is_over=False),
        **{name: value for name, value in rest.items() if value},
    }


def _races(question: Question, game: BuzzerGame, is_over: bool) -> list[dict[str, Any]]:
    setup, races = game.setup, []
    for attempt in (attempt for attempt in question.attempts if attempt.raced.first):
        races.append(race := written_inputs(attempt.raced, game))
        if attempt.here != setup.sides:
            race["here"] = attempt.here
        if ruled := attempt.ruled:
            race["ruling"] = "right" if ruled.right else "wrong"
            if abs(ruled.points) != (setup.points if ruled.right else setup.penalty):
                race["points"] = abs(ruled.points)
    here = question.attempts[-1].here if question.attempts else setup.sides
    all_missed = question.wrong_sides.issuperset(side for side, seats in enumerate(here) if seats)
    if is_over and question.claimant is not None:
        races[-1]["ruling"] = "skip"
    elif is_over and question.winner is None and not all_missed:
        races.append({"ruling": "skip"})
    return races


def replay(plain: Any) -> dict[str, object]:
    scenario = convert(plain, Scenario)
    host = ScriptedHost(game := _ScriptedGame(replace(scenario, races=())))
    for number, race in enumerate(scenario.races):
        race.check_seats(f"races[{number}]", scenario.check_seat)
        with blaming(f"races[{number}]"):
            _play(race, game, host)
    for number, (side, points) in enumerate(scenario.corrections):
        with blaming(f"corrections[{number}]"):
            host.tell(Correct(side, points))
    for seat in scenario.removed:
        scenario.check_seat("removed", seat)
        game.journal.record(Removed(seat))
    return replay_result(
        game, [one.winner if scenario.is_hosted else one.claimant for one in game.state.asked], scenario.ended
    )


def _play(script: ScriptedRace, game: BuzzerGame, host: ScriptedHost) -> None:
    setup, state, played = game.setup, game.state, game.state.played
    if state.ended:
        raise Refused("the game is over")
    if state.question.claimant is not None:
        raise Refused("the race before it has a claim, and needs a ruling")
    if (here := setup.sides if script.here is None else script.here) != state.here:
        if len(here) > len(setup.sides):
            raise Refused(f"here: there are only {len(setup.sides)} sides")
        for seat in (seat for side in here for seat in side):
            setup.check_seat("here", seat)
        game.journal.record(Regrouped(state.here, here))
    game.open_race(host.now)
    if script.edges or script.presses:
        host.run_race(script)
    claimed = state.question.claimant is not None
    if script.ruling == "skip" or (claimed and not setup.is_hosted):
        if state.played == played:  # a clock may have ended it already
            game.pass_question(host.now, by_host=True)
    elif script.ruling and claimed:
        if script.points is not None:
            host.tell(Worth(points=script.points) if script.ruling == "right" else Worth(penalty=script.points))
        host.tell(Right() if script.ruling == "right" else Wrong())
    game.pause("host", host.now)
