"""The drama of a game of Penguin Panic: streaks, changes of lead, places and awards."""

from itertools import takewhile

from engine.game.awards import best_comeback, places_by
from engine.game.base import removed_sides
from engine.game.views import Award
from engine.penguin import variants
from engine.penguin.setup import PenguinSetup
from engine.penguin.state import Standing


def streak(setup: PenguinSetup, standing: Standing) -> tuple[int | None, int]:
    """Returns the side that won the last card, and how many it has won in a row."""
    sides = (None if p.settled.winner is None else setup.side_of(p.settled.winner) for p in reversed(standing.plays))
    if (last := next(sides, None)) is None:
        return None, 0
    return last, 1 + sum(1 for _ in takewhile(lambda side: side == last, sides))


def took_the_lead(setup: PenguinSetup, standing: Standing) -> bool:
    """Says whether the last card put its winner ahead alone, where someone else was the last to be so."""
    leader, earlier = _sole_leader(standing), standing.before_last
    if leader is None or setup.variant == "elimination":
        return False
    while earlier and _sole_leader(earlier) is None:
        earlier = earlier.before_last
    return earlier is not None and _sole_leader(earlier) != leader


def _sole_leader(standing: Standing) -> int | None:
    best = max(standing.scores)
    return standing.scores.index(best) if best and standing.scores.count(best) == 1 else None


def places(setup: PenguinSetup, standing: Standing) -> tuple[int, ...]:
    """Returns each side's place. In Elimination, those who are out rank by how long they lasted."""
    winners, scores = standing.ended.winners if standing.ended else (), standing.scores
    removed = removed_sides(setup, standing)
    if setup.variant != "elimination":
        return places_by([(side in removed, side not in winners, -score) for side, score in enumerate(scores)])
    still_in = variants.still_in(setup, scores)
    went_out = {play.settled.charged: number for number, play in enumerate(standing.plays)}
    went_out |= {fact.seat: played for played, fact in standing.rescored if fact.score >= setup.penalty_limit}
    ranks = ((0, score) if s in still_in else (1, -went_out.get(s, -1)) for s, score in enumerate(scores))
    return places_by([(side in removed, rank) for side, rank in enumerate(ranks)])


def awards(setup: PenguinSetup, standing: Standing) -> tuple[Award, ...]:
    """Returns the best comeback, and the longest word of those that were typed or heard."""
    removed = standing.removed
    endings = [play.settled for play in standing.plays if not play.tie_break and play.settled.winner not in removed]
    gains = [(end.charged, end.points) for end in endings if end.charged is not None and setup.variant != "elimination"]
    words = (
        Award("word", setup.players[end.winner], len(word), word)
        for end in endings
        if end.winner is not None and not setup.speed_of(end.winner)
        for word in end.words
    )
    found = best_comeback(gains, setup.side_names), max(words, key=lambda award: award.amount, default=None)
    return tuple(award for award in found if award)
