"""What every game shows to the outside. A view never holds a seed or a card that has not been turned."""

from typing import ClassVar, Literal, Self, TypeAlias, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from engine.game.characters import Look
from engine.timing.race import RaceView
from engine.values import MILLISECOND, Button, Nanos, Seat

PhaseName: TypeAlias = Literal["ready", "race", "answer", "result", "paused", "over"]
PauseCause: TypeAlias = Literal["host", "restart", "buttons", "asking"]
Topic: TypeAlias = Literal["update"]
"""What a press on the box can be asked to allow."""
CheckupStep: TypeAlias = Literal["buttons", "sound", "phone", "pin"]
Display: TypeAlias = Literal["screen", "leds"]


class PlayerView(Struct, frozen=True, kw_only=True):
    name: str
    score: int
    button: Button | None


class CrowdSeat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a crowd's `player_view` has at the least. A player alone has no `side_name`, and few are told a `place`.

    A device that may not be the player's own is told no `score`.
    """

    seat: Seat
    name: str
    score: int | None
    side: int
    side_name: str | None = None
    side_score: int | None = None
    place: int | None = None
    won: bool = False


class SidePlayer(PlayerView, frozen=True, kw_only=True):
    side: int
    state: str


class Side(Struct, frozen=True):
    """A team, or a player who is in none."""

    name: str
    score: int


class News(Struct, frozen=True):
    """What has just happened to `seats`. `points` went to the side `charged`, which may now be the `new_leader`."""

    what: Literal[
        "right", "wrong", "miss", "slap", "given", "missed", "disputed", "nobody", "skip", "heat", "rerun", "undo"
    ]
    seats: tuple[Seat, ...] = ()
    words: tuple[str, ...] = ()
    reason: str | None = None
    points: int = 0
    charged: int | None = None
    new_leader: bool = False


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


class Award(Struct, frozen=True):
    """An award. `amount` is the cards that a comeback made up, the cards of a run, or the letters of a `word`."""

    kind: Literal["comeback", "run", "word"]
    name: str
    amount: int
    word: str = ""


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
    """What every game shows. `turn` counts the openings of the buttons, and `lit` are those whose lamps are on.

    The box fills in `looks`, by seat. Once it is over it has `places`, by side. In `practice`, nothing counts.
    """

    game: str
    title: str
    phase: PhaseName
    turn: int
    claimant: Seat | None
    winners: tuple[int, ...]
    lit: tuple[Button, ...]
    paused_by: PauseCause | None
    calm: bool
    players: tuple[PlayerView, ...] = ()
    practice: bool = False
    looks: tuple[Look, ...] = ()
    places: tuple[int, ...] = ()
    awards: tuple[Award, ...] = ()
    impersonal: ClassVar[frozenset[str]] = frozenset(
        {"game", "title", "phase", "turn", "paused_by", "calm", "practice"}
    )
    """The fields that say nothing of any player. In a lesson, guests get only these, so a new field is private."""

    def without_players(self) -> Self:
        """Gives the same view with every other field empty."""
        hidden = (field for field in self.__struct_fields__ if field not in self.impersonal)
        return replace(self, **{field: _empty(getattr(self, field)) for field in hidden})

    def seen_from(self, seat: Seat) -> Self:
        """Gives the game as if the player in this seat were its only one."""
        return replace(
            self.without_players(),
            players=self.players[seat : seat + 1],
            looks=self.looks[seat : seat + 1],
            claimant=0 if self.claimant == seat else None,
        )


class RaceGameView(GameView, frozen=True, kw_only=True):
    """The view of a game that sides play against a clock. In a `lesson`, no child is named for a miss."""

    players: tuple[SidePlayer, ...]
    sides: tuple[Side, ...]
    clock: ClockView | None
    news: News | None
    lesson: bool
    race: RaceView | None = None
    records: tuple[Record, ...] = ()
    impersonal: ClassVar[frozenset[str]] = GameView.impersonal | {"clock", "lesson"}

    def seen_from(self, seat: Seat) -> Self:
        own = self.players[seat]
        return replace(
            super().seen_from(seat),
            players=(replace(own, side=0),),
            sides=(self.sides[own.side],),
            winners=(0,) if own.side in self.winners else (),
        )


class RaceHostView(TypedDict):
    """What the host of a race sees, which has the times of a calm game too."""

    can_undo: bool
    race: RaceView | None


def _empty(value: object) -> object:
    return type(value)() if isinstance(value, tuple | bool) else None


class LobbySeat(Struct, frozen=True):
    """A seat in the lobby. `team` is the chosen game's for it, and a phone is `asleep` while its seat waits."""

    button: Button
    name: str
    seated: bool
    look: Look = 0
    team: int | None = None
    asleep: bool = False


class LobbyView(Struct, frozen=True):
    """The lobby. Slaps of the `choosers` change the game and its length, and `holding` is about to start it.

    `modes` are the menu's titles, and `mode_ids` their ids. `held` is true once that press is too long for a slap.
    `latest` is what changed last, and `newest` is whose penguin called, if that was the last sound.
    It `waits_for_teacher` while only pupils' phones are seated, and may not work it.
    """

    seats: tuple[LobbySeat, ...]
    modes: tuple[str, ...]
    mode: str
    lengths: tuple[int, ...]
    length: int
    choosers: tuple[Button, ...]
    holding: Button | None
    needs: int
    newest: Button | None = None
    mode_ids: tuple[str, ...] = ()
    mode_id: str = ""
    uses_length: bool = True
    held: bool = False
    latest: Literal["seat", "mode", "length"] | None = None
    waits_for_teacher: bool = False


class BestOfDay(Struct, frozen=True):
    kind: str
    name: str
    amount: int


class LeagueRow(Struct, frozen=True, omit_defaults=True):
    name: str
    look: Look
    points: int
    wins: int
    pupil: int | None = None


class SeatingView(Struct, frozen=True):
    """Who may come and go during a game, and on its podium who is in the next.

    A slap of a `free` button takes a seat: in this game if it is `open`, and otherwise among those `waiting` for the
    next, of whom so many more are `unnamed`. A player who holds is `leaving`, and anyone else is `stopping` the game.
    """

    free: tuple[Button, ...] = ()
    open: bool = False
    waiting: tuple[LobbySeat, ...] = ()
    unnamed: int = 0
    leaving: Seat | None = None
    stopping: bool = False
    seats_latecomers: bool = False
    """Whether the box seats latecomers, which it does not while a host decides who plays."""


class QuestionView(Struct, frozen=True):
    """The choice of carrying on or a new game. A slap changes `new_game`, and a button that is `held` takes it."""

    new_game: bool
    held: bool
    joined: int = 0
    """Counts those who have slapped to join, where a first slap does that."""


class Notice(Struct, frozen=True):
    """A notice that covers all else. With a `clock`, it asks for a press on the box. `subject` is a version."""

    kind: Topic | Literal["updating"]
    subject: str = ""
    clock: ClockView | None = None


class CheckupView(Struct, frozen=True, kw_only=True):
    """The first-run check. `found` are the buttons that have been slapped, in order; the lobby has their penguins.

    `held` is true once a press is too long for a slap, and `faults` are those that spoil this step.
    `pin_on` says where the PIN is on show: it is never in a view. `clock` runs while it is offered or shown.
    """

    step: CheckupStep
    steps: tuple[CheckupStep, ...]
    found: tuple[Button, ...]
    held: bool
    can_go_on: bool
    faults: tuple[str, ...]
    pin_on: Display | None
    sounds: int
    """Counts the sounds that it has made, so that the screen can move with each."""
    clock: ClockView | None


class PhotoFinish(TypedDict):
    race: RaceView
    players: tuple[str, ...]


class BoxView(Struct, frozen=True, kw_only=True, tag="state"):
    """All that a screen of the box's may know. `stage` changes with each game and each race.

    `volume` is from 0 to 100, after quiet hours and calm mode. `spotlight` is a photo finish that the host put up.
    `again` is true while a slap would start a rematch, and `podium_open` while a hold would open the lobby.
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
    podium_open: bool = False
    door: SeatingView | None = None
    question: QuestionView | None = None
    league: tuple[LeagueRow, ...] = ()
    league_games: int = 0
    picks: bool = False
    """A lesson is on in which each pupil picks their own name on a phone."""
    notice: Notice | None = None
    checkup: CheckupView | None = None
    checking: bool = False
    """A touch is waiting for a slow phone's word that it was not first."""
    unplugged: tuple[Button, ...] = ()
    """The game's USB buttons that are not plugged in."""
    has_pupils: bool = False
    """Hosts and the box's screens then see more than anyone else does."""

    @property
    def lit(self) -> tuple[Button, ...]:
        """The buttons whose lamps are on."""
        if self.game:
            return self.game.lit
        if self.checkup:
            return self.checkup.found
        return tuple(seat.button for seat in self.lobby.seats if seat.seated) if self.lobby else ()
