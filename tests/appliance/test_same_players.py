"""When the box is not sure that the same people are there, it asks: carry on, or a new game?"""

import pytest

from hardware.display.pages import pages_of
from tests.support.party import KIOSK, from_lobby, names, question, seated, takes, unhosted

pytestmark = pytest.mark.usefixtures("seeded_deals")


def with_a_league(rig):
    """Leaves it on the podium of a game that counted."""
    takes(unhosted(rig, players=4), 0).do("end")
    assert rig.state["league_games"] == 1
    return rig


def test_a_minute_after_a_group_left_a_slap_plays_nothing_and_a_new_game_has_nothing_of_theirs(make_box):
    rig = with_a_league(make_box(KIOSK)).wait(3100).tap(0)
    takes(rig, 1).wait(60_000)
    assert (question(rig), rig.game["phase"]) == ("Carry on", "paused")
    assert (question(rig.tap(0)), rig.scores) == ("New game", [0, 1, 0, 0])
    rig.tap(0, ms=1600)
    assert (rig.game, question(rig), seated(rig), rig.state["league"]) == (None, None, [0], [])
    assert rig.api("GET /api/games")["games"][0]["summary"]["finished"] is False


@pytest.mark.parametrize("game", ["penguin", "panic"])
@pytest.mark.parametrize("button", [0, 5])
def test_any_button_carries_on_and_is_not_dealt_in_for_it(rig, game, button):
    rig.start(game=game, judge="table")
    assert (question(rig.wait(44_000)), question(rig.wait(1100))) == (None, "Carry on")
    rig.tap(button, ms=7000)
    assert (question(rig), rig.game["paused_by"], names(rig), names(rig, "away")) == (None, None, ["Ann", "Bo"], [])


@pytest.mark.parametrize("slaps", [0, 1])
def test_a_friends_slap_does_not_change_what_a_hold_has_begun_to_choose(rig, slaps):
    unhosted(rig).wait(46_000)
    for _ in range(slaps):
        rig.tap(2)
    rig.push(2, True).wait(500).tap(0).wait(1100)
    assert (question(rig), rig.game is None) == (None, bool(slaps))


def test_a_hold_that_is_given_up_changes_nothing(rig):
    assert question(unhosted(rig).wait(46_000).tap(0, ms=900)) == "Carry on"


def test_an_old_podium_asks_before_it_plays_again(make_box):
    rig = with_a_league(make_box(KIOSK)).wait(60_000).tap(0).tap(0)
    assert (question(rig), rig.game["phase"]) == ("Carry on", "over")
    assert (rig.tap(0, ms=4000).game["phase"], rig.state["league_games"]) == ("over", 1)
    assert names(rig.tap(0)) == ["Ann", "Bo", "Cy", "Di"]


@pytest.mark.parametrize("is_over", [False, True])
def test_after_a_restart_it_asks_however_long_people_take(make_box, is_over):
    rig = takes(unhosted(make_box()), 1)
    (rig.do("end") if is_over else rig).close()
    rig = make_box()
    assert question(rig) == "Carry on"
    rig.wait(21_000).tap(5, ms=1600)
    assert (question(rig), rig.game["paused_by"], rig.scores) == (None, None, [0, 1])


@pytest.mark.parametrize(("slaps", "games"), [(0, 1), (1, 0)])
def test_a_kiosk_that_was_left_asks_whether_its_league_goes_on(make_box, slaps, games):
    rig = with_a_league(make_box(KIOSK)).wait(300_000)
    assert (rig.state["attract"], question(rig), question(rig.tap(2))) == (True, None, "Carry on")
    for _ in range(slaps):
        rig.tap(2)
    rig.tap(2, ms=4000)
    assert (rig.game, question(rig), seated(rig), rig.state["league_games"]) == (None, None, [2], games)


@pytest.mark.parametrize("friends", [[0], [0, 1]])
def test_those_who_slap_to_join_at_a_kiosk_do_not_change_the_answer(make_box, friends):
    rig = with_a_league(make_box(KIOSK)).wait(300_000).tap(2)
    for button in friends:
        rig.wait(5000).tap(button)
    assert (question(rig), rig.state["question"]["joined"]) == ("Carry on", 1 + len(friends))
    assert (rig.tap(0, ms=1600).state["lobby"]["choosers"], seated(rig)) == ([2, 0], [*friends, 2])


def test_so_does_a_lobby_in_which_the_old_group_is_still_seated(make_box):
    rig = with_a_league(make_box(KIOSK)).wait(3100).tap(0, ms=1600).tap(0).tap(1).wait(60_000)
    assert question(rig.tap(1, ms=1600)) == "Carry on"
    assert (seated(rig.tap(2).tap(2).tap(2, ms=1600)), rig.state["league"]) == ([1, 2], [])


def test_a_group_that_goes_from_the_podium_to_the_lobby_is_not_asked(make_box):
    rig = with_a_league(make_box(KIOSK)).wait(3100).tap(0, ms=1600).wait(10_000).tap(0)
    assert (question(rig), seated(rig), rig.state["league_games"]) == (None, [0], 1)


@pytest.mark.parametrize("game", ["penguin", "panic", "buzzer"])
def test_a_long_hold_of_a_free_button_makes_it_ask_whoever_else_is_slapping(rig, game):
    rig.start(game=game, judge="table")
    assert rig.push(2, True).wait(1600).tap(0).state["door"]["stopping"]
    assert (question(rig.wait(3500).push(2, False).wait(100)), names(rig)) == ("Carry on", ["Ann", "Bo"])


def test_a_long_hold_that_is_given_up_deals_nobody_in(rig):
    assert names(unhosted(rig).tap(5, ms=1800)) == names(unhosted(rig))


def test_whoever_holds_on_the_podium_keeps_their_seat_for_the_lobby(rig):
    assert seated(with_a_league(rig).wait(3100).tap(1, ms=1600)) == [1]


def test_a_buzzer_with_no_score_is_not_stopped_by_a_long_question(rig):
    rig.start(game="buzzer", judge="table")
    assert question(rig.wait(600_000)) is None


@pytest.mark.parametrize("is_hosted", [True, False])
def test_no_guest_is_asked_about_a_hosts_game_or_pause_for_half_an_hour(rig, is_hosted):
    rig.start() if is_hosted else unhosted(rig).do("pause")
    assert question(rig.tap(2, ms=6000).wait(29 * 60_000)) is None
    assert question(rig.wait(61_000)) == "Carry on"
    assert question(rig.do("resume").wait(44_000)) is None


@pytest.mark.parametrize(("judge", "is_paused"), [("host", True), ("table", False)])
def test_a_hosts_game_that_is_taken_up_waits_for_them_and_any_other_asks(rig, judge, is_paused):
    game = rig.start(game="buzzer", judge=judge)
    rig.api("POST /api/game/put-aside")
    rig.api(f"POST /api/games/{game}/take-up")
    assert (question(rig) is None, rig.tap(0, ms=1600).game["phase"] == "paused") == (is_paused, is_paused)


def test_a_lesson_is_never_asked_about(make_box):
    rig = make_box(KIOSK)
    whole = rig.api("POST /api/classes", {"name": "4B", "pupils": [{"name": "Ann Lee"}, {"name": "Bo Ray"}]})
    rig.api("POST /api/game", {"class_id": whole["id"], "variant": "everyone", "judge": "typed"})
    assert (question(rig.tap(5, ms=6000).wait(40 * 60_000)), rig.game is None) == (None, False)


def test_a_phone_answers_and_is_seated_for_the_new_game_but_one_left_on_the_table_is_not(rig):
    rig.phone("Old")
    from_lobby(rig, 0, 1).wait(46_000)
    new = rig.phone("New")
    for ms in (60, 1600):
        new.touch()
        rig.wait(ms)
        new.touch("up")
        rig.wait(300)
    assert (rig.game, seated(rig)) == (None, [1001])


def test_the_leds_ask_too(rig):
    def says():
        return " ".join(page.text for page in pages_of(rig.box.presenter.view, 8))

    unhosted(rig).wait(46_000)
    assert says() == "CARRY ON? HOLD FOR YES SLAP TO CHANGE"
    rig.tap(0).push(0, True).wait(100)
    assert says() == "NEW GAME?"
