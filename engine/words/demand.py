"""Describes what a card asks of an answer."""

from msgspec.structs import replace

from engine.values import Value
from engine.words.spelling import unaccented


class Demand(Value, frozen=True, omit_defaults=True):
    """The rule for an answer: `count` words, which differ unless they are one word said `twice`.

    `starts`, `contains` and `ends` are letters, one or several, and `rhymes` is a word. A clue's `answers` take the
    place of every other rule, and the `clue` itself says which wordings of them are fair.
    """

    starts: str | None = None
    contains: str | None = None
    card_word: str | None = None
    count: int = 1
    twice: bool = False
    ends: str | None = None
    rhymes: str | None = None
    answers: tuple[str, ...] = ()
    clue: str = ""

    def public(self) -> "Demand":
        """Returns the demand as the players may see it, with no clue's answers."""
        return replace(self, answers=(), clue="") if self.answers else self

    @property
    def is_of_single_letters(self) -> bool:
        return (
            not (self.ends or self.rhymes or self.answers) and max(len(self.starts or ""), len(self.contains or "")) < 2
        )

    def is_spelt_in(self, word: str) -> bool:
        """Says whether a word has the letters. "Éclair" begins with E, but only "ñu" with Ñ, and never with N."""
        starts, contains, ends = self.starts or "", self.contains or "", self.ends or ""
        if not word.isascii() and (starts + contains + ends).isascii():
            word = unaccented(word)
        return word.startswith(starts) and contains in word and word.endswith(ends)
