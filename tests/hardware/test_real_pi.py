"""Where a Pi differs from a laptop: its sound cards, a 4K television, and pins that keep their level."""

import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from appliance.system.install import SOURCE
from hardware.sound.speaker import Speaker
from tests.support.machine import put, stand_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a Pi's own programs")
PI_3, PI_4, PI_5 = ["Headphones", "vc4hdmi"], ["Headphones", "vc4hdmi0", "vc4hdmi1"], ["vc4hdmi0", "vc4hdmi1"]
FOUR_K = """HDMI-A-2 "A television (HDMI-A-2)"
  Enabled: yes
  Modes:
    3840x2160 px, 30.000000 Hz (preferred, current)
    1920x1080 px, 120.000000 Hz
    1920x1080 px, 50.000000 Hz
    1920x1080 px, 60.000000 Hz
    1920x1080 px, 59.939999 Hz
"""


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.delenv("ALSA_CARD", raising=False)
    monkeypatch.delenv("ALSA_PCM_CARD", raising=False)

    def build(cards, port):
        for number, card in enumerate(cards):
            device = f"pcmC{number}D0{'c' if card == 'Microphone' else 'p'}"
            put(tmp_path / f"sys/class/sound/card{number}", {"id": f"{card}\n", f"{device}/dev": ""})
        for each in (1, 2):
            status = "connected\n" if each == port else "disconnected\n"
            put(tmp_path, {f"sys/class/drm/card1-HDMI-A-{each}/status": status})
        return tmp_path / "sys"

    return build


@pytest.fixture
def browser(tmp_path, monkeypatch):
    """Runs the screen's script, and gives the modes that it set and the browser's sound card."""

    def run(system, modes=""):
        put(tmp_path, {"modes": modes})
        randr = f'if [ $# = 0 ]; then cat "{tmp_path}/modes"; else echo "$@"; fi'
        stand_in(tmp_path / "bin", monkeypatch, wlr_randr=randr, chromium='echo "$ALSA_CARD"')
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
        return subprocess.check_output(["sh", SOURCE / "screen-browser.sh", system], text=True).splitlines()

    return run


@pytest.mark.parametrize(
    ("cards", "port", "card"), [(PI_3, 1, "vc4hdmi"), (PI_4, 1, "vc4hdmi0"), (PI_5, 2, "vc4hdmi1"), (PI_4, None, "")]
)
def test_the_screens_sound_follows_the_picture(pi, browser, cards, port, card):
    assert browser(pi(cards, port)) == [card]


def test_a_4k_television_is_set_to_1080p_at_60_hz_and_a_smaller_one_is_left_alone(pi, browser):
    system = pi(PI_4, 2)
    assert browser(system, FOUR_K)[:-1] == ["--output HDMI-A-2 --mode 1920x1080@60.000000Hz"]
    assert browser(system, FOUR_K.replace("3840x2160", "1366x768"))[:-1] == []


@pytest.mark.parametrize(
    ("cards", "device", "played_on"),
    [
        ([*PI_5, "Microphone", "Speaker"], "default", ["Speaker", "Speaker"]),
        (PI_4, "default", ["Headphones", "Headphones"]),
        ([*PI_5, "Microphone"], "default", ["vc4hdmi1"]),  # with no trial at the start
        (PI_5, "sysdefault:CARD=vc4hdmi0", ["", ""]),
        (["PCH", "NVidia"], "default", ["", ""]),
    ],
)
def test_the_speaker_finds_a_card_that_can_be_heard(pi, rig, tmp_path, monkeypatch, cards, device, played_on):
    stand_in(tmp_path / "bin", monkeypatch, aplay=f'cat >/dev/null; echo "$ALSA_CARD" >>"{tmp_path}/played"')
    speaker = Speaker(device, pi(cards, port=2))
    rig.box.presenter.outputs.append(speaker.show)
    rig.tap(0)
    assert (tmp_path / "played").read_text().splitlines() == played_on


def test_a_lit_lamp_is_put_out_before_its_pin_is_freed(monkeypatch):
    from gpiozero import LED

    from hardware import output_pins

    events = []

    class Request:
        def set_value(self, pin, value):
            events.append((pin, value.value))

        def release(self):
            events.append("freed")

    chip = SimpleNamespace(request_lines=lambda *_: Request())
    monkeypatch.setattr(output_pins, "open_chip", lambda _: nullcontext(chip))
    with LED(4, pin_factory=output_pins.GpiodFactory()) as lamp:
        lamp.on()
    assert events == [(4, 1), (4, 0), "freed"]
