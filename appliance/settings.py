"""The settings in force: those of the file, under what the host has changed."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from appliance.classroom.requests import with_lists
from appliance.config import Config
from appliance.preferences import Preferences
from appliance.storage.notes import noting, read_note
from appliance.storage.store import Store

KIOSK_LENGTH, FULL_LENGTH = 20, 100


class Settings:
    def __init__(self, from_file: Config, store: Store, installed: bool, changed: Callable[[], None]) -> None:
        self.from_file, self.installed = from_file, installed
        self.preferences = read_note(store, "preferences", Preferences())
        self.kiosk = installed if from_file.box.kiosk is None else from_file.box.kiosk
        self.config = self._in_force()
        self._store, self._changed = store, changed

    @property
    def usual_length(self) -> int:
        return int(self.config.game.get("length") or (KIOSK_LENGTH if self.kiosk else FULL_LENGTH))

    @property
    def wired_buttons(self) -> range:
        return range(len(self.config.pins.buttons))

    def house_rules(self) -> dict[str, Any]:
        """For games from the lobby, with the word lists that they name as those are now."""
        return self.filled_in(self.config.game, strict=False)

    def filled_in(self, game: dict[str, Any], strict: bool) -> dict[str, Any]:
        return with_lists(game, self._store, strict)

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.config = self._in_force()
        self._store.edit(noting("preferences", preferences))
        self._changed()

    def _in_force(self) -> Config:
        """Anyone can walk up to a kiosk, so its family filter is on unless someone has switched it off."""
        config = self.preferences.over(self.from_file)
        return replace(config, game={"family": True, **config.game}) if self.kiosk else config
