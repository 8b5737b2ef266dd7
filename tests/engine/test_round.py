import pytest

from engine.games import replay, scenario_of
from engine.timing.race import MOST_PRESSES
from engine.timing.signals import KEY_WINDOW, Press
from engine.values import MILLISECOND, NotNow
from tests.support.table import Table, number, penguin, word

THREE = ("Ann", "Bo", "Cy")
FIVE = (*THREE, "Di", "Ed")


def test_a_miss_reopens_the_card_for_the_others():
    table = Table(number(2), word())
    table.slap("Bo", ms=900).says("zebra")
    table.race(("Bo", 300), ("Ann", 700)).says("tiger")
    assert table.scores == {"Ann": 1, "Bo": 0}


@pytest.mark.parametrize(
    ("card", "next_back", "good", "bad", "worth"),
    [
        (word("glacier", 0, 3), "red", ["goat"], ["cat"], 1),
        (word("glacier", 0, 3), "blue", ["cat"], ["goat"], 1),
        (word("glacier", 0, 3), "red", ["goat"], ["Glacier"], 1),
        (number(81), "blue", ["egg"], ["eleven"], 1),
        (penguin("repeat"), "blue", ["cat", "cat"], ["cat", "hat"], 2),
        (penguin("red-blue"), "red", ["salt"], ["sun"], 2),
        (penguin("red-blue"), "blue", ["toes"], ["salt"], 2),
        (penguin("three-words"), "red", ["sun", "sea", "sand"], ["sun", "sea", "sun"], 2),
        (penguin("three-words"), "red", ["sun", "sea", "sand"], ["sun", "sea"], 2),
    ],
)
def test_each_card_asks_by_the_next_cards_back(card, next_back, good, bad, worth):
    table = Table(card, word(back=next_back))
    table.slap("Bo").says(*bad)
    table.slap("Ann").says(*good)
    assert table.scores == {"Ann": worth, "Bo": 0}


def test_slap_wins_outright_and_takes_the_ice_breaker():
    table = Table(penguin(), word()).slap("Bo")
    assert table.scores == {"Ann": 0, "Bo": 2}
    assert table.until("ready").view.ice.red == "m"


def test_a_card_that_nobody_claims_is_set_aside_and_the_ice_breaker_stays():
    table = Table(penguin(), word()).until("race").wait(14_990)
    assert table.view.phase == "race"
    assert table.wait(20).view.news.what == "nobody"
    assert table.until("ready").view.ice.red == "s"


def test_fresh_ice_breakers_are_dealt_when_they_run_out():
    table = Table(*[penguin()] * 14)
    for _ in range(14):
        table.slap("Ann")
    assert table.scores["Ann"] == 28


def test_a_scored_word_is_used_but_a_missed_one_is_not():
    table = Table(number(4), number(2), number(2), word())
    table.slap("Ann").says("tiger").slap("Bo").says("fox")
    table.slap("Ann").says("tiger").slap("Bo").says("TIGER")
    assert table.view.news.reason == "used"
    assert table.scores == {"Ann": 1, "Bo": 1}


def test_the_card_is_hidden_until_it_is_turned_and_covered_while_the_claimant_speaks():
    table = Table(number(2), word())
    assert (table.view.card, table.game.host_view()["card"]) == (None, None)
    assert table.until("race").view.card.number == 2
    assert table.view.demand is None
    assert table.slap("Ann").view.card is None
    assert table.host("right").view.demand.starts == "t"


def test_hints_name_the_letter():
    assert Table(number(2), hints=True).until("race").view.demand.starts == "t"


def test_the_wait_varies_within_its_limits():
    waits = {Table(number(), seed=seed).game.step.race.flip // MILLISECOND for seed in range(50)}
    assert len(waits) > 40
    assert 800 <= min(waits) < max(waits) <= 2000


@pytest.mark.parametrize(
    ("anns", "winner"),
    [
        ([100], "Ann"),
        ([99.999], "Bo"),
        ([-300, 499], "Bo"),
        ([-300, 500], "Ann"),
        ([90, 589], "Bo"),
        ([90, 590], "Ann"),
        ([-300, 400, 800, 1200], "Bo"),
        ([-300, 400, 900], "Ann"),
    ],
)
def test_false_starts_lock_a_player_out_and_mashing_never_pays(anns, winner):
    assert Table(number()).race(*(("Ann", ms) for ms in anns), ("Bo", 1500)).claimant == winner


def test_a_button_held_from_the_wait_is_not_a_press():
    table = Table(number())
    assert table.hold(("Ann", -500, 2000), ("Bo", 900, 30), since=table.game.step.race.flip).claimant == "Bo"


def test_times_count_from_when_the_screen_painted_the_card():
    table = Table(number(), paints=False).until("race")
    table.game.shown(table.view.turn, table.game.step.race.flip + 80 * MILLISECOND)
    table.race(("Ann", 150), ("Bo", 300))
    assert (table.claimant, table.view.race.reaction_us) == ("Bo", 220_000)


def test_a_screen_that_never_reports_leaves_the_flip_as_the_reveal():
    assert Table(number(), paints=False).slap("Ann", 150).until("answer").view.race.reaction_us == 150_000


def test_only_those_in_a_dead_heat_slap_again():
    table = Table(number(), players=THREE).race(("Cy", 400), ("Ann", 400.099), ("Bo", 400.1))
    assert (table.view.news.what, table.named("playing")) == ("heat", ["Ann", "Cy"])
    assert table.race(("Bo", 200), ("Ann", 300)).claimant == "Ann"
    assert table.host("wrong").named("playing") == ["Bo", "Cy"]


def test_a_race_uses_the_widest_window_of_the_inputs_in_it():
    table = Table(number()).until("race")
    flip = table.game.step.race.flip
    table.timeline.arbiter.allow_for_links(0, KEY_WINDOW)
    table.timeline.arbiter.add(Press(1, flip + 305 * MILLISECOND, KEY_WINDOW))
    assert table.slap("Ann", 300).view.news.what == "heat"


def test_the_margin_comes_from_a_press_after_the_claim():
    assert Table(number()).race(("Bo", 300), ("Ann", 420.4)).view.race.margin_us == 120_400


def test_a_handicap_is_added_to_a_seats_time():
    assert Table(number(), handicap_ms=[200, 0]).race(("Ann", 300), ("Bo", 480)).wait(50).claimant == "Bo"
    assert Table(number(), handicap_ms=[200, 0]).race(("Ann", 300), ("Bo", 520)).claimant == "Ann"


def test_lost_events_run_the_race_again():
    table = Table(number()).until("race")
    table.game.lost_events(table.timeline.now)
    assert (table.view.phase, table.view.news.what) == ("ready", "rerun")


def test_with_a_host_the_clock_ends_nothing():
    assert Table(number()).slap("Ann").wait(60_000).view.phase == "answer"


@pytest.mark.parametrize(
    ("holds", "stands"),
    [
        ([], True),
        ([("Bo", 1000, 700)], True),
        ([("Bo", 1000, 700), ("Cy", 2000, 700)], False),
        ([("Bo", 1000, 700), ("Cy", 2800, 700)], False),
        ([("Bo", 1000, 700), ("Ann", 1000, 700)], True),
        ([("Bo", 1000, 100), ("Cy", 1000, 100)], True),
        ([("Bo", 50, 2500), ("Cy", 300, 2500)], True),
    ],
)
def test_the_answer_stands_unless_half_of_the_others_hold_to_object(holds, stands):
    table = (
        Table(number(), word(), players=FIVE, judge="table", objections="half")
        .slap("Ann")
        .hold(*holds)
        .until("result", "ready")
    )
    assert table.scores["Ann"] == stands


def test_three_words_gives_the_table_until_the_end_of_its_longer_clock():
    table = Table(penguin("three-words"), word(), judge="table", objections="half").slap("Ann").hold(("Bo", 4000, 700))
    assert table.view.news.reason == "objection"


def test_a_tie_is_played_off_by_the_tied_alone_and_leaves_the_scores():
    table = Table(penguin(), penguin(), players=THREE).wins("Ann").wins("Cy").until("ready")
    assert (table.view.tie_break, table.named("playing")) == (True, ["Ann", "Cy"])
    for name in ("Cy", "Ann", "Cy", "Ann"):
        table.wins(name)
    table.until("race").until("result")
    for name in ("Cy", "Ann", "Cy", "Ann", "Cy"):
        table.wins(name)
    assert table.until("over").view.winners == (2,)
    assert table.scores == {"Ann": 2, "Bo": 0, "Cy": 2}


def test_if_nobody_takes_a_tie_break_card_they_share_the_win():
    assert Table(number(), number()).wins("Ann").wins("Bo").until("over").view.winners == (0, 1)


def test_players_flip_in_turn_from_the_starter():
    table = Table(number(), number(), players=THREE, flip="players", starter=2)
    assert table.hold(("Ann", 10, 30)).wait(9000).view.flipper == 2
    assert table.hold(("Cy", 10, 30)).wins("Cy").until("ready").view.flipper == 0


def test_the_host_can_have_the_flip():
    table = Table(number(), flip="host").wait(9000)
    assert table.view.flipper == "host"
    assert table.host("flip").wins("Bo").scores["Bo"] == 1


def test_a_game_in_minutes_ends_after_the_card_in_hand_and_pauses_do_not_count():
    table = Table(*[number()] * 9, minutes=1).wins("Ann").host("pause").wait(600_000).host("resume").wins("Ann")
    table.slap("Ann").wait(60_000).host("right")
    assert table.until("over").scores["Ann"] == 3
    assert table.view.played == 3


def test_a_pause_hides_the_card_and_presses_do_nothing():
    table = Table(number()).until("race").host("pause").hold(("Ann", 500, 3000))
    assert (table.view.phase, table.view.card) == ("paused", None)


@pytest.mark.parametrize("verb", ["right", "wrong", "resume", "undo", "flip", "give", "pick"])
def test_a_command_out_of_its_time_is_refused(verb):
    with pytest.raises(NotNow):
        Table(number()).host(verb)


def test_a_late_tap_cannot_rule_on_the_next_claim():
    table = Table(number()).slap("Ann").host("wrong", turn=1).slap("Bo")
    with pytest.raises(NotNow, match="turn"):
        table.host("wrong", turn=1)


def test_the_host_can_overrule_the_box_and_the_word_is_remembered():
    table = Table(number(2), word()).slap("Ann").host("say", words=("Texas",))
    assert table.view.answer.reason == "name"
    assert table.host("right").standing.used == {"texas"}


def test_the_last_card_can_be_given_away_even_when_it_ended_the_game():
    table = Table(penguin()).wins("Ann").until("over").host("give", seat=1)
    assert (table.scores, table.until("over").view.winners) == ({"Ann": 0, "Bo": 2}, (1,))
    assert table.host("undo").view.winners == (0,)


def test_after_an_undo_the_tables_clock_does_not_rule_again():
    table = Table(number(), word(), judge="table").slap("Ann").until("result").host("undo").wait(60_000)
    assert (table.claimant, table.scores["Ann"]) == ("Ann", 0)


def test_the_podium_has_the_games_records():
    table = Table(*[penguin()] * 3).race(("Ann", 300), ("Bo", 300.4)).slap("Bo", 250).slap("Bo").until("over")
    assert [(r.kind, r.seat, r.amount) for r in table.view.records] == [
        ("fastest", 1, 250_000),
        ("closest", 0, 400),
        ("streak", 1, 2),
    ]


def test_calm_mode_keeps_reaction_times_off_the_screen():
    table = Table(penguin(), calm=True).slap("Ann")
    assert (table.view.race, table.until("over").view.records) == (None, ())
    assert table.game.host_view()["race"].reaction_us == 500_000


def test_ten_buttons_drummed_through_a_card_leave_a_short_record_that_replays():
    table = Table(penguin(), players="ABCDEFGHIJ", clocks={"race": 30_000})
    drumming = [(name, ms + seat) for ms in range(-500, 20_000, 100) for seat, name in enumerate("ABCDEFGHIJ")]
    table.race(*drumming, ("J", 21_000)).until("over")
    assert table.scores["J"] == 2
    assert len(table.game.photo_finish(table.game.last_race).timings) == 10 * MOST_PRESSES + 1
    assert replay(scenario_of(table.game))["won_by"] == [9]
