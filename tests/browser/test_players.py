"""The rows of New game: teams, their buttons, and what is kept for the lobby."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from appliance.storage.key_values import write_value
from appliance.storage.store import Store
from engine.game.characters import Characters
from tests.browser.pages import click, go_to
from tests.support.daemon import eventually


def new_game(visit, daemon, mode, rows):
    page = visit(daemon, "/admin", "phone")
    page.get_by_role("combobox", name="Game", exact=True).select_option(mode)
    for row in range(2, rows):
        click(page, "Add a player")
        expect(page.locator(".player")).to_have_count(row + 1)
    return page


def started(daemon, page):
    click(page, "Start game")
    return eventually(lambda: daemon.game)


@pytest.mark.parametrize("mode", ["buzzer.teams", "penguin.teams"])
def test_names_stay_with_their_teams_when_a_row_is_removed(daemon, visit, inspect, mode):
    page = new_game(visit, daemon, mode, rows=4)
    for row, name in enumerate(["Ants", "Bees", "Cats", "Dogs"]):
        page.get_by_label("Team", exact=True).nth(row).fill(str(row + 1))
        page.get_by_label(f"Name of team {row + 1}").fill(name)
    click(page, "Remove player 2")
    inspect(page, f"{mode}-form", "phone", "tv")
    assert [side["name"] for side in started(daemon, page)["sides"]] == ["Ants", "Cats", "Dogs"]


def test_a_players_team_and_the_starter_stay_when_a_row_above_is_removed(daemon, visit):
    page = new_game(visit, daemon, "penguin.teams", rows=4)
    page.get_by_text("More settings").click()
    page.get_by_label("Who turns the card").select_option("players")
    page.get_by_label("Who starts").select_option(index=2)
    click(page, "Remove player 1")
    for row, team in enumerate("212"):
        expect(page.get_by_label("Team", exact=True).nth(row)).to_have_value(team)
    assert started(daemon, page)["flipper"] == 1


def test_each_team_has_the_one_button_that_the_form_shows(daemon, visit, join):
    daemon.api("PUT /api/sim/usb/1", {"kind": "gamepad"})
    join(daemon, "Ann")
    page = new_game(visit, daemon, "buzzer.teams", rows=4)
    page.get_by_label("One button a team").check()
    plays_with = page.get_by_label("Plays with")
    plays_with.nth(2).select_option("1000")
    plays_with.nth(1).select_option("100")
    for row, button in enumerate(["1000", "100"] * 2):
        expect(plays_with.nth(row)).to_have_value(button)
    assert [player["button"] for player in started(daemon, page)["players"]] == [1000, 100] * 2


def test_typed_names_and_any_buttons_delay_are_kept_for_the_lobby(daemon, visit, join):
    daemon.api("PUT /api/sim/usb/1", {"kind": "gamepad"})
    join(daemon, "Ann")
    page = new_game(visit, daemon, "penguin.classic", rows=3)
    for row, (button, name) in enumerate([("100", "Uma"), ("2", "Wes"), ("1000", "Pho")]):
        page.get_by_label("Plays with").nth(row).select_option(button)
        page.get_by_label(f"Player {row + 1}", exact=True).fill(name)
        page.get_by_label("Delay, ms").nth(row).fill(str(100 + row))
    click(page, "Keep settings for the lobby")
    expect(page.locator("#toast")).to_contain_text("The lobby will use")
    for button in (2, 100):
        daemon.api("POST /api/lobby", {"button": button, "seated": True})
    daemon.api("POST /api/sim/usb/1/press", {"buttons": [0], "hold_ms": 1600})
    players = eventually(lambda: daemon.game)["players"]
    assert {player["name"]: player["handicap_ms"] for player in players} == {"Uma": 100, "Wes": 101, "Pho": 102}


def test_keeping_the_form_for_the_lobby_keeps_what_it_has_no_field_for(daemon, visit):
    daemon.api("POST /api/settings", {"game": {"practice": False, "longest_word": 9}})
    page = new_game(visit, daemon, "penguin.classic", rows=2)
    page.evaluate("() => { window.confirm = () => true; }")
    click(page, "Keep settings for the lobby")
    expect(page.locator("#toast")).to_contain_text("The lobby will use")
    kept = daemon.api("GET /api/settings")["game"]
    assert (kept["practice"], kept["longest_word"], kept["judge"]) == (False, 9, "table")


def test_a_row_takes_its_phones_name_and_does_not_start_once_that_has_gone(daemon, visit, join, inspect):
    join(daemon, "Ann")
    page = new_game(visit, daemon, "buzzer.teams", rows=2)
    page.get_by_label("Plays with").last.select_option("1000")
    expect(page.get_by_label("Player 2", exact=True)).to_have_value("Ann")
    daemon.api("DELETE /api/phones/1000")
    expect(page.get_by_label("Plays with").last.locator("option:checked")).to_have_text("Gone: choose")
    click(page, "Start game")
    expect(page.get_by_label("Plays with").last).to_be_focused()
    inspect(page, "row-gone", "phone", "panel")
    assert daemon.game is None


def test_the_next_round_can_take_the_players_of_the_game_on_the_table(daemon, visit, join):
    join(daemon, "Ann")
    page = new_game(visit, daemon, "buzzer", rows=2)
    daemon.api("POST /api/game", {"game": "buzzer", "judge": "host", "players": ["Uma", "Wes"], "buttons": [4, 2]})
    expect(page.get_by_role("heading", name="Now playing")).to_be_visible()
    click(page, "Use who is seated")
    for row, (name, button) in enumerate([("Uma", "4"), ("Wes", "2"), ("Ann", "1000")]):
        expect(page.get_by_label(f"Player {row + 1}", exact=True)).to_have_value(name)
        expect(page.get_by_label("Plays with").nth(row)).to_have_value(button)


def test_the_names_form_shows_a_nickname_and_replaces_it(make_daemon, visit, tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        write_value(store, "characters", Characters(names={0: "Fizz"}))
        store.wait()
    daemon = make_daemon()
    page = visit(daemon, "/admin")
    go_to(page, "Buttons")
    name = page.get_by_role("textbox", name="Button 1", exact=True)
    expect(name).to_have_value("Fizz")
    name.fill("Pip")
    click(page, "Save names")
    eventually(lambda: daemon.api("GET /api/state")["lobby"]["seats"][0]["name"] == "Pip")
