"""What the outside sees of a game of Penguin Panic."""

from typing import ClassVar, Literal, Self, TypeAlias, TypedDict

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from engine.game.views import ClockView, GameView, PlayerView, Record
from engine.penguin.facts import Missed
from engine.penguin.vote import VoteStage
from engine.questions.cards import Card, Colour, Ice
from engine.timing.race import RaceView
from engine.values import Seat
from engine.words.demand import Demand

PlayerState: TypeAlias = Literal["playing", "watching", "missed", "early", "outvoted", "out", "away"]


class PenguinPlayer(PlayerView, frozen=True, kw_only=True, omit_defaults=True):
    """A team member `waits` for so many cards before being up. Someone is `away` who has left, or is passed over."""

    side: int
    state: PlayerState
    role: Literal["head", "challenger"] | None = None
    handicap_ms: int = 0
    waits: int = 0
    computer: str | None = None


class SideView(Struct, frozen=True):
    """A team or a lone player, with whoever is `up` for it. Its `streak` is the cards that it has just won in a row."""

    name: str
    score: int
    up: Seat | None
    tie_score: int | None
    streak: int = 0


class News(Struct, frozen=True):
    """Why the card is coming back, or how it ended. With `new_leader`, its winner has overtaken someone."""

    what: Literal["miss", "heat", "rerun", "undo", "right", "slap", "given", "missed", "disputed", "nobody", "skip"]
    seats: tuple[Seat, ...] = ()
    words: tuple[str, ...] = ()
    reason: str | None = None
    points: int = 0
    charged: int | None = None
    new_leader: bool = False


class AnswerView(Struct, frozen=True):
    """`stands` is what happens unless `needed` buttons are held down; `objections` of them have been.

    Nobody is asked while the `stage` is early. In `voting`, the sides `backing` what stands must be at least as many as
    those `objecting`. A claimant who is `alone` has only their own button to object with. An answer that
    `needs_backing` scores only if some side backs it.
    """

    words: tuple[str, ...]
    verdict: str | None
    reason: str | None
    listening: bool
    stands: Literal["right", "wrong"] | None
    objections: int
    needed: int
    stage: VoteStage = "open"
    backing: tuple[int, ...] = ()
    objecting: tuple[int, ...] = ()
    alone: bool = False
    needs_backing: bool = False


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
    face: str | None = None
    """What is printed on the card, or None for a penguin."""
    uses_ice: bool = False
    objections: str = "half"
    teaches: bool = False
    """The players are new to the game."""
    time_left: ClockView | None = None
    """Of a run against the clock."""
    lower_case: bool | UnsetType = UNSET
    no_circle: bool | UnsetType = UNSET
    """The game has only clues and sounds, which need neither the circle nor the Ice Breaker."""
    only_clues: bool | UnsetType = UNSET
    lesson: bool | UnsetType = UNSET
    """A class is playing, so no child is named for a miss."""
    impersonal: ClassVar[frozenset[str]] = GameView.impersonal | {
        "variant", "judge", "card", "circle", "demand", "ice", "new_kind", "repeat_begins", "penalty_limit", "played",
        "left", "tie_break", "minutes_left", "clock", "face", "uses_ice", "objections", "teaches", "time_left",
        "lower_case", "no_circle", "only_clues", "lesson",
    }  # fmt: skip

    def without_players(self) -> Self:
        news = News(self.news.what) if self.news and self.news.what in ("skip", "heat") else None
        return replace(super().without_players(), news=news, flipper="host" if self.flipper == "host" else None)

    def seen_from(self, seat: Seat) -> Self:
        own = self.players[seat]
        return replace(
            super().seen_from(seat),
            players=(replace(own, side=0),),
            sides=(replace(self.sides[own.side], up=None),),
            winners=(0,) if own.side in self.winners else (),
        )


class GivableCard(TypedDict):
    """`number` names it in a command. `winner` has it now, if it has been settled."""

    number: int
    card: Card
    face: str | None
    in_play: bool
    winner: Seat | None
    playing: tuple[Seat, ...]


class PenguinHostView(TypedDict):
    """`givable` has the card in play, if there is one, and then the last one that was settled."""

    card: Card | None
    demand: Demand | None
    examples: list[str]
    race: RaceView | None
    can_undo: bool
    teams: tuple[tuple[Seat, ...], ...]
    used: list[str]
    givable: list[GivableCard]


class RejectedAnswer(TypedDict):
    """Told to the phone that typed it. `word` is the one at fault. One that the box does not know `waits` instead."""

    rejected: str
    word: str
    waits: bool
    reason: str | None
    at: int
    penalty_ms: int


class CardStory(TypedDict):
    """One card in history."""

    card: Card
    circle: Colour
    ice: Ice
    demand: Demand | None
    tie_break: bool
    how: Literal["right", "slap", "missed", "nobody", "skip", "given"]
    playing: tuple[Seat, ...]
    winner: Seat | None
    points: int
    words: tuple[str, ...]
    misses: tuple[Missed, ...]
    races: list[RaceView]
