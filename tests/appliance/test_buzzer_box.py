"""Buzzer on the whole box: it has all that the other games have."""

from engine.games import replay
from engine.values import HOST_RIGHT, HOST_WRONG, MILLISECOND
from hardware.display.pages import pages_of
from tests.support.disk import on_disk
from tests.support.virtual import Page


def begin(rig, **more):
    return rig.start(game="buzzer", points=10, penalty=5, **more)


def leds(rig):
    return [page.text for page in pages_of(rig.box.presenter.view, 8)]


def from_lobby(rig, mode_id, *buttons):
    for button in buttons:
        rig.tap(button)
    for _ in range(rig.state["lobby"]["mode_ids"].index(mode_id)):
        rig.tap(buttons[0])
    return rig.tap(buttons[0], ms=1600)


def test_a_host_runs_it_through_the_api(rig):
    begin(rig)
    assert (rig.game["phase"], rig.do("flip").game["phase"], rig.claim(0).game["claimant"]) == ("ready", "race", 0)
    assert (rig.do("wrong").claim(1).do("right").scores, rig.game["phase"]) == ([-5, 10], "ready")
    assert rig.do("worth", points=3).do("correct", side=0, points=1).scores == [-4, 10]
    assert rig.request("POST /api/commands", {"do": "correct", "side": 0}).status_code == 400


def test_it_starts_from_the_lobby_and_is_left_with_buttons_alone(rig):
    assert from_lobby(rig, "buzzer", 0, 4).claim(4).game["claimant"] == 1
    assert rig.until("race").wait(300).tap(0, ms=5100).game["phase"] == "over"
    assert rig.wait(3000).tap(4).game["title"] == "Buzzer"
    assert rig.tap(0, ms=5100).wait(3000).tap(0, ms=1600).game is None


def test_the_lobby_makes_teams_and_a_box_that_is_set_up_for_a_host_has_one(make_box):
    rig = from_lobby(make_box('[game]\njudge = "host"\nhints = true'), "buzzer.teams", 0, 1, 2, 3)
    rig.tap(HOST_RIGHT).claim(2).tap(HOST_WRONG).claim(3).tap(HOST_RIGHT)
    assert [(side["name"], side["score"]) for side in rig.game["sides"]] == [("Team 1", 0), ("Team 2", 1)]


def test_a_far_phone_a_key_and_a_wired_button_are_put_in_their_true_order(rig):
    phone, screen = rig.phone("Ann", delay=60 * MILLISECOND), Page(rig, local=True)
    begin(rig.wait(2500), players=["Ann", "Bo", "Cy"], buttons=[1000, 1, 2])
    rig.do("flip").wait(400)
    phone.touch()
    rig.wait(20).push(2, True).wait(20)
    screen.say(type="key", button=1, down=True)
    assert [(place["seat"], place["behind_us"]) for place in rig.wait(300).game["order"]] == [
        (0, 0),
        (2, 20_000),
        (1, 40_000),
    ]


def test_it_can_be_followed_on_leds_and_lamps(make_box):
    rig = make_box("[matrix]")
    begin(rig, players=["Zoë", "Bo"])
    seen = [(leds(rig), rig.game["lit"])]
    for step in (lambda: rig.do("flip"), lambda: rig.claim(0), lambda: rig.do("right"), lambda: rig.do("end")):
        seen.append((leds(step())[:2], rig.game["lit"]))
    assert seen == [
        (["WAIT"], []),
        (["GO!"], [0, 1]),
        (["ZOE"], [0]),
        (["ZOE 10", "BO 0"], []),
        (["ZOE", "WINS!"], [0]),
    ]


def test_a_restart_brings_back_the_scores_the_claim_and_who_is_out(make_box):
    rig = make_box()
    begin(rig, players=["Ann", "Bo", "Cy"])
    rig.do("worth", points=30).do("flip").claim(0).do("wrong").claim(1).close()
    rig = make_box()
    assert (rig.game["phase"], rig.scores, rig.do("resume").game["claimant"]) == ("paused", [-5, 0, 0], 1)
    assert rig.do("wrong").claim(0).game["claimant"] is None
    assert rig.claim(2).do("right").scores == [-5, -5, 30]
    assert rig.do("undo").do("undo").scores == [-5, 0, 0]


def test_history_has_its_story_photo_finish_and_scenario_and_a_backup_restores_it(rig):
    game = begin(rig)
    rig.do("flip").claim(1, ms=250).do("right").do("end")
    backup = rig.api("GET /api/backup")
    rig.api("DELETE /api/everything")
    rig.api("POST /api/restore", backup)
    [question] = rig.api(f"GET /api/games/{game}")["story"]["questions"]
    assert (question["winner"], question["attempts"][0]["race"]["reaction_us"]) == (1, 250_000)
    rig.api("POST /api/spotlight", {"game": game, "turn": 1})
    assert rig.state["spotlight"]["race"]["first"] == [1]
    scenario = rig.api(f"GET /api/games/{game}/scenario")
    assert scenario["races"] == [{"edges": [[1, 250_000, 1], [1, 290_000, 0]], "ruling": "right"}]
    assert replay(scenario) == {"won_by": [1], "scores": (0, 10), "finished": True, "winners": (1,)}


def test_a_class_plays_it_in_its_teams_and_a_deleted_pupil_leaves_no_trace(rig):
    pupils = [{"name": name, "team": "AB"[n % 2]} for n, name in enumerate(["Ann", "Bo", "Quentin", "Di"])]
    whole = rig.api("POST /api/classes", {"name": "4B", "pupils": pupils})
    rig.api("POST /api/game", {"game": "buzzer", "preset": "classroom", "class_id": whole["id"]})
    assert [side["score"] for side in rig.do("flip").claim(1).do("right").game["sides"]] == [0, 1]
    rig.api(f"DELETE /api/classes/{whole['id']}/pupils/{whole['pupils'][2]['id']}")
    rig.api("POST /api/game/put-aside")
    assert not on_disk(rig, "Quentin")
    assert rig.api(f"GET /api/classes/{whole['id']}/report")["games"] == []
