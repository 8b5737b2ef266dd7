"""What every game of cards declares alike: its presets, its word lists, and the settings that its cards rule out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.game.limits import Limit
from engine.game.spec import Settings
from engine.game.teams import handicaps_by_seat
from engine.questions.dealer import Dealer
from engine.questions.setup import CardSetup
from engine.values import Button

EVERYONE: dict[str, Any] = {"judge": "typed", "clocks": {"race": 30_000, "result": 4000}}
"""The defaults when all answer at once. There is time for a child to type, and for the room to read what was found."""
_CLASSROOM: dict[str, Any] = {
    "judge": "host",
    "hints": True,
    "length": 32,
    "clocks": {"race": 30_000, "answer": 5000, "two_part_answer": 7000, "three_words": 10_000, "result": 3000},
}
_WHOLE_CLASS: dict[str, Any] = {"judge": "typed", "length": 20, "clocks": {"race": 45_000, "result": 6000}}
_MORE_THAN_A_LESSON = 500
_PARTY: dict[str, Any] = {"result_in_wait": True, "practice": True}
_PARTY_WAIT: dict[str, Any] = {"longest_wait": 1500}
_NO_OTHER_CARDS = {"mix": False, "deck": False}

WORD_LISTS = {"card_list": "card_words", "only_list": "only_words", "extra_list": "extra_words"}
CLUE_LISTS = {"clue_list": "clues"}
CARD_LIMITS = (
    Limit({"deck": True}, ("length",), "a deck is played as it is given"),
    Limit({"clues": False}, ("clue_way",), "there is no list of clues"),
    Limit(
        {"clues": False, "only_words": False, "extra_words": False, "deck": False},
        ("accents",),
        "accents count only in the answers of a list",
    ),
    Limit(
        {"clues": True, "sounds": False, "phonics": False, **_NO_OTHER_CARDS},
        (
            "hints",
            "letters",
            "card_words",
            "only_words",
            "extra_words",
            "other_forms",
            "repeat_begins",
            "clocks.answer",
        ),
        "every card is a clue",
    ),
    Limit({"sounds": True, **_NO_OTHER_CARDS}, ("repeat_begins",), "there are no Repeat cards"),
    Limit({"phonics": True, **_NO_OTHER_CARDS}, ("repeat_begins",), "there are no Repeat cards"),
)


def house_settings(house: Settings, buttons: Sequence[Button]) -> Settings:
    clocks = house.get("clocks", {})
    if not clocks.keys() & {"shortest_wait", "longest_wait"}:
        clocks = {**_PARTY_WAIT, **clocks}
    return {**_PARTY, **house, "clocks": clocks, "handicap_ms": handicaps_by_seat(house, buttons)}


def _classroom(given: Settings) -> Settings:
    usual = _CLASSROOM
    if given.get("variant") == "everyone":
        usual = {**usual, **_WHOLE_CLASS}
    if any(given.get(name) for name in ("clues", "clue_list")) and not given.get("mix"):
        usual = {**usual, "length": None}  # each clue once
    return {**usual, "length": _MORE_THAN_A_LESSON} if given.get("minutes") else usual


def warnings(setup: CardSetup) -> list[str]:
    return [] if setup.deck else Dealer(setup).warnings()


PRESETS: Mapping[str, Callable[[Settings], Settings]] = {
    "classroom": _classroom,
    "everyone": lambda given: {"variant": "everyone", **EVERYONE},
    "party": lambda given: {**_PARTY, "clocks": _PARTY_WAIT},
}
