"""A class plays in teams on shared buttons, from the split to the report."""

import csv
import io
import zipfile
from collections import Counter

import pytest

from appliance.classroom.classes import Pupil, screen_names
from tests.support.disk import on_disk
from tests.support.table import number

NAMES = ["Ann Lee", "Bo Diaz", "=1+1", "Quentin Zed"]


def add_class(rig, names=NAMES, title="4B"):
    pupils = [{"name": name, "team": "AB"[place % 2]} for place, name in enumerate(names)]
    return rig.api("POST /api/classes", {"name": title, "pupils": pupils})


def begin(rig, whole, **more):
    return rig.api("POST /api/game", {"preset": "classroom", "class_id": whole["id"], "deck": [number(2)] * 6, **more})[
        "id"
    ]


def test_the_screen_shows_first_names_with_an_initial_only_where_needed():
    names = ["Ann Lee", "Ann Park", "Bo Diaz", "Sam Smith", "Sam Stone", "Eve Ng", "Eve Ng"]
    shown = screen_names([Pupil(0, name, name.split()[0]) for name in names])
    assert shown == ["Ann L.", "Ann P.", "Bo", "Sam 1", "Sam 2", "Eve 1", "Eve 2"]


def test_thirty_two_pupils_with_absences_make_even_teams_on_four_buttons(rig):
    whole = add_class(rig, [f"Pupil{n} X" for n in range(32)])
    pupils = [{**pupil, "absent": place < 3} for place, pupil in enumerate(whole["pupils"])]
    rig.api(f"PUT /api/classes/{whole['id']}", {"name": "4B", "pupils": pupils})
    rig.api(f"POST /api/classes/{whole['id']}/split", {"teams": 4})
    begin(rig, whole)
    assert sorted(Counter(player["button"] for player in rig.game["players"]).items()) in [
        [(button, 7 + (button == larger)) for button in range(4)] for larger in range(4)
    ]
    assert (rig.game["judge"], rig.until("race").game["demand"]) == ("host", {"starts": "t"})


def test_a_game_is_put_aside_and_finished_after_another_class_has_played(rig):
    first, second = add_class(rig), add_class(rig, ["Xi", "Yo"], "5C")
    game = begin(rig, first)
    rig.wins(1, "tiger").until("ready")
    begin(rig, second)
    rig.wins(0)
    pupils = [{**pupil, "absent": pupil["name"] == "=1+1"} for pupil in first["pupils"]]
    rig.api(f"PUT /api/classes/{first['id']}", {"name": "4B", "pupils": pupils})
    rig.api(f"POST /api/games/{game}/take-up")
    assert (rig.game["phase"], rig.scores, rig.game["used"]) == ("paused", [0, 1, 0, 0], ["tiger"])
    assert [side["up"] for side in rig.do("resume").game["sides"]] == [0, 3]


def test_a_stored_list_can_supply_the_cards_and_the_answers(rig):
    words = rig.api("POST /api/lists", {"name": "Week 1", "words": ["stamp", "tops"]})["id"]
    setup = {"players": ["A", "B"], "card_list": words, "only_list": "animals", "mix": {"number": 0}, "judge": "host"}
    assert "Only 2 words" in " ".join(rig.api("POST /api/game/check", setup)["warnings"])
    rig.api("POST /api/game", setup)
    game = rig.box.states.game
    assert {card.word for card in game.state.pile if card.kind == "word"} == {"stamp", "tops"}
    assert "tiger" in game.judge.only


@pytest.fixture
def taught(rig):
    whole = add_class(rig)
    for _ in range(2):
        begin(rig, whole)
        rig.claim(0, ms=600).do("wrong", words=["zoo"]).claim(1, ms=900).do("right", words=["tiger"])
        rig.wins(0, "=toe").do("end")
    return whole


def test_the_report_says_who_needs_help(rig, taught):
    report = rig.api(f"GET /api/classes/{taught['id']}/report")
    assert [list(line.values())[:7] for line in report["pupils"]] == [
        ["=1+1", 2, 2, 2, 0, 400, ""],
        ["Ann Lee", 2, 2, 0, 2, 600, "More wrong than right"],
        ["Bo Diaz", 2, 2, 2, 0, 900, ""],
        ["Quentin Zed", 2, 0, 0, 0, None, ""],
    ]
    assert [(line["label"], line["right"], line["wrong"]) for line in report["letters"] + report["kinds"]] == [
        ("T", 4, 2),
        ("Number", 4, 2),
    ]
    assert (len(report["games"]), report["words"][0]) == (2, ["tiger", "Bo Diaz", "right"])


def test_a_name_that_looks_like_a_formula_stays_text(rig, taught):
    download = f"GET /api/classes/{taught['id']}/report?format="
    cells = [cell for row in csv.reader(io.StringIO(rig.api(download + "csv").decode("utf-8-sig"))) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith("=")]
    book = zipfile.ZipFile(io.BytesIO(rig.api(download + "xlsx")))
    assert b"<t>=1+1</t>" in book.read("xl/sharedStrings.xml")
    assert not any(b"<f>" in book.read(name) for name in book.namelist())


def test_deleting_a_pupil_removes_them_from_every_stored_game(rig, taught):
    assert on_disk(rig, "Quentin")
    for pupil in taught["pupils"][1::2]:
        rig.api(f"DELETE /api/classes/{taught['id']}/pupils/{pupil['id']}")
    rig.api("POST /api/game/put-aside")
    assert not on_disk(rig, "Quentin")
    assert "Bo" not in str(rig.api("GET /api/games")) + str(rig.api(f"GET /api/classes/{taught['id']}/report"))
    assert [game["summary"]["scores"] for game in rig.api("GET /api/games")["games"]] == [[1, 1]] * 2


def test_deleting_a_class_leaves_nothing_of_it(rig, taught):
    rig.api(f"DELETE /api/classes/{taught['id']}")
    assert (on_disk(rig, "Ann"), rig.game, rig.api("GET /api/games")["games"]) == ([], None, [])


def test_a_lesson_sets_no_public_record_and_a_pupils_slap_starts_no_new_game(rig, taught):
    assert rig.wait(4000).tap(0).tap(0, ms=2000).game["phase"] == "over"
    rig.api("POST /api/game/put-aside")
    rig.store.wait()
    assert rig.state["today"] == []
