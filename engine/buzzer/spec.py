"""What Buzzer declares to the box."""

from collections.abc import Sequence

from engine.buzzer import scenario
from engine.buzzer.commands import Correct, Worth
from engine.buzzer.history import BuzzerStory, history
from engine.buzzer.led import led_pages
from engine.buzzer.setup import BuzzerSetup
from engine.buzzer.views import BuzzerHostView, BuzzerView, BuzzerWithViews
from engine.game.commands import Flip, Right, Skip, Wrong
from engine.game.limits import Limit
from engine.game.spec import GameSpec, Mode, Settings
from engine.game.teams import handicaps_by_seat
from engine.values import Button


def _house_settings(house: Settings, buttons: Sequence[Button]) -> Settings:
    judge = "host" if house.get("judge") == "host" else "table"
    return {"calm": house.get("calm", False), "judge": judge, "handicap_ms": handicaps_by_seat(house, buttons)}


SPEC = GameSpec(
    game=BuzzerWithViews,
    setup=BuzzerSetup,
    commands=(Flip, Right, Wrong, Skip, Worth, Correct),
    menu={"buzzer": Mode.each_alone("buzzer"), "buzzer.teams": Mode.for_teams("buzzer")},
    house_settings=_house_settings,
    led_pages=led_pages,
    page_types=(BuzzerView, BuzzerHostView, BuzzerStory),
    history=history,
    scenario=scenario.written,
    replay=scenario.replay,
    limits=(
        Limit({"judge": ("table",)}, ("points", "penalty"), "nothing is scored with no host"),
        Limit({"judge": ("host",)}, ("clocks.result",), "a claim stays on show until the host rules"),
        Limit({"teams": False}, ("shared_buttons",), "only teams share buttons"),
        Limit({"buttons": True}, ("shared_buttons",), "each seat has been given its button"),
    ),
    presets={"classroom": lambda given: {"judge": "host"}},
    lesson_settings={},
)
