"""The format of a Penguin Panic scenario."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from engine.game.commands import Words
from engine.penguin.setup import PenguinSetup
from engine.timing.script import RaceInputs
from engine.values import Index, Refused, Value


class Gift(Value, frozen=True):
    """With `side`, that team scores, whichever the player is in by the end."""

    to: int | None
    side: Index | None = None


class ScriptedRace(RaceInputs, frozen=True):
    """A `ruling` overrides the dictionary. `playing` names who plays the card, where people came and went."""

    say: Words | None = None
    ruling: Literal["right", "wrong", "skip"] | None = None
    give: Gift | None = None
    up: tuple[int, ...] = ()
    playing: tuple[int, ...] = ()


class Scenario(PenguinSetup, frozen=True, kw_only=True):
    """Each of `rescored` has a number of cards played, a seat, and its score from then on.

    Each of `removed` has a number of cards played, and a seat that cannot win from then on.
    """

    rescored: Annotated[tuple[tuple[Index, Index, Index], ...], Meta(max_length=1000)] = ()
    removed: Annotated[tuple[tuple[Index, Index], ...], Meta(max_length=1000)] = ()
    races: Annotated[tuple[ScriptedRace, ...], Meta(max_length=20_000)] = ()
    ended: bool = False
    allows_empty_teams: ClassVar[bool] = True
    keeps_thin_pairs: ClassVar[bool] = True
    """Its answers were written for the Ice Breakers that its seed draws, whatever the dictionary thinks of them."""

    def check(self) -> None:
        super().check()
        for number, (_, seat, _) in enumerate(self.rescored):
            self.check_seat(f"rescored[{number}]", seat)
            if self.variant != "elimination":
                raise Refused('rescored: only the variant "elimination" has it')
        for number, (_, seat) in enumerate(self.removed):
            self.check_seat(f"removed[{number}]", seat)
        for number, race in enumerate(self.races):
            race.check_seats(f"races[{number}]", self.check_seat)
            if race.give and (race.give.side or 0) >= len(self.sides):
                raise Refused(f"races[{number}].give.side: unknown side {race.give.side}")
            if race.playing and self.variant in ("head-to-head", "elimination") and len({*race.playing}) < 2:
                raise Refused(f"races[{number}].playing: a duel takes two")
            for seat in (
                *race.up,
                *race.playing,
                *([] if race.give is None or race.give.to is None else [race.give.to]),
            ):
                self.check_seat(f"races[{number}]", seat)
