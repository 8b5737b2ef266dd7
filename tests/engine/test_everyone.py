import gc
import sys
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.game.lobby import Lobby
from engine.games import GAMES, MENU, history_of, new_game, read_setup, replay, scenario_of
from engine.timing.signals import Press
from engine.values import MILLISECOND, NotNow, Refused
from tests.support.everyone import Room, clue, outcomes, reopened, replayed
from tests.support.table import number, penguin

T = number(2)
SLATES = {"judge": "host", "teams": [[0, 1], [2]]}


def crowd(size):
    return [f"Pupil {n}" for n in range(size)]


def test_each_right_answer_scores_and_the_earliest_one_more():
    room = Room(T, T).types("Bo", "tiger").types("Ann", "Tiger").types("Cy", "zebra")
    assert (room.scores, room.view.answered, room.view.found) == ([0, 0, 0], 3, ())
    assert room.until("result").scores == [1, 2, 0]
    assert (room.view.claimant, [(one.word, one.count) for one in room.view.found]) == (1, [("tiger", 2)])


def test_a_word_is_used_from_the_next_card_on():
    room = Room(T, T).plays(Ann="tiger").types("Bo", "tiger")
    assert (room.told("Bo").state, room.told("Bo").reason, room.told("Bo").word) == ("wrong", "used", "tiger")
    assert room.types("Bo", "table").told("Bo").state == "right"


def test_the_card_ends_when_all_are_right_or_the_clock_runs_out():
    room = Room(T, T, T).types("Ann", "top").types("Bo", "top").types("Cy", "top")
    assert room.wait(400).view.phase == "result"
    assert room.types("Ann", "tap").wait(14_900).view.phase == "race"
    assert room.wait(200).view.phase == "result"


def test_the_earliest_is_chosen_by_its_stamp_and_a_late_stamp_does_not_count():
    room = Room(T, T).until("race")
    for name, ms in (("Ann", 90), ("Bo", 40), ("Cy", 15_001)):
        room.game.take(Press(room.button(name), room.timeline.now + ms * MILLISECOND, words=("top",)))
    assert room.until("result").scores == [1, 2, 0]


def test_a_penguin_card_is_worth_two_and_slap_goes_to_the_first_slap():
    room = Room(penguin("three-words"), penguin(), T).plays(Ann="sun sock sand", Bo="sun sea sit", Cy="sun sun sit")
    assert room.scores == [3, 2, 0]
    assert room.slaps("Cy").until("result").scores == [3, 2, 2]


def test_only_those_in_a_dead_heat_slap_again():
    room = Room(penguin(), T).slaps("Ann", "Bo").until("ready")
    assert (room.view.news.what, room.told("Cy").state) == ("heat", "watching")
    assert room.slaps("Cy").slaps("Bo").until("result").scores == [0, 2, 0]


def test_nothing_public_tells_a_wrong_answer_from_a_right_one():
    right, wrong = Room(T, T).types("Ann", "tiger"), Room(T, T).types("Bo", "zebra")
    assert right.view == wrong.view
    silent = Room(T, T).plays(Ann="tiger")
    assert replace(Room(T, T).plays(Ann="tiger", Bo="zebra").view, answered=1) == silent.view


def test_the_words_that_were_found_are_filtered_whatever_the_settings():
    room = Room(number(6), T, family=False, extra_words=["shit"]).plays(Ann="shit", Bo="sun")
    assert (room.scores, [one.word for one in room.view.found]) == ([2, 1, 0], ["sun"])


def test_the_host_sees_who_is_stuck_and_accepts_a_word_for_all_who_gave_it():
    room = Room(T, T, players=["Ann", "Bo", "Cy", "Di"]).types("Ann", "tzatz").types("Bo", "top").types("Cy", "TZATZ")
    (sheet,) = room.game.host_view()["sheets"]
    assert [(one["seat"], one["words"]) for one in sheet["stuck"]] == [(0, ("tzatz",)), (2, ("tzatz",)), (3, ())]
    assert sheet["doubts"] == [{"word": "tzatz", "reason": "unknown", "seats": [0, 2]}]
    room.host("accept", words=("Tzatz",)).types("Di", "tzatz")
    assert room.wait(400).scores == [2, 1, 1, 1]


def test_a_word_can_be_accepted_after_its_card_and_after_the_game_and_undone():
    room = Room(T, T).plays(Ann="tzatz", Bo="top").until("race").types("Cy", "tap")
    assert room.host("accept", words=("tzatz",), card=0).scores == [2, 1, 0]
    assert (room.host("undo").scores, room.view.phase, room.told("Cy").state) == ([0, 2, 0], "race", "right")
    assert room.until("over").view.winners == (1, 2)
    assert room.host("accept", words=("tzatz",), card=0).view.winners == (0, 2)
    with pytest.raises(NotNow, match="not waiting to be accepted"):
        room.host("accept", words=("zebra",))


def test_accepting_one_of_three_words_does_not_excuse_the_others():
    room = Room(penguin("three-words"), T).plays(Ann="sun szzq sit", Bo="szzq sun zebra")
    assert room.host("accept", words=("szzq",)).scores == [3, 0, 0]


def test_undo_plays_a_card_afresh_but_keeps_the_answers_to_one_that_was_skipped():
    room = Room(T).plays(Ann="top").until("over").host("undo")
    assert (room.scores, room.view.phase, room.types("Bo", "top").host("skip").scores) == ([0] * 3, "ready", [0] * 3)
    assert room.host("undo").until("result").scores == [0, 2, 0]


def test_a_pause_hides_the_card_and_stops_its_clock():
    room = Room(T, T).types("Ann", "top").wait(6000).host("pause").wait(60_000)
    assert room.view.card is None
    assert room.host("resume").until("race").view.clock.left_ms == pytest.approx(9000, abs=30)
    assert room.plays(Bo="top").scores == [2, 1, 0]


def test_a_restart_keeps_the_scores_the_card_and_its_answers():
    room = Room(T, T, T).plays(Ann="top").until("race").wait(3000).types("Bo", "tap").restart()
    assert (room.view.paused_by, room.scores) == ("restart", [2, 0, 0])
    assert room.host("resume").plays(Cy="tip").scores == [2, 2, 1]


def test_a_card_waits_a_moment_for_a_phone_that_drops_out_and_never_ends_for_an_empty_room():
    room = Room(T, T).types("Ann", "top").types("Bo", "top")
    room.game.mark_unavailable(frozenset({room.button("Cy")}))
    assert (room.wait(2900).view.phase, room.wait(200).view.phase) == ("race", "result")
    room.until("race").game.mark_unavailable(frozenset(room.game.buttons))
    assert room.wait(14_000).view.phase == "race"


def test_a_small_team_can_score_as_much_as_a_large_one():
    room = Room(T, T, players=crowd(7), teams=[[0, 1, 2, 3], [4, 5], [6]])
    room.plays(**dict.fromkeys(["Pupil 0", "Pupil 1", "Pupil 4"], "top"))
    assert (room.side_scores, room.scores) == ([3, 2, 0], [2, 1, 0, 0, 1, 0, 0])
    assert room.plays(**dict.fromkeys(crowd(7), "tap")).side_scores == [3 + 5, 2 + 4, 4]


def test_a_team_is_not_weighed_down_by_the_absent_and_gains_nothing_by_shutting_a_device():
    room = Room(T, T, players=crowd(4), teams=[[0, 1], [2, 3]]).host("excuse", seats=(1,))
    assert room.plays(**{"Pupil 2": "top", "Pupil 0": "top"}).side_scores == [2, 2]
    room.host("excuse").until("race").game.mark_unavailable(frozenset({1001}))
    assert room.plays(**{"Pupil 2": "tap", "Pupil 0": "tap"}).side_scores == [3, 4]


def test_points_stay_with_the_team_that_won_them_when_a_pupil_moves():
    room = Room(T, T, teams=[[0, 1], [2]]).plays(Ann="top", Bo="top")
    setup = room.game.setup.with_player("Di", 1003)
    room.game.reseat(replace(setup, teams=((), (0, 1, 2), (3,))), (), room.timeline.now)
    assert room.plays(Ann="tap", Di="tap").side_scores == [3, 2, 3]
    assert reopened(room.game).summary().scores == replayed(room.game)["scores"] == (3, 2, 3)


def test_a_lesson_waits_for_its_host_while_pupils_pick_their_names():
    room = Room(T, T, buttons=[None] * 3, class_id=7, pupils=[1, 2, 3]).wait(60_000)
    room.game.bind(0, 1005, 0)
    room.game.bind(1, 1005, 0)
    assert (room.view.flipper, room.game.buttons, room.view.here) == ("host", (None, 1005, None), 1)
    assert room.host("flip").types("Bo", "top").wait(400).scores == [0, 2, 0]
    assert outcomes(room.game)[0].playing == (1,)


def test_with_no_host_a_latecomer_joins_the_card_in_play():
    room = Room(T, players=["Ann"]).until("race")
    room.game.join("Bo", 1001, room.timeline.now)
    assert room.types("Ann", "top").wait(1000).view.phase == "race"
    assert room.plays(Bo="tap").until("over").scores == [2, 1]


def test_slates_need_no_buttons_and_the_host_ticks_the_teams():
    room = Room(clue(), T, **SLATES).until("answer")
    assert (room.game.buttons, "glacier" in room.public()) == ((None,) * 3, False)
    assert (room.host("mark", sides=(0,)).side_scores, room.view.card.answer) == ([1, 0], "glacier")
    assert room.until("race").host("mark", sides=(0, 1), card=0).side_scores == [1, 1]
    assert (room.host("undo").side_scores, room.host("undo").side_scores, room.view.phase) == ([1, 0], [0, 0], "answer")
    with pytest.raises(Refused, match="unknown side 2"):
        room.host("mark", sides=(2,))


def test_slates_are_dealt_no_slap_cards():
    assert "slap" not in {card["kind"] for card in scenario_of(Room(**SLATES).game)["deck"]}


def test_a_report_gets_every_attempt():
    room = Room(clue(), T).types("Ann", "glasier").types("Bo", "Glacier").types("Ann", "glacier").until("result")
    (outcome,) = outcomes(room.game)
    assert [(one.seat, one.words) for one in outcome.rights] == [(1, ("Glacier",)), (0, ("glacier",))]
    assert [(one.seat, one.words, one.reason) for one in outcome.misses] == [(0, ("glasier",), "close")]
    assert (outcome.entry, outcome.clue, outcome.playing) == ("glacier", "a slow river of ice", (0, 1, 2))


def test_forgetting_a_pupil_takes_their_words_and_leaves_every_score():
    room = Room(T, T).plays(Ann="tzatz", Bo="top").host("accept", words=("tzatz",)).types("Ann", "zebra")
    room.game.forget_answers({0})
    everything = (
        msgspec.json.encode([room.game.journal.facts, room.game.host_view(), history_of(room.game)]).decode()
        + room.public()
    )
    assert ("tzatz" in everything, "zebra" in everything, "top" in everything) == (False, False, True)
    assert room.scores == room.restart().scores == [2, 1, 0]


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"players": crowd(401)}, "1 to 400 players"),
        ({"judge": "table"}, "judge: Everyone takes"),
        ({"buttons": [1000, 1000], "players": ["A", "B"]}, "used twice"),
        ({"judge": "host", "players": crowd(41)}, "1 to 40 players"),
    ],
)
def test_what_cannot_be_played_is_named(settings, why):
    with pytest.raises(Refused, match=why):
        new_game(read_setup({"variant": "everyone", "judge": "typed", "players": ["A"], **settings}))


def test_the_lobby_offers_it_only_when_all_can_type():
    lobby = Lobby(str, 20, MENU)
    for button in (1000, 1001):
        lobby.seat(button)
    assert "penguin.everyone" in lobby.view([]).mode_ids
    lobby.seat(0)
    assert "penguin.everyone" not in lobby.view([]).mode_ids


def lines_run(work):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    gc.collect()  # or one may fall in the work, and its callbacks be counted
    before = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


def test_an_answer_and_a_phones_view_cost_the_same_for_40_players_or_400():
    def cost(size):
        room = Room(T, T, players=crowd(size))
        for name in crowd(size)[1:-1]:
            room.types(name, "top")
        room.game.answered()
        revision = room.game.revision
        lines = lines_run(lambda: room.types("Pupil 0", "top").told("Pupil 0"))
        assert (room.game.answered(), room.game.revision) == ([1000], revision)
        return lines, len(msgspec.json.encode(replace(room.game.crowd_view(0), clock=None)))

    assert cost(40) == cost(400)


def test_a_scenario_written_by_hand_is_judged_by_the_dictionary():
    answers = [{"seat": 1, "ms": 900, "say": ["top"]}, {"seat": 0, "ms": 500, "say": ["zebra"]}]
    scenario = {"variant": "everyone", "players": ["Ann", "Bo"], "deck": [T], "cards": [{"answers": answers}]}
    assert replay(scenario) == {"won_by": [1], "scores": (0, 2), "finished": True, "winners": (1,)}
    with pytest.raises(Refused, match=r"cards\[0\]: unknown seat 1"):
        replay({**scenario, "players": ["Ann"]})


@pytest.mark.parametrize("seed", range(40))
def test_any_game_reopens_and_replays_to_the_same_result(seed):
    chance = Random(seed)
    clues = {f"word{n}": f"meaning {chr(97 + n)}" for n in range(6)}
    mix = {"word": 2, "number": 1, "slap": 1, "repeat": 0, "red_blue": 0, "three_words": 1, "clue": 4, "sound": 1}
    teams = [[0, 1, 2], [3, 4]] if seed % 2 else []
    judge = "host" if seed % 5 == 0 else "typed"
    room = Room(players=crowd(5), seed=seed, clues=clues, sounds="sh", mix=mix, teams=teams, judge=judge)
    for _ in range(150):
        game, step = room.game, chance.random()
        host = game.host_view()
        try:
            if step < 0.5:
                said = chance.choice([host["examples"][: host["demand"].count] if host["demand"] else [], ["szzq"], []])
                game.take(Press(1000 + chance.randrange(5), room.timeline.now, words=tuple(said)))
            elif step < 0.7:
                verb = chance.choice(
                    ["undo", "skip", "pause", "resume", "resume", "accept", "mark", "reveal", "excuse"]
                )
                card = chance.choice([None, chance.randrange(4)])
                room.host(verb, words=("szzq",), sides=(chance.randrange(2),), seats=(chance.randrange(5),), card=card)
            elif step < 0.72:
                room.restart()
        except Refused:
            pass
        room.wait(chance.choice([0, 5, 700, 4000]))
        GAMES["everyone"].led_pages(room.view, 8) if room.view.phase != "paused" else None
        if (card := room.game.host_view()["card"]) and card.kind == "clue" and room.view.phase != "result":
            assert card.answer not in room.public()
    summary, result = room.game.summary(), replayed(room.game)
    assert reopened(room.game).summary() == summary
    assert (result["scores"], result["winners"], result["finished"]) == (
        summary.scores,
        summary.winners,
        summary.finished,
    )
    assert outcomes(reopened(room.game)) == outcomes(room.game)


def test_undoing_an_acceptance_takes_back_those_who_gave_the_word_after_it_too():
    room = Room(T, T).types("Ann", "tzatz").host("accept", words=("tzatz",)).types("Bo", "tzatz")
    assert (room.told("Bo").state, room.host("undo").told("Bo").state) == ("right", "waits")
    assert room.until("result").scores == [0, 0, 0]


def test_wrong_answers_are_written_down_once_each_and_only_so_many():
    room = Room(T, T).types("Ann", "zebra").types("Ann", "zebra")
    for count in range(31):
        room.types("Bo", "z" * (count + 2))
    assert room.told("Bo").state == "spent"
    (outcome,) = outcomes(room.plays(Bo="top").game)
    assert ([miss.seat for miss in outcome.misses], room.scores) == ([0, *[1] * 30], [0, 0, 0])


def test_pupils_who_tie_are_all_ranked_or_none():
    names = tuple("ABCDEFGH")
    room = Room(clue(), clue(), players=names, class_id=1).host("flip")
    room.plays(**dict.fromkeys(names[:6], "glacier"), G="snow", H="snow")
    assert room.view.ranked == (0, 1, 2, 3, 4, 5)


def test_slates_that_are_up_stay_up_through_a_pause():
    room = Room(clue(), clue(), **SLATES).until("race").host("reveal").host("tick", sides=[1])
    room.host("pause").host("resume")
    assert (room.game.phase, room.game.host_view()["ticked"]) == ("answer", [1])
