"""The settings of any game of cards: which are dealt, who turns them, and how answers are judged."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.game.setup import Equipment
from engine.game.teams import TeamSetup
from engine.questions.cards import LONGEST_CARD_WORD, MOST_CARDS, Card, Clocks, Ice, Mix, WordCard
from engine.questions.wording import say
from engine.values import Refused
from engine.words.demand import Demand
from engine.words.lists import LONGEST_CLUE, LONGEST_ENTRY, MOST_CLUES, Clues, WordList, clues_in
from engine.words.phonics import PRESETS, label, parse_sounds

Pile: TypeAlias = Annotated[tuple[Card, ...], Meta(min_length=1, max_length=MOST_CARDS)]
_LONGEST_TOPIC = 80


class CardSetup(TeamSetup, frozen=True, kw_only=True, omit_defaults=True):
    """The settings of a game of cards, which docs/reference/rules.md describes."""

    judge: Literal["table", "host", "typed", "voice"] = "table"
    flip: Literal["box", "host", "players"] = "box"
    hints: bool = False
    family: bool = True
    other_forms: bool = True
    repeat_begins: bool = False
    clocks: Clocks = Clocks()
    mix: Mix = Mix()
    length: Annotated[int, Meta(ge=1, le=MOST_CARDS)] | None = None
    minutes: Annotated[int, Meta(ge=1, le=240)] | None = None
    letters: Annotated[str, Meta(max_length=80)] = ""
    longest_word: Annotated[int, Meta(ge=3, le=LONGEST_CARD_WORD)] = 14
    card_words: WordList = ()
    only_words: WordList = ()
    extra_words: WordList = ()
    deck: Pile | None = None
    ice: Annotated[tuple[Ice, ...], Meta(max_length=MOST_CARDS)] = ()
    later_piles: Annotated[tuple[Pile, ...], Meta(max_length=200)] = ()
    clues: Clues = {}
    clue_way: Literal["clue", "word", "both"] = "clue"
    accents: bool = True
    sounds: str = ""
    phonics: str = ""
    lower_case: bool = False
    topic: Annotated[str, Meta(max_length=_LONGEST_TOPIC)] = ""
    keeps_thin_pairs: ClassVar[bool] = False
    """Whether an Ice Breaker with few answers stays in, as a scenario's answers were written for it."""
    unrecorded: ClassVar[Mapping[str, object]] = {"family": False, "accents": False}

    @property
    def title_in_history(self) -> str:
        """The title with what was taught, so that one lesson can be told from another."""
        preset = PRESETS.get(self.phonics)
        sounds = preset.title if preset else ", ".join(map(label, self.asked_sounds()))
        topic = self.topic or sounds or (say("topic.clues") if self.clues else "")
        if not topic and self.class_id:
            letters = ", ".join(sorted(set(filter(str.isalpha, self.letters.upper()))))
            topic = say("topic.letters", letters=letters) if letters else say("topic.deck")
        return say("topic.title", title=self.title, topic=topic[:_LONGEST_TOPIC]) if topic else self.title

    @property
    def is_hosted(self) -> bool:
        return "host" in (self.judge, self.flip)

    def asked_sounds(self) -> tuple[Demand, ...]:
        preset = PRESETS.get(self.phonics)
        typed = parse_sounds(self.sounds) if self.sounds else ()
        return tuple(dict.fromkeys((*parse_sounds(preset.sounds), *typed))) if preset else typed

    def fitted(self, equipment: Equipment, given: Collection[str]) -> Self:
        setup = super().fitted(equipment, given)
        if re.search(r"-|[A-Za-z]{2}|[^\W\d_A-Za-z]", self.letters):
            setup = replace(setup, letters="", sounds=f"{self.letters}, {self.sounds}")
        if self.phonics and "lower_case" not in given:
            setup = replace(setup, lower_case=True)
        if equipment.longest_word is None:
            return setup
        longest = min(self.longest_word, equipment.longest_word)
        for place, card in enumerate(self.deck or ()):
            if isinstance(card, WordCard) and len(card.word) > longest:
                raise Refused(f"deck[{place}].word: the LED display has room for {longest} letters")
        return replace(setup, longest_word=longest)

    def rematch(self) -> Self:
        return replace(super().rematch(), deck=None, ice=(), later_piles=())

    def check_cards(self) -> None:
        self._check_teaching()
        piles = {"deck": self.deck or (), **{f"later_piles[{n}]": pile for n, pile in enumerate(self.later_piles)}}
        for field, pile in piles.items():
            for place, card in enumerate(pile):
                card.check(f"{field}[{place}]")
        for place, ice in enumerate(self.ice):
            if ice.red.lower() == ice.blue.lower():
                raise Refused(f"ice[{place}]: the red and blue letters must differ")

    def _check_teaching(self) -> None:
        if not re.fullmatch("[A-Za-z, ]*", self.letters):
            raise Refused('letters: give letters from A to Z, as in "s, t"')
        if self.phonics and self.phonics not in PRESETS:
            raise Refused(f"phonics: expected one of {', '.join(PRESETS)}")
        self.asked_sounds()
        for entry, clue in self.clues.items():
            if len(entry) > LONGEST_ENTRY:
                raise Refused(f'clues: the answer "{entry[:20]}…" is longer than {LONGEST_ENTRY} characters')
            if len(lines := clues_in(clue)) > MOST_CLUES:
                raise Refused(f'clues: "{entry}" has more than {MOST_CLUES} clues')
            if any(len(line) > LONGEST_CLUE for line in lines):
                raise Refused(f'clues: the clue for "{entry}" is longer than {LONGEST_CLUE} characters')
