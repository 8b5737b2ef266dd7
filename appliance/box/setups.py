"""Makes the setup of a game that is to be played on this box."""

import secrets
from collections.abc import Callable
from itertools import zip_longest
from typing import Any, TypeAlias

import msgspec
from msgspec.structs import replace

from appliance.config import Config
from engine.game.base import Game
from engine.game.lobby import Lobby, game_of
from engine.game.setup import Equipment, Setup
from engine.game.spec import Settings
from engine.games import GAMES, read_setup, spelt_out
from engine.values import Button

PupilAt: TypeAlias = Callable[[Button | None, str], int | None]
"""A function that says which pupil a seat with this button and this name is, if any."""


def setup_for_box(plain: Any, config: Config) -> Setup:
    """Reads a setup from outside, and gives it a fresh seed and what this box's hardware asks of it."""
    equipment = Equipment(config.pins.dead_heat_us, config.matrix.longest_word if config.matrix else None)
    setup = read_setup(plain).fitted(equipment, given=plain)
    return replace(setup, seed=secrets.randbits(53)) if setup.seed is None else setup


def with_pupils(setup: Setup, pupil_at: PupilAt) -> Setup:
    """Notes which seats of a party are pupils', so that their names stay private, and go when they are deleted."""
    seats = zip_longest(setup.pupils, setup.seat_buttons(), setup.players)
    pupils = tuple(known or pupil_at(button, name) for known, button, name in seats)
    return replace(setup, pupils=pupils) if any(pupils) else setup


def with_house_settings(wanted: dict[str, Any], house: Settings) -> dict[str, Any]:
    """Returns what the lobby asks for, over the box's own `[game]` settings."""
    return {**GAMES[wanted["game"]].house_settings(house, wanted["buttons"]), **wanted}


def rematch_for(game: Game, here: list[Button], lobby: Lobby, house: Settings) -> dict[str, Any] | None:
    """Returns the same game for those who are `here`, or None if so many cannot play it."""
    again = game.setup.rematch()
    kept: dict[str, Any] = msgspec.to_builtins(spelt_out(again))  # or a chosen value could pass for a default
    if set(here) == set(game.buttons) - {None}:
        return kept
    mode_id = lobby.mode_like(again.mode_id, len(here))
    if not here or game_of(mode_id) != again.game:
        return None
    seats = zip_longest(game.buttons, again.players, again.pupils)
    known = {b: name for b, name, pupil in seats if game.buttons.count(b) == 1 and not pupil}
    fresh = with_house_settings(lobby.fields(mode_id, [known.get(b) or lobby.name_of(b) for b in here], here), house)
    if mode_id != again.mode_id:
        return dict(msgspec.to_builtins(read_setup(fresh).rematch()))
    rules = {name: value for name, value in kept.items() if name not in again.seating}
    return rules | {name: value for name, value in fresh.items() if name in again.seating}
