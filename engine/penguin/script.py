"""The format of a Penguin Panic scenario."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.game.commands import Words
from engine.penguin.setup import PenguinSetup
from engine.timing.script import RaceInputs
from engine.values import Value


class Gift(Value, frozen=True):
    to: int | None


class ScriptedRace(RaceInputs, frozen=True):
    """A `ruling` overrides the dictionary."""

    say: Words | None = None
    ruling: Literal["right", "wrong", "skip"] | None = None
    give: Gift | None = None
    up: tuple[int, ...] = ()


class Scenario(PenguinSetup, frozen=True, kw_only=True):
    races: Annotated[tuple[ScriptedRace, ...], Meta(max_length=20_000)] = ()
    ended: bool = False

    def check(self) -> None:
        super().check()
        for number, race in enumerate(self.races):
            race.check_seats(f"races[{number}]", self.check_seat)
            for seat in (*race.up, *([] if race.give is None or race.give.to is None else [race.give.to])):
                self.check_seat(f"races[{number}]", seat)
