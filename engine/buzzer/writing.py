"""Writes a game of Buzzer down as a scenario that replays to the same result."""

from typing import Any

import msgspec

from engine.buzzer.ledger import Ledger, Question
from engine.buzzer.setup import BuzzerSetup
from engine.timing.script import written_inputs

_KEPT = (
    "game", "players", "seed", "judge", "teams", "team_names", "points", "penalty", "handicap_ms", "dead_heat_us",
    "clocks",
)  # fmt: skip


def as_scenario(setup: BuzzerSetup, ledger: Ledger) -> dict[str, Any]:
    standing = ledger.standing
    scenario = {name: value for name, value in msgspec.to_builtins(setup).items() if name in _KEPT}
    scenario["races"] = [
        *(race for question in ledger.asked for race in _races(question, setup, ledger, is_over=True)),
        *_races(standing.question, setup, ledger, is_over=False),
    ]
    if standing.corrections:
        scenario["corrections"] = [(fact.side, fact.points) for fact in standing.corrections]
    if ledger.removed:
        scenario["removed"] = sorted(ledger.removed)
    if standing.ended:
        scenario["ended"] = True
    return dict(msgspec.to_builtins(scenario))


def _races(question: Question, setup: BuzzerSetup, ledger: Ledger, is_over: bool) -> list[dict[str, Any]]:
    races = []
    for attempt in (attempt for attempt in question.attempts if attempt.raced.first):
        race = written_inputs(attempt.raced, ledger.trails.get(attempt.raced.turn), setup.dead_heat_us)
        if attempt.here != setup.sides:
            race["here"] = attempt.here
        if ruled := attempt.ruled:
            race["ruling"] = "right" if ruled.right else "wrong"
            if abs(ruled.points) != (setup.points if ruled.right else setup.penalty):
                race["points"] = abs(ruled.points)
        races.append(race)
    sides = {
        side for side, seats in enumerate(question.attempts[-1].here if question.attempts else setup.sides) if seats
    }
    decided = question.winner is not None or sides <= question.wrong_sides
    if is_over and question.claimant is not None:
        races[-1]["ruling"] = "skip"
    elif is_over and not decided:
        races.append({"ruling": "skip"})
    return races
