"""A game of Buzzer as the history page tells it."""

from typing import TypedDict

from engine.buzzer.facts import Corrected
from engine.buzzer.state import Attempt
from engine.buzzer.views import BuzzerSide, BuzzerWithViews
from engine.timing.race import RaceView
from engine.values import Seat


class AttemptStory(TypedDict):
    """One race. With no `claimant` it was a dead heat, or nobody pressed; with no `right`, nobody ruled."""

    race: RaceView
    claimant: Seat | None
    right: bool | None
    points: int


class QuestionStory(TypedDict):
    winner: Seat | None
    attempts: list[AttemptStory]


class BuzzerStory(TypedDict):
    scored: bool
    sides: tuple[BuzzerSide, ...]
    teams: bool
    side_of: list[int]
    questions: list[QuestionStory]
    corrections: tuple[Corrected, ...]


def history(game: BuzzerWithViews) -> BuzzerStory:
    def told(attempt: Attempt) -> AttemptStory:
        right, points = (attempt.ruled.right, attempt.ruled.points) if attempt.ruled else (None, 0)
        return AttemptStory(
            race=game.photo_finish(attempt.raced), claimant=attempt.claimant, right=right, points=points
        )

    setup, state = game.setup, game.state
    questions = [*state.asked, state.question] if state.question.attempts else state.asked
    return BuzzerStory(
        scored=setup.is_scored,
        sides=game.sides(),
        teams=bool(setup.teams),
        side_of=[setup.side_of(seat) for seat in range(len(setup.players))],
        questions=[QuestionStory(winner=one.winner, attempts=list(map(told, one.attempts))) for one in questions],
        corrections=state.corrections,
    )
