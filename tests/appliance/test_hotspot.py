"""When the box changes network, and what a phone's checks meet. `make wifi-test` has the real NetworkManager."""

import pytest

from appliance.actions.routes import api_of
from appliance.config import Wifi
from appliance.daemon import _use_of
from appliance.system import machine
from appliance.system.address import HOTSPOT_ADDRESS
from appliance.system.install import SOURCE
from appliance.system.network import HOTSPOT, PATIENT_CHECKS, QUIET_CHECKS, Network
from tests.support.machine import NetworkManager, stand_in
from tests.support.phone_checks import BROWSER, PHONE_CHECKS
from web.app import build_app
from web.auth import Auth
from web.portal import VISIT_SECONDS, Portal

HOME = Wifi("Home: upstairs", "right password")
APPLES_CHECK = "http://captive.apple.com/hotspot-detect.html"
JOIN_PAGE = f"http://{HOTSPOT_ADDRESS}:8080/play"


def checker(rig, radio, from_file=None):
    box = rig.box
    network = Network(
        box.runtime, box.store, from_file or Wifi(), box.room.show_hotspot, lambda: _use_of(box), lambda: None, radio
    )

    def check(times=1, wanted=None):
        for _ in range(times):
            network.check(wanted)

    check.network = network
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
    assert profile["wifi-sec.wps-method"] == "disabled"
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
    check(QUIET_CHECKS - 1)
    assert radio.active == HOTSPOT
    check()
    assert radio.active is None


def test_a_game_waits_a_while_for_a_network_that_has_gone(rig):
    check = checker(rig, radio := NetworkManager(**{HOME.name: HOME.password}))
    check(wanted=HOME)
    rig.start()
    radio.active = None
    check(PATIENT_CHECKS)
    assert radio.active is None
    check()
    assert radio.active == HOTSPOT


def test_an_unused_hotspot_gives_way_to_a_known_network_once_it_is_back(rig):
    radio, check = away_from_home(rig)
    check(QUIET_CHECKS)
    assert (radio.active, radio.closings, bool(rig.box.room.hotspot)) == (HOTSPOT, 1, True)
    radio.in_range = {HOME.name: HOME.password}
    check(QUIET_CHECKS)
    assert (radio.ssid, rig.box.room.hotspot) == (HOME.name, None)


@pytest.mark.parametrize("cable", [None, "activated"])
def test_a_phone_in_the_lobby_keeps_its_hotspot(rig, cable):
    radio, check = away_from_home(rig)
    rig.phone("Ann")
    radio.cable = cable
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


def test_the_host_is_told_of_a_refused_password_and_not_of_nmclis_warning(rig, tmp_path, monkeypatch):
    refusal = (
        "Warning: password for '802-11-wireless-security.psk' not given in 'passwd-file'.\n"
        "Error: Connection activation failed: Secrets were required, but not provided\n"
        "Hint: use 'journalctl -xe' to get more details."
    )
    stand_in(tmp_path, monkeypatch, nmcli=f'[ "$4" != up ] || {{ echo "{refusal}" >&2; exit 4; }}')
    checker(rig, machine.run)(wanted=HOME)
    assert "it refused the password" in rig.box.runtime.faults.all["wifi"]


class Guests:
    """Phones around a box whose hotspot opens at its first check."""

    def __init__(self, rig):
        self.radio, self.seconds = NetworkManager(), 0
        self.check = checker(rig, self.radio)
        portal = Portal(JOIN_PAGE, self.check.network.has_guest, self.check.network.note_guest, lambda: self.seconds)
        auth = Auth(rig.pin.secrets, "token", set(), portal=portal)
        self._client = build_app(api_of(rig.box, rig.judge, None), auth).test_client()

    def get(self, url, phone="10.42.0.7", **more):
        return self._client.get(url, environ_base={"REMOTE_ADDR": phone}, **more)


@pytest.fixture
def guests(rig):
    (guests := Guests(rig)).check()
    return guests


@pytest.mark.parametrize(("check", "expected"), [pair for checks in PHONE_CHECKS.values() for pair in checks.items()])
def test_a_phone_is_led_to_the_join_page_and_then_told_that_all_is_well(guests, check, expected):
    assert ((reply := guests.get(check)).status_code, reply.location) == (302, JOIN_PAGE)
    assert guests.get(JOIN_PAGE, headers=BROWSER).status_code == 200
    assert ((reply := guests.get(check)).status_code, reply.text) == expected
    assert guests.get(check, phone="10.42.0.8").location == JOIN_PAGE


def test_a_check_that_follows_the_redirect_has_shown_nobody_the_page(guests):
    assert guests.get(JOIN_PAGE).status_code == 200
    assert guests.get(APPLES_CHECK).location == JOIN_PAGE


def test_a_sign_in_window_that_opens_again_gets_the_join_page_and_not_the_word_success(guests):
    guests.get(JOIN_PAGE, headers=BROWSER)
    assert guests.get(APPLES_CHECK, headers=BROWSER).location == JOIN_PAGE


def test_a_phone_that_comes_back_another_day_is_led_there_again(guests):
    guests.get(JOIN_PAGE, headers=BROWSER)
    assert [guests.get(APPLES_CHECK).status_code for guests.seconds in (VISIT_SECONDS - 1, VISIT_SECONDS)] == [200, 302]


def test_a_cable_does_not_take_the_hotspot_from_somebody_who_is_typing_a_name(guests):
    guests.get(JOIN_PAGE, headers=BROWSER)
    guests.radio.cable = "activated"
    guests.check(QUIET_CHECKS - 1)
    assert guests.radio.active == HOTSPOT


def test_another_sites_name_gets_nothing_of_the_box_on_the_hotspot_or_off_it(rig):
    guests, asked = Guests(rig), {"url": "http://example.org/api/state", "headers": {"Authorization": "Bearer token"}}
    assert guests.get(**asked).status_code == 403
    guests.check()
    guests.get(JOIN_PAGE, headers=BROWSER)
    assert (guests.get(**asked).location, guests.get(**asked).text) == (JOIN_PAGE, "")
    assert guests.get(**asked, phone="192.168.7.20").status_code == 403
