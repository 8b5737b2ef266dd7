"""The stream that stands in for the live socket, on the real daemon."""

import json
from contextlib import ExitStack

import pytest

from appliance.system.passcode import reset_pin
from tests.support.daemon import AS_HOST, eventually
from tests.web.test_https import AFAR, login_over_https
from tests.web.test_slow_clients import with_limit


class Stream:
    def __init__(self, client, headers):
        self.client, self.reply = client, client.send("GET /live", headers=headers).getresponse()
        self.name = self.until("named")

    def until(self, kind):
        while (line := self.reply.readline()) != f"event: {kind}\n".encode():
            assert line, f"it ended with no {kind}"
        return self.reply.readline().decode().removeprefix("data: ").strip()

    def hear(self, kind):
        return eventually(lambda: (message := json.loads(self.until("message")))["type"] == kind and message)

    def post(self, body, **headers):
        connection = self.client.send("POST /live", body, {"X-Stream": self.name, **headers})
        with connection.getresponse() as reply:
            connection.close()
            return reply.status

    def say(self, **message):
        assert self.post(message) == 204
        return self


@pytest.fixture
def stream():
    with ExitStack() as opened:

        def open_stream(client, headers=AFAR):
            opened.enter_context((new := Stream(client, headers)).reply)
            return new

        yield open_stream


def test_a_host_hears_the_game_and_presses_keys(daemon, stream):
    admin = stream(daemon, {**AS_HOST, **AFAR}).say(type="watch", page="admin")
    assert admin.hear("host")["faults"] == {}
    admin.say(type="key", button=0, down=True).say(type="key", button=0, down=False)
    eventually(lambda: admin.hear("state")["lobby"]["seats"][0]["seated"])


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": "watch", "page": "admin"}, "needs the PIN"),
        ({"type": "key", "button": 0, "down": True}, "only the box's own screen"),
        (b"\xff{", "bad message"),
    ],
)
def test_a_guest_has_only_a_guests_rights(daemon, stream, message, cause):
    guest = stream(daemon)
    guest.post(message)
    assert cause in guest.until("closed")
    eventually(lambda: guest.post({}) == 404)


def test_a_login_counts_only_over_https_and_until_the_pin_is_reset(make_daemon, stream):
    box = make_daemon("--https-port", 0)
    login = login_over_https(box)
    assert "needs the PIN" in stream(box, login).say(type="watch", page="admin").until("closed")
    admin = stream(box.https, login).say(type="watch", page="admin")
    admin.hear("host")
    reset_pin(box.data)
    eventually(lambda: box.press(0) and admin.post({"type": "painted", "stage": ""}) == 404)
    assert admin.until("closed") == "the PIN has changed"


def test_another_site_a_wrong_name_and_a_long_message_are_refused(daemon, stream):
    elsewhere = {"Origin": "http://other.example"}
    with daemon.send("GET /live", headers=elsewhere).getresponse() as reply:
        assert reply.status == 403
    screen = stream(daemon)
    assert [screen.post({}, **elsewhere), screen.post({}, **{"X-Stream": "x"})] == [403, 404]
    assert [screen.post(b"x" * size) for size in (2049, 9000)] == [400, 400]
    screen.say(type="watch", page="screen")


def test_the_box_hears_when_a_stream_goes(daemon, stream):
    screen = stream(daemon)
    screen.reply.close()
    eventually(lambda: screen.post({"type": "painted", "stage": ""}) == 404)


def test_streams_hold_no_thread_and_count_as_sockets(make_daemon, stream):
    daemon = with_limit(make_daemon, "live.MOST_SOCKETS", 40)
    oldest, *_ = [stream(daemon) for _ in range(41)]
    assert daemon.api("GET /api/state")["game"] is None
    assert "the box is full" in oldest.until("closed")


def test_a_quiet_stream_has_a_heartbeat_and_outlives_a_requests_deadline(make_daemon, stream):
    daemon = with_limit(make_daemon, "connections.HEADERS_SECONDS, web.streams.HEARTBEAT_SECONDS", "0.3, 0.6")
    quiet = stream(daemon)
    quiet.until("heartbeat")
    quiet.say(type="watch", page="screen")


def test_a_stream_can_follow_events(daemon, stream):
    listener = stream(daemon).say(type="watch", page="events")
    daemon.api("POST /api/game", {"game": "buzzer", "players": ["Ann", "Bo"]})
    assert listener.hear("event")["event"] == "game-start"
