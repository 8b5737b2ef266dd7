"""The HTML pages, and logging in."""

import io
from collections.abc import Mapping
from urllib.parse import urlsplit

import segno
from flask import Flask, Response, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.api_types import Action
from engine.values import Refused
from web.api import channel_of, is_host, json_reply, login_of, perform, require_host
from web.auth import COOKIES, LOGIN_SECONDS, Auth, NotHost, TooManyTries

LONGEST_QR = 200


def _lead_to_https(auth: Auth) -> Response:
    """Stands in for a host's page, where others could read it. It links to the same page under the same name."""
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
        if is_host(auth):
            return render_template("admin.html", csrf=auth.csrf_token(login_of(auth)))
        return render_template("login.html") if channel_of(auth) else _lead_to_https(auth)

    @app.post("/admin")
    def log_in() -> ResponseReturnValue:
        if (channel := channel_of(auth)) is None:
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
        auth.log_out(login_of(auth))
        reply = json_reply({"ok": True})
        if channel := channel_of(auth):
            reply.delete_cookie(COOKIES[channel], secure=channel == "secure")
        return reply

    @app.get(f"/admin/report/<any({', '.join(reports)}):scope>/<int:number>")
    def report(scope: str, number: int) -> ResponseReturnValue:
        if not is_host(auth):
            return redirect("/admin", 303) if channel_of(auth) else _lead_to_https(auth)
        try:
            found = perform(reports[scope], {"id": str(number), "format": "json"})
        except Refused as error:
            return render_template("no-report.html", error=str(error)), error.status
        csrf = auth.csrf_token(login_of(auth))
        return render_template("report.html", report=found, source=f"/api/{scope}/{number}/report", csrf=csrf)
