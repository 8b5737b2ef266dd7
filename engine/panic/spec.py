"""What Panic declares to the box."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.game.commands import Skip
from engine.game.setup import Speed
from engine.game.spec import GameSpec, Mode, Settings
from engine.panic import scenario
from engine.panic.game import MoveMessage
from engine.panic.setup import PanicSetup
from engine.panic.views import BouncedCard, PanicHostView, PanicStory, PanicView, PanicWithViews, history
from engine.panic.wording import say
from engine.values import WIRED_BUTTONS, Button


def _from_lobby(speed: Speed, names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    if len(names) > 1:
        return {"game": "panic", "players": names, "buttons": buttons}
    players = [*names, say("computer")]
    return {"game": "panic", "players": players, "buttons": [*buttons, None], "computers": [None, speed]}


def _house_settings(house: Settings, buttons: Sequence[Button]) -> Settings:
    return {"calm": house.get("calm", False), "practice": house.get("practice", True)}


SPEC = GameSpec(
    game=PanicWithViews,
    setup=PanicSetup,
    commands=(Skip,),
    inputs=(MoveMessage,),
    menu={
        "panic": Mode(1, WIRED_BUTTONS, partial(_from_lobby, "steady")),
        "panic.slow": Mode(1, 1, partial(_from_lobby, "slow")),
        "panic.quick": Mode(1, 1, partial(_from_lobby, "quick")),
    },
    house_settings=_house_settings,
    page_types=(PanicView, PanicHostView, BouncedCard, PanicStory),
    history=history,
    scenario=scenario.written,
    replay=scenario.replay,
)
