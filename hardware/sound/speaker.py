"""Plays the box's sounds with no browser, through ALSA's aplay."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from engine.game.events import EventView
from engine.game.views import BoxView
from hardware.fault import HardwareFault
from hardware.sound.tunes import wav

_HDMI_PORTS = {"vc4hdmi": 1, "vc4hdmi0": 1, "vc4hdmi1": 2}
_JACK = "Headphones"


def _playing_cards(system: Path) -> list[str]:
    """Returns the ALSA names of the cards that play, by number. A microphone is a card too."""
    names = []
    for card in sorted(system.glob("class/sound/card*")):
        with suppress(OSError):
            if any(card.glob("pcmC*p")):
                names.append((card / "id").read_text().strip())
    return names


def speaker_card(system: Path) -> str | None:
    """Returns a card that was added, else the jack, else a port with a television. None leaves the choice to ALSA.

    With no sound server, ALSA takes card 0, whether or not it can be heard.
    """
    cards = _playing_cards(system)
    if not _HDMI_PORTS.keys() & cards:
        return None
    added = [card for card in cards if card not in (*_HDMI_PORTS, _JACK)]
    jack = [card for card in cards if card == _JACK]
    shown = [card for card in cards if card in _HDMI_PORTS and _has_television(system, _HDMI_PORTS[card])]
    return next(iter(added + jack + shown), None)


def has_only_hdmi(system: Path) -> bool:
    cards = _playing_cards(system)
    return bool(cards) and set(cards) <= _HDMI_PORTS.keys()


def _has_television(system: Path, port: int) -> bool:
    return any(path.read_text().strip() == "connected" for path in system.glob(f"class/drm/card*-HDMI-A-{port}/status"))


class Speaker:
    """An output that plays the sound of each event, unless a screen does."""

    def __init__(self, device: str = "default", system: Path = Path("/sys")) -> None:
        self._device, self._system = device, system
        if shutil.which("aplay") is None:
            raise HardwareFault("The speaker needs aplay: sudo apt install alsa-utils")
        # HDMI takes one program at a time, so a trial there would fail, or silence the screen's browser.
        if not (device == "default" and has_only_hdmi(system)):
            self._play(wav("turn", volume=0))

    def show(self, value: BoxView, event: EventView | None) -> None:
        if event and event.sound and value.volume and not value.screen_sound:
            self._play(wav(event.sound, value.volume, event.call))

    def close(self) -> None:
        """Does nothing, because aplay holds the device only while it plays."""

    def _play(self, content: bytes) -> None:
        command = ["aplay", "--quiet", f"--device={self._device}", "-"]
        card = speaker_card(self._system) if self._device == "default" else None
        env = {"ALSA_CARD": card, **os.environ} if card else None
        played = subprocess.run(command, input=content, env=env, capture_output=True, timeout=5, check=False)
        if played.returncode:
            said = played.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise HardwareFault(f"The speaker is silent ({said}). Plug it in, or set sound.device from aplay -L.")
