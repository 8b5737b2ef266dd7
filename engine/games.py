"""The games that the box can run."""

from collections.abc import Iterable
from typing import Any

import msgspec

from engine.game.spec import Game, Plug, Setup
from engine.panic.spec import PLUG as PANIC
from engine.penguin.spec import PLUG as PENGUIN
from engine.reading import convert
from engine.values import Refused

GAMES: dict[str, Plug] = {"penguin": PENGUIN, "panic": PANIC}
MODES = {title: mode for plug in GAMES.values() for title, mode in plug.modes.items()}


def _named(plain: Any) -> tuple[Plug, dict[str, Any]]:
    if not isinstance(plain, dict):
        raise Refused('expected an object such as {"game": "penguin", "players": ["Ann", "Bo"]}')
    name = plain.get("game", "penguin")
    if not isinstance(name, str) or name not in GAMES:
        raise Refused(f"game: expected one of {', '.join(GAMES)}")
    return GAMES[name], {**plain, "game": name}


def read_setup(plain: Any) -> Setup:
    plug, fields = _named(plain)
    return convert(fields, plug.setup)


def new_game(setup: Setup) -> Game:
    return GAMES[setup.game].open(setup, ())


def stored_setup(setup: Setup) -> bytes:
    """With every setting spelt out, so that a release with other defaults still opens the same game."""

    def spelt_out(value: object) -> object:
        if not isinstance(value, msgspec.Struct):
            return value
        return {name: spelt_out(part) for name, part in msgspec.structs.asdict(value).items()}

    return msgspec.json.encode(spelt_out(setup))


def stored_game(kind: str, setup: bytes, facts: Iterable[bytes]) -> Game:
    plug = GAMES[kind]
    decoder = msgspec.json.Decoder(plug.fact)
    return plug.open(msgspec.json.decode(setup, type=plug.setup), [decoder.decode(fact) for fact in facts])


def replay(plain: Any) -> object:
    """Plays a parsed scenario in virtual time."""
    plug, fields = _named(plain)
    return plug.replay(fields)
