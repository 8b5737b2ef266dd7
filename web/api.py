"""Serves the box's routes: it checks who is asking, and turns an action's result into a reply."""

import io
import re
from functools import partial

import msgspec
from flask import Flask, Response, request, send_file
from werkzeug.exceptions import MethodNotAllowed
from werkzeug.routing import BaseConverter

from engine.api_types import LARGEST_BODY, Action, Api, Download, Request, Route
from engine.values import Refused
from web.auth import Auth, Channel

LONGEST_KEY = 200


def channel_of(auth: Auth) -> Channel | None:
    return auth.channel(request.remote_addr, request.scheme, request.headers)


def login_of(auth: Auth) -> str:
    """The login cookie, if it may count on this connection. It has not been checked."""
    return auth.login_in(request.remote_addr, request.scheme, request.headers)


def is_host(auth: Auth) -> bool:
    """It is enough for reading. A change needs `require_host`, which also checks the CSRF token."""
    return auth.has_token(request.headers.get("Authorization")) or auth.has_login(login_of(auth))


def require_host(auth: Auth) -> None:
    headers = request.headers
    changes = request.method not in ("GET", "HEAD")
    auth.check_host(login_of(auth), headers.get("Authorization"), headers.get("X-CSRF-Token"), changes)


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def perform(action: Action, path: dict[str, str], largest_body: int = LARGEST_BODY, trusted: bool = True) -> object:
    request.max_content_length = largest_body
    request.environ["wsgi.input_terminated"] = True  # so that a chunked body is read too
    body = io.BufferedReader(request.stream) if request.method in ("POST", "PUT", "PATCH") else io.BytesIO()  # type: ignore[type-var]
    return action(Request({**request.args, **path}, body, trusted))


def add_routes(app: Flask, api: Api, auth: Auth) -> None:
    def answer(methods: dict[str, Route], /, **path: str) -> Response:
        if (route := methods.get("GET" if request.method == "HEAD" else request.method)) is None:
            raise MethodNotAllowed(list(methods))
        if not route.public:
            require_host(auth)
        trusted = not route.public or auth.is_local(request.remote_addr, request.headers) or is_host(auth)
        carry_out = partial(perform, route.action, path, route.largest_body, trusted)
        key = None if request.method in ("GET", "HEAD") else request.headers.get("Idempotency-Key")
        if key and len(key) > LONGEST_KEY:
            raise Refused(f"Idempotency-Key: at most {LONGEST_KEY} characters")
        result = api.once(f"{key} {request.method} {request.full_path}", carry_out) if key else carry_out()
        if isinstance(result, Download):
            return send_file(result.content, result.media_type, bool(result.name), result.name)
        return json_reply(result)

    # Flask takes half a millisecond of the start to compile a rule. So a path has one, and all fixed paths share one.
    by_path: dict[str, dict[str, Route]] = {}
    for route in api.routes:
        method, rule = route.rule.split()
        by_path.setdefault(rule, {})[method] = route
    fixed = {rule[1:]: methods for rule, methods in by_path.items() if "<" not in rule}
    for rule, methods in by_path.items():
        if "<" in rule:
            app.add_url_rule(rule, rule.replace(".", "-"), partial(answer, methods), methods=list(methods))

    class FixedPath(BaseConverter):
        regex = "|".join(map(re.escape, fixed))
        part_isolating = False

    if fixed:
        app.url_map.converters["fixed"] = FixedPath
        every_method = {method for methods in fixed.values() for method in methods}
        app.add_url_rule("/<fixed:path>", "fixed", lambda path: answer(fixed[path]), methods=every_method)
