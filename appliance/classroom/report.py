"""Who did what, in one game or in all of a class's games."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import median

from msgspec import Struct

from appliance.storage.classes import Class
from engine.game.base import Game
from engine.game.outcomes import Outcome
from engine.games import GAMES
from engine.values import Value
from engine.wording import say

FEWEST_TURNS = 3


class Line(Value, frozen=True):
    """`turns` are cards played; `claims`, times first to the button; `median_ms`, over all fair presses."""

    label: str
    turns: int
    claims: int
    right: int
    wrong: int
    median_ms: int | None
    note: str = ""


class Report(Value, frozen=True):
    title: str
    pupils: list[Line]
    letters: list[Line]
    kinds: list[Line]
    games: list[Line]
    words: list[tuple[str, str, str]]


class Tally(Struct):
    turns: int = 0
    right: int = 0
    wrong: int = 0
    presses_us: list[int] = []

    def line(self, label: str, note: str = "") -> Line:
        middle = round(median(self.presses_us) / 1000) if self.presses_us else None
        return Line(label, self.turns, self.right + self.wrong, self.right, self.wrong, middle, note)

    def concern(self) -> str:
        if self.wrong > max(1, self.right):
            return say("report.mostly-wrong")
        return say("report.never-pressed") if self.turns >= FEWEST_TURNS and not self.presses_us else ""


def make_report(title: str, games: Iterable[tuple[str, Game]], whole: Class | None) -> Report:
    """`games` come oldest first, each with its label. Those of a kind that has no report are left out."""
    names: dict[object, str] = {pupil.id: pupil.name for pupil in whole.pupils} if whole else {}
    pupils: defaultdict[object, Tally] = defaultdict(Tally)
    letters: defaultdict[str, Tally] = defaultdict(Tally)
    kinds: defaultdict[tuple[int, str], Tally] = defaultdict(Tally)
    by_game, words = [], []
    for label, game in games:
        setup, total = game.setup, Tally()
        if (outcomes_of := GAMES[setup.game].outcomes) is None:
            continue
        # A pupil who has been deleted has the key None.
        keys: list[object] = list(setup.lesson.pupils if setup.lesson else range(len(setup.players)))
        for key, name in zip(keys, setup.players, strict=True):
            names.setdefault(key, name)
            pupils.setdefault(key, Tally())
        for outcome in outcomes_of(game):
            letter = [] if outcome.letter is None else [letters[outcome.letter]]
            _count(outcome, [pupils[key] for key in keys], [total, kinds[outcome.kind_order, outcome.kind], *letter])
            rights = [(outcome.won, "right")] if outcome.won else []
            for attempt, ruling in rights + [(miss, "wrong") for miss in outcome.misses]:
                if (key := keys[attempt.seat]) is not None:
                    words += [(word, names[key], ruling) for word in attempt.words]
        by_game.append(total.line(label))
    pupils.pop(None, None)
    return Report(
        title,
        sorted((tally.line(names[key], tally.concern()) for key, tally in pupils.items()), key=lambda line: line.label),
        [tally.line(letter) for letter, tally in sorted(letters.items())],
        [tally.line(kind) for (_, kind), tally in sorted(kinds.items())],
        by_game,
        words,
    )


def _count(outcome: Outcome, by_seat: list[Tally], groups: list[Tally]) -> None:
    if outcome.skipped:
        return
    for tally in (*groups, *(by_seat[seat] for seat in outcome.playing)):
        tally.turns += 1
    for tally in (*groups, by_seat[outcome.won.seat]) if outcome.won else ():
        tally.right += 1
    for tally in (tally for miss in outcome.misses for tally in (*groups, by_seat[miss.seat])):
        tally.wrong += 1
    for seat, us in outcome.presses_us:
        for tally in (*groups, by_seat[seat]):
            tally.presses_us.append(us)
