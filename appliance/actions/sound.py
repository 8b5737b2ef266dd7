"""The box's own sounds, and what its voice judge hears."""

import io

from appliance.actions.on_loop import OnLoop, result_of
from appliance.actions.requests import OK, body_bytes
from appliance.voice.checks import LARGEST_FILE, check_wav
from appliance.voice.judge import VoiceJudge, VoiceTrial
from engine.api_types import Download, Request
from engine.values import NotFound, NotNow
from hardware.sound.tunes import CALLS, TUNES, wav

_CALLS = {f"call-{look}": look for look in range(len(CALLS))}


def tune(request: Request) -> Download:
    name = request.arguments["name"]
    if name in _CALLS:
        return Download(io.BytesIO(wav("slap", look=_CALLS[name])), "audio/wav")
    if name not in TUNES:
        raise NotFound("there is no such sound")
    return Download(io.BytesIO(wav(name)), "audio/wav")


class VoiceActions:
    def __init__(self, on_loop: OnLoop, judge: VoiceJudge, simulated: bool) -> None:
        self._on_loop, self._judge, self._simulated = on_loop, judge, simulated

    def try_out(self, request: Request) -> VoiceTrial:
        return result_of(self._on_loop.run(self._judge.try_out))

    def speak(self, request: Request) -> object:
        if not self._simulated:
            raise NotNow("only a box started with --sim takes a recording in place of its microphone")
        recording = body_bytes(request, LARGEST_FILE)
        check_wav(recording)
        self._on_loop.run(lambda: self._judge.stand_in(recording))
        return OK
