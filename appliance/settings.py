"""The settings in force: those of the file, under what the host has changed."""

from collections.abc import Callable
from typing import Any

from appliance.classroom.requests import with_lists
from appliance.config import Config
from appliance.inputs.usb.register import Register
from appliance.preferences import Preferences, wired_name
from appliance.storage.key_values import read_value, saving_value, write_value
from appliance.storage.store import Store
from engine.game.characters import Characters
from engine.values import Button, is_usb

KIOSK_LENGTH, FULL_LENGTH = 20, 100


class Settings:
    """`usb` has the USB buttons' numbers and names. `in_use` gives the buttons that are known to exist, if it can."""

    def __init__(self, from_file: Config, store: Store, installed: bool, changed: Callable[[], None]) -> None:
        self.from_file, self.installed = from_file, installed
        self.preferences = read_value(store, "preferences", Preferences())
        self.kiosk = installed if from_file.box.kiosk is None else from_file.box.kiosk
        self.config = self.preferences.over(from_file)
        self.usb = read_value(store, "usb", Register())
        self.in_use: Callable[[], tuple[Button, ...] | None] = lambda: None
        self._store, self._changed = store, changed

    @property
    def usual_length(self) -> int:
        return int(self.config.game.get("length") or (KIOSK_LENGTH if self.kiosk else FULL_LENGTH))

    @property
    def wired_buttons(self) -> range:
        return range(len(self.config.pins.buttons))

    @property
    def offered_buttons(self) -> tuple[Button, ...]:
        """Those that the lobby has seats for."""
        return tuple(self.wired_buttons) if (in_use := self.in_use()) is None else in_use

    @property
    def buttons(self) -> tuple[Button, ...]:
        """All that can be given to a player or a team, in the order in which they are."""
        return tuple(dict.fromkeys((*self.offered_buttons, *self.wired_buttons)))

    def name_of(self, button: Button) -> str:
        return self.usb.name_of(button) if is_usb(button) else wired_name(self.config, button)

    def house_rules(self) -> dict[str, Any]:
        """For games from the lobby, with the word lists that they name as those are now."""
        return self.filled_in(self.config.game, strict=False)

    def filled_in(self, game: dict[str, Any], strict: bool) -> dict[str, Any]:
        return with_lists(game, self._store, strict)

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.config = preferences.over(self.from_file)
        self._store.edit(saving_value("preferences", preferences))
        self.save_usb()
        self._changed()

    def forget_nickname(self, characters: Characters, button: Button) -> None:
        if characters.names.pop(button, None):
            write_value(self._store, "characters", characters)

    def save_usb(self) -> None:
        write_value(self._store, "usb", self.usb)
