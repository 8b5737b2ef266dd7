"""The daemon's side of the voice judge. Whatever goes wrong here, the card goes to the table."""

import sys
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Protocol

from appliance.box.box import Box
from appliance.files import model_folder
from appliance.voice.child import Child
from appliance.voice.wire import Broken, Heard, Level, Listen, Microphone, Order, Report
from engine.game.views import BoxView
from engine.values import MILLISECOND, SECOND, NotNow
from engine.words.demand import Demand
from engine.words.hearing import Hearing, Question, rule_on_speech
from engine.words.judge import Judge

RETRY = 10 * SECOND
HUNG_AFTER = 14 * SECOND
"""Beyond the answer clock. The table has the card well before this."""
KEPT_WARM = 300 * SECOND
MOST_STAND_INS = 8
DEAF = Hearing((), "ask", "deaf")


class Process(Protocol):
    def send(self, order: Order) -> None: ...

    def stop(self) -> None: ...


class Ear:
    """The microphone is on only while a voice game is being played, or the host is trying it."""

    def __init__(self, box: Box, spawn: Callable[[Sequence[str], Callable[[Report], None]], Process] = Child) -> None:
        self._box, self._spawn = box, spawn
        self._process: Process | None = None
        self._generation = self._request = 0
        self._wanted = self._resting = False
        self._asked_stage = ""
        self._pending: tuple[Question, Callable[[Hearing], object]] | None = None
        self._trying = False
        self._recordings: deque[bytes] = deque(maxlen=MOST_STAND_INS)
        box.outputs.append(self._follow)

    def stand_in(self, recording: bytes) -> None:
        """The next answer is heard from this WAV file."""
        self._recordings.append(recording)

    def try_out(self) -> Future[object]:
        if self._wanted:
            raise NotNow("the microphone is in use: pause the game first")
        done: Future[object] = Future()

        def finish(hearing: Hearing) -> None:
            self._trying = False
            self._follow(self._box.view)
            done.set_result({"hearing": hearing, "fault": self._box.faults.all.get("voice")})

        self._trying, self._resting = True, False
        self._follow(self._box.view)
        self._listen(Question(0, Demand(), frozenset(), Judge(), 4000), finish, meter=True)
        return done

    def close(self) -> None:
        self._generation += 1
        if self._process:
            self._process.stop()
        self._process = None

    def _follow(self, view: BoxView) -> None:
        box, game = self._box, view.game
        playing = bool(game and getattr(game, "judge", None) == "voice" and game.phase not in ("paused", "over"))
        wanted = playing or self._trying
        if wanted and self._process is None and not self._resting:
            self._start()
        if self._process and wanted != self._wanted:
            self._process.send(Microphone(wanted))
            if not wanted:
                box.agenda.at(box.clock() + KEPT_WARM, "voice-idle", self.close)
        if wanted:
            box.agenda.cancel("voice-idle")
        self._wanted = wanted
        sitting = box.floor.sitting
        question = sitting.game.question() if sitting else None
        if sitting and question and view.stage != self._asked_stage:
            self._listen(question, lambda hearing: sitting.game.heard(question.turn, hearing, box.clock()))
        self._asked_stage = view.stage if question else ""

    def _start(self) -> None:
        box, generation = self._box, self._generation
        voice = box.config.voice
        model = model_folder(box.store.path.parent, voice.model)
        command = [sys.executable, "-P", "-m", "appliance.voice.process", str(model), voice.microphone or ""]
        self._process = self._spawn(command, lambda report: box.post(partial(self._reported, generation, report)))
        self._wanted = False

    def _listen(self, question: Question, deliver: Callable[[Hearing], object], meter: bool = False) -> None:
        box = self._box
        self._answer(DEAF)
        self._pending = question, deliver
        if self._process is None:
            self._answer(DEAF)
            return
        self._request += 1
        recording = self._recordings.popleft() if self._recordings else None
        self._process.send(Listen(self._request, question.demand.count, question.clock_ms, meter, recording))
        hung_at = box.clock() + question.clock_ms * MILLISECOND + HUNG_AFTER
        box.agenda.at(
            hung_at, "voice-hung", partial(self._fail, "The recogniser stopped answering."), keep_earlier=True
        )

    def _answer(self, hearing: Hearing) -> None:
        pending, self._pending = self._pending, None
        if pending:
            pending[1](hearing)
            self._box.touch()

    def _reported(self, generation: int, report: Report) -> None:
        box = self._box
        if generation != self._generation:
            return
        match report:
            case Microphone(on, fault):
                box.microphone_on = on
                if on or fault:
                    box.faults.report(
                        "voice", fault and f"{fault} The table judges meanwhile, and the box keeps trying."
                    )
                box.touch()
            case Level(decibels):
                box.audience.tell_hosts({"type": "level", "decibels": decibels})
            case Heard(request, speech, fault):
                box.agenda.cancel("voice-hung")
                if fault and "voice" not in box.faults.all:
                    box.faults.report("voice", fault)
                if request == self._request and self._pending:
                    asked = self._pending[0]
                    self._answer(DEAF if fault else rule_on_speech(speech, asked.demand, asked.judge, asked.used))
            case Broken(fault):
                self._fail(fault)

    def _fail(self, fault: str) -> None:
        box = self._box

        def retry() -> None:
            self._resting = False
            self._follow(box.view)

        self.close()
        self._resting, box.microphone_on = True, False
        box.agenda.cancel("voice-hung")
        box.agenda.at(box.clock() + RETRY, "voice-retry", retry)
        box.faults.report("voice", f"{fault} The table judges meanwhile, and the box keeps trying.")
        self._answer(DEAF)
        box.touch()
