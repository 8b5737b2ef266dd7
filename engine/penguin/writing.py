"""Writes a game down as a scenario that replays to the same result."""

from typing import Any

import msgspec

from engine.penguin import variants
from engine.penguin.facts import Excused, Lineup, Seated
from engine.penguin.setup import PenguinSetup
from engine.penguin.standing import Ledger, Play, Round
from engine.timing.script import written_inputs

_KEPT = (
    "game", "players", "seed", "variant", "teams", "team_names", "starter", "handicap_ms", "dead_heat_us", "clocks",
    "tie_cards", "penalty_limit", "repeat_begins",
)  # fmt: skip


def as_scenario(setup: PenguinSetup, ledger: Ledger) -> dict[str, Any]:
    standing = ledger.standing
    scenario = {name: value for name, value in msgspec.to_builtins(setup).items() if name in _KEPT}
    scenario.update(variant=setup.variant, accents=setup.accents, deck=standing.piles[0].cards, ice=standing.ice)
    if len(standing.piles) > 1:
        scenario["later_piles"] = [pile.cards for pile in standing.piles[1:]]
    teams_changed = setup.teams and any(isinstance(fact, Excused | Seated) for fact in ledger.journal)
    seats_changed = any(isinstance(fact, Lineup | Seated) for fact in ledger.journal)
    scenario["races"] = []
    for so_far, play in (*((play.round, play) for play in standing.plays), (standing.round, None)):
        races = _races(so_far, play, setup, ledger)
        if races and teams_changed:
            _spell_out(races, so_far, play, setup)
        elif races and seats_changed:
            races[0]["playing"] = play.settled.playing if play else variants.playing(setup, standing)
        scenario["races"] += races
    if standing.rescored:
        scenario["rescored"] = [(played, fact.seat, fact.score) for played, fact in standing.rescored]
    if standing.removed:
        scenario["removed"] = standing.removed
    if len(setup.players) == 1:
        scenario["minutes"] = setup.minutes
    if standing.ended and standing.ended.by != "rules":
        scenario["ended"] = True
    return dict(msgspec.to_builtins(scenario))


def _races(so_far: Round, play: Play | None, setup: PenguinSetup, ledger: Ledger) -> list[dict[str, Any]]:
    """Races that led to nothing, being interrupted or undone, are left out."""
    misses = {miss.turn: miss for miss in so_far.misses}
    races: list[dict[str, Any]] = []
    for raced in so_far.races:
        entry = written_inputs(raced, ledger.trails.get(raced.turn), setup.dead_heat_us)
        if raced.turn in misses:
            races.append({**entry, "say": misses[raced.turn].words, "ruling": "wrong"})
        elif play and raced.turn == play.settled.turn and play.settled.how == "right":
            races.append({**entry, "say": play.settled.words, "ruling": "right"})
        elif len(raced.first) > 1 or (play and raced.turn == play.settled.turn):
            races.append(entry)
    if play and play.settled.turn is None:  # skipped, or given with no claim
        races.append({"ruling": "skip"})
    if play and play.settled.winner != play.earned_by:
        races[-1]["give"] = {"to": play.settled.winner}
    if races and so_far.picks:
        races[0]["up"] = so_far.picks
    return races


def _spell_out(races: list[dict[str, Any]], so_far: Round, play: Play | None, setup: PenguinSetup) -> None:
    """A scenario has only the teams as they ended, so it names who played a card, and which team it went to.

    A replay ends a card once all of its players have missed, so it has one who did not, until the race that did end it.
    """
    missed = {miss.seat for miss in so_far.misses}
    raced = {seat for race in so_far.races for seat in race.playing}.union(play.settled.playing if play else ())
    spare = [] if raced - missed else [seat for seat in range(len(setup.players)) if seat not in missed][:1]
    races[0].pop("up", None)
    races[0]["playing"] = sorted(raced.union(spare))
    if play and play.settled.how == "missed":
        races[-1]["playing"] = sorted(missed)
    winner, side = (play.settled.winner, play.settled.charged) if play else (None, None)
    if winner is not None and ("give" in races[-1] or side != setup.side_of(winner)):
        races[-1]["give"] = {"to": winner, "side": side}
