"""The box as the web side sees it."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from appliance.box.box import Box
from appliance.desk.call import Call
from engine.ports import Peer, Request

if TYPE_CHECKING:
    from appliance.system.network import Network
    from appliance.voice.judge import Ear


class Services(Struct, frozen=True):
    ear: "Ear"
    network: "Network | None" = None


class Desk:
    """An action is named for its module and function in this package, as in "play.command"."""

    def __init__(self, box: Box, services: Services, run: Callable[[Callable[[], object]], None]) -> None:
        self._box, self._services, self._run = box, services, run

    def ask(self, action: str, request: Request) -> Any:
        # Imported on first use: a party never pays for the classroom's code, in time or in memory.
        module, function = action.split(".")
        return getattr(import_module(f"{__package__}.{module}"), function)(Call(self._box, self._services, request))

    def opened(self, peer: Peer) -> None:
        self._box.audience.opened(peer)

    def said(self, peer: Peer, text: str) -> None:
        self._run(partial(self._box.audience.said, peer, text))

    def closed(self, peer: Peer) -> None:
        self._run(partial(self._box.audience.closed, peer))
