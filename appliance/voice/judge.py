"""Runs the voice judge from the daemon's side. Whatever goes wrong here, the players at the table judge the card."""

import sys
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Literal, Protocol, TypeAlias, TypedDict

from appliance.clients.notices import SoundLevel
from appliance.config import VoiceSettings
from appliance.files import model_folder
from appliance.runtime import Runtime
from appliance.voice.wire import Broken, Heard, Level, Levels, Listen, Microphone, Order, Report
from engine.game.base import Game
from engine.game.protocols import JudgedByVoice
from engine.game.views import BoxView
from engine.values import MILLISECOND, SECOND, NotNow
from engine.words.demand import Demand
from engine.words.hearing import Hearing, Question, Speech, rule_on_speech, words_to_hear
from engine.words.judge import Judge

Advice: TypeAlias = Literal["muted", "no-voice", "too-loud", "too-noisy", "faint", "noisy", "unclear", "good"]

_MUTED_DB = -90
_FAINT_DB = -45
_LOUD_ROOM_DB = -35
_MOST_CLIPPED = 0.01
_GOOD_MARGIN_DB = 24
_LEAST_MARGIN_DB = 13
"""A margin is how far the voice stands above the room. `make bench-voice ARGS=advice` tests these."""
RETRY = 10 * SECOND
HUNG_AFTER = 14 * SECOND
"""The recogniser has hung if it is this late after the answer clock. The table has the card well before."""
KEPT_WARM = 300 * SECOND
MOST_STAND_INS = 8
DEAF = Hearing((), "ask", "deaf")


def advice_on(levels: Levels, hearing: Hearing) -> Advice:
    """Names the fault of a room or a microphone that most needs putting right, from one word that the host says."""
    margin = levels.voice_db - levels.room_db
    if levels.voice_db < _MUTED_DB:
        return "muted"
    if levels.clipped > _MOST_CLIPPED:
        return "too-loud"
    if hearing.reason == "silence" and levels.room_db < _LOUD_ROOM_DB:
        return "no-voice"
    if levels.voice_db < _FAINT_DB:
        return "faint"
    if margin < _LEAST_MARGIN_DB:
        return "too-noisy"
    if not hearing.heard or hearing.reason == "unknown":
        return "unclear"
    return "noisy" if margin < _GOOD_MARGIN_DB else "good"


class Process(Protocol):
    def send(self, order: Order) -> None: ...

    def stop(self) -> None: ...


_Deliver: TypeAlias = Callable[[Hearing, Levels | None], object]
Spawn: TypeAlias = Callable[[Sequence[str], Callable[[Report], None]], Process]


class VoiceTrial(TypedDict):
    """The result of the host's try of the microphone. There is no `advice` if the box could not listen."""

    hearing: Hearing
    fault: str | None
    advice: Advice | None
    has_old_model: bool


def speech_command(voice: VoiceSettings, data: Path) -> list[str]:
    model = model_folder(data, voice.model)
    return [sys.executable, "-P", "-m", "appliance.voice.process", str(model), voice.microphone or ""]


def _ruled(speech: Speech, asked: Question) -> Hearing:
    return rule_on_speech(speech, asked.demand, asked.judge, asked.used, other_answers=asked.other_answers)


class VoiceJudge:
    """Hears each claimant's answer and gives the game a verdict. It must be given each new view through `follow`.

    The microphone is on only during a voice game, or while the host is trying it.
    """

    def __init__(
        self,
        runtime: Runtime,
        command: Sequence[str],
        game: Callable[[], Game | None],
        show_microphone: Callable[[bool], None],
        tell_hosts: Callable[[SoundLevel], None],
        spawn: Spawn,
    ) -> None:
        self._runtime, self._command, self._game, self._spawn = runtime, command, game, spawn
        self._show_microphone, self._tell_hosts = show_microphone, tell_hosts
        self._view = BoxView()
        self._process: Process | None = None
        self._generation = self._request = 0
        self._wanted = self._resting = False
        self._asked_stage = ""
        self._pending: tuple[Question, _Deliver] | None = None
        self._trying = self._has_old_model = False
        self._recordings: deque[bytes] = deque(maxlen=MOST_STAND_INS)

    def stand_in(self, recording: bytes) -> None:
        """Queues a WAV file to be heard in place of the microphone, for the next answer."""
        self._recordings.append(recording)

    def try_out(self) -> Future[VoiceTrial]:
        if self._wanted:
            raise NotNow("the microphone is in use: pause the game first")
        done: Future[VoiceTrial] = Future()

        def finish(hearing: Hearing, levels: Levels | None) -> None:
            self._trying = False
            self.follow(self._view)
            advice = advice_on(levels, hearing) if levels else None
            fault = self._runtime.faults.all.get("voice")
            done.set_result(VoiceTrial(hearing=hearing, fault=fault, advice=advice, has_old_model=self._has_old_model))

        self._trying, self._resting = True, False
        self.follow(self._view)
        # Always with the family filter: the admin page may be on the classroom's projector.
        self._listen(Question(0, Demand(), frozenset(), Judge(family=True), 4000), finish, meter=True)
        return done

    def close(self) -> None:
        self._generation += 1
        if self._process:
            self._process.stop()
        self._process = None

    def follow(self, view: BoxView) -> None:
        self._view = view
        runtime, game = self._runtime, self._game()
        playing = bool(game and game.setup.uses_microphone and game.phase not in ("paused", "over"))
        wanted = playing or self._trying
        if wanted and self._process is None and not self._resting:
            self._start()
        if self._process and wanted != self._wanted:
            self._process.send(Microphone(wanted))
            if not wanted:
                runtime.after(KEPT_WARM, "voice-idle", self.close)
        if wanted:
            runtime.timers.cancel("voice-idle")
        self._wanted = wanted
        question = game.question() if isinstance(game, JudgedByVoice) else None
        if isinstance(game, JudgedByVoice) and question and view.stage != self._asked_stage:
            self._listen(question, lambda hearing, _: game.heard(question.turn, hearing, runtime.clock()))
        self._asked_stage = view.stage if question else ""

    def _start(self) -> None:
        reported = partial(self._reported, self._generation)
        self._process = self._spawn(self._command, lambda report: self._runtime.post(partial(reported, report)))
        self._wanted = False

    def _listen(self, question: Question, deliver: _Deliver, meter: bool = False) -> None:
        runtime = self._runtime
        self._answer(DEAF)
        self._pending = question, deliver
        if self._process is None:
            self._answer(DEAF)
            return
        self._request += 1
        recording = self._recordings.popleft() if self._recordings else None
        self._process.send(Listen(self._request, words_to_hear(question.demand), question.clock_ms, meter, recording))
        hung_at = runtime.clock() + question.clock_ms * MILLISECOND + HUNG_AFTER
        runtime.timers.at(
            hung_at, "voice-hung", partial(self._fail, "The recogniser stopped answering."), keep_earlier=True
        )

    def _answer(self, hearing: Hearing, levels: Levels | None = None) -> None:
        pending, self._pending = self._pending, None
        if pending:
            pending[1](hearing, levels)
            self._runtime.redraw()

    def _reported(self, generation: int, report: Report) -> None:
        runtime = self._runtime
        if generation != self._generation:
            return
        match report:
            case Microphone(on, fault):
                self._show_microphone(on)
                if on or fault:
                    runtime.faults.report(
                        "voice", fault and f"{fault} The table judges meanwhile, and the box keeps trying."
                    )
                runtime.redraw()
            case Level(decibels):
                self._tell_hosts(SoundLevel(type="level", decibels=decibels))
            case Heard(request, speech, fault, levels, has_old_model):
                self._has_old_model = has_old_model
                runtime.timers.cancel("voice-hung")
                if fault and "voice" not in runtime.faults.all:
                    runtime.faults.report("voice", fault)
                if request == self._request and self._pending:
                    asked = self._pending[0]
                    self._answer(DEAF if fault else _ruled(speech, asked), levels)
            case Broken(fault):
                self._fail(fault)

    def _fail(self, fault: str) -> None:
        runtime = self._runtime

        def retry() -> None:
            self._resting = False
            self.follow(self._view)

        self.close()
        self._resting = True
        self._show_microphone(False)
        runtime.timers.cancel("voice-hung")
        runtime.after(RETRY, "voice-retry", retry)
        runtime.faults.report("voice", f"{fault} The table judges meanwhile, and the box keeps trying.")
        self._answer(DEAF)
        runtime.redraw()
