"""How a table with no host judges answers, and how long a card takes."""

from statistics import median

import pytest

from engine.games import replay
from engine.values import SECOND
from tests.support.party import asked, from_lobby, names, settled, takes, unhosted
from tests.support.table import number, penguin

pytestmark = pytest.mark.usefixtures("seeded_deals")


def test_the_card_is_covered_while_the_claimant_speaks_and_comes_back_with_its_letter(rig):
    unhosted(rig).claim(0).wait(1800)
    assert (rig.game["card"], rig.game["demand"], rig.game["answer"]["stage"]) == (None, None, "early")
    game = rig.wait(200).game
    assert (game["phase"], game["face"], game["demand"], game["answer"]["stage"]) == (
        "answer",
        "2",
        {"starts": "t"},
        "open",
    )


def test_a_hold_may_begin_a_second_and_a_half_after_the_question(rig):
    settled(asked(unhosted(rig).claim(0)).wait(1500).tap(1, ms=600))
    assert (rig.scores, names(rig, "missed")) == ([0, 0], ["Ann"])


@pytest.mark.parametrize(("backers", "objectors", "stands"), [(0, 1, False), (1, 1, True), (1, 2, False), (2, 2, True)])
def test_an_answer_stands_if_its_backers_are_as_many_as_its_objectors(rig, backers, objectors, stands):
    asked(unhosted(rig, players=8).claim(0))
    for button in range(1, 1 + objectors):
        rig.tap(button, ms=550)
    for button in (0, *range(5, 5 + backers)):  # the claimant has no vote
        rig.tap(button)
    assert (rig.game["phase"], len(rig.game["answer"]["backing"])) == ("answer", backers)
    assert settled(rig).scores[0] == stands


def test_a_late_slap_is_no_objection_however_long_it_rests_and_an_early_one_that_lasts_is(rig):
    unhosted(rig, players=3).claim(0).push(1, True)
    assert settled(rig).push(1, False).scores == [1, 0, 0]
    assert settled(rig.claim(0).wait(900).tap(1, ms=600)).scores == [2, 0, 0]
    assert settled(rig.claim(0).wait(900).push(2, True)).scores == [2, 0, 0]


def test_an_objector_may_think_again(rig):
    assert settled(asked(unhosted(rig, players=3).claim(0)).tap(1, ms=600).tap(1)).scores == [1, 0, 0]


def test_a_team_has_one_vote_and_team_mates_have_none(rig):
    asked(unhosted(rig, players=7, variant="teams", teams=[[0, 1], [2, 3, 4], [5, 6]]).claim(0))
    assert rig.tap(1, ms=550).game["answer"]["stage"] == "open"
    rig.tap(2, ms=550).tap(3, ms=550).tap(5)
    assert settled(rig).game["sides"][0]["score"] == 1


def test_a_vote_that_comes_just_too_late_is_no_false_start(rig):
    assert names(takes(unhosted(rig), 0).wait(100).tap(1), "early") == []


def test_under_half_nobody_is_asked_to_hold_until_a_hold_would_count(rig):
    unhosted(rig, objections="half").claim(0)
    assert rig.game["answer"]["stage"] == "early"
    assert (rig.wait(600).game["answer"]["stage"], rig.game["demand"]) == ("open", None)
    assert rig.wait(1400).game["demand"] == {"starts": "t"}


def test_from_the_slap_to_the_next_card_takes_under_five_seconds_with_the_lobbys_settings(rig):
    from_lobby(rig, 0, 1)
    gaps = []
    for card in range(40):
        slapped = rig.until("race").wait(900).now
        gaps.append((rig.tap(card % 2).until("ready").until("race").now - slapped) / SECOND)
    assert median(gaps) <= 5


def test_the_result_shows_during_the_wait_and_a_request_keeps_its_own_pace(rig):
    assert (takes(unhosted(rig), 1).game["phase"], rig.game["news"]["seats"]) == ("ready", [1])
    rig.start(number(), number(), judge="table")
    assert (takes(rig, 1).game["phase"], rig.game["objections"], rig.game["practice"]) == ("result", "any", False)


@pytest.fixture
def typists(rig):
    phones = rig.phone("Ann"), rig.phone("Bo")
    deck = [number(2), penguin("three-words"), number(2)]
    unhosted(rig.wait(2500), deck=deck, judge="typed", buttons=[1000, 1001]).until("race").wait(500)
    return phones


def test_an_unknown_word_loses_to_a_known_one_within_three_seconds(rig, typists):
    ann, bo = typists
    ann.touch("typed", words=["tzzqx"])
    assert (rig.wait(2800).game["phase"], ann.last("you")["whisper"]["waits"]) == ("race", True)
    assert "tzzqx" not in str(bo.heard)
    bo.touch("typed", words=["tomato"])
    assert (rig.until("result").scores, rig.game["used"]) == ([0, 1], ["tomato"])
    assert replay(rig.api(f"GET /api/games/{rig.box.states.running.id}/scenario"))["won_by"] == [1]


def test_an_unknown_word_then_goes_to_a_table_that_sees_it(rig, typists):
    typists[0].touch("typed", words=["tzzqx"])
    game = rig.wait(3200).game
    assert (game["answer"]["words"], game["face"], game["demand"]) == (["tzzqx"], "2", {"starts": "t"})


def test_its_typist_may_follow_it_with_a_known_word_at_once(rig, typists):
    typists[0].touch("typed", words=["tigr"])
    rig.wait(300)
    typists[0].touch("typed", words=["tiger"])
    assert rig.until("result").game["used"] == ["tiger"]


def test_a_word_that_follows_a_rejected_one_too_soon_counts_once_the_penalty_is_over(rig, typists):
    typists[0].touch("typed", words=["banana"])
    rig.wait(300)
    typists[0].touch("typed", words=["tiger"])
    assert rig.wait(500).scores == [0, 0]
    assert rig.wait(500).scores == [1, 0]


def test_a_word_that_waits_for_a_penalty_loses_to_one_sent_meanwhile(rig, typists):
    for phone, word in ((0, "banana"), (0, "tiger"), (1, "tomato")):
        typists[phone].touch("typed", words=[word])
        rig.wait(300)
    assert rig.until("result").scores == [0, 1]


def test_an_unknown_word_at_the_end_of_the_clock_is_not_lost(rig, typists):
    rig.wait(14_000)
    typists[0].touch("typed", words=["tzzqx"])
    assert rig.wait(1000).game["claimant"] == 0


def test_a_rejected_answer_of_three_words_names_the_one_at_fault(rig, typists):
    rig.do("skip").until("race").wait(500)
    typists[0].touch("typed", words=["sun", "moon", "sock"])
    told = rig.wait(200) and typists[0].last("you")["whisper"]
    assert (told["word"], told["reason"]) == ("moon", "letter")


def test_too_early_lasts_as_long_as_the_lockout(rig):
    assert names(unhosted(rig).wait(300).tap(0).until("race").wait(400), "early") == ["Ann"]
    assert names(rig.wait(150), "early") == []


def test_a_miss_does_not_count_against_the_card_that_replaces_it_after_a_restart(make_box):
    rig = make_box()
    game = rig.start(number(), number())
    rig.claim(0).do("wrong").close()
    rig = make_box().do("resume").wins(0)
    assert (rig.scores, replay(rig.api(f"GET /api/games/{game}/scenario"))["won_by"]) == ([1, 0], [0])
    assert [miss["seat"] for miss in rig.api(f"GET /api/games/{game}")["story"][0]["misses"]] == [0]


def test_an_answer_that_a_host_took_back_and_left_goes_to_the_table_again(rig):
    assert takes(unhosted(rig), 0).do("undo").wait(25_000).tap(1).wait(25_000).game["phase"] == "answer"
    assert rig.wait(15_000).scores == [1, 0]
