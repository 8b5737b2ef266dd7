"""What a game is started with. The box learns all that it needs about a game's settings from these members."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from random import Random
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.values import FIRST_USB, WIRED_BUTTONS, Button, Name, Refused, Seat, StoredId, Value, check_name
from engine.wording import say

Speed: TypeAlias = Literal["slow", "steady", "quick"]
"""How quick a computer player is."""
Inputs: TypeAlias = Literal["buttons", "devices", "none"]


class Equipment(Value, frozen=True):
    """What one box's hardware asks of a game. `longest_word` is what fits on its LED display, if it has one."""

    dead_heat_us: int
    longest_word: int | None


class Lesson(Value, frozen=True):
    """The stored class that plays a game, and the pupil in each seat."""

    class_id: int
    pupils: tuple[int | None, ...]


@cache
def _each_alone(seats: int) -> tuple[tuple[Seat, ...], ...]:
    return tuple((seat,) for seat in range(seats))


def buttons_of_people(
    buttons: tuple[Button | None, ...], computers: Sequence[Speed | None]
) -> tuple[Button | None, ...]:
    """Returns the buttons by seat, with none for a computer player."""
    return tuple(None if computers and computers[seat] else button for seat, button in enumerate(buttons))


class Setup(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What every game is started with. `buttons` has each seat's button; by default, seat 0 has button 0."""

    game: str
    players: tuple[Name, ...]
    buttons: tuple[Button | None, ...] | None = None
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | None = None
    calm: bool = False
    note: Annotated[str, Meta(max_length=2000)] = ""
    pupils: tuple[StoredId | None, ...] = ()
    """Which pupil of a stored class has each seat, in a lesson or a party. It is empty if none has any."""
    seating: ClassVar[tuple[str, ...]] = ("players", "buttons", "pupils")
    """The settings that depend on who is playing."""
    unrecorded: ClassVar[Mapping[str, object]] = {}
    """What a stored game or a scenario that lacks one of these settings was played with, where a new game differs."""

    @property
    def mode_id(self) -> str:
        """The entry in the lobby's menu that is most like it."""
        return self.game

    @property
    def title(self) -> str:
        return say(f"{self.mode_id}.title")

    @property
    def title_in_history(self) -> str:
        return self.title

    @property
    def sides(self) -> tuple[tuple[Seat, ...], ...]:
        """The seats that score together."""
        return _each_alone(len(self.players))

    @property
    def is_scored(self) -> bool:
        return True

    @property
    def side_names(self) -> tuple[str, ...]:
        return self.players

    @property
    def is_hosted(self) -> bool:
        """Says whether a host runs it. A host may talk for minutes, so a kiosk does not clear such a game away."""
        return False

    @property
    def inputs(self) -> Inputs:
        """What a class plays it with: a button for each team, a device for each pupil, or nothing."""
        return "buttons"

    @property
    def uses_microphone(self) -> bool:
        return False

    @property
    def refuses_rude_names(self) -> bool:
        return False

    @property
    def lesson(self) -> Lesson | None:
        return None

    @property
    def has_pupils(self) -> bool:
        return self.lesson is not None or any(self.pupils)

    def side_of(self, seat: Seat) -> int:
        return seat

    def seat_buttons(self) -> tuple[Button | None, ...]:
        return self.buttons or tuple(range(len(self.players)))

    def fitted(self, equipment: Equipment, given: Collection[str]) -> Self:
        """Returns this setup as one box can play it. `given` names the settings that someone chose."""
        return self

    def rematch(self) -> Self:
        """Returns the same people and rules, with nothing that was dealt and no practice."""
        return replace(self, seed=None)

    def without_players(self, seats: Collection[Seat]) -> Self:
        """Gives the same game with no trace of who sat in these seats."""
        return replace(
            self,
            players=tuple(say("name.removed") if seat in seats else name for seat, name in enumerate(self.players)),
            pupils=tuple(None if seat in seats else pupil for seat, pupil in enumerate(self.pupils)),
        )

    def with_pupils_at(self, seats: Mapping[Seat, int]) -> Self:
        known = dict(enumerate(self.pupils)) | dict(seats)
        return replace(self, pupils=tuple(map(known.get, range(len(self.players))))) if seats else self

    def with_pupils_called(self, names: Mapping[int, str]) -> Self:
        renamed = {seat: names[pupil] for seat, pupil in enumerate(self.pupils) if pupil is not None and pupil in names}
        return replace(self, players=tuple(renamed.get(seat, name) for seat, name in enumerate(self.players)))

    def check(self) -> None:
        """Refuses what the types alone cannot."""
        self.check_players(WIRED_BUTTONS)
        self.check_buttons_differ()

    def check_buttons_differ(self) -> None:
        """Refuses a button that two sides share."""
        buttons = self.seat_buttons()
        owners: dict[Button, int] = {}
        for seat, side in sorted((seat, side) for side, seats in enumerate(self.sides) for seat in seats):
            if (button := buttons[seat]) is not None and owners.setdefault(button, side) != side:
                raise Refused(f"buttons[{seat}]: button {button} is used twice")

    def check_players(self, most: int, fewest: int = 2) -> None:
        if not fewest <= len(self.players) <= most:
            raise Refused(f"players: this game takes {fewest} to {most} players, not {len(self.players)}")
        for seat, name in enumerate(self.players):
            check_name(name, f"players[{seat}]")
        self.check_one_each("buttons", self.buttons)
        self.check_one_each("pupils", self.pupils)
        for seat, button in enumerate(self.buttons or ()):
            if button is not None and not (0 <= button < WIRED_BUTTONS or FIRST_USB <= button < 2**31):
                raise Refused(f"buttons[{seat}]: there is no button {button}")

    def check_one_each(self, field: str, values: Sequence[object] | None) -> None:
        if values and len(values) != len(self.players):
            raise Refused(f"{field}: expected one for each of the {len(self.players)} players, got {len(values)}")

    def check_seat(self, field: str, seat: int) -> None:
        if not 0 <= seat < len(self.players):
            raise Refused(f"{field}: unknown seat {seat}; the seats are 0 to {len(self.players) - 1}")

    def chance(self, *purpose: object) -> Random:
        """Returns a stream of chance for one purpose, so that a resumed game draws what it would have drawn."""
        return Random(":".join(map(str, (self.seed or 0, *purpose))))
