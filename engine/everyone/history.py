"""A game of Everyone as the history page and a teacher's report tell it."""

from collections import Counter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.everyone.game import EveryoneGame
from engine.everyone.setup import EveryoneSetup
from engine.everyone.sheet import Sheet
from engine.game.outcomes import Attempt, Outcome
from engine.questions.cards import worth
from engine.questions.views import PlayedCard, unanswered, without_repeats
from engine.values import Seat
from engine.words.clues import as_listed, fair_forms
from engine.words.rude import is_rude


class Found(Struct, frozen=True):
    word: str
    count: int


class EveryoneStory(PlayedCard):
    right: list[Seat]
    found: tuple[Found, ...]
    marked: tuple[int, ...] | None


def history(game: EveryoneGame) -> list[EveryoneStory]:
    return list(map(_told, game.state.past))


def outcomes(game: EveryoneGame) -> list[Outcome]:
    return [_outcome(sheet, game.setup) for sheet in game.state.past]


def found_on(sheet: Sheet) -> tuple[Found, ...]:
    """Returns the right answers, commonest first. They are read out to a room, so the family filter is always on.

    A list's own answer is shown as the list spells it, and is never hidden.
    """
    answers, counts = sheet.demand.answers if sheet.demand else (), Counter[str]()
    for word, count in Counter(sheet.words()).items():
        counts[as_listed(word, answers)] += count
    listed = fair_forms(answers)
    return tuple(Found(word, count) for word, count in counts.most_common() if word in listed or not is_rude(word))


def _told(sheet: Sheet) -> EveryoneStory:
    right, found = list(sheet.points()), found_on(sheet)
    return EveryoneStory(
        card=sheet.card,
        circle=sheet.circle,
        ice=sheet.ice,
        demand=sheet.demand,
        how="skip" if sheet.unattended else how_it_ended(sheet),
        playing=sheet.playing,
        winner=sheet.first,
        points=worth(sheet.card) if right else 0,
        words=tuple(one.word for one in found),
        right=right,
        found=found,
        marked=sheet.closed.marked if sheet.closed else None,
    )


def how_it_ended(sheet: Sheet) -> Literal["right", "slap", "nobody", "skip"]:
    if not sheet.points():
        return "nobody" if sheet.is_played else "skip"
    return "slap" if sheet.right and sheet.demand is None else "right"


def slates_of(sheet: Sheet, setup: EveryoneSetup) -> list[tuple[str, tuple[Seat, ...]]]:
    """Gives each side's name and members as they were when its slate was marked."""
    if sheet.closed is None or sheet.closed.marked is None:
        return []
    return list(zip(sheet.closed.teams or setup.side_names, sheet.closed.here, strict=False))


def _misses(sheet: Sheet) -> list[Attempt]:
    """Returns the wrong tries, but for those that a pupil made after a word which the host then accepted."""
    misses: list[Attempt] = []
    right: set[Seat] = set()
    for tried, is_right in sheet.judged():
        if is_right:
            right.add(tried.seat)
        elif tried.seat not in right:
            misses.append(Attempt(tried.seat, tried.words, tried.reason))
    return misses


def _outcome(sheet: Sheet, setup: EveryoneSetup) -> Outcome:
    plain = unanswered(sheet.card, sheet.demand, sheet.playing, sheet.unattended or not sheet.is_played)
    if plain.skipped:
        return plain
    if on_slates := bool(sheet.closed and sheet.closed.marked is not None):
        points = sheet.points()
        rights = [Attempt(seat, ()) for seat in points]
        misses = [Attempt(seat, ()) for seat in sheet.playing if seat not in points]
    else:
        rights = [Attempt(tried.seat, tried.words) for tried in sorted(sheet.right.values(), key=lambda one: one.ms)]
        misses = _misses(sheet)
    firsts = {tried.seat: tried.ms * 1000 for tried in reversed(sheet.tries)}
    answered = replace(
        plain,
        won=rights[0] if rights else None,
        rights=tuple(rights),
        misses=tuple(misses),
        claims=sheet.playing if on_slates else tuple(sheet.latest),
        presses_us=tuple(firsts.items()),
        all_answer=on_slates or sheet.demand is not None,
        teams=tuple(slates_of(sheet, setup)) if setup.teams else (),
        unreached=sheet.unreached,
    )
    return without_repeats(answered)
