"""The box sends a client only what that client may see."""

import base64
import json
from contextlib import closing
from functools import partial

import pytest

from engine.values import HOST_RIGHT
from tests.support.everyone import clue
from tests.support.school import GUEST, enrol, every_reply, found, lesson_on_buttons, lesson_on_devices, party
from tests.support.table import number
from tests.support.virtual import Page


def slates(rig, class_id, children):
    rules = {"variant": "everyone", "judge": "host", "deck": [clue()] * 2}
    game = rig.api("POST /api/game", {"class_id": class_id, **rules})["id"]
    rig.until("race").do("mark", sides=[1]).do("end").until("over")
    return game


LESSONS = {
    "devices": lesson_on_devices,
    "devices in teams": partial(lesson_on_devices, in_teams=True),
    "buttons": lesson_on_buttons,
    "buzzer": partial(lesson_on_buttons, game="buzzer"),
    "slates": slates,
}
PAGES = ("screen", "matrix", "admin", "overlay", "events")
ABOUT_PLAYERS = ("players", "sides", "claimant", "winners", "places", "looks", "race", "answer", "order", "used", "lit")


class Guest:
    """Opens every kind of socket, and reads the state each time that the host does anything."""

    def __init__(self, rig, monkeypatch):
        self.pages = [Page(rig), Page(rig, local=True), Page(rig).say(type="join", code="AAAAA", name="")]
        self.pages += [Page(rig).say(type="watch", page=page, token="x") for page in PAGES]
        self.states, ask = [], rig.api

        def ask_and_look(*request):
            reply = ask(*request)
            self.states.append(rig.request("GET /api/state", **GUEST).json)
            return reply

        monkeypatch.setattr(rig, "api", ask_and_look)

    @property
    def heard(self):
        return [*self.states, *(message for page in self.pages for message in page.heard)]


def as_bytes(messages):
    return json.dumps([message for message in messages if message["type"] != "names"]).encode()


def traces_of(children):
    return [trace for child in children for trace in child.traces]


@pytest.mark.parametrize("lesson", LESSONS)
def test_through_a_lesson_and_after_it_no_guest_or_pupil_is_sent_anyone_elses_name_or_answer(
    make_box, monkeypatch, lesson
):
    class_id, children = enrol(rig := make_box())
    earlier = lesson_on_devices(rig, class_id, children)  # which leaves each with a device
    guest, screen = Guest(rig, monkeypatch), Page(rig, local=True).say(type="watch", page="screen", visible=False)
    heard = {child: child.phone.heard for child in children}
    game = LESSONS[lesson](rig, class_id, children)
    replies = every_reply(rig, (game, earlier, class_id), **GUEST)
    rig.request("POST /api/spotlight", {"game": game, "turn": 1})
    rig.wait(100).api("POST /api/game/put-aside")
    in_lessons = [message["game"] for message in guest.heard if message.get("game")]
    rig.request("POST /api/spotlight", {"game": game, "turn": 1})
    rig.wait(20_000).close()
    replies |= {f"{url}, restarted": data for url, data in every_reply(make_box(), (game, class_id), **GUEST).items()}

    assert found(traces_of(children), {"sockets": as_bytes(guest.heard), **replies}) == set()
    assert {field for view in in_lessons for field in ABOUT_PLAYERS if view.get(field) not in (None, [])} == set()
    assert {view["phase"] for view in in_lessons} >= {"race", "over"}
    assert lesson == "buzzer" or any(view["card"] for view in in_lessons)
    for child in children:
        others, sent = [other for other in children if other is not child], heard[child] + child.phone.heard
        assert found([*traces_of(others), child.surname.lower()], {child.first: as_bytes(sent)}) == set()
        assert not any(view.get(f) for m in sent if (view := m.get("game")) for f in ABOUT_PLAYERS)
    assert len(found([child.first.lower() for child in children], {"screen": as_bytes(screen.heard)})) == len(children)


def test_every_route_but_the_public_ones_refuses_a_guest(rig):
    statuses = {route.rule: rig.request(route.rule, {}, **GUEST).status_code for route in rig.routes}
    assert {rule for rule, status in statuses.items() if status != 401} == {
        "GET /api/state",
        "GET /api/version",
        "GET /rehearsal.json",
        "GET /sounds/<name>.wav",
    }


def test_a_host_and_the_box_itself_read_the_whole_state_but_not_through_a_proxy(rig):
    class_id, children = enrol(rig)
    lesson_on_devices(rig, class_id, children)
    askers = {"host": {"environ_overrides": GUEST["environ_overrides"]}, "box": {"headers": {}}}
    askers["proxy"] = {"headers": {"X-Forwarded-For": "192.0.2.9"}}
    seen = {who: len(rig.request("GET /api/state", **how).json["game"]["players"]) for who, how in askers.items()}
    assert seen == {"host": 4, "box": 4, "proxy": 0}


@pytest.mark.parametrize("game", [{"deck": [number()] * 3}, {"game": "buzzer"}])
def test_a_phone_in_a_lesson_on_buttons_is_sent_its_own_seat_alone(rig, game):
    class_id, children = enrol(rig, 2)
    lesson_on_devices(rig, class_id, children)
    one, other = children
    rig.api("POST /api/game", {"class_id": class_id, "judge": "host", "buttons": [one.button, other.button], **game})
    if "game" in game:
        rig.do("flip")
    rig.until("race").wait(400)
    other.phone.touch("down")
    rig.until("answer")
    views = [child.phone.last("state")["game"] for child in children]
    assert [([player["name"] for player in view["players"]], view["claimant"]) for view in views] == [
        ([one.first], None),
        ([other.first], 0),
    ]


def test_in_a_party_the_scores_are_public_and_pupils_names_are_not(rig, monkeypatch):
    class_id, children = enrol(rig, 3)
    lesson_on_devices(rig, class_id, children)
    guest = Guest(rig, monkeypatch)
    party(rig, children)
    players = [(player["name"], player["score"]) for player in guest.states[-1]["game"]["players"]]
    rig.api("POST /api/game/put-aside")
    rig.store.wait()
    rig.api(
        "POST /api/game",
        {"variant": "everyone", "players": ["A", children[1].first], "buttons": [0, children[1].button]},
    )
    rig.api("POST /api/game/put-aside")
    assert players == [("Pupil 1", 1), ("Pupil 2", 0), ("Pupil 3", 0), ("Grandma", 0)]
    assert found([child.first.lower() for child in children], {"guest": as_bytes(guest.heard)}) == set()
    assert found([children[0].first.lower()], {"classmate": as_bytes(children[1].phone.heard)}) == set()
    assert ([row["name"] for row in guest.states[-1]["league"]], len(rig.state["league"])) == (["Grandma"], 4)


def test_a_party_with_no_pupils_is_the_same_for_everybody(rig):
    guest = Page(rig)
    rig.start(number())
    assert rig.wins(0, "tiger").state == rig.request("GET /api/state", **GUEST).json == guest.last("state")


def test_the_leds_are_dark_for_a_guest_while_they_could_spell_a_pupils_name(rig):
    pages = [Page(rig, local=local).say(type="watch", page="matrix") for local in (False, True)]
    frame = {"type": "frame", "width": 1, "mono": False, "rgb": b"abc"}
    seen = []
    for has_pupils in (False, True):
        rig.box.clients.show_frame(frame, has_pupils)
        seen.append([base64.b64decode(page.last("frame")["rgb"]) for page in pages])
    assert seen == [[b"abc", b"abc"], [bytes(3), b"abc"]]


def test_a_laptop_becomes_a_screen_when_the_host_types_its_number_and_is_no_host(make_box):
    class_id, children = enrol(rig := make_box())
    rig.api("POST /api/game", {"preset": "classroom", "class_id": class_id, "deck": [number()] * 3})
    laptop, other = (Page(rig).say(type="watch", page="screen") for _ in range(2))
    assert rig.request("POST /api/screens", {"number": "12"}).status_code == 404
    shown = laptop.last("unpaired")["number"]
    rig.api("POST /api/screens", {"number": f"{shown[:3]} {shown[3:]}"})
    token = laptop.last("paired")["token"]
    rig.close()
    with closing(make_box()) as rig:
        laptop, other = Page(rig).say(type="watch", page="screen", token=token), Page(rig)
        assert [len(page.last("state")["game"]["players"]) for page in (laptop, other)] == [4, 0]
        rig.do("resume").claim(0)
        laptop.say(type="key", button=HOST_RIGHT, down=True)
        assert (rig.wait(100).game["phase"], laptop.last("host"), laptop.closed) == ("answer", None, None)
        assert Page(rig).say(type="watch", page="admin", token=token).closed
        rig.api("DELETE /api/screens")
        again = Page(rig).say(type="watch", page="screen", token=token)
        assert (bool(laptop.closed), children[0].first in json.dumps(again.heard)) == (True, False)
