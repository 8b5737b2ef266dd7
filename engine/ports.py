"""How the web side reaches the box."""

from collections.abc import Mapping
from typing import IO, Any, Protocol

from msgspec import Struct


class Request(Struct, frozen=True):
    """`arguments` come from the path and the query."""

    arguments: Mapping[str, str]
    body: IO[bytes]


class Download(Struct, frozen=True):
    content: IO[bytes]
    media_type: str
    name: str | None = None


class Peer(Protocol):
    """One open socket. `local` means on this machine; `host`, that it has given the PIN or the token."""

    address: str
    local: bool

    @property
    def host(self) -> bool: ...

    def send(self, text: str) -> None: ...

    def close(self, reason: str) -> None: ...


class BoxPort(Protocol):
    def ask(self, action: str, request: Request) -> Any:
        """From any thread but the loop's. Gives a `Download` or a value for JSON, or raises `Refused`."""

    def opened(self, peer: Peer) -> None:
        """This and the next two are called on the loop."""

    def said(self, peer: Peer, text: str) -> None: ...

    def closed(self, peer: Peer) -> None: ...
