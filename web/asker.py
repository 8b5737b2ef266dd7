"""Whether the request that Flask is serving comes from the host."""

from flask import request

from web.gate import COOKIE, Gate


def is_host(gate: Gate) -> bool:
    """It is enough for reading. A change needs `require_host`, which also checks the CSRF token."""
    return gate.has_token(request.headers.get("Authorization")) or gate.has_login(request.cookies.get(COOKIE))


def require_host(gate: Gate) -> None:
    headers = request.headers
    changes = request.method not in ("GET", "HEAD")
    gate.check_host(request.cookies.get(COOKIE), headers.get("Authorization"), headers.get("X-CSRF-Token"), changes)
