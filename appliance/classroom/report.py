"""Who did what, in one game or in all of a class's games, and what to teach next."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter
from statistics import median

from msgspec import Struct

from appliance.classroom.advice import Point, Step, missed_words, next_steps
from appliance.classroom.classes import screen_names
from appliance.classroom.progress import FEWEST_ANSWERS, Learner, LessonResult, Progress, Topic, Who, total
from appliance.storage.classes import Class
from engine.game.base import Game
from engine.game.outcomes import Outcome
from engine.game.setup import Setup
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
    """`words` is every answer that was typed or heard, and `entries` how each word of a list went.

    `learners` has one for each of `pupils`. `absent` pupils played no card, and `missed` is what a list would get.
    """

    title: str
    pupils: list[Line]
    letters: list[Line]
    kinds: list[Line]
    games: list[Line]
    words: list[tuple[str, str, str]]
    next: list[Step] = []
    missed: dict[str, str] = {}
    entries: list[Topic] = []
    sounds: list[Topic] = []
    learners: list[Learner] = []
    teams: list[Learner] = []
    lessons: list[LessonResult] = []
    absent: list[str] = []


class Tally(Struct):
    turns: int = 0
    right: int = 0
    wrong: int = 0
    presses_us: list[int] = []
    claims: int | None = None
    """Unless they are counted, each ruling had one."""

    def line(self, label: str, note: str = "") -> Line:
        middle = round(median(self.presses_us) / 1000) if self.presses_us else None
        claims = self.right + self.wrong if self.claims is None else self.claims
        return Line(label, self.turns, claims, self.right, self.wrong, middle, note)

    def concern(self) -> str:
        if self.wrong > max(1, self.right):
            return say("report.mostly-wrong")
        return say("report.never-pressed") if self.turns >= FEWEST_TURNS and not self.presses_us else ""


def _blank() -> Tally:
    return Tally(claims=0)


class _Pupil(Struct):
    """`races` is the part of `tally` from games in which only the first to the button answered."""

    who: Who
    tally: Tally
    races: Tally
    was_here: bool = False


class _Reporter:
    def __init__(self, whole: Class | None) -> None:
        self._members = whole.pupils if whole else []
        self._pupils = {one.id: _Pupil(Who(one.id, one.name), _blank(), _blank()) for one in self._members}
        self._letters: defaultdict[str, Tally] = defaultdict(_blank)
        self._kinds: defaultdict[tuple[int, str], Tally] = defaultdict(_blank)
        self._games: list[Line] = []
        self._words: list[tuple[str, str, str]] = []
        self._progress = Progress()

    def add(self, label: str, game: Game, outcomes: Sequence[Outcome]) -> None:
        seated, whole_game = self._seated(game.setup), _blank()
        tallies, races = [pupil.tally for pupil in seated], [pupil.races for pupil in seated]
        named = [None if pupil.who.key is None else pupil.who for pupil in seated]
        is_race = not any(outcome.all_answer for outcome in outcomes)
        for outcome in outcomes:
            letter = [] if outcome.letter is None else [self._letters[outcome.letter]]
            _count(outcome, tallies, [whole_game, self._kinds[outcome.kind_order, outcome.kind], *letter])
            if is_race:
                _count(outcome, races, [])
            for attempts, ruling in ((outcome.rights, "right"), (outcome.misses, "wrong")):
                said = ((word, named[attempt.seat]) for attempt in attempts for word in attempt.words)
                self._words += [(word, who.name, ruling) for word, who in said if who]
        for pupil in seated:
            pupil.was_here |= is_race or pupil.tally.turns > 0  # in a race, one may be here and get no turn
        self._games.append(whole_game.line(label))
        cards = ((outcome, _teams_by_seat(outcome, game.setup) or named) for outcome in outcomes)
        self._progress.add(label, game.summary().title, cards)

    def _seated(self, setup: Setup) -> list[_Pupil]:
        """A pupil who has been deleted has the key None, and is not kept."""
        keys = setup.lesson.pupils if setup.lesson else range(len(setup.players))
        new = (_Pupil(Who(key, name), _blank(), _blank()) for key, name in zip(keys, setup.players, strict=True))
        return [one if key is None else self._pupils.setdefault(key, one) for key, one in zip(keys, new, strict=True)]

    def report(self, title: str, with_absent: bool) -> Report:
        everyone = sorted(self._pupils.values(), key=lambda pupil: pupil.who.name)
        lines, learners, concerns = self._by_pupil([pupil for pupil in everyone if pupil.was_here or with_absent])
        progress = self._progress
        entries, sounds = progress.topics(words=True), progress.topics(words=False)
        return Report(
            title,
            lines,
            [tally.line(letter) for letter, tally in sorted(self._letters.items())],
            [tally.line(kind) for (_, kind), tally in sorted(self._kinds.items())],
            self._games,
            self._words,
            next=next_steps(entries, sounds, concerns, progress.lessons),
            missed={entry: word.clue or "" for word in missed_words(entries) for entry in (word.label, *word.synonyms)},
            entries=entries,
            sounds=sounds,
            learners=learners,
            teams=progress.teams(),
            lessons=progress.lessons,
            absent=[pupil.who.name for pupil in everyone if not pupil.was_here and self._games],
        )

    def _by_pupil(self, pupils: Sequence[_Pupil]) -> tuple[list[Line], list[Learner], list[Point]]:
        """Their lines, what they have learnt, and those who may need help, the neediest first."""
        firsts = dict(zip((Who(one.id, one.name) for one in self._members), screen_names(self._members), strict=True))
        learners = [self._progress.learner(pupil.who, firsts.get(pupil.who, pupil.who.name)) for pupil in pupils]
        usual_percent = total(learner.recent for learner in learners).percent
        lines, concerns = [], []
        for pupil, learner in zip(pupils, learners, strict=True):
            if note := _concern(pupil, learner, usual_percent):
                concerns.append((learner.recent.percent, Point(learner.label, note.lower())))
            elif self._games and not pupil.was_here:
                note = say("report.always-absent")
            lines.append(pupil.tally.line(learner.label, note))
        return lines, learners, [point for _, point in sorted(concerns, key=itemgetter(0))]


def make_report(title: str, games: Iterable[tuple[str, Game]], whole: Class | None, with_absent: bool = True) -> Report:
    """`games` come oldest first, each with its label. Those of a kind that has no report are left out.

    Pupils who were in none of them are named in `absent`, and also have a line `with_absent`.
    """
    reporter = _Reporter(whole)
    for label, game in games:
        if outcomes_of := GAMES[game.setup.game].outcomes:
            reporter.add(label, game, outcomes_of(game))
    return reporter.report(title, with_absent)


def _teams_by_seat(outcome: Outcome, setup: Setup) -> list[Who | None] | None:
    """None if each answered for themselves."""
    if not outcome.by_team or setup.side_names == setup.players:
        return None
    sides = zip(setup.side_names, outcome.sides, strict=False)  # a team may have been added since
    teams = {seat: Who(name, name, is_team=True) for name, seats in sides for seat in seats}
    return [teams.get(seat) for seat in range(len(setup.players))]


def _concern(pupil: _Pupil, learner: Learner, usual_percent: int) -> str:
    """Where a whole class has missed most, it is the words that need work, and no one pupil."""
    recent = learner.recent
    if in_races := pupil.races.concern():
        return in_races
    if recent.asked >= FEWEST_ANSWERS and not pupil.tally.claims and not pupil.races.turns:
        return say("report.never-answered")
    if recent.asked >= FEWEST_ANSWERS and recent.percent < min(50, usual_percent * 3 / 4):
        return say("report.right-of", right=recent.right, of=recent.asked)
    return ""


def _count(outcome: Outcome, by_seat: list[Tally], groups: list[Tally]) -> None:
    if outcome.skipped:
        return
    for tally in (*groups, *(by_seat[seat] for seat in outcome.playing)):
        tally.turns += 1
    for tally in (tally for seat in outcome.claims for tally in (*groups, by_seat[seat])):
        tally.claims = (tally.claims or 0) + 1
    for tally in (tally for right in outcome.rights for tally in (*groups, by_seat[right.seat])):
        tally.right += 1
    for tally in (tally for miss in outcome.misses for tally in (*groups, by_seat[miss.seat])):
        tally.wrong += 1
    for seat, us in outcome.presses_us:
        for tally in (*groups, by_seat[seat]):
            tally.presses_us.append(us)
