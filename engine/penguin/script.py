"""The format of a Penguin Panic scenario."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.game.commands import Words
from engine.penguin.setup import PenguinSetup
from engine.values import Value

EARLIEST_US = -700_000
Micros: TypeAlias = Annotated[int, Meta(ge=EARLIEST_US, le=600_000_000)]


class Gift(Value, frozen=True):
    to: int | None


class ScriptedRace(Value, frozen=True):
    """`presses` are seat, time and dead-heat window, for inputs with no edges. A `ruling` overrides the dictionary."""

    edges: Annotated[tuple[tuple[int, Micros, Literal[0, 1]], ...], Meta(max_length=200_000)] = ()
    presses: Annotated[
        tuple[tuple[int, Micros, Annotated[int, Meta(ge=1, le=1_000_000)]], ...], Meta(max_length=2000)
    ] = ()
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
            for field, rows in (("edges", race.edges), ("presses", race.presses)):
                for place, row in enumerate(rows):
                    self.check_seat(f"races[{number}].{field}[{place}]", row[0])
            for seat in (*race.up, *([] if race.give is None or race.give.to is None else [race.give.to])):
                self.check_seat(f"races[{number}]", seat)
