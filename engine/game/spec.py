"""What a game's folder declares to the box, as `SPEC` in its `spec.py`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from engine.game.base import Game
from engine.game.led import Page
from engine.game.limits import Limit
from engine.game.outcomes import Outcome
from engine.game.setup import Setup
from engine.values import Button
from engine.wording import say

Settings: TypeAlias = Mapping[str, Any]


class Mode(Struct, frozen=True):
    """An entry in the lobby's menu. `fields` gives its settings from the names, their buttons and the chosen length."""

    fewest: int
    most: int
    fields: Callable[[list[str], list[Button], int], dict[str, Any]]
    uses_length: bool = False
    in_teams: bool = False
    needs_phones: bool = False


def mode_title(mode_id: str) -> str:
    return say(f"{mode_id}.title")


def _calm_only(house: Settings, buttons: Sequence[Button]) -> Settings:
    return {"calm": house.get("calm", False)}


class GameSpec(Struct, frozen=True, kw_only=True):
    """A kind of game. All but the first three members are optional."""

    setup: type[Setup]
    fact: Any
    """The union of its facts' types."""
    open: Callable[[Any, Sequence[Any]], Game]
    """Its class, which takes a setup and facts; or, so that the box starts sooner, a function that imports it first."""
    menu: Mapping[str, Mode] = {}
    """Its entries in the lobby, by id: the game's name, with a suffix after a dot if it has several."""
    house_settings: Callable[[Settings, Sequence[Button]], Settings] = _calm_only
    """What a game from the lobby, on these buttons, takes from the box's own `[game]` settings."""
    led_pages: Callable[[Any, int], list[Page]] | None = None
    """What an LED display of so many columns shows for a view that is not paused."""
    page_types: tuple[Any, ...] = ()
    """The types that its pages receive, so that they are checked against them."""
    replay: Callable[[Any], object] | None = None
    """Plays a parsed scenario in virtual time."""
    warnings: Callable[[Any], list[str]] = lambda setup: []
    """What a host should know before starting with this setup."""
    limits: Sequence[Limit] = ()
    """Its settings that have no effect with certain others. The forms leave them out, and a request is told."""
    presets: Mapping[str, Callable[[Settings], Settings]] = {}
    """Named starting points for a request. Each is given the request's own settings, which then override it."""
    word_lists: Mapping[str, str] = {}
    """Fields of a request that name a stored word list, each with the setting that gets its words."""
    clue_lists: Mapping[str, str] = {}
    """The same, for the settings that get a list's clues."""
    lesson_settings: Settings | None = None
    """If a stored class can play it: what it needs beside the class's seats and teams."""
    outcomes: Callable[[Any], Sequence[Outcome]] | None = None
    """If it has a teacher's report: how each card of a game went."""
