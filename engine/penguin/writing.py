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
    "tie_cards", "penalty_limit", "repeat_begins", "accents",
)  # fmt: skip


def as_scenario(setup: PenguinSetup, ledger: Ledger) -> dict[str, Any]:
    standing = ledger.standing
    scenario = {name: value for name, value in msgspec.to_builtins(setup).items() if name in _KEPT}
    scenario.update(variant=setup.variant, deck=standing.piles[0].cards, ice=standing.ice)
    if len(standing.piles) > 1:
        scenario["later_piles"] = [pile.cards for pile in standing.piles[1:]]
    cards = [(_races(play.round, play, setup, ledger), play.settled.playing) for play in standing.plays]
    cards.append((_races(standing.round, None, setup, ledger), variants.playing(setup, standing)))
    if any(isinstance(fact, Excused | Lineup | Seated) for fact in ledger.journal):
        for races, playing in cards:
            for first in races[:1]:
                first.setdefault("playing", playing)
    scenario["races"] = [race for races, _ in cards for race in races]
    if standing.rescored:
        scenario["rescored"] = [(played, fact.seat, fact.score) for played, fact in standing.rescored]
    if len(setup.players) == 1:
        scenario["minutes"] = setup.minutes
    if standing.ended and standing.ended.by != "rules":
        scenario["ended"] = True
    return dict(msgspec.to_builtins(scenario))


def _races(so_far: Round, play: Play | None, setup: PenguinSetup, ledger: Ledger) -> list[dict[str, Any]]:
    """Races that led to nothing, being interrupted or undone, are left out.

    One names its players if someone was called away in mid-card.
    """
    misses = {miss.turn: miss for miss in so_far.misses}
    playing = play.settled.playing if play else variants.playing(setup, ledger.standing)
    races: list[dict[str, Any]] = []
    for raced in so_far.races:
        entry = written_inputs(raced, ledger.trails.get(raced.turn), setup.dead_heat_us)
        if not {*raced.playing} <= {*playing}:
            entry["playing"] = (*raced.playing, *(miss.seat for miss in so_far.misses if miss.turn < raced.turn))
        elif any("playing" in race for race in races):
            entry["playing"] = playing
        if raced.turn in misses:
            races.append({**entry, "say": misses[raced.turn].words, "ruling": "wrong"})
        elif play and raced.turn == play.settled.turn and play.settled.how == "right":
            races.append({**entry, "say": play.settled.words, "ruling": "right"})
        elif len(raced.first) > 1 or (play and raced.turn == play.settled.turn):
            races.append(entry)
    if play and play.settled.turn is None:  # skipped, or given with no claim
        races.append({"ruling": "skip"})
    if play and _has_moved(play, setup):
        races[-1]["give"] = {"to": play.settled.winner, "side": play.settled.charged}
    elif play and play.settled.winner != play.earned_by:
        races[-1]["give"] = {"to": play.settled.winner}
    if races and so_far.picks:
        races[0]["up"] = so_far.picks
    return races


def _has_moved(play: Play, setup: PenguinSetup) -> bool:
    """Its winner, or whoever played it for the winner's team, is in another team now."""
    winner, side = play.settled.winner, play.settled.charged
    if not setup.teams or winner is None:
        return False
    return setup.side_of(winner) != side or side not in map(setup.side_of, play.settled.playing)
