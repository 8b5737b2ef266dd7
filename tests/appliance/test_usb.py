"""USB buzzers at a whole box, on simulated ports."""

from collections import Counter
from functools import partial

import pytest

from appliance.inputs.usb.register import MOST_REMEMBERED, Known, Register
from appliance.storage.key_values import write_value
from engine.timing.arbiter import Arbiter
from engine.timing.signals import Press
from hardware.fault import HardwareFault
from tests.support.party import KIOSK, seated
from tests.support.table import number
from tests.support.usb import UsbBox, no_chip
from tests.support.virtual import Page

CTRL, ALT, F2, RIGHT_ARROW = (code - 2 for code in (29, 56, 60, 106))
"""Their places among the simulated keyboard's keys."""


@pytest.fixture
def start(make_box, tmp_path):
    return partial(UsbBox, make_box, tmp_path / "sys")


@pytest.fixture
def box(start):
    return start()


def playing(box, *buttons):
    box.start(*[number()] * 9, players=[f"P{button}" for button in buttons], buttons=buttons)
    return box.racing()


def test_a_box_with_nothing_wired_goes_from_a_slap_to_a_game(start):
    box = start(KIOSK, open_buttons=no_chip)
    assert "GPIO" in box.state["faults"][0]
    box.plug(1, "encoder")
    assert (box.state["faults"], box.seats) == ([], {})
    box.slap(1, 7).slap(1, 2)
    assert [(button, seat["name"]) for button, seat in box.seats.items()] == [(100, "Bongo"), (101, "Clover")]
    box.slap(1, 7, ms=1600)
    assert [player["button"] for player in box.game["players"]] == [100, 101]
    assert box.pull(1).state["faults"] == ["“Arcade encoder” is unplugged. Plug it in again, or carry on without it."]


def test_handsets_and_pads_have_seats_on_offer_and_any_of_their_keys_slaps(box):
    box.plug(1, "buzz").plug(2, "gamepad")
    assert (list(box.seats), seated(box)) == ([100, 101, 102, 103, 104], [])
    box.slap(1, 10).slap(1, 19).slap(2, 3, 4, 5)
    assert seated(box) == [102, 103, 104]


def test_a_thumb_that_rests_on_a_pad_does_not_keep_it_from_slapping(box):
    box.plug(1, "gamepad").report(1, True, 6)
    assert playing(box, 0, 100).slap(1, 0).game["claimant"] == 1


def test_wired_buttons_phones_and_usb_share_a_lobby_and_a_race(box):
    box.plug(1, "gamepad").slap(1, 0).tap(3)
    box.phone("Cy")
    assert list(box.pass_time(500).seats) == [3, 100, 1000]
    playing(box, 3, 100, 1000).report(1, True, 0).pass_time(60).tap(3)
    assert box.pass_time(500).game["claimant"] == 1


def test_the_wired_buttons_that_have_played_are_still_offered_after_a_restart(start):
    box = start(plugged={1: "gamepad"})
    playing(box.slap(1, 0), 4, 100).tap(4)
    box.api("POST /api/game/put-aside")
    box.close()
    assert list(start(plugged={1: "gamepad"}).seats) == [4, 100]


def test_a_keyboard_that_nobody_slaps_leaves_a_wired_box_as_it_was(box):
    assert list(box.plug(1, "keyboard").seats) == list(range(10))


@pytest.mark.parametrize("places", [(0, 1), (1, 0)])
def test_presses_in_one_report_are_a_dead_heat(box, places):
    box.plug(1, "encoder").slap(1, places[0]).slap(1, places[1])
    game = playing(box, 100, 101).slap(1, 0, 1).game
    assert (game["claimant"], game["news"]["what"], game["news"]["seats"]) == (None, "heat", [0, 1])


@pytest.mark.parametrize("buttons", [(100, 101), (100, 103), (0, 1)])
def test_where_a_game_has_no_dead_heats_one_report_is_ordered_by_lot(buttons):
    class Firsts(list):
        take = list.append

        def advance(self, now, tie_window):
            pass

    arbiter, taken = Arbiter(), Firsts()
    for report in range(2000):
        for button in buttons:
            arbiter.add(Press(button, 10**12 + report * 8_000_000))
    arbiter.run(taken, 10**13)
    assert 900 < Counter(press.button for press in taken[::2])[buttons[0]] < 1100


@pytest.mark.parametrize(("kind", "window"), [("keyboard", 2), ("gamepad", 5), ("encoder", 9)])
@pytest.mark.parametrize(("beyond", "claimant"), [(-0.1, None), (0.1, 0)])
def test_the_dead_heat_window_follows_the_polling_interval(box, kind, window, beyond, claimant):
    box.plug(1, kind).slap(1, 0)
    playing(box, 0, 100).push(0, True).wait(window + beyond)
    assert box.slap(1, 0).game["claimant"] == claimant


def test_a_race_waits_for_a_device_that_has_not_been_pressed_since_it_came(box):
    box.plug(1, "buzz")
    playing(box, 0, 100).push(0, True).wait(8)
    assert box.slap(1, 0).game["news"]["what"] == "heat"


def test_a_button_that_lets_go_at_once_is_a_slap_and_no_noise(box):
    assert seated(box.plug(1, "keyboard").slap(1, 0, ms=0)) == [100]


def test_dropped_events_run_the_race_again(box):
    turn = playing(box.plug(1, "buzz"), 100, 101).game["turn"]
    box.bus.ports[1].has_overflowed = True
    game = box.slap(1, 0).game
    assert (game["claimant"], game["turn"]) == (None, turn + 1)
    assert box.racing().slap(1, 0).game["claimant"] == 0


def test_a_release_that_was_dropped_does_not_become_a_hold(box):
    box.plug(1, "buzz").slap(1, 0).slap(1, 5).report(1, True, 0).pass_time(50)
    box.bus.ports[1].has_overflowed = True
    assert box.report(1, False, 0).pass_time(3000).game is None


def test_a_pulled_device_pauses_the_game_and_finds_its_seats_again(box):
    playing(box.plug(1, "gamepad").plug(2, "gamepad"), 100, 101).pull(2)
    assert (box.game["paused_by"], "“Gamepad” is unplugged" in box.state["faults"][0]) == ("buttons", True)
    assert box.plug(2, "gamepad").state["faults"] == []
    assert box.slap(2, 0, ms=1600).racing().slap(2, 0).game["claimant"] == 1


def test_every_missing_device_is_named_and_its_buttons_are_known_after_the_pause(box):
    playing(box.plug(1, "gamepad").plug(2, "gamepad").plug(3, "buzz"), 0, 100, 101, 102).pull(1).pull(2).pull(3)
    assert "3 devices are unplugged (Gamepad, Buzz controllers)." in box.state["faults"][0]
    state = box.plug(1, "gamepad").slap(1, 0, ms=1600).racing().state
    assert (state["faults"], state["unplugged"]) == ([], [101, 102])


def test_the_host_sees_usb_buttons_in_the_order_of_their_numbers(box):
    box.plug(1, "gamepad").plug(2, "gamepad").pull(1).plug(1, "gamepad")
    assert [line.button for line in box.box.inputs.health()][-2:] == [100, 101]


def test_a_hosts_game_gives_usb_and_wired_players_different_colours(box):
    looks = playing(box.plug(1, "buzz"), 100, 101, 0, 1).game["looks"]
    assert len({look % 10 for look in looks}) == 4


def test_the_others_may_carry_on_without_it(box):
    playing(box.plug(1, "buzz").plug(2, "gamepad"), 100, 101, 104).pull(2).slap(1, 0, ms=1600)
    assert box.racing().state["faults"] == []
    assert box.plug(2, "gamepad").slap(2, 0).game["claimant"] == 2


def test_pulling_a_device_that_nobody_plays_with_disturbs_nothing(box):
    playing(box.plug(1, "buzz"), 0, 1).pull(1)
    assert (box.game["phase"], box.state["faults"]) == ("race", [])


def test_a_seat_in_the_lobby_waits_five_minutes_and_a_hold_is_called_off(box):
    box.plug(1, "gamepad").plug(2, "gamepad").slap(1, 0).slap(2, 0).report(2, True, 0).pass_time(100).pull(2)
    assert box.pass_time(3000).seats[101]["asleep"]
    assert not box.plug(2, "gamepad").seats[101]["asleep"]
    assert seated(box.pull(1).pass_time(299_000)) == [100, 101]
    assert seated(box.pass_time(2000)) == [101]


def test_two_of_one_model_are_told_apart_by_port_across_a_restart(start):
    box = start().plug(1, "gamepad").plug(2, "gamepad")
    box.api("PUT /api/settings/names/101", {"name": "Dee"})
    playing(box, 100, 101).close()
    box = start()
    assert "2 devices are unplugged" in box.state["faults"][0]
    box.plug(2, "gamepad").plug(1, "gamepad")
    assert [(one["port"], *one["buttons"]) for one in box.devices] == [
        ("1", {"button": 100, "name": "Bongo"}),
        ("2", {"button": 101, "name": "Dee"}),
    ]
    assert box.slap(1, 0, ms=1600).racing().slap(2, 0).game["claimant"] == 1


def test_a_device_keeps_its_seats_in_another_port_and_is_taken_for_the_last_to_have_gone(box):
    box.plug(1, "gamepad").plug(2, "gamepad").pull(2).plug(3, "gamepad")
    assert seated(box.slap(3, 0)) == [101]
    box.pull(3).pull(1).plug(4, "gamepad")
    assert {one["buttons"][0]["button"]: one["port"] for one in box.devices if one["is_read"]} == {100: "4"}


def test_twins_that_both_come_back_in_other_ports_carry_on_their_game(start):
    box = start().plug(1, "gamepad").plug(2, "gamepad").plug(3, "gamepad").pull(3)
    playing(box, 100, 101).close()
    box = start().plug(4, "gamepad").plug(1, "gamepad")
    assert (box.state["faults"], len(box.devices)) == ([], 3)
    assert box.slap(4, 0, ms=1600).racing().slap(4, 0).game["claimant"] == 1


def test_a_palm_on_a_keyboard_takes_one_seat(box):
    assert seated(box.plug(1, "keyboard").slap(1, 30, 31, 32)) == [100]


def test_a_clicker_rules_as_it_does_in_a_browser(box):
    playing(box.plug(1, "keyboard"), 0, 1).tap(1)
    assert box.slap(1, CTRL, RIGHT_ARROW).scores == [0, 0], "that is some button's shortcut"
    assert box.slap(1, RIGHT_ARROW).scores == [0, 1]


def test_ctrl_alt_f2_gives_a_keyboard_back_until_it_is_plugged_in_again(box):
    box.plug(1, "keyboard").slap(1, CTRL, ALT, F2).plug(2, "gamepad").pass_time(5000)
    assert not box.bus.ports[1].is_open
    assert box.plug(1, "keyboard").bus.ports[1].is_open


def test_the_host_says_what_a_device_is_but_not_while_it_plays(box):
    route = f"PUT /api/usb/{box.plug(1, 'gamepad').devices[0]['id']}"
    box.api(route, {"use": "each"})
    assert seated(box.slap(1, 0).slap(1, 1)) == [100, 101]
    assert playing(box, 100, 101).request(route, {"use": "off"}).status_code == 409
    box.api("POST /api/game/put-aside")
    box.api(route, {"use": "off"})
    assert (seated(box), box.bus.ports[1].is_open) == ([], False)
    assert not box.plug(1, "gamepad").bus.ports[1].is_open


def test_a_forgotten_device_leaves_no_seat_or_name(box):
    box.plug(1, "gamepad").slap(1, 0).api("PUT /api/settings/names/100", {"name": "Dee"})
    box.api(f"DELETE /api/usb/{box.pull(1).devices[0]['id']}")
    assert (box.devices, seated(box)) == ([], [])
    assert box.plug(1, "buzz").seats[100]["name"] == "Bongo"


def test_a_device_that_cannot_be_opened_is_named_to_the_host_and_tried_again(box):
    host, working = Page(box.rig, host=True).say(type="watch", page="admin"), box.bus.open
    box.bus.open = lambda device, opened: opened(HardwareFault("No permission."))
    assert box.plug(1, "buzz").box.runtime.faults.all == {}, "udev may not have set its permissions yet"
    assert box.pass_time(2500) and host.last("host")["faults"] == {"usb": "No permission."}
    box.bus.open = working
    assert box.pass_time(2500) and host.last("host")["faults"] == {}
    assert host.last("host")["usb"][0]["is_read"]


def test_a_class_plays_in_teams_on_handsets(box):
    pupils = [{"name": name} for name in ("Ann", "Bo", "Cy", "Di")]
    class_id = box.plug(1, "buzz").api("POST /api/classes", {"name": "4B", "pupils": pupils})["id"]
    teams = box.api(f"POST /api/classes/{class_id}/split", {"teams": 2})["teams"]
    box.api("POST /api/game", {"class_id": class_id, "judge": "host", "variant": "teams"})
    assert [team["button"] for team in teams] == [100, 101]
    assert {player["button"] for player in box.game["players"]} == {100, 101}


def test_teams_that_share_buttons_are_given_the_handsets(box):
    teams = {"players": ["Ann", "Bo", "Cy"], "teams": [[0, 2], [1]], "shared_buttons": True}
    box.plug(1, "buzz").api("POST /api/game", {"game": "buzzer", **teams})
    assert [player["button"] for player in box.game["players"]] == [100, 101, 100]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("POST /api/game", {"players": ["A", "B"], "buttons": [0, 150]}, "there is no button 150"),
        ("PUT /api/usb/7", {"use": "one"}, "no such USB device"),
        ("PUT /api/usb/7", {"use": "all"}, "use"),
        ("PUT /api/settings/names/100", {"name": "Dee"}, "there is no button 100"),
        ("PUT /api/sim/usb/5", {"kind": "buzz"}, "the ports are 1 to 4"),
        ("PUT /api/sim/usb/1", {"kind": "mouse"}, "kind"),
        ("POST /api/sim/usb/1/press", {"buttons": [0]}, "nothing is plugged into port 1"),
        ("POST /api/sim/usb/1/press", {"buttons": [4]}, "buttons"),
    ],
)
def test_a_bad_request_is_told_its_cause(box, route, body, cause):
    reply = box.request(route, body)
    assert (reply.status_code in (400, 404), cause in reply.json["error"]) == (True, True), reply.text


def test_a_stored_device_cannot_claim_a_wired_button(start):
    box = start().plug(1, "gamepad")
    box.box.settings.usb.devices[0].buttons = {0: 3}
    box.store.wait(write_value(box.store, "usb", box.box.settings.usb))
    box.close()
    assert seated(start().plug(1, "gamepad").slap(1, 0)) == [100]


def test_the_devices_that_have_been_away_longest_make_room():
    register, devices = Register(), [Known("Pad", "pad", "", str(port)) for port in range(MOST_REMEMBERED + 1)]
    for known in devices:
        register.remember(known, devices[:1])
    assert register.devices == [devices[0], *devices[2:]]
    numbers = [register.number(devices[0], code, devices[:1]) for code in range(901)]
    assert numbers == [*range(100, 1000), None]


def with_a_spare(make_box, tmp_path):
    box = UsbBox(make_box, tmp_path / "sys", plugged={"1": "buzz"})
    box.start(judge="table", buttons=[100, 101])
    return box.plug("2", "buzz").pull("1")


def test_a_spare_that_is_plugged_in_first_takes_the_seats_of_the_set_that_is_pulled(make_box, tmp_path):
    box = with_a_spare(make_box, tmp_path)
    assert (box.state["unplugged"], box.state["faults"]) == ([], [])
    box.slap("2", 0, ms=1600).plug("1", "buzz")
    assert box.racing().slap("2", 5).game["claimant"] == 1


def test_a_set_whose_plug_was_only_loose_gets_its_seats_back_from_a_spare_that_nobody_pressed(make_box, tmp_path):
    box = with_a_spare(make_box, tmp_path).plug("1", "buzz").slap("1", 0, ms=1600)
    assert box.racing().slap("1", 5).game["claimant"] == 1


def test_with_usb_switched_off_no_remembered_device_is_listed(start, make_box):
    start(plugged={1: "gamepad"}).close()
    listed = make_box().api("GET /api/usb")
    assert listed["devices"] == []
