"""The whole box from its buttons alone: lobby, podium, kiosk, faults and the wizard."""

import pytest

from engine.games import replay
from engine.values import HOST_RIGHT, HOST_WRONG, MILLISECOND
from hardware.fault import HardwareFault
from hardware.inputs.buttons import Batch
from tests.support.table import number, penguin
from tests.support.virtual import Page

KIOSK = "[box]\nkiosk = true"


def test_slap_to_sit_and_hold_to_start(rig):
    assert rig.tap(3, ms=1600).game is None
    rig.tap(1).tap(3, ms=1600)
    assert [(player["name"], player["button"]) for player in rig.game["players"]] == [("Waddle", 1), ("Nib", 3)]
    assert (rig.game["judge"], rig.game["left"]) == ("table", 100)


@pytest.mark.parametrize(
    ("slaps", "title"), list(enumerate(["Penguin Panic", "Teams", "Head to Head", "Elimination", "Panic"]))
)
def test_each_game_is_chosen_with_buttons_alone(rig, slaps, title):
    rig.tap(0).tap(1).tap(2).tap(2)
    for _ in range(slaps):
        rig.tap(0)
    assert rig.tap(1, ms=1600).game["title"] == title


def test_the_second_player_chooses_the_length_and_house_settings_apply(make_box):
    rig = make_box("[game]\nhints = true\nhandicap_ms = [0, 0, 150]")
    rig.tap(0).tap(2).tap(2).tap(0, ms=1600)
    assert (rig.game["left"], rig.game["players"][1]["handicap_ms"]) == (20, 150)
    assert rig.box.states.game.setup.hints


def test_one_person_gets_a_computer_to_play_panic_against(rig):
    for _ in range(5):
        rig.tap(0)
    assert [player["computer"] for player in rig.tap(0, ms=1600).game["players"]] == [None, "steady"]


def test_a_slap_at_the_podium_plays_again_and_a_hold_goes_to_the_lobby(rig):
    rig.start(penguin(), judge="table")
    assert rig.wins(1).until("over").tap(0).game["phase"] == "over"
    assert (rig.wait(3000).tap(0).game["left"], rig.scores) == (100, [0, 0])
    rig.api("POST /api/lobby", {"button": 4, "seated": True})
    assert (rig.do("end").wait(3100).tap(0, ms=1600).game, rig.box.states.lobby.seated) == (None, [0])


def test_no_two_games_are_the_same(rig):
    assert len({(rig.start(), rig.box.states.game.state.pile)[1] for _ in range(5)}) == 5


def test_the_hosts_wired_buttons_rule(rig):
    rig.start(number(), number())
    assert rig.claim(0).tap(HOST_WRONG).claim(1).tap(HOST_RIGHT).scores == [0, 1]


def test_only_the_boxs_own_screen_may_say_when_it_painted(rig):
    own, stranger = (Page(rig, local=local).say(type="watch", page="screen") for local in (True, False))
    rig.start(number())
    stage = rig.until("race").state["stage"]
    stranger.say(type="painted", stage=stage)
    rig.wait(120)
    own.say(type="painted", stage=stage)
    assert rig.wait(200).tap(0).game["race"]["reaction_us"] == 200_000
    assert stranger.last("invitation") is None
    assert own.last("invitation")["code"]


def test_keys_press_buttons_with_a_wider_dead_heat(rig):
    screen = Page(rig, local=True)
    rig.start(number())
    rig.until("race").wait(300)
    screen.say(type="key", button=1, down=True)
    rig.wait(5)
    screen.say(type="key", button=0, down=True)
    assert rig.wait(30).game["news"]["what"] == "heat"


def test_a_key_whose_down_and_up_arrive_together_is_a_press(rig):
    Page(rig, local=True).say(type="key", button=3, down=True).say(type="key", button=3, down=False)
    assert (rig.wait(50).box.states.lobby.seated, rig.box.arbiter.lines[3].health().down) == ([3], False)


@pytest.mark.parametrize("rest_ms", [0, 2, 10, 19])
def test_a_key_whose_up_and_next_down_arrive_together_is_another_press(rig, rest_ms):
    screen = Page(rig, local=True)
    for _ in range(20):
        screen.say(type="key", button=3, down=True)
        rig.wait(100)
        screen.say(type="key", button=3, down=False)
        rig.wait(rest_ms)
    assert rig.wait(50).box.arbiter.lines[3].health().presses == 20


def test_a_backlog_of_keys_is_cut_short_and_ends_with_the_key_up(rig):
    screen = Page(rig, local=True)
    for down in (True, False) * 50:
        screen.say(type="key", button=3, down=down)
    health = rig.wait(200).box.arbiter.lines[3].health()
    assert (health.presses, health.down, health.fault, rig.box.due()) == (4, False, None, None)


def test_nobody_presses_a_button_from_the_network_without_being_the_host(rig):
    assert "only the box's own screen" in Page(rig).say(type="key", button=0, down=True).closed
    assert "PIN" in Page(rig, local=True).say(type="watch", page="admin").closed
    Page(rig, host=True).say(type="key", button=4, down=True)
    assert rig.wait(50).box.states.lobby.seated == [4]


def test_the_letter_reaches_the_host_but_not_the_screen(rig):
    host, screen = Page(rig, host=True).say(type="watch", page="admin"), Page(rig, local=True)
    rig.start(number(2), number(77), seed=987654321)
    rig.claim(0)
    assert host.last("host")["game"]["demand"] == {"starts": "t"}
    assert [word[0] for word in host.last("host")["game"]["examples"]] == ["t"] * 5
    assert not any(secret in str(screen.heard) for secret in ("starts", "examples", "987654321", "'number': 77"))


def test_a_kiosk_goes_back_to_its_attract_loop_when_people_walk_away(make_box):
    rig = make_box(KIOSK)
    assert rig.state["attract"]
    assert rig.tap(0).tap(1, ms=1600).game["left"] == 20
    assert rig.wait(110_000).game
    assert rig.wait(15_000).state["attract"]


def test_a_kiosk_waits_for_a_host_and_shows_todays_records(make_box):
    rig = make_box(KIOSK)
    rig.start(number())
    assert rig.claim(1, ms=250).wait(600_000).game["phase"] == "answer"
    rig.do("right").wait(125_000).store.wait()
    assert rig.state["today"][0] == {"kind": "fastest", "name": "Bo", "amount": 250_000}


def test_quiet_hours_and_calm_mode_silence_the_box(rig):
    rig.api("POST /api/settings", {"volume": 30})
    assert rig.state["volume"] == 30
    rig.start(calm=True)
    assert rig.state["volume"] == 0
    rig.start()
    volumes = set()
    for hours in ("00:00-12:00", "12:00-00:00"):
        rig.api("POST /api/settings", {"quiet_hours": hours})
        volumes.add(rig.state["volume"])
    assert volumes == {0, 30}


def test_a_long_hold_of_both_host_buttons_shuts_down(make_box):
    asked = []
    rig = make_box(power_off=lambda: asked.append("off"))
    rig.tap(HOST_RIGHT, ms=6000).push(HOST_RIGHT, True).push(HOST_WRONG, True).wait(4900)
    assert asked == []
    rig.wait(200).api("POST /api/shutdown")
    assert asked == ["off", "off"]


def test_a_stuck_button_is_named_and_has_no_vote(rig):
    rig.push(2, True).push(3, True).wait(11_000)
    assert "Button 3 is stuck" in rig.box.runtime.faults.all["switch"]
    rig.start(number(), players=["A", "B", "C", "D"], judge="table")
    assert rig.claim(0).game["answer"]["needed"] == 1
    assert "switch" not in rig.push(2, False).push(3, False).wait(50).box.runtime.faults.all


def test_a_chattering_button_stays_set_aside_while_the_others_play_on(rig):
    rig.start(number(), number())
    for n in range(800):
        rig.push(1, n % 2 == 0).wait(10)
        assert n < 210 or "Button 2 is chattering" in rig.box.runtime.faults.all["switch"]
    assert rig.wins(0).scores == [1, 0]
    assert "switch" not in rig.wait(4000).box.runtime.faults.all


class Flaky:
    """Buttons whose chip can go away, or lose events."""

    gone = lost = False

    def __call__(self, wiring):
        self.read(0)
        return self

    def read(self, now):
        if self.gone:
            raise HardwareFault("The chip has gone.")
        lost, self.lost = self.lost, False
        return Batch([], lost)

    def pressed(self):
        return {0: False, 1: False}

    def close(self):
        pass


def test_a_chip_that_goes_away_pauses_the_game_and_is_found_again(make_box):
    rig = make_box(open_buttons=(chip := Flaky()))
    rig.start(number())
    chip.gone = True
    assert (rig.wait(5000).state["faults"], rig.game["paused_by"]) == (["The chip has gone."], "buttons")
    chip.gone = False
    assert rig.wait(2100).state["faults"] == []
    assert rig.tap(0, ms=1600).wins(0).scores == [1, 0]


def test_lost_events_rerun_the_race(make_box):
    rig = make_box(open_buttons=(chip := Flaky()))
    rig.start(number())
    rig.until("race").wait(300).push(0, True)
    chip.lost = True
    assert (rig.wait(50).game["phase"], rig.game["news"]["what"]) == ("ready", "rerun")


def test_an_idle_lobby_wants_no_waking(rig):
    assert rig.tap(0).wait(1000).box.due() is None


def test_a_downloaded_game_has_its_raw_edges_and_replays_to_the_same_result(rig):
    game = rig.start(penguin(), number(), penguin())
    rig.until("race").wait(300)
    for button, down in ((1, True), (1, False), (0, True), (1, True)):
        rig.push(button, down).wait(0.3)
    rig.wait(50).push(0, False).push(1, False).wins(0, "tiger").wins(1).until("over")
    scenario = rig.api(f"GET /api/games/{game}/scenario")
    assert scenario["races"][0]["edges"][:3] == [[1, 300_000, 1], [1, 300_300, 0], [0, 300_600, 1]]
    assert replay(scenario) == {"won_by": [1, 0, 1], "scores": (1, 4), "finished": True, "winners": (1,)}


def test_the_screen_shows_a_photo_finish_of_any_race(rig):
    game = rig.start(penguin(), number())
    rig.wins(1).until("race").api("POST /api/spotlight", {"game": game, "turn": 1})
    assert (rig.state["spotlight"]["race"]["first"], rig.game["phase"]) == ([1], "paused")
    assert rig.wait(16_000).state["spotlight"] is None


def test_the_wizard_finds_pins_and_a_normally_closed_switch(make_box):
    rig = make_box()
    opened = rig.box.inputs.open_buttons

    def with_pin_19_closed(wiring):
        buttons = opened(wiring)
        rig.pins.pin(19).drive_low()
        return buttons

    rig.box.inputs.open_buttons = with_pin_19_closed
    rig.api("POST /api/wizard", {"do": "start"})
    assert rig.state["prompt"] == "Slap the button for seat 1"
    rig.tap(4).tap(4).tap(19).api("POST /api/wizard", {"do": "skip"})
    rig.tap(13).api("POST /api/wizard", {"do": "skip"})
    rig.api("POST /api/wizard", {"do": "save"})
    rig.close()
    pins = make_box().box.settings.config.pins
    assert (pins.buttons, pins.right, pins.wrong, pins.normally_closed) == ((4, 19), 13, False, (19,))
    assert make_box("[pins]\nbuttons = [2, 3]").box.settings.config.pins.buttons == (2, 3)


def test_taps_in_a_row_all_count_and_are_not_taken_for_chatter_though_timers_run_late(rig):
    finished = []
    for n in range(80):
        rig.post(lambda n=n: rig.box.virtual_buttons.tap(0, 2 * MILLISECOND, lambda: finished.append(n)))
    for _ in range(800):
        rig.now += 11 * MILLISECOND
        rig.post(lambda: None)
    assert (finished, rig.box.arbiter.lines[0].health().presses) == (list(range(80)), 80)
