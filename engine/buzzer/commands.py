"""Carries out the host's commands."""

from typing import Literal

from engine.buzzer.facts import Corrected, Undone, Valued
from engine.buzzer.phases import Asking, Waiting
from engine.buzzer.setup import Correction, Points
from engine.buzzer.table import Table
from engine.buzzer.views import BuzzerNews
from engine.game.commands import Command
from engine.game.pause import Paused, check_paused
from engine.values import Index, Nanos, NotNow, Refused, Value


class SetWorth(Value, frozen=True):
    """For the question in play alone, which `card` may name. What is left out stays as it is."""

    do: Literal["worth"]
    points: Points | None = None
    penalty: Points | None = None
    card: Index | None = None


class CorrectScore(Value, frozen=True):
    """Adds `points` to a side: a team, or a player who is in none."""

    do: Literal["correct"]
    side: Index
    points: Correction


def obey(table: Table, command: Command, now: Nanos) -> None:
    phase = table.phase
    asked = table.standing.asked
    command.check_is_about(table.turn, asked, *([asked - 1] if command.do == "undo" else []))
    if command.do != "undo":
        _check_not_over(table)
    match command.do:
        case "flip":
            if not isinstance(phase, Asking | Waiting):
                raise NotNow(_why_not(table, "the buttons are not waiting to be opened"))
            table.open_now(now)
        case "right" | "wrong":
            _check_scored(table)
            if table.standing.question.claimant is None:
                raise NotNow("nobody is answering just now")
            table.rule(command.do == "right", now)
        case "skip":
            if not table.is_asking:
                raise NotNow("there is no question to skip just now")
            table.pass_question(now, by_host=True)
        case "pause":
            table.pause("host")
        case "resume":
            check_paused(phase)
            table.carry_on(now)
        case "undo":
            _undo(table, now)
        case "end":
            table.end(now)
        case _:
            raise NotNow(f'"{command.do}" does nothing in this game')
    if isinstance(phase, Paused) and command.do in ("right", "wrong", "skip"):
        table.pause(phase.cause)


def set_worth(table: Table, order: SetWorth) -> None:
    _check_not_over(table)
    _check_scored(table)
    if order.points is None and order.penalty is None:
        raise Refused("points: say what the question is worth")
    if order.card not in (None, table.standing.asked):
        raise NotNow("card: that question is not in play")
    question = table.standing.question
    points = question.points if order.points is None else order.points
    table.ledger.record(Valued(points, question.penalty if order.penalty is None else order.penalty))


def correct_score(table: Table, order: CorrectScore) -> None:
    _check_not_over(table)
    _check_scored(table)
    if order.side >= len(table.setup.sides):
        raise Refused(f"side: unknown side {order.side}; the sides are 0 to {len(table.setup.sides) - 1}")
    table.ledger.record(Corrected(order.side, order.points))


def _undo(table: Table, now: Nanos) -> None:
    if not table.ledger.can_undo:
        raise NotNow("there is no ruling to undo")
    before = table.standing
    table.ledger.record(Undone())
    if table.standing.corrections != before.corrections:
        return  # it was a correction, and the question carries on as it was
    table.news = BuzzerNews("undo")
    if not isinstance(table.phase, Paused):
        table.carry_on(now)


def _check_not_over(table: Table) -> None:
    if table.standing.ended:
        raise NotNow("the game is over")


def _check_scored(table: Table) -> None:
    if not table.setup.is_hosted:
        raise NotNow("this game has no host, so nothing is scored")


def _why_not(table: Table, otherwise: str) -> str:
    return "the game is paused: resume it first" if isinstance(table.phase, Paused) else otherwise
