"""Serves the box's routes: it checks who is asking, and turns an action's result into a reply."""

import io
from functools import partial

import msgspec
from flask import Flask, Response, request, send_file

from engine.api_types import LARGEST_BODY, Action, Api, Download, Request, Route
from engine.values import Refused
from web.auth import ONLY_THE_HOST, Auth, Caller, NotHost

LONGEST_KEY = 200
_READS = ("GET", "HEAD")


def caller_of(auth: Auth) -> Caller:
    return auth.caller(request.remote_addr or "", request.scheme, request.headers)


def require_host(auth: Auth) -> None:
    """Refuses the request unless it is the host's, and refuses a change that lacks the CSRF token."""
    if not auth.is_host(caller := caller_of(auth)):
        raise NotHost(ONLY_THE_HOST)
    if request.method not in _READS:
        auth.check_csrf(caller, request.headers.get("X-CSRF-Token", ""))


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def perform(action: Action, path: dict[str, str], largest_body: int = LARGEST_BODY, trusted: bool = True) -> object:
    request.max_content_length = largest_body
    request.environ["wsgi.input_terminated"] = True  # so that a chunked body is read too
    body = io.BufferedReader(request.stream) if request.method in ("POST", "PUT", "PATCH") else io.BytesIO()  # type: ignore[type-var]
    return action(Request({**request.args, **path}, body, trusted))


def add_routes(app: Flask, api: Api, auth: Auth) -> None:
    def answer(route: Route, /, **path: str) -> Response:
        if not route.public:
            require_host(auth)
        trusted = not route.public or (caller := caller_of(auth)).is_local or auth.is_host(caller)
        carry_out = partial(perform, route.action, path, route.largest_body, trusted)
        key = None if request.method in _READS else request.headers.get("Idempotency-Key")
        if key and len(key) > LONGEST_KEY:
            raise Refused(f"Idempotency-Key: at most {LONGEST_KEY} characters")
        result = api.once(f"{key} {request.method} {request.full_path}", carry_out) if key else carry_out()
        if isinstance(result, Download):
            return send_file(result.content, result.media_type, bool(result.name), result.name)
        return json_reply(result)

    for route in api.routes:
        method, path = route.rule.split()
        app.add_url_rule(path, route.rule, partial(answer, route), methods=[method])
