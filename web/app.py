"""Builds the Flask application, with the checks and headers that every request gets."""

import logging
import re

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from engine.api_types import Api
from engine.values import Refused
from web.api import add_routes, json_reply
from web.auth import Auth
from web.pages import add_html
from web.portal import is_for_a_person

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")


def build_app(api: Api, auth: Auth) -> Flask:
    app = Flask(__name__)

    if portal := auth.portal:

        @app.before_request
        def lead_to_the_join_page() -> Response | None:
            if not auth.is_own_name(request.headers.get("Host")):
                return portal.answer(request)
            if is_for_a_person(request):
                portal.note_arrival(request.remote_addr or "")
            return None

    @app.before_request
    def check_source() -> None:
        # A page must get its scripts, and may ask about its origin, so that it can say why its socket is refused.
        origin = request.args.get("origin") if request.endpoint == "health" else None
        sent = None if request.endpoint == "static" else request.headers.get("Origin")
        auth.check_source(request.headers.get("Host"), origin or sent)

    @app.after_request
    def add_headers(reply: Response) -> Response:
        reply.headers.update(_HEADERS)
        if reply.mimetype == "text/html" and _PLAIN_HOST.fullmatch(host := request.headers.get("Host", "")):
            # Before iOS 16, 'self' does not cover the page's own socket.
            reply.headers["Content-Security-Policy"] += f"; connect-src 'self' ws://{host} wss://{host}"
        if request.endpoint != "static":
            reply.headers["Cache-Control"] = "no-store"
        return reply

    @app.errorhandler(Exception)
    def explain(error: Exception) -> Response:
        if isinstance(error, Refused):
            code = {"code": error.code} if error.code else {}
            return json_reply({"error": str(error).encode(errors="replace").decode(), **code}, error.status)
        if isinstance(error, RequestEntityTooLarge):
            return json_reply({"error": f"the body is past the limit of {request.max_content_length:,} bytes"}, 413)
        if isinstance(error, HTTPException):
            return json_reply({"error": f"{error.name}: {error.description}"}, error.code or 400)
        logging.getLogger(__name__).error("%s %s failed", request.method, request.path, exc_info=error)
        return json_reply({"error": "the box has hit a fault of its own; its log has the details"}, 500)

    add_html(app, api.reports, auth)
    add_routes(app, api, auth)
    return app
