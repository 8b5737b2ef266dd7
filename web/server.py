"""Serves the Flask application and the live socket with uvicorn."""

import asyncio
from typing import Any

import msgspec
import uvicorn
from a2wsgi import WSGIMiddleware
from werkzeug.http import parse_cookie

from engine.ports import LARGEST_BODY, Api, Sockets
from web.app import build_app
from web.bodies import Body, TooSlow
from web.connections import Connections
from web.gate import COOKIE, ONLY_THE_HOST, Gate
from web.live import LARGEST_MESSAGE, Event, Live, Receive, Send, headers_of

STRANGERS_BODY = 4096
"""Only the host has reason to send more."""
REPLY_PATIENCE_SECONDS = 10
_WHOLE_REPLY = 100_000
"""In chunks. A reply is queued whole, so that its thread is free however slowly it is read."""


class _Http:
    """Flask gets a request once all of it has come. Bulky ones, which cannot wait in memory, have threads apart."""

    def __init__(self, api: Api, gate: Gate, connections: Connections) -> None:
        app: Any = build_app(api, gate)
        self._flask: Any = WSGIMiddleware(app, workers=16, send_queue_size=_WHOLE_REPLY)
        self._bulk: Any = WSGIMiddleware(app, workers=2)
        self._bulky = {route.rule for route in api.routes if route.bulky}
        self._gate, self._connections = gate, connections

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        client, body, connections = tuple(scope["client"] or ()), Body(receive), self._connections
        is_bulky = f"{scope['method']} {scope['path']}" in self._bulky

        async def send_in_time(event: Event) -> None:
            deadline = asyncio.get_running_loop().call_later(REPLY_PATIENCE_SECONDS, connections.drop, client)
            try:
                await send(event)
            finally:
                deadline.cancel()

        with connections.request(client):
            try:
                await body.gather(STRANGERS_BODY)
                if not body.is_whole:
                    if not await asyncio.to_thread(self._is_host, headers_of(scope)):
                        await _refuse(send_in_time, 401, ONLY_THE_HOST)
                        return
                    await body.gather(LARGEST_BODY)
            except TooSlow:
                await _refuse(send_in_time, 408, "the request's body did not come in time")
                return
            connections.in_use(client)
            flask = self._bulk if is_bulky or not body.is_whole else self._flask
            await flask(scope, body.receive, send_in_time)

    def _is_host(self, headers: dict[str, str]) -> bool:
        cookie = parse_cookie(headers.get("cookie", "")).get(COOKIE)
        return self._gate.has_token(headers.get("authorization")) or self._gate.has_login(cookie)


async def _refuse(send: Send, status: int, cause: str) -> None:
    content = msgspec.json.encode({"error": cause})
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(content))]
    closing = [(b"connection", b"close")] if status == 408 else []
    await send({"type": "http.response.start", "status": status, "headers": headers + closing})
    await send({"type": "http.response.body", "body": content})


def server_config(api: Api, sockets: Sockets, gate: Gate) -> uvicorn.Config:
    connections = Connections()
    live, http = Live(sockets, gate), _Http(api, gate, connections)

    async def route(scope: Event, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await live(scope, receive, send, connections.forget(tuple(scope["client"] or ())))
        else:
            await http(scope, receive, send)

    return uvicorn.Config(
        route,
        interface="asgi3",
        http=connections.protocol(),
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
        log_level="warning",
        timeout_graceful_shutdown=2,
    )
