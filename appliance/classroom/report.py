"""Who did what, in one game or in all of a class's games."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import median

from msgspec import Struct

from appliance.classroom.classes import REMOVED, Class
from engine.penguin.game import PenguinGame
from engine.penguin.standing import Play
from engine.penguin.story import race_told
from engine.values import Value

KINDS = {
    "word": "Word",
    "number": "Number",
    "slap": "Slap",
    "repeat": "Repeat",
    "red-blue": "Red & Blue",
    "three-words": "3 Words",
}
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
            return "More wrong than right"
        return "Never pressed" if self.turns >= FEWEST_TURNS and not self.presses_us else ""


def make_report(title: str, games: Iterable[tuple[str, PenguinGame]], whole: Class | None) -> Report:
    """`games` come oldest first, each with its label."""
    names: dict[object, str] = {pupil.id: pupil.name for pupil in whole.pupils} if whole else {}
    pupils: defaultdict[object, Tally] = defaultdict(Tally)
    letters: defaultdict[str, Tally] = defaultdict(Tally)
    kinds: defaultdict[str, Tally] = defaultdict(Tally)
    by_game, words = [], []
    for label, game in games:
        setup, total = game.setup, Tally()
        keys: list[object] = list(setup.pupils or range(len(setup.players)))
        for key, name in zip(keys, setup.players, strict=True):
            names.setdefault(key, REMOVED if key is None else name)
            pupils.setdefault(key, Tally())
        for play in game.table.standing.plays:
            demand = play.settled.demand
            letter = [letters[(demand.starts or demand.contains or "").upper()]] if demand else []
            _count(game, play, [pupils[key] for key in keys], [total, kinds[KINDS[play.card.kind]], *letter])
            if play.settled.winner is not None:
                words += [(word, names[keys[play.settled.winner]], "right") for word in play.settled.words]
            words += [(word, names[keys[miss.seat]], "wrong") for miss in play.round.misses for word in miss.words]
        by_game.append(total.line(label))
    pupils.pop(None, None)
    return Report(
        title,
        sorted((tally.line(names[key], tally.concern()) for key, tally in pupils.items()), key=lambda line: line.label),
        [tally.line(letter) for letter, tally in sorted(letters.items())],
        [kinds[kind].line(kind) for kind in KINDS.values() if kind in kinds],
        by_game,
        [entry for entry in words if entry[1] != REMOVED],
    )


def _count(game: PenguinGame, play: Play, by_seat: list[Tally], groups: list[Tally]) -> None:
    settled = play.settled
    if settled.how == "skip":
        return
    for tally in (*groups, *(by_seat[seat] for seat in settled.playing)):
        tally.turns += 1
    for tally in () if settled.winner is None else (*groups, by_seat[settled.winner]):
        tally.right += 1
    for tally in (tally for miss in play.round.misses for tally in (*groups, by_seat[miss.seat])):
        tally.wrong += 1
    for raced in play.round.races:
        timings = race_told(raced, game.setup, game.table.ledger).timings
        for seat, us in {timing.seat: timing.us for timing in reversed(timings) if timing.standing == "fair"}.items():
            for tally in (*groups, by_seat[seat]):
                tally.presses_us.append(us)
