"""Answers that the table or the voice judge does not take on trust, and who is passed over."""

import pytest

from engine.games import replay, scenario_of
from engine.words.hearing import Speech, rule_on_speech
from tests.support.speech import clearly
from tests.support.table import Table, number, penguin

THREE = ("Ann", "Bo", "Cy")


def table_of(*deck, **settings):
    return Table(*(deck or [number()] * 6), **{"judge": "table", **settings})


def replays_alike(table):
    return list(replay(scenario_of(table.game))["won_by"]) == [play.settled.winner for play in table.standing.plays]


@pytest.mark.parametrize("objections", ["any", "half"])
@pytest.mark.parametrize("variant", ["classic", "head-to-head", "elimination"])
def test_with_two_players_a_disputed_card_goes_to_nobody_with_no_ballot(variant, objections):
    table = table_of(variant=variant, objections=objections).slap("Ann").hold(("Bo", 2100, 550))
    assert (table.view.phase, table.view.news.what, table.scores) == ("result", "disputed", {"Ann": 0, "Bo": 0})
    assert replays_alike(table.slap("Bo").until("result"))


def test_with_two_teams_the_objectors_team_votes_and_cannot_win_the_card():
    table = table_of(players="ABCD", variant="teams", teams=[[0, 1], [2, 3]])
    table.slap("A").hold(("C", 2100, 550), ("D", 3000, 50)).until("result")
    table.slap("B").hold(("C", 2100, 550)).until("result")
    assert (list(table.scores.values()), table.view.news.what, replays_alike(table)) == ([1, 0], "disputed", True)


def test_the_host_can_take_a_dispute_back():
    table = table_of().slap("Ann").hold(("Bo", 2100, 550)).host("undo").host("right")
    assert table.scores == {"Ann": 1, "Bo": 0}


def test_whoever_is_outvoted_starts_their_next_race_two_seconds_late():
    table = table_of(players=THREE).slap("Ann").hold(("Bo", 2100, 550), ("Cy", 3000, 50)).until("ready")
    assert table.named("outvoted") == ["Bo"]
    assert (table.slap("Bo", 1900).claimant, table.wait(100).named("outvoted")) == (None, [])
    assert table.hold(("Bo", 100, 30)).claimant == "Bo"
    assert (table.until("ready").named("outvoted"), replays_alike(table)) == ([], True)


def test_an_objection_that_is_upheld_costs_nothing():
    table = table_of(players=THREE).slap("Ann").hold(("Bo", 2100, 550))
    assert table.until("ready").slap("Bo").claimant == "Bo"


def hears(table, speech):
    asked = table.slap("Ann").wait(1000).game.question()
    table.game.heard(asked.turn, rule_on_speech(speech, asked.demand, asked.judge, asked.used), table.timeline.now)
    return table.wait(10)


DOUBTS = [
    (number(2), clearly("banana", b=0.9, t=0.05)),
    (number(2), clearly("tiger", d=0.9, t=0.1)),
    (number(1), clearly("oh")),
    (penguin("three-words"), clearly("sun sock")),
    (penguin("repeat"), clearly("sun")),
    ({"kind": "clue", "clue": "a river of ice", "answer": "glacier", "back": "red"}, clearly("um", 0.5, u=0.5, g=0.5)),
]


@pytest.mark.parametrize("objections", ["any", "half"])
@pytest.mark.parametrize(("backs", "scores"), [((), False), (("Ann",), False), (("Bo",), True)])
@pytest.mark.parametrize(("card", "speech"), DOUBTS)
def test_what_the_voice_judge_doubts_scores_only_if_another_side_backs_it(card, speech, backs, scores, objections):
    table = hears(table_of(card, number(), players=THREE, judge="voice", objections=objections), speech)
    assert (table.view.answer.stage, table.view.answer.needs_backing) == ("voting", True)
    table.hold(*((name, 500, 50) for name in backs)).until("ready", "result")
    assert bool(table.scores["Ann"]) == scores


@pytest.mark.parametrize("speech", [clearly("Texas"), Speech(unclear=True)])
def test_where_the_box_doubts_neither_letter_nor_count_the_answer_stands_unless_the_table_objects(speech):
    assert hears(table_of(judge="voice"), speech).until("result").scores["Ann"] == 1


def test_a_doubt_outlasts_a_pause_and_with_two_sides_not_backing_it_wins_nothing():
    table = hears(table_of(judge="voice"), DOUBTS[0][1]).host("pause").host("resume").until("result")
    assert (table.view.news.what, table.scores) == ("disputed", {"Ann": 0, "Bo": 0})


@pytest.mark.parametrize("slaps", [0, 1])
def test_someone_alone_backs_their_own_answer(slaps):
    table = hears(table_of(players=["Ann"], minutes=2, judge="voice"), DOUBTS[0][1])
    assert table.hold(*[("Ann", 500, 50)] * slaps).until("result").scores == {"Ann": slaps}


def test_after_a_duel_in_which_neither_slaps_the_next_challenger_comes_in():
    table = table_of(players=THREE, variant="elimination").until("result").until("race")
    assert table.named("playing") == ["Ann", "Cy"]
    assert (table.slap("Cy").until("result").scores["Ann"], replays_alike(table)) == (1, True)


def test_elimination_spares_nobody_whose_phone_is_offline_and_whoever_leaves_is_out():
    table = table_of(players=(*THREE, "Di"), variant="elimination")
    table.game.mark_unavailable(frozenset({2}))
    table.game.leave(1, 0)
    assert (table.until("race").named("playing"), table.named("out")) == (["Ann", "Cy"], ["Bo"])


@pytest.mark.parametrize("judge", ["table", "host"])
def test_a_team_member_who_is_passed_over_is_shown_as_away(judge):
    table = table_of(players="ABCD", variant="teams", teams=[[0, 1], [2, 3]], judge=judge)
    table.game.mark_unavailable(frozenset({1}))
    table.wins("A").until("race")
    assert (table.named("playing"), table.named("away")) == (["A", "D"], ["B"])
