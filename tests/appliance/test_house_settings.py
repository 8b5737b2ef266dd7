"""What is kept for the lobby, and for a rematch, is what the next game has."""

import pytest

from appliance.box.setups import rematch_for, setup_for_box
from engine.game.teams import handicaps_by_seat


def test_a_delay_can_be_kept_for_any_button(rig):
    rig.api("POST /api/settings", {"game": {"handicap_ms": {"1": 40, "100": 150, "1000": 7}}})
    house = rig.api("GET /api/settings")["game"]
    assert handicaps_by_seat(house, [100, 0, 1, 1000, None]) == [150, 0, 40, 7, 0]


@pytest.mark.parametrize("delays", [{"first": 40}, {"01": 40}, {"1": -1}, [9000], 40])
def test_a_bad_delay_is_refused_by_name(rig, delays):
    reply = rig.request("POST /api/settings", {"game": {"handicap_ms": delays}})
    assert (reply.status_code, reply.json["error"].startswith("game.handicap_ms")) == (400, True)


@pytest.mark.parametrize("letters", ["sh", "-ing"])
def test_the_lobby_reads_letters_as_a_request_does(make_box, letters):
    rig = make_box(f'[game]\nletters = "{letters}"').tap(0).tap(1).tap(1, ms=1600)
    assert [len(rig.box.states.game.setup.asked_sounds()), rig.box.states.game.setup.letters] == [1, ""]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("PUT /api/settings/names/0", {"name": "Pip"}),
        ("PUT /api/settings/names/0", {"name": "Pip", "was": {"name": "Fizz"}}),
        ("POST /api/settings", {"names": ["Pip"]}),
    ],
)
def test_a_saved_name_replaces_that_buttons_nickname_and_no_other(rig, route, body):
    rig.box.characters.names.update({0: "Fizz", 1: "Bop"})
    rig.api(route, body)
    assert (rig.box.states.lobby.name_of(0), rig.api("GET /api/settings")["nicknames"]) == ("Pip", {"1": "Bop"})


def test_a_rematch_keeps_a_choice_that_is_the_default_of_other_games(rig):
    phonics = rig.api("GET /api/defaults")["phonics"][0]["id"]
    rig.start(variant="everyone", judge="typed", buttons=[0, 1], phonics=phonics, lower_case=False, clocks={})
    game = rig.box.states.game
    again = setup_for_box(rematch_for(game, [0, 1], rig.box.states.lobby, {}), rig.box.settings.config)
    assert (again.lower_case, again.clocks) == (False, game.setup.clocks)
