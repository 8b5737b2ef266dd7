"""The cards that a teacher chooses: a list's clues, and sounds."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice
from random import Random

from msgspec.structs import replace

from engine.questions.cards import MOST_ANSWERS, MOST_CARDS, ClueCard
from engine.questions.setup import CardSetup
from engine.values import Refused
from engine.words.demand import Demand
from engine.words.dictionary import common_answers, everyday_answers
from engine.words.forms import words_of
from engine.words.judge import fits
from engine.words.lists import clues_in
from engine.words.phonics import label

FEWEST_FOR_A_SOUND, FEWEST_LISTED = 10, 3
"""The answers that must be left for a sound, each time that it comes up."""
_MOST_FOUND = 6
"""About how many different everyday words a class gives for one card."""
_MOST_NAMED = 5


def _named(texts: list[str]) -> str:
    return ", ".join(texts[:_MOST_NAMED]) + (f" and {len(texts) - _MOST_NAMED} more" if texts[_MOST_NAMED:] else "")


class Clues:
    """A list's clues as `cards`, up to a pile's worth. The entries that are `unfit` have no clue that can be played."""

    def __init__(self, setup: CardSetup) -> None:
        self.unfit: list[str] = []
        self.cards = list(islice(self._playable(setup), MOST_CARDS))

    def shuffled(self, chance: Random) -> Iterator[ClueCard]:
        """Yields cards for ever. Nothing comes up twice until all the rest has."""
        order = chance.sample(self.cards, len(self.cards))
        while order:
            yield from order

    def check(self) -> None:
        if not self.cards:
            why = f"none can be played ({_named(self.unfit)})" if self.unfit else "choose a list that has some"
            raise Refused(f"clues: {why}")

    def warnings(self, wanted: int) -> Iterator[str]:
        if self.unfit:
            yield f"Left out, as the clue gives the answer away or the answer is too long: {_named(self.unfit)}."
        if len(self.cards) < wanted:
            yield f"The list has too few clues: {len(self.cards)} for {wanted} cards, so some will come up again."

    def _playable(self, setup: CardSetup) -> Iterator[ClueCard]:
        chance, sharing = setup.chance("clues"), dict[str, list[str]]()
        clues = [(entry, clue) for entry, text in setup.clues.items() if entry.strip() for clue in clues_in(text)]
        for entry, clue in clues:
            sharing.setdefault(clue.casefold(), []).append(entry)
        asked: set[str] = set()
        for entry, clue in chance.sample(clues, len(clues)):
            also = tuple(other for other in sharing[clue.casefold()][:MOST_ANSWERS] if other != entry)
            forward = ClueCard(back="red", clue=clue, answer=entry, also=also)
            meanings = tuple(other for other in clues_in(setup.clues[entry])[:MOST_ANSWERS] if other != clue)
            reverse = replace(forward, clue=entry, answer=clue, also=meanings, reverse=True)
            ways = {"clue": [forward], "word": [reverse], "both": chance.sample([forward, reverse], 2)}[setup.clue_way]
            if (card := next(filter(_is_fit, ways), None)) is None:
                self.unfit.append(entry)
            elif card.clue.casefold() not in asked:
                asked.add(card.clue.casefold())
                yield card


def _is_fit(card: ClueCard) -> bool:
    try:
        card.check("clue")
    except Refused:
        return False
    return True


class Sounds:
    """A lesson's sounds. A word scores only once, so a sound comes up only while it has answers to spare."""

    def __init__(self, setup: CardSetup) -> None:
        self._setup = setup
        self._listed = set(words_of(setup.only_words))
        self._fewest = FEWEST_LISTED if self._listed else FEWEST_FOR_A_SOUND

    @property
    def supply(self) -> int:
        return sum(self._times.values())

    def shuffled(self, chance: Random) -> Iterator[Demand]:
        for lap in range(max(self._times.values(), default=0)):
            left = [sound for sound, times in self._times.items() if times > lap]
            yield from chance.sample(left, len(left))

    def check(self) -> None:
        if not self.supply:
            raise Refused(f"sounds: too few answers for {self._thin()}" if self._times else "sounds: choose some")

    def warnings(self, wanted: int) -> Iterator[str]:
        if thin := self._thin():
            yield f"Left out, with too few answers: {thin}."
        if self.supply < wanted:
            yield f"These sounds have answers for {self.supply} cards, not {wanted}, so the game will be shorter."

    def is_spent(self, sound: Demand, used: Collection[frozenset[str]]) -> bool:
        """Says whether any one of these sets of used words leaves it too few answers."""
        spare = self._answers(sound) - self._fewest
        if all(len(words) <= spare for words in used):
            return False
        answers = {word for word in self._listed if fits(word, sound)} if self._listed else set(common_answers(sound))
        return any(len(answers & words) > spare for words in used)

    def _thin(self) -> str:
        return _named([f"{label(s)} ({self._answers(s)})" for s, times in self._times.items() if not times])

    def _answers(self, sound: Demand) -> int:
        return sum(fits(word, sound) for word in self._listed) if self._listed else everyday_answers(sound)

    @cached_property
    def _times(self) -> dict[Demand, int]:
        setup = self._setup
        spent = min(len(setup.players), _MOST_FOUND) if setup.inputs == "devices" else 1
        return {sound: max(0, (self._answers(sound) - self._fewest) // spent + 1) for sound in setup.asked_sounds()}
