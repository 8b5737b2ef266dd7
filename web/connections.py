"""Gives each HTTP connection a deadline for its next request, and keeps their number down."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

HEADERS_SECONDS = 10
MOST_CONNECTIONS = 1500


class Connections:
    """The open HTTP connections. At the limit, the oldest that has not sent a whole request makes room."""

    def __init__(self) -> None:
        self._open: set[asyncio.Transport] = set()
        self._deadlines: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        self._spare: dict[asyncio.Transport, None] = {}
        self._latest_request: dict[asyncio.Transport, object] = {}

    def protocol(self) -> type[asyncio.Protocol]:
        """Returns uvicorn's protocol, extended to report here and to put the transport in each request's `state`."""
        connections = self

        class Reporting(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                self.app_state = {**self.app_state, "transport": transport}
                connections._opened(transport)

            def connection_lost(self, exc: Exception | None) -> None:
                connections.forget(self.transport)
                super().connection_lost(exc)

            def shutdown(self) -> None:
                if self.transport in connections._open:
                    super().shutdown()
                else:  # it is a live stream, and uvicorn would wait for its end
                    self.transport.abort()

        return Reporting

    @contextmanager
    def request(self, transport: asyncio.Transport) -> Iterator[None]:
        """Lifts a connection's deadline, from when a request's headers have come until it has been answered."""
        if deadline := self._deadlines.pop(transport, None):
            deadline.cancel()
        this = self._latest_request[transport] = object()
        try:
            yield
        finally:
            if self._latest_request.get(transport) is this:  # a quick client's next request may have begun already
                del self._latest_request[transport]
                self._await_request(transport)

    def in_use(self, transport: asyncio.Transport) -> None:
        self._spare.pop(transport, None)

    def drop(self, transport: asyncio.Transport) -> None:
        transport.abort()
        self.forget(transport)

    def forget(self, transport: asyncio.Transport) -> None:
        """Stops tracking a connection that has closed, or has become a live socket, which has limits of its own."""
        self._open.discard(transport)
        self._spare.pop(transport, None)
        if deadline := self._deadlines.pop(transport, None):
            deadline.cancel()

    def _opened(self, transport: asyncio.Transport) -> None:
        self._open.add(transport)
        self._await_request(transport)
        if len(self._open) > MOST_CONNECTIONS:
            self.drop(next(iter(self._spare)))

    def _await_request(self, transport: asyncio.Transport) -> None:
        if transport in self._open and transport not in self._deadlines:
            self._spare[transport] = None
            self._deadlines[transport] = asyncio.get_running_loop().call_later(HEADERS_SECONDS, self.drop, transport)
