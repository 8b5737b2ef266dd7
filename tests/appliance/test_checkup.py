"""The first-run check, and who gets to see the PIN."""

import json
import logging

import pytest
from msgspec.structs import replace

from appliance.system.passcode import forget_owner, has_owner
from engine.values import HOST_RIGHT, HOST_WRONG
from hardware.display.matrix import Matrix
from hardware.display.pages import pages_of
from hardware.display.panel import Panel
from tests.support.usb import UsbBox, no_chip
from tests.support.virtual import Page

PIN = "835027416950"
"""Longer than a real one, so that no time or token holds it by chance."""
LEDS = "[matrix]\nwidth = 64"


@pytest.fixture
def switch_on(make_box, tmp_path):
    """Starts the box as the daemon does. Its card is fresh from the image."""
    forget_owner(data := tmp_path / "data")
    (data / "admin-pin").write_text(f"{PIN}\n{'k' * 64}\n")

    def start(config="", has_tv=True):
        rig = make_box(config, installed=True)
        rig.post(rig.box.checkups.welcome)
        rig.tv = television(rig) if has_tv else None
        return rig

    return start


def television(rig):
    return Page(rig, local=True).say(type="watch", page="screen", visible=True)


def step(rig):
    return (rig.state["checkup"] or {}).get("step")


def hold(rig, button=0, times=1):
    for _ in range(times):
        rig.wait(3100).tap(button, 1600)
    return rig


def hold_phone(rig, phone):
    rig.wait(3100)
    for kind, ms in (("down", 1700), ("up", 200)):
        phone.touch(kind)
        rig.wait(ms)


def to_offer(rig, holds=3):
    assert step(hold(rig.tap(0), times=holds)) == "pin"
    return rig


def has_seen_pin(page):
    return PIN in json.dumps(page.heard)


def leds(rig):
    return " ".join(page.text for page in pages_of(rig.box.presenter.view, 16, pin=rig.box.checkups.led_pin))


def test_an_owner_goes_from_the_first_slap_to_the_pin_and_is_not_asked_again(switch_on):
    rig = switch_on().tap(3).tap(0).tap(HOST_RIGHT).tap(3)
    assert (rig.state["checkup"]["found"], rig.box.presenter.view.lit) == ([3, 0, -1], (3, 0, -1))
    listener = rig.listener()
    assert (step(hold(rig)), listener.last("event")["sound"]) == ("sound", "win")
    listener.heard.clear()
    rig.tap(3)
    assert [(event["event"], event["sound"]) for event in listener.events if event["sound"]] == [("check", "win")]
    assert [step(hold(rig)), step(hold(rig)), has_seen_pin(rig.tv)] == ["phone", "pin", False]
    assert (step(hold(rig)), rig.tv.last("pin")["pin"]) == ("pin", PIN)
    assert (step(hold(rig)), rig.state["attract"], step(switch_on())) == (None, True, None)


def test_only_the_television_ever_gets_the_pin(switch_on, caplog):
    caplog.set_level(logging.DEBUG)
    rig = switch_on(LEDS)
    others = [
        rig.phone("Ann"),
        Page(rig).say(type="watch", page="screen", visible=True),
        Page(rig, host=True).say(type="watch", page="screen", visible=True),
        Page(rig, local=True).say(type="watch", page="matrix"),
    ]
    hold(to_offer(rig))
    assert [has_seen_pin(page) for page in (rig.tv, *others)] == [True, False, False, False, False]
    assert PIN not in f"{rig.api('GET /api/state')} {rig.api('GET /api/doctor/report')} {caplog.text} {leds(rig)}"
    hold(rig)
    assert not has_seen_pin(television(rig))


@pytest.mark.parametrize(("holds", "seconds"), [(None, 300), (0, 300), (2, 300), (3, 45)])
def test_an_owner_who_walks_away_leaves_a_box_that_plays_and_keeps_its_pin(switch_on, holds, seconds):
    rig = switch_on()
    if holds is not None:
        hold(rig.tap(0), times=holds)
    assert step(rig.wait(seconds * 1000 - 3000))
    assert (step(rig.wait(3100)), rig.state["attract"]) == (None, True)
    hold(rig.tap(0).tap(1))
    assert (bool(rig.game), has_seen_pin(rig.tv), has_seen_pin(television(rig))) == (True, False, False)
    assert step(switch_on()) == "buttons"


def test_slapping_guests_neither_show_the_pin_nor_keep_its_offer_up(switch_on):
    rig = to_offer(switch_on())
    rig.tap(0, 1600)
    for _ in range(44):
        rig.tap(1).wait(930)
    assert (step(rig), has_seen_pin(rig.tv), has_owner(rig.data)) == (None, False, False)


def test_the_pin_stays_while_its_owner_slaps_and_goes_a_minute_after(switch_on):
    rig = hold(to_offer(switch_on())).tap(0, 1600).wait(55_000).tap(0).wait(59_000)
    assert rig.state["checkup"]["pin_on"] == "screen"
    assert step(rig.wait(1100)) is None


def test_a_pulled_plug_starts_the_check_again_only_if_the_pin_was_not_shown(switch_on):
    to_offer(switch_on())
    assert has_seen_pin(hold(to_offer(switch_on())).tv)
    assert step(switch_on()) is None


def test_a_reset_from_the_card_shows_the_new_pin_and_keeps_the_game(switch_on):
    rig = hold(to_offer(switch_on()), times=2)
    rig.start()
    rig.store.wait()
    forget_owner(rig.data)
    rig = hold(to_offer(switch_on()), times=2)
    assert (rig.tv.last("pin")["pin"], has_seen_pin(rig.tv)) == (rig.pin.secrets()[0], False)
    assert [player["name"] for player in rig.game["players"]] == ["Ann", "Bo"]


def test_a_box_from_an_earlier_release_has_no_check(rig):
    rig.post(rig.box.checkups.welcome)
    television(rig)
    assert step(rig.tap(0)) is None


@pytest.mark.parametrize("hosts_buttons", [(), (HOST_RIGHT, HOST_WRONG)])
def test_a_phone_leads_as_far_as_the_pin_but_never_shows_it(switch_on, hosts_buttons):
    rig = switch_on()
    phone = rig.phone("Ann")
    for button in hosts_buttons:
        rig.tap(button)
    for _ in range(5):
        hold_phone(rig, phone)
    assert (step(rig), has_seen_pin(rig.tv), has_seen_pin(phone)) == ("pin", False, False)
    assert (step(rig.wait(45_000)), has_owner(rig.data), step(switch_on())) == (None, False, "buttons")


def test_usb_buzzers_are_found_as_they_are_plugged_in_and_one_pulled_in_a_hold_turns_no_page(make_box, tmp_path):
    box = UsbBox(make_box, tmp_path / "sys", open_buttons=no_chip)
    box.api("POST /api/checkup")
    box.plug(1, "buzz").plug(2, "encoder").slap(1, 0).slap(2, 3).slap(2, 4)
    found = box.state["checkup"]["found"]
    assert (len(found), set(found) <= box.seats.keys(), box.state["faults"]) == (3, True, [])
    assert step(box.report(2, True, 3).pass_time(600).pull(2).pass_time(2000)) == "buttons"
    assert step(box.slap(1, 0, ms=1600)) == "sound"
    assert "USB device: buzz" in box.api("GET /api/doctor/report").decode()


def test_a_guests_phone_cannot_show_the_pin_on_a_box_with_buttons(switch_on):
    rig = switch_on()
    phone = rig.phone("Ann")
    hold_phone(to_offer(rig), phone)
    assert not has_seen_pin(rig.tv)


def test_on_a_box_with_no_buttons_its_own_keyboard_shows_the_pin_and_no_phone_hides_it(switch_on):
    rig = switch_on()
    rig.box.platform = replace(rig.box.platform, simulated=False)
    phone = rig.phone("Ann")
    for _ in range(4):
        hold_phone(rig, phone)
    for page, is_shown in ((Page(rig).say(type="watch", page="screen", visible=True), False), (rig.tv, True)):
        for down in (True, False):
            page.say(type="key", button=0, down=down)
            rig.wait(1600)
        assert has_seen_pin(rig.tv) == is_shown
    hold_phone(rig, phone)
    assert rig.state["checkup"]["pin_on"] == "screen"


def test_a_guests_phone_cannot_show_the_pin_of_a_check_that_a_touchscreen_led(switch_on):
    rig = switch_on()
    rig.box.platform = replace(rig.box.platform, simulated=False)
    guest = rig.phone("Bo")
    for down in (True, False) * 3:
        rig.tv.say(type="key", button=0, down=down)
        rig.wait(1600)
    hold_phone(rig, guest)
    assert (step(rig), has_seen_pin(rig.tv)) == ("pin", False)


def test_a_touchscreen_can_go_on_but_is_not_taken_for_a_working_button(switch_on):
    rig = switch_on()
    rig.box.platform = replace(rig.box.platform, simulated=False)
    for down in (True, False):
        rig.tv.say(type="key", button=0, down=down)
        rig.wait(1600)
    assert (step(rig), rig.state["checkup"]["found"]) == ("sound", [])


def test_leaning_on_the_first_button_does_not_skip_the_rest(switch_on):
    assert step(hold(switch_on())) == "buttons"


def test_a_step_names_the_faults_that_spoil_it(switch_on):
    rig = switch_on().tap(0)
    for part in ("switch", "speaker", "wifi"):
        rig.post(lambda part=part: rig.box.runtime.faults.report(part, f"No {part}."))
    assert (rig.state["checkup"]["faults"], "NO SWITCH." in leds(rig)) == (["No switch."], True)
    assert [hold(rig).state["checkup"]["faults"] for _ in range(2)] == [["No speaker."], []]


def test_an_led_display_alone_shows_the_pin_and_its_preview_does_not(switch_on):
    rig = to_offer(switch_on(LEDS, has_tv=False), holds=2)
    assert leds(rig) == "OWNER ALONE? HOLD FOR YOUR PIN GUESTS? JUST WAIT"
    assert PIN in leds(hold(rig))

    def previews(pin):
        frames, seconds = [], iter(range(100))
        matrix = Matrix(
            Panel(width=64),
            None,
            lambda _, image: frames.append(image.tobytes()),
            lambda: next(seconds),
            pin=lambda: pin,
        )
        for _ in range(20):
            matrix.show(rig.box.presenter.view)
        return frames

    assert previews(PIN) == previews(PIN[::-1]) != previews("")
    assert (step(hold(rig)), rig.box.checkups.led_pin) == (None, "")


def test_a_box_with_no_display_plays_and_has_its_check_once_it_gets_one(switch_on):
    rig = switch_on(has_tv=False).tap(0)
    assert (step(rig), rig.state["attract"]) == (None, False)
    television(rig)
    assert step(rig) == "buttons"


def test_a_television_that_comes_on_in_a_game_does_not_interrupt_it(switch_on):
    rig = hold(switch_on(has_tv=False).tap(0).tap(1))
    television(rig)
    assert (step(rig), bool(rig.game)) == (None, True)


def test_the_pin_is_not_spent_while_the_browser_restarts(switch_on):
    rig = to_offer(switch_on())
    rig.tv.close("crashed")
    assert (step(hold(rig)), has_owner(rig.data)) == ("pin", False)
    television(rig)
    hold(rig)
    assert has_seen_pin(television(rig))


def test_a_pin_from_the_settings_file_is_never_shown(switch_on):
    rig = hold(switch_on('[box]\nadmin_pin = "4321"').tap(0), times=3)
    assert (step(rig), rig.tv.last("pin"), has_owner(rig.data)) == (None, None, True)


@pytest.mark.parametrize("holds", [0, 4])
def test_a_host_who_logs_in_is_the_owner_and_can_run_it_again_without_the_pin(switch_on, holds):
    rig = hold(switch_on().tap(0), times=holds)
    rig.tv.heard.clear()
    Page(rig, host=True).say(type="watch", page="admin")
    assert (step(rig), has_owner(rig.data)) == (None, True)
    assert rig.request("POST /api/checkup", headers={}).status_code == 401
    rig.api("POST /api/checkup")
    assert rig.state["checkup"]["steps"] == ["buttons", "sound", "phone"]
    assert (step(hold(rig.tap(0), times=3)), has_seen_pin(rig.tv)) == (None, False)
    rig.api("POST /api/checkup")
    rig.api("DELETE /api/checkup")
    assert step(rig) is None


def test_a_game_ends_the_check_and_the_check_never_ends_a_game(switch_on):
    rig = hold(to_offer(switch_on(LEDS, has_tv=False), holds=2))
    rig.start()
    assert (step(rig), rig.box.checkups.led_pin) == (None, "")
    assert "put the game aside" in rig.request("POST /api/checkup").text
