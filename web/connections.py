"""Gives each HTTP connection a deadline for its next request, and keeps their number down."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from uvicorn.protocols.http.h11_impl import H11Protocol

HEADERS_SECONDS = 10
MOST_CONNECTIONS = 1500

Client: TypeAlias = tuple[object, ...]
"""An address and a port."""


class Connections:
    """A connection is `spare` until a whole request has come. At the limit, the oldest spare one makes room."""

    def __init__(self) -> None:
        self._transports: dict[Client, asyncio.Transport] = {}
        self._deadlines: dict[Client, asyncio.TimerHandle] = {}
        self._spare: dict[Client, None] = {}
        self._latest_request: dict[Client, object] = {}

    def protocol(self) -> type[asyncio.Protocol]:
        """uvicorn's own, which also reports here."""
        connections = self

        class Reporting(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                self._reported_as = (transport.get_extra_info("peername") or ("", id(self)))[:2]
                connections._opened(self._reported_as, transport)

            def connection_lost(self, exc: Exception | None) -> None:
                connections.forget(self._reported_as)
                super().connection_lost(exc)

        return Reporting

    @contextmanager
    def request(self, client: Client) -> Iterator[None]:
        """From when its headers have come until it has been answered."""
        if deadline := self._deadlines.pop(client, None):
            deadline.cancel()
        this = self._latest_request[client] = object()
        try:
            yield
        finally:
            if self._latest_request.get(client) is this:  # a quick client's next request may have begun already
                del self._latest_request[client]
                self._await_request(client)

    def in_use(self, client: Client) -> None:
        self._spare.pop(client, None)

    def drop(self, client: Client) -> None:
        if transport := self._transports.get(client):
            transport.abort()
        self.forget(client)

    def forget(self, client: Client) -> asyncio.Transport | None:
        """It has closed, or has become a live socket, which has limits of its own."""
        self._spare.pop(client, None)
        if deadline := self._deadlines.pop(client, None):
            deadline.cancel()
        return self._transports.pop(client, None)

    def _opened(self, client: Client, transport: asyncio.Transport) -> None:
        self._transports[client] = transport
        self._await_request(client)
        if len(self._transports) > MOST_CONNECTIONS:
            self.drop(next(iter(self._spare)))

    def _await_request(self, client: Client) -> None:
        if client in self._transports and client not in self._deadlines:
            self._spare[client] = None
            self._deadlines[client] = asyncio.get_running_loop().call_later(HEADERS_SECONDS, self.drop, client)
