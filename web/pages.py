"""Serves the HTML pages, and logs the host in and out."""

import io
from collections.abc import Mapping
from urllib.parse import urlsplit

import segno
from flask import Flask, Response, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.api_types import Action
from engine.values import Refused
from web.api import caller_of, json_reply, perform, require_host
from web.auth import COOKIES, LOGIN_SECONDS, Auth, NotHost, TooManyTries

LONGEST_QR = 200


def _lead_to_https(auth: Auth) -> Response:
    """Returns a link to the same page over HTTPS, in place of a host's page that others could read."""
    name = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
    link = auth.https_port and f"https://{f'[{name}]' if ':' in name else name}:{auth.https_port}{request.path}"
    refused = request.method == "POST"
    reply = make_response(render_template("to-https.html", link=link, refused=refused), 403 if refused else 200)
    if COOKIES["plain"] in request.cookies:  # or the browser would go on sending it in the clear
        reply.delete_cookie(COOKIES["plain"])
    return reply


def add_html(app: Flask, reports: Mapping[str, Action], auth: Auth) -> None:
    @app.get("/")
    def screen() -> str:
        return render_template("screen.html")

    @app.get("/play")
    def play() -> str:
        return render_template("play.html")

    @app.get("/matrix")
    def matrix() -> str:
        return render_template("matrix.html")

    @app.get("/overlay")
    def overlay() -> str:
        return render_template("overlay.html")

    @app.get("/healthz")
    def health() -> Response:
        return json_reply({"ok": True})

    @app.get("/qr.svg")
    def qr_code() -> Response:
        text, image = request.args.get("text", ""), io.BytesIO()
        if not 0 < len(text) <= LONGEST_QR:
            raise Refused(f"text: expected 1 to {LONGEST_QR} characters")
        segno.make_qr(text).save(image, kind="svg", light="#fff", border=2, omitsize=True)
        return Response(image.getvalue(), mimetype="image/svg+xml")

    @app.get("/admin")
    def admin() -> ResponseReturnValue:
        if auth.is_host(caller := caller_of(auth)):
            return render_template("admin.html", csrf=auth.csrf_token(caller.cookie))
        return render_template("login.html") if caller.channel else _lead_to_https(auth)

    @app.post("/admin")
    def log_in() -> ResponseReturnValue:
        if (channel := caller_of(auth).channel) is None:
            return _lead_to_https(auth)
        request.max_content_length = 1024
        try:
            cookie = auth.log_in(request.remote_addr or "", request.form.get("pin", ""), channel)
        except (NotHost, TooManyTries) as error:
            return render_template("login.html", error=str(error)), error.status
        reply = redirect("/admin", 303)
        reply.set_cookie(
            COOKIES[channel], cookie, LOGIN_SECONDS, secure=channel == "secure", httponly=True, samesite="Strict"
        )
        return reply

    @app.post("/admin/logout")
    def log_out() -> Response:
        require_host(auth)
        caller = caller_of(auth)
        auth.log_out(caller.cookie)
        reply = json_reply({"ok": True})
        if channel := caller.channel:
            reply.delete_cookie(COOKIES[channel], secure=channel == "secure")
        return reply

    @app.get(f"/admin/report/<any({', '.join(reports)}):scope>/<int:number>")
    def report(scope: str, number: int) -> ResponseReturnValue:
        if not auth.is_host(caller := caller_of(auth)):
            return redirect("/admin", 303) if caller.channel else _lead_to_https(auth)
        try:
            found = perform(reports[scope], {"id": str(number), "format": "json"})
        except Refused as error:
            return render_template("no-report.html", error=str(error)), error.status
        csrf = auth.csrf_token(caller.cookie)
        return render_template("report.html", report=found, source=f"/api/{scope}/{number}/report", csrf=csrf)
