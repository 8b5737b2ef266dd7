"""What a game's folder declares to the box, as `SPEC` in its `spec.py`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeAlias

from msgspec import Struct

from engine.facts import Fact
from engine.game.base import Game
from engine.game.commands import Command
from engine.game.led import Page
from engine.game.limits import Limit
from engine.game.outcomes import Outcome
from engine.game.setup import Setup
from engine.game.teams import MOST_TEAM_PLAYERS, teams_for
from engine.timing.signals import Input
from engine.values import WIRED_BUTTONS, Button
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

    @classmethod
    def each_alone(cls, game: str) -> Self:
        """Returns the entry for 2 to 10 people who each play for themselves, with the game's usual settings."""
        return cls(2, WIRED_BUTTONS, lambda names, buttons, _: {"game": game, "players": names, "buttons": buttons})

    @classmethod
    def for_teams(cls, game: str) -> Self:
        """Returns the entry in which the box deals the players out into teams."""

        def fields(names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
            return {"game": game, "players": names, "buttons": buttons, "teams": teams_for(len(names))}

        return cls(2, MOST_TEAM_PLAYERS, fields, in_teams=True)


def mode_title(mode_id: str) -> str:
    return say(f"{mode_id}.title")


def _calm_only(house: Settings, buttons: Sequence[Button]) -> Settings:
    return {"calm": house.get("calm", False)}


class GameSpec(Struct, frozen=True, kw_only=True):
    """A kind of game. All but the first two members are optional."""

    game: Callable[[Any, Sequence[Fact]], Game]
    """Its class."""
    setup: type[Setup]
    commands: Sequence[type[Command]] = ()
    """The host's commands that it carries out, beside pause, resume, undo and end."""
    inputs: Sequence[type[Input]] = ()
    """The messages that phones may send it, beside presses and typed words."""
    variant_of: str | None = None
    """The game that requests, states and stored games name for it, with its own name as their `variant`."""
    menu: Mapping[str, Mode] = {}
    """Its entries in the lobby, by id: the game's name, with a suffix after a dot if it has several."""
    house_settings: Callable[[Settings, Sequence[Button]], Settings] = _calm_only
    """Returns what a game from the lobby, on these buttons, takes from the box's own `[game]` settings."""
    led_pages: Callable[[Any, int], list[Page]] | None = None
    """Returns what an LED display of so many columns shows for a view that is not paused."""
    page_types: tuple[Any, ...] = ()
    """The types that its pages receive, so that they are checked against them."""
    history: Callable[[Any], object] = lambda game: None
    """Returns everything that a game decided, for the history page."""
    scenario: Callable[[Any], dict[str, Any]] | None = None
    """Writes a game down, so that a replay gives the same result."""
    replay: Callable[[Any], object] | None = None
    """Plays a parsed scenario in virtual time."""
    warnings: Callable[[Any], list[str]] = lambda setup: []
    """Returns what a host should know before starting with this setup."""
    limits: Sequence[Limit] = ()
    """Its settings that have no effect with certain others. The forms leave them out, and a request is told."""
    presets: Mapping[str, Callable[[Settings], Settings]] = {}
    """Named starting points for a request. Each is given the request's own settings, which then override it."""
    word_lists: Mapping[str, str] = {}
    """The fields of a request that name a stored word list, each with the setting that gets its words."""
    clue_lists: Mapping[str, str] = {}
    """The fields of a request that name a stored word list, each with the setting that gets its clues."""
    lesson_settings: Settings | None = None
    """What it needs beside a class's seats and teams, if a stored class can play it."""
    outcomes: Callable[[Any], Sequence[Outcome]] | None = None
    """Returns how each card of a game went, if it has a teacher's report."""
