"""Stands in for the live socket where a browser refuses WebSockets: `GET /live` streams, and `POST /live` speaks.

`Live` takes a stream for a WebSocket, so both have the same rights and limits.
"""

import asyncio
import secrets

from engine.values import Refused
from web.live import LARGEST_MESSAGE, Event, Live, Receive, Send

NAME_HEADER = "x-stream"
HEARTBEAT_SECONDS = 20
"""A heartbeat makes a proxy keep a quiet stream open, and lets the box find a dead one."""
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),  # or nginx would hold events back
    (b"connection", b"close"),
]


class NoSuchStream(Refused):
    status = 404


def _event(kind: str, text: str) -> Event:
    lines = "".join(f"data: {line}\n" for line in text.replace("\r", "\n").split("\n"))
    body = f"event: {kind}\n{lines}\n".encode()
    return {"type": "http.response.body", "body": body, "more_body": kind != "closed"}


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


class Streams:
    """The open event streams. Each one's first event gives its name, the secret that lets a page speak for it."""

    def __init__(self, live: Live) -> None:
        self._live = live
        self._inboxes: dict[str, asyncio.Queue[Event]] = {}

    async def serve(self, scope: Event, receive: Receive, send: Send, transport: asyncio.Transport) -> None:
        name, inbox = secrets.token_hex(16), asyncio.Queue[Event]()

        async def pass_on(event: Event) -> None:
            if event["type"] == "websocket.send":
                await send(_event("message", event["text"]))
            elif event["type"] == "websocket.accept":
                self._inboxes[name] = inbox
                await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
                await send(_event("named", name))
            elif name in self._inboxes:
                await send(_event("closed", event["reason"]))
            else:
                await send({"type": "http.response.start", "status": 403, "headers": [(b"connection", b"close")]})
                await send({"type": "http.response.body"})

        inbox.put_nowait({"type": "websocket.connect"})
        talking = asyncio.create_task(self._live(scope, inbox.get, pass_on))
        gone = asyncio.create_task(_until_gone(receive))
        try:
            while True:
                await asyncio.wait([talking, gone], timeout=HEARTBEAT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
                if talking.done() or gone.done():
                    break
                if name in self._inboxes and not transport.get_write_buffer_size():
                    await send(_event("heartbeat", ""))
        finally:
            inbox.put_nowait({"type": "websocket.disconnect"})
            transport.abort()
            await asyncio.wait([talking, gone])
            self._inboxes.pop(name, None)

    def say(self, name: str | None, message: bytes) -> None:
        if (inbox := self._inboxes.get(name or "")) is None:
            raise NoSuchStream("X-Stream: no such stream is open")
        if len(message) > LARGEST_MESSAGE:
            raise Refused(f"the message is past the limit of {LARGEST_MESSAGE} bytes")
        inbox.put_nowait({"type": "websocket.receive", "text": message.decode(errors="replace")})
