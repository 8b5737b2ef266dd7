"""Takes an action's work from a web thread to the box's own, and brings the result back."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from appliance.box.state_machine import StateMachine
from appliance.runtime import Runtime
from appliance.storage.store import Store, Unreadable

T = TypeVar("T")
PATIENCE_SECONDS = 20


def result_of(future: Future[T]) -> T:
    try:
        return future.result(PATIENCE_SECONDS)
    except TimeoutError:
        raise Unreadable("the box is not answering") from None


class OnLoop:
    """`step` brings the box up to date."""

    def __init__(self, runtime: Runtime, step: Callable[[], None], states: StateMachine, store: Store) -> None:
        self.clock, self.calendar = runtime.clock, runtime.calendar
        self._post, self._step, self._states, self._store = runtime.post, step, states, store

    def run(self, task: Callable[[], T]) -> T:
        """Runs a task on the box's thread, with the box up to date before it and after it. Its writes are one."""
        done: Future[T] = Future()
        receipt = self._store.receipt

        def run() -> None:
            try:
                self._step()
                with self._store.together(), self._store.signed(receipt):
                    result = task()
                self._step()
                done.set_result(result)
            except Exception as error:
                done.set_exception(error)

        self._post(run)
        return result_of(done)

    def change(self, task: Callable[[], T]) -> T:
        """Like `run`, but returns only once the change is on disk."""

        def run() -> T:
            result = task()
            self._states.note_activity(self.clock())
            self._step()
            if running := self._states.running:
                running.save()
            return result

        result = self.run(run)
        self._store.wait()
        return result
