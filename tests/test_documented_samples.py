"""Runs the samples of docs/reference against a simulated box, so that the pages cannot drift from what it does."""

import json
import re
from pathlib import Path
from typing import get_args
from unittest.mock import Mock

import pytest
from msgspec import inspect
from websockets.sync.client import connect

from appliance.clients.messages import ANY_MESSAGE
from appliance.system.passcode import forget_owner
from appliance.voice.wire import Level
from engine.game.commands import COMMON_COMMANDS
from engine.game.events import EventName
from engine.games import GAMES
from engine.values import MILLISECOND
from scripts.page_types import page_types
from tests.support.daemon import panicbox
from tests.support.table import number
from tests.support.virtual import Page

REFERENCE = Path(__file__).parent.parent / "docs/reference"


def section(page, heading):
    return re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", (REFERENCE / page).read_text("utf-8"), re.M | re.S)[1]


def samples(page, heading):
    """Returns the JSON objects under a heading, whether in blocks or in the text."""
    found = re.findall(r"```json\n(.*?)```|`(\{.*?\})`", section(page, heading), re.S)
    return [json.loads(block or span) for block, span in found]


def has_shape(sample, real):
    """Says whether `real` has each field of the sample, with a value of the same JSON type."""
    if isinstance(sample, dict):
        return isinstance(real, dict) and all(key in real and has_shape(sample[key], real[key]) for key in sample)
    if isinstance(sample, list):
        return isinstance(real, list) and all(any(has_shape(item, other) for other in real) for item in sample)
    return type(sample) is type(real)


def is_among(sample, messages):
    """Says whether a message of the sample's own kind has its shape."""
    kind = {key: sample[key] for key in ("type", "event", "game", "variant", "phase") if type(sample.get(key)) is str}
    return any(kind.items() <= message.items() and has_shape(sample, message) for message in messages)


def message_types(*classes):
    """Returns the `type` of each class that is a message."""
    found = set()
    for info in inspect.multi_type_info(classes):
        for one in getattr(info, "types", [info]):
            if getattr(one, "tag_field", None) == "type":
                found.add(one.tag)
            found.update(*(field.type.values for field in getattr(one, "fields", ()) if field.name == "type"))
    return found


TO_THE_BOX = {sample["type"]: sample for sample in samples("socket.md", "To the box")}
FROM_THE_BOX = [sample for part in ("From the box", "The state", "Events") for sample in samples("socket.md", part)]


class Visit:
    """Sends the documented messages to a box, and keeps all that comes back."""

    def __init__(self, rig):
        self.rig, self.pages, self.sent = rig, [], set()
        self.host = self.open(host=True)

    def open(self, **link):
        self.pages.append(Page(self.rig, **link))
        return self.pages[-1]

    def send(self, client, kind, **live):
        """Sends a sample, with `live` in place of the values that only this box knows."""
        assert live.keys() <= TO_THE_BOX[kind].keys()
        self.sent.add(kind)
        client.say(**TO_THE_BOX[kind] | live)
        assert client.closed is None
        self.rig.wait(100)
        return client

    def join(self, **live):
        return self.send(self.open(), "join", code=self.host.last("invitation")["code"], **live)

    def touch(self, phone, kind):
        return self.send(phone, kind, stage=phone.last("state")["stage"], at=self.clock_of(phone))

    def clock_of(self, phone):
        return (self.rig.now + phone.ahead) / MILLISECOND

    @property
    def seated(self):
        return {seat["button"] for seat in self.rig.state["lobby"]["seats"] if seat["seated"]}


def see_the_first_run_check(visit):
    rig = visit.rig
    television = visit.send(visit.open(local=True), "watch")
    forget_owner(rig.data)
    rig.post(rig.box.checkups.welcome)
    rig.tap(0)
    for _ in range(5):
        rig.wait(3100).tap(0, 1600)
    assert television.last("pin")
    assert (rig.state["checkup"], rig.game) == (None, None)
    television.close("switched off")


def use_the_lobby(visit):
    rig = visit.rig
    visit.send(visit.host, "watch", page="admin")
    visit.send(visit.open(), "watch", page="events")
    projector = visit.send(visit.open(), "watch")
    rig.api("POST /api/screens", {"number": projector.last("unpaired")["number"]})

    assert visit.send(visit.open(), "join", code="wrong").last("welcome") is None
    token = visit.join().last("welcome")["token"]
    phone = visit.send(visit.open(), "rejoin", token=token)
    look = phone.last("you")["look"]
    assert visit.send(phone, "look").last("you")["look"] != look
    visit.send(visit.host, "key")
    visit.send(visit.host, "key", down=False)
    assert visit.seated == {0, 1000}
    visit.send(phone, "choose")
    assert rig.game["game"] == "buzzer"
    rig.api("POST /api/game/put-aside")
    visit.send(phone, "leave")
    assert 1000 not in visit.seated
    return phone


def change_a_name(visit):
    visit.rig.api("POST /api/game/put-aside")
    visit.send(phone := visit.rig.phone("Adda").say(type="leave"), "rename")
    assert phone.last("you")["name"] == "Ada"


def play_each_game(visit, phone):
    rig, players = visit.rig, {"players": ["Ida", "Max"], "buttons": [1000, 0]}
    rig.start(game="buzzer", **players)
    rig.do("flip").until("race").wait(400)
    visit.touch(visit.touch(phone, "down"), "up")
    assert rig.game["claimant"] == 0
    rig.do("wrong").claim(0).do("right").do("end")

    screen = visit.send(visit.open(local=True), "watch")
    rig.start(number(9), number(9), judge="typed", **players)
    visit.send(screen, "painted", stage=rig.until("race").state["stage"])
    rig.wait(400)
    visit.touch(phone, "typed")
    assert (rig.scores, rig.game["race"]["reaction_us"]) == ([1, 0], 500_000)
    screen.close("switched off")

    rig.api("POST /api/game", {"game": "panic", "decks": [[*range(1, 15)] * 4] * 2, **players})
    rig.until("race").wait(3000)
    visit.touch(phone, "move")
    assert rig.scores == [1, 0]


def play_on_a_bad_link(visit, phone):
    rig = visit.rig
    rig.start(game="buzzer", buttons=[1000, 0])
    phone.answers = False
    rig.wait(600)
    visit.send(phone, "pong", n=phone.last("ping")["n"], at=visit.clock_of(phone))
    rig.do("flip").until("race").wait(400)
    touched = visit.clock_of(phone)
    rig.tap(0).wait(2500)
    visit.send(phone, "down", n=5, stage=phone.last("state")["stage"], at=touched)
    phone.answers, phone.delay = True, 200 * MILLISECOND
    rig.wait(20_000)
    phone.close("gone home")


def give_a_lesson(visit):
    rig = visit.rig
    stored = rig.api("POST /api/classes", {"name": "4B", "pupils": [{"name": "Eve Lee"}, {"name": "Max Roy"}]})
    rig.api("POST /api/game", {"preset": "everyone", "class_id": stored["id"], "deck": [number(9)] * 2})
    pupil = visit.send(visit.join(name=""), "pick")
    assert pupil.last("you")["name"] == "Max"
    second = visit.send(visit.join(name=""), "pick")
    visit.send(second, "pick", name="Eve")
    rig.do("flip").until("race").wait(400)
    visit.touch(pupil, "typed")
    rig.do("reveal").wait(500)


def test_the_box_takes_each_documented_message_and_sends_each_as_documented(make_box):
    visit = Visit(rig := make_box(spawn=(start_recogniser := Mock())))
    see_the_first_run_check(visit)
    phone = use_the_lobby(visit)
    play_each_game(visit, phone)
    play_on_a_bad_link(visit, phone)
    give_a_lesson(visit)
    change_a_name(visit)
    rig.start(number(9), judge="voice")
    _command, report = start_recogniser.call_args.args
    rig.post(lambda: report(Level(-40.0)))

    heard = [message for page in visit.pages for message in page.heard]
    games = [message["game"] for message in heard if message["type"] == "state" and message["game"]]
    assert visit.sent == TO_THE_BOX.keys()
    unmatched = [sample for sample in FROM_THE_BOX if not is_among(sample, heard if "type" in sample else games)]
    assert [sample.get("type", sample) for sample in unmatched] == ["frame"]  # only the real daemon draws the LEDs
    assert {message["type"] for message in heard} <= {sample.get("type") for sample in FROM_THE_BOX}


def test_the_daemon_sends_the_leds_as_documented(daemon):
    [sample] = (sample for sample in FROM_THE_BOX if sample.get("type") == "frame")
    with connect(f"ws://127.0.0.1:{daemon.port}/live", proxy=None) as link:
        link.send(json.dumps(TO_THE_BOX["watch"] | {"page": "matrix"}))
        while (message := json.loads(link.recv(60)))["type"] != "frame":
            pass
    assert has_shape(sample, message)


def test_each_type_of_message_has_a_sample():
    assert message_types(ANY_MESSAGE) == TO_THE_BOX.keys()
    assert message_types(*page_types()) <= {sample.get("type") for sample in FROM_THE_BOX}


def test_each_event_is_listed():
    assert set(get_args(EventName)) <= set(re.findall(r"`([\w-]+)`", section("socket.md", "Events")))


class Host:
    """Sends the commands that are documented under a heading."""

    def __init__(self, rig, heading):
        self.rig, self.unsent = rig, {sample["do"]: sample for sample in samples("api.md", heading)}

    def does(self, *verbs):
        for verb in verbs:
            self.rig.api("POST /api/commands", self.unsent.pop(verb))
        return self.rig


def test_each_command_has_a_sample():
    commands = [*COMMON_COMMANDS, *(command for spec in GAMES.values() for command in spec.commands)]
    documented = re.findall(r'`\{"do": "([\w-]+)"', (REFERENCE / "api.md").read_text("utf-8"))
    assert {inspect.type_info(command).tag for command in commands} == set(documented)


def test_the_commands_of_penguin_panic(rig):
    host = Host(rig, "In Penguin Panic")
    rig.start(*[number(9)] * 9, players=["Ann", "Bo", "Cy", "Di"], variant="teams", teams=[[0, 2], [1, 3]], flip="host")
    assert [side["up"] for side in host.does("excuse", "pick").game["sides"]] == [2, 1]
    host.does("flip").claim(2)
    host.does("wrong").claim(1)
    assert host.does("say").scores == [0, 1, 0, 0]
    assert host.does("undo").scores == [0, 0, 0, 0]
    assert host.does("right").scores == [0, 1, 0, 0]
    rig.until("ready").do("flip").until("race")
    assert host.does("give").scores == [0, 2, 0, 0]
    rig.until("ready")
    assert host.does("skip", "pause").game["phase"] == "paused"
    assert host.does("resume", "end").game["winners"] == [1]
    assert not host.unsent


def test_the_commands_of_everyone(rig):
    host, phone = Host(rig, "In Everyone"), rig.phone("Ann")
    rig.start(number(9), number(9), variant="everyone", judge="typed", players=["Ann"], buttons=[1000])
    rig.until("race").wait(400)
    phone.touch("typed", words=host.unsent["accept"]["words"])
    rig.wait(100)
    assert host.does("reveal", "accept").scores == [2]
    assert host.does("retract").scores == [0]
    rig.start(number(9), number(9), game="everyone")
    rig.until("race")
    assert host.does("tick", "untick", "mark").scores == [0, 1]
    assert not host.unsent


def test_the_commands_of_buzzer(rig):
    host = Host(rig, "In Buzzer")
    rig.start(game="buzzer")
    host.does("worth").do("flip").claim(0).do("right")
    assert host.does("correct").scores == [4, 0]
    assert not host.unsent


def test_the_session_of_requests(daemon):
    exchanges = re.findall(r"^([A-Z]+ \S+) ?(.*)\n(.+)", section("api.md", "A session"), re.M)
    assert exchanges
    for route, body, documented in exchanges:
        status, reply = daemon.request(route, json.loads(body) if body else None)
        assert has_shape(json.loads(documented), reply), (route, reply)
        assert (status == 200) == ("error" not in json.loads(documented))


def test_the_scenario_gives_its_result(tmp_path):
    scenario, result, *_ = re.findall(r"```json\n(.*?)```", section("scenarios.md", "Scenarios"), re.S)
    (file := tmp_path / "scenario.json").write_text(scenario)
    assert panicbox("replay", file).lines == [json.loads(result)]


@pytest.mark.parametrize("real", [{}, {"seats": []}, {"seats": [{"name": 1}]}, {"seats": None}])
def test_a_missing_field_or_another_type_is_noticed(real):
    assert not has_shape({"seats": [{"name": "Ida"}]}, real)
