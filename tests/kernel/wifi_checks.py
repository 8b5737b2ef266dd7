"""Inside the guest with radios: one long evening of a box. Only the daemon gives NetworkManager orders."""

import json
import threading
import time
import traceback
from contextlib import contextmanager, suppress
from pathlib import Path

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.kernel.networks import (
    HOME,
    HOME_PASSWORD,
    OFFICE,
    ROUTER,
    Phone,
    Router,
    ask,
    cable,
    offer_ipv6,
    what_reaches_the_office,
)
from tests.kernel.sim import Chip
from tests.support.daemon import Client, eventually, past_the_warning
from tests.support.phone_checks import BROWSER, PHONE_CHECKS

HOTSPOT = "http://10.42.0.1:8080"
ON_THE_CABLE, AT_HOME = "http://192.168.7.", "http://192.168.1."
LONGER_THAN_ITS_PATIENCE = 400
box, phone, router, failures = Client(8080), Phone(), Router(), []


@contextmanager
def claim(text):
    """A failure is noted, and the evening goes on."""
    began = time.monotonic()
    try:
        yield
        print(f"ok  {text} ({time.monotonic() - began:.0f} s)")
    except Exception:
        failures.append(text)
        print(f"NOT OK  {text}, at {time.monotonic():.0f} s\n{traceback.format_exc(limit=-3)}")
        print(ask("journalctl", "--no-hostname", "-o", "short-monotonic", "-n", "60"))


def within(seconds, probe):
    return eventually(probe, seconds, every=0.5)


class Page:
    """A page on the live socket. It answers pings, and keeps all else that it hears."""

    def __init__(self, site, sock=None, **first_words):
        self._socket, self.heard = connect(f"ws://{site}/live", sock=sock, proxy=None, ping_interval=None), {}
        self.close = self._socket.close
        threading.Thread(target=self._listen, daemon=True).start()
        self.say(**first_words)

    def say(self, **message):
        self._socket.send(json.dumps(message))

    def last(self, kind):
        return within(20, lambda: self.heard.get(kind))[-1]

    def _listen(self):
        with suppress(ConnectionClosed):
            for message in map(json.loads, self._socket):
                if message["type"] == "ping":
                    self.say(type="pong", n=message["n"], at=time.monotonic() * 1000)
                else:
                    self.heard.setdefault(message["type"], []).append(message)


def television():
    within(120, lambda: ask("systemctl", "show", "--value", "-p", "SubState", "panicbox") == "running")
    return Page("127.0.0.1:8080", type="watch", page="screen")


def player(**first_words):
    return Page("10.42.0.1:8080", phone.connect("10.42.0.1", 8080), **first_words)


def shows(address, seconds):
    """Waits for the television to invite people to an address."""
    within(seconds, lambda: tv.last("invitation")["address"].startswith(address))
    assert bool(tv.last("invitation")["hotspot"]) == (address == HOTSPOT)


def radio():
    """What the kernel says that the box's radio is doing."""
    return ask("iw", "wlan0", "info")


def fault(part):
    findings = box.api("GET /api/doctor")["findings"]
    return next((one["text"] for one in findings if one["part"] == part and one["level"] != "ok"), None)


def could_not_join(name, password):
    box.api("POST /api/network", {"name": name, "password": password})
    time.sleep(90)
    print("   ", text := fault("wifi"))
    return text


def start_a_game(buttons=()):
    mix = dict.fromkeys(("slap", "repeat", "red_blue", "three_words"), 0)
    box.api("POST /api/game", {"players": ["Ann", "Bo"], "buttons": [*buttons, 0, 1][:2], "judge": "host", "mix": mix})


def opening():
    with claim("the settings file's country is applied, and the radio switched on"):
        within(60, lambda: "country GB" in ask("iw", "reg", "get") and ask("nmcli", "radio", "wifi") == "enabled")
    with claim("with its network away, the box opens a hotspot, and the television has its address at once"):
        within(120, lambda: tv.last("invitation")["hotspot"])
        assert {one["address"] for one in tv.heard["invitation"] if one["hotspot"]} == {HOTSPOT}, tv.heard["invitation"]
    key = tv.last("invitation")["hotspot"]
    with claim("the host is told that the network was not found"):
        print("   ", text := fault("wifi"))
        assert "not in range" in text
    with claim("the beacon has channel 6 and plain WPA2, with no PMF or WPS; a router's beacon shows both"):
        router.switch_on("Neighbour")
        ours, theirs = phone.beacon(key["name"]), phone.beacon("Neighbour")
        router.stop()
        assert all(part in ours for part in ("channel 6\n", "ciphers: CCMP\n", "suites: PSK")), ours
        assert [(part in ours, part in theirs) for part in ("MFP-", "WPS:")] == [(False, True)] * 2, (ours, theirs)
    with claim("a phone with the wrong password stays out"):
        assert not phone.join(key["name"], key["password"].lower())
    return key


def joining(key):
    for system, checks in PHONE_CHECKS.items():
        with claim(f"{system} joins, is led to the join page, and is then told that all is well"):
            assert phone.join(**key)
            for url in checks:
                assert phone.get(url)[:2] == (302, f"{HOTSPOT}/play"), url
            assert phone.get(f"{HOTSPOT}/play", **BROWSER)[0] == 200
            for url, (status, text) in checks.items():
                assert phone.get(url) == (status, None, text), url
    for site in ("panicbox.local:8080", "panicbox:8080", "panicbox.local", "10.42.0.1"):
        with claim(f"the box answers to {site}"):
            assert phone.get(f"http://{site}/play")[0] == 200
    for name in ("panicbox.local", "panicbox", "10.42.0.1"):
        with claim(f"the host is led from {name} to a port that speaks TLS"):
            assert f'"https://{name}:8443/admin"' in phone.get(f"http://{name}/admin")[2]
            past_the_warning().wrap_socket(phone.connect(name, 8443)).close()
    with claim("a phone with a DNS server of its own gets the box's answer"):
        assert "192.0.2.1" in phone.run("busybox", "nslookup", "-type=A", "example.org", ROUTER)
    with claim("Windows gets the answer that it expects of DNS"):
        assert phone.run("getent", "ahosts", "dns.msftncsi.com").startswith("131.107.255.255")
    with claim("twenty tries of HTTPS are each refused at once"):
        for _ in range(20):
            began = time.monotonic()
            with suppress(ConnectionRefusedError):
                phone.connect("example.org", 443).close()
                raise AssertionError("something answered")
            assert time.monotonic() - began < 1


def playing():
    global tv
    ann = player(type="join", code=tv.last("invitation")["code"], name="Ann")
    with claim("the phone joins a game and wins a race"):
        time.sleep(3)
        start_a_game([ann.last("you")["button"]])
        within(30, lambda: (game := ann.last("state")["game"]) and game["phase"] == "race")
        ann.say(type="down", n=1, stage=ann.last("state")["stage"], at=time.monotonic() * 1000)
        within(10, lambda: ann.last("state")["game"]["claimant"] == 0)
    with claim("its real browser, which has no token, gets the same seat by the same name"):
        seat, ann = ann.last("you")["button"], player(type="join", code=tv.last("invitation")["code"], name="Ann")
        assert ann.last("you")["button"] == seat
    with claim("with a cable in, nothing from the phone reaches it, by IPv4, IPv6 or DNS"):
        assert "inet6" not in ask("ip", "address", "show", "wlan0")
        cable(True)
        within(60, lambda: OFFICE in ask("ip", "route", "show", "default"))
        within(10, lambda: OFFICE in Path("/etc/resolv.conf").read_text())
        offer_ipv6(phone)
        assert (leaks := what_reaches_the_office(phone)) == set(), leaks
    with claim("without the box's rules, it would"):
        ask("nft", "delete", "table", "inet", "panicbox")
        assert (leaks := what_reaches_the_office(phone)) == {"tcp", "udp", "ipv6", "dns"}, leaks
    with claim("the rules come back when Debian's firewall restarts"):
        ask("systemctl", "restart", "nftables")
        within(30, lambda: "panicbox" in ask("nft", "list", "tables"))
        assert (leaks := what_reaches_the_office(phone)) == set(), leaks
    with claim("a daemon that restarts in a game knows its hotspot and its phones at once"):
        ask("systemctl", "restart", "panicbox")
        tv, ann = television(), player(type="rejoin", token=ann.last("welcome")["token"])
        ann.last("you")
        within(5, lambda: tv.last("invitation")["hotspot"])
        assert phone.get("http://connectivitycheck.gstatic.com/generate_204")[0] == 204
    with claim("neither that nor the cable takes the hotspot from the game"):
        time.sleep(100)
        assert (phone.times("CTRL-EVENT-DISCONNECTED"), "type AP" in radio()) == (0, True)
    ann.close()
    phone.stop()
    with claim("five minutes after the game, and no sooner, the box moves to the cable"):
        box.do("end")
        time.sleep(240)
        assert "type AP" in radio()
        shows(ON_THE_CABLE, 120)
        assert "type AP" not in radio()
    with claim("and with the cable out, back to the hotspot"):
        cable(False)
        shows(HOTSPOT, 90)
    with claim("a cable closes an unused hotspot at the next check"):
        cable(True)
        shows(ON_THE_CABLE, 45)
    cable(False)
    shows(HOTSPOT, 90)


def coming_home():
    router.switch_on()
    with claim("an unused hotspot gives way to the settings file's network"):
        shows(AT_HOME, LONGER_THAN_ITS_PATIENCE)
        within(40, lambda: time.sleep(5) or fault("wifi") is None)
    with claim("the radio does not doze"):
        assert ask("iw", "wlan0", "get", "power_save") == "Power save: off"
    with claim("a phone on that network reaches the box, which answers for no other site there"):
        assert phone.join(HOME, HOME_PASSWORD)
        address = tv.last("invitation")["address"]
        assert [phone.get(f"{address}/play", **more)[0] for more in ({}, {"Host": "example.org"})] == [200, 403]
    phone.stop()
    with claim("after a wrong password the box is back on that network, and says why"):
        text = could_not_join(HOME, "not the password")
        assert "type managed" in radio()
        shows(AT_HOME, 1)
        assert "refused the password" in text
    start_a_game()
    with claim("in a game, a router that is away for 50 s keeps the box"):
        router.stop()
        time.sleep(50)
        router.switch_on()
        time.sleep(70)
        assert "type managed" in radio()
        shows(AT_HOME, 1)


def going_out(key):
    with claim("when the router stays away, the hotspot opens"):
        router.stop()
        shows(HOTSPOT, 300)
    with claim("the router's return does not take the hotspot from a game"):
        router.switch_on()
        assert phone.join(**key)
        time.sleep(LONGER_THAN_ITS_PATIENCE)
        assert (phone.times("CTRL-EVENT-DISCONNECTED"), "type AP" in radio()) == (0, True)
    box.do("end")
    with claim("after a wrong password the hotspot is back, and the phone on it"):
        assert "refused the password" in could_not_join(HOME, "nor is this one")
        assert phone.get(f"{HOTSPOT}/play")[0] == 200
    phone.stop()
    with claim("with no game on, the box returns to the network that it knows"):
        shows(AT_HOME, LONGER_THAN_ITS_PATIENCE + 60)
    with claim("the host moves it to an open network"):
        router.switch_on("Library", "")
        box.api("POST /api/network", {"name": "Library"})
        within(60, lambda: "ssid Library" in radio())
        time.sleep(20)
        assert fault("wifi") is None
        shows(AT_HOME, 1)


with claim("the evening runs to its end"):
    Chip()
    tv = television()
    hotspot_key = opening()
    joining(hotspot_key)
    playing()
    coming_home()
    going_out(hotspot_key)
print(f"THE END: {f'{len(failures)} failed' if failures else 'all passed'}")
