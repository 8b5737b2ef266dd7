"""The HTML pages, and logging in."""

import io
from collections.abc import Mapping

from flask import Flask, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.ports import Action
from engine.values import Refused
from web.api import json_reply, perform
from web.asker import is_host, require_host
from web.gate import COOKIE, LOGIN_SECONDS, Gate, NotHost, TooManyTries

LONGEST_QR = 200


def add_html(app: Flask, reports: Mapping[str, Action], gate: Gate) -> None:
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
        import segno

        text, image = request.args.get("text", ""), io.BytesIO()
        if not 0 < len(text) <= LONGEST_QR:
            raise Refused(f"text: expected 1 to {LONGEST_QR} characters")
        segno.make_qr(text).save(image, kind="svg", light="#fff", border=2, omitsize=True)
        return Response(image.getvalue(), mimetype="image/svg+xml")

    @app.get("/admin")
    def admin() -> str:
        if not is_host(gate):
            return render_template("login.html")
        return render_template("admin.html", csrf=gate.csrf_token(request.cookies.get(COOKIE, "")))

    @app.post("/admin")
    def log_in() -> ResponseReturnValue:
        request.max_content_length = 1024
        try:
            cookie = gate.log_in(request.remote_addr or "", request.form.get("pin", ""))
        except (NotHost, TooManyTries) as error:
            return render_template("login.html", error=str(error)), error.status
        reply = redirect("/admin", 303)
        reply.set_cookie(COOKIE, cookie, LOGIN_SECONDS, httponly=True, samesite="Strict")
        return reply

    @app.post("/admin/logout")
    def log_out() -> Response:
        require_host(gate)
        gate.log_out(request.cookies.get(COOKIE, ""))
        reply = json_reply({"ok": True})
        reply.delete_cookie(COOKIE)
        return reply

    @app.get(f"/admin/report/<any({', '.join(reports)}):scope>/<int:number>")
    def report(scope: str, number: int) -> ResponseReturnValue:
        try:
            require_host(gate)
        except NotHost:
            return redirect("/admin", 303)
        try:
            found = perform(reports[scope], {"id": str(number), "format": "json"})
        except Refused as error:
            return render_template("no-report.html", error=str(error)), error.status
        csrf = gate.csrf_token(request.cookies.get(COOKIE, ""))
        return render_template("report.html", report=found, source=f"/api/{scope}/{number}/report", csrf=csrf)
