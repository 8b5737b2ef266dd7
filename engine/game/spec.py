"""The protocol through which the box knows a game."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Protocol

from msgspec import Meta, Struct

from engine.game.commands import Command
from engine.game.views import GameView, PauseCause, Summary
from engine.timing.arbiter import Timed
from engine.timing.signals import Edge
from engine.values import FIRST_PHONE, WIRED_BUTTONS, Button, Name, Nanos, Refused, Value, check_name
from engine.words.hearing import Hearing, Question


class Fact(Struct, frozen=True, tag_field="is", tag=str.lower):
    """One line of a game's journal."""

    scores: ClassVar[bool] = False
    """The screen shows it only once it is stored."""
    can_wait: ClassVar[bool] = False
    """Not worth a write of its own; it goes to disk with the next."""


class Setup(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What every game is started with. `buttons` has each seat's button; by default, seat 0 has button 0."""

    game: str
    players: tuple[Name, ...]
    buttons: tuple[Button | None, ...] | None = None
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | None = None
    calm: bool = False
    note: Annotated[str, Meta(max_length=2000)] = ""

    def check_players(self, most: int) -> None:
        if not 2 <= len(self.players) <= most:
            raise Refused(f"players: this game takes 2 to {most} players, not {len(self.players)}")
        for seat, name in enumerate(self.players):
            check_name(name, f"players[{seat}]")
        self.check_one_each("buttons", self.buttons)
        for seat, button in enumerate(self.buttons or ()):
            if button is not None and not (0 <= button < WIRED_BUTTONS or FIRST_PHONE <= button < 2**31):
                raise Refused(f"buttons[{seat}]: there is no button {button}")

    def check_one_each(self, field: str, values: Sequence[object] | None) -> None:
        if values and len(values) != len(self.players):
            raise Refused(f"{field}: expected one for each of the {len(self.players)} players, got {len(values)}")

    def check_seat(self, field: str, seat: int) -> None:
        if not 0 <= seat < len(self.players):
            raise Refused(f"{field}: unknown seat {seat}; the seats are 0 to {len(self.players) - 1}")

    def chance(self, *purpose: object) -> Random:
        """Each use of chance has a stream of its own, so that a resumed game draws what it would have drawn."""
        return Random(":".join(map(str, (self.seed or 0, *purpose))))


class Game(Timed, Protocol):
    """A running game. It appends what it decides to `journal`, from which the same game can be opened again."""

    @property
    def setup(self) -> Setup: ...

    @property
    def buttons(self) -> tuple[Button | None, ...]: ...

    @property
    def journal(self) -> Sequence[Fact]: ...

    def prepare(self) -> None:
        """Deals, which may be slow or be refused. `start` does it if nobody has."""

    def start(self, now: Nanos) -> None:
        """Begins a new game. One opened from a journal waits, paused, instead."""

    def command(self, command: Command, now: Nanos) -> None: ...

    def pause(self, cause: PauseCause, now: Nanos) -> None: ...

    def trace(self, edge: Edge) -> None:
        """Notes a raw edge, for the record only."""

    def shown(self, turn: int, at: Nanos) -> None:
        """People could first see this turn's card at `at`."""

    def question(self) -> Question | None:
        """The answer that the microphone should be listening for."""

    def heard(self, turn: int, hearing: Hearing, now: Nanos) -> None: ...

    def lost_events(self, now: Nanos) -> None: ...

    def set_aside(self, buttons: frozenset[Button]) -> None:
        """These buttons are out of order or out of reach, so no vote waits for them."""

    def rename(self, names: Sequence[str]) -> None: ...

    def view(self, now: Nanos) -> GameView: ...

    def host_view(self) -> object:
        """What only the host may see."""

    def whisper(self, button: Button) -> object:
        """What only the player at this button is told."""

    def summary(self) -> Summary: ...

    def story(self) -> object:
        """Everything that was decided, for the history page."""

    def scenario(self) -> dict[str, Any]:
        """The game written down, so that a replay gives the same result."""


class Plug(Struct, frozen=True):
    """A kind of game: the types of its setup and its facts, and the ways in to it."""

    setup: type[Setup]
    fact: Any
    open: Callable[[Any, Sequence[Any]], Game]
    replay: Callable[[Any], object]
    modes: dict[str, "Mode"]
    warnings: Callable[[Any], list[str]] = lambda setup: []


class Mode(Struct, frozen=True):
    """An entry in the lobby's menu: how many people it takes, and its setup for those seated."""

    fewest: int
    most: int
    fields: Callable[[list[str], list[Button], int], dict[str, Any]]
