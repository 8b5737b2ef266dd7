"""The rules of Buzzer, in virtual time."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.games import history_of, replay, scenario_of, stored_game, stored_setup
from engine.timing.signals import Edge
from engine.values import HOST_RIGHT, HOST_WRONG, NotNow, Refused
from tests.support.quiz import Quiz

TEAMS = {"players": ("Ann", "Bo", "Cy", "Di"), "teams": [[0, 2], [1, 3]], "team_names": ["Owls", "Foxes"]}


@pytest.fixture
def quiz():
    return Quiz(points=10, penalty=5)


def test_a_right_answer_scores_and_the_box_waits_for_the_host_again(quiz):
    assert quiz.wait(60_000).view.phase == "ready"
    assert quiz.host("flip").view.phase == "race"
    assert (quiz.slap("Bo").view.phase, quiz.claimant) == ("answer", "Bo")
    assert quiz.wait(60_000).host("right").scores == {"Ann": 0, "Bo": 10, "Cy": 0}
    assert (quiz.wait(60_000).view.phase, quiz.view.question) == ("ready", 2)


def test_a_question_is_worth_one_point_and_no_penalty_unless_set():
    assert Quiz().asks("Ann").host("wrong").slap("Bo").host("right").scores == {"Ann": 0, "Bo": 1, "Cy": 0}


def test_a_wrong_answer_costs_the_penalty_and_the_others_race_afresh(quiz):
    quiz.host("flip").race(("Ann", 300), ("Bo", 310)).host("wrong")
    assert (quiz.view.phase, quiz.named("missed"), quiz.view.lit) == ("race", ["Ann"], (1, 2))
    assert quiz.race(("Ann", 200), ("Cy", 400), ("Bo", 450)).claimant == "Cy"
    assert quiz.scores == {"Ann": -5, "Bo": 0, "Cy": 0}


def test_when_all_are_wrong_the_question_is_over(quiz):
    quiz.asks("Ann").host("wrong").slap("Bo").host("wrong").slap("Cy").host("wrong")
    assert (quiz.view.phase, quiz.view.question, quiz.named("playing")) == ("ready", 2, ["Ann", "Bo", "Cy"])


def test_the_order_has_everyone_with_their_margin_and_stays_until_the_next_question(quiz):
    quiz.host("flip").race(("Cy", 300), ("Ann", 300.25), ("Bo", 2300), ("Ann", 2500))
    order = [(place.seat, place.reaction_us, place.behind_us) for place in quiz.view.order]
    assert order == [(2, 300_000, 0), (0, 300_250, 250), (1, 2_300_000, 2_000_000)]
    assert (len(quiz.host("right").view.order), quiz.host("flip").view.order) == (3, ())


def test_a_calm_game_shows_the_order_but_only_the_host_sees_the_times():
    quiz = Quiz(calm=True).host("flip").race(("Bo", 300), ("Ann", 400))
    assert [(place.seat, place.reaction_us, place.behind_us) for place in quiz.view.order] == [
        (1, None, None),
        (0, None, None),
    ]
    assert (quiz.view.race, quiz.game.host_view()["order"][1].behind_us) == (None, 100_000)


def test_a_press_just_before_the_buttons_open_locks_that_player_out_for_half_a_second(quiz):
    quiz.hold(("Ann", 0, 30), ("Bo", 2000, 30))
    assert quiz.named("early") == ["Bo"]
    assert quiz.host("flip").view.lit == (0, 2)
    assert quiz.race(("Bo", 200), ("Ann", 300)).claimant == "Ann"


def test_too_early_is_shown_only_while_it_costs(quiz):
    assert quiz.host("flip").race(("Bo", 50)).named("early") == ["Bo"]
    assert (quiz.wait(500).named("early"), quiz.view.lit) == ([], (0, 1, 2))
    assert quiz.slap("Bo", ms=700).claimant == "Bo"


def test_drumming_through_someone_elses_answer_is_a_false_start_when_it_is_wrong(quiz):
    quiz.host("flip").race(("Ann", 300), *(("Bo", ms) for ms in range(400, 3000, 200))).host("wrong")
    assert quiz.race(("Bo", 150), ("Bo", 350), ("Cy", 400)).claimant == "Cy"


def test_a_dead_heat_is_slapped_off_between_those_in_it_with_no_command(quiz):
    quiz.host("flip").race(("Ann", 300), ("Cy", 300.05))
    assert (quiz.view.news.what, quiz.view.phase, quiz.named("watching")) == ("heat", "ready", ["Bo"])
    assert quiz.race(("Bo", 200), ("Cy", 300)).claimant == "Cy"
    assert quiz.host("wrong").named("playing") == ["Ann", "Bo"]


def test_skip_ends_a_question_that_nobody_wants(quiz):
    assert quiz.host("flip").wait(600_000).view.phase == "race"
    assert (quiz.host("skip").view.phase, quiz.view.question) == ("ready", 2)


def test_the_answer_clock_is_optional_and_only_the_host_ends_the_turn():
    assert Quiz().asks("Ann").view.clock is None
    quiz = Quiz(clocks={"answer": 5000}).asks("Ann")
    assert (quiz.view.clock.whole_ms, quiz.wait(9000).view.clock.left_ms, quiz.claimant) == (5000, 0, "Ann")


def test_with_a_race_clock_an_unclaimed_question_passes():
    quiz = Quiz(clocks={"race": 3000}).host("flip").wait(3100)
    assert (quiz.view.phase, quiz.view.news.what, quiz.view.question) == ("ready", "nobody", 2)


def test_the_host_changes_what_one_question_is_worth(quiz):
    quiz.host("worth", points=50).asks("Ann").host("worth", penalty=20).host("wrong").slap("Bo").host("right")
    assert quiz.scores == {"Ann": -20, "Bo": 50, "Cy": 0}
    assert (quiz.view.points, quiz.view.penalty) == (10, 5)


def test_a_correction_and_its_undoing_leave_the_question_as_it_is(quiz):
    quiz.host("correct", side=2, points=-3).asks("Ann")
    assert quiz.scores["Cy"] == -3
    assert (quiz.host("undo").scores["Cy"], quiz.claimant) == (0, "Ann")


def test_undo_brings_back_the_claim_to_rule_on_again(quiz):
    quiz.asks("Ann").host("wrong").slap("Bo").host("right").host("end")
    assert (quiz.view.phase, quiz.view.winners) == ("over", (1,))
    assert quiz.host("undo").view.phase == "ready"
    assert (quiz.host("undo").claimant, quiz.scores["Bo"]) == ("Bo", 0)
    assert (quiz.host("undo").claimant, quiz.host("right").scores) == ("Ann", {"Ann": 10, "Bo": 0, "Cy": 0})


def test_a_pause_ignores_the_buttons_and_resumes_where_it_was(quiz):
    assert quiz.host("pause").host("resume").view.waits_for_host
    quiz.host("flip").host("pause").hold(("Ann", 500, 30)).host("resume")
    assert quiz.slap("Bo").host("pause").host("resume").claimant == "Bo"


@pytest.mark.parametrize(
    ("command", "kind", "cause"),
    [
        ({"do": "right"}, NotNow, "nobody is answering"),
        ({"do": "undo"}, NotNow, "no ruling"),
        ({"do": "give", "seat": 0}, NotNow, "does nothing"),
        ({"do": "flip", "turn": 7}, NotNow, "race is over"),
        ({"do": "worth"}, Refused, "points"),
        ({"do": "worth", "points": -1}, Refused, "points"),
        ({"do": "correct", "side": 3, "points": 1}, Refused, "unknown side 3"),
        ({"do": "correct", "side": 0, "points": 10**9}, Refused, "points"),
    ],
)
def test_a_command_that_makes_no_sense_names_its_cause_and_changes_nothing(quiz, command, kind, cause):
    before = quiz.view
    with pytest.raises(kind, match=cause):
        quiz.host(**command)
    assert quiz.view == before


def test_any_member_claims_for_a_team_and_a_wrong_answer_puts_the_whole_team_out():
    quiz = Quiz(**TEAMS, penalty=1).host("flip").race(("Cy", 300), ("Ann", 300.01), ("Di", 350))
    assert (quiz.claimant, [place.seat for place in quiz.view.order]) == ("Cy", [2, 3])
    quiz.host("wrong").race(("Ann", 200), ("Bo", 300)).host("right")
    assert (quiz.scores, [player.score for player in quiz.view.players]) == ({"Owls": -1, "Foxes": 1}, [0, 1, -1, 0])


def test_a_shared_button_sets_no_record_in_a_members_name():
    own, shared = (
        Quiz(**TEAMS, shared_buttons=shared).asks("Di").host("right").host("end") for shared in (False, True)
    )
    assert ({record.seat for record in own.view.records}, shared.view.records) == ({3}, ())
    assert shared.scores == {"Owls": 0, "Foxes": 1}


def test_with_no_host_the_buttons_reopen_by_themselves_and_nothing_is_scored():
    quiz = Quiz(judge="table")
    assert [quiz.until("ready").slap(name).claimant for name in ("Bo", "Bo", "Ann")] == ["Bo", "Bo", "Ann"]
    with pytest.raises(NotNow, match="nothing is scored"):
        quiz.host("right")
    assert set(quiz.until("race").scores.values()) == {0}


def test_with_no_host_a_long_hold_ends_the_game():
    quiz = Quiz(judge="table").until("race")
    assert quiz.hold(("Ann", 300, 4000)).view.phase != "over"
    assert (quiz.hold(("Ann", 300, 5100)).view.phase, quiz.view.winners) == ("over", ())


def test_the_hosts_two_buttons_run_a_whole_game(quiz):
    quiz.host_presses(HOST_RIGHT).slap("Ann").host_presses(HOST_WRONG).host_presses(HOST_WRONG)
    assert quiz.slap("Bo").host_presses(HOST_RIGHT).scores == {"Ann": -5, "Bo": 10, "Cy": 0}
    assert quiz.host_presses(HOST_RIGHT).wait(2000).host_presses(HOST_WRONG).view.question == 3
    assert quiz.hold(("Cy", 0, 6000)).view.phase == "ready"
    assert quiz.host_presses(HOST_WRONG, ms=5100).view.winners == (1,)


def test_holding_both_of_the_hosts_buttons_to_switch_off_does_not_end_the_game(quiz):
    for first, second in ((HOST_RIGHT, HOST_WRONG), (HOST_WRONG, HOST_RIGHT)):
        for button, down, ms in ((first, True, 50), (second, True, 6000), (first, False, 0), (second, False, 50)):
            quiz.timeline.arbiter.feed(Edge(button, quiz.timeline.now, down))
            quiz.wait(ms)
        assert quiz.view.phase != "over"


def play_at_random(seed):
    chance = Random(seed)
    hosted = chance.random() < 0.8
    more = {**TEAMS, "shared_buttons": chance.random() < 0.5} if chance.random() < 0.4 else {}
    clocks = {"race": 2000} if chance.random() < 0.3 else {}
    quiz = Quiz(seed=seed, judge="host" if hosted else "table", points=10, penalty=3, clocks=clocks, **more)
    names = list(
        {button: name for name, button in zip(quiz.game.setup.players, quiz.game.buttons, strict=True)}.values()
    )
    for _ in range(chance.randint(1, 60)):
        step = chance.choice(
            ["flip", "flip", "race", "race", "race", "right", "wrong", "wrong", "skip", "undo", "other"]
        )
        try:
            if step == "race":
                times = (-300, 50, 300, 300, 300.05, 450, 700, 2600)
                slaps = [(name, chance.choice(times), 30) for name in names if chance.random() < 0.7]
                race = quiz.game.race
                quiz.hold(*slaps, since=max(race.flip if race else 0, quiz.timeline.now + 330_000_000)).wait(100)
            elif step == "other":
                quiz.host(**chance.choice(OTHER_COMMANDS))
            else:
                quiz.host(step)
        except NotNow:
            pass
    return quiz


OTHER_COMMANDS = [
    {"do": "worth", "points": 25, "penalty": 0},
    {"do": "correct", "side": 1, "points": -7},
    {"do": "pause"},
    {"do": "resume"},
    {"do": "resume"},
    {"do": "end"},
]


@settings(max_examples=300)
@given(st.integers(0, 2**32))
def test_any_game_adds_up_is_stored_whole_and_replays_from_its_scenario(seed):
    game = play_at_random(seed).game
    game.pause("host", game.now)  # which records the last race's late presses
    story, summary = history_of(game), game.summary()
    ruled = sum(attempt["points"] for question in story["questions"] for attempt in question["attempts"])
    assert sum(summary.scores) == ruled + sum(correction.points for correction in story["corrections"])
    stored = stored_game("buzzer", stored_setup(game.setup), map(msgspec.json.encode, game.journal.facts))
    assert (stored.state, history_of(stored)) == (game.state, story)
    asked, in_play = game.state.asked, game.state.question
    if not game.setup.is_hosted and in_play.claimant is not None:  # with no host, the claim is all there is to win
        asked.append(in_play)
    assert replay(msgspec.json.decode(msgspec.json.encode(scenario_of(stored)))) == {
        "won_by": [question.winner if game.setup.is_hosted else question.claimant for question in asked],
        "scores": summary.scores,
        "finished": summary.finished,
        "winners": summary.winners,
    }


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ({"races": [{"presses": [[2, 300_000, 100]]}]}, r"races\[0\].presses\[0\]: unknown seat 2"),
        ({"races": [{"presses": [[0, 300_000, 100]]}, {}]}, r"races\[1\]: .* needs a ruling"),
        ({"corrections": [[5, 1]]}, r"corrections\[0\]: side: unknown side 5"),
        ({"variant": "teams"}, "teams: there must be 2 to 10"),
    ],
)
def test_a_broken_scenario_names_its_field(script, cause):
    with pytest.raises(Refused, match=cause):
        replay({"game": "buzzer", "players": ["Ann", "Bo"], "judge": "host", **script})


def test_undo_takes_back_a_ruling_and_not_what_the_question_is_worth(quiz):
    quiz.asks("Ann").host("wrong").host("worth", points=50).host("undo").host("right")
    assert (quiz.scores["Ann"], quiz.view.points) == (50, 10)


def test_the_next_question_keeps_its_worth_when_the_last_is_ruled_again(quiz):
    quiz.asks("Ann").host("right").host("worth", points=50).host("undo").host("right")
    assert (quiz.scores["Ann"], quiz.view.points) == (10, 50)


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_leader_who_is_removed_does_not_win_and_comes_last(quiz, has_ended):
    quiz.asks("Ann").host("right").asks("Ann").host("right").asks("Bo").host("right")
    if has_ended:
        quiz.host("end")
    quiz.game.remove(0, quiz.timeline.now)
    if not has_ended:
        assert quiz.host("flip").game.race.playing == (1, 2)
        quiz.host("end")
    reopened = type(quiz.game)(quiz.game.setup, quiz.game.journal.facts)
    assert (reopened.summary().winners, reopened.view(0).places) == (quiz.view.winners, (3, 1, 2)) == ((1,), (3, 1, 2))
    assert replay(scenario_of(quiz.game))["winners"] == (1,)
