"""Serves the Flask application and the live socket with uvicorn."""

import asyncio
import socket
from collections.abc import Callable, Generator
from contextlib import contextmanager
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware

from engine.ports import BoxPort
from web.app import create_app
from web.gate import Gate
from web.live import LARGEST_MESSAGE, Event, Live, Receive, Send

BODY_PATIENCE_SECONDS = 10
MOST_CONNECTIONS = 900


class Server(uvicorn.Server):
    """uvicorn's own main loop wakes ten times a second to see whether it should stop. This one sleeps."""

    def __init__(self, box: BoxPort, gate: Gate) -> None:
        self.stopping = asyncio.Event()
        self._live = Live(box, gate)
        self._flask: Any = WSGIMiddleware(create_app(box, gate), workers=16)  # type: ignore[arg-type]
        self._on_ready: Callable[[], None] = lambda: None
        config = uvicorn.Config(
            self._route,
            interface="asgi3",
            http="h11",
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="warning",
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def run_until_stopped(self, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        await self.serve([listener])

    async def main_loop(self) -> None:
        self._on_ready()
        await self.stopping.wait()

    @contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        """The daemon handles them."""
        yield

    async def _route(self, scope: Event, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._live(scope, receive, send)
            return

        async def receive_in_time() -> Event:
            # A body that never comes would otherwise keep one of Flask's threads for ever.
            try:
                return await asyncio.wait_for(receive(), BODY_PATIENCE_SECONDS)
            except TimeoutError:
                return {"type": "http.disconnect"}

        await self._flask(scope, receive_in_time, send)
