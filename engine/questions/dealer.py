"""Makes up the cards of a game, so that each one has answers."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from itertools import cycle, islice, permutations
from random import Random
from string import ascii_lowercase

import msgspec
from msgspec.structs import replace

from engine.questions.cards import (
    KINDS,
    MOST_CARDS,
    Card,
    ClueCard,
    Colour,
    Ice,
    Mix,
    NumberCard,
    RedBlue,
    Repeat,
    Slap,
    SoundCard,
    ThreeWords,
    WordCard,
)
from engine.questions.lesson_cards import Clues, Sounds
from engine.questions.setup import CardSetup
from engine.values import Refused
from engine.words.demand import Demand
from engine.words.dictionary import card_words, everyday_answers
from engine.words.forms import words_of
from engine.words.rude import is_rude
from engine.words.spelling import number_name, unaccented

PLENTY = 80
"""The answers that a pair of letters needs. The rules promise 50, but this count includes plurals and other forms."""
FEW_EVERYDAY = 50
FEW_LISTED = 5
ICE_BREAKERS = 10
COLOURS: tuple[Colour, Colour] = ("red", "blue")
_WORDS_CONSIDERED = 3000
_MOST_CLUES_UNASKED, _SOUNDS_UNASKED = 100, 20
_CARDS_A_MINUTE = 2
_USUAL = {
    "a": "bcdefghilmnoprstuv", "b": "cdehilorst", "c": "defhilmnoprstuv", "d": "efghilmnoprstuvw",
    "e": "ghilmnoprstuv", "f": "imrs", "g": "hilmnorstu", "h": "lmoprst", "i": "lmnoprstuv", "k": "s", "l": "mnorstu",
    "m": "prst", "n": "orstu", "o": "prstuv", "p": "rstu", "r": "stuv", "s": "tuvw", "t": "uw",
}  # fmt: skip
"""Pairs with a hundred words each way round. They are fixed, so that a seed's draw outlives the dictionary."""


def _is_usual_pair(one: str, other: str) -> bool:
    return max(one, other) in _USUAL.get(min(one, other), "")


def _draw_pairs(
    pairs: list[tuple[str, str]], count: int, chance: Random, is_good: Callable[[str, str], bool]
) -> list[tuple[str, str]]:
    """Draws Ice Breakers. A pair with too few answers gives its place to a good one, if there is any."""
    order = chance.sample(pairs, len(pairs))
    spare = cycle(pair for pair in reversed(order) if is_good(*pair))
    drawn = (order[place % len(order)] for place in range(count))
    return [pair if is_good(*pair) else next(spare, pair) for pair in drawn]


class _Shuffled:
    """The `Stock` of one pile. Nothing comes up twice until all the rest has."""

    def __init__(
        self,
        words: list[str],
        numbers: list[int],
        mark: Callable[[str, Colour, Colour, Random], WordCard],
        chance: Random,
        clues: Iterator[ClueCard],
        sounds: Iterator[Demand],
    ) -> None:
        self.clue, self.sound = clues.__next__, sounds.__next__
        self._words = cycle(chance.sample(words, len(words)))
        self._numbers = cycle(chance.sample(numbers, len(numbers)))
        self._mark, self._chance = mark, chance

    def word_card(self, back: Colour, circle: Colour) -> WordCard:
        return self._mark(next(self._words), back, circle, self._chance)

    def number(self) -> int | None:
        return next(self._numbers, None)


class Dealer:
    def __init__(self, setup: CardSetup) -> None:
        self._setup = setup
        self._practice = frozenset(setup.letters.lower()) & frozenset(ascii_lowercase)
        self._listed = tuple(dict.fromkeys(map(unaccented, words_of(setup.only_words))))

    def pile(self, chance: Random, last_circle: Colour) -> tuple[Card, ...]:
        kinds = self._kinds()
        backs = [*islice(cycle(chance.sample(COLOURS, 2)), len(kinds))]
        chance.shuffle(kinds)
        chance.shuffle(backs)
        words = self._words if {*kinds} - {ClueCard, SoundCard} else []
        numbers = self._numbers if words else []
        clues, sounds = self._clues.shuffled(chance), self._sounds.shuffled(chance)
        stock = _Shuffled(words, numbers, self._word_card, chance, clues, sounds)
        circles = [*backs[1:], last_circle]
        return tuple(kind.deal(back, circle, stock) for kind, back, circle in zip(kinds, backs, circles, strict=True))

    def ice(self, chance: Random) -> tuple[Ice, ...]:
        pairs = [(a, b) for a, b in permutations(sorted(self._letters), 2)]
        usual = self._good_pair if self._listed else _is_usual_pair
        for wanted in (usual, lambda a, b: bool({a, b} & self._practice), lambda *p: {*p} <= self._practice):
            pairs = [pair for pair in pairs if wanted(*pair)] or pairs
        is_good = usual if self._setup.keeps_thin_pairs else self._good_pair
        return tuple(Ice(*pair) for pair in _draw_pairs(pairs, ICE_BREAKERS, chance, is_good))

    def replacement(self, card: Card, circle: Colour, chance: Random, taken: set[str]) -> Card:
        """Returns a card of the same worth and back, for one that people have seen."""
        if isinstance(card, NumberCard):
            letter = number_name(card.number)[0]
            numbers = [n for n in self._numbers if number_name(n)[0] != letter]
            return NumberCard(back=card.back, number=chance.choice(numbers or [card.number % 99 + 1]))
        if isinstance(card, WordCard):
            words = [word for word in self._words if word not in taken] or self._words
            return self._word_card(chance.choice(words), card.back, circle, chance)
        if isinstance(card, ClueCard):  # with no clue to spare it stays, since a lesson is to ask them all
            spare = [other for other in self._clues.cards if other.clue not in taken]
            return replace(chance.choice(spare), back=card.back) if spare else card
        if isinstance(card, SoundCard):
            return card
        others: list[Card] = [Repeat(back=card.back), ThreeWords(back=card.back)]
        return chance.choice([other for other in others if other != card])

    def instead_of_spent(
        self, card: SoundCard, circle: Colour, used: Collection[frozenset[str]], played: int
    ) -> Card | None:
        """Returns another sound, or else a word, for a sound whose answers have gone. A `deck` is left alone."""
        if self._setup.deck or not self._sounds.is_spent(card.sound, used):
            return None
        chance = self._setup.chance("spent", played)
        if left := [sound for sound in self._setup.asked_sounds() if not self._sounds.is_spent(sound, used)]:
            return SoundCard.asking(chance.choice(left), card.back)
        try:
            return self._word_card(chance.choice(self._words), card.back, circle, chance)
        except Refused:  # the only answers all begin alike, so no word card can be made
            return Slap(back=card.back)

    def warnings(self) -> list[str]:
        """Returns what a teacher should know before playing with these lists, letters and sounds."""
        setup, kinds = self._setup, self._kinds()
        likely_length = min(setup.minutes * _CARDS_A_MINUTE, len(kinds)) if setup.minutes else setup.length
        wanted = Counter(self._shares(likely_length))
        warnings = self._letter_warnings(kinds) if {*kinds} - {ClueCard, SoundCard} else []
        for kind, source, is_chosen in (
            (ClueCard, self._clues, setup.clues),
            (SoundCard, self._sounds, setup.asked_sounds()),
        ):
            if kind in kinds:
                warnings += source.warnings(wanted[kind])
            elif is_chosen:
                warnings.append(f"The mix has no {kind.__struct_config__.tag} cards.")
        return warnings

    def _letter_warnings(self, kinds: list[type[Card]]) -> list[str]:
        few = FEW_LISTED if self._listed else FEW_EVERYDAY
        counts = {letter: self._answers(letter) for letter in sorted(self._practice or self._letters)}
        thin = ", ".join(f"{letter.upper()} ({count})" for letter, count in counts.items() if count < few)
        warnings = [f"Some cards would have too few answers: {thin}."] if thin else []
        if self._listed and len(self._listed) < len(kinds):
            warnings.append(f"The list has {len(self._listed)} answers for {len(kinds)} cards, and each scores once.")
        if RedBlue in kinds and not any(self._good_pair(*pair) for pair in permutations(self._letters, 2)):
            warnings.append("Red & Blue cards would have too few answers.")
        if len(self._words) < kinds.count(WordCard):
            warnings.append(f"Only {len(self._words)} words suit the cards, so some will come up twice.")
        return warnings

    def _kinds(self) -> list[type[Card]]:
        kinds = self._shares(self._setup.length)
        if ClueCard in kinds:
            self._clues.check()
        if SoundCard in kinds:
            self._sounds.check()
            for _ in range(kinds.count(SoundCard) - self._sounds.supply):
                kinds.remove(SoundCard)
        return kinds

    def _mix(self) -> dict[type[Card], int]:
        """Counts each kind. Clues and sounds are played alone unless a mix is chosen, and nobody can slap a slate."""
        setup = self._setup
        mix = dict(zip(KINDS, msgspec.structs.astuple(setup.mix), strict=True))
        if setup.mix == Mix() and (setup.clues or setup.asked_sounds()):
            clues = min(len(self._clues.cards) or 1, _MOST_CLUES_UNASKED) if setup.clues else 0
            return {ClueCard: clues, SoundCard: (clues or _SOUNDS_UNASKED) if setup.asked_sounds() else 0}
        return mix | {Slap: 0} if setup.inputs == "none" else mix

    def _shares(self, length: int | None) -> list[type[Card]]:
        """Scales the mix to that length. The largest remainders get the cards left over."""
        counts = self._mix()
        mix = [counts.get(kind, 0) for kind in KINDS]
        if not any(mix):
            raise Refused("mix: it has no cards")
        length = length or min(sum(mix), MOST_CARDS)
        shares = [divmod(count * length, sum(mix)) for count in mix]
        rounded_up = sorted(range(len(mix)), key=lambda n: -shares[n][1])[: length - sum(whole for whole, _ in shares)]
        return [kind for n, kind in enumerate(KINDS) for _ in range(shares[n][0] + (n in rounded_up))]

    @cached_property
    def _clues(self) -> Clues:
        return Clues(self._setup)

    @cached_property
    def _sounds(self) -> Sounds:
        return Sounds(self._setup)

    @cached_property
    def _listed_counts(self) -> Counter[str]:
        return Counter(word[0] + letter for word in self._listed for letter in ("", *set(word)))

    def _answers(self, starts: str, contains: str = "") -> int:
        return self._listed_counts[starts + contains] if self._listed else everyday_answers(Demand(starts, contains))

    def _good_pair(self, red: str, blue: str) -> bool:
        return min(self._answers(red, blue), self._answers(blue, red)) >= (FEW_LISTED if self._listed else PLENTY)

    @cached_property
    def _letters(self) -> frozenset[str]:
        for least in (FEW_LISTED, 1) if self._listed else (FEW_EVERYDAY,):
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
        plain = unaccented(word)
        letters = self._letters.intersection(plain)
        if not word.isalpha() or not len(plain) == len(word) <= self._setup.longest_word or len(letters) < 2:
            return False
        rude = self._setup.family and bool(self._setup.card_words) and is_rude(plain)
        return not rude and bool(letters & (self._practice or letters))

    def _word_card(self, word: str, back: Colour, circle: Colour, chance: Random) -> WordCard:
        plain = unaccented(word)
        places = [place for place, letter in enumerate(plain) if letter in self._letters]
        asked = chance.choice([place for place in places if plain[place] in self._practice] or places)
        other = chance.choice([place for place in places if plain[place] != plain[asked]])
        red, blue = (asked, other) if circle == "red" else (other, asked)
        return WordCard(back=back, word=word, red=red, blue=blue)
