"""Works out what a class knows: by word, by sound and by pupil, and from lesson to lesson."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import astuple

from engine.game.outcomes import Outcome
from engine.values import Value

RECENT_LESSONS = 5
"""The advice on what to teach next rests on this many lessons."""
FEWEST_ANSWERS = 3
"""A percentage of fewer answers than this says nothing about a pupil."""


@dataclass(eq=False)
class Who:
    """A pupil, or on slates a team. Two may have one name, so each is equal only to itself."""

    name: str
    is_team: bool = False


class LineUps:
    """Tells teams apart by who was in them, since a class that is split again gets the same team names.

    It is shown each card in turn. When a pupil changes team, the old team and the new one both start afresh; an
    absence or a latecomer changes none. `members` has all who shared each team's slate, and `current` has the team
    that each name now means.
    """

    def __init__(self) -> None:
        self.members: dict[Who, set[Who]] = {}
        self.current: dict[str, Who] = {}
        self._team_of: dict[Who, str] = {}

    def by_seat(self, outcome: Outcome, pupils: Sequence[Who | None]) -> list[Who | None]:
        """Returns the team whose slate stands for each seat. A deleted pupil is None in `pupils`."""
        now = {pupil: name for name, seats in outcome.teams for seat in seats if (pupil := pupils[seat])}
        moves = ((self._team_of.get(pupil, name), name) for pupil, name in now.items())
        changed = {name for old, new in moves if old != new for name in (old, new)}
        self.current = {name: team for name, team in self.current.items() if name not in changed}
        self._team_of = {pupil: name for pupil, name in self._team_of.items() if name not in changed} | now
        teams: list[Who | None] = [None] * len(pupils)
        for name, seats in outcome.teams:
            for seat in seats:
                teams[seat] = team = self.current.setdefault(name, Who(name, is_team=True))
                self.members.setdefault(team, set()).update(filter(None, [pupils[seat]]))
        return teams


class Score(Struct):
    """A count of answers. `first_try` counts those of the `right` ones that needed no second try."""

    right: int = 0
    asked: int = 0
    first_try: int = 0

    @property
    def percent(self) -> int:
        return round(100 * self.right / self.asked) if self.asked else 0

    @property
    def first_percent(self) -> int:
        return round(100 * self.first_try / self.asked) if self.asked else 0

    def count(self, is_right: bool, at_first_try: bool) -> None:
        self.first_try += at_first_try
        self.right += is_right
        self.asked += 1


def total(scores: Iterable[Score]) -> Score:
    return Score(*map(sum, zip(*map(astuple, scores), strict=True)))


class WrongAnswer(Value, frozen=True):
    """A wrong answer for `meant`. `pupils` gave it in any lesson, and `lately` in the last that had the word."""

    text: str
    meant: str
    pupils: int
    lately: int


class Topic(Value, frozen=True, kw_only=True):
    """A word or a sound, as it went in the last lesson that had it. `lessons` has its score in each, by number.

    Of the `asked_of` pupils, or teams, `corrected` were right only after a wrong try. `again` is how it went when it
    came back in that lesson. `synonyms` are the other entries that were right for its clue.
    """

    label: str
    clue: str | None
    synonyms: tuple[str, ...]
    is_recent: bool
    by_team: bool
    asked_of: int
    missed_by: list[str]
    corrected: int
    score: Score
    again: Score | None
    wrong_answers: list[WrongAnswer]
    lessons: dict[int, Score]

    @property
    def is_known(self) -> bool:
        """Says whether everyone who was asked got it at the first try."""
        return not self.missed_by and not self.corrected

    @property
    def need(self) -> float:
        """Says how much the topic needs teaching, from 0 to 1."""
        if self.clue is None:  # nearly everyone misses one of a sound's many cards, so answers count, and not pupils
            return 1 - self.score.right / self.score.asked
        return (len(self.missed_by) + self.corrected / 2) / self.asked_of


class Learner(Value, frozen=True, kw_only=True):
    """A pupil's own answers, or a team's slates. `first` is the short name that the screen shows.

    `change` is in percentage points, from their last lesson but one to their last. `missed` has each word and sound
    that they missed in the last lesson that asked it of them, the latest first. A team has `members`.
    """

    label: str
    first: str
    score: Score
    recent: Score
    change: int | None
    missed: list[str]
    members: list[str] = []


class LessonResult(Value, frozen=True):
    """A class's score in one lesson. `number` counts only the lessons in which something was asked."""

    number: int
    label: str
    title: str
    score: Score


class _TopicInLesson(Struct):
    """How one topic went in one lesson."""

    lesson: int
    clue: str | None
    synonyms: tuple[str, ...] = ()
    score: Score = field(default_factory=Score)
    again: Score = field(default_factory=Score)
    misses: Counter[Who] = field(default_factory=Counter)
    """The misses of everyone who was asked, also of those who had none."""
    corrected: set[Who] = set()
    earlier_misses: dict[Who, int] = {}
    """The misses of earlier lessons. One pupil's winning a race does not show that the others now know the word."""

    @property
    def all_misses(self) -> dict[Who, int]:
        return {**self.earlier_misses, **self.misses}


class _Key(NamedTuple):
    label: str
    is_word: bool


def _key_of(outcome: Outcome) -> _Key | None:
    """Returns a card's topic. A card that was skipped, or that only asks for a slap, has none."""
    label = outcome.entry or outcome.sound or outcome.letter
    return _Key(label, outcome.entry is not None) if label and not outcome.skipped else None


def _results(outcome: Outcome, by_seat: Sequence[Who | None]) -> dict[Who, bool]:
    """Says who knew a card. In a race the slower have missed nothing, but if nobody won, nobody knew it."""
    silent = outcome.playing if outcome.all_answer or not outcome.rights else ()
    results = {who: False for seat in (*silent, *(miss.seat for miss in outcome.misses)) if (who := by_seat[seat])}
    return results | {who: True for right in outcome.rights if (who := by_seat[right.seat])}


class Progress:
    """What a class has learnt. It is told of each lesson in turn, oldest first."""

    def __init__(self) -> None:
        self.lessons: list[LessonResult] = []
        self._latest: dict[_Key, _TopicInLesson] = {}
        self._by_lesson: defaultdict[_Key, dict[int, Score]] = defaultdict(dict)
        self._as_first_typed: dict[str, str] = {}
        self._wrong: defaultdict[_Key, dict[tuple[str, str], dict[Who, int]]] = defaultdict(dict)
        self._scores: defaultdict[Who, defaultdict[int, Score]] = defaultdict(lambda: defaultdict(Score))
        self._missed: defaultdict[Who, dict[_Key, int]] = defaultdict(dict)

    def add(self, label: str, title: str, cards: Iterable[tuple[Outcome, Sequence[Who | None]]]) -> None:
        """Adds a lesson. Each card comes with whom each seat stands for, which is nobody for a deleted pupil's."""
        lesson = LessonResult(len(self.lessons) + 1, label, title, Score())
        for outcome, by_seat in cards:
            if (key := _key_of(outcome)) and (results := _results(outcome, by_seat)):
                at_first_try = {by_seat[seat] for seat in outcome.right_at_first_try}
                self._count(key, outcome, results, at_first_try, lesson)
                self._note_wrong_answers(key, outcome, by_seat, results)
        if lesson.score.asked:
            self.lessons.append(lesson)

    def _met(self, key: _Key, outcome: Outcome, lesson: int) -> _TopicInLesson:
        before = self._latest.get(key)
        if before and before.lesson == lesson:
            return before
        self._latest[key] = met = _TopicInLesson(lesson, (outcome.clue or "") if key.is_word else None)
        self._by_lesson[key][lesson] = met.score
        if before and key.is_word and not outcome.all_answer and self._is_recent(before.lesson):
            met.earlier_misses = {who: count for who, count in before.all_misses.items() if not who.is_team}
        return met

    def _count(
        self,
        key: _Key,
        outcome: Outcome,
        results: Mapping[Who, bool],
        at_first_try: Set[Who | None],
        lesson: LessonResult,
    ) -> None:
        number = lesson.number
        met = self._met(key, outcome, number)
        if key.label in outcome.answers:
            met.synonyms = tuple(answer for answer in outcome.answers if answer != key.label)
        of_topic = met.again if outcome.again and met.score.asked else met.score
        for who, is_right in results.items():
            for score in (of_topic, lesson.score, self._scores[who][number]):
                score.count(is_right, who in at_first_try)
            met.misses[who] += not is_right
            self._missed[who].pop(key, None)
            if met.misses[who]:
                self._missed[who][key] = number

    def _note_wrong_answers(
        self, key: _Key, outcome: Outcome, by_seat: Sequence[Who | None], results: Mapping[Who, bool]
    ) -> None:
        met, meant = self._latest[key], next(iter(outcome.answers), key.label)
        # A word that had been used already was no wrong spelling, and of several words only one need be wrong.
        for miss in (miss for miss in outcome.misses if miss.reason != "used"):
            if (who := by_seat[miss.seat]) and results[who]:
                met.corrected.add(who)
            if who and len(miss.words) == 1:
                typed = miss.words[0].lower()
                # Capitals are shown only where they are part of the spelling, as in German.
                shown = typed if meant.islower() else self._as_first_typed.setdefault(typed, miss.words[0])
                self._wrong[key].setdefault((shown, meant), {})[who] = met.lesson

    def _is_recent(self, lesson: int) -> bool:
        return lesson > len(self.lessons) - RECENT_LESSONS

    def _topic(self, key: _Key, met: _TopicInLesson) -> Topic:
        misses = met.all_misses
        missed = sorted((who for who, count in misses.items() if count), key=lambda who: (-misses[who], who.name))
        wrong = (
            WrongAnswer(text, meant, len(givers), sum(lesson == met.lesson for lesson in givers.values()))
            for (text, meant), givers in self._wrong[key].items()
        )
        return Topic(
            label=key.label,
            clue=met.clue,
            synonyms=met.synonyms,
            is_recent=self._is_recent(met.lesson),
            by_team=any(who.is_team for who in misses),
            asked_of=len(misses),
            missed_by=[who.name for who in missed],
            corrected=len(met.corrected.difference(missed)),
            score=met.score,
            again=met.again if met.again.asked else None,
            wrong_answers=sorted(wrong, key=lambda answer: (-answer.pupils, -answer.lately, answer.text)),
            lessons=self._by_lesson[key],
        )

    def topics(self, words: bool) -> list[Topic]:
        """Returns the words, or else the sounds and letters: the recent ones first, and of them the neediest."""
        topics = (self._topic(key, met) for key, met in self._latest.items() if key.is_word == words)
        return sorted(topics, key=lambda one: (not one.is_recent, -one.need, -len(one.missed_by), one.label))

    def learner(self, who: Who, first: str, members: Iterable[Who] = ()) -> Learner:
        scores, missed = self._scores.get(who, dict[int, Score]()), self._missed.get(who, {})
        telling = [score.percent for score in scores.values() if score.asked >= FEWEST_ANSWERS]
        return Learner(
            label=who.name,
            first=first,
            score=total(scores.values()),
            recent=total(score for lesson, score in scores.items() if self._is_recent(lesson)),
            change=telling[-1] - telling[-2] if len(telling) > 1 else None,
            missed=[key.label for key in sorted(missed, key=lambda key: (-missed[key], not key.is_word))],
            members=sorted(member.name for member in members),
        )

    def teams(self, members: Mapping[Who, Iterable[Who]], current: Collection[Who]) -> list[Learner]:
        """Returns the teams that have written on slates in a recent lesson, with the `current` ones first."""
        last = {who: max(scores) for who, scores in self._scores.items() if who.is_team}
        recent = (who for who in last if self._is_recent(last[who]))
        teams = sorted(recent, key=lambda who: (who not in current, -last[who], who.name))
        return [self.learner(team, team.name, members[team]) for team in teams]
