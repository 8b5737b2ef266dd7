"""Finds the files that a system makes for itself when it starts. In an image, every card would share them."""

import re

from appliance.system.passcode import NO_OWNER
from scripts.image.card import Card

_PRIVATE = {
    "/etc/ssh": r"ssh_host_.*",
    "/etc/ssl/private": r".*",
    "/etc/NetworkManager/system-connections": r".*",
    "/var/lib/NetworkManager": r"secret_key",
    "/var/lib/systemd": r"random-seed|credential\.secret",
    "/var/lib/panicbox": rf"(?!{NO_OWNER}$).*",
    "/root/.ssh": r".*",
}


def private_files(card: Card) -> list[str]:
    places = _PRIVATE | {f"/home/{user}/.ssh": r".*" for user in card.names_in("/home")}
    found = [f"{at}/{name}" for at, names in places.items() for name in card.names_in(at) if re.fullmatch(names, name)]
    if card.read("/etc/machine-id").strip() not in ("", "uninitialized"):
        found.append("/etc/machine-id")
    users = re.findall(r"^([^:]+):!?\$", card.read("/etc/shadow"), re.MULTILINE)
    return found + [f"the password of {user}" for user in users]
