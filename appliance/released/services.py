"""Released classes and functions that took the whole box, and now take only what they need."""

from collections.abc import Callable, Collection
from typing import Any

from appliance.box import outputs, views
from appliance.box.box import Box
from appliance.classroom.classes import seats_and_teams
from appliance.clients.notices import HostView, Invitation
from appliance.storage.classes import Class
from appliance.system import machine, network, service
from appliance.voice.child import Child
from appliance.voice.judge import Spawn, VoiceJudge, speech_command
from engine.penguin import cards
from engine.penguin.setup import PenguinSetup
from engine.wording import say

PENGUIN_NAMES = tuple(say("name.buttons").split())
TEAM_NAMES = tuple(say("name.class-teams").split())
REMOVED = say("name.removed")
KINDS = {tag: say(f"penguin.card.{tag}") for tag in (kind.__struct_config__.tag for kind in cards.KINDS)}


class Ear(VoiceJudge):
    def __init__(self, box: Box, spawn: Spawn = Child) -> None:
        command = speech_command(box.settings.config.voice, box.store.path.parent)
        show_microphone, tell_hosts = box.shared_view.show_microphone, box.clients.tell_hosts
        super().__init__(box.runtime, command, box.current_game, show_microphone, tell_hosts, spawn)
        box.presenter.outputs.append(self.follow)


class Network(network.Network):
    def __init__(self, box: Box, run: machine.Run = machine.run) -> None:
        super().__init__(box.runtime, box.store, box.settings.config.wifi, box.room.show_hotspot, run)


class Outputs(outputs.Outputs):
    def __init__(self, box: Box, pin_factory: Callable[[], Any]) -> None:
        config, simulated = box.settings.config, box.platform.simulated
        super().__init__(box.runtime, config, box.presenter, box.clients, pin_factory, simulated)


def announce_ready(box: Box) -> None:
    service.announce_ready(box.runtime)


def power_off(box: Box) -> None:
    service.power_off(box.runtime)


def watch_screen(box: Box) -> None:
    service.watch_screen(box.runtime, lambda: box.clients.has_screen)


def invitation(box: Box) -> Invitation:
    return box.room.invitation()


def led_invitation(box: Box) -> list[str]:
    return outputs.hotspot_lines(box.clients.unseen_hotspot)


def host_view(box: Box) -> HostView:
    return views.host_view(box.states, box.room, box.phones.picks, box.inputs, box.store, box.runtime.faults.all)


def seating(whole: Class, buttons: int) -> dict[str, Any]:
    return {"variant": "teams", **seats_and_teams(whole, buttons)}


def without(setup: PenguinSetup, pupils: Collection[int]) -> PenguinSetup:
    return setup.without_pupils(pupils)
