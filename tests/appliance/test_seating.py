"""Latecomers, leavers, idle players, rematches and new groups."""

import pytest

from engine.games import replay
from engine.values import HOST_RIGHT
from tests.support.party import KIOSK, asked, from_lobby, names, seated, settled, takes, unhosted
from tests.support.table import number
from tests.support.virtual import Page

pytestmark = pytest.mark.usefixtures("seeded_deals")


def replays_alike(rig):
    game = rig.box.states.running
    result = replay(rig.api(f"GET /api/games/{game.id}/scenario"))
    return list(result["scores"]) == [side["score"] for side in rig.game["sides"]] and result["finished"] == (
        rig.game["phase"] == "over"
    )


def test_a_free_button_joins_for_the_next_card_and_not_this_one(rig):
    settled(asked(unhosted(rig).claim(0).tap(3)).tap(1, ms=600))
    assert (names(rig), names(rig, "playing")) == (["Ann", "Bo", "Nib"], ["Bo"])
    assert takes(takes(rig, 1), 3).scores == [0, 1, 1]
    assert replays_alike(rig)


def test_a_phone_that_joins_in_the_wait_plays_that_card_and_a_restart_keeps_it(make_box):
    rig = takes(unhosted(make_box(), handicap_ms=[0, 50]), 0)
    cy = rig.phone("Cy")
    rig.until("race").wait(900)
    cy.touch()
    settled(rig.wait(300)).close()
    assert (names(back := make_box()), back.scores) == (["Ann", "Bo", "Cy"], [1, 0, 1])


def test_a_hosts_game_takes_no_latecomers(rig):
    rig.start(number())
    rig.tap(2).phone("Di")
    assert names(rig.wins(0).until("over")) == ["Ann", "Bo"]


@pytest.mark.parametrize("setup", [{}, {"judge": "table", "flip": "host"}, {"game": "buzzer"}, {"game": "panic"}])
def test_the_scores_of_a_hosts_game_stay_until_the_host_moves_on(make_box, setup):
    rig = make_box(KIOSK)
    game = rig.start(**setup)
    rig.do("end").wait(3100).tap(0).tap(1, ms=6000).wait(20 * 60_000).tap(0)
    assert (rig.api("GET /api/games")["on_table"], rig.game["phase"], rig.state["again"]) == (game, "over", False)
    assert rig.do("undo").game["phase"] != "over"
    assert rig.do("end").tap(HOST_RIGHT, ms=1600).game is None


def test_the_podium_of_a_host_who_has_gone_can_be_cleared_after_half_an_hour(rig):
    rig.start()
    assert rig.do("end").wait(30 * 60_000).tap(0).game["phase"] == "over"
    assert rig.tap(0, ms=1600).game is None


def test_play_again_is_asked_only_when_it_works(rig):
    unhosted(rig)
    assert [rig.state["again"], rig.do("end").wait(2900).state["again"], rig.wait(200).state["again"]] == [
        False,
        False,
        True,
    ]


def test_a_latecomer_joins_the_smallest_team_and_takes_no_more_than_their_turn(rig):
    unhosted(rig, players=3, variant="teams", teams=[[0, 1], [2]])
    for card in range(6):
        takes(rig.tap(2), card % 2)
    ups = [rig.tap(3).until("race").game["sides"][1]["up"]]
    for _ in range(3):
        ups.append(takes(rig.tap(2).tap(3), rig.game["sides"][0]["up"]).game["sides"][1]["up"])
    assert (ups, replays_alike(rig)) == ([2, 3, 2, 3], True)


def test_a_latecomer_to_elimination_starts_level_with_the_worst_still_in(rig):
    takes(unhosted(rig, variant="elimination", penalty_limit=4), 0, cards=2)
    assert rig.tap(2).scores == [0, 2, 2]
    assert (takes(rig, 0, cards=4).until("over").scores, replays_alike(rig)) == ([0, 4, 4], True)


def test_a_latecomer_joins_the_buzzer_and_waits_for_the_next_game_of_panic(rig):
    rig.start(game="buzzer", judge="table")
    assert rig.until("race").tap(2).claim(2).game["claimant"] == 2
    assert rig.push(0, True).wait(2000).state["door"]["leaving"] is None
    rig.push(0, False)
    rig.start(game="panic", judge="table")
    assert [seat["name"] for seat in rig.tap(2).state["door"]["waiting"]] == ["Flip"]
    assert names(rig.do("end").wait(3100).tap(0)) == ["Ann", "Bo", "Flip"]


def test_a_long_hold_leaves_and_a_slap_comes_back_to_the_same_score(rig):
    takes(unhosted(rig, players=3), 2).push(2, True)
    assert rig.wait(1600).state["door"]["leaving"] == 2
    assert names(rig.wait(3500).push(2, False).wait(100), "away") == ["Cy"]
    assert (names(takes(rig, 0), "playing"), names(rig.tap(2), "away")) == (["Ann", "Bo"], [])
    assert (takes(rig, 2).scores, replays_alike(rig)) == ([1, 0, 2], True)


@pytest.mark.parametrize("game", ["penguin", "buzzer"])
def test_the_slap_with_which_a_phone_comes_back_claims_nothing(rig, game):
    cy = rig.phone("Cy")
    rig.wait(2500).start(game=game, judge="table", players=["Ann", "Bo", "Cy"], buttons=[0, 1, 1000])
    rig.until("race").wait(900)
    cy.say(type="leave")
    rig.until("race").wait(900)
    cy.touch()
    rig.wait(80)
    cy.touch("up")
    assert (rig.wait(300).game["claimant"], names(rig, "away")) == (None, [])
    assert 1000 in rig.box.states.state.seating.present


def test_holding_on_after_an_objection_is_not_leaving(rig):
    assert names(asked(unhosted(rig).claim(0)).tap(1, ms=7000), "away") == []


def test_the_last_one_in_wins_elimination_when_the_other_has_left(rig):
    takes(unhosted(rig, players=3, variant="elimination", penalty_limit=1), 1).phone("Di").say(type="leave")
    takes(rig, 2).until("over")
    assert (rig.game["winners"], replays_alike(rig)) == ([2], True)


def test_the_box_plays_the_cards_of_someone_who_leaves_panic(rig):
    rig.start(game="panic", judge="table")
    assert rig.tap(1, ms=5100).game["players"][1]["computer"] == "slow"
    assert rig.tap(1).game["players"][1]["computer"] is None


def test_someone_who_is_always_beaten_to_the_slap_stays_in_their_teams_order(rig):
    unhosted(rig, players=4, variant="teams", teams=[[0], [1, 2, 3]])
    assert [player.get("waits", 0) for player in rig.game["players"]] == [0, 0, 1, 2]
    ups = [takes(rig.wait(600), 0).wait(100).tap(1).tap(2).game["sides"][1]["up"] for _ in range(12)]
    assert (ups, names(rig, "away")) == ([2, 3, 1] * 4, [])


def test_a_result_shows_who_played_its_card(rig):
    rig.start(number(), number(), players=list("ABCD"), variant="teams", teams=[[0, 1], [2, 3]])
    assert (names(rig.wins(0), "playing"), [side["up"] for side in rig.game["sides"]]) == (["A", "C"], [0, 2])
    assert names(rig.until("ready"), "playing") == ["B", "D"]


def next_game(rig):
    return [seat["name"] for seat in rig.state["door"]["waiting"]]


def test_a_rematch_deals_in_those_whom_the_podium_names(rig):
    ed, flo = rig.phone("Ed"), rig.phone("Flo")
    unhosted(rig, players=6, buttons=[0, 1, 2, 3, 1000, 1001]).tap(3, ms=5100).do("end").wait(3100)
    assert next_game(rig) == ["Ann", "Bo", "Cy", "Ed", "Flo"]
    ed.say(type="leave")
    flo.close("locked")
    assert next_game(rig) == ["Ann", "Bo", "Cy"]
    assert names(rig.tap(0)) == ["Ann", "Bo", "Cy"]


def test_a_phone_that_left_the_lobby_is_told_that_it_is_out_until_it_taps(rig):
    ann = rig.phone("Ann").say(type="leave")
    rig.start(game="panic", judge="table", players=["Bo", "Cy"])
    assert ann.last("you")["unseated"]
    ann.touch()
    ann.touch("up")
    rig.wait(300)
    assert "unseated" not in ann.last("you")
    assert names(rig.do("end").wait(3100).tap(0)) == ["Bo", "Cy", "Ann"]


def test_the_one_who_is_left_gets_robots_for_a_rematch(rig):
    bo = rig.phone("Bo")
    from_lobby(rig, 0).do("end")
    bo.say(type="leave")
    assert names(rig.wait(3100).tap(0)) == ["Pip", "Rusty", "Clunk"]


def test_a_removed_phone_is_gone_at_once_and_the_rest_play_again(rig):
    rig.phone("Rude")
    from_lobby(rig, 0, 1).api("DELETE /api/phones/1000")
    assert "Rude" not in str(rig.state)
    assert (names(rig.do("end").wait(3100).tap(0)), rig.state["faults"]) == (["Pip", "Waddle"], [])


@pytest.mark.parametrize("is_over", [False, True])
def test_when_the_host_removes_the_leader_the_best_of_the_rest_wins_the_game_and_the_league(rig, is_over):
    cy = rig.phone("Cy")
    takes(unhosted(rig, players=3, buttons=[0, 1, 1000]), 1)
    for _ in range(2):
        rig.until("race").wait(900)
        cy.touch(), cy.touch("up")
        settled(rig.wait(300))
    assert rig.scores == [0, 1, 2]
    (rig.do("end") if is_over else rig).api("DELETE /api/phones/1000")
    game = (rig if is_over else rig.do("end")).game
    assert (game["winners"], [(row["name"], row["wins"]) for row in rig.state["league"]]) == (
        [1],
        [("Bo", 1), ("Ann", 0)],
    )


def test_a_locked_phone_is_not_dealt_in_but_its_seat_and_name_wait_for_it_a_while(rig):
    ann, bo = rig.phone("Ann"), rig.phone("Bo")
    ann.close("locked")
    assert "already has that name" in rig.phone("ann").last("refused")["why"]
    assert names(rig.tap(0, ms=1600)) == ["Pip", "Bo"]
    assert Page(rig).say(type="rejoin", token=ann.last("welcome")["token"]).last("you")["button"] == 1000
    assert names(rig) == ["Pip", "Bo", "Ann"]
    rig.api("POST /api/game/put-aside")
    bo.close("gone home")
    assert seated(rig.wait(301_000)) == [0, 1000]


def test_a_phone_that_left_is_not_seated_by_reconnecting_even_after_a_restart(make_box):
    ann = (rig := make_box()).phone("Ann").say(type="leave")
    rig.close()
    rig = make_box()
    back = Page(rig).say(type="rejoin", token=ann.last("welcome")["token"])
    assert seated(rig) == []
    back.touch()
    assert seated(rig.wait(100)) == [1000]


def test_the_host_hands_a_seat_to_another_phone(rig):
    old = rig.phone("Ann")
    rig.start(buttons=[1000, 1])
    rig.api("POST /api/room", {"locked": True})
    rig.api("POST /api/phones/1000/hand-over")
    assert (rig.phone(" ann").last("you")["button"], bool(rig.phone("Ann").last("refused"))) == (1000, True)
    assert Page(rig).say(type="rejoin", token=old.last("welcome")["token"]).last("refused")


@pytest.mark.parametrize("name", ["ANN", "Cy"])
def test_the_host_cannot_give_a_phone_a_name_that_is_taken(rig, name):
    rig.phone("Ann"), rig.phone("Bo")
    rig.start(players=["Cy", "Bo"], buttons=[0, 1001])
    assert "already called" in rig.request("PUT /api/phones/1001", {"name": name}).text


@pytest.mark.parametrize(
    "name", ["Pip", "rocky", "Rusty", "ZAP", "Robot", "Removed", "Biscuit", "nobody", "Pupil 3", "Team 12"]
)
def test_a_phone_cannot_have_a_name_that_the_box_gives(rig, name):
    rig.tap(1).tap(1, ms=900).phone("Ann")  # button 2 is now Biscuit
    assert "The box uses that name itself" in rig.phone(name).last("refused")["why"]
    assert f"the box uses {name} itself" in rig.request("PUT /api/phones/1000", {"name": name}).text


@pytest.mark.parametrize("name", ["Pupil", "Team Ann", "Ann 3"])
def test_a_name_may_be_near_one_that_the_box_gives(rig, name):
    assert rig.phone(name).last("you")["name"] == name


def test_a_touchscreen_can_give_up_a_seat_and_a_phone_cannot_do_it_for_them(rig):
    rig.phone("Ann")
    rig.tap(0).tap(1).box.room.online[1000].peer.say(type="choose", unseat=0)
    Page(rig, local=True).say(type="watch", page="screen").say(type="choose", unseat=1)
    assert seated(rig) == [0, 1000]


def test_a_wizard_that_the_host_has_left_closes(rig):
    rig.api("POST /api/wizard", {"do": "start"})
    assert seated(rig.wait(601_000).tap(0)) == [0]


def test_one_person_leaving_does_not_end_the_game_of_others_who_are_only_stumped(rig):
    cy = rig.phone("Cy")
    unhosted(rig, players=4, buttons=[0, 1, 1000, 3]).wait(30_000)
    cy.say(type="leave")
    assert names(rig.tap(3, ms=5500), "away") == ["Cy", "Di"]
    assert rig.tap(0, ms=5100).tap(1, ms=5100).game is None


def test_a_hold_that_skips_the_practice_or_ends_a_pause_is_not_leaving(make_box):
    rig = from_lobby(make_box(), 0, 1, skips=False).wait(2000)
    assert names(rig.tap(0, ms=7000), "away") == []
    rig.close()
    assert names(make_box().tap(0, ms=7000), "away") == []


def test_those_who_forfeit_elimination_share_a_place(rig):
    phones = rig.phone("Bo"), rig.phone("Cy")
    takes(unhosted(rig, players=3, variant="elimination", buttons=[0, 1000, 1001]), 0)
    for phone in phones:
        phone.say(type="leave")
    assert rig.until("over").game["places"] == [1, 2, 2]


def test_a_hold_that_begins_before_the_podium_asks_for_one_counts_from_then(rig):
    assert unhosted(rig).do("end").tap(0, ms=4000).game["phase"] == "over"
    assert unhosted(rig).do("end").tap(0, ms=4600).game is None
