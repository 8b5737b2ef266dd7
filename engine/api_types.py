"""How the web side reaches the box."""

from collections.abc import Callable, Mapping, Sequence
from typing import IO, Protocol, TypeAlias

from msgspec import Struct


class Request(Struct, frozen=True):
    """A request to the API. `arguments` come from the path and the query. A host's, or the box's own, is `trusted`."""

    arguments: Mapping[str, str]
    body: IO[bytes]
    trusted: bool


class Download(Struct, frozen=True):
    content: IO[bytes]
    media_type: str
    name: str | None = None


Action: TypeAlias = Callable[[Request], object]
"""Called on any thread but the loop's. It gives a `Download` or a value for JSON, or raises `Refused`."""
LARGEST_BODY = 21 * 1024 * 1024


class Route(Struct, frozen=True):
    """A route, whose `rule` reads "GET /api/games/<id>". Only the host may use it, unless it is `public`."""

    rule: str
    action: Action
    public: bool = False
    largest_body: int = LARGEST_BODY
    bulky: bool = False
    """Its body or its reply may be too large for memory, and so passes at the client's own pace."""


class Api(Struct, frozen=True):
    """All that the web side can call. `reports` has the action behind each kind of printable report.

    `once` carries out an action unless a request with that text has come before.
    """

    routes: Sequence[Route]
    reports: Mapping[str, Action]
    once: Callable[[str, Callable[[], object]], object]


class Peer(Protocol):
    """One open socket. `local` means on this machine; `host`, that it has given the PIN or the token."""

    address: str
    local: bool

    @property
    def host(self) -> bool: ...

    def send(self, text: str) -> None: ...

    def close(self, reason: str) -> None: ...


class Sockets(Protocol):
    """Who is told what happens on the live socket, on the loop."""

    def opened(self, peer: Peer) -> None: ...

    def said(self, peer: Peer, text: str) -> None: ...

    def closed(self, peer: Peer) -> None: ...
