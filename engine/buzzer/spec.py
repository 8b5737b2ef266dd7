"""What Buzzer declares to the box."""

from collections.abc import Sequence
from typing import Any

from engine.buzzer.facts import BuzzerFact
from engine.buzzer.led import led_pages
from engine.buzzer.setup import BuzzerSetup
from engine.buzzer.views import BuzzerHostView, BuzzerStory, BuzzerView
from engine.game.base import Game
from engine.game.limits import Limit
from engine.game.spec import GameSpec, Mode, Settings
from engine.game.teams import MOST_TEAM_PLAYERS, handicaps_by_seat, teams_for
from engine.values import WIRED_BUTTONS, Button


def _each_alone(names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    return {"game": "buzzer", "players": names, "buttons": buttons}


def _in_teams(names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    return {**_each_alone(names, buttons, length), "teams": teams_for(len(names))}


def _house_settings(house: Settings, buttons: Sequence[Button]) -> Settings:
    """A box that is set up for a host has one for this game too."""
    judge = "host" if house.get("judge") == "host" else "table"
    return {"calm": house.get("calm", False), "judge": judge, "handicap_ms": handicaps_by_seat(house, buttons)}


def _open(setup: BuzzerSetup, facts: Sequence[Any]) -> Game:
    from engine.buzzer.game import BuzzerGame

    return BuzzerGame(setup, facts)


def _replay(plain: Any) -> object:
    from engine.buzzer.replay import replay

    return replay(plain)


SPEC = GameSpec(
    setup=BuzzerSetup,
    fact=BuzzerFact,
    open=_open,
    menu={
        "buzzer": Mode(2, WIRED_BUTTONS, _each_alone),
        "buzzer.teams": Mode(2, MOST_TEAM_PLAYERS, _in_teams, in_teams=True),
    },
    house_settings=_house_settings,
    led_pages=led_pages,
    page_types=(BuzzerView, BuzzerHostView, BuzzerStory),
    replay=_replay,
    limits=(
        Limit({"judge": ("table",)}, ("points", "penalty"), "nothing is scored with no host"),
        Limit({"judge": ("host",)}, ("clocks.result",), "a claim stays on show until the host rules"),
        Limit({"teams": False}, ("shared_buttons",), "only teams share buttons"),
        Limit({"buttons": True}, ("shared_buttons",), "each seat has been given its button"),
    ),
    presets={"classroom": lambda given: {"judge": "host"}},
    lesson_settings={},
)
