"""Which of a Pi's sound cards the speaker uses. With no sound server, ALSA takes card 0, heard or not."""

from contextlib import suppress
from pathlib import Path

_HDMI_PORTS = {"vc4hdmi": 1, "vc4hdmi0": 1, "vc4hdmi1": 2}
_JACK = "Headphones"


def _playing_cards(system: Path) -> list[str]:
    """Their ALSA names, by number. A microphone is a card too, but has no device that plays."""
    names = []
    for card in sorted(system.glob("class/sound/card*")):
        with suppress(OSError):
            if any(card.glob("pcmC*p")):
                names.append((card / "id").read_text().strip())
    return names


def speaker_card(system: Path) -> str | None:
    """A card that was added, else the jack, else a port with a television. None leaves the choice to ALSA."""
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
