"""Writes what Raspberry Pi Imager 2 must know of an image before it will offer its Wi-Fi and user settings."""

from datetime import date
from typing import Any

from scripts.image.card import Card

SUFFIX = ".rpi-imager-manifest"
_BOARDS = ["pi5-64bit", "pi4-64bit", "pi3-64bit"]


def init_format(card: Card) -> str:
    """Finds how an image takes its first settings. Its release does not tell: Trixie's first had no cloud-init."""
    return "cloudinit-rpi" if card.has("/usr/bin/cloud-init") else "systemd"


def manifest(name: str, url: str, init: str, whole: tuple[int, str], packed: tuple[int, str]) -> dict[str, Any]:
    """Describes an image. `whole` and `packed` are the size and SHA-256 of it, and of its compressed file."""
    # Imager's first page is a choice of board, and it takes the boards from the manifest too.
    board = {"name": "Raspberry Pi", "description": "3, 4, 5 or Zero 2 W", "tags": _BOARDS, "default": True}
    system = {
        "name": name,
        "description": "A buzzer box that boots into its games",
        "icon": "",
        "url": url,
        "extract_size": whole[0],
        "extract_sha256": whole[1],
        "image_download_size": packed[0],
        "image_download_sha256": packed[1],
        "release_date": date.today().isoformat(),
        "init_format": init,
        "architecture": "armv8",
        "devices": _BOARDS,
    }
    return {"imager": {"devices": [board]}, "os_list": [system]}
