"""Works out what a teacher should do next."""

from collections.abc import Sequence

from appliance.classroom.progress import LessonResult, Topic, total
from engine.values import Value
from engine.wording import say

WORTH_TEACHING = 0.25
"""A word or sound with this much need is one that the class missed, and not just a few."""
_MOST_POINTS = 5


class Point(Value, frozen=True):
    label: str
    remark: str


class Step(Value, frozen=True):
    """One thing to do, or to know. The page lists its `points`; `rest` are the others, and `more` counts them."""

    kind: str
    text: str
    points: list[Point]
    more: int
    rest: list[Point]


def _step(kind: str, points: Sequence[Point] = (), most: int = _MOST_POINTS, **values: object) -> Step:
    rest = list(points[most:])
    return Step(kind, say(f"report.next.{kind}", **values), list(points[:most]), len(rest), rest)


def missed_words(words: Sequence[Topic]) -> list[Topic]:
    """Returns the words that the class missed in recent lessons, or, if it missed none, those that anyone did."""
    troublesome = [word for word in words if word.is_recent and word.need]
    return [word for word in troublesome if word.need >= WORTH_TEACHING] or troublesome


def _who_missed(word: Topic) -> str:
    if not word.missed_by:
        return say("report.corrected", count=word.corrected, of=word.asked_of)
    key = "report.teams-missed" if word.by_team else "report.pupils-missed"
    return say(key, count=len(word.missed_by), of=word.asked_of)


def _words(words: Sequence[Topic]) -> Step | None:
    missed = missed_words(words)
    points = [Point(word.label, _who_missed(word)) for word in missed]
    return _step("words" if missed[0].need >= WORTH_TEACHING else "few-words", points) if missed else None


def _spellings(words: Sequence[Topic]) -> Step | None:
    shared = [wrong for word in words if word.is_recent for wrong in word.wrong_answers if wrong.lately > 1]
    points = [
        Point(wrong.meant, say("report.wrote", count=wrong.lately, text=wrong.text))
        for wrong in sorted(shared, key=lambda wrong: -wrong.lately)
    ]
    return _step("spellings", points, most=3) if points else None


def _sounds(sounds: Sequence[Topic]) -> Step | None:
    """Advises on weak sounds. One slip on a letter that came up once is no reason to teach it."""
    weak = [
        sound
        for sound in sounds
        if sound.is_recent and sound.need >= WORTH_TEACHING and sound.score.asked - sound.score.right > 1
    ]
    points = [Point(one.label, say("report.right-of", right=one.score.right, of=one.score.asked)) for one in weak]
    return _step("sounds", points) if points else None


def _change(topics: Sequence[Topic], latest: int) -> Step | None:
    """Compares the latest lesson with earlier ones on the same topics, since harder words would look like a fall."""
    repeated = [list(topic.lessons.values()) for topic in topics if latest in topic.lessons and len(topic.lessons) > 1]
    before, now = (total(scores[place] for scores in repeated).percent for place in (-2, -1))
    return _step("change", before=before, now=now) if repeated else None


def next_steps(
    words: Sequence[Topic], sounds: Sequence[Topic], concerns: Sequence[Point], lessons: Sequence[LessonResult]
) -> list[Step]:
    """Returns the advice for a report. `concerns` are the pupils who may need help."""
    teaching = [step for step in (_words(words), _spellings(words), _sounds(sounds)) if step]
    helping = _step("pupils", concerns) if concerns else None
    steps = (
        *(teaching or [_step("move-on" if lessons else "play")]),
        helping,
        _change([*words, *sounds], len(lessons)),
    )
    return [step for step in steps if step]
