"""Who plays a game of Panic, and with which cards."""

from collections import Counter
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.game.setup import Setup, Speed, buttons_of_people
from engine.values import WIRED_BUTTONS, Button, Refused

SUITS = 4
TOP_RANK = 14
PlayingCard: TypeAlias = int
"""A rank times four, plus a suit."""


class PanicSetup(Setup, frozen=True, kw_only=True, omit_defaults=True):
    """The settings of Panic. `computers` has a speed for each seat that the box plays. `decks` are ranks, top first."""

    cards: Literal["rook", "standard"] = "rook"
    judge: Literal["table", "host", "typed", "voice"] = "table"  # nothing is judged, but a kiosk waits for a host
    follow_suit: bool = False
    computers: tuple[Speed | None, ...] = ()
    flip_ms: Annotated[int, Meta(ge=300, le=10_000)] = 1200
    freeze_ms: Annotated[int, Meta(ge=0, le=10_000)] = 1000
    countdown_ms: Annotated[int, Meta(ge=0, le=10_000)] = 3000
    decks: tuple[tuple[int, ...], ...] | None = None
    suits: tuple[tuple[Literal[0, 1, 2, 3], ...], ...] | None = None
    practice: bool = False
    seating: ClassVar[tuple[str, ...]] = (*Setup.seating, "computers")

    @property
    def lowest(self) -> int:
        return 1 if self.cards == "rook" else 2

    @property
    def is_hosted(self) -> bool:
        return self.judge == "host"

    def rematch(self) -> Self:
        return replace(super().rematch(), decks=None, suits=None, practice=False)

    def speed_of(self, seat: int) -> Speed | None:
        return self.computers[seat] if self.computers else None

    def seat_buttons(self) -> tuple[Button | None, ...]:
        return buttons_of_people(super().seat_buttons(), self.computers)

    def whole_deck(self) -> list[PlayingCard]:
        return list(range(self.lowest * SUITS, (TOP_RANK + 1) * SUITS))

    def dealt_decks(self) -> tuple[tuple[PlayingCard, ...], ...]:
        if self.decks is None:
            deck = self.whole_deck()
            return tuple(tuple(self.chance("deck", seat).sample(deck, len(deck))) for seat in range(len(self.players)))
        suits = self.suits or [[ranks[:n].count(rank) for n, rank in enumerate(ranks)] for ranks in self.decks]
        return tuple(
            tuple(rank * SUITS + suit for rank, suit in zip(ranks, of_deck, strict=False))
            for ranks, of_deck in zip(self.decks, suits, strict=True)
        )

    def check(self) -> None:
        self.check_players(WIRED_BUTTONS)
        self.check_one_each("computers", self.computers)
        self.check_buttons_differ()
        if self.decks is None:
            return
        if len(self.decks) != len(self.players):
            raise Refused(f"decks: expected one for each of the {len(self.players)} players, got {len(self.decks)}")
        self.check_one_each("suits", self.suits)
        whole = self.whole_deck()
        for seat, ranks in enumerate(self.decks):
            if len(ranks) != len(whole):
                raise Refused(f"decks[{seat}]: a {self.cards} deck has {len(whole)} cards, not {len(ranks)}")
            for rank, count in Counter(ranks).items():
                if not self.lowest <= rank <= TOP_RANK:
                    raise Refused(f"decks[{seat}]: ranks go from {self.lowest} to {TOP_RANK}, so {rank} is none")
                if count > SUITS:
                    raise Refused(f"decks[{seat}]: a deck has four of each rank, but this has {count} of {rank}")
        for seat, deck in enumerate(self.dealt_decks()):
            if sorted(deck) != whole:
                raise Refused(f"suits[{seat}]: each rank must come once in each suit")
