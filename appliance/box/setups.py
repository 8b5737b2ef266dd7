"""Makes the setup of a game that is to be played on this box."""

import secrets
from typing import Any

from msgspec.structs import replace

from appliance.config import Config
from engine.game.setup import Equipment, Setup
from engine.games import GAMES, read_setup


def setup_for_box(plain: Any, config: Config) -> Setup:
    """A setup from outside, with a fresh seed and with what this box's hardware asks of it."""
    equipment = Equipment(config.pins.dead_heat_us, config.matrix.longest_word if config.matrix else None)
    setup = read_setup(plain).fitted(equipment, given=plain)
    return replace(setup, seed=secrets.randbits(53)) if setup.seed is None else setup


def with_house_settings(wanted: dict[str, Any], config: Config) -> dict[str, Any]:
    """What the lobby asks for, over the box's own `[game]` settings."""
    return {**GAMES[wanted["game"]].house_settings(config.game, wanted["buttons"]), **wanted}
