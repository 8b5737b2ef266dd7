"""A game as history tells it: its summary, its records and each card's races."""

from engine.game.outcomes import Attempt, Outcome
from engine.game.records import best_of
from engine.game.views import Record, Summary
from engine.penguin.cards import KINDS
from engine.penguin.setup import PenguinSetup
from engine.penguin.standing import Ledger, Play
from engine.penguin.views import CardStory
from engine.penguin.wording import say
from engine.timing.facts import Raced
from engine.timing.race import RaceView, finishing_order, race_view


def race_told(raced: Raced, setup: PenguinSetup, ledger: Ledger) -> RaceView:
    return race_view(raced, ledger.trails.get(raced.turn, raced).timings, setup)


def records(setup: PenguinSetup, ledger: Ledger) -> tuple[Record, ...]:
    """Only claims that won their card count, so a blind slap sets no record. Nor does a computer."""
    robots = {seat for seat, speed in enumerate(setup.computers) if speed}
    plays = ledger.standing.plays
    won = [
        race_told(p.round.claim, setup, ledger) for p in plays if p.round.claim and p.earned_by not in (None, *robots)
    ]
    return best_of(won, [None if play.settled.winner in robots else play.settled.winner for play in plays])


def summary(setup: PenguinSetup, ledger: Ledger) -> Summary:
    standing = ledger.standing
    winners = standing.ended.winners if standing.ended else ()
    bests = records(setup, ledger) if standing.ended else ()
    return Summary(setup.title, setup.side_names, standing.scores, winners, bool(standing.ended), bests)


def cards_told(setup: PenguinSetup, ledger: Ledger) -> list[CardStory]:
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
            "misses": play.round.earlier_misses + play.round.misses,
            "races": [race_told(raced, setup, ledger) for raced in play.round.earlier_races + play.round.races],
        }
        for play in ledger.standing.plays
    ]


def outcome(play: Play, setup: PenguinSetup, ledger: Ledger) -> Outcome:
    settled, demand = play.settled, play.settled.demand
    races = play.round.earlier_races + play.round.races
    orders = (finishing_order(race_told(raced, setup, ledger).timings, setup) for raced in races)
    # A card that is given to someone who was ruled wrong on it takes that ruling back.
    overruled = [word for miss in play.round.misses if miss.seat == settled.winner for word in miss.words]
    misses = (*play.round.earlier_misses, *(miss for miss in play.round.misses if miss.seat != settled.winner))
    return Outcome(
        kind=say(f"card.{play.card.kind}"),
        kind_order=KINDS.index(type(play.card)),
        letter=(demand.starts or demand.contains or "").upper() if demand else None,
        skipped=settled.how == "skip",
        playing=settled.playing,
        won=None if settled.winner is None else Attempt(settled.winner, settled.words or tuple(overruled)),
        misses=tuple(Attempt(miss.seat, miss.words) for miss in misses),
        presses_us=tuple((timing.seat, timing.us) for order in orders for _, timing in order),
    )
