"""What a card asks of an answer."""

from msgspec.structs import replace

from engine.values import Value


class Demand(Value, frozen=True, omit_defaults=True):
    """What an answer has to be: `count` words, which differ unless they are one word said `twice`.

    `starts`, `contains` and `ends` are letters, one or several, and `rhymes` is a word. A clue's `answers` take the
    place of every other rule.
    """

    starts: str | None = None
    contains: str | None = None
    card_word: str | None = None
    count: int = 1
    twice: bool = False
    ends: str | None = None
    rhymes: str | None = None
    answers: tuple[str, ...] = ()

    def public(self) -> "Demand":
        """As the players may see it."""
        return replace(self, answers=()) if self.answers else self

    @property
    def is_of_single_letters(self) -> bool:
        return (
            not (self.ends or self.rhymes or self.answers) and max(len(self.starts or ""), len(self.contains or "")) < 2
        )

    def is_spelt_in(self, word: str) -> bool:
        return word.startswith(self.starts or "") and (self.contains or "") in word and word.endswith(self.ends or "")
