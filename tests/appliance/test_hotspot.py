"""Which network the box chooses, against a model of nmcli, and what a phone's checks meet on the hotspot."""

import pytest

from appliance.actions.routes import api_of
from appliance.config import Wifi
from appliance.daemon import _use_of
from appliance.system.install import SOURCE
from appliance.system.network import HOTSPOT, HOTSPOT_ADDRESS, QUIET_CHECKS, Network
from tests.support.machine import NetworkManager
from web.app import build_app
from web.gate import Gate
from web.portal import Portal

HOME = Wifi("Home: upstairs", "right password")
JOIN_PAGE = f"http://{HOTSPOT_ADDRESS}:8080/play"


def checker(rig, radio, from_file=None):
    box = rig.box
    network = Network(box.runtime, box.store, from_file or Wifi(), box.room.show_hotspot, radio, lambda: _use_of(box))

    def check(times=1, wanted=None):
        for _ in range(times):
            network.check(wanted)

    return check


def away_from_home(rig):
    radio = NetworkManager(**{HOME.name: HOME.password})
    check = checker(rig, radio)
    check(wanted=HOME)
    radio.in_range, radio.active = {}, None
    check()
    assert radio.active == HOTSPOT
    return radio, check


def test_the_hotspot_asks_only_what_a_pis_radio_and_every_phone_can_do(rig):
    checker(rig, radio := NetworkManager())()
    profile = radio.profiles[HOTSPOT]
    assert (profile["wifi-sec.pmf"], profile["802-11-wireless.channel"]) == ("disable", "6")
    assert (
        f"/panicbox.local/{profile['ipv4.addresses'].removesuffix('/24')}\n" in (SOURCE / "hotspot.dnsmasq").read_text()
    )


def test_there_is_a_hotspot_only_while_no_cable_works(rig):
    check, seen = checker(rig, radio := NetworkManager()), []
    for radio.cable in ("activated", "activating", "activated", None):
        check()
        seen.append((radio.active, bool(rig.box.room.hotspot)))
    assert seen == [(None, False), (HOTSPOT, True)] * 2


def test_neither_a_cable_nor_a_known_network_takes_the_hotspot_from_a_game(rig):
    radio, check = away_from_home(rig)
    rig.start()
    radio.in_range, radio.cable = {HOME.name: HOME.password}, "activated"
    check(3 * QUIET_CHECKS)
    assert (radio.active, radio.closings) == (HOTSPOT, 0)
    rig.do("end")
    check()
    assert radio.active is None


def test_an_unused_hotspot_gives_way_to_a_known_network_once_it_is_back(rig):
    radio, check = away_from_home(rig)
    check(QUIET_CHECKS)
    assert (radio.active, radio.closings, bool(rig.box.room.hotspot)) == (HOTSPOT, 1, True)
    radio.in_range = {HOME.name: HOME.password}
    check(QUIET_CHECKS)
    assert (radio.ssid, rig.box.room.hotspot) == (HOME.name, None)


def test_a_phone_in_the_lobby_keeps_its_hotspot(rig):
    radio, check = away_from_home(rig)
    rig.phone("Ann")
    check(3 * QUIET_CHECKS)
    assert (radio.active, radio.closings) == (HOTSPOT, 0)


def test_with_no_network_to_look_for_the_hotspot_never_closes(rig):
    checker(rig, radio := NetworkManager(Neighbour="their password"))(3 * QUIET_CHECKS)
    assert (radio.active, radio.closings) == (HOTSPOT, 0)


def test_the_settings_files_network_is_joined_though_it_was_away_at_the_start(rig):
    check = checker(rig, radio := NetworkManager(), HOME)
    check(wanted=HOME)
    assert "wifi" in rig.box.runtime.faults.all
    radio.in_range = {HOME.name: HOME.password}
    check(QUIET_CHECKS)
    assert (radio.ssid, rig.box.runtime.faults.all) == (HOME.name, {})


@pytest.fixture
def get(rig):
    gate = Gate(rig.pin.secrets, "token", portal=Portal(JOIN_PAGE, lambda: rig.box.room.hotspot is not None))
    client = build_app(api_of(rig.box, rig.judge, None), gate).test_client()
    return lambda url, phone="10.42.0.7", **more: client.get(url, environ_base={"REMOTE_ADDR": phone}, **more)


@pytest.mark.parametrize(
    ("check", "status", "text"),
    [
        ("http://connectivitycheck.gstatic.com/generate_204", 204, ""),
        ("http://captive.apple.com/hotspot-detect.html", 200, "<BODY>Success</BODY>"),
        ("http://www.msftconnecttest.com/connecttest.txt", 200, "Microsoft Connect Test"),
    ],
)
def test_a_phone_is_led_to_the_join_page_and_then_told_that_all_is_well(rig, get, check, status, text):
    checker(rig, NetworkManager())()
    assert (get(check).status_code, get(check).location) == (302, JOIN_PAGE)
    assert get(JOIN_PAGE).status_code == 200
    assert (get(check).status_code, text in get(check).text) == (status, True)
    assert get(check, phone="10.42.0.8").location == JOIN_PAGE


def test_another_sites_name_gets_nothing_of_the_box_on_the_hotspot_or_off_it(rig, get):
    asked = {"url": "http://example.org/api/state", "headers": {"Authorization": "Bearer token"}}
    assert get(**asked).status_code == 403
    checker(rig, NetworkManager())()
    get(JOIN_PAGE)
    assert (get(**asked).location, get(**asked).text) == (JOIN_PAGE, "")
