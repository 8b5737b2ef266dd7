"""A game as history tells it: its summary, its records and each card's races."""

from itertools import groupby

from engine.game.views import Record, Summary
from engine.penguin.facts import Raced
from engine.penguin.setup import TITLES, PenguinSetup
from engine.penguin.standing import Ledger
from engine.penguin.views import RaceView
from engine.timing.race import race_view


def race_told(raced: Raced, setup: PenguinSetup, ledger: Ledger) -> RaceView:
    return race_view(raced, ledger.trails.get(raced.turn, raced).timings, setup)


def records(setup: PenguinSetup, ledger: Ledger) -> tuple[Record, ...]:
    """Only claims that won their card count, so a blind slap sets no record."""
    plays = ledger.standing.plays
    won = [race_told(p.round.claim, setup, ledger) for p in plays if p.round.claim and p.earned_by is not None]
    fastest = [Record("fastest", race.first[0], race.reaction_us) for race in won if race.reaction_us is not None]
    closest = [Record("closest", race.first[0], race.margin_us) for race in won if race.margin_us is not None]
    runs = groupby(play.settled.winner for play in plays)
    streaks = [Record("streak", seat, len(list(run))) for seat, run in runs if seat is not None]
    bests = (
        min(fastest, key=_amount, default=None),
        min(closest, key=_amount, default=None),
        max(streaks, key=_amount, default=None),
    )
    return tuple(best for best in bests if best)


def _amount(record: Record) -> int:
    return record.amount


def summary(setup: PenguinSetup, ledger: Ledger) -> Summary:
    standing = ledger.standing
    winners = standing.ended.winners if standing.ended else ()
    bests = records(setup, ledger) if standing.ended else ()
    return Summary(TITLES[setup.variant], setup.side_names, standing.scores, winners, bool(standing.ended), bests)


def cards_told(setup: PenguinSetup, ledger: Ledger) -> list[dict[str, object]]:
    return [
        {
            "card": play.card,
            "circle": play.circle,
            "ice": play.ice,
            "demand": play.settled.demand,
            "tie_break": play.tie_break,
            "how": play.settled.how if play.settled.winner == play.earned_by else "given",
            "playing": play.settled.playing,
            "winner": play.settled.winner,
            "points": play.settled.points,
            "words": play.settled.words,
            "misses": play.round.misses,
            "races": [race_told(raced, setup, ledger) for raced in play.round.races],
        }
        for play in ledger.standing.plays
    ]
