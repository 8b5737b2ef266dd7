"""What Penguin Panic declares to the box."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from engine.everyone import led as everyone_led
from engine.everyone.facts import OwnFact
from engine.everyone.views import EveryoneHostView, EveryoneStory, EveryoneView, OwnView
from engine.game.base import Game
from engine.game.led import Page
from engine.game.setup import Speed
from engine.game.spec import GameSpec, Mode, Settings
from engine.game.teams import MOST_TEAM_PLAYERS, handicaps_by_seat, teams_for
from engine.penguin.facts import PenguinFact
from engine.penguin.led import led_pages
from engine.penguin.limits import LIMITS
from engine.penguin.setup import EVERYONE, PenguinSetup, Variant
from engine.penguin.views import CardStory, PenguinHostView, PenguinView, RejectedAnswer
from engine.penguin.wording import say
from engine.values import WIRED_BUTTONS, Button

CLASSROOM: dict[str, Any] = {
    "judge": "host",
    "hints": True,
    "length": 32,
    "clocks": {"race": 30_000, "answer": 5000, "two_part_answer": 7000, "three_words": 10_000, "result": 3000},
}
_WHOLE_CLASS: dict[str, Any] = {"judge": "typed", "length": 20, "clocks": {"race": 45_000, "result": 6000}}
_MORE_THAN_A_LESSON = 500
_PARTY: dict[str, Any] = {"result_in_wait": True, "practice": True}
_PARTY_WAIT: dict[str, Any] = {"longest_wait": 1500}
_LONGEST_ALONE = 20
"""One button cannot work a second line of the menu."""
_RUN_MINUTES, _MORE_THAN_A_RUN = 2, 100


def _from_lobby(variant: Variant, names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    teams = {"teams": teams_for(len(names))} if variant == "teams" else {}
    return {"game": "penguin", "variant": variant, "players": names, "buttons": buttons, "length": length, **teams}


def _mode(variant: Variant) -> Mode:
    most = MOST_TEAM_PLAYERS if variant == "teams" else WIRED_BUTTONS
    return Mode(
        2, most, partial(_from_lobby, variant), uses_length=variant != "elimination", in_teams=variant == "teams"
    )


def _everyone(names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    return {**_from_lobby("everyone", names, buttons, length), **EVERYONE, "flip": "box", "practice": False}


def _against_robots(speed: Speed, names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    robots = say(f"{speed}.names").split()
    return {
        **_from_lobby("classic", [*names, *robots], buttons, min(length, _LONGEST_ALONE)),
        "buttons": [*buttons, *(None for _ in robots)],
        "computers": [None, *(speed for _ in robots)],
    }


def _against_the_clock(names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    return {**_from_lobby("classic", names, buttons, _MORE_THAN_A_RUN), "minutes": _RUN_MINUTES}


def _house_settings(house: Settings, buttons: Sequence[Button]) -> Settings:
    clocks = house.get("clocks", {})
    if not clocks.keys() & {"shortest_wait", "longest_wait"}:
        clocks = {**_PARTY_WAIT, **clocks}
    return {**_PARTY, **house, "clocks": clocks, "handicap_ms": handicaps_by_seat(house, buttons)}


def _classroom(given: Settings) -> Settings:
    usual = CLASSROOM
    if given.get("variant") == "everyone":
        usual = {**usual, **_WHOLE_CLASS}
    if any(given.get(name) for name in ("clues", "clue_list")) and not given.get("mix"):
        usual = {**usual, "length": None}  # each clue once
    return {**usual, "length": _MORE_THAN_A_LESSON} if given.get("minutes") else usual


def _warnings(setup: PenguinSetup) -> list[str]:
    from engine.questions.dealer import Dealer

    setup.check()
    return [] if setup.deck else Dealer(setup).warnings()


def _open(setup: PenguinSetup, facts: Sequence[Any]) -> Game:
    if setup.variant == "everyone":
        from engine.everyone.game import EveryoneGame

        return EveryoneGame(setup, facts)
    from engine.penguin.game import PenguinGame

    return PenguinGame(setup, facts)


def _replay(plain: Any) -> object:
    if plain.get("variant") == "everyone":
        from engine.everyone import scenario

        return scenario.replay(plain)
    from engine.penguin.replay import replay

    return replay(plain)


def _led_pages(game: PenguinView, columns: int) -> list[Page]:
    return everyone_led.led_pages(game, columns) if isinstance(game, EveryoneView) else led_pages(game, columns)


SPEC = GameSpec(
    setup=PenguinSetup,
    fact=PenguinFact | OwnFact,
    open=_open,
    menu={
        **{f"penguin.{variant}": _mode(variant) for variant in get_args(Variant) if variant != "everyone"},
        "penguin.everyone": Mode(2, MOST_TEAM_PLAYERS, _everyone, uses_length=True, needs_phones=True),
        **{f"penguin.{s}": Mode(1, 1, partial(_against_robots, s)) for s in get_args(Speed)},
        "penguin.clock": Mode(1, 1, _against_the_clock),
    },
    house_settings=_house_settings,
    led_pages=_led_pages,
    page_types=(
        PenguinView,
        PenguinHostView,
        RejectedAnswer,
        CardStory,
        EveryoneView,
        EveryoneHostView,
        OwnView,
        EveryoneStory,
    ),
    replay=_replay,
    warnings=_warnings,
    limits=LIMITS,
    presets={
        "classroom": _classroom,
        "everyone": lambda given: {"variant": "everyone", **EVERYONE},
        "party": lambda given: {**_PARTY, "clocks": _PARTY_WAIT},
    },
    word_lists={"card_list": "card_words", "only_list": "only_words", "extra_list": "extra_words"},
    clue_lists={"clue_list": "clues"},
    lesson_settings={"variant": "teams"},
    outcomes=lambda game: game.outcomes(),
)
