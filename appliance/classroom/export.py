"""Lays a report out as sheets, for CSV or XLSX."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from msgspec.structs import astuple

from appliance.classroom.progress import Learner, Topic
from appliance.classroom.report import Report
from appliance.classroom.spreadsheets import Sheets

_Rows: TypeAlias = Iterator[Sequence[object]]
_FIGURES = ("Cards", "Claims", "Right", "Wrong", "Median time (ms)", "Note", "Tried", "Right at first try", "No device")


def sheets_of(report: Report) -> Sheets:
    """Returns a report's sheets in the order that the manual gives, since a script may read them by position."""
    figures = {"Pupil": report.pupils, "Letter": report.letters, "Card": report.kinds, "Game": report.games}
    present = set(report.did_not_play)
    return {
        **{f"{name}s": [(name, *_FIGURES), *map(astuple, lines)] for name, lines in figures.items()},
        "Words": chain([("Word", "Pupil", "Ruling")], report.words),
        "Teach next": _steps(report),
        "By word": _topics("Entry", report.entries),
        "By sound": _topics("Sound", report.sounds),
        "Wrong answers": _wrong_answers([*report.entries, *report.sounds]),
        "Who missed what": _learners([*report.learners, *report.teams]),
        "Lessons": _lessons(report),
        "Absent": [("Absent", "Was present"), *((name, "yes" if name in present else "no") for name in report.absent)],
    }


def _steps(report: Report) -> _Rows:
    yield (report.title, "What", "Why")
    for step in report.next:
        yield from [(step.text, *astuple(point)) for point in step.points + step.rest] or [(step.text,)]


def _topics(what: str, topics: Sequence[Topic]) -> _Rows:
    yield (
        what,
        "Clue",
        "Asked of",
        "Missed",
        "Right after a wrong try",
        "Missed by",
        "% right, by lesson",
        "% right at first try",
    )
    for one in topics:
        by_lesson = "; ".join(f"lesson {number}: {score.percent}%" for number, score in one.lessons.items())
        yield (
            one.label,
            one.clue,
            one.asked_of,
            len(one.missed_by),
            one.corrected,
            "; ".join(one.missed_by),
            by_lesson,
            one.score.first_percent,
        )


def _wrong_answers(topics: Sequence[Topic]) -> _Rows:
    yield ("Wrong answer", "For", "Pupils")
    yield from ((wrong.text, wrong.meant, wrong.pupils) for topic in topics for wrong in topic.wrong_answers)


def _learners(learners: Sequence[Learner]) -> _Rows:
    yield ("Pupil or team", "Asked", "Right", "Change (points)", "Missed", "Right at first try", "Members")
    for one in learners:
        missed, members = "; ".join(one.missed), "; ".join(one.members)
        yield (one.label, one.score.asked, one.score.right, one.change, missed, one.score.first_try, members)


def _lessons(report: Report) -> _Rows:
    yield ("Lesson", "Game", "Kind", "Asked", "Right", "% right", "Right at first try")
    for one in report.lessons:
        yield (
            one.number,
            one.label,
            one.title,
            one.score.asked,
            one.score.right,
            one.score.percent,
            one.score.first_try,
        )
