"""What the outside sees of a game of Buzzer."""

from typing import ClassVar, Literal, Self, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from engine.buzzer.facts import Corrected
from engine.game.views import ClockView, GameView, PlayerView, Record
from engine.timing.race import RaceView
from engine.values import Seat


class BuzzerPlayer(PlayerView, frozen=True, kw_only=True):
    """In a team, `score` is what this player's own answers have added. `watching` is during others' slap-off."""

    side: int
    state: Literal["playing", "early", "missed", "watching", "away"]
    handicap_ms: int


class BuzzerSide(Struct, frozen=True):
    """A team, or a player who is in none. With a `shared` button, the box cannot tell which member pressed."""

    name: str
    score: int
    shared: bool
    removed: bool = False


class Place(Struct, frozen=True):
    """A side's first fair press, and how far it was behind the first of all. A calm game shows no times."""

    seat: Seat
    side: int
    reaction_us: int | None
    behind_us: int | None


class BuzzerNews(Struct, frozen=True):
    """What has just happened to `seats`. `points` were added to their score."""

    what: Literal["right", "wrong", "heat", "skip", "nobody", "undo", "rerun"]
    seats: tuple[Seat, ...] = ()
    points: int = 0


class BuzzerView(GameView, frozen=True, kw_only=True):
    """`question` counts from 1, and `points` and `penalty` are its own. `order` is that of the latest claim.

    In the phase `ready`, the host is to open the buttons if `waits_for_host`; otherwise the box is about to.
    """

    judge: Literal["table", "host"]
    card: None = None
    players: tuple[BuzzerPlayer, ...]
    sides: tuple[BuzzerSide, ...]
    teams: bool
    question: int
    points: int
    penalty: int
    waits_for_host: bool
    order: tuple[Place, ...]
    clock: ClockView | None
    news: BuzzerNews | None
    race: RaceView | None
    records: tuple[Record, ...]
    lesson: bool = False
    impersonal: ClassVar[frozenset[str]] = GameView.impersonal | {
        "judge", "teams", "question", "points", "penalty", "waits_for_host", "clock", "lesson",
    }  # fmt: skip

    def seen_from(self, seat: Seat) -> Self:
        own = self.players[seat]
        return replace(
            super().seen_from(seat),
            players=(replace(own, side=0),),
            sides=(self.sides[own.side],),
            winners=(0,) if own.side in self.winners else (),
        )


class BuzzerHostView(TypedDict):
    """The host sees the times of a calm game too."""

    can_undo: bool
    order: tuple[Place, ...]
    race: RaceView | None


class AttemptStory(TypedDict):
    """With no `claimant` it was a dead heat, or nobody pressed; with no `right`, nobody ruled."""

    race: RaceView
    claimant: Seat | None
    right: bool | None
    points: int


class QuestionStory(TypedDict):
    winner: Seat | None
    attempts: list[AttemptStory]


class BuzzerStory(TypedDict):
    """`side_of` has each seat's side."""

    scored: bool
    sides: tuple[BuzzerSide, ...]
    teams: bool
    side_of: list[int]
    questions: list[QuestionStory]
    corrections: tuple[Corrected, ...]
