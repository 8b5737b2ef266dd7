"""The host's commands that only Buzzer has."""

from engine.buzzer.facts import Corrected, Valued
from engine.buzzer.game import BuzzerGame
from engine.buzzer.setup import Correction, Points
from engine.game.commands import Command
from engine.values import Index, Nanos, Refused


class Worth(Command, frozen=True):
    """Sets what the question in play is worth. What is left out stays as it is."""

    points: Points | None = None
    penalty: Points | None = None

    def carry_out(self, game: BuzzerGame, now: Nanos) -> None:
        game.check_scored()
        if self.points is None and self.penalty is None:
            raise Refused("points: say what the question is worth")
        points = game.worth.points if self.points is None else self.points
        game.journal.record(Valued(points, game.worth.penalty if self.penalty is None else self.penalty))


class Correct(Command, frozen=True):
    """Adds `points` to a side: a team, or a player who is in none."""

    side: Index
    points: Correction

    def carry_out(self, game: BuzzerGame, now: Nanos) -> None:
        game.check_scored()
        if self.side >= len(game.setup.sides):
            raise Refused(f"side: unknown side {self.side}; the sides are 0 to {len(game.setup.sides) - 1}")
        game.journal.record(Corrected(self.side, self.points))
        game.events.post("rescore")
