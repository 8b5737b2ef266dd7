"""What is on at the box: each transition, and that no hold or timer outlives its state."""

import pytest

from engine.values import HOST_RIGHT
from tests.support.table import number, penguin

KIOSK = "[box]\nkiosk = true"


def on(rig):
    return type(rig.box.states.state).__name__


def test_an_evening_at_a_kiosk_goes_through_every_state_but_the_wizard(make_box):
    rig = make_box(KIOSK)
    steps = [
        (lambda: rig, "Attract"),
        (lambda: rig.tap(HOST_RIGHT), "Attract"),
        (lambda: rig.tap(0), "InLobby"),
        (lambda: rig.tap(1, ms=1600), "Playing"),
        (lambda: rig.do("end"), "Podium"),
        (lambda: rig.do("undo"), "Playing"),
        (lambda: rig.do("end").wait(3000).tap(1), "Playing"),
        (lambda: rig.do("end").wait(3000).tap(1, ms=1600), "InLobby"),
        (lambda: rig.tap(0).wait(119_000), "InLobby"),
        (lambda: rig.wait(2000), "Attract"),
    ]
    assert [on(step()) for step, _ in steps] == [state for _, state in steps]


def test_when_two_hold_to_start_and_the_game_is_put_aside_no_other_starts_by_itself(rig):
    rig.tap(0).tap(1).push(0, True).wait(200).push(1, True).wait(1400).push(0, False).push(1, False).wait(5000)
    rig.api("POST /api/game/put-aside")
    assert (on(rig.wait(10_000)), rig.state["lobby"]["holding"]) == ("InLobby", None)


@pytest.mark.parametrize("interlude", ["game", "wizard"])
def test_a_hold_that_began_in_the_lobby_starts_nothing_after_the_host_has_been_there(rig, interlude):
    rig.tap(0).tap(1).push(0, True).wait(1000)
    if interlude == "game":
        rig.start()
        rig.api("POST /api/game/put-aside")
    else:
        rig.api("POST /api/wizard", {"do": "start"})
        rig.api("POST /api/wizard", {"do": "cancel"})
    assert on(rig.wait(5000)) == "InLobby"


def test_a_hold_at_the_podium_does_not_end_the_game_that_the_host_starts_meanwhile(rig):
    rig.start(penguin())
    rig.wins(0).until("over").wait(3000).push(0, True).wait(1000).start(number())
    assert on(rig.wait(3000)) == "Playing"


def test_the_podium_of_a_game_that_ran_out_by_itself_is_cleared_from_a_kiosk(make_box):
    rig = make_box(KIOSK)
    rig.start(*[number()] * 2, judge="table", tie_cards=1, clocks={"race": 3000})
    assert on(rig.wait(40_000)) == "Podium"
    assert on(rig.wait(120_000)) == "Attract"


def test_a_photo_finish_goes_with_its_game(rig):
    game = rig.start(penguin(), number())
    rig.wins(1).api("POST /api/spotlight", {"game": game, "turn": 1})
    rig.api("POST /api/game/put-aside")
    assert (rig.state["spotlight"], rig.wait(100).box.due()) == (None, None)


def test_a_game_that_cannot_start_says_why_once_and_leaves_the_lobby_working(make_box):
    rig = make_box("[game]\nstarter = 1")
    rig.tap(0).tap(0).tap(0).tap(0).tap(0, ms=1600)  # alone against the clock, so there is no seat 1
    assert (on(rig), "could not start" in rig.state["faults"][0]) == ("InLobby", True)
    assert (on(rig.tap(1).tap(1, ms=1600)), rig.state["faults"]) == ("Playing", [])


def test_the_wizard_leaves_phones_in_their_seats(rig):
    rig.tap(0).phone("Ann")
    rig.api("POST /api/wizard", {"do": "start"})
    assert (on(rig), rig.request("POST /api/game", {"players": ["A", "B"]}).status_code) == ("InWizard", 409)
    rig.api("POST /api/wizard", {"do": "cancel"})
    assert rig.box.states.lobby.seated == [1000]
