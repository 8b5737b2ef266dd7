import re

import pytest

from appliance.system.passcode import reset_pin
from tests.support.daemon import AS_HOST
from tests.support.table import number


def host_routes(rig):
    return [re.sub("<.*?>", "1", route.rule) for route in rig.routes if not route.public]


def log_in(rig, pin=None, address="127.0.0.1"):
    url, form = (
        f"{'http' if address == '127.0.0.1' else 'https'}://localhost/admin",
        {"pin": pin or rig.pin.secrets()[0]},
    )
    return rig.client.post(url, data=form, environ_base={"REMOTE_ADDR": address})


def test_the_public_pages(rig):
    assert [
        rig.client.get(url).status_code for url in ("/", "/play", "/matrix", "/overlay", "/healthz", "/sounds/slap.wav")
    ] == [200] * 6
    assert rig.client.get("/api/state").json["game"] is None
    assert rig.pin.secrets()[0] not in rig.client.get("/").text + rig.client.get("/admin").text


def test_only_the_state_the_sounds_and_the_version_are_open_in_the_api(rig):
    assert [route.rule for route in rig.routes if route.public] == [
        "GET /api/state",
        "GET /sounds/<name>.wav",
        "GET /rehearsal.json",
        "GET /api/version",
    ]


def test_every_host_route_needs_the_token_or_the_pin(rig):
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer "}):
        assert {rig.request(route, {}, headers=headers).status_code for route in host_routes(rig)} == {401}
    assert rig.client.get("/admin/report/games/1").status_code == 303


def test_a_login_needs_its_csrf_token_to_change_anything(rig):
    assert log_in(rig).status_code == 303
    token = re.search('name="csrf" content="(.*?)"', rig.client.get("/admin").text)[1]
    assert {rig.request(route, {}, headers={}).status_code for route in host_routes(rig) if route[:3] != "GET"} == {403}
    assert rig.request("POST /api/game", {"players": ["A", "B"]}, headers={"X-CSRF-Token": token}).status_code == 200


def test_wrong_pins_are_rate_limited(rig):
    assert [log_in(rig, "x").status_code for _ in range(6)] == [401] * 5 + [429]
    assert log_in(rig).status_code == 429
    assert log_in(rig.wait(30_000)).status_code == 303


def test_many_addresses_share_a_limit_that_spares_the_box_itself(rig):
    assert [log_in(rig, "x", f"192.0.2.{n}").status_code for n in range(31)][-2:] == [401, 429]
    assert log_in(rig, address="127.0.0.1").status_code == 303


def test_a_reset_of_the_pin_logs_everyone_out(rig):
    log_in(rig)
    assert rig.client.get("/api/games").status_code == 200
    reset_pin(rig.data)
    assert rig.client.get("/api/games").status_code == 401


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "evil.example"}, 403),
        ({"Host": "localhost.evil.example"}, 403),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "panicbox.local:8080", "Origin": "http://panicbox.local:8080"}, 200),
        ({"Host": "192.0.2.1:8080"}, 200),
        ({"Host": "[::1]:8080"}, 200),
    ],
)
def test_host_and_origin_are_checked(rig, headers, status):
    assert rig.request("GET /api/games", headers={**AS_HOST, **headers}).status_code == status


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("POST /api/game", {"players": ["Ann"]}, 400, "players"),
        ("POST /api/game", {"players": "Ann"}, 400, "players"),
        ("POST /api/game", {"players": ["A", "B"], "buttons": [1, 1]}, 400, "used twice"),
        ("POST /api/game", {"players": ["A", "B"], "buttons": [1, 1000]}, 400, "no phone"),
        ("POST /api/game", {"players": ["A", "B"], "card_words": ["aa"]}, 400, "card_words"),
        ("POST /api/game", {"players": ["A", "B"], "card_list": [1]}, 400, "card_list"),
        ("POST /api/game", {"class_id": 5}, 404, "no such class"),
        ("POST /api/game", b"[" * 50_000, 400, "nested"),
        ("POST /api/game", b" " * 300_000, 413, "256 KB"),
        ("POST /api/game", b"\xff{", 400, "not valid JSON"),
        ("POST /api/game", b'{"players": ["\\ud800", "B"]}', 400, "JSON"),
        ("POST /api/commands", {"do": "dance"}, 400, "do"),
        ("POST /api/commands", {"do": "right"}, 409, "nobody is answering"),
        ("POST /api/commands", {"do": "give", "seat": 5}, 400, "unknown seat 5"),
        ("POST /api/sim/press", {"seat": 2}, 400, "unknown seat 2"),
        ("POST /api/sim/press", {"seat": -1}, 400, "unknown seat -1"),
        ("POST /api/sim/press", {"seat": True}, 400, "seat"),
        ("POST /api/settings", {"game": {"length": 0}}, 400, "game.length"),
        ("POST /api/wizard", {"do": "start"}, 409, "put the game aside"),
        ("POST /api/shutdown", {}, 409, "installed"),
        ("GET /api/games/x", None, 400, "id"),
        ("GET /api/nothing", None, 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_names_its_cause_and_leaves_the_game_untouched(rig, route, body, status, cause):
    rig.start(number())
    before = rig.until("race").state
    reply = rig.request(route, body)
    assert (reply.status_code, cause in reply.json["error"]) == (status, True), reply.text
    assert rig.state == before


@pytest.mark.parametrize("body", [None, [], 7, {"id": 2**70}, {"name": None}, b"\0\0\0"])
def test_no_route_is_broken_by_a_body_of_the_wrong_shape(rig, body):
    routes = [route for route in host_routes(rig) if "voice" not in route and "import" not in route]
    assert {route: reply.text for route in routes if (reply := rig.request(route, body)).status_code >= 500} == {}


def test_logging_out_ends_that_login_for_good_and_no_other(make_box):
    def status(rig, cookie):
        return rig.app.test_client(use_cookies=False).get("/api/games", headers={"Cookie": cookie}).status_code

    rig = make_box()
    kept, ended = (log_in(rig).headers["Set-Cookie"].partition(";")[0] for _ in range(2))
    token = re.search('name="csrf" content="(.*?)"', rig.client.get("/admin").text)[1]
    assert rig.client.post("/admin/logout", headers={"X-CSRF-Token": token}).status_code == 200
    rig.close()
    rig = make_box()
    assert (status(rig, kept), status(rig, ended)) == (200, 401)
    assert [status(rig.wait(days * 86_400_000), kept) for days in (29, 2)] == [200, 401]


def test_the_rehearsal_has_each_game_from_its_start_to_its_podium(rig):
    scenes = rig.client.get("/rehearsal.json").json
    told = [(moments[0]["game"], moments[0]["phase"], moments[1]["phase"], moments[-1]["phase"]) for moments in scenes]
    assert told == [(game, "ready", "race", "over") for game in ("penguin", "panic", "buzzer")]


@pytest.mark.parametrize(
    ("route", "status"),
    [
        ("POST /api/state", 405),
        ("GET /api/game", 405),
        ("GET /api/games/1/take-up", 405),
        ("GET /api/stat", 404),
        ("GET /api/state/x", 404),
        ("GET /api/statex", 404),
    ],
)
def test_a_wrong_method_and_a_wrong_path_are_told_apart(rig, route, status):
    assert rig.request(route).status_code == status


@pytest.mark.parametrize(("path", "methods"), [("/api/state", {"GET", "HEAD"}), ("/api/screens", {"POST", "DELETE"})])
def test_options_lists_only_the_methods_of_that_path(rig, path, methods):
    allowed = rig.request(f"OPTIONS {path}").allow
    assert set(allowed) == {"OPTIONS", *methods}
