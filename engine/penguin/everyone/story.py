"""A game of Everyone as history and a teacher's report tell it."""

from collections import Counter
from typing import Literal

from msgspec.structs import replace

from engine.game.outcomes import Attempt, Outcome
from engine.penguin.cards import worth
from engine.penguin.everyone.sheet import Sheet
from engine.penguin.everyone.views import EveryoneStory, Found
from engine.penguin.story import unanswered, without_repeats
from engine.words.rude import is_rude


def found_on(sheet: Sheet) -> tuple[Found, ...]:
    """The commonest first. They are read out to a room, so the filter is on whatever the settings say."""
    counts = Counter(word.lower() for word in sheet.words())
    return tuple(Found(word, count) for word, count in counts.most_common() if not is_rude(word))


def told(sheet: Sheet) -> EveryoneStory:
    right, found = list(sheet.points()), found_on(sheet)
    return EveryoneStory(
        card=sheet.card,
        circle=sheet.circle,
        ice=sheet.ice,
        demand=sheet.demand,
        tie_break=False,
        how=how_it_ended(sheet),
        playing=sheet.playing,
        winner=sheet.first,
        points=worth(sheet.card) if right else 0,
        words=tuple(one.word for one in found),
        misses=(),
        races=[],
        right=right,
        found=found,
        marked=sheet.closed.marked if sheet.closed else None,
    )


def how_it_ended(sheet: Sheet) -> Literal["right", "slap", "nobody", "skip"]:
    if not sheet.points():
        return "nobody" if sheet.is_played else "skip"
    return "slap" if sheet.right and sheet.demand is None else "right"


def outcome(sheet: Sheet) -> Outcome:
    plain = unanswered(sheet.card, sheet.demand, sheet.playing, not sheet.is_played)
    if not sheet.is_played:
        return plain
    if by_team := bool(sheet.closed and sheet.closed.marked is not None):
        points = sheet.points()
        rights = [Attempt(seat, ()) for seat in points]
        misses = [Attempt(seat, ()) for seat in sheet.playing if seat not in points]
    else:
        rights = [Attempt(tried.seat, tried.words) for tried in sorted(sheet.right.values(), key=lambda one: one.ms)]
        misses = [Attempt(tried.seat, tried.words, tried.reason) for tried, right in sheet.judged() if not right]
    firsts = {tried.seat: tried.ms * 1000 for tried in reversed(sheet.tries)}
    answered = replace(
        plain,
        won=rights[0] if rights else None,
        rights=tuple(rights),
        misses=tuple(misses),
        claims=sheet.playing if by_team else tuple(sheet.latest),
        presses_us=tuple(firsts.items()),
        all_answer=by_team or sheet.demand is not None,
        by_team=by_team,
        sides=sheet.closed.here if sheet.closed else (),
    )
    return without_repeats(answered)
