"""What every game shows to the outside. A view never holds a seed or a card that has not been turned."""

from typing import Literal, TypeAlias, TypedDict

from msgspec import Struct

from engine.timing.race import RaceView
from engine.values import MILLISECOND, Button, Nanos, Seat

PhaseName: TypeAlias = Literal["ready", "race", "answer", "result", "paused", "over"]
Sound: TypeAlias = Literal["seat", "turn", "slap", "right", "wrong", "false-start", "heat", "play", "win"]
PauseCause: TypeAlias = Literal["host", "restart", "buttons"]


class Cue(Struct, frozen=True):
    """The latest thing worth a sound. `count` goes up each time, so that the same sound can come twice."""

    count: int = 0
    sound: Sound | None = None

    def then(self, sound: Sound) -> "Cue":
        return Cue(self.count + 1, sound)


class PlayerView(Struct, frozen=True, kw_only=True):
    name: str
    score: int
    button: Button | None


class ClockView(Struct, frozen=True):
    left_ms: int
    whole_ms: int

    @classmethod
    def between(cls, began: Nanos, ends: Nanos, now: Nanos) -> "ClockView":
        return cls(max(0, ends - now) // MILLISECOND, (ends - began) // MILLISECOND)


class Record(Struct, frozen=True):
    """A best: microseconds for the fastest slap and the closest finish, cards for the longest streak."""

    kind: Literal["fastest", "closest", "streak"]
    seat: Seat
    amount: int


class Summary(Struct, frozen=True):
    """A game in one line of history. `sides` are its players, or its teams. Scores count only if `scored`."""

    title: str
    sides: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    finished: bool
    records: tuple[Record, ...] = ()
    scored: bool = True


class GameView(Struct, frozen=True, kw_only=True):
    """`turn` counts the times that the buttons have opened. `lit` are the buttons whose lamps are on."""

    game: str
    title: str
    phase: PhaseName
    turn: int
    claimant: Seat | None
    winners: tuple[int, ...]
    lit: tuple[Button, ...]
    cue: Cue
    paused_by: PauseCause | None
    calm: bool
    players: tuple[PlayerView, ...] = ()


class LobbySeat(Struct, frozen=True):
    button: Button
    name: str
    seated: bool


class LobbyView(Struct, frozen=True):
    """`choosers` are the buttons whose slaps change the game and its length. `holding` is about to start it.

    `modes` are the menu's titles, and `mode_ids` their ids.
    """

    seats: tuple[LobbySeat, ...]
    modes: tuple[str, ...]
    mode: str
    lengths: tuple[int, ...]
    length: int
    choosers: tuple[Button, ...]
    holding: Button | None
    needs: int
    cue: Cue
    mode_ids: tuple[str, ...] = ()
    mode_id: str = ""
    uses_length: bool = True


class BestOfDay(Struct, frozen=True):
    kind: str
    name: str
    amount: int


class PhotoFinish(TypedDict):
    race: RaceView
    players: tuple[str, ...]


class BoxView(Struct, frozen=True, kw_only=True, tag="state"):
    """All that the shared screen may know. `stage` changes with each game and each race.

    `volume` is from 0 to 100, after quiet hours and calm mode. `spotlight` is a photo finish that the host put up.
    """

    game: GameView | None = None
    lobby: LobbyView | None = None
    stage: str = ""
    attract: bool = False
    again: bool = False
    prompt: str | None = None
    faults: tuple[str, ...] = ()
    today: tuple[BestOfDay, ...] = ()
    spotlight: PhotoFinish | None = None
    microphone: bool = False
    simulated: bool = False
    volume: int = 0
    screen_sound: bool = False

    @property
    def cue(self) -> Cue:
        return self.game.cue if self.game else self.lobby.cue if self.lobby else Cue()
