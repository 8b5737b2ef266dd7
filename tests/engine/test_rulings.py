"""Which card a ruling is about."""

import pytest

from engine.games import GAMES, replay, scenario_of
from engine.values import NotNow
from tests.support.quiz import Quiz
from tests.support.table import Table, number


@pytest.fixture
def table():
    """Ann has won the first card."""
    return Table(*[number()] * 4, players=("Ann", "Bo", "Cy")).wins("Ann")


def won_by(table):
    winners = [play.settled.winner for play in table.standing.plays]
    assert replay(scenario_of(table.game))["won_by"] == winners
    return winners


def test_a_give_in_a_pause_moves_the_card_that_was_claimed(table):
    table.slap("Bo").host("pause").host("give", seat=2)
    assert (won_by(table), table.view.phase) == ([0, 2], "paused")


def test_a_give_after_a_wrong_moves_that_card(table):
    assert won_by(table.slap("Bo").host("wrong").host("give", seat=1)) == [0, 1]


@pytest.mark.parametrize("seat", [1, None])
def test_a_card_that_is_on_show_can_be_given_unclaimed(table, seat):
    assert won_by(table.until("race").host("give", seat=seat)) == [0, seat]


def test_between_cards_a_give_means_the_last(table):
    assert won_by(table.until("ready").host("give", seat=1)) == [1]
    assert won_by(table.until("ready").host("pause").host("give", seat=2)) == [2]


def test_a_give_that_names_its_card_moves_that_one_whatever_has_happened_since(table):
    table.slap("Bo").host("give", seat=2, card=0)
    assert won_by(table) == [2]
    table.wins("Bo").host("give", seat=0, card=1).host("give", seat=0, card=1)
    assert table.scores == {"Ann": 1, "Bo": 0, "Cy": 1}
    with pytest.raises(NotNow, match="not in play"):
        table.host("give", seat=1, card=0)


def test_the_host_is_told_which_cards_can_be_given(table):
    cards = table.slap("Bo").host("pause").game.host_view()["givable"]
    assert [(card["number"], card["in_play"], card["winner"]) for card in cards] == [(1, True, None), (0, False, 0)]


@pytest.mark.parametrize("verb", ["right", "wrong", "skip"])
def test_a_late_ruling_cannot_land_on_the_next_card(table, verb):
    before = table.slap("Bo").view
    with pytest.raises(NotNow, match="not in play"):
        table.host(verb, card=0)
    assert table.view == before


@pytest.mark.parametrize(("verb", "winners"), [("right", [0, 1]), ("wrong", [0]), ("skip", [0, None])])
def test_a_ruling_in_a_pause_is_on_the_card_in_play_and_the_game_stays_paused(table, verb, winners):
    table.slap("Bo").host("pause").host(verb)
    assert (won_by(table), table.view.phase) == (winners, "paused")
    assert table.host("resume").named("missed") == ["Bo"] * (verb == "wrong")


def test_buzzer_has_the_same_rules():
    quiz = Quiz().asks("Ann").host("right", card=0).asks("Bo").host("pause")
    with pytest.raises(NotNow, match="not in play"):
        quiz.host("right", card=0)
    assert (quiz.host("wrong").view.phase, quiz.host("resume").named("missed")) == ("paused", ["Bo"])
    assert quiz.until("race").host("pause").host("skip").host("resume").view.waits_for_host


def test_a_give_to_someone_ruled_wrong_takes_the_wrong_out_of_the_report(table):
    table.slap("Bo").host("wrong").host("give", seat=1)
    *_, outcome = GAMES["penguin"].outcomes(table.game)
    assert (outcome.won.seat, outcome.misses) == (1, ())
