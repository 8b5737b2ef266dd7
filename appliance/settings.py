"""Holds the settings in force: those of the file, under what the host has changed."""

import re
from collections.abc import Callable
from datetime import time
from typing import Any

from msgspec.structs import replace

from appliance.classroom.requests import with_lists
from appliance.config import Config, Hours, Names, Pins, Volume
from appliance.inputs.usb.register import Register
from appliance.storage.key_values import read_value, saving_value, write_value
from appliance.storage.store import Store
from engine.game.characters import Characters
from engine.values import Button, Value, is_usb
from engine.wording import say

KIOSK_LENGTH, FULL_LENGTH = 20, 100


class Preferences(Value, frozen=True):
    """The settings that the host has changed on the admin page. Any that is None comes from the settings file.

    `pins` is the wizard's result. It holds until the file's pins change from `file_pins`.
    """

    names: Names | None = None
    game: dict[str, Any] | None = None
    volume: Volume | None = None
    quiet_hours: Hours | None = None
    pins: Pins | None = None
    file_pins: Pins | None = None

    def over(self, config: Config) -> Config:
        sound = replace(
            config.sound,
            volume=config.sound.volume if self.volume is None else self.volume,
            quiet_hours=config.sound.quiet_hours if self.quiet_hours is None else self.quiet_hours,
        )
        return replace(
            config,
            sound=sound,
            box=replace(config.box, names=config.box.names if self.names is None else self.names),
            game=config.game if self.game is None else self.game,
            pins=self.pins if self.pins and self.file_pins == config.pins else config.pins,
        )


def wired_name(config: Config, button: Button) -> str:
    return (*config.box.names, *say("name.buttons").split()[len(config.box.names) :])[button]


def is_quiet(hours: str, now: time) -> bool:
    """Says whether a time is within hours such as "22:00-07:00"."""
    if not hours:
        return False
    start, end = (time(int(hour), int(minute)) for hour, minute in re.findall(r"(\d+):(\d+)", hours))
    return start <= now < end if start <= end else not end <= now < start


class Settings:
    """The settings in force, which are stored as they change.

    `usb` has the USB buttons' numbers and names. `in_use` gives the buttons that are known to exist, if it can.
    """

    def __init__(
        self,
        from_file: Config,
        store: Store,
        installed: bool,
        changed: Callable[[], None],
        in_use: Callable[[], tuple[Button, ...] | None],
    ) -> None:
        self.from_file, self.installed = from_file, installed
        self.preferences = read_value(store, "preferences", Preferences())
        self.kiosk = installed if from_file.box.kiosk is None else from_file.box.kiosk
        self.config = self.preferences.over(from_file)
        self.usb = read_value(store, "usb", Register())
        self._store, self._changed, self._in_use = store, changed, in_use

    @property
    def usual_length(self) -> int:
        return int(self.config.game.get("length") or (KIOSK_LENGTH if self.kiosk else FULL_LENGTH))

    @property
    def wired_buttons(self) -> range:
        return range(len(self.config.pins.buttons))

    @property
    def offered_buttons(self) -> tuple[Button, ...]:
        """Returns the buttons that the lobby has seats for."""
        return tuple(self.wired_buttons) if (in_use := self._in_use()) is None else in_use

    @property
    def buttons(self) -> tuple[Button, ...]:
        """Returns every button that a player or a team can be given, in the order in which they are given out."""
        return tuple(dict.fromkeys((*self.offered_buttons, *self.wired_buttons)))

    def name_of(self, button: Button) -> str:
        return self.usb.name_of(button) if is_usb(button) else wired_name(self.config, button)

    def house_rules(self) -> dict[str, Any]:
        """Returns the settings for games from the lobby, with the present words of the lists that they name."""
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
