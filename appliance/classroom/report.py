"""Makes a report of who did what, in one game or in all of a class's games, and of what to teach next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from statistics import median

from msgspec import Struct, field

from appliance.classroom.advice import Point, Step, missed_words, next_steps
from appliance.classroom.classes import screen_names
from appliance.classroom.progress import (
    FEWEST_ANSWERS,
    Learner,
    LessonResult,
    LineUps,
    Progress,
    Score,
    Topic,
    Who,
    total,
)
from appliance.storage.classes import Class
from engine.game.base import Game
from engine.game.outcomes import Outcome
from engine.game.setup import Setup
from engine.games import spec_of
from engine.values import Seat, Value
from engine.wording import say

FEWEST_TURNS = 3


class Line(Value, frozen=True):
    """One row of a report's figures, for a pupil, a letter, a kind of card or a game.

    `turns` are cards played, `claims` are times first to the button, and `median_ms` is of all fair presses. A pupil
    `tried` each card that they answered or were given. Cards for which they had `no_device` are not turns.
    """

    label: str
    turns: int
    claims: int
    right: int
    wrong: int
    median_ms: int | None
    note: str
    tried: int
    first_try: int
    no_device: int


class Report(Value, frozen=True):
    """All that a teacher is told of a game or a class.

    `words` is every answer that was typed or heard, and `entries` is how each word of a list went.
    `learners` has one for each of `pupils`. `missed` is what a list would get. `absent` pupils played no card, and
    those of them who `did_not_play` were in the room.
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
    did_not_play: list[str] = []


class Tally(Struct):
    turns: int = 0
    right: int = 0
    wrong: int = 0
    presses_us: list[int] = []
    claims: int = 0
    tried: int = 0
    first_try: int = 0
    no_device: int = 0

    def line(self, label: str, note: str = "") -> Line:
        middle = round(median(self.presses_us) / 1000) if self.presses_us else None
        figures = self.turns, self.claims, self.right, self.wrong, middle
        return Line(label, *figures, note, self.tried, self.first_try, self.no_device)

    def concern(self) -> str:
        if self.wrong > max(1, self.right):
            return say("report.mostly-wrong")
        return say("report.never-pressed") if self.turns >= FEWEST_TURNS and not self.presses_us else ""


class _Pupil(Struct):
    """A pupil's figures. `races` is the part of `tally` from games in which only the first to the button answered."""

    who: Who
    first: str
    tally: Tally = field(default_factory=Tally)
    races: Tally = field(default_factory=Tally)
    was_present: bool = False
    has_played: bool = False
    is_deleted: bool = False


class _Reporter:
    def __init__(self, whole: Class | None) -> None:
        members = whole.pupils if whole else []
        named = zip(members, screen_names(members), strict=True)
        self._pupils = {one.id: _Pupil(Who(one.name), first) for one, first in named}
        self._letters: defaultdict[str, Tally] = defaultdict(Tally)
        self._kinds: defaultdict[tuple[int, str], Tally] = defaultdict(Tally)
        self._games: list[Line] = []
        # A tuple for each answer that held its pupil too would be walked by each collection, while the loop waits.
        self._words: list[tuple[str, str]] = []
        self._said_by: list[Who] = []
        self._progress, self._line_ups = Progress(), LineUps()

    def add(self, label: str, game: Game, outcomes: Sequence[Outcome]) -> None:
        seated, whole_game = self._seated(game.setup), Tally()
        tallies, races = [pupil.tally for pupil in seated], [pupil.races for pupil in seated]
        named = [None if pupil.is_deleted else pupil.who for pupil in seated]
        is_race = game.setup.inputs == "buttons"
        away = frozenset() if is_race else game.state.away
        for outcome in outcomes:
            letter = [] if outcome.letter is None else [self._letters[outcome.letter]]
            _count(outcome, tallies, [whole_game, self._kinds[outcome.kind_order, outcome.kind], *letter])
            if is_race:
                _count(outcome, races, [])
            for attempts, ruling in ((outcome.rights, "right"), (outcome.misses, "wrong")):
                for attempt in attempts:
                    if who := named[attempt.seat]:
                        self._words += [(word, ruling) for word in attempt.words]
                        self._said_by += [who] * len(attempt.words)
        for seat, pupil in enumerate(seated):
            pupil.has_played |= is_race or pupil.tally.turns > 0  # in a race, one may be here and get no turn
            pupil.was_present |= seat not in away or pupil.tally.no_device > 0
        self._games.append(whole_game.line(label))
        cards = ((one, self._line_ups.by_seat(one, named) if one.teams else named) for one in outcomes)
        self._progress.add(label, game.summary().title, cards)

    def _seated(self, setup: Setup) -> list[_Pupil]:
        """Returns each seat's pupil. A deleted pupil or a removed player gets a stand-in, which is not reported."""
        keys = setup.lesson.pupils if setup.lesson else range(len(setup.players))
        return [
            _Pupil(Who(name), name, is_deleted=True)
            if key is None or (not setup.lesson and name == say("name.removed"))
            else self._pupils.get(key) or self._pupils.setdefault(key, _Pupil(Who(name), name))
            for key, name in zip(keys, setup.players, strict=True)
        ]

    def _tell_apart(self) -> None:
        """Adds to namesakes' names what the screen calls them, or, for teams and where that is no help, a number."""
        pupils = self._pupils.values()
        counts = Counter(pupil.who.name.casefold() for pupil in pupils)
        for pupil in pupils:
            if counts[pupil.who.name.casefold()] > 1 and pupil.first != pupil.who.name:
                pupil.who.name += f" ({pupil.first})"
        called: defaultdict[str, list[Who]] = defaultdict(list)
        for who in (*(pupil.who for pupil in pupils), *self._line_ups.members):
            called[who.name].append(who)
        for namesakes in (group for group in called.values() if len(group) > 1):
            for number, who in enumerate(namesakes, 1):
                who.name += f" ({number})"

    def report(self, title: str, with_absent: bool) -> Report:
        self._tell_apart()
        everyone = sorted(self._pupils.values(), key=lambda pupil: pupil.who.name)
        lines, learners, concerns = self._by_pupil([pupil for pupil in everyone if pupil.has_played or with_absent])
        progress = self._progress
        entries, sounds = progress.topics(words=True), progress.topics(words=False)
        not_playing = [pupil for pupil in everyone if not pupil.has_played and self._games]
        return Report(
            title,
            lines,
            [tally.line(letter) for letter, tally in sorted(self._letters.items())],
            [tally.line(kind) for (_, kind), tally in sorted(self._kinds.items())],
            self._games,
            [(word, who.name, ruling) for (word, ruling), who in zip(self._words, self._said_by, strict=True)],
            next=next_steps(entries, sounds, concerns, progress.lessons),
            missed={entry: word.clue or "" for word in missed_words(entries) for entry in (word.label, *word.synonyms)},
            entries=entries,
            sounds=sounds,
            learners=learners,
            teams=progress.teams(self._line_ups.members, self._line_ups.current.values()),
            lessons=progress.lessons,
            absent=[pupil.who.name for pupil in not_playing],
            did_not_play=[pupil.who.name for pupil in not_playing if pupil.was_present],
        )

    def _by_pupil(self, pupils: Sequence[_Pupil]) -> tuple[list[Line], list[Learner], list[Point]]:
        """Returns the pupils' lines, what they have learnt, and those who may need help, the neediest first."""
        learners = [self._progress.learner(pupil.who, pupil.first) for pupil in pupils]
        usual = total(learner.recent for learner in learners)
        lines, concerns = [], []
        for pupil, learner in zip(pupils, learners, strict=True):
            if concern := _concern(pupil, learner, usual):
                concerns.append((learner.recent.percent, Point(learner.label, concern.lower())))
            notes = (concern, _attendance(pupil) if self._games else "")
            lines.append(pupil.tally.line(learner.label, ". ".join(filter(None, notes))))
        return lines, learners, [point for _, point in sorted(concerns, key=itemgetter(0))]


def make_report(title: str, games: Iterable[tuple[str, Game]], whole: Class | None, with_absent: bool = True) -> Report:
    """Reports on games, which come oldest first, each with its label. A kind that has no report is left out.

    Pupils who were in none of them are named in `absent`, and also have a line `with_absent`.
    """
    reporter = _Reporter(whole)
    for label, game in games:
        if outcomes_of := spec_of(game.setup).outcomes:
            reporter.add(label, game, outcomes_of(game))
    return reporter.report(title, with_absent)


def _attendance(pupil: _Pupil) -> str:
    if not pupil.has_played:
        return say("report.did-not-play") if pupil.was_present else say("report.always-absent")
    missed = pupil.tally.no_device
    return say("report.no-device", count=missed, of=missed + pupil.tally.turns) if missed else ""


def _concern(pupil: _Pupil, learner: Learner, usual: Score) -> str:
    """Says why a pupil may need help. Where the whole class has missed most, it is the words that need work."""
    recent = learner.recent
    if (in_races := pupil.races.concern()) or recent.asked < FEWEST_ANSWERS:
        return in_races
    if not pupil.tally.tried and not pupil.races.turns:
        return say("report.never-answered")
    if recent.percent < min(50, usual.percent * 3 / 4):
        return say("report.right-of", right=recent.right, of=recent.asked)
    if recent.first_try < recent.right and recent.first_percent < min(50, usual.first_percent * 3 / 4):
        return say("report.first-tries", right=recent.first_try, of=recent.asked)
    return ""


def _count(outcome: Outcome, by_seat: list[Tally], groups: list[Tally]) -> None:
    def of(seats: Iterable[Seat]) -> Iterator[Tally]:
        return (tally for seat in seats for tally in (*groups, by_seat[seat]))

    if outcome.skipped:
        return
    for tally in (*groups, *(by_seat[seat] for seat in outcome.took_part)):
        tally.turns += 1
    for tally in of(outcome.claims):
        tally.claims += 1
    for tally in of(outcome.tried):
        tally.tried += 1
    for tally in of(right.seat for right in outcome.rights):
        tally.right += 1
    for tally in of(outcome.right_at_first_try):
        tally.first_try += 1
    for tally in of(miss.seat for miss in outcome.misses):
        tally.wrong += 1
    for tally in of(outcome.unreached):
        tally.no_device += 1
    for seat, us in outcome.presses_us:
        for tally in (*groups, by_seat[seat]):
            tally.presses_us.append(us)
