"""Does all of TLS on a thread of its own, so that neither a handshake nor a large download delays a press.

The game's loop gets one end of a socket pair for each connection, and serves it like any other.
"""

import asyncio
import socket
import ssl
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeAlias

MOST_CONNECTIONS = 100
"""asyncio keeps 256 KB for each connection. At the limit, the address with the most loses its oldest."""
SECONDS_BETWEEN_CONNECTIONS = 0.005
GREETING_SECONDS = 10
"""A client has this long for the handshake and the first bytes of a request."""
STALLED_SECONDS = 30
_CHUNK = 64 * 1024
_HANDSHAKE = b"\x16"

Client: TypeAlias = tuple[str, int]
HandOver: TypeAlias = Callable[[socket.socket, Client, bool], None]
"""Takes a connection, its client, and whether it is encrypted. It is called on the TLS thread."""


class Tls:
    """The thread that serves the HTTPS port.

    `load` gives the certificate, and may be slow. If it fails, `failed` is told why and the port is closed.
    """

    def __init__(
        self, listener: socket.socket, load: Callable[[], ssl.SSLContext], failed: Callable[[OSError], None]
    ) -> None:
        self._listener, self._load, self._failed = listener, load, failed
        self._open: dict[asyncio.Task[None], str] = {}
        self._stopping: Future[None] = Future()

    def start(self, hand_over: HandOver) -> None:
        self._hand_over = hand_over
        self._thread = threading.Thread(target=self._run, name="tls", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set_result(None)
        self._thread.join(2)

    def _run(self) -> None:
        try:
            self._context = self._load()
        except OSError as error:
            self._failed(error)
            self._listener.close()
            return
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        self._listener.setblocking(False)
        accepting = asyncio.create_task(self._accept())
        await asyncio.wrap_future(self._stopping)
        accepting.cancel()

    async def _accept(self) -> None:
        while True:
            with suppress(OSError):  # the caller has gone already, or the box is out of files
                connection, client = await asyncio.get_running_loop().sock_accept(self._listener)
                if len(self._open) >= MOST_CONNECTIONS:
                    [(busiest, _)] = Counter(self._open.values()).most_common(1)
                    next(task for task, address in self._open.items() if address == busiest).cancel()
                task = asyncio.create_task(self._take(connection, client[:2]))
                self._open[task] = client[0]
                task.add_done_callback(self._open.pop)
            await asyncio.sleep(SECONDS_BETWEEN_CONNECTIONS)

    async def _take(self, connection: socket.socket, client: Client) -> None:
        loop, outside = asyncio.get_running_loop(), None
        try:
            async with asyncio.timeout(GREETING_SECONDS):
                with connection:  # what goes on has a copy, which it closes itself
                    if await _first_byte(connection) != _HANDSHAKE:  # the address was typed without "https://"
                        self._hand_over(connection.dup(), client, False)
                        return
                    copy = connection.dup()
                protocol = asyncio.StreamReaderProtocol(reader := asyncio.StreamReader())
                outside, _ = await loop.connect_accepted_socket(lambda: protocol, copy, ssl=self._context)
                outside.set_write_buffer_limits(_CHUNK)
                # A browser opens spare connections, and the game's loop need not hear of those.
                first = await reader.read(_CHUNK)
            if first:
                await self._relay(first, reader, asyncio.StreamWriter(outside, protocol, reader, loop), client)
        except OSError:  # it has gone, stalled, or refused the certificate
            pass
        finally:
            if outside:
                outside.abort()

    async def _relay(
        self, first: bytes, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter, client: Client
    ) -> None:
        ours, theirs = socket.socketpair()
        self._hand_over(theirs, client, True)
        from_box, to_box = await asyncio.open_connection(sock=ours)
        to_box.write(first)
        inward = asyncio.create_task(_copy(from_client, to_box))
        try:
            await _copy(from_box, to_client)
        finally:
            inward.cancel()
            to_box.transport.abort()


async def _first_byte(connection: socket.socket) -> bytes:
    """Waits for a connection's first byte and returns it, but leaves it to be read."""
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(connection)
    return connection.recv(1, socket.MSG_PEEK)


async def _copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    """Copies until either end has gone or the sink stalls. Closing the sink then ends the other direction too."""
    with suppress(OSError):
        while data := await source.read(_CHUNK):
            sink.write(data)
            async with asyncio.timeout(STALLED_SECONDS):
                await sink.drain()
    sink.close()
    with suppress(OSError):
        async with asyncio.timeout(STALLED_SECONDS):
            await sink.wait_closed()
