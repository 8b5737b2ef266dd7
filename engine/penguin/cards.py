"""The cards of Penguin Panic, and what each one asks for."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.values import Value

Colour: TypeAlias = Literal["red", "blue"]
Letter: TypeAlias = Annotated[str, Meta(pattern=r"^[A-Za-z]\Z")]
Position: TypeAlias = Annotated[int, Meta(ge=0)]
LONGEST_CARD_WORD = 30


class Face(Value, frozen=True, kw_only=True, tag_field="kind"):
    back: Colour

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class WordCard(Face, frozen=True, tag="word"):
    """`red` and `blue` are positions in the word."""

    word: Annotated[str, Meta(min_length=2, max_length=LONGEST_CARD_WORD)]
    red: Position
    blue: Position


class NumberCard(Face, frozen=True, tag="number"):
    number: Annotated[int, Meta(ge=1, le=99)]


class Slap(Face, frozen=True, tag="slap"):
    pass


class Repeat(Face, frozen=True, tag="repeat"):
    pass


class RedBlue(Face, frozen=True, tag="red-blue"):
    pass


class ThreeWords(Face, frozen=True, tag="three-words"):
    pass


Card: TypeAlias = WordCard | NumberCard | Slap | Repeat | RedBlue | ThreeWords
PENGUINS = (Slap, Repeat, RedBlue, ThreeWords)


class Ice(Value, frozen=True):
    """An Ice Breaker."""

    red: Letter
    blue: Letter


def worth(card: Card) -> int:
    return 2 if isinstance(card, PENGUINS) else 1
