"""What a card asks for, and how long the claimant has."""

from engine.penguin.cards import Card, Colour, Ice, NumberCard, RedBlue, Repeat, Slap, ThreeWords, WordCard
from engine.penguin.setup import Clocks
from engine.words.demand import Demand
from engine.words.spelling import fold, number_name


def demand_of(card: Card, circle: Colour, ice: Ice, repeat_begins: bool = False) -> Demand | None:
    """None for Slap, which needs no answer."""
    letter, other = (ice.red.lower(), ice.blue.lower())[:: 1 if circle == "red" else -1]
    match card:
        case WordCard():
            return Demand(starts=fold(card.word[card.red if circle == "red" else card.blue])[0], card_word=card.word)
        case NumberCard():
            return Demand(starts=number_name(card.number)[0])
        case Slap():
            return None
        case Repeat():
            return Demand(letter if repeat_begins else None, None if repeat_begins else letter, count=2, twice=True)
        case RedBlue():
            return Demand(starts=letter, contains=other)
        case ThreeWords():
            return Demand(starts=letter, count=3)


def answer_clock(card: Card, clocks: Clocks) -> int:
    if isinstance(card, ThreeWords):
        return clocks.three_words
    return clocks.two_part_answer if isinstance(card, Repeat | RedBlue) else clocks.answer
