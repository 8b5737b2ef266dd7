"""Who plays a game of Penguin Panic, and by which settings."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.game.spec import Setup
from engine.penguin.cards import LONGEST_CARD_WORD, Card, Ice, WordCard
from engine.values import WIRED_BUTTONS, Button, Index, Name, Refused, Seat, StoredId, Value, check_name
from engine.words.spelling import fold

MOST_CARDS = 1000
MOST_TEAM_PLAYERS = 400
MOST_LISTED_WORDS = 100_000

Variant: TypeAlias = Literal["classic", "teams", "head-to-head", "elimination"]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_CARDS)]
Millis: TypeAlias = Annotated[int, Meta(ge=0, le=120_000)]
Pile: TypeAlias = Annotated[tuple[Card, ...], Meta(min_length=1, max_length=MOST_CARDS)]
WordList: TypeAlias = Annotated[tuple[Annotated[str, Meta(max_length=60)], ...], Meta(max_length=MOST_LISTED_WORDS)]
TITLES: dict[Variant, str] = {
    "classic": "Penguin Panic",
    "teams": "Teams",
    "head-to-head": "Head to Head",
    "elimination": "Elimination",
}


class Mix(Value, frozen=True):
    word: Count = 70
    number: Count = 20
    slap: Count = 3
    repeat: Count = 3
    red_blue: Count = 2
    three_words: Count = 2


class Clocks(Value, frozen=True, omit_defaults=True):
    """Every length of time in the rules, in milliseconds."""

    shortest_wait: Millis = 800
    longest_wait: Millis = 2000
    false_start: Millis = 100
    lockout: Millis = 500
    race: Annotated[int, Meta(ge=1000, le=120_000)] = 15_000
    answer: Millis = 2000
    two_part_answer: Millis = 3000
    three_words: Millis = 5000
    objection: Millis = 3000
    overrule: Millis = 2000
    typing_penalty: Millis = 1000
    result: Millis = 2000


class PenguinSetup(Setup, frozen=True, kw_only=True, omit_defaults=True):
    """docs/rules.md describes each setting."""

    variant: Variant = "classic"
    teams: tuple[tuple[Index, ...], ...] = ()
    team_names: tuple[Name, ...] = ()
    shared_buttons: bool = False
    judge: Literal["table", "host", "typed", "voice"] = "table"
    flip: Literal["box", "host", "players"] = "box"
    starter: Index = 0
    hints: bool = False
    family: bool = False
    other_forms: bool = True
    repeat_begins: bool = False
    handicap_ms: tuple[Annotated[int, Meta(ge=0, le=5000)], ...] = ()
    dead_heat_us: Annotated[int, Meta(ge=1, le=50_000)] = 100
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
    class_id: StoredId | None = None
    pupils: tuple[StoredId | None, ...] = ()

    @property
    def sides(self) -> tuple[tuple[Seat, ...], ...]:
        """Who scores together: the teams, or each player alone."""
        return self.teams or tuple((seat,) for seat in range(len(self.players)))

    @property
    def side_names(self) -> tuple[str, ...]:
        return self.team_names or tuple(f"Team {n + 1}" for n in range(len(self.teams))) or self.players

    def side_of(self, seat: Seat) -> int:
        return next(side for side, team in enumerate(self.teams) if seat in team) if self.teams else seat

    def seat_buttons(self) -> tuple[Button | None, ...]:
        seats = range(len(self.players))
        shared = self.shared_buttons or len(seats) > WIRED_BUTTONS
        return self.buttons or tuple(self.side_of(seat) if shared else seat for seat in seats)

    def check(self) -> None:
        """Refuses what the types alone cannot."""
        self.check_players(MOST_TEAM_PLAYERS if self.variant == "teams" else WIRED_BUTTONS)
        self._check_teams()
        self.check_seat("starter", self.starter)
        self.check_one_each("handicap_ms", self.handicap_ms)
        self.check_one_each("pupils", self.pupils)
        owners: dict[Button, int] = {}
        for seat, button in enumerate(self.seat_buttons()):
            if button is not None and owners.setdefault(button, self.side_of(seat)) != self.side_of(seat):
                raise Refused(f"buttons[{seat}]: button {button} is used twice")
        if self.clocks.shortest_wait > self.clocks.longest_wait:
            raise Refused("clocks.shortest_wait: it is longer than clocks.longest_wait")
        piles = {"deck": self.deck or (), **{f"later_piles[{n}]": pile for n, pile in enumerate(self.later_piles)}}
        for field, pile in piles.items():
            for place, card in enumerate(pile):
                if isinstance(card, WordCard):
                    _check_word_card(card, f"{field}[{place}]")
        for place, ice in enumerate(self.ice):
            if ice.red.lower() == ice.blue.lower():
                raise Refused(f"ice[{place}]: the red and blue letters must differ")

    def _check_teams(self) -> None:
        if self.variant != "teams":
            if self.teams or self.team_names:
                raise Refused('teams: only the variant "teams" has teams')
            return
        if not 2 <= len(self.teams) <= WIRED_BUTTONS:
            raise Refused(f"teams: there must be 2 to {WIRED_BUTTONS} teams, not {len(self.teams)}")
        placed: set[Seat] = set()
        for side, team in enumerate(self.teams):
            if not team:
                raise Refused(f"teams[{side}]: a team cannot be empty")
            for seat in team:
                self.check_seat(f"teams[{side}]", seat)
                if seat in placed:
                    raise Refused(f"teams[{side}]: seat {seat} is listed twice")
                placed.add(seat)
        if missing := set(range(len(self.players))) - placed:
            raise Refused(f"teams: seat {min(missing)} is in no team")
        if self.team_names and len(self.team_names) != len(self.teams):
            raise Refused(f"team_names: expected one for each of the {len(self.teams)} teams")
        for side, name in enumerate(self.team_names):
            check_name(name, f"team_names[{side}]")


def _check_word_card(card: WordCard, field: str) -> None:
    for colour, position in (("red", card.red), ("blue", card.blue)):
        if position >= len(card.word):
            raise Refused(f"{field}.{colour}: position {position} is past the end of the word")
        if not (letter := fold(card.word[position])).isascii() or not letter.isalpha():
            raise Refused(f"{field}.{colour}: position {position} is not a letter from A to Z")
    if fold(card.word[card.red]) == fold(card.word[card.blue]):
        raise Refused(f"{field}: the red and blue letters must differ")
