"""Shows and changes the settings that the admin page offers."""

from typing import Any, TypedDict

from msgspec.structs import asdict, replace

from appliance.actions.base import Actions, route
from appliance.actions.conflicts import Rename, check_version, version_of
from appliance.actions.on_loop import OnLoop
from appliance.config import Hours, Names, Volume, check_game_settings
from appliance.settings import wired_name
from engine.values import Button, NotFound, Value, check_name


class SettingsForm(Value, frozen=True):
    """The settings to change; the rest stay. With `version`, it is refused if they have changed since."""

    names: Names | None = None
    game: dict[str, Any] | None = None
    volume: Volume | None = None
    quiet_hours: Hours | None = None
    version: int | None = None


class SettingsView(TypedDict):
    """The present settings. `nicknames` were chosen in the lobby, where they stand for those buttons' names."""

    names: list[str]
    nicknames: dict[str, str]
    game: dict[str, Any]
    volume: int
    quiet_hours: str
    installed: bool
    version: int


class SettingsActions(Actions):
    @route("GET /api/settings", via=OnLoop.run)
    def show(self) -> SettingsView:
        settings, config = self.settings, self.settings.config
        names, sound = [wired_name(config, button) for button in settings.wired_buttons], config.sound
        return SettingsView(
            names=names,
            nicknames={str(button): name for button, name in self.states.lobby.characters.names.items()},
            game=config.game,
            volume=sound.volume,
            quiet_hours=sound.quiet_hours,
            installed=settings.installed,
            version=version_of((names, config.game, sound.volume, sound.quiet_hours)),
        )

    @route("PUT /api/settings/names/<button>", via=OnLoop.change)
    def name_button(self, button: int, form: Rename) -> None:
        settings = self.settings
        if button not in (*settings.wired_buttons, *settings.usb.buttons):
            raise NotFound(f"there is no button {button}")
        usual, shown = settings.name_of(button), self.states.lobby.name_of(button)
        name = form.replacing(usual if form.was.name == usual else shown, "this button's name")
        if button in settings.usb.buttons:
            settings.usb.names[button] = name
            settings.save_usb()
        else:
            earlier = (wired_name(settings.config, other) for other in range(button))
            self._apply(SettingsForm(names=(*earlier, name)))
        if name != shown:
            self._rename(button, name)

    @route("POST /api/settings")
    def change(self, form: SettingsForm) -> None:
        for button, name in enumerate(form.names or ()):
            check_name(name, f"names[{button}]")
        if form.game is not None:  # it may read a word list, so it is kept off the loop
            check_game_settings(self.settings.filled_in(form.game, strict=True))

        def apply() -> None:
            shown = self.states.lobby.name_of
            renamed = {button: name for button, name in enumerate(form.names or ()) if name != shown(button)}
            self._apply(form)
            for button, name in renamed.items():
                self._rename(button, name)

        self.loop.change(apply)

    def _apply(self, form: SettingsForm) -> None:
        settings, before = self.settings, self.settings.config
        check_version(form.version, self.show()["version"], "the settings")
        changes = {name: value for name, value in asdict(form).items() if value is not None and name != "version"}
        if form.names is not None:  # buttons that are not wired just now keep their names too
            changes["names"] = (*form.names, *before.box.names[len(form.names) :])
        settings.prefer(replace(settings.preferences, **changes))
        if form.game is not None:
            self.states.lobby.length = self.states.lobby.usual_length = settings.usual_length

    def _rename(self, button: Button, name: str) -> None:
        self.settings.forget_nickname(self.states.lobby.characters, button)
        self.states.rename(button, name)
