"""The real daemon over real sockets."""

import asyncio
import json
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from appliance.system.passcode import reset_pin
from tests.support.daemon import AT_ONCE, eventually
from tests.support.table import number
from web.auth import Auth
from web.live import STALLED_SECONDS, Live, Socket


def live(daemon, **options):
    return connect(f"ws://127.0.0.1:{daemon.port}/live", proxy=None, **options)


def why_closed(link, *messages):
    with pytest.raises(ConnectionClosed) as closed:
        for message in messages:
            link.send(message)
        while True:
            link.recv(20)
    return closed.value.rcvd.reason


def test_a_press_is_pushed_to_the_screen_and_the_state_has_its_promised_fields(daemon):
    with live(daemon) as screen:
        daemon.api("POST /api/game", {"players": ["Ann", "Bo"], "deck": [number()], "judge": "host", "clocks": AT_ONCE})
        assert daemon.until("race")["card"] == number()
        daemon.press(1)
        while (json.loads(screen.recv(20))["game"] or {}).get("claimant") != 1:
            pass
    daemon.do("right")
    game = daemon.until("over")
    assert ([(p["name"], p["score"]) for p in game["players"]], game["card"], game["claimant"]) == (
        [("Ann", 0), ("Bo", 1)],
        None,
        None,
    )


def test_another_sites_page_cannot_open_the_socket(daemon):
    with pytest.raises(InvalidStatus, match="403"):
        live(daemon, origin="http://evil.example")


def test_bad_messages_close_that_one_socket_with_a_reason(daemon):
    watch = json.dumps({"type": "painted", "stage": ""})
    key = json.dumps({"type": "key", "button": 0, "down": True})
    with live(daemon) as bystander:
        for messages, headers, cause in (
            (["x" * 5000], {}, "limit of 2048"),
            ([b"\0"], {}, "expected text"),
            (["{"], {}, "bad message"),
            ([watch] * 2000, {}, "too many messages"),
            ([key], {"X-Forwarded-For": "192.0.2.7"}, "only the box's own screen"),
        ):
            with live(daemon, additional_headers=headers) as link:
                assert cause in why_closed(link, *messages)
        assert bystander.ping().wait(20)


def test_a_peer_that_stops_reading_is_dropped_and_nothing_waits_for_it():
    async def scene():
        full, peers = asyncio.Event(), []

        async def connection():
            peers.append(Socket("", False, bool, lambda event: full.wait()))
            await asyncio.Event().wait()

        task = asyncio.create_task(connection())
        await asyncio.sleep(0)
        peers[0].send("state")
        await asyncio.wait([task])
        return peers[0].open, task.cancelled()

    with ThreadPoolExecutor() as thread:  # Playwright may have left a loop running on this one
        assert thread.submit(asyncio.run, scene()).result() == (False, True)


def test_a_hosts_socket_loses_its_rights_when_the_pin_is_reset(daemon):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    login = daemon.send("POST /admin", f"pin={daemon.pin}".encode(), form).getresponse()
    with live(
        daemon, additional_headers={"Cookie": login.getheader("Set-Cookie").partition(";")[0]}, max_queue=None
    ) as admin:
        admin.send(json.dumps({"type": "watch", "page": "admin"}))
        while json.loads(admin.recv(20))["type"] != "host":
            pass
        reset_pin(daemon.data)
        eventually(lambda: daemon.press(0) and admin.close_code)
        assert admin.close_reason == "the PIN has changed"


def test_a_peer_that_stops_reading_holds_up_no_other_and_one_that_recovers_misses_nothing():
    class VirtualLoop(asyncio.SelectorEventLoop):
        now = 0

        def time(self):
            return self.now

    async def settle():
        for _ in range(30):
            await asyncio.sleep(0)

    async def scene():
        room = {name: asyncio.Event() for name in ("stuck", "slow", "quick")}
        got, peers = {name: [] for name in room}, []

        async def connection(name):
            events = asyncio.Queue()
            events.put_nowait({"type": "websocket.connect"})

            async def send(event):
                if "text" in event:
                    await room[name].wait()
                    got[name].append(event["text"])

            await live({"headers": [(b"host", b"localhost")], "path": "/live", "scheme": "ws"}, events.get, send)

        box = SimpleNamespace(opened=peers.append, closed=peers.remove)
        live = Live(box, Auth(lambda: ("1234", "key"), None, set()))
        stuck, *_others = (asyncio.create_task(connection(name)) for name in room)
        room["quick"].set()
        for text in "ab":
            await settle()
            for peer in peers:
                peer.send(text)
        await settle()
        assert got == {"stuck": [], "slow": [], "quick": ["a", "b"]}
        room["slow"].set()
        await settle()
        loop.now += 2
        await settle()
        assert stuck.done()
        assert (got["slow"], [peer.open for peer in peers]) == (["a", "b"], [True, True])

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(scene())

    loop = VirtualLoop()
    with ThreadPoolExecutor() as thread:
        thread.submit(run).result()


def test_a_listener_that_stalls_is_dropped_and_another_misses_no_event(make_daemon):
    # Loopback's own buffers would take many thousands of events to fill.
    small_buffers = (
        "import socket, runpy; listen = socket.socket.listen;"
        "socket.socket.listen = lambda s, *a: (s.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1), listen(s, *a));"
        "runpy.run_module('appliance', run_name='__main__')"
    )
    daemon, watch = make_daemon(program=[sys.executable, "-c", small_buffers]), '{"type": "watch", "page": "events"}'
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    narrow.connect(("127.0.0.1", daemon.port))
    with live(daemon, sock=narrow, max_queue=0) as stalled, live(daemon, max_queue=None) as keen:
        for listener in (stalled, keen):
            listener.recv(20)
            listener.send(watch)
        assert keen.ping().wait(20)
        daemon.api("POST /api/game", {"game": "buzzer", "players": ["Ann", "Bo"], "judge": "host"})
        for _ in range(200):
            daemon.do("flip"), daemon.do("skip")
        time.sleep(STALLED_SECONDS + 0.5)  # the daemon's clock is the real one
        daemon.do("end")
        heard = [json.loads(keen.recv(20))["event"] for _ in range(402)]
        got = []
        with pytest.raises(ConnectionClosed):
            while True:
                got.append(json.loads(stalled.recv(20))["event"])
    assert heard == ["game-start", *["open", "nobody"] * 200, "game-over"]
    assert got == heard[: len(got)] != heard
