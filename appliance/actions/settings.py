"""The settings that the admin page can change."""

from typing import Any, TypedDict

from msgspec.structs import asdict, replace

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK, form
from appliance.box.state_machine import StateMachine
from appliance.config import Hours, Names, Volume, check_game_settings
from appliance.preferences import wired_name
from appliance.settings import Settings
from engine.ports import Request
from engine.values import Value, check_name


class SettingsForm(Value, frozen=True):
    names: Names | None = None
    game: dict[str, Any] | None = None
    volume: Volume | None = None
    quiet_hours: Hours | None = None


class SettingsView(TypedDict):
    names: list[str]
    game: dict[str, Any]
    volume: int
    quiet_hours: str
    installed: bool


class SettingsActions:
    def __init__(self, on_loop: OnLoop, states: StateMachine, settings: Settings) -> None:
        self._on_loop, self._states, self._settings = on_loop, states, settings

    def show(self, request: Request) -> SettingsView:
        settings, config = self._settings, self._settings.config
        return SettingsView(
            names=[wired_name(config, button) for button in settings.wired_buttons],
            game=config.game,
            volume=config.sound.volume,
            quiet_hours=config.sound.quiet_hours,
            installed=settings.installed,
        )

    def change(self, request: Request) -> object:
        given = form(request, SettingsForm)
        for button, name in enumerate(given.names or ()):
            check_name(name, f"names[{button}]")
        if given.game is not None:
            check_game_settings(given.game)
        self._on_loop.change(lambda: self._apply(given))
        return OK

    def _apply(self, given: SettingsForm) -> None:
        settings, before = self._settings, self._settings.config
        changes = {name: value for name, value in asdict(given).items() if value is not None}
        settings.prefer(replace(settings.preferences, **changes))
        if given.game is not None:
            self._states.lobby.length = settings.usual_length
        for button, name in enumerate(given.names or ()):
            if name != wired_name(before, button):
                self._states.rename(button, name)
