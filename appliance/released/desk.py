"""The released `Desk`, which named each action with a string, over today's routes."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from appliance.actions import requests
from appliance.actions.on_loop import OnLoop, result_of
from appliance.actions.routes import api_of
from appliance.actions.stored import StoredGames, deleting
from appliance.box.box import Box
from appliance.clients.sockets import SteppingSockets
from appliance.importing.rosters.roster import Roster
from appliance.importing.word_lists.word_list import WordList
from appliance.released.names import HOST_ROUTES, PUBLIC_ROUTES
from appliance.storage.games import RunningGame
from appliance.storage.store import Change
from appliance.system.network import Network
from appliance.voice.judge import VoiceJudge
from engine.game.base import Game
from engine.ports import Request
from engine.values import NotNow

T = TypeVar("T")
_RULES = {action: rule for rule, action in (PUBLIC_ROUTES | HOST_ROUTES).items()}
_PREVIEWS = {"teaching.preview_roster": Roster, "teaching.preview_words": WordList}


class Services(Struct, frozen=True):
    ear: VoiceJudge
    network: Network | None = None


def _ask(box: Box, services: Services, action: str, request: Request) -> Any:
    api = api_of(box, services.ear, services.network.join_soon if services.network else None)
    result: Any = next(route for route in api.routes if route.rule == _RULES[action]).action(request)
    return msgspec.json.decode(result, type=_PREVIEWS[action]) if action in _PREVIEWS else result


class Desk(SteppingSockets):
    def __init__(self, box: Box, services: Services, run: Callable[[Callable[[], object]], None]) -> None:
        super().__init__(box.clients, run)
        self._box, self._services = box, services

    def ask(self, action: str, request: Request) -> Any:
        return _ask(self._box, self._services, action, request)


class Call:
    def __init__(self, box: Box, services: Services, request: Request) -> None:
        self.box, self.store, self.services = box, box.store, services
        self.arguments, self.body = request.arguments, request.body
        self._request, self._on_loop = request, OnLoop(box.runtime, box.step, box.states, box.store)
        self._stored = StoredGames(self._on_loop, box.states, box.store, box.records, box.safekeeping)

    def data(self, limit: int) -> bytes:
        return requests.body_bytes(self._request, limit)

    def plain(self, limit: int = requests.LARGEST_JSON) -> Any:
        return requests.body_json(self._request, limit)

    def json(self, kind: type[T], limit: int = requests.LARGEST_JSON) -> T:
        return requests.form(self._request, kind, limit)

    def number(self, name: str) -> int:
        return requests.number(self._request, name)

    def on_loop(self, task: Callable[[], T]) -> T:
        return self._on_loop.run(task)

    def change(self, task: Callable[[], T]) -> T:
        return self._on_loop.change(task)

    def write(self, *changes: Change) -> None:
        self.store.wait(self.store.write(lambda database: [change(database) for change in changes]))

    def sitting(self) -> RunningGame:
        if self.box.states.running is None:
            raise NotNow("no game is running")
        return self.box.states.running

    @staticmethod
    def result(future: Future[T]) -> T:
        return result_of(future)


def game_of(call: Call, game_id: int) -> Game:
    return call._stored.game(game_id)


def erase(call: Call, *statements: tuple[str, tuple[object, ...]]) -> object:
    call._stored.erase(deleting(*statements))
    return requests.OK


def _function(action: str) -> Callable[[Call], object]:
    return lambda call: _ask(call.box, call.services, action, call._request)


# Each released action is a function here, under its own name: `play.state` is `state`.
globals().update({action.partition(".")[2]: _function(action) for action in _RULES})
