"""The live socket, as native ASGI on the game's own loop."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeAlias

from werkzeug.http import parse_cookie

from engine.ports import BoxPort
from engine.rate import Allowance
from engine.values import MILLISECOND, Refused
from web.gate import COOKIE, Gate, is_loopback

LARGEST_MESSAGE = 2048
MOST_SOCKETS = 600
MOST_FROM_ONE_ADDRESS = 450
BURST, MESSAGE_INTERVAL = 150, 10 * MILLISECOND
POLICY_VIOLATION = 1008

Event: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Event]]
Send: TypeAlias = Callable[[Event], Any]


class Socket:
    """A peer. Nothing is queued for it here: once the network's own buffers are full, it is dropped."""

    def __init__(self, address: str, local: bool, is_host: Callable[[], bool], send: Send) -> None:
        self.address, self.local = address, local
        self.open = True
        self._is_host, self._send = is_host, send
        self._task = asyncio.current_task()

    @property
    def host(self) -> bool:
        return self._is_host()

    def send(self, text: str) -> None:
        if self.open and not self._at_once({"type": "websocket.send", "text": text}):
            self._drop()

    def close(self, reason: str) -> None:
        if self.open:
            brief = reason.encode(errors="replace")[:120].decode(errors="ignore")
            self._at_once({"type": "websocket.close", "code": POLICY_VIOLATION, "reason": brief})
            self._drop()

    def _at_once(self, event: Event) -> bool:
        """The server's `send` suspends only when its buffer is full, so one step of it is all that it takes."""
        sending = self._send(event)
        try:
            sending.send(None)
        except StopIteration:
            return True
        except (OSError, RuntimeError):
            return False
        sending.close()
        return False

    def _drop(self) -> None:
        self.open = False
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()


class Live:
    def __init__(self, box: BoxPort, gate: Gate) -> None:
        self._box, self._gate = box, gate
        self._open: Counter[str] = Counter()

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        address = scope["client"][0] if scope.get("client") else ""
        await receive()
        try:
            self._gate.check_source(headers.get("host"), headers.get("origin"))
        except Refused:
            await send({"type": "websocket.close"})
            return
        if (
            scope["path"] != "/live"
            or self._open.total() >= MOST_SOCKETS
            or self._open[address] >= MOST_FROM_ONE_ADDRESS
        ):
            await send({"type": "websocket.close"})
            return
        cookie, token = parse_cookie(headers.get("cookie", "")).get(COOKIE), headers.get("authorization")
        # Behind a proxy on this machine, everyone would seem to be local.
        local = is_loopback(address) and not headers.keys() & {"forwarded", "x-forwarded-for"}
        peer = Socket(address, local, lambda: self._gate.has_token(token) or self._gate.has_login(cookie), send)
        self._open[address] += 1
        try:
            with suppress(asyncio.CancelledError, OSError):
                await send({"type": "websocket.accept"})
                self._box.opened(peer)
                await self._listen(peer, receive)
        finally:
            peer.open = False
            self._open -= Counter([address])
            self._box.closed(peer)

    async def _listen(self, peer: Socket, receive: Receive) -> None:
        messages = Allowance(BURST, MESSAGE_INTERVAL)
        while peer.open and (event := await receive())["type"] == "websocket.receive":
            now = time.monotonic_ns()
            if messages.wait("", now):
                peer.close("too many messages")
            elif event.get("text") is None:
                peer.close("bad message: expected text")
            else:
                messages.spend("", now)
                self._box.said(peer, event["text"])
