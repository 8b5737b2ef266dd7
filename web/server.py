"""Serves the Flask application and the live socket with uvicorn."""

import asyncio
import socket
from functools import partial
from typing import Any

import msgspec
import uvicorn
from a2wsgi import WSGIMiddleware

from engine.api_types import LARGEST_BODY, Api, Sockets
from engine.values import Refused
from web.app import build_app
from web.auth import ONLY_THE_HOST, Auth
from web.bodies import Body, TooSlow
from web.connections import Connections
from web.live import LARGEST_MESSAGE, Event, Live, Receive, Send, address_of, headers_of
from web.streams import NAME_HEADER, Streams
from web.tls import Client, Tls

STRANGERS_BODY = 4096
"""Only the host may send a body of more bytes than this."""
REPLY_PATIENCE_SECONDS = 10
_WHOLE_REPLY = 100_000
"""Up to this many chunks of a reply are queued, so that its thread is free however slowly it is read."""


class _Http:
    """Hands each request to Flask once all of it has come. Those too large for memory have threads of their own."""

    def __init__(self, api: Api, auth: Auth, connections: Connections, streams: Streams) -> None:
        app: Any = build_app(api, auth)
        self._flask: Any = WSGIMiddleware(app, workers=16, send_queue_size=_WHOLE_REPLY)
        self._bulk: Any = WSGIMiddleware(app, workers=2)
        self._bulky = {route.rule for route in api.routes if route.bulky}
        self._auth, self._connections, self._streams = auth, connections, streams

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        transport, body, connections = scope["state"]["transport"], Body(receive), self._connections
        rule = f"{scope['method']} {scope['path']}"

        async def send_in_time(event: Event) -> None:
            deadline = asyncio.get_running_loop().call_later(REPLY_PATIENCE_SECONDS, connections.drop, transport)
            try:
                await send(event)
            finally:
                deadline.cancel()

        with connections.request(transport):
            try:
                await body.gather(STRANGERS_BODY)
                if rule == "POST /live":
                    await self._pass_to_stream(headers_of(scope), body.gathered, send_in_time)
                    return
                if not body.is_whole:
                    caller = self._auth.caller(address_of(scope), scope["scheme"], headers_of(scope))
                    if not await asyncio.to_thread(self._auth.is_host, caller):
                        await _refuse(send_in_time, 401, ONLY_THE_HOST)
                        return
                    await body.gather(LARGEST_BODY)
            except TooSlow:
                await _refuse(send_in_time, 408, "the request's body did not come in time")
                return
            connections.in_use(transport)
            flask = self._bulk if rule in self._bulky or not body.is_whole else self._flask
            await flask(scope, body.receive, send_in_time)

    async def _pass_to_stream(self, headers: dict[str, str], message: bytes, send: Send) -> None:
        try:
            self._auth.check_source(headers.get("host"), headers.get("origin"))
            self._streams.say(headers.get(NAME_HEADER), message)
        except Refused as error:
            await _refuse(send, error.status, str(error))
        else:
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})


async def _refuse(send: Send, status: int, cause: str) -> None:
    content = msgspec.json.encode({"error": cause})
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(content))]
    closing = [(b"connection", b"close")] if status == 408 else []
    await send({"type": "http.response.start", "status": status, "headers": headers + closing})
    await send({"type": "http.response.body", "body": content})


def server_config(api: Api, sockets: Sockets, auth: Auth) -> uvicorn.Config:
    connections, live = Connections(), Live(sockets, auth)
    streams = Streams(live)
    http = _Http(api, auth, connections, streams)

    async def route(scope: Event, receive: Receive, send: Send) -> None:
        transport = scope["state"]["transport"]
        scope.update(scope["state"].get("relayed", ()))
        if scope["type"] == "websocket":
            connections.forget(transport)
            await live(scope, receive, send, transport)
        elif (scope["method"], scope["path"]) == ("GET", "/live"):
            connections.forget(transport)
            await streams.serve(scope, receive, send, transport)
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


class Server(uvicorn.Server):
    """A uvicorn server that also serves the connections that the TLS thread hands over."""

    def __init__(self, config: uvicorn.Config, tls: Tls | None) -> None:
        super().__init__(config)
        self._tls = tls

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self._tls:
            self._tls.start(partial(self._take_over, asyncio.get_running_loop()))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        if self._tls:
            self._tls.stop()

    def _take_over(
        self, loop: asyncio.AbstractEventLoop, accepted: socket.socket, client: Client, encrypted: bool
    ) -> None:
        if self.should_exit:
            accepted.close()
            return
        state = {"relayed": {"client": client, "scheme": "https"}} if encrypted else {}
        protocol: Any = self.config.http_protocol_class
        serving = loop.connect_accepted_socket(lambda: protocol(self.config, self.server_state, state), accepted)
        asyncio.run_coroutine_threadsafe(serving, loop)
