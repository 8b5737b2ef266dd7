"""The real PortAudio and ALSA, with a file for a sound card."""

import os
import subprocess
import sys

import numpy as np
import pytest

LISTEN = """
import sys, numpy
from hardware.sound.microphone import Microphone
microphone = Microphone(sys.argv[1])
sys.stdout.buffer.write(numpy.concatenate([microphone.read() for _ in range(20)]).tobytes())
"""
MEASURE = """
import sounddevice
from hardware.sound import recorder
def measure(stream, frames):
    buffered = stream.read_available / stream.samplerate  # a file fills the buffer at once
    raise SystemExit(f"{buffered} {buffered - stream.latency}")  # PortAudio's latency is all of it but one period
sounddevice.RawInputStream.read = measure
recorder._record("usbmic")
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="ALSA")


@pytest.fixture
def env(tmp_path):
    tone = np.sin(2 * np.pi * 440 * np.arange(44_100 * 30) / 44_100) * 9000
    (tmp_path / "tone.raw").write_bytes(tone.astype("<i2").tobytes())
    (tmp_path / "alsa.conf").write_text(
        f'pcm.tape {{ type file; slave.pcm {{ type null }}; file "/dev/null";'
        f' infile "{tmp_path}/tone.raw"; format raw }}\n'
        "pcm.usbmic { type plug; slave { pcm tape; format S16_LE; rate 44100; channels 1 } }\n"
    )
    return {**os.environ, "ALSA_CONFIG_PATH": f"/usr/share/alsa/alsa.conf:{tmp_path}/alsa.conf"}


def test_a_microphones_sound_arrives_as_mono_at_16_khz(env):
    found, missing = (
        subprocess.run([sys.executable, "-c", LISTEN, name], env=env, capture_output=True)
        for name in ("USBmic", "harp")
    )
    assert found.returncode == 0, found.stderr.decode()
    samples = np.frombuffer(found.stdout, np.float32)
    assert np.abs(np.fft.rfft(samples, 16_000)).argmax() == 440
    assert b"No microphone called harp" in missing.stderr


def test_a_second_of_sound_can_wait_and_yet_it_is_handed_over_in_short_periods(env):
    said = subprocess.run([sys.executable, "-c", MEASURE], env=env, capture_output=True, text=True).stderr
    buffered, period = map(float, said.splitlines()[-1].split())
    assert buffered >= 1
    assert 0 < period < 0.04
