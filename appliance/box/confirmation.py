"""Asks for a press on the box itself, and says when the box is about to go away."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec import Struct

from appliance.runtime import Runtime
from engine.game.views import ClockView, Notice, Topic
from engine.timing.signals import Press, Release, Signal
from engine.values import HOST_WRONG, SECOND, Nanos, NotNow

Answer: TypeAlias = Literal["pressed", "timed-out", "cancelled"]
TIME_LIMIT = 60 * SECOND


class _Request(Struct, frozen=True):
    topic: Topic
    subject: str
    asked: Nanos
    ends: Nanos
    answered: Callable[[Answer], None]


class Confirmation:
    """Waits for a press, which shows that someone at the box agrees. A login can be used from anywhere on the network.

    `is_in_use` says whether presses mean something else just now, so that one could be given by accident.
    """

    def __init__(self, runtime: Runtime, is_on_box: Callable[[Press], bool], is_in_use: Callable[[], bool]) -> None:
        self._runtime, self._is_on_box, self._is_in_use = runtime, is_on_box, is_in_use
        self._request: _Request | None = None
        self._announced: Notice | None = None

    def ask(self, topic: Topic, subject: str, answered: Callable[[Answer], None], limit: Nanos = TIME_LIMIT) -> None:
        """Asks for a press, and calls `answered` once, on the loop. The host's Wrong cancels, as does a game."""
        if self._request or self._announced:
            raise NotNow("the box is already waiting for a press, or about to restart")
        if self._is_in_use():
            raise NotNow("the buttons are in use: pause the game or put it aside, or finish the wiring wizard")
        now = self._runtime.clock()
        self._request = _Request(topic, subject, now, now + limit, answered)
        self._runtime.after(limit, "confirmation", lambda: self._close("timed-out"))
        self._runtime.redraw()

    def cancel(self) -> None:
        self._close("cancelled")

    def announce(self, doing: Literal["updating"] | None, subject: str = "") -> None:
        """Says that the box is about to go away. The buttons do nothing until this is taken back with None."""
        self.cancel()
        self._announced = Notice(doing, subject) if doing else None
        self._runtime.redraw()

    def review(self) -> None:
        if self._request and self._is_in_use():
            self.cancel()

    def takes(self, signal: Signal) -> bool:
        """Says whether a signal is kept from what is on. A release never is, or its button would stay held."""
        request = self._request
        if not (request or self._announced) or isinstance(signal, Release):
            return False
        if request and isinstance(signal, Press) and signal.at >= request.asked:
            if signal.button == HOST_WRONG:
                self.cancel()
            elif self._is_on_box(signal):
                self._close("pressed")
        return True

    def view(self) -> Notice | None:
        if (request := self._request) is None:
            return self._announced
        clock = ClockView.between(request.asked, request.ends, self._runtime.clock())
        return Notice(request.topic, request.subject, clock)

    def _close(self, answer: Answer) -> None:
        request, self._request = self._request, None
        if request:
            self._runtime.timers.cancel("confirmation")
            self._runtime.redraw()
            request.answered(answer)
