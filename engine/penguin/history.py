"""A game of Penguin Panic as the history page and a teacher's report tell it."""

from msgspec.structs import replace

from engine.game.outcomes import Attempt, Outcome
from engine.penguin.facts import Missed
from engine.penguin.game import PenguinGame
from engine.penguin.state import Play
from engine.questions.cards import SoundCard
from engine.questions.views import PlayedCard, unanswered, without_repeats
from engine.timing.race import RaceView, finishing_order


class CardStory(PlayedCard):
    tie_break: bool
    misses: tuple[Missed, ...]
    races: list[RaceView]


def history(game: PenguinGame) -> list[CardStory]:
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
            "races": [game.photo_finish(raced) for raced in play.round.earlier_races + play.round.races],
        }
        for play in game.state.plays
    ]


def outcomes(game: PenguinGame) -> list[Outcome]:
    return [_outcome(play, game) for play in game.state.plays]


def _outcome(play: Play, game: PenguinGame) -> Outcome:
    settled, speaker = play.settled, play.earned_by
    races = play.round.earlier_races + play.round.races
    orders = (finishing_order(game.photo_finish(raced).timings, game.setup) for raced in races)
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
