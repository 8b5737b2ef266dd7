"""Takes an action's work from a web thread to the loop, and brings the result back."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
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


@dataclass
class OnLoop:
    """Runs tasks on the loop for other threads. `step` brings the box up to date."""

    runtime: Runtime
    step: Callable[[], None]
    states: StateMachine
    store: Store

    def run(self, task: Callable[[], T]) -> T:
        """Runs a task on the loop, with the box up to date before it and after it. Its writes are one transaction."""
        done: Future[T] = Future()
        receipt = self.store.receipt

        def run() -> None:
            try:
                self.step()
                with self.store.transaction(), self.store.with_receipt(receipt):
                    result = task()
                self.step()
                done.set_result(result)
            except Exception as error:
                done.set_exception(error)

        self.runtime.post(run)
        return result_of(done)

    def change(self, task: Callable[[], T]) -> T:
        """Runs a task as `run` does, counts it as the host's activity, and returns once its change is on disk."""

        def run() -> T:
            result = task()
            self.states.note_activity(self.runtime.clock())
            self.step()
            if running := self.states.running:
                running.save()
            return result

        result = self.run(run)
        self.store.wait()
        return result
