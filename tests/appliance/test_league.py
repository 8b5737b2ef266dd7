"""Streaks, awards, places and the evening's league."""

from appliance.box.league import EVENING_ENDS_SECONDS
from tests.support.party import names
from tests.support.table import number


def play(rig, *winners, **setup):
    rig.start(*[number()] * len(winners), players=["Ann", "Bo", "Cy"], **setup)
    for winner in winners:
        rig.wins(winner)
    return rig.until("over")


def table(rig):
    return [(row["name"], row["points"], row["wins"]) for row in rig.state["league"]]


def test_streaks_and_a_change_of_lead_are_told(rig):
    rig.start(*[number()] * 9)
    told = [(rig.wins(seat).game["news"]["new_leader"], rig.game["sides"][seat]["streak"]) for seat in (0, 1, 1, 1)]
    assert told == [(False, 1), (False, 1), (True, 2), (False, 3)]


def test_the_podium_has_the_best_comeback_and_the_longest_word(rig):
    rig.start(*[number()] * 5)
    for seat, word in zip((0, 0, 1, 1, 1), ("tea", "tarantula", "toe", "top", "tiger"), strict=True):
        rig.wins(seat, word)
    awards = [(award["kind"], award["name"], award["amount"]) for award in rig.until("over").game["awards"]]
    assert awards == [("comeback", "Bo", 2), ("word", "Ann", 9)]


def test_one_card_is_no_streak(rig):
    assert [record["kind"] for record in play(rig, 0).game["records"]] == ["fastest"]


def test_in_elimination_whoever_went_out_later_ranks_higher(rig):
    deck = [number(), number(), number(), {"kind": "slap", "back": "red"}]
    rig.start(*deck, players=["Ann", "Bo", "Cy"], variant="elimination", penalty_limit=2)
    for _ in deck:
        rig.wins(0)
    assert (rig.until("over").scores, rig.game["places"]) == ([0, 2, 3], [1, 3, 2])


def test_games_add_up_to_a_league_that_survives_a_restart(make_box):
    rig = play(play(make_box(), 0, 0, 1), 1)
    assert table(rig) == [("Bo", 5, 1), ("Ann", 4, 1), ("Cy", 2, 0)]
    rig.close()
    assert (table(back := make_box()), back.state["league_games"]) == (table(rig), 2)


def test_an_ending_that_is_undone_or_changed_counts_once(rig):
    assert table(play(rig, 0).do("give", seat=2).until("over"))[0] == ("Cy", 3, 1)
    rig.do("undo").do("undo").api("POST /api/game/put-aside")
    assert (table(rig), rig.state["league_games"]) == ([], 0)


def test_a_calm_game_does_not_count_and_the_host_can_start_afresh(make_box):
    rig = make_box()
    play(rig, 0, calm=True).api("POST /api/game/put-aside")
    assert table(rig) == []
    play(rig, 0).api("DELETE /api/league")
    rig.close()
    assert table(make_box()) == []


def test_the_next_evening_has_a_new_league(rig):
    play(rig, 0).api("POST /api/game/put-aside")
    assert [len(rig.wait(ms).box.league.leaders) for ms in (EVENING_ENDS_SECONDS * 1000 - 9000, 9000)] == [3, 0]


def test_a_phone_that_is_renamed_or_removed_is_so_in_the_league(rig):
    rig.phone("Ann"), rig.phone("Bo")
    play(rig, 2, buttons=[1000, 1001, 2])
    rig.api("PUT /api/phones/1000", {"name": "Annie"})
    rig.api("DELETE /api/phones/1001")
    assert ([name for name, _, _ in table(rig)], names(rig)) == (["Cy", "Annie"], ["Annie", "Removed", "Cy"])


def test_deleting_everything_deletes_the_league(rig):
    play(rig, 0).api("DELETE /api/everything")
    assert table(rig) == []
