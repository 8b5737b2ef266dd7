"""What Penguin Panic declares to the box."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from engine.game.outcomes import Outcome
from engine.game.spec import GameSpec, Mode, Settings
from engine.game.teams import MOST_TEAM_PLAYERS, handicaps_by_seat, teams_for
from engine.penguin import story
from engine.penguin.dealer import Dealer
from engine.penguin.facts import PenguinFact
from engine.penguin.game import PenguinGame
from engine.penguin.led import led_pages
from engine.penguin.replay import replay
from engine.penguin.setup import PenguinSetup, Variant
from engine.penguin.views import CardStory, PenguinHostView, PenguinView, RejectedAnswer
from engine.values import WIRED_BUTTONS, Button

CLASSROOM: dict[str, Any] = {
    "judge": "host",
    "family": True,
    "hints": True,
    "length": 32,
    "clocks": {"race": 30_000, "answer": 5000, "two_part_answer": 7000, "three_words": 10_000, "result": 3000},
}
_MORE_THAN_A_LESSON = 500


def _from_lobby(variant: Variant, names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    teams = {"teams": teams_for(len(names))} if variant == "teams" else {}
    return {"game": "penguin", "variant": variant, "players": names, "buttons": buttons, "length": length, **teams}


def _mode(variant: Variant) -> Mode:
    most = MOST_TEAM_PLAYERS if variant == "teams" else WIRED_BUTTONS
    return Mode(2, most, partial(_from_lobby, variant), uses_length=True)


def _house_settings(house: Settings, buttons: Sequence[Button]) -> Settings:
    return {**house, "handicap_ms": handicaps_by_seat(house, buttons)}


def _classroom(given: Settings) -> Settings:
    return {**CLASSROOM, "length": _MORE_THAN_A_LESSON} if given.get("minutes") else CLASSROOM


def _warnings(setup: PenguinSetup) -> list[str]:
    setup.check()
    return [] if setup.deck else Dealer(setup).warnings()


def _outcomes(game: PenguinGame) -> list[Outcome]:
    return [story.outcome(play, game.setup, game.table.ledger) for play in game.table.standing.plays]


SPEC = GameSpec(
    setup=PenguinSetup,
    fact=PenguinFact,
    open=PenguinGame,
    menu={f"penguin.{variant}": _mode(variant) for variant in get_args(Variant)},
    house_settings=_house_settings,
    led_pages=led_pages,
    page_types=(PenguinView, PenguinHostView, RejectedAnswer, CardStory),
    replay=replay,
    warnings=_warnings,
    presets={"classroom": _classroom},
    word_lists={"card_list": "card_words", "only_list": "only_words", "extra_list": "extra_words"},
    lesson_settings={"variant": "teams"},
    outcomes=_outcomes,
)
