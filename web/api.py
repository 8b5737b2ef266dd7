"""The JSON API: each route names the action that the box carries out for it."""

import io
from functools import partial
from typing import Any

import msgspec
from flask import Flask, Response, request, send_file

from engine.ports import BoxPort, Download, Request
from web.gate import COOKIE, Gate

LARGEST_BODY = 21 * 1024 * 1024
LARGEST_BACKUP = 2 * 1024**3
PUBLIC_ROUTES = {
    "GET /api/state": "play.state",
    "GET /sounds/<name>.wav": "caretaking.sound",
}
HOST_ROUTES = {
    "POST /api/game": "play.start_game",
    "POST /api/game/check": "play.check_game",
    "POST /api/game/put-aside": "play.put_aside",
    "GET /api/defaults": "play.defaults",
    "POST /api/commands": "play.command",
    "POST /api/sim/press": "play.press",
    "POST /api/sim/speak": "caretaking.speak",
    "GET /api/games": "history.games",
    "DELETE /api/games": "history.delete_games",
    "GET /api/games/<id>": "history.one_game",
    "DELETE /api/games/<id>": "history.delete_game",
    "GET /api/games/<id>/scenario": "history.scenario",
    "POST /api/games/<id>/take-up": "history.take_up",
    "GET /api/games/<id>/report": "teaching.game_report",
    "POST /api/spotlight": "history.spotlight",
    "DELETE /api/everything": "history.delete_everything",
    "GET /api/backup": "history.backup",
    "POST /api/restore": "history.restore",
    "POST /api/import/roster": "teaching.preview_roster",
    "POST /api/import/words": "teaching.preview_words",
    "GET /api/classes": "teaching.all_classes",
    "POST /api/classes": "teaching.add_class",
    "PUT /api/classes/<id>": "teaching.change_class",
    "DELETE /api/classes/<id>": "teaching.delete_class",
    "DELETE /api/classes/<id>/pupils/<pupil>": "teaching.delete_pupil",
    "POST /api/classes/<id>/split": "teaching.split_class",
    "GET /api/classes/<id>/report": "teaching.class_report",
    "GET /api/lists": "teaching.word_lists",
    "POST /api/lists": "teaching.add_list",
    "DELETE /api/lists/<id>": "teaching.delete_list",
    "GET /api/settings": "caretaking.settings",
    "POST /api/settings": "caretaking.change_settings",
    "POST /api/lobby": "caretaking.change_seat",
    "POST /api/room": "caretaking.change_room",
    "PUT /api/phones/<id>": "caretaking.rename_phone",
    "DELETE /api/phones/<id>": "caretaking.remove_phone",
    "POST /api/wizard": "caretaking.wizard",
    "GET /api/doctor": "caretaking.doctor",
    "POST /api/network": "caretaking.join_network",
    "POST /api/voice/try": "caretaking.try_voice",
    "POST /api/shutdown": "caretaking.shut_down",
}


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def require_host(gate: Gate) -> None:
    headers = request.headers
    changes = request.method not in ("GET", "HEAD")
    gate.check_host(request.cookies.get(COOKIE), headers.get("Authorization"), headers.get("X-CSRF-Token"), changes)


def ask(box: BoxPort, action: str, **path: str) -> Any:
    request.max_content_length = LARGEST_BACKUP if action == "history.restore" else LARGEST_BODY
    request.environ["wsgi.input_terminated"] = True  # so that a chunked body is read too
    body = io.BufferedReader(request.stream) if request.method in ("POST", "PUT") else io.BytesIO()  # type: ignore[type-var]
    return box.ask(action, Request({**request.args, **path}, body))


def add_api(app: Flask, box: BoxPort, gate: Gate) -> None:
    def answer(action: str, public: bool, /, **path: str) -> Response:
        if not public:
            require_host(gate)
        result = ask(box, action, **path)
        if isinstance(result, Download):
            return send_file(result.content, result.media_type, bool(result.name), result.name)
        return json_reply(result)

    for route, action in (PUBLIC_ROUTES | HOST_ROUTES).items():
        method, rule = route.split()
        app.add_url_rule(
            rule, route.replace(".", "-"), partial(answer, action, route in PUBLIC_ROUTES), methods=[method]
        )
