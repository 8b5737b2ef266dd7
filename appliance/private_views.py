"""What only the host, or the box's own screen, is told."""

import textwrap
from typing import TYPE_CHECKING

import msgspec

from engine.values import MICROSECOND

if TYPE_CHECKING:
    from appliance.box.box import Box


def invitation(box: "Box") -> dict[str, object]:
    """Anyone on the network can open the shared screen, so the room code and the hotspot's password are not in it."""
    register = box.room.register
    code = None if register.locked else register.code
    return {"type": "invitation", "code": code, "address": box.around.address(), "hotspot": box.hotspot}


def led_invitation(box: "Box") -> list[str]:
    """A box with no screen has only its LEDs to tell the hotspot's password with."""
    hotspot = None if box.audience.has_screen else box.hotspot
    return ["WIFI KEY", *textwrap.wrap(hotspot["password"], 4)] if hotspot else []


def host_view(box: "Box") -> dict[str, object]:
    sitting, room, wizard = box.floor.sitting, box.room, box.floor.wizard
    pins = {button: pin for pin, button in box.switches.wiring.buttons.items()}
    lines = {} if wizard else box.arbiter.lines
    return {
        "type": "host",
        "game_id": sitting.id if sitting else None,
        "class_id": sitting.class_id if sitting else None,
        "game": sitting.game.host_view() if sitting else None,
        "faults": box.faults.all,
        "buttons": [{**msgspec.structs.asdict(line.health()), "pin": pins.get(b)} for b, line in lines.items()],
        "wizard": {"prompt": wizard.prompt, "found": wizard.found} if wizard else None,
        "locked": room.register.locked,
        "code": room.register.code,
        "phones": [
            {
                "button": button,
                "name": member.name,
                "error_us": room.online[button].link.error // MICROSECOND if button in room.online else None,
            }
            for button, member in room.register.members.items()
        ],
    }
