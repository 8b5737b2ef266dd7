"""Who plays a game of Penguin Panic, and by which settings."""

from collections.abc import Collection
from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.game.setup import Equipment
from engine.game.teams import TeamSetup
from engine.penguin.cards import LONGEST_CARD_WORD, MOST_CARDS, Card, Ice, Mix, WordCard
from engine.penguin.clocks import Clocks
from engine.penguin.wording import say
from engine.values import Index, Refused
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

    @property
    def title(self) -> str:
        return say(f"{self.variant}.title")

    @property
    def is_hosted(self) -> bool:
        return self.judge == "host"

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
        return replace(super().rematch(), deck=None, ice=(), later_piles=())

    def check(self) -> None:
        if self.variant != "teams" and (self.teams or self.team_names):
            raise Refused('teams: only the variant "teams" has teams')
        self.check_sides(in_teams=self.variant == "teams")
        self.check_seat("starter", self.starter)
        self.clocks.check()
        piles = {"deck": self.deck or (), **{f"later_piles[{n}]": pile for n, pile in enumerate(self.later_piles)}}
        for field, pile in piles.items():
            for place, card in enumerate(pile):
                card.check(f"{field}[{place}]")
        for place, ice in enumerate(self.ice):
            if ice.red.lower() == ice.blue.lower():
                raise Refused(f"ice[{place}]: the red and blue letters must differ")
