"""What Panic declares to the box."""

from typing import Any

from engine.game.spec import GameSpec, Mode
from engine.panic.facts import PanicFact
from engine.panic.game import PanicGame
from engine.panic.replay import replay
from engine.panic.setup import PanicSetup
from engine.panic.views import BouncedCard, PanicHostView, PanicStory, PanicView
from engine.panic.wording import say
from engine.values import WIRED_BUTTONS, Button


def _from_lobby(names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    if len(names) > 1:
        return {"game": "panic", "players": names, "buttons": buttons}
    players = [*names, say("computer")]
    return {"game": "panic", "players": players, "buttons": [*buttons, None], "computers": [None, "steady"]}


SPEC = GameSpec(
    setup=PanicSetup,
    fact=PanicFact,
    open=PanicGame,
    menu={"panic": Mode(1, WIRED_BUTTONS, _from_lobby)},
    page_types=(PanicView, PanicHostView, BouncedCard, PanicStory),
    replay=replay,
)
