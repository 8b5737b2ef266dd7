"""What the outside sees of a game of Everyone."""

from typing import ClassVar, Literal, TypedDict

from msgspec import Struct

from engine.game.views import CrowdSeat
from engine.penguin.views import CardStory, PenguinHostView, PenguinView
from engine.questions.cards import Card
from engine.values import Seat


class Found(Struct, frozen=True):
    word: str
    count: int


class EveryoneView(PenguinView, frozen=True, kw_only=True):
    """Of those `here`, so many have `answered`, rightly or not. Once the card has ended, it has the words `found`.

    There were `found_more` than are listed. On slates, the sides that are `marked` were right. The `claimant`
    is the earliest who was right. If nobody was, there are `examples`. A small party `ranks_all` its players.
    Only the sides that are `ranked` may be shown in order, best first.
    """

    slates: bool
    teams: bool
    here: int = 0
    answered: int = 0
    found: tuple[Found, ...] = ()
    found_more: int = 0
    marked: tuple[int, ...] = ()
    examples: tuple[str, ...] = ()
    ranks_all: bool = False
    ranked: tuple[int, ...] = ()
    impersonal: ClassVar[frozenset[str]] = PenguinView.impersonal | {"slates", "teams"}


class OwnView(CrowdSeat, frozen=True, kw_only=True, omit_defaults=True):
    """Told to one phone. A rejected answer has its `reason`, its `ms`, and unless on a clue the `word` at fault.

    `points` are those of the card that has just ended. Only those in the upper half are told their `place`.
    A player who is `spent` has no tries left.
    """

    state: Literal["open", "right", "wrong", "waits", "spent", "watching", "away", "left"]
    reason: str | None = None
    word: str = ""
    ms: int | None = None
    points: int = 0
    first: bool = False


class Doubt(TypedDict):
    """An answer that the host can accept, and who gave it."""

    word: str
    reason: str | None
    seats: list[Seat]


class Stuck(TypedDict):
    """Someone who is not right yet, with their last answer."""

    seat: Seat
    tries: int
    words: tuple[str, ...]
    reason: str | None


class HostSheet(TypedDict):
    """`number` names the card in a command. `slates` are the sides that wrote on it, with the names that they had."""

    number: int
    card: Card
    face: str | None
    in_play: bool
    right: int
    playing: int
    stuck: list[Stuck]
    doubts: list[Doubt]
    accepted: list[str]
    slates: list[tuple[int, str]]
    marked: tuple[int, ...] | None


class Undoing(TypedDict):
    """What Undo would take back, on which `card`, and how many players' `answers` would be lost with it."""

    what: Literal["accept", "card", "skip", "marks", "correction", "end"]
    card: int | None
    word: str
    answers: int


class EveryoneHostView(PenguinHostView):
    """`sheets` has the card in play, if there is one, and then the last that was played.

    `ticked` slates have yet to be marked. The box has paused the lesson if so many cards ran `unattended`.
    """

    sheets: list[HostSheet]
    undo: Undoing | None
    ticked: list[int]
    unattended: int


class EveryoneStory(CardStory):
    right: list[Seat]
    found: tuple[Found, ...]
    marked: tuple[int, ...] | None
