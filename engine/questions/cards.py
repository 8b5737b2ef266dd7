"""The kinds of card, each with its prompt and the rule for its answer. Each has a place in `Card` and in `Mix`."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Protocol, Self, TypeAlias, get_args

from msgspec import Meta
from msgspec.structs import replace

from engine.game.led import Page, plain
from engine.questions.clue_masking import gives_itself_away, hidden
from engine.questions.wording import say
from engine.timing.race import Millis, RaceClocks, RaceMillis
from engine.values import Refused, Value
from engine.words.demand import Demand
from engine.words.forms import right_answers
from engine.words.lists import LONGEST_CLUE, LONGEST_ENTRY
from engine.words.phonics import label
from engine.words.spelling import fold, number_name, unaccented

Colour: TypeAlias = Literal["red", "blue"]
Letter: TypeAlias = Annotated[str, Meta(pattern=r"^[A-Za-z]\Z")]
Position: TypeAlias = Annotated[int, Meta(ge=0)]
LONGEST_CARD_WORD = 30
MOST_CARDS = 1000
MOST_ANSWERS = 50
Letters: TypeAlias = Annotated[str, Meta(pattern=r"^[^\W\d_A-Z]{1,20}\Z")]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_CARDS)]


class Clocks(RaceClocks, frozen=True, omit_defaults=True):
    """Every length of time in the rules, in milliseconds."""

    race: RaceMillis = 15_000
    answer: Millis = 2000
    two_part_answer: Millis = 3000
    three_words: Millis = 5000
    objection: Millis = 3000
    overrule: Millis = 2000
    typing_penalty: Millis = 1000
    result: Millis = 2000
    challenge: Millis = 1500
    vote: Millis = 3000
    unknown_word: Millis = 3000


class Ice(Value, frozen=True):
    """An Ice Breaker."""

    red: Letter
    blue: Letter

    def letters(self, circle: Colour) -> tuple[str, str]:
        """Returns the letter in the circle's colour, and the other."""
        red, blue = self.red.lower(), self.blue.lower()
        return (red, blue) if circle == "red" else (blue, red)

    def led_page(self, wording: str, circle: Colour | None = None) -> Page:
        """Returns its two letters, marked wherever that entry of the catalogue has them."""
        marks = say(wording, red="\0", blue="\1")
        if "\0" not in marks:
            return Page(plain(marks))
        return Page(plain(say(wording, red=self.red, blue=self.blue)), marks.index("\0"), marks.index("\1"), circle)


class Stock(Protocol):
    """The words and numbers of one pile, which suit the game's settings."""

    def word_card(self, back: Colour, circle: Colour) -> "WordCard": ...

    def number(self) -> int | None: ...

    def clue(self) -> "ClueCard": ...

    def sound(self) -> Demand: ...


class Face(Value, frozen=True, kw_only=True, tag_field="kind"):
    """What every card has. Unless a kind says otherwise, it is a penguin card: a picture, played on the Ice Breaker."""

    back: Colour
    takes_ice: ClassVar[bool] = True

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def text(self) -> str | None:
        """What is printed on it, in place of a penguin."""
        return None

    @classmethod
    def deal(cls, back: Colour, circle: Colour, stock: Stock) -> "Self | WordCard":
        return cls(back=back)

    def covered(self) -> Self:
        """Returns the card as the players may see it while it is in play."""
        return self

    def check(self, field: str) -> None:
        """Refuses a card from outside that cannot be played."""

    def demand(self, circle: Colour, ice: Ice, repeat_begins: bool) -> Demand | None:
        """Returns what an answer has to be, or None if a slap wins it."""
        return None

    def answer_ms(self, clocks: Clocks) -> int:
        return clocks.answer

    def led_page(self, circle: Colour | None, ice: Ice) -> Page:
        return ice.led_page(f"card.{self.kind}.led", circle) if self.text is None else Page(plain(self.text))


class WordCard(Face, frozen=True, tag="word"):
    """A word with two marked letters, at the positions `red` and `blue`."""

    word: Annotated[str, Meta(min_length=2, max_length=LONGEST_CARD_WORD)]
    red: Position
    blue: Position
    takes_ice: ClassVar[bool] = False

    @property
    def text(self) -> str:
        return self.word

    @classmethod
    def deal(cls, back: Colour, circle: Colour, stock: Stock) -> "WordCard":
        return stock.word_card(back, circle)

    def check(self, field: str) -> None:
        for colour, position in (("red", self.red), ("blue", self.blue)):
            if position >= len(self.word):
                raise Refused(f"{field}.{colour}: position {position} is past the end of the word")
            if not (letter := unaccented(self.word[position])).isascii() or not letter.isalpha():
                raise Refused(f"{field}.{colour}: position {position} is not a letter from A to Z")
        if fold(self.word[self.red]) == fold(self.word[self.blue]):
            raise Refused(f"{field}: the red and blue letters must differ")

    def demand(self, circle: Colour, ice: Ice, repeat_begins: bool) -> Demand:
        return Demand(starts=unaccented(self.word[self.red if circle == "red" else self.blue])[0], card_word=self.word)

    def led_page(self, circle: Colour | None, ice: Ice) -> Page:
        return Page(plain(self.word), self.red, self.blue, circle)


class NumberCard(Face, frozen=True, tag="number"):
    number: Annotated[int, Meta(ge=1, le=99)]
    takes_ice: ClassVar[bool] = False

    @property
    def text(self) -> str:
        return str(self.number)

    @classmethod
    def deal(cls, back: Colour, circle: Colour, stock: Stock) -> "Self | WordCard":
        """Deals a number, or a word card if no number's name begins with a letter that is in play."""
        number = stock.number()
        return stock.word_card(back, circle) if number is None else cls(back=back, number=number)

    def demand(self, circle: Colour, ice: Ice, repeat_begins: bool) -> Demand:
        return Demand(starts=number_name(self.number)[0])


class Slap(Face, frozen=True, tag="slap"):
    pass


class Repeat(Face, frozen=True, tag="repeat"):
    def demand(self, circle: Colour, ice: Ice, repeat_begins: bool) -> Demand:
        letter, _ = ice.letters(circle)
        starts, contains = (letter, None) if repeat_begins else (None, letter)
        return Demand(starts, contains, count=2, twice=True)

    def answer_ms(self, clocks: Clocks) -> int:
        return clocks.two_part_answer


class RedBlue(Face, frozen=True, tag="red-blue"):
    def demand(self, circle: Colour, ice: Ice, repeat_begins: bool) -> Demand:
        letter, other = ice.letters(circle)
        return Demand(starts=letter, contains=other)

    def answer_ms(self, clocks: Clocks) -> int:
        return clocks.two_part_answer


class ThreeWords(Face, frozen=True, tag="three-words"):
    def demand(self, circle: Colour, ice: Ice, repeat_begins: bool) -> Demand:
        return Demand(starts=ice.letters(circle)[0], count=3)

    def answer_ms(self, clocks: Clocks) -> int:
        return clocks.three_words


class ClueCard(Face, frozen=True, omit_defaults=True, tag="clue"):
    """A clue from a list. Each of `also` is as right as `answer`.

    In `reverse`, it shows a list's entry and asks for the clue. One that the class missed comes `again`.
    """

    clue: str
    answer: str = ""
    also: Annotated[tuple[str, ...], Meta(max_length=MOST_ANSWERS)] = ()
    reverse: bool = False
    again: bool = False
    takes_ice: ClassVar[bool] = False

    @property
    def text(self) -> str:
        return self.clue

    @property
    def answers(self) -> tuple[str, ...]:
        return (self.answer, *self.also)

    @classmethod
    def deal(cls, back: Colour, circle: Colour, stock: Stock) -> "ClueCard":
        return replace(stock.clue(), back=back)

    def covered(self) -> Self:
        return replace(self, clue=hidden(self.clue, self.answers), answer="", also=())

    def check(self, field: str) -> None:
        texts = [("clue", self.clue, LONGEST_CLUE), *(("answer", text, LONGEST_CLUE) for text in self.answers)]
        texts += (("answer", one, LONGEST_ENTRY) for text in self.answers for one in right_answers(text[:LONGEST_CLUE]))
        for name, text, longest in texts:
            if not text.strip():
                raise Refused(f"{field}.{name}: a clue card needs one")
            if len(text) > longest:
                most = longest if name == "clue" else LONGEST_ENTRY
                raise Refused(f'{field}.{name}: "{text[:20]}…" is longer than {most} characters')
        if gives_itself_away(self.clue, self.answers):
            raise Refused(f"{field}.clue: it is little more than its own answer")

    def demand(self, circle: Colour, ice: Ice, repeat_begins: bool) -> Demand:
        return Demand(answers=self.answers, clue=self.clue)

    def answer_ms(self, clocks: Clocks) -> int:
        return clocks.three_words if " " in right_answers(self.answer)[0] else clocks.two_part_answer


class SoundCard(Face, frozen=True, omit_defaults=True, tag="sound"):
    """A sound to find a word for. One of its four fields is set."""

    starts: Letters | None = None
    contains: Letters | None = None
    ends: Letters | None = None
    rhymes: Letters | None = None
    takes_ice: ClassVar[bool] = False

    @property
    def text(self) -> str:
        return label(self.sound)

    @property
    def sound(self) -> Demand:
        return Demand(self.starts, self.contains, ends=self.ends, rhymes=self.rhymes)

    @classmethod
    def deal(cls, back: Colour, circle: Colour, stock: Stock) -> Self:
        return cls.asking(stock.sound(), back)

    @classmethod
    def asking(cls, sound: Demand, back: Colour) -> Self:
        return cls(back=back, starts=sound.starts, contains=sound.contains, ends=sound.ends, rhymes=sound.rhymes)

    def check(self, field: str) -> None:
        if sum(map(bool, (self.starts, self.contains, self.ends, self.rhymes))) != 1:
            raise Refused(f"{field}: a sound card has one of starts, contains, ends and rhymes")

    def demand(self, circle: Colour, ice: Ice, repeat_begins: bool) -> Demand:
        return self.sound


Card: TypeAlias = WordCard | NumberCard | Slap | Repeat | RedBlue | ThreeWords | ClueCard | SoundCard
KINDS: tuple[type[Card], ...] = get_args(Card)


class Mix(Value, frozen=True):
    """How many cards of each kind a pile has, in the order of `Card`."""

    word: Count = 70
    number: Count = 20
    slap: Count = 3
    repeat: Count = 3
    red_blue: Count = 2
    three_words: Count = 2
    clue: Count = 0
    sound: Count = 0


def worth(card: Card) -> int:
    """Returns a card's points. The winner of a penguin card takes the Ice Breaker too."""
    return 1 + card.takes_ice


def are_clues(cards: Iterable[Card]) -> bool:
    return all(isinstance(card, ClueCard) for card in cards)


def need_no_circle(cards: Iterable[Card]) -> bool:
    return all(isinstance(card, ClueCard | SoundCard) for card in cards)
