"""Who plays a game of Penguin Panic, and by which settings."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.game.setup import Equipment, Inputs, Speed, buttons_of_people
from engine.game.teams import MOST_TEAM_PLAYERS, TeamSetup
from engine.penguin.clocks import Clocks
from engine.penguin.wording import say
from engine.questions.cards import LONGEST_CARD_WORD, MOST_CARDS, Card, Ice, Mix, WordCard
from engine.values import Button, Index, Refused, Seat
from engine.words.demand import Demand
from engine.words.lists import LONGEST_CLUE, LONGEST_ENTRY, MOST_CLUES, Clues, WordList, clues_in
from engine.words.phonics import PRESETS, label, parse_sounds

Variant: TypeAlias = Literal["classic", "teams", "head-to-head", "elimination", "everyone"]
Pile: TypeAlias = Annotated[tuple[Card, ...], Meta(min_length=1, max_length=MOST_CARDS)]
MOST_SLATES = 40
EVERYONE: dict[str, Any] = {"judge": "typed", "clocks": {"race": 30_000, "result": 4000}}
"""That variant's own defaults. There is time for a child to type, and for the room to read what was found."""
_LONGEST_TOPIC = 80


class PenguinSetup(TeamSetup, frozen=True, kw_only=True, omit_defaults=True):
    """docs/reference/rules.md describes each setting."""

    variant: Variant = "classic"
    judge: Literal["table", "host", "typed", "voice"] = "table"
    flip: Literal["box", "host", "players"] = "box"
    starter: Index = 0
    hints: bool = False
    family: bool = True
    other_forms: bool = True
    repeat_begins: bool = False
    clocks: Clocks = Clocks()
    mix: Mix = Mix()
    length: Annotated[int, Meta(ge=1, le=MOST_CARDS)] | None = None
    minutes: Annotated[int, Meta(ge=1, le=240)] | None = None
    tie_cards: Annotated[int, Meta(ge=1, le=20)] = 5
    penalty_limit: Annotated[int, Meta(ge=1, le=30)] = 9
    letters: Annotated[str, Meta(max_length=80)] = ""
    longest_word: Annotated[int, Meta(ge=3, le=LONGEST_CARD_WORD)] = 14
    card_words: WordList = ()
    only_words: WordList = ()
    extra_words: WordList = ()
    deck: Pile | None = None
    ice: Annotated[tuple[Ice, ...], Meta(max_length=MOST_CARDS)] = ()
    later_piles: Annotated[tuple[Pile, ...], Meta(max_length=200)] = ()
    objections: Literal["half", "any"] = "any"
    result_in_wait: bool = False
    practice: bool = False
    computers: tuple[Speed | None, ...] = ()
    clues: Clues = {}
    clue_way: Literal["clue", "word", "both"] = "clue"
    accents: bool = True
    sounds: str = ""
    phonics: str = ""
    lower_case: bool = False
    topic: Annotated[str, Meta(max_length=_LONGEST_TOPIC)] = ""
    seating: ClassVar[tuple[str, ...]] = (*TeamSetup.seating, "starter", "computers")
    keeps_thin_pairs: ClassVar[bool] = False
    unrecorded: ClassVar[Mapping[str, object]] = {"objections": "half", "family": False, "accents": False}

    @property
    def mode_id(self) -> str:
        return f"penguin.{self.variant}"

    @property
    def title(self) -> str:
        return say("slates.title" if self.inputs == "none" else f"{self.variant}.title")

    @property
    def title_in_history(self) -> str:
        """With what was taught, so that one lesson can be told from another."""
        preset = PRESETS.get(self.phonics)
        sounds = preset.title if preset else ", ".join(map(label, self.asked_sounds()))
        topic = self.topic or sounds or (say("topic.clues") if self.clues else "")
        if not topic and self.class_id:
            letters = ", ".join(sorted(set(filter(str.isalpha, self.letters.upper()))))
            topic = say("topic.letters", letters=letters) if letters else say("classic.title")
        return say("topic.title", title=self.title, topic=topic[:_LONGEST_TOPIC]) if topic else self.title

    @property
    def inputs(self) -> Inputs:
        if self.variant != "everyone":
            return "buttons"
        return "none" if self.judge == "host" else "devices"

    @property
    def most_players(self) -> int:
        if self.variant != "everyone":
            return super().most_players
        return MOST_SLATES if self.inputs == "none" and not self.teams else MOST_TEAM_PLAYERS

    @property
    def is_hosted(self) -> bool:
        return "host" in (self.judge, self.flip)

    @property
    def uses_microphone(self) -> bool:
        return self.judge == "voice"

    @property
    def refuses_rude_names(self) -> bool:
        return self.family or self.variant == "everyone"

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
        if self.variant == "everyone":
            usual = {**EVERYONE, "clocks": Clocks(**EVERYONE["clocks"])}
            setup = replace(setup, **{name: value for name, value in usual.items() if name not in given})
        if equipment.longest_word is None:
            return setup
        longest = min(self.longest_word, equipment.longest_word)
        for place, card in enumerate(self.deck or ()):
            if isinstance(card, WordCard) and len(card.word) > longest:
                raise Refused(f"deck[{place}].word: the LED display has room for {longest} letters")
        return replace(setup, longest_word=longest)

    def rematch(self) -> Self:
        return replace(super().rematch(), deck=None, ice=(), later_piles=(), practice=False)

    def speed_of(self, seat: Seat) -> Speed | None:
        return self.computers[seat] if self.computers else None

    def seat_buttons(self) -> tuple[Button | None, ...]:
        if self.inputs == "none" or (self.inputs == "devices" and not self.buttons):
            return (None,) * len(self.players)
        return buttons_of_people(super().seat_buttons(), self.computers)

    def with_player(self, name: str, button: Button) -> Self:
        return replace(super().with_player(name, button), computers=self.computers and (*self.computers, None))

    def check(self) -> None:
        in_teams = self.variant == "teams" or bool(self.teams or self.team_names)
        if in_teams and self.variant not in ("teams", "everyone"):
            raise Refused('teams: only the variant "teams" has teams, or "everyone"')
        self.check_one_each("computers", self.computers)
        self.check_one_each("buttons", self.buttons)
        against_the_clock = self.variant == "classic" and self.minutes is not None
        self.check_sides(in_teams, fewest=1 if against_the_clock or self.variant == "everyone" else 2)
        if self.variant == "everyone":
            self._check_everyone()
        self._check_teaching()
        self.check_seat("starter", self.starter)
        self.clocks.check()
        piles = {"deck": self.deck or (), **{f"later_piles[{n}]": pile for n, pile in enumerate(self.later_piles)}}
        for field, pile in piles.items():
            for place, card in enumerate(pile):
                card.check(f"{field}[{place}]")
        for place, ice in enumerate(self.ice):
            if ice.red.lower() == ice.blue.lower():
                raise Refused(f"ice[{place}]: the red and blue letters must differ")

    def _check_everyone(self) -> None:
        if self.judge not in ("typed", "host"):
            raise Refused('judge: Everyone takes "typed", with a device each, or "host", with slates')
        if self.flip == "players":
            raise Refused('flip: in Everyone the "box" or the "host" turns the cards')
        if any(self.computers):
            raise Refused("computers: Everyone has none")
        seats: dict[Button | None, Seat] = {}
        for seat, button in enumerate(self.seat_buttons()):
            if button is not None and seats.setdefault(button, seat) != seat:
                raise Refused(f"buttons[{seat}]: button {button} is used twice")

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
