"""The released entries to the web side, which took one port and asked it for actions by name."""

import asyncio
import socket
from collections.abc import Callable
from functools import partial
from typing import Any

import uvicorn
from flask import Flask

from appliance.actions.backups import LARGEST_BACKUP
from appliance.released.engine import BoxPort
from appliance.released.names import HOST_ROUTES, PUBLIC_ROUTES
from engine.ports import LARGEST_BODY, Api, Route
from web.api import add_routes, perform
from web.app import build_app
from web.gate import Gate
from web.pages import add_html
from web.server import server_config


def _largest_body(action: str) -> int:
    return LARGEST_BACKUP if action == "history.restore" else LARGEST_BODY


def _api(box: BoxPort) -> Api:
    routes = [
        Route(rule, partial(box.ask, action), rule in PUBLIC_ROUTES, _largest_body(action))
        for rule, action in (PUBLIC_ROUTES | HOST_ROUTES).items()
    ]
    reports = {"games": "teaching.game_report", "classes": "teaching.class_report"}
    return Api(routes, {scope: partial(box.ask, action) for scope, action in reports.items()})


def ask(box: BoxPort, action: str, **path: str) -> Any:
    return perform(partial(box.ask, action), path, _largest_body(action))


def add_api(app: Flask, box: BoxPort, gate: Gate) -> None:
    add_routes(app, _api(box).routes, gate)


def add_pages(app: Flask, box: BoxPort, gate: Gate) -> None:
    add_html(app, _api(box).reports, gate)


def create_app(box: BoxPort, gate: Gate) -> Flask:
    return build_app(_api(box), gate)


class Server(uvicorn.Server):
    def __init__(self, box: BoxPort, gate: Gate) -> None:
        super().__init__(server_config(_api(box), box, gate))
        self.stopping = asyncio.Event()

    async def run_until_stopped(self, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        def stop(_: object) -> None:
            self.should_exit = True

        stopping = asyncio.create_task(self.stopping.wait())
        stopping.add_done_callback(stop)
        on_ready()
        try:
            await self.serve([listener])
        finally:
            stopping.cancel()
