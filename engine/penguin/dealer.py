"""Makes up the cards of a game, so that each one has answers."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import cycle, islice, permutations
from random import Random
from string import ascii_lowercase

import msgspec

from engine.penguin.cards import KINDS, Card, Colour, Ice, NumberCard, RedBlue, Repeat, ThreeWords, WordCard
from engine.penguin.setup import PenguinSetup
from engine.values import Refused
from engine.words.demand import Demand
from engine.words.dictionary import card_words, everyday_answers
from engine.words.rude import is_rude
from engine.words.spelling import fold, number_name

PLENTY = 100
"""Twice the 50 that the rules promise, since the count includes plurals and other forms."""
FEW_EVERYDAY = 50
FEW_LISTED = 5
ICE_BREAKERS = 10
COLOURS: tuple[Colour, Colour] = ("red", "blue")
_WORDS_CONSIDERED = 3000


class _Shuffled:
    """The `Stock` of one pile. Nothing comes up twice until all the rest has."""

    def __init__(
        self,
        words: list[str],
        numbers: list[int],
        mark: Callable[[str, Colour, Colour, Random], WordCard],
        chance: Random,
    ) -> None:
        self._words = cycle(chance.sample(words, len(words)))
        self._numbers = cycle(chance.sample(numbers, len(numbers)))
        self._mark, self._chance = mark, chance

    def word_card(self, back: Colour, circle: Colour) -> WordCard:
        return self._mark(next(self._words), back, circle, self._chance)

    def number(self) -> int | None:
        return next(self._numbers, None)


class Dealer:
    def __init__(self, setup: PenguinSetup) -> None:
        self._setup = setup
        self._practice = frozenset(setup.letters.lower()) & frozenset(ascii_lowercase)
        self._listed = tuple(dict.fromkeys(filter(None, map(fold, setup.only_words))))

    def pile(self, chance: Random, last_circle: Colour) -> tuple[Card, ...]:
        kinds = self._kinds()
        backs = [*islice(cycle(chance.sample(COLOURS, 2)), len(kinds))]
        chance.shuffle(kinds)
        chance.shuffle(backs)
        stock = _Shuffled(self._words, self._numbers, self._word_card, chance)
        circles = [*backs[1:], last_circle]
        return tuple(kind.deal(back, circle, stock) for kind, back, circle in zip(kinds, backs, circles, strict=True))

    def ice(self, chance: Random) -> tuple[Ice, ...]:
        pairs = [(a, b) for a, b in permutations(sorted(self._letters), 2)]
        for wanted in (self._good_pair, lambda a, b: bool({a, b} & self._practice), lambda *p: {*p} <= self._practice):
            pairs = [pair for pair in pairs if wanted(*pair)] or pairs
        return tuple(Ice(*pair) for pair in islice(cycle(chance.sample(pairs, len(pairs))), ICE_BREAKERS))

    def replacement(self, card: Card, circle: Colour, chance: Random, taken: set[str]) -> Card:
        """A card of the same worth and back, for one that people have seen."""
        if isinstance(card, NumberCard):
            letter = number_name(card.number)[0]
            numbers = [n for n in self._numbers if number_name(n)[0] != letter]
            return NumberCard(back=card.back, number=chance.choice(numbers or [card.number % 99 + 1]))
        if isinstance(card, WordCard):
            words = [word for word in self._words if word not in taken] or self._words
            return self._word_card(chance.choice(words), card.back, circle, chance)
        others: list[Card] = [Repeat(back=card.back), ThreeWords(back=card.back)]
        return chance.choice([other for other in others if other != card])

    def warnings(self) -> list[str]:
        """What a teacher should know before playing with these lists and letters."""
        few = FEW_LISTED if self._listed else FEW_EVERYDAY
        counts = {letter: self._answers(letter) for letter in sorted(self._practice or self._letters)}
        thin = ", ".join(f"{letter.upper()} ({count})" for letter, count in counts.items() if count < few)
        warnings = [f"Some cards would have too few answers: {thin}."] if thin else []
        kinds = self._kinds()
        if self._listed and len(self._listed) < len(kinds):
            warnings.append(f"The list has {len(self._listed)} answers for {len(kinds)} cards, and each scores once.")
        if RedBlue in kinds and not any(self._good_pair(*pair) for pair in permutations(self._letters, 2)):
            warnings.append("Red & Blue cards would have too few answers.")
        if len(self._words) < kinds.count(WordCard):
            warnings.append(f"Only {len(self._words)} words suit the cards, so some will come up twice.")
        return warnings

    def _kinds(self) -> list[type[Card]]:
        """The mix, scaled to the game's length. The largest remainders get the cards left over."""
        mix = msgspec.structs.astuple(self._setup.mix)
        if not any(mix):
            raise Refused("mix: it has no cards")
        length = self._setup.length or min(sum(mix), 1000)
        shares = [divmod(count * length, sum(mix)) for count in mix]
        rounded_up = sorted(range(len(mix)), key=lambda n: -shares[n][1])[: length - sum(whole for whole, _ in shares)]
        return [kind for n, kind in enumerate(KINDS) for _ in range(shares[n][0] + (n in rounded_up))]

    @cached_property
    def _listed_counts(self) -> Counter[str]:
        return Counter(word[0] + letter for word in self._listed for letter in ("", *set(word)))

    def _answers(self, starts: str, contains: str = "") -> int:
        return self._listed_counts[starts + contains] if self._listed else everyday_answers(Demand(starts, contains))

    def _good_pair(self, red: str, blue: str) -> bool:
        return min(self._answers(red, blue), self._answers(blue, red)) >= (FEW_LISTED if self._listed else PLENTY)

    @cached_property
    def _letters(self) -> frozenset[str]:
        for least in (FEW_LISTED, 1) if self._listed else (PLENTY,):
            letters = {letter for letter in ascii_lowercase if self._answers(letter) >= least}
            if len(letters) > 3 or (least == 1 and len(letters) > 1):
                return frozenset(letters) | self._practice
        raise Refused("only_words: the answers must begin with at least two different letters")

    @cached_property
    def _numbers(self) -> list[int]:
        return [number for number in range(1, 100) if number_name(number)[0] in (self._practice or self._letters)]

    @cached_property
    def _words(self) -> list[str]:
        setup = self._setup
        listed = list(dict.fromkeys(word.lower() for word in setup.card_words)) or list(card_words())
        if len(listed) > _WORDS_CONSIDERED:
            setup.chance("words").shuffle(listed)
        words = list(islice(filter(self._suits_a_card, listed), _WORDS_CONSIDERED))
        if not words:
            raise Refused(
                f"card_words: no word of at most {setup.longest_word} letters has two letters that a card can ask for"
            )
        return words

    def _suits_a_card(self, word: str) -> bool:
        plain = fold(word)
        letters = self._letters.intersection(plain)
        if not word.isalpha() or not len(plain) == len(word) <= self._setup.longest_word or len(letters) < 2:
            return False
        rude = self._setup.family and bool(self._setup.card_words) and is_rude(plain)
        return not rude and bool(letters & (self._practice or letters))

    def _word_card(self, word: str, back: Colour, circle: Colour, chance: Random) -> WordCard:
        plain = fold(word)
        places = [place for place, letter in enumerate(plain) if letter in self._letters]
        asked = chance.choice([place for place in places if plain[place] in self._practice] or places)
        other = chance.choice([place for place in places if plain[place] != plain[asked]])
        red, blue = (asked, other) if circle == "red" else (other, asked)
        return WordCard(back=back, word=word, red=red, blue=blue)
