"""The settings that the admin page can change."""

from typing import Any, TypedDict

from msgspec.structs import asdict, replace

from appliance.actions.on_loop import OnLoop
from appliance.actions.renames import Rename
from appliance.actions.requests import OK, form, number
from appliance.box.state_machine import StateMachine
from appliance.config import Hours, Names, Volume, check_game_settings
from appliance.settings import Settings, wired_name
from appliance.storage.versions import check_version, version_of
from engine.api_types import Request
from engine.values import Button, NotFound, Value, check_name


class SettingsForm(Value, frozen=True):
    """What is left out stays as it is. With `version`, it is refused if the settings have changed since."""

    names: Names | None = None
    game: dict[str, Any] | None = None
    volume: Volume | None = None
    quiet_hours: Hours | None = None
    version: int | None = None


class SettingsView(TypedDict):
    """`nicknames` were chosen in the lobby, and are shown there in place of those buttons' names."""

    names: list[str]
    nicknames: dict[str, str]
    game: dict[str, Any]
    volume: int
    quiet_hours: str
    installed: bool
    version: int


class SettingsActions:
    def __init__(self, on_loop: OnLoop, states: StateMachine, settings: Settings) -> None:
        self._on_loop, self._states, self._settings = on_loop, states, settings

    def show(self, request: Request) -> SettingsView:
        return self._on_loop.run(self._view)

    def name_button(self, request: Request) -> object:
        button, given, settings = number(request, "button"), form(request, Rename), self._settings

        def apply() -> None:
            if button not in (*settings.wired_buttons, *settings.usb.buttons):
                raise NotFound(f"there is no button {button}")
            usual, shown = settings.name_of(button), self._states.lobby.name_of(button)
            name = given.replacing(usual if given.was.name == usual else shown, "this button's name")
            if button in settings.usb.buttons:
                settings.usb.names[button] = name
                settings.save_usb()
            else:
                earlier = (wired_name(settings.config, other) for other in range(button))
                self._apply(SettingsForm(names=(*earlier, name)))
            if name != shown:
                self._rename(button, name)

        self._on_loop.change(apply)
        return OK

    def change(self, request: Request) -> object:
        given = form(request, SettingsForm)
        for button, name in enumerate(given.names or ()):
            check_name(name, f"names[{button}]")
        if given.game is not None:
            check_game_settings(self._settings.filled_in(given.game, strict=True))

        def apply() -> None:
            shown = self._states.lobby.name_of
            renamed = {button: name for button, name in enumerate(given.names or ()) if name != shown(button)}
            self._apply(given)
            for button, name in renamed.items():
                self._rename(button, name)

        self._on_loop.change(apply)
        return OK

    def _view(self) -> SettingsView:
        settings, config = self._settings, self._settings.config
        names, sound = [wired_name(config, button) for button in settings.wired_buttons], config.sound
        return SettingsView(
            names=names,
            nicknames={str(button): name for button, name in self._states.lobby.characters.names.items()},
            game=config.game,
            volume=sound.volume,
            quiet_hours=sound.quiet_hours,
            installed=settings.installed,
            version=version_of((names, config.game, sound.volume, sound.quiet_hours)),
        )

    def _apply(self, given: SettingsForm) -> None:
        settings, before = self._settings, self._settings.config
        check_version(given.version, self._view()["version"], "the settings")
        changes = {name: value for name, value in asdict(given).items() if value is not None and name != "version"}
        if given.names is not None:  # buttons that are not wired just now keep their names too
            changes["names"] = (*given.names, *before.box.names[len(given.names) :])
        settings.prefer(replace(settings.preferences, **changes))
        if given.game is not None:
            self._states.lobby.length = self._states.lobby.usual_length = settings.usual_length

    def _rename(self, button: Button, name: str) -> None:
        self._settings.forget_nickname(self._states.lobby.characters, button)
        self._states.rename(button, name)
