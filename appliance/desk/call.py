"""One request on its way from a web thread to the box and back."""

import io
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from appliance.box.box import Box
from appliance.files import within
from appliance.storage.games import Sitting
from appliance.storage.store import Change, Unreadable
from engine.ports import Download, Request
from engine.reading import convert, parse_json
from engine.values import NotNow, Refused

if TYPE_CHECKING:
    from appliance.desk.desk import Services

T = TypeVar("T")
LARGEST_JSON = 256 * 1024
PATIENCE_SECONDS = 20
OK = {"ok": True}


class Call:
    def __init__(self, box: Box, services: "Services", request: Request) -> None:
        self.box, self.store, self.services = box, box.store, services
        self.arguments, self.body = request.arguments, request.body

    def data(self, limit: int) -> bytes:
        return within(self.body.read(limit + 1), limit)

    def plain(self, limit: int = LARGEST_JSON) -> Any:
        return parse_json(self.data(limit))

    def json(self, kind: type[T], limit: int = LARGEST_JSON) -> T:
        return convert(self.plain(limit), kind)

    def number(self, name: str) -> int:
        text = self.arguments.get(name, "0")
        if not (text.isascii() and text.isdigit() and len(text) <= 18):
            raise Refused(f"{name}: expected a whole number")
        return int(text)

    def on_loop(self, task: Callable[[], T]) -> T:
        """Runs a task on the box's thread, with the box up to date before it and after it."""
        done: Future[T] = Future()

        def run() -> None:
            try:
                self.box.step()
                result = task()
                self.box.step()
                done.set_result(result)
            except Exception as error:
                done.set_exception(error)

        self.box.post(run)
        return self.result(done)

    def change(self, task: Callable[[], T]) -> T:
        """Like `on_loop`, but returns only once the change is on disk."""
        box = self.box

        def run() -> T:
            result = task()
            box.floor.last_activity = box.clock()
            box.touch()
            box.step()
            if box.floor.sitting:
                box.floor.sitting.save()
            return result

        result = self.on_loop(run)
        self.store.wait()
        return result

    def write(self, *changes: Change) -> None:
        self.store.wait(self.store.write(lambda database: [change(database) for change in changes]))

    def sitting(self) -> Sitting:
        if self.box.floor.sitting is None:
            raise NotNow("no game is running")
        return self.box.floor.sitting

    @staticmethod
    def result(future: Future[T]) -> T:
        try:
            return future.result(PATIENCE_SECONDS)
        except TimeoutError:
            raise Unreadable("the box is not answering") from None


def json_download(value: object, name: str) -> Download:
    return Download(io.BytesIO(msgspec.json.encode(value)), "application/json", name)
