"""What a card asks of an answer."""

from engine.values import Value


class Demand(Value, frozen=True, omit_defaults=True):
    """What an answer has to be: `count` words, which differ unless they are one word said `twice`."""

    starts: str | None = None
    contains: str | None = None
    card_word: str | None = None
    count: int = 1
    twice: bool = False
