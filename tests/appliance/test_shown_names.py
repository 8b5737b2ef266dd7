"""What a phone may be called, wherever the name could reach the shared screen."""

import json

import pytest

from tests.support.classes import add_class
from tests.support.party import KIOSK, names, unhosted
from tests.support.table import number

RUDE = "Shit Head"
UNFILTERED = "[game]\nfamily = false"


def shown(rig):
    return json.dumps(rig.state)


@pytest.mark.parametrize("config", ["", KIOSK])
def test_a_rude_name_is_refused_in_the_lobby_and_in_mid_game(make_box, config):
    rig = make_box(config)
    assert rig.phone(RUDE).last("refused")["why"] == "Please choose another name."
    assert unhosted(rig).phone(RUDE).last("refused")
    assert RUDE not in shown(rig)


def test_the_host_cannot_rename_a_phone_to_a_rude_name_or_a_double(rig):
    rig.phone("Ann"), rig.phone("Bo")
    for name, cause in ((RUDE, "family filter"), ("A\u200bnn", "already called"), ("\u3164", "blank")):
        assert cause in rig.request("PUT /api/phones/1001", {"name": name}).json["error"]


@pytest.mark.parametrize("double", ["Ann\u200b", "\u2060ann", "A\u00adnn", "\uff21nn", " Ann  "])
def test_what_only_looks_like_another_name_is_no_double(rig, double):
    rig.phone("Ann")
    assert "already has that name" in rig.phone(double).last("refused")["why"]


@pytest.mark.parametrize("blank", ["\u3164", "\u115f\u1160", "\u200b \u200d", "\u0301"])
def test_what_cannot_be_seen_is_no_name(rig, blank):
    assert "blank" in rig.phone(blank).last("refused")["why"]


def test_a_name_on_a_class_list_is_never_refused(rig):
    assert rig.phone("Shit").last("refused")
    add_class(rig, ["Shit Kumar", "Bo Diaz"])
    assert rig.phone("Shit").last("you")["name"] == "Shit"
    rig.start(number(), players=["Shit", "Bo"], buttons=[1000, 0], family=True)
    assert names(rig) == ["Shit", "Bo"]


def test_a_name_that_came_in_unfiltered_is_not_shown_in_a_family_game(make_box):
    rig = make_box(UNFILTERED)
    prank, ann = rig.phone(RUDE), rig.phone("Ann")
    assert RUDE in shown(rig)
    ann.heard.clear()
    rig.start(number(), players=[RUDE, "Ann"], buttons=[1000, 1001], family=True)
    assert (names(rig), prank.last("you")["name"]) == (["Penguin 1", "Ann"], "Penguin 1")
    assert RUDE not in json.dumps(ann.heard)


def test_nor_in_the_lobby_after_a_lesson(make_box):
    rig = make_box(UNFILTERED)
    rig.phone(RUDE)
    rig.api("POST /api/game", {"class_id": add_class(rig)["id"]})
    assert rig.phone("Big Shit").last("refused")
    rig.api("POST /api/game/put-aside")
    assert RUDE not in shown(rig)


def test_nor_in_the_league_the_records_or_a_stored_game_once_the_filter_is_on(make_box):
    rig = make_box(UNFILTERED)
    prank = rig.phone(RUDE)
    rig.wait(2500).start(number(), players=[RUDE, "Bo"], buttons=[1000, 0], family=False)
    rig.until("race").wait(400)
    prank.touch()
    rig.until("answer").do("right").until("over").store.wait()
    assert [row["name"] for row in (rig.state["league"][0], rig.wait(1).state["today"][0])] == [RUDE, RUDE]
    rig.post(rig.box.room.register.members.clear)  # as when a full room has made way for others
    rig.box.room.online.clear()
    rig.box.room.save()
    rig.close()
    back = make_box()
    back.store.wait()
    assert (names(back.wait(1)), RUDE in shown(back)) == (["Penguin 1", "Bo"], False)
