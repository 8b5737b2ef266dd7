"""Pupils arrive, leave and change teams while their lesson is on, or while it is put aside."""

from random import Random

import msgspec
import pytest

from engine.games import replay
from tests.support.classes import add_class, at, begin, shown
from tests.support.disk import on_disk, snapshot
from tests.support.table import number

WAYS = {
    "teams": {},
    "buzzer": {"game": "buzzer"},
    "devices": {"variant": "everyone", "judge": "typed"},
    "slates": {"variant": "everyone", "judge": "host"},
}
every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
on_buttons = pytest.mark.parametrize("way", [WAYS["teams"], WAYS["buzzer"]], ids=["teams", "buzzer"])


def teams(rig):
    return {team["name"]: " ".join(team["members"]) for team in shown(rig)["on_table"]["teams"]}


def buttons(rig):
    return {team["name"]: team["button"] for team in shown(rig)["on_table"]["teams"]}


def points(rig):
    summary = rig.box.states.game.summary()
    return {name: score for name, score in zip(summary.sides, summary.scores, strict=True) if score}


def wins(rig, button):
    if rig.game["phase"] == "paused":
        rig.do("resume")
    if rig.game["game"] == "buzzer":
        rig.do("flip")
    rig.wins(button)


def change(rig, whole, place, **changes):
    rig.api(f"PATCH {at(whole, place)}", changes)


@every_way
def test_pupils_come_back_arrive_leave_and_move_and_a_restart_keeps_it(make_box, rig, way):
    whole = add_class(rig)
    change(rig, whole, 0, absent=True)
    begin(rig, whole, **way)
    change(rig, whole, 0, absent=False)
    change(rig, whole, 1, absent=True)
    change(rig, whole, 2, team="B")
    rig.api(f"POST {at(whole)}/pupils", {"name": "Gus Orr"})
    assert teams(rig) == {"A": "Ed Ann Gus", "B": "Cy Di Flo"}
    rig.close()
    rig = make_box()
    assert teams(rig) == {"A": "Ed Ann Gus", "B": "Cy Di Flo"}
    assert [player["name"] for player in rig.game["players"]] == ["Bo", "Cy", "Di", "Ed", "Flo", "Ann", "Gus"]


@every_way
def test_those_who_are_back_or_new_play_when_the_lesson_is_taken_up(rig, way):
    whole = add_class(rig)
    change(rig, whole, 0, absent=True)
    game = begin(rig, whole, **way)
    rig.api("POST /api/game/put-aside")
    change(rig, whole, 0, absent=False)
    rig.api(f"POST {at(whole)}/pupils", {"name": "Gus Orr", "team": "B"})
    rig.api(f"POST /api/games/{game}/take-up")
    assert teams(rig) == {"A": "Cy Ed Ann", "B": "Bo Di Flo Gus"}


def test_a_latecomer_gets_a_turn_and_a_line_in_the_report(rig):
    whole = add_class(rig, ["Ann Lee", "Bo Diaz"])
    game = begin(rig, whole)
    wins(rig, 0)
    rig.api(f"POST {at(whole)}/pupils", {"name": "Gus Orr", "team": "A"})
    wins(rig, 0), wins(rig, 0)
    assert rig.scores == [2, 0, 1]
    assert "Gus Orr" in str(rig.api(f"GET /api/games/{game}/report"))


def test_a_pupil_who_is_marked_absent_is_at_once_no_longer_up(rig):
    whole = add_class(rig)
    begin(rig, whole)
    wins(rig, 0)
    for phase, place in (("result", 2), ("race", 3)):
        rig.until(phase)
        change(rig, whole, place, absent=True)
        assert place not in [side["up"] for side in rig.game["sides"]]
    assert [side["up"] for side in rig.game["sides"]] == [4, 5]


@on_buttons
def test_a_team_keeps_its_button_while_another_is_away_and_one_that_comes_late_gets_a_free_one(rig, way):
    whole = add_class(rig, teams="ABCDAA")
    change(rig, whole, 1, absent=True)
    begin(rig, whole, **way)
    assert buttons(rig) == {"A": 0, "C": 1, "D": 2}
    change(rig, whole, 2, absent=True)
    change(rig, whole, 1, absent=False)
    assert buttons(rig) == {"A": 0, "D": 2, "B": 3}
    wins(rig, 3), wins(rig, 2)
    assert points(rig) == {"B": 1, "D": 1}


@on_buttons
def test_points_stay_with_the_team_that_won_them_and_the_game_replays(rig, way):
    whole = add_class(rig)
    game = begin(rig, whole, **way)
    wins(rig, 0)
    change(rig, whole, 0, team="B")
    wins(rig, 1), wins(rig, 1)
    assert points(rig) == {"A": 1, "B": 2}
    assert rig.box.states.game.buttons[0] == 1
    assert list(msgspec.to_builtins(replay(rig.api(f"GET /api/games/{game}/scenario")))["scores"]) == [1, 2]


@on_buttons
def test_a_new_split_takes_over_the_buttons_and_scores_and_cannot_outnumber_the_buttons(make_box, way):
    rig = make_box("[pins]\nbuttons = [2, 3, 4]")
    whole = add_class(rig)
    begin(rig, whole, **way)
    wins(rig, 1)
    assert "the box has 3" in rig.request(f"POST {at(whole)}/split", {"teams": 4}).text
    rig.api(f"POST {at(whole)}/split", {"teams": 3})
    assert (buttons(rig), points(rig)) == ({"Emperors": 0, "Kings": 1, "Rockhoppers": 2}, {"Kings": 1})
    rig.api(f"POST {at(whole)}/split", {"teams": 2})
    assert buttons(rig) == {"Emperors": 0, "Rockhoppers": 2}
    wins(rig, 2)
    assert points(rig) == {"Kings": 1, "Rockhoppers": 1}


def test_a_pupil_whose_team_has_no_button_plays_for_another(make_box):
    rig = make_box("[pins]\nbuttons = [2, 3]")
    whole = add_class(rig, teams="ABAABC")
    change(rig, whole, 5, absent=True)
    begin(rig, whole)
    change(rig, whole, 5, absent=False)
    assert teams(rig) == {"A": "Ann Cy Di", "B": "Bo Ed Flo"}


@every_way
@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_each_who_is_here_is_in_one_team_also_after_a_restart(make_box, monkeypatch, way, seed):
    monkeypatch.setattr("appliance.actions.classes.Random", lambda: Random(seed))
    chance, rig = Random(seed), make_box("[pins]\nbuttons = [2, 3, 4]")
    begin(rig, whole := add_class(rig), **way)
    for step in range(25):
        pupil = at(whole := shown(rig), chance.randrange(len(whole["pupils"])))
        edits = [
            (f"PATCH {pupil}", {"absent": chance.random() < 0.6}),
            (f"PATCH {pupil}", {"team": chance.choice(["A", "B", "Z", f"T{step}", None])}),
            (f"POST {at(whole)}/pupils", {"name": f"New{step}", "team": chance.choice(["A", "Y", None])}),
            (f"POST {at(whole)}/split", {"teams": chance.randint(2, 4)}),
            *[(f"DELETE {pupil}", None)] * (len(whole["pupils"]) > 3),
        ]
        assert rig.request(*chance.choice(edits)).status_code in (200, 400, 409)
        rig.wait(1500)
        here = [pupil["first"] for pupil in shown(rig)["pupils"] if not pupil["absent"]]
        assert sorted(" ".join(teams(rig).values()).split()) == sorted(here)
        if not way.get("variant"):
            assert len(set(buttons(rig).values()) & {0, 1, 2}) == len(teams(rig))
    before = teams(rig), buttons(rig), points(rig)
    rig.close()
    rig = make_box("[pins]\nbuttons = [2, 3, 4]")
    assert ((teams(rig), buttons(rig), points(rig)), rig.state["faults"]) == (before, [])


def test_a_deleted_pupils_words_leave_the_stored_games_and_the_running_one(make_box, rig):
    whole = add_class(rig)
    for wrong, right in (("zzqmiss", "tiddlywink"), ("zzqslip", "tambourine")):
        game = begin(rig, whole)
        rig.claim(0).do("wrong", words=[wrong]).claim(1).do("right", words=[right]).wins(0, "teapot")
    assert on_disk(snapshot(rig), "zzqmiss")
    for place in (0, 1):
        rig.api(f"DELETE {at(whole, place)}")
    host_page = str(rig.api(f"GET /api/games/{game}")) + str(rig.state)
    wins(rig, 0)
    rig.api("POST /api/game/put-aside")
    for trace in ("zzq", "tiddlywink", "tambourine", "Ann", "Diaz"):
        assert (on_disk(rig, trace), trace in host_page) == ([], False), trace
    assert "teapot" in str(rig.api(f"GET /api/games/{game}"))
    assert [one["summary"]["scores"] for one in rig.api("GET /api/games")["games"]] == [[2, 1], [1, 1]]
    assert rig.store.notice is None


def test_a_deleted_pupils_typed_answers_and_their_phones_name_go_too(make_box, rig):
    whole = add_class(rig, teams=[None])
    for typed in ("zzqfirst", "zzqsecond"):
        game = begin(rig, whole, variant="everyone")
        if typed == "zzqfirst":
            ann, bo = rig.phone("Ann"), rig.phone("Bo")
        rig.wait(2000).do("flip").until("race").wait(400)
        ann.touch("typed", words=[typed]), bo.touch("typed", words=["teapot"])
        rig.wait(1500)
        ann.touch("typed", words=["tambourine"])
        rig.until("result")
    rig.do("flip").until("race").wait(400)
    ann.touch("typed", words=["tzzq"])
    rig.wait(500).do("reveal").do("accept", words=["tzzq"], card=1).do("flip").until("race").wait(400)
    ann.touch("typed", words=["zzqnow"])
    rig.wait(500)
    assert on_disk(snapshot(rig), "zzqfirst")
    rig.api(f"DELETE {at(whole, 0)}")
    rig.wait(2000).store.wait()
    seen = (
        str(rig.state)
        + str(ann.last("you"))
        + str(rig.box.states.game.host_view())
        + str(rig.api(f"GET /api/games/{game}"))
    )
    for trace in ("zzq", "tambourine", "Ann"):
        assert (on_disk(rig, trace), trace in seen) == ([], False), trace
    scores = rig.scores
    rig.close()
    rig = make_box()
    assert (rig.scores, scores[:2], "teapot" in str(rig.api(f"GET /api/games/{game}"))) == (scores, [3, 2], True)


def test_a_pupil_who_is_added_or_renamed_picks_and_scores_under_that_name(rig):
    whole = add_class(rig)
    begin(rig, whole, variant="everyone")
    bo = rig.phone("Bo")
    rig.wait(2000).do("flip").until("race")
    rig.api(f"POST {at(whole)}/pupils", {"name": "Gus Orr", "team": "B"})
    change(rig, whole, 1, name="Bob Diaz", team="A")
    gus = rig.phone("Gus")
    rig.wait(2000)
    bo.touch("typed", words=["teapot"])
    rig.wait(300)
    gus.touch("typed", words=["tiger"])
    rig.until("result")
    assert (points(rig), bo.last("you")["name"]) == ({"A": 2, "B": 1}, "Bob")


def test_when_the_ending_is_undone_the_lesson_has_the_class_as_it_is_by_then(rig):
    whole = add_class(rig)
    begin(rig, whole, deck=[number(2)])
    rig.wins(0).until("over")
    change(rig, whole, 1, absent=True)
    rig.api(f"POST {at(whole)}/pupils", {"name": "Gus Orr", "team": "B"})
    rig.do("undo")
    assert (teams(rig)["B"], rig.game["sides"][1]["up"]) == ("Di Flo Gus", 3)


def test_a_latecomer_joins_a_lesson_that_has_a_setting_for_each_seat(rig):
    whole = add_class(rig)
    begin(rig, whole, handicap_ms=[50] * 6, computers=[None] * 6)
    rig.api(f"POST {at(whole)}/pupils", {"name": "Gus Orr", "team": "B"})
    assert (rig.box.states.game.setup.handicap_ms[5:], rig.game["players"][6]["button"]) == ((50, 0), 1)
