"""What every class of actions is built from: the parts that all share, and `@route`, which makes a method a route."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar

from msgspec.structs import replace

from appliance.actions.on_loop import OnLoop
from appliance.box.state_machine import StateMachine
from appliance.classroom.lesson_teams import follow_class
from appliance.files import within
from appliance.runtime import Runtime
from appliance.settings import Settings
from appliance.storage.classes import Class
from appliance.storage.store import Store
from engine.api_types import Request, Route
from engine.decoding import convert, parse_json
from engine.values import Refused

T = TypeVar("T")
Via: TypeAlias = Callable[[OnLoop, Callable[[], Any]], object]
LARGEST_JSON = 256 * 1024
OK = {"ok": True}


@dataclass
class Actions:
    """The routes of one resource. A subclass adds a field for each other part of the box that it needs."""

    loop: OnLoop
    runtime: Runtime
    states: StateMachine
    store: Store
    settings: Settings

    def routes(self) -> Iterator[Route]:
        for member in vars(type(self)).values():
            if declared := getattr(member, "route", None):
                yield replace(declared, action=partial(declared.action, self))

    def is_game_on(self) -> bool:
        """Says whether a game is being played, and is neither paused nor over. Only the loop may ask."""
        return self.states.game is not None and self.states.game.phase not in ("paused", "over")

    def follow_class(self, whole: Class) -> None:
        """Has a class's running lesson played by the class as it is now. Only the loop may call it."""
        running = self.states.running
        if running and running.class_id == whole.id:
            before = running.game.setup
            follow_class(running.game, whole, self.settings.buttons, self.runtime.clock())
            running.save(with_summary=running.game.setup != before)
        self.runtime.redraw()


def route(rule: str, via: Via | None = None, **options: Any) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Makes a method of `Actions` answer a rule such as "PUT /api/phones/<id>". `options` are those of `Route`.

    Each parameter is read from the request by its type: an `int` or a `str` is the one of that name in the path or
    the query, a `Request` is all of it, and any other type is the JSON body. A method that returns None replies `OK`.

    The method runs on a web thread, and so may touch the box only through `self.loop`. With `via=OnLoop.run` or
    `via=OnLoop.change`, all of it runs on the loop.
    """

    def declare(method: Callable[..., T]) -> Callable[..., T]:
        parameters = {name: kind for name, kind in method.__annotations__.items() if name != "return"}

        def answer(actions: Actions, request: Request) -> object:
            task = partial(method, actions, *(_argument(request, name, kind) for name, kind in parameters.items()))
            reply = via(actions.loop, task) if via else task()
            return OK if reply is None else reply

        vars(method)["route"] = Route(rule, answer, **options)  # type: ignore[arg-type]  # `routes` binds `actions`
        return method

    return declare


def _argument(request: Request, name: str, kind: Any) -> object:
    if kind is Request:
        return request
    if kind is str:
        return request.arguments.get(name, "")
    return read_number(request, name) if kind is int else read_form(request, kind)


def read_bytes(request: Request, limit: int) -> bytes:
    return within(request.body.read(limit + 1), limit)


def read_form(request: Request, kind: type[T], limit: int = LARGEST_JSON) -> T:
    return convert(parse_json(read_bytes(request, limit)), kind)


def read_number(request: Request, name: str) -> int:
    """Returns the whole number of that name in the path or the query, or 0 if neither has it."""
    text = request.arguments.get(name, "0")
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise Refused(f"{name}: expected a whole number")
    return int(text)
