"""Puts the API together. To list its routes, search this folder for `@route`."""

from collections.abc import Callable

from appliance.actions.backups import BackupActions
from appliance.actions.buttons import ButtonActions
from appliance.actions.classes import ClassActions
from appliance.actions.erasing import Eraser
from appliance.actions.game import GameActions
from appliance.actions.history import HistoryActions
from appliance.actions.idempotency import Idempotency
from appliance.actions.lists import ListActions
from appliance.actions.machine import MachineActions
from appliance.actions.on_loop import OnLoop
from appliance.actions.reports import ReportActions
from appliance.actions.room import RoomActions
from appliance.actions.screen import ScreenActions
from appliance.actions.settings import SettingsActions
from appliance.actions.simulation import SimulationActions
from appliance.actions.updates import UpdateActions
from appliance.box.box import Box
from appliance.config import Wifi
from appliance.updates.updater import Updater
from appliance.voice.judge import VoiceJudge
from engine.api_types import Api


def api_of(
    box: Box, judge: VoiceJudge, join_wifi: Callable[[Wifi], None] | None = None, updater: Updater | None = None
) -> Api:
    """Hands each class of actions the parts of the box that it needs, and gathers their routes."""
    loop, idempotency = OnLoop(box.runtime, box.step, box.states, box.store), Idempotency(box.store)
    eraser = Eraser(loop, box.store, box.snapshots, box.records, box.pupils, idempotency)
    shared = loop, box.runtime, box.states, box.store, box.settings
    history = HistoryActions(*shared, eraser, box.spotlight)
    resources = (
        ScreenActions(*shared, box.presenter, box.disk),
        GameActions(*shared, box.spotlight),
        history,
        ReportActions(*shared, history.game),
        BackupActions(*shared, eraser, box.room, box.phones, box.league, box.pupils),
        ClassActions(*shared, eraser, box.pupils),
        ListActions(*shared, eraser),
        SettingsActions(*shared),
        RoomActions(*shared, box.room, box.phones, box.league, box.names, box.clients.screens),
        ButtonActions(*shared, box.platform, box.inputs),
        SimulationActions(*shared, box.platform, box.virtual_buttons, judge),
        MachineActions(
            *shared, box.platform, box.inputs, box.clients, box.checkups, box.records, judge, join_wifi, updater
        ),
        UpdateActions(*shared, box.platform.simulated, updater),
    )
    routes = [route for resource in resources for route in resource.routes()]
    actions = {route.rule: route.action for route in routes}
    printable = {scope: actions[f"GET /api/{scope}/<id>/report"] for scope in ("games", "classes")}
    return Api(routes, reports=printable, once=idempotency.once)
