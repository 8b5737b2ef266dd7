"""A class from one lesson to the next: its names, its last lesson, and how a request seats it."""

import pytest

from tests.support.classes import NAMES, add_class, at, begin, shown
from tests.support.disk import on_disk

TWO_BUTTONS = "[pins]\nbuttons = [2, 3]"
CLUES = {"glacier": "a slow river of ice", "ice cream": "a cold pudding", "der Fuß": "the foot"}


def add_list(rig, name="Cold", clues=CLUES):
    return rig.api("POST /api/lists", {"name": name, "words": list(clues or CLUES), "clues": clues})["id"]


def refusal(rig, whole, **more):
    return rig.request("POST /api/game/check", {"class_id": whole["id"], **more}).json.get("error")


def from_the_lobby(rig):
    rig.api("POST /api/game/put-aside")
    for button in (0, 1):
        rig.api("POST /api/lobby", {"button": button, "seated": True})
    return rig.wait(1000).tap(0, ms=2000).box.states.game.setup


def test_a_class_with_no_teams_plays_everyone_alone(rig):
    whole = add_class(rig, teams=[None])
    rig.api(f"PATCH {at(whole, 1)}", {"absent": True})
    begin(rig, whole, variant="everyone", judge="typed")
    setup = rig.box.states.game.setup
    assert (setup.players, setup.teams, set(rig.box.states.game.buttons)) == (
        ("Ann", "Cy", "Di", "Ed", "Flo"),
        (),
        {None},
    )
    assert refusal(rig, whole, variant="everyone", in_teams=True) == "class_id: split 4B into teams first"


@pytest.mark.parametrize("judge", ["typed", "host"])
def test_devices_and_slates_are_not_limited_by_the_wired_buttons(make_box, judge):
    rig = make_box(TWO_BUTTONS)
    whole = add_class(rig, teams="ABC")
    assert "has 3 teams, but the box has 2 buttons" in refusal(rig, whole)
    assert [team["button"] for team in shown(rig)["teams"]] == [0, 1, None]
    begin(rig, whole, variant="everyone", judge=judge)
    assert rig.box.states.game.setup.team_names == ("A", "B", "C")
    begin(rig, whole, variant="everyone", judge=judge, in_teams=False)
    assert rig.box.states.game.setup.teams == ()


def test_on_buttons_a_class_plays_in_teams_whatever_variant_is_named(rig):
    begin(rig, whole := add_class(rig), variant="classic")
    assert rig.game["variant"] == "teams"
    assert refusal(rig, whole, in_teams=False) == "in_teams: on buttons, a class plays in teams"


def test_a_class_that_is_all_absent_is_told_so(rig):
    whole = add_class(rig, NAMES[:1])
    rig.api(f"PATCH {at(whole, 0)}", {"absent": True})
    assert "0 of 4B are here" in refusal(rig, whole, variant="everyone")
    assert "two pupils" in rig.request(f"POST {at(whole)}/split", {"teams": 2}).text


def test_a_stored_list_supplies_the_clues_and_names_the_lesson(rig):
    whole = add_class(rig)
    setup = {"class_id": whole["id"], "clue_list": add_list(rig), "length": 20}
    assert "3" in " ".join(rig.api("POST /api/game/check", setup)["warnings"])
    rig.api("POST /api/game", setup)
    assert rig.box.states.game.setup.clues == CLUES
    assert rig.api("GET /api/games")["games"][0]["summary"]["title"] == "Teams: Cold"
    assert "Bare has no clues" in refusal(rig, whole, clue_list=add_list(rig, "Bare", {}))


def test_each_class_remembers_its_last_lesson_through_a_restart_and_a_backup(make_box, rig):
    first, second = add_class(rig), add_class(rig, title="5C")
    begin(rig, second, length=5)
    begin(rig, first, calm=True, clocks={"race": 9000}, clues=CLUES, note="Ann is shy", seed=4)
    assert refusal(rig, first, length=7) is None
    backup = rig.api("GET /api/backup")
    rig.close()
    rig = make_box()
    lessons = [whole["last_lesson"] for whole in rig.api("GET /api/classes")["classes"]]
    settings = {"preset": "classroom", "class_id": first["id"], "calm": True, "clocks": {"race": 9000}}
    assert (lessons[0]["settings"], lessons[1]["settings"]["length"]) == (settings, 5)
    assert lessons[0]["number"] > lessons[1]["number"]
    rig.api("DELETE /api/everything")
    assert not on_disk(rig, f"lesson-{first['id']}")
    rig.api("POST /api/restore", backup)
    assert shown(rig)["last_lesson"] == lessons[0]
    rig.api(f"DELETE {at(first)}")
    assert (on_disk(rig, f"lesson-{first['id']}"), shown(rig)["last_lesson"]) == ([], lessons[1])


def test_a_new_name_reaches_the_lesson_and_the_earlier_games(rig):
    whole = add_class(rig)
    earlier = begin(rig, whole)
    rig.wins(0).do("end")
    begin(rig, whole)
    rig.api(f"PATCH {at(whole, 0)}", {"name": "Bo Lee"})
    assert [player["name"] for player in rig.game["players"]][:2] == ["Bo L.", "Bo D."]
    assert rig.api(f"GET /api/games/{earlier}")["players"][0] == "Bo L."
    assert {record["name"] for record in rig.api("GET /api/games")["records"]} == {"Bo L."}
    assert rig.store.notice is None


def test_the_lobby_keeps_a_word_list_and_plays_on_when_it_has_gone(rig):
    words = rig.api("POST /api/lists", {"name": "Week 1", "words": ["stamp", "tops"]})["id"]
    assert rig.request("POST /api/settings", {"game": {"card_list": words + 1}}).status_code == 404
    rig.api("POST /api/settings", {"game": {"card_list": words}})
    assert (from_the_lobby(rig).card_words, rig.api("GET /api/settings")["game"]) == (
        ("stamp", "tops"),
        {"card_list": words},
    )
    rig.api(f"DELETE /api/lists/{words}")
    assert from_the_lobby(rig).card_words == ()


def test_the_lobby_keeps_clues_and_deals_the_usual_cards_when_they_have_gone(rig):
    rig.api("POST /api/settings", {"game": {"clue_list": (cold := add_list(rig)), "mix": {"clue": 100}}})
    assert from_the_lobby(rig).clues == CLUES
    rig.api(f"DELETE /api/lists/{cold}")
    assert from_the_lobby(rig).mix.clue == 0
