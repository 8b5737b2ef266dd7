"""Penguin Panic's entry in the list of games."""

from functools import partial
from typing import Any

from engine.game.spec import Mode, Plug
from engine.penguin.dealer import Dealer
from engine.penguin.facts import PenguinFact
from engine.penguin.game import PenguinGame
from engine.penguin.replay import replay
from engine.penguin.setup import MOST_TEAM_PLAYERS, TITLES, PenguinSetup, Variant
from engine.values import WIRED_BUTTONS, Button


def _from_lobby(variant: Variant, names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    count = min(WIRED_BUTTONS, max(2, len(names) // 5))
    teams = {"teams": [list(range(side, len(names), count)) for side in range(count)]} if variant == "teams" else {}
    return {"game": "penguin", "variant": variant, "players": names, "buttons": buttons, "length": length, **teams}


def _warnings(setup: PenguinSetup) -> list[str]:
    setup.check()
    return [] if setup.deck else Dealer(setup).warnings()


PLUG = Plug(
    setup=PenguinSetup,
    fact=PenguinFact,
    open=PenguinGame,
    replay=replay,
    modes={
        title: Mode(2, MOST_TEAM_PLAYERS if variant == "teams" else WIRED_BUTTONS, partial(_from_lobby, variant))
        for variant, title in TITLES.items()
    },
    warnings=_warnings,
)
