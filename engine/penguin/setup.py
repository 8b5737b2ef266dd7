"""Who plays a game of Penguin Panic, and by which settings."""

from collections.abc import Collection
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.game.setup import Equipment, Speed
from engine.game.teams import TeamSetup
from engine.penguin.cards import LONGEST_CARD_WORD, MOST_CARDS, Card, Ice, Mix, WordCard
from engine.penguin.clocks import Clocks
from engine.penguin.wording import say
from engine.values import Button, Index, Refused, Seat
from engine.words.lists import WordList

Variant: TypeAlias = Literal["classic", "teams", "head-to-head", "elimination"]
Pile: TypeAlias = Annotated[tuple[Card, ...], Meta(min_length=1, max_length=MOST_CARDS)]


class PenguinSetup(TeamSetup, frozen=True, kw_only=True, omit_defaults=True):
    """docs/rules.md describes each setting."""

    variant: Variant = "classic"
    judge: Literal["table", "host", "typed", "voice"] = "table"
    flip: Literal["box", "host", "players"] = "box"
    starter: Index = 0
    hints: bool = False
    family: bool = False
    other_forms: bool = True
    repeat_begins: bool = False
    clocks: Clocks = Clocks()
    mix: Mix = Mix()
    length: Annotated[int, Meta(ge=1, le=MOST_CARDS)] | None = None
    minutes: Annotated[int, Meta(ge=1, le=240)] | None = None
    tie_cards: Annotated[int, Meta(ge=1, le=20)] = 5
    penalty_limit: Annotated[int, Meta(ge=1, le=30)] = 9
    letters: Annotated[str, Meta(pattern=r"^[A-Za-z, ]*\Z", max_length=80)] = ""
    longest_word: Annotated[int, Meta(ge=3, le=LONGEST_CARD_WORD)] = 14
    card_words: WordList = ()
    only_words: WordList = ()
    extra_words: WordList = ()
    deck: Pile | None = None
    ice: Annotated[tuple[Ice, ...], Meta(max_length=MOST_CARDS)] = ()
    later_piles: Annotated[tuple[Pile, ...], Meta(max_length=200)] = ()
    objections: Literal["half", "any"] = "half"
    result_in_wait: bool = False
    practice: bool = False
    computers: tuple[Speed | None, ...] = ()
    seating: ClassVar[tuple[str, ...]] = (*TeamSetup.seating, "starter", "computers")

    @property
    def mode_id(self) -> str:
        return f"penguin.{self.variant}"

    @property
    def title(self) -> str:
        return say(f"{self.variant}.title")

    @property
    def is_hosted(self) -> bool:
        return "host" in (self.judge, self.flip)

    @property
    def uses_microphone(self) -> bool:
        return self.judge == "voice"

    @property
    def refuses_rude_names(self) -> bool:
        return self.family

    def fitted(self, equipment: Equipment, given: Collection[str]) -> Self:
        setup = super().fitted(equipment, given)
        if equipment.longest_word is None:
            return setup
        longest = min(self.longest_word, equipment.longest_word)
        for place, card in enumerate(self.deck or ()):
            if isinstance(card, WordCard) and len(card.word) > longest:
                raise Refused(f"deck[{place}].word: the LED display has room for {longest} letters")
        return replace(setup, longest_word=longest)

    def rematch(self) -> Self:
        again = replace(super().rematch(), deck=None, ice=(), later_piles=(), practice=False)
        if self.judge == "host":
            again = replace(again, judge="table", objections="any", result_in_wait=True)
        return replace(again, flip="box") if self.flip == "host" else again

    def speed_of(self, seat: Seat) -> Speed | None:
        return self.computers[seat] if self.computers else None

    def seat_buttons(self) -> tuple[Button | None, ...]:
        return tuple(None if self.speed_of(seat) else button for seat, button in enumerate(super().seat_buttons()))

    def with_player(self, name: str, button: Button) -> Self:
        return replace(super().with_player(name, button), computers=self.computers and (*self.computers, None))

    def check(self) -> None:
        if self.variant != "teams" and (self.teams or self.team_names):
            raise Refused('teams: only the variant "teams" has teams')
        self.check_one_each("computers", self.computers)
        self.check_one_each("buttons", self.buttons)
        against_the_clock = self.variant == "classic" and self.minutes is not None
        self.check_sides(in_teams=self.variant == "teams", fewest=1 if against_the_clock else 2)
        self.check_seat("starter", self.starter)
        self.clocks.check()
        piles = {"deck": self.deck or (), **{f"later_piles[{n}]": pile for n, pile in enumerate(self.later_piles)}}
        for field, pile in piles.items():
            for place, card in enumerate(pile):
                card.check(f"{field}[{place}]")
        for place, ice in enumerate(self.ice):
            if ice.red.lower() == ice.blue.lower():
                raise Refused(f"ice[{place}]: the red and blue letters must differ")
