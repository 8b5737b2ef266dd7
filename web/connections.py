"""Gives each HTTP connection a deadline for its next request, and keeps their number down."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

HEADERS_SECONDS = 10
MOST_CONNECTIONS = 1500


class Connections:
    """A connection is `spare` until a whole request has come. At the limit, the oldest spare one makes room."""

    def __init__(self) -> None:
        self._open: set[asyncio.Transport] = set()
        self._deadlines: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        self._spare: dict[asyncio.Transport, None] = {}
        self._latest_request: dict[asyncio.Transport, object] = {}

    def protocol(self) -> type[asyncio.Protocol]:
        """uvicorn's own, which also reports here, and puts the transport in each request's `state`."""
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
    def request(self, line: asyncio.Transport) -> Iterator[None]:
        """From when its headers have come until it has been answered."""
        if deadline := self._deadlines.pop(line, None):
            deadline.cancel()
        this = self._latest_request[line] = object()
        try:
            yield
        finally:
            if self._latest_request.get(line) is this:  # a quick client's next request may have begun already
                del self._latest_request[line]
                self._await_request(line)

    def in_use(self, line: asyncio.Transport) -> None:
        self._spare.pop(line, None)

    def drop(self, line: asyncio.Transport) -> None:
        line.abort()
        self.forget(line)

    def forget(self, line: asyncio.Transport) -> None:
        """It has closed, or has become a live socket or stream, which have limits of their own."""
        self._open.discard(line)
        self._spare.pop(line, None)
        if deadline := self._deadlines.pop(line, None):
            deadline.cancel()

    def _opened(self, line: asyncio.Transport) -> None:
        self._open.add(line)
        self._await_request(line)
        if len(self._open) > MOST_CONNECTIONS:
            self.drop(next(iter(self._spare)))

    def _await_request(self, line: asyncio.Transport) -> None:
        if line in self._open and line not in self._deadlines:
            self._spare[line] = None
            self._deadlines[line] = asyncio.get_running_loop().call_later(HEADERS_SECONDS, self.drop, line)
