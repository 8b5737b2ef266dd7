"""A game as history tells it: its summary, its records and each card's races."""

from msgspec.structs import replace

from engine.game.outcomes import Attempt, Outcome
from engine.game.records import best_of
from engine.game.views import Record, Summary
from engine.penguin.setup import PenguinSetup
from engine.penguin.standing import Ledger, Play
from engine.penguin.views import CardStory
from engine.penguin.wording import say
from engine.questions.cards import KINDS, Card, ClueCard, SoundCard
from engine.timing.facts import Raced
from engine.timing.race import RaceView, finishing_order, race_view
from engine.values import Seat
from engine.words.demand import Demand


def race_told(raced: Raced, setup: PenguinSetup, ledger: Ledger) -> RaceView:
    return race_view(raced, ledger.trails.get(raced.turn, raced).timings, setup)


def records(setup: PenguinSetup, ledger: Ledger) -> tuple[Record, ...]:
    """Only claims that won their card count, so a blind slap sets no record. Nor does a computer, or anyone removed."""
    barred = {seat for seat, speed in enumerate(setup.computers) if speed} | {s for _, s in ledger.standing.removed}
    plays = ledger.standing.plays
    won = [
        race_told(p.round.claim, setup, ledger) for p in plays if p.round.claim and p.earned_by not in (None, *barred)
    ]
    return best_of(won, [None if play.settled.winner in barred else play.settled.winner for play in plays])


def summary(setup: PenguinSetup, ledger: Ledger) -> Summary:
    standing = ledger.standing
    winners = standing.ended.winners if standing.ended else ()
    bests = records(setup, ledger) if standing.ended else ()
    return Summary(setup.title_in_history, setup.side_names, standing.scores, winners, bool(standing.ended), bests)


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


def unanswered(card: Card, demand: Demand | None, playing: tuple[Seat, ...], skipped: bool) -> Outcome:
    """What a report needs to know of the card itself."""
    plain = Outcome(
        kind=say(f"card.{card.kind}"),
        kind_order=KINDS.index(type(card)),
        letter=None,
        skipped=skipped,
        playing=playing,
        won=None,
        misses=(),
        presses_us=(),
    )
    if isinstance(card, ClueCard):
        entry, clue = (card.clue, card.answer) if card.reverse else (card.answer, card.clue)
        return replace(plain, entry=entry, clue=clue, answers=card.answers, again=card.again)
    if isinstance(card, SoundCard):
        return replace(plain, sound=card.text)
    return replace(plain, letter=(demand.starts or demand.contains or "").upper() if demand else None)


def outcome(play: Play, setup: PenguinSetup, ledger: Ledger) -> Outcome:
    settled, speaker = play.settled, play.earned_by
    races = play.round.earlier_races + play.round.races
    orders = (finishing_order(race_told(raced, setup, ledger).timings, setup) for raced in races)
    every_miss = (*play.round.earlier_misses, *play.round.misses)
    # A card that is given to someone who was ruled wrong on it takes that ruling back.
    overruled = [miss for miss in play.round.misses if miss.seat == settled.winner]
    misses = [Attempt(miss.seat, miss.words, miss.reason) for miss in every_miss if miss not in overruled]
    if speaker is not None and settled.winner is None:
        misses.append(Attempt(speaker, ()))
    words = settled.words if speaker == settled.winner else tuple(word for miss in overruled for word in miss.words)
    won = None if settled.winner is None else Attempt(settled.winner, words)
    told = replace(
        unanswered(play.card, settled.demand, settled.playing, settled.how == "skip"),
        won=won,
        rights=(won,) if won else (),
        misses=tuple(misses),
        claims=(*(miss.seat for miss in every_miss), *([] if speaker is None else [speaker])),
        presses_us=tuple((timing.seat, timing.us) for order in orders for _, timing in order),
    )
    return without_repeats(told) if isinstance(play.card, SoundCard) else told


def without_repeats(told: Outcome) -> Outcome:
    """A word refused only for having been used is no mistake. Whoever gave nothing else is neither right nor wrong."""
    misses = tuple(miss for miss in told.misses if miss.reason != "used")
    spared = {miss.seat for miss in told.misses} - {attempt.seat for attempt in (*misses, *told.rights)}
    playing, claims = (tuple(seat for seat in seats if seat not in spared) for seats in (told.playing, told.claims))
    return replace(told, misses=misses, playing=playing, claims=claims)
