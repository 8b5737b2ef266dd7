"""Serves the live socket, as native ASGI on the game's own loop."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self, TypeAlias

from websockets.frames import Frame, Opcode

from engine.api_types import Sockets
from engine.rate import Allowance
from engine.values import MILLISECOND, Refused
from web.auth import Auth

LARGEST_MESSAGE = 2048
MOST_SOCKETS = 600
MOST_FROM_ONE_ADDRESS = 450
BURST, MESSAGE_INTERVAL = 150, 10 * MILLISECOND
POLICY_VIOLATION = 1008
STALLED_SECONDS = 1
LOGIN_CHECK_SECONDS = 1

Event: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Event]]
Send: TypeAlias = Callable[[Event], Any]


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    """Frames a message once for all peers: with no compression, each gets the very same bytes."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class _Sender:
    """Sends, in one task, what could not be written at once.

    The server's `send` suspends only when a peer's buffers are full. The task then stays with that peer, for a limited
    time, and a new one serves the rest.
    """

    def __init__(self) -> None:
        self._writes: deque[Callable[[], Awaitable[None]]] = deque()
        self._task: asyncio.Task[None] | None = None

    def add(self, write: Callable[[], Awaitable[None]]) -> None:
        self._writes.append(write)
        if self._task is None:
            self._start()

    def _start(self) -> None:
        self._task = task = asyncio.create_task(self._deliver())
        task.get_loop().call_soon(self._review, task)  # callbacks run in order, so the task has its turn first

    async def _deliver(self) -> None:
        task = asyncio.current_task()
        while self._writes and self._task is task:
            await self._writes.popleft()()

    def _review(self, task: asyncio.Task[None]) -> None:
        self._task = None
        if not task.done():
            task.get_loop().call_later(STALLED_SECONDS, task.cancel)
        if self._writes:
            self._start()


class Socket:
    """One open socket, whose `send` never waits. A peer whose network buffers stay full is dropped.

    Text goes straight to a `transport` that is keeping up: the server's own `send` would need another turn of the loop,
    and would frame it again for each of 400 phones.
    """

    def __init__(
        self,
        address: str,
        local: bool,
        is_host: Callable[[], bool],
        send: Send,
        sender: _Sender | None = None,
        transport: asyncio.Transport | None = None,
    ) -> None:
        self.address, self.local, self._transport = address, local, transport
        self.open = True
        self._is_host, self._send, self._sender = is_host, send, sender or _Sender()
        self._reader = asyncio.current_task()
        self._outbox: list[Event] = []
        self._flushed: asyncio.Event | None = None

    @property
    def host(self) -> bool:
        return self._is_host()

    def send(self, text: str) -> None:
        wire = self._transport
        if wire and self.open and not (self._outbox or wire.get_write_buffer_size() or wire.is_closing()):
            wire.write(_framed(text))
        else:
            self._queue({"type": "websocket.send", "text": text})

    def close(self, reason: str) -> None:
        brief = reason.encode(errors="replace")[:120].decode(errors="ignore")
        self._queue({"type": "websocket.close", "code": POLICY_VIOLATION, "reason": brief})
        self.open = False

    async def flush(self) -> None:
        if self._outbox:
            self._flushed = asyncio.Event()
            await self._flushed.wait()

    def _queue(self, event: Event) -> None:
        if self.open:
            if not self._outbox:
                self._sender.add(self._write)
            self._outbox.append(event)

    async def _write(self) -> None:
        try:
            for event in self._outbox:  # and those that are added while it waits
                await self._send(event)
        except (OSError, RuntimeError, asyncio.CancelledError):  # it has gone, or stalled
            self.open = False
        finally:
            self._outbox.clear()
            if self._flushed:
                self._flushed.set()
        if self._reader and not self.open:
            self._reader.cancel()


def headers_of(scope: Event) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def address_of(scope: Event) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


class _Login:
    """Tracks whether a socket's cookie is the host's. That reads the PIN's file, so a thread checks once a second."""

    def __init__(self, auth: Auth, cookie: str) -> None:
        self._auth, self._cookie = auth, cookie
        self._valid = False
        self._watcher: asyncio.Task[None] | None = None

    @property
    def valid(self) -> bool:
        return self._valid and not self._auth.has_logged_out(self._cookie)

    async def __aenter__(self) -> Self:
        if self._cookie and await self._check():
            self._watcher = asyncio.create_task(self._watch())
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._watcher:
            self._watcher.cancel()

    async def _check(self) -> bool:
        self._valid = await asyncio.to_thread(self._auth.has_login, self._cookie)
        return self._valid

    async def _watch(self) -> None:
        while self._valid:
            await asyncio.sleep(LOGIN_CHECK_SECONDS)
            await self._check()


class Live:
    """The ASGI application that admits sockets, limits them, and passes their messages to the box."""

    def __init__(self, box: Sockets, auth: Auth) -> None:
        self._box, self._auth = box, auth
        self._open: Counter[str] = Counter()
        self._silent: dict[Socket, None] = {}
        self._sender = _Sender()

    async def __call__(
        self, scope: Event, receive: Receive, send: Send, transport: asyncio.Transport | None = None
    ) -> None:
        headers, address = headers_of(scope), address_of(scope)
        await receive()
        try:
            self._auth.check_source(headers.get("host"), headers.get("origin"))
        except Refused:
            await send({"type": "websocket.close"})
            return
        if scope["path"] != "/live" or not self._make_room(address):
            await send({"type": "websocket.close"})
            return
        if self._auth.portal:  # after a restart, a phone in a game loads no page
            self._auth.portal.note_arrival(address)
        caller = self._auth.caller(address, scope["scheme"], headers)
        del headers  # or each of 400 phones would keep a copy
        login = _Login(self._auth, caller.cookie)
        peer = Socket(address, caller.is_local, lambda: caller.has_token or login.valid, send, self._sender, transport)
        self._open[address] += 1
        self._silent[peer] = None
        try:
            with suppress(asyncio.CancelledError, OSError):
                async with login:
                    await send({"type": "websocket.accept"})
                    self._box.opened(peer)
                    await self._listen(peer, receive)
                    await peer.flush()
        finally:
            peer.open = False
            self._open -= Counter([address])
            self._silent.pop(peer, None)
            self._box.closed(peer)

    def _make_room(self, address: str) -> bool:
        """Says whether a new socket fits. At a limit, it closes the oldest socket that has never said anything."""
        is_crowded = self._open[address] >= MOST_FROM_ONE_ADDRESS
        if not is_crowded and self._open.total() < MOST_SOCKETS:
            return True
        oldest = next((peer for peer in self._silent if peer.address == address or not is_crowded), None)
        if oldest:
            del self._silent[oldest]
            oldest.close("the box is full, and this socket was silent")
        return oldest is not None

    async def _listen(self, peer: Socket, receive: Receive) -> None:
        messages = Allowance(BURST, MESSAGE_INTERVAL)
        while peer.open and (event := await receive())["type"] == "websocket.receive" and peer.open:
            now = time.monotonic_ns()
            if messages.wait("", now):
                peer.close("too many messages")
            elif event.get("text") is None:
                peer.close("bad message: expected text")
            else:
                messages.spend("", now)
                self._silent.pop(peer, None)
                self._box.said(peer, event["text"])
