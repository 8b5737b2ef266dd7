"""Passes what happens on the live socket to the box."""

from collections.abc import Callable
from functools import partial

from appliance.clients.clients import Clients
from engine.api_types import Peer


class SteppingSockets:
    """`run` carries out a task and then gives the box a step, so that a message has its effect at once."""

    def __init__(self, clients: Clients, run: Callable[[Callable[[], object]], None]) -> None:
        self._clients, self._run = clients, run

    def opened(self, peer: Peer) -> None:
        self._clients.opened(peer)

    def said(self, peer: Peer, text: str) -> None:
        self._run(partial(self._clients.said, peer, text))

    def closed(self, peer: Peer) -> None:
        self._run(partial(self._clients.closed, peer))
