"""A game of Buzzer as history tells it."""

from engine.buzzer.ledger import Attempt, Ledger
from engine.buzzer.setup import BuzzerSetup
from engine.buzzer.views import AttemptStory, BuzzerSide, BuzzerStory, QuestionStory
from engine.game.records import best_of
from engine.game.views import Record, Summary
from engine.timing.facts import Raced
from engine.timing.race import RaceView, race_view


def race_told(raced: Raced, setup: BuzzerSetup, ledger: Ledger) -> RaceView:
    return race_view(raced, ledger.timings(raced), setup)


def records(setup: BuzzerSetup, ledger: Ledger) -> tuple[Record, ...]:
    """Only right answers count, and only where the box can tell who gave them."""
    buttons = setup.seat_buttons()
    known = {seat for seat, button in enumerate(buttons) if buttons.count(button) == 1} - ledger.removed
    won = [race_told(q.attempts[-1].raced, setup, ledger) for q in ledger.asked if q.winner in known]
    return best_of(won, [q.winner if q.winner in known else None for q in ledger.asked])


def summary(setup: BuzzerSetup, ledger: Ledger) -> Summary:
    standing = ledger.standing
    winners, bests = (standing.ended.winners, records(setup, ledger)) if standing.ended else ((), ())
    return Summary(
        setup.title, setup.side_names, standing.scores, winners, bool(standing.ended), bests, setup.is_hosted
    )


def sides(setup: BuzzerSetup, ledger: Ledger) -> tuple[BuzzerSide, ...]:
    buttons, scores = setup.seat_buttons(), ledger.standing.scores
    return tuple(
        BuzzerSide(name, scores[side], len({buttons[seat] for seat in seats}) < len(seats), ledger.is_removed(side))
        for side, (name, seats) in enumerate(zip(setup.side_names, setup.sides, strict=True))
    )


def told(setup: BuzzerSetup, ledger: Ledger) -> BuzzerStory:
    def attempt_told(attempt: Attempt) -> AttemptStory:
        ruled = attempt.ruled
        return AttemptStory(
            race=race_told(attempt.raced, setup, ledger),
            claimant=attempt.claimant,
            right=ruled.right if ruled else None,
            points=ruled.points if ruled else 0,
        )

    in_play = ledger.standing.question
    questions = [*ledger.asked, in_play] if in_play.attempts else ledger.asked
    return BuzzerStory(
        scored=setup.is_hosted,
        sides=sides(setup, ledger),
        teams=bool(setup.teams),
        side_of=[setup.side_of(seat) for seat in range(len(setup.players))],
        questions=[QuestionStory(winner=q.winner, attempts=list(map(attempt_told, q.attempts))) for q in questions],
        corrections=ledger.standing.corrections,
    )
