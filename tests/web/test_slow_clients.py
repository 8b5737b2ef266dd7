"""No client can stall the others."""

import asyncio
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.daemon import TOKEN, eventually
from web import bodies

IMPATIENT = """
import sys, web.server
web.bodies.BODY_PATIENCE_SECONDS, web.{} = 0.3, {}
from appliance.cli import main
sys.exit(main())
"""


def with_limit(make_daemon, name, value, *options):
    return make_daemon(*options, program=[sys.executable, "-c", IMPATIENT.format(name, value)])


@pytest.fixture
def dawdle():
    """Opens a connection, and sends only this much."""
    with ExitStack() as opened:

        def open_line(daemon, sent=""):
            line = opened.enter_context(socket.create_connection(("127.0.0.1", daemon.port), timeout=20))
            line.sendall(sent.encode())
            return line

        yield open_line


def posting(path, length, token=TOKEN):
    return (
        f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}\r\n\r\n"
    )


def is_closed(line):
    try:
        return line.recv(1) == b""
    except ConnectionError:
        return True


def test_others_are_served_beside_dawdlers_and_silent_connections(daemon, dawdle):
    paths = ("/admin", "/api/classes", "/api/import/roster", "/api/restore")
    slow = [dawdle(daemon, posting(path, 500) + "x") for path in paths * 20]
    silent = [dawdle(daemon) for _ in range(300)]
    assert daemon.api("POST /api/classes", {"name": "4B", "pupils": []})["name"] == "4B"
    assert daemon.api("GET /api/backup").startswith(b"SQLite")
    for line in (slow[0], silent[0]):  # and that was before any of them was dropped
        line.setblocking(False)
        with pytest.raises(BlockingIOError):
            line.recv(1)


def test_a_client_that_never_reads_its_replies_holds_no_thread(daemon, dawdle):
    for _ in range(40):
        dawdle(daemon, "GET /static/lib/wording.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 20)
    assert daemon.api("GET /api/state")["game"] is None


def test_headers_and_bodies_have_deadlines_and_a_cut_off_body_does_nothing(make_daemon, dawdle):
    daemon = with_limit(make_daemon, "connections.HEADERS_SECONDS", 0.3)
    assert is_closed(dawdle(daemon))
    assert is_closed(dawdle(daemon, "GET / HTTP/1.1\r\nHost: loc"))
    whole = json.dumps({"name": "4B", "pupils": []})
    assert b" 408 " in dawdle(daemon, posting("/api/classes", len(whole) + 5) + whole).recv(99)
    assert daemon.api("GET /api/classes")["classes"] == []
    assert daemon.press(0, hold_ms=900)  # an answer may take longer than that


def test_at_the_limit_the_oldest_idle_connection_makes_room(make_daemon, dawdle):
    daemon = with_limit(make_daemon, "connections.MOST_CONNECTIONS", 20)
    busy = daemon.send("POST /api/sim/press", {"seat": 0, "hold_ms": 1400})
    eventually(lambda: daemon.api("GET /api/state")["lobby"]["seats"][0]["seated"])
    oldest, *_ = [dawdle(daemon) for _ in range(40)]
    assert (daemon.request("GET /healthz")[0], is_closed(oldest), busy.getresponse().status) == (200, True, 200)


def test_at_the_limit_a_silent_socket_makes_room_and_a_screen_keeps_its_place(make_daemon):
    url = f"ws://127.0.0.1:{with_limit(make_daemon, 'live.MOST_SOCKETS', 2).port}/live"
    with connect(url, proxy=None) as screen:
        screen.send(json.dumps({"type": "watch", "page": "screen"}))
        eventually(lambda: "invitation" in screen.recv(20))
        with connect(url, proxy=None) as silent, connect(url, proxy=None) as newcomer:
            assert "state" in newcomer.recv(20)
            with pytest.raises(ConnectionClosed, match="silent"):
                eventually(lambda: not silent.recv(20))
        assert screen.ping().wait(20)


def test_a_strangers_large_body_is_refused_unread(daemon, dawdle):
    assert b" 401 " in dawdle(daemon, posting("/api/restore", 10**9, token="wrong") + "x" * 5000).recv(99)


def test_a_body_that_trickles_runs_out_of_time_though_no_single_gap_is_long(monkeypatch):
    async def scene():
        now = [0.0]
        monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: now[0])

        async def a_byte_every_five_seconds():
            now[0] += 5
            for _ in range(3):
                await asyncio.sleep(0)
            return {"type": "http.request", "body": b"x", "more_body": True}

        with pytest.raises(bodies.TooSlow):
            await bodies.Body(a_byte_every_five_seconds).gather(100)
        return now[0]

    with ThreadPoolExecutor() as thread:  # Playwright may have left a loop running on this one
        assert thread.submit(asyncio.run, scene()).result() == 15
