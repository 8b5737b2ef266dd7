"""The real daemon's encrypted port."""

import json
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from appliance.system.address import HTTPS_PORTS, listen, listen_for_https
from tests.support.daemon import Client, eventually, panicbox, past_the_warning
from tests.web.test_live import why_closed
from tests.web.test_slow_clients import is_closed, with_limit

AFAR = {"X-Forwarded-For": "192.0.2.7"}
WATCH = json.dumps({"type": "watch", "page": "admin"})


@pytest.fixture
def box(make_daemon):
    return make_daemon("--https-port", 0)


def for_a_socket():
    """The client reads on one thread as it writes on another, and now and then TLS 1.3's late tickets stall that."""
    context = past_the_warning()
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context


def login_over_https(box):
    form = {"Content-Type": "application/x-www-form-urlencoded", **AFAR}
    reply = box.https.send("POST /admin", f"pin={box.pin}".encode(), form).getresponse()
    return {"Cookie": reply.getheader("Set-Cookie").partition(";")[0], **AFAR}


def test_the_token_works_on_both_ports_and_the_plain_page_links_to_the_other(box):
    assert box.https.api("GET /api/games") == box.api("GET /api/games")
    assert f'"https://127.0.0.1:{box.https.port}/admin"'.encode() in box.request("GET /admin", headers=AFAR)[1]


def test_a_login_makes_a_host_of_an_encrypted_socket_and_not_of_a_plain_one(box):
    login = login_over_https(box)
    options = {"proxy": None, "additional_headers": login}
    with connect(f"wss://127.0.0.1:{box.https.port}/live", ssl=for_a_socket(), **options) as admin:
        admin.send(WATCH)
        eventually(lambda: json.loads(admin.recv(20))["type"] == "host")
    for cookie in (login["Cookie"], login["Cookie"].removeprefix("__Host-")):
        login["Cookie"] = cookie
        with connect(f"ws://127.0.0.1:{box.port}/live", **options) as plain:
            assert why_closed(plain, WATCH) == "the admin page needs the PIN"
        assert box.request("POST /api/restore", b"x" * 5000, login)[0] == 401


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
def test_the_box_knows_whose_an_encrypted_connection_is(box):
    def try_pin(source, pin):
        with socket.create_connection(("127.0.0.1", box.https.port), 20, (source, 0)) as line:
            secure = past_the_warning().wrap_socket(line)
        with secure:
            headers = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {4 + len(pin)}"
            secure.sendall(f"POST /admin HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\npin={pin}".encode())
            return int(secure.recv(99).split()[1])

    assert [try_pin("127.0.0.2", "0") for _ in range(6)][-2:] == [401, 429]
    assert try_pin("127.0.0.3", box.pin) == 303


def test_a_backup_passes_whole_both_ways(box):
    for n in range(20):
        box.api("POST /api/classes", {"name": f"4{n}", "pupils": [{"name": f"Ann {each}"} for each in range(40)]})
    backup = box.https.api("GET /api/backup")
    assert len(backup) > 64 * 1024
    box.api("POST /api/classes", {"name": "Later", "pupils": []})
    box.https.api("POST /api/restore", backup)
    assert len(box.api("GET /api/classes")["classes"]) == 20


def test_the_encrypted_port_typed_without_https_is_plain_and_leads_there(box):
    status, page = Client(box.https.port).request("GET /admin", headers=login_over_https(box))
    assert (status, f'"https://127.0.0.1:{box.https.port}/admin"'.encode() in page) == (200, True)


def test_a_handshake_has_a_deadline(make_daemon):
    box = with_limit(make_daemon, "tls.GREETING_SECONDS", 0.5, "--https-port", 0)
    for sent in (b"", b"\x16\x03\x01"):
        with socket.create_connection(("127.0.0.1", box.https.port), 20) as line:
            line.sendall(sent)
            assert is_closed(line)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
def test_at_the_limit_the_busiest_device_makes_room_and_the_host_keeps_its_place(make_daemon):
    box = with_limit(make_daemon, "tls.MOST_CONNECTIONS", 5, "--https-port", 0)
    with ExitStack() as opened:
        url, address = f"wss://127.0.0.1:{box.https.port}/live", ("127.0.0.1", box.https.port)
        host = opened.enter_context(connect(url, ssl=for_a_socket(), proxy=None))
        idle = [opened.enter_context(socket.create_connection(address, 5, ("127.0.0.2", 0))) for _ in range(12)]
        assert box.https.api("GET /healthz")
        assert all(map(is_closed, idle[:8]))
        assert host.ping().wait(20)


def test_it_stops_quietly_after_broken_handshakes_and_with_connections_open(make_daemon):
    box = make_daemon("--https-port", 0, stderr=subprocess.PIPE)
    address = ("127.0.0.1", box.https.port)
    with socket.create_connection(address, 20) as line, suppress(ConnectionError):
        line.sendall(b"\x16" + b"not a handshake" * 10)
        line.recv(99)
    with (
        socket.create_connection(address),
        connect(f"wss://127.0.0.1:{box.https.port}/live", ssl=for_a_socket(), proxy=None),
        box.https.send("GET /live").getresponse() as stream,
    ):
        assert stream.readline() == b"event: named\n"
        box.process.send_signal(signal.SIGTERM)
        assert box.process.wait(20) == 0
    with box.process.stderr as log:
        assert log.read() == ""


def test_a_box_on_loopback_alone_has_no_https_unless_it_is_asked(daemon):
    assert "https" not in daemon.greeting
    assert b"HTTPS is off" in daemon.request("GET /admin", headers=AFAR)[1]


def test_a_chosen_port_that_is_taken_is_an_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = panicbox("serve", "--sim", "--host", "127.0.0.1", "--port", 0, "--https-port", port, "--data", tmp_path)
    assert done.returncode == 2
    assert f"port {port} is already in use" in done.stderr and "--https-port" in done.stderr


def test_by_default_each_box_on_a_machine_finds_a_port(monkeypatch):
    assert HTTPS_PORTS[0] == 8443
    with listen("127.0.0.1", 0) as probe:
        usual = probe.getsockname()[1]
    monkeypatch.setattr("appliance.system.address.HTTPS_PORTS", [usual])
    # A test opens no port to the network, so loopback passes for it.
    monkeypatch.setattr("appliance.system.address.ip_address", lambda _: SimpleNamespace(is_loopback=False))
    with (
        listen("127.0.0.1", 0) as plain,
        listen_for_https(plain, None) as first,
        listen_for_https(plain, None) as second,
    ):
        assert first.getsockname()[1] == usual != second.getsockname()[1]
