"""Takes in a request's body on the loop, so that a slow client holds none of Flask's threads."""

import asyncio
from collections import deque

from web.live import Event, Receive

BODY_PATIENCE_SECONDS = 10
SLOWEST_BYTES_A_SECOND = 16 * 1024
"""Each byte that has come earns a body more time, at this rate."""


class TooSlow(Exception):
    pass


class Body:
    """A request's body. `receive` gives the events that `gather` has taken in, and then the rest."""

    def __init__(self, receive: Receive) -> None:
        self.size = 0
        self.is_whole = False
        self._receive = receive
        self._gathered: deque[Event] = deque()
        self._waited = 0.0

    async def gather(self, most: int) -> None:
        """Takes in the body until it is whole, or has more than `most` bytes."""
        while not self.is_whole and self.size <= most:
            self._gathered.append(await self._next())

    @property
    def gathered(self) -> bytes:
        return b"".join(event["body"] for event in self._gathered)

    async def receive(self) -> Event:
        if self._gathered:
            return self._gathered.popleft()
        try:
            return await self._next()
        except TooSlow:
            return {"type": "http.disconnect"}

    async def _next(self) -> Event:
        clock = asyncio.get_running_loop().time
        began, earned = clock(), BODY_PATIENCE_SECONDS + self.size / SLOWEST_BYTES_A_SECOND - self._waited
        try:
            async with asyncio.timeout(min(earned, BODY_PATIENCE_SECONDS)):
                event = await self._receive()
        except TimeoutError:
            raise TooSlow from None
        if event["type"] == "http.disconnect":
            raise TooSlow  # what has come must not be taken for all of it
        self._waited += clock() - began
        self.size += len(event["body"])
        self.is_whole = not event.get("more_body")
        return event
