"""The games that the box can run."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

import msgspec

from engine.decoding import convert
from engine.game.base import Game
from engine.game.limits import without_effect
from engine.game.setup import Setup
from engine.game.spec import GameSpec
from engine.values import Refused

_FOLDERS = (
    "penguin",
    "panic",
    "buzzer",
)
"""In the order of the lobby's menu. The first is the game of a request that names none."""

GAMES: dict[str, GameSpec] = {name: import_module(f"engine.{name}.spec").SPEC for name in _FOLDERS}
MENU = {mode_id: mode for spec in GAMES.values() for mode_id, mode in spec.menu.items()}


def named_game(plain: Any) -> tuple[GameSpec, dict[str, Any]]:
    """The game that parsed settings ask for, and those settings with its name filled in."""
    if not isinstance(plain, dict):
        raise Refused(f'expected an object such as {{"game": "{_FOLDERS[0]}", "players": ["Ann", "Bo"]}}')
    name = plain.get("game", _FOLDERS[0])
    if not isinstance(name, str) or name not in GAMES:
        raise Refused(f"game: expected one of {', '.join(GAMES)}")
    return GAMES[name], {**plain, "game": name}


def read_setup(plain: Any) -> Setup:
    spec, fields = named_game(plain)
    return convert(fields, spec.setup)


def settings_in_vain(setup: Setup, asked: Mapping[str, Any]) -> list[str]:
    """Says which of the settings that were `asked` for have no effect in this game, and why."""
    spec = GAMES[setup.game]
    filled = {target: () for field, target in {**spec.word_lists, **spec.clue_lists}.items() if field in asked}
    return without_effect(spec.limits, setup, spec.setup(game=setup.game, players=()), {**asked, **filled})


def new_game(setup: Setup) -> Game:
    return GAMES[setup.game].open(setup, ())


def copy_of(game: Game) -> Game:
    """The game as it stands, for another thread to read."""
    return GAMES[game.setup.game].open(game.setup, list(game.journal))


def spelt_out(value: object) -> object:
    """A setup with every setting present, also those at their defaults."""
    if not isinstance(value, msgspec.Struct):
        return value
    return {name: spelt_out(part) for name, part in msgspec.structs.asdict(value).items()}


def stored_setup(setup: Setup) -> bytes:
    """Spelt out, so that a release with other defaults still opens the same game."""
    return msgspec.json.encode(spelt_out(setup))


def read_stored_setup(kind: str, stored: bytes) -> Setup:
    setup = GAMES[kind].setup
    return msgspec.convert({**setup.unrecorded, **msgspec.json.decode(stored, type=dict)}, setup)


def stored_game(kind: str, setup: bytes, facts: Iterable[bytes]) -> Game:
    spec = GAMES[kind]
    decoder = msgspec.json.Decoder(spec.fact)
    return spec.open(read_stored_setup(kind, setup), [decoder.decode(fact) for fact in facts])


def replay(plain: Any) -> object:
    """Plays a parsed scenario in virtual time."""
    spec, fields = named_game(plain)
    if spec.replay is None:
        raise Refused(f"game: {fields['game']} has no scenarios")
    return spec.replay({**spec.setup.unrecorded, **fields})
