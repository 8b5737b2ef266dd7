"""Plays the box's sounds with no browser, through ALSA's aplay."""

import os
import shutil
import subprocess
from pathlib import Path

from engine.game.events import EventView
from engine.game.views import BoxView
from hardware.fault import HardwareFault
from hardware.sound.cards import has_only_hdmi, speaker_card
from hardware.sound.tunes import wav


class Speaker:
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
