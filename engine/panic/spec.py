"""Panic's entry in the list of games."""

from typing import Any

from engine.game.spec import Mode, Plug
from engine.panic.facts import PanicFact
from engine.panic.game import PanicGame
from engine.panic.replay import replay
from engine.panic.setup import PanicSetup
from engine.values import WIRED_BUTTONS, Button


def _from_lobby(names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    if len(names) > 1:
        return {"game": "panic", "players": names, "buttons": buttons}
    players = [*names, "Robot"]
    return {"game": "panic", "players": players, "buttons": [*buttons, None], "computers": [None, "steady"]}


PLUG = Plug(
    setup=PanicSetup,
    fact=PanicFact,
    open=PanicGame,
    replay=replay,
    modes={"Panic": Mode(1, WIRED_BUTTONS, _from_lobby)},
)
