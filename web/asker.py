"""Whether the request that Flask is serving comes from the host."""

from flask import request

from web.auth import Channel, Gate


def channel_of(gate: Gate) -> Channel | None:
    return gate.channel(request.remote_addr, request.scheme, request.headers)


def login_of(gate: Gate) -> str:
    """The login cookie, if it may count on this connection. It has not been checked."""
    return gate.login_in(request.remote_addr, request.scheme, request.headers)


def is_host(gate: Gate) -> bool:
    """It is enough for reading. A change needs `require_host`, which also checks the CSRF token."""
    return gate.has_token(request.headers.get("Authorization")) or gate.has_login(login_of(gate))


def require_host(gate: Gate) -> None:
    headers = request.headers
    changes = request.method not in ("GET", "HEAD")
    gate.check_host(login_of(gate), headers.get("Authorization"), headers.get("X-CSRF-Token"), changes)
