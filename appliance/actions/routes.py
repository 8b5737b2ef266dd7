"""Every route of the API, and the function that answers it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from appliance.actions.backups import LARGEST_BACKUP, BackupActions
from appliance.actions.checkup import CheckupActions, DoctorReportActions
from appliance.actions.classes import ClassActions
from appliance.actions.clock import set_clock
from appliance.actions.erasing import Eraser
from appliance.actions.game import GameActions, defaults, state
from appliance.actions.history import HistoryActions
from appliance.actions.idempotency import Idempotency
from appliance.actions.imports import preview_roster, preview_words
from appliance.actions.lists import ListActions
from appliance.actions.machine import MachineActions
from appliance.actions.on_loop import OnLoop
from appliance.actions.rehearsal import rehearsal
from appliance.actions.reports import ReportActions
from appliance.actions.room import RoomActions
from appliance.actions.settings import SettingsActions
from appliance.actions.simulated_usb import SimulatedUsbActions
from appliance.actions.simulation import SimulationActions
from appliance.actions.sound import VoiceActions, tune
from appliance.actions.stored import StoredGames
from appliance.actions.updates import LARGEST_UPLOAD, UpdateActions
from appliance.actions.usb import UsbActions
from appliance.actions.wizard import WizardActions
from appliance.box.box import Box
from appliance.config import Wifi
from appliance.voice.judge import VoiceJudge
from engine.api_types import Api, Route

if TYPE_CHECKING:
    from appliance.updates.updater import Updater


def api_of(
    box: Box, judge: VoiceJudge, join_wifi: Callable[[Wifi], None] | None = None, updater: "Updater | None" = None
) -> Api:
    """Hands each resource the parts of the box that it needs."""
    states, store, settings, platform = box.states, box.store, box.settings, box.platform
    on_loop = OnLoop(box.runtime, box.step, states, store)
    idempotency = Idempotency(store)
    stored = StoredGames(on_loop, states, store)
    eraser = Eraser(on_loop, store, box.snapshots, box.records, box.pupils, idempotency)
    game = GameActions(on_loop, states, store, settings, box.photo_finish)
    simulation = SimulationActions(on_loop, states, settings, box.virtual_buttons, platform.simulated)
    history = HistoryActions(on_loop, states, store, stored, eraser, box.photo_finish)
    backups = BackupActions(on_loop, states, store, eraser, settings, box.room, box.phones, box.league, box.pupils)
    classes = ClassActions(on_loop, states, store, eraser, box.pupils, settings)
    lists = ListActions(store, eraser)
    reports = ReportActions(store, stored)
    preferences = SettingsActions(on_loop, states, settings)
    room = RoomActions(on_loop, states, settings, box.room, box.phones, box.league, box.names, box.clients.screens)
    wizard = WizardActions(on_loop, box.runtime, states, settings, box.inputs, platform.held_pins)
    machine = MachineActions(on_loop, settings, box.runtime.faults, platform, store.path.parent, join_wifi)
    usb = UsbActions(on_loop, states, box.inputs.usb, platform.usb)
    simulated_usb = SimulatedUsbActions(on_loop, box.runtime, platform.usb)
    checkup = CheckupActions(on_loop, box.checkups)
    doctor_report = DoctorReportActions(
        on_loop, settings, box.runtime.faults, box.inputs, box.clients, store.path.parent, platform.simulated, updater
    )
    voice = VoiceActions(on_loop, judge, platform.simulated)
    updates = UpdateActions(on_loop, states, platform.simulated, updater)
    routes = [
        Route("GET /api/state", partial(state, on_loop, box.presenter, box.disk), public=True),
        Route("GET /sounds/<name>.wav", tune, public=True),
        Route("GET /rehearsal.json", rehearsal, public=True),
        Route("POST /api/game", game.start),
        Route("POST /api/game/check", game.check),
        Route("POST /api/game/put-aside", game.put_aside),
        Route("GET /api/defaults", defaults),
        Route("POST /api/commands", game.command),
        Route("POST /api/sim/press", simulation.press),
        Route("POST /api/sim/speak", voice.speak),
        Route("PUT /api/sim/usb/<port>", simulated_usb.plug),
        Route("DELETE /api/sim/usb/<port>", simulated_usb.pull),
        Route("POST /api/sim/usb/<port>/press", simulated_usb.slap),
        Route("GET /api/games", history.games),
        Route("DELETE /api/games", history.delete_all),
        Route("GET /api/games/<id>", history.details),
        Route("DELETE /api/games/<id>", history.delete),
        Route("GET /api/games/<id>/scenario", history.scenario),
        Route("POST /api/games/<id>/take-up", history.take_up),
        Route("GET /api/games/<id>/report", reports.of_game),
        Route("POST /api/games/<id>/report/list", reports.list_from_game),
        Route("POST /api/spotlight", history.show_finish),
        Route("DELETE /api/everything", backups.delete_everything),
        Route("GET /api/backup", backups.backup, bulky=True),
        Route("POST /api/restore", backups.restore, largest_body=LARGEST_BACKUP, bulky=True),
        Route("POST /api/restore/undo", backups.undo_restore),
        Route("DELETE /api/damage", backups.dismiss_damage),
        Route("POST /api/import/roster", preview_roster),
        Route("POST /api/import/words", preview_words),
        Route("GET /api/classes", classes.all),
        Route("POST /api/classes", classes.add),
        Route("PUT /api/classes/<id>", classes.change),
        Route("PATCH /api/classes/<id>", classes.rename),
        Route("POST /api/classes/<id>/pupils", classes.add_pupil),
        Route("PATCH /api/classes/<id>/pupils/<pupil>", classes.change_pupil),
        Route("DELETE /api/classes/<id>", classes.delete),
        Route("DELETE /api/classes/<id>/pupils/<pupil>", classes.delete_pupil),
        Route("POST /api/classes/<id>/split", classes.split),
        Route("GET /api/classes/<id>/report", reports.of_class),
        Route("POST /api/classes/<id>/report/list", reports.list_from_class),
        Route("GET /api/lists", lists.all),
        Route("POST /api/lists", lists.add),
        Route("GET /api/lists/<id>", lists.show),
        Route("PATCH /api/lists/<id>", lists.rename),
        Route("POST /api/lists/<id>/edits", lists.edit),
        Route("POST /api/lists/<id>/copy", lists.copy),
        Route("GET /api/lists/<id>/export", lists.export),
        Route("DELETE /api/lists/<id>", lists.delete),
        Route("PUT /api/clock", partial(set_clock, on_loop, box.runtime.calendar, box.records)),
        Route("GET /api/settings", preferences.show),
        Route("POST /api/settings", preferences.change),
        Route("PUT /api/settings/names/<button>", preferences.name_button),
        Route("POST /api/lobby", room.seat),
        Route("POST /api/room", room.lock),
        Route("PUT /api/phones/<id>", room.rename_phone),
        Route("PUT /api/phones/<id>/pupil", room.put_pick_right),
        Route("DELETE /api/phones/<id>", room.remove_phone),
        Route("POST /api/phones/<id>/hand-over", room.hand_over),
        Route("POST /api/screens", room.pair_screen),
        Route("DELETE /api/screens", room.forget_screens),
        Route("DELETE /api/league", room.clear_league),
        Route("GET /api/usb", usb.all),
        Route("PUT /api/usb/<id>", usb.set_use),
        Route("DELETE /api/usb/<id>", usb.forget),
        Route("POST /api/wizard", wizard.step),
        Route("GET /api/doctor", machine.doctor),
        Route("GET /api/doctor/report", doctor_report.download),
        Route("POST /api/checkup", checkup.start),
        Route("DELETE /api/checkup", checkup.stop),
        Route("POST /api/network", machine.join_network),
        Route("POST /api/voice/try", voice.try_out),
        Route("POST /api/shutdown", machine.shut_down),
        Route("GET /api/version", updates.version, public=True),
        Route("GET /api/update", updates.show),
        Route("POST /api/update/offer", updates.check_offer),
        Route("POST /api/update/file", updates.upload, largest_body=LARGEST_UPLOAD, bulky=True),
        Route("POST /api/update/stick", updates.take_from_stick),
        Route("POST /api/update/install", updates.install),
        Route("DELETE /api/update", updates.cancel),
    ]
    return Api(routes, reports={"games": reports.of_game, "classes": reports.of_class}, once=idempotency.once)
