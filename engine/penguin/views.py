"""What the outside sees of a game of Penguin Panic."""

from typing import Literal

from msgspec import Struct

from engine.game.views import GameView, PlayerView, Record
from engine.penguin.cards import Card, Colour, Ice
from engine.values import Seat
from engine.words.demand import Demand


class Timing(Struct, frozen=True, array_like=True):
    """One press, in microseconds from the reveal. It was `fair`, a false start, or made while locked out."""

    seat: Seat
    us: int
    standing: Literal["fair", "early", "locked"]
    window_us: int


class RaceView(Struct, frozen=True):
    """A race for the photo finish. `margin_us` is the claimant's lead, with handicaps."""

    turn: int
    first: tuple[Seat, ...]
    timings: tuple[Timing, ...]
    reaction_us: int | None
    margin_us: int | None


class PenguinPlayer(PlayerView, frozen=True, kw_only=True, omit_defaults=True):
    side: int
    state: Literal["playing", "watching", "missed", "early", "out"]
    role: Literal["head", "challenger"] | None = None
    handicap_ms: int = 0


class SideView(Struct, frozen=True):
    """A team or a lone player, with whoever is `up` for it."""

    name: str
    score: int
    up: Seat
    tie_score: int | None


class News(Struct, frozen=True):
    """Why the card is coming back, or how it ended."""

    what: Literal["miss", "heat", "rerun", "undo", "right", "slap", "given", "missed", "nobody", "skip"]
    seats: tuple[Seat, ...] = ()
    words: tuple[str, ...] = ()
    reason: str | None = None
    points: int = 0
    charged: int | None = None


class AnswerView(Struct, frozen=True):
    """`stands` is what happens unless `needed` buttons are held down; `objections` of them have been."""

    words: tuple[str, ...]
    verdict: str | None
    reason: str | None
    listening: bool
    stands: Literal["right", "wrong"] | None
    objections: int
    needed: int


class ClockView(Struct, frozen=True):
    left_ms: int
    whole_ms: int


class PenguinView(GameView, frozen=True, kw_only=True):
    variant: str
    judge: str
    card: Card | None
    circle: Colour | None
    demand: Demand | None
    ice: Ice | None
    new_kind: bool
    repeat_begins: bool
    players: tuple[PenguinPlayer, ...]
    sides: tuple[SideView, ...]
    penalty_limit: int | None
    played: int
    left: int
    tie_break: bool
    minutes_left: int | None
    flipper: Seat | Literal["host"] | None
    clock: ClockView | None
    answer: AnswerView | None
    news: News | None
    race: RaceView | None
    records: tuple[Record, ...]
    used: tuple[str, ...]
