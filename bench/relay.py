"""Relays TCP locally, with a delay and jitter in each direction, and keeps the order as TCP does."""

import asyncio
from contextlib import suppress
from random import Random


class Relay:
    def __init__(self, target_port: int, delay_ms: float, jitter_ms: float, seed: int) -> None:
        self._target, self._delay, self._jitter, self._chance = target_port, delay_ms, jitter_ms, Random(seed)
        self.delivered: list[tuple[float, int]] = []
        """Each entry has the time at which a chunk reached the box, and its length."""

    async def start(self) -> int:
        self.server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        return self.server.sockets[0].getsockname()[1]

    async def _connect(self, phone_reader, phone_writer):
        box_reader, box_writer = await asyncio.open_connection("127.0.0.1", self._target)
        await asyncio.gather(
            self._carry(phone_reader, box_writer, self.delivered), self._carry(box_reader, phone_writer, [])
        )

    async def _carry(self, reader, writer, log):
        loop, last = asyncio.get_running_loop(), 0.0

        def deliver(chunk):
            log.append((loop.time(), len(chunk)))
            if not writer.is_closing():
                writer.write(chunk)

        with suppress(OSError, asyncio.CancelledError):
            while chunk := await reader.read(65536):
                last = max(last + 1e-6, loop.time() + (self._delay + self._chance.uniform(0, self._jitter)) / 1000)
                loop.call_at(last, deliver, chunk)
        writer.close()
