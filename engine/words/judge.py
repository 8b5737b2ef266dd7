"""Rules on answers: yes, no with a reason, or ask the people."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Literal

from engine.values import Value
from engine.words.clues import is_close, is_right
from engine.words.demand import Demand
from engine.words.dictionary import Entry, british_rhymes_of, common_answers, look_up, look_up_joined, rhymes_of
from engine.words.forms import words_of
from engine.words.lists import LONGEST_CLUE
from engine.words.phonics import plain_examples
from engine.words.rude import is_rude, may_be_rude_by_ear
from engine.words.spelling import fold, is_number, may_be_number, possible_stems, spelt, unaccented

_MOST_PARTS = 4
LONGEST_WORD = 45
_BORROWED = frozenset(word + end for word in ("pinata", "jalapeno", "senor", "senora", "senorita") for end in ("", "s"))
"""The English words that may be written with Ñ. The dictionary has them without."""


class Verdict(Value, frozen=True):
    verdict: Literal["yes", "no", "ask"]
    reason: str | None = None


YES = Verdict("yes")


def fits(word: str, demand: Demand) -> bool:
    """Says whether a word in lower case has the letters asked for, and is known to have the rhyme."""
    return demand.is_spelt_in(word) and (not demand.rhymes or fold(word) in rhymes_of(fold(demand.rhymes)))


def _is_no_rhyme(word: str, demand: Demand) -> bool:
    """Says whether the box knows how both words are said, and they rhyme in neither accent."""
    if not demand.rhymes or fits(word, demand):
        return False
    word, asked = fold(word), fold(demand.rhymes)
    return bool(rhymes_of(word) and rhymes_of(asked)) and word not in british_rhymes_of(asked)


class Judge:
    """The dictionary with one game's settings.

    >>> Judge().word("Tiger", Demand(starts="t")).verdict
    'yes'
    """

    def __init__(
        self,
        *,
        family: bool = False,
        other_forms: bool = True,
        only: Iterable[str] = (),
        extra: Iterable[str] = (),
        accents: bool = True,
    ) -> None:
        self._family = family
        self._accents = accents
        self._other_forms = other_forms
        self.only = frozenset(words_of(only))
        self._listed = self.only | frozenset(words_of(extra))
        self._unaccented = {fold(word): word for word in sorted(self._listed) if not word.isascii()}
        self._last_examples: tuple[object, list[str]] = None, []

    def word(self, text: str, demand: Demand, used: frozenset[str] = frozenset()) -> Verdict:
        if demand.answers:
            return self._clue_answer(text, demand)
        word = self._as_listed(spelt(text))
        if reason := self._fault(word, demand, used):
            return Verdict("no", "rhyme" if reason == "used" and _is_no_rhyme(word, demand) else reason)
        known = self._known(word)
        if not demand.rhymes or fits(word, demand):
            return known
        if _is_no_rhyme(word, demand):
            return Verdict("no", "rhyme")
        return Verdict("ask", "rhyme") if known == YES else known

    def words(self, said: Sequence[str], count: int) -> list[str]:
        """Spells each word as it is kept. While there are more than `count`, "ice" and "cream" make one."""
        words = [word for word in map(spelt, said) if word]
        for length in range(_MOST_PARTS, 1, -1) if len(words) <= count * _MOST_PARTS else ():
            for start in range(len(words)):
                pieces = words[start : start + length]
                if len(pieces) == length <= len(words) - count + 1 and self._is_one_word(" ".join(pieces)):
                    words[start : start + length] = [" ".join(pieces)]
        return list(map(self._as_listed, words))

    def _is_one_word(self, phrase: str) -> bool:
        plain = fold(phrase)
        return plain in self._listed or plain in self._unaccented or look_up_joined(plain) is not None

    def _as_listed(self, word: str) -> str:
        """Gives the list's own spelling of a word that differs only in its accents, if those do not matter."""
        if self._accents or word in self._listed:
            return word
        plain = unaccented(word)
        listed = plain if plain in self._listed else self._unaccented.get(fold(word), word)
        return listed if unaccented(listed) == plain else word

    def may_show(self, heard: Sequence[str]) -> bool:
        """Says whether the family filter lets a recogniser's words be seen, each alone and all together."""
        if not self._family:
            return True
        unlisted = [word for word in heard if word not in self._listed]
        return not (any(map(is_rude, (*heard, " ".join(heard)))) or any(map(may_be_rude_by_ear, unlisted)))

    def _clue_answer(self, text: str, demand: Demand) -> Verdict:
        if is_right(text, demand.answers, self._accents, demand.clue):
            return YES
        if self._is_refused(text):
            return Verdict("no", "rude")
        return Verdict("no", "close" if is_close(text, demand.answers) else "wrong")

    def _known(self, word: str) -> Verdict:
        if word in self._listed:
            return YES
        word, has_own_letter = fold(word), "ñ" in word
        is_near = word in self._unaccented or word in self._listed
        if self.only or (is_near and not look_up(word)):
            return Verdict("no", "close" if is_near else "not-listed")
        if has_own_letter and word not in _BORROWED:
            return Verdict("ask", "unknown")
        if is_number(word):
            return Verdict("no", "number")
        if may_be_number(word):
            return Verdict("ask", "number")
        match look_up_joined(word):
            case Entry.EVERYDAY | Entry.WORD:
                return YES
            case Entry.NAME:
                return Verdict("no", "name")
            case Entry.NAME_OR_RARE_WORD:
                return Verdict("ask", "name")
            case None:
                return Verdict("ask", "unknown")

    def answer(self, said: Sequence[str], demand: Demand, used: frozenset[str] = frozenset()) -> Verdict:
        """Judges everything that the claimant said for one card."""
        if demand.answers and (phrase := " ".join(said).strip()):
            return self._clue_answer(phrase, demand)
        words = self.words(said, demand.count)
        if not words:
            return Verdict("no", "silence")
        if len(words) != demand.count and self._is_refused(" ".join(w for w in words if w not in self._listed)):
            return Verdict("no", "rude")
        if len(words) != demand.count:
            return Verdict("no", "twice" if demand.twice else "count")
        if demand.twice and self._key(words[0]) != self._key(words[1]):
            return Verdict("no", "rude" if any(map(self._is_refused, words)) else "twice")
        words = words[:1] if demand.twice else words
        verdicts = [
            self.word(word, demand, used.union(words[:place]) if place else used) for place, word in enumerate(words)
        ]
        return min(verdicts, key=lambda found: ("no", "ask", "yes").index(found.verdict))

    def examples(self, demand: Demand, used: frozenset[str], count: int = 5) -> list[str]:
        """Lists a few good answers, the most childlike first."""
        if demand.answers:
            return list(demand.answers[:count])
        if self._last_examples[0] != (demand, used, count):
            self._last_examples = (demand, used, count), self._find_examples(demand, used, count)
        return self._last_examples[1]

    def _find_examples(self, demand: Demand, used: frozenset[str], count: int) -> list[str]:
        listed = sorted(
            (word for word in self._listed if len(word) > 2 and fits(word, demand)), key=lambda word: (len(word), word)
        )[:60]
        plain = plain_examples(demand)
        others = chain(plain, (word for word in common_answers(demand) if word not in plain))
        common = () if self.only else (word for word in others if word not in listed)
        words = chain((word for word in listed if not is_rude(word)), common)
        return list(islice((word for word in words if self.word(word, demand, used) == YES), count))

    def _fault(self, word: str, demand: Demand, used: frozenset[str]) -> str | None:
        if len(word) > LONGEST_WORD:
            return "not-a-word"
        if word[:1].isdigit() and is_number(word):
            return "number"
        # Before the letter, so that a rude word is always known for one and kept off the screen.
        if self._is_refused(word):
            return "rude"
        if len(word) < 2:
            return "short"
        if not demand.is_spelt_in(word):
            return "letter"
        if word not in self._listed and not re.fullmatch(r"[^\W\d_]+(?:[-' ][^\W\d_]+)*", fold(word)):
            return "not-a-word"
        is_the_sound = word in (demand.starts, demand.contains, demand.ends) and word not in self._listed
        if is_the_sound and look_up(word) != Entry.EVERYDAY:  # "ear" and "at" are words too
            return "sound-alone"
        if demand.rhymes and fold(word) == fold(demand.rhymes):
            return "card-word"
        if demand.card_word and self._same(word, frozenset({spelt(demand.card_word)})):
            return "card-word"
        return "used" if self._same(word, used) else None

    def _is_refused(self, text: str) -> bool:
        """Says whether the family filter refuses a text. It spares a list's words, like the Spanish for black."""
        return self._family and text not in self._listed and is_rude(text[:LONGEST_CLUE])

    def _same(self, word: str, others: frozenset[str]) -> bool:
        key = self._key(word)
        if word in others or key in others or any(self._key(other) == key for other in _not_plain(others)):
            return True
        if self._other_forms:
            return False
        forms = _stems(key)
        return any(other[:1] == word[:1] and forms & _stems(self._key(other)) for other in others)

    def _key(self, word: str) -> str:
        """Gives one key for all ways of writing a word. A list may have two that differ by an accent: "el" and "él"."""
        return re.sub("[ -]", "", word if word in self._listed and fold(word) in self._listed else fold(word))


@lru_cache(maxsize=64)
def _not_plain(words: frozenset[str]) -> list[str]:
    return [word for word in words if not (word.isascii() and word.isalpha())]


def _stems(word: str) -> set[str]:
    return {word} | {stem for stem in possible_stems(word) if look_up(stem) in (Entry.EVERYDAY, Entry.WORD)}
