"""The games that the box can run, and how each is read from a request, a scenario or the disk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, reduce
from importlib import import_module
from operator import or_
from typing import Any

import msgspec

from engine.decoding import convert
from engine.facts import Fact
from engine.game.base import Game
from engine.game.commands import COMMON_COMMANDS, Command
from engine.game.limits import without_effect
from engine.game.setup import Setup
from engine.game.spec import GameSpec
from engine.game.views import GameView
from engine.values import NotFound, NotNow, Refused

_FOLDERS = (
    "penguin",
    "everyone",
    "panic",
    "buzzer",
)
"""The games' folders, in the order of the lobby's menu. The first is the game of a request that names none."""

GAMES: dict[str, GameSpec] = {name: import_module(f"engine.{name}.spec").SPEC for name in _FOLDERS}
MENU = {mode_id: mode for spec in GAMES.values() for mode_id, mode in spec.menu.items()}
_EVERY_COMMAND = [kind for spec in GAMES.values() for kind in spec.commands]


class _Verb(msgspec.Struct):
    do: str


def spec_of(named: Setup | GameView) -> GameSpec:
    return _spec_called(named.game, getattr(named, "variant", None))


def _spec_called(game: str, variant: object) -> GameSpec:
    return next((spec for name, spec in GAMES.items() if (spec.variant_of, name) == (game, variant)), GAMES[game])


def _folder_of(spec: GameSpec) -> str:
    return next(name for name in GAMES if GAMES[name] is spec)


def named_game(plain: Any) -> tuple[GameSpec, dict[str, Any]]:
    """Returns the game that parsed settings ask for, and those settings with its name filled in."""
    if not isinstance(plain, dict):
        raise Refused(f'expected an object such as {{"game": "{_FOLDERS[0]}", "players": ["Ann", "Bo"]}}')
    name = plain.get("game", _FOLDERS[0])
    if not isinstance(name, str) or name not in GAMES:
        raise Refused(f"game: expected one of {', '.join(GAMES)}")
    if parent := GAMES[name].variant_of:
        return GAMES[name], {"variant": name, **plain, "game": parent}
    return _spec_called(name, plain.get("variant")), {**plain, "game": name}


def _own_settings(spec: GameSpec, fields: Mapping[str, Any]) -> dict[str, Any]:
    """Leaves out the settings that the game lacks, and that one of its limits passes over."""
    lacked = {name for limit in spec.limits for name in limit.settings}.difference(spec.setup.__struct_fields__)
    return {name: value for name, value in fields.items() if name not in lacked}


def read_setup(plain: Any) -> Setup:
    spec, fields = named_game(plain)
    return convert(_own_settings(spec, fields), spec.setup)


def default_setup(spec: GameSpec) -> Setup:
    """Returns a game's settings at their defaults, with no players."""
    return read_setup({"game": _folder_of(spec), "players": []})


def settings_in_vain(setup: Setup, asked: Mapping[str, Any]) -> list[str]:
    """Says which of the settings that were `asked` for have no effect in this game, and why."""
    spec = spec_of(setup)
    filled = {target: () for field, target in {**spec.word_lists, **spec.clue_lists}.items() if field in asked}
    return without_effect(spec.limits, setup, default_setup(spec), {**asked, **filled})


def read_command(plain: Any, game: Game | None) -> Command:
    """Reads a host's command for the running game. One that is malformed is told so, with a game or without."""
    own = [*COMMON_COMMANDS, *(spec_of(game.setup).commands if game else ())]
    kinds = {str(kind.__struct_config__.tag): kind for kind in (*_EVERY_COMMAND, *own)}
    verb = convert(plain, _Verb).do
    if (kind := kinds.get(verb)) is None:
        known = (name for name in sorted(kinds) if game is None or kinds[name] in own)
        raise Refused(f"do: expected one of {', '.join(known)}")
    # A field of another command is passed over, so that one form or function can send them all.
    others = {name for other in kinds.values() for name in other.__struct_fields__}.difference(kind.__struct_fields__)
    command = convert({name: value for name, value in plain.items() if name not in others}, kind)
    if game and kind not in own:
        raise NotNow(f'"{verb}" does nothing in this game')
    return command


def new_game(setup: Setup) -> Game:
    """Checks a setup and deals its game, which may be slow."""
    return spec_of(setup).game(setup, ())


def copy_of(game: Game) -> Game:
    """Returns the game as it stands, for another thread to read."""
    return spec_of(game.setup).game(game.setup, list(game.journal.facts))


def spelt_out(value: object) -> object:
    """Returns a setup with every setting present, also those at their defaults."""
    if not isinstance(value, msgspec.Struct):
        return value
    return {name: spelt_out(part) for name, part in msgspec.structs.asdict(value).items()}


def stored_setup(setup: Setup) -> bytes:
    """Encodes a setup spelt out, so that a release with other defaults still opens the same game."""
    return msgspec.json.encode(spelt_out(setup))


def read_stored_setup(kind: str, stored: bytes) -> Setup:
    fields = msgspec.json.decode(stored, type=dict)
    spec = _spec_called(kind, fields.get("variant"))
    return msgspec.convert(_own_settings(spec, {**spec.setup.unrecorded, **fields}), spec.setup)


def fact_reader(setup: Setup) -> Callable[[bytes], Fact]:
    """Returns the function that decodes a stored fact of this game."""
    return _fact_reader(_folder_of(spec_of(setup)))


@cache
def _fact_reader(folder: str) -> Callable[[bytes], Fact]:
    """Finds every kind of fact in the game's folder and the shared ones, so that no game can forget to list one."""
    by_folder: defaultdict[str, list[type[Fact]]] = defaultdict(list)
    for kind in _kinds_of(Fact):
        if kind.__module__.startswith("engine."):
            its_folder = kind.__module__.split(".")[1]
            by_folder[its_folder if its_folder in GAMES else ""].append(kind)
    by_tag = {kind.__struct_config__.tag: kind for kind in (*by_folder[""], *by_folder[folder])}  # its own come last
    return msgspec.json.Decoder(reduce(or_, by_tag.values())).decode


def _kinds_of(base: type[Fact]) -> list[type[Fact]]:
    return [kind for child in base.__subclasses__() for kind in (child, *_kinds_of(child))]


def stored_game(kind: str, stored: bytes, facts: Iterable[bytes]) -> Game:
    spec = spec_of(setup := read_stored_setup(kind, stored))
    return spec.game(setup, list(map(fact_reader(setup), facts)))


def history_of(game: Game) -> object:
    return spec_of(game.setup).history(game)


def scenario_of(game: Game) -> dict[str, Any]:
    if (write := spec_of(game.setup).scenario) is None:
        raise NotFound("this game has no scenarios")
    return dict(msgspec.to_builtins(write(game)))


def replay(plain: Any) -> object:
    """Plays a parsed scenario in virtual time."""
    spec, fields = named_game(plain)
    if spec.replay is None:
        raise Refused(f"game: {fields['game']} has no scenarios")
    return spec.replay(_own_settings(spec, {**spec.setup.unrecorded, **fields}))
