"""What the host has changed on the admin page. Anything left as None comes from the settings file."""

import re
from datetime import time
from typing import Any

from msgspec.structs import replace

from appliance.config import Config, Hours, Names, Pins, Volume
from engine.values import Button, Value
from engine.wording import say


class Preferences(Value, frozen=True):
    """`pins` is the wizard's result. It holds until the file's pins change from `file_pins`."""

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
    """Whether the time is within hours such as "22:00-07:00"."""
    if not hours:
        return False
    start, end = (time(int(hour), int(minute)) for hour, minute in re.findall(r"(\d+):(\d+)", hours))
    return start <= now < end if start <= end else not end <= now < start
