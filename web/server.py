"""Serves the Flask application and the live socket with uvicorn."""

import asyncio
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware

from engine.ports import Api, Sockets
from web.app import build_app
from web.gate import Gate
from web.live import LARGEST_MESSAGE, Event, Live, Receive, Send

BODY_PATIENCE_SECONDS = 10
MOST_CONNECTIONS = 900


def server_config(api: Api, sockets: Sockets, gate: Gate) -> uvicorn.Config:
    live = Live(sockets, gate)
    flask: Any = WSGIMiddleware(build_app(api, gate), workers=16)  # type: ignore[arg-type]

    async def route(scope: Event, receive: Receive, send: Send) -> None:
        async def receive_in_time() -> Event:
            # A body that never comes would otherwise keep one of Flask's threads for ever.
            try:
                return await asyncio.wait_for(receive(), BODY_PATIENCE_SECONDS)
            except TimeoutError:
                return {"type": "http.disconnect"}

        if scope["type"] == "websocket":
            await live(scope, receive, send)
        else:
            await flask(scope, receive_in_time, send)

    return uvicorn.Config(
        route,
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
