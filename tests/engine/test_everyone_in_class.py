"""A teacher's second thoughts, sounds that come up again, and pauses in a lesson."""

import pytest
from msgspec.structs import replace

from engine.games import history_of
from engine.timing.signals import Press
from engine.values import NotNow
from engine.words.demand import Demand
from engine.words.judge import Judge, Verdict
from tests.support.everyone import Room, clue, outcomes, replayed, sound
from tests.support.table import Table, number, penguin

T, SH = number(2), sound(starts="sh")
CLUES = {"dog": "el perro", "cat": "el gato", "cow": "la vaca"}
SHARED = {"sounds": "sh, -ip", "only_words": ["ship", "shop", "shed", "shin", "tip", "lip", "dip"], "length": 4}


def undoing(room):
    return room.game.host_view()["undo"]


def test_an_acceptance_is_taken_back_by_itself_during_the_next_card():
    room = Room(T, T).types("Ann", "tzatz").host("accept", words=("tzatz",)).types("Bo", "tzatz").types("Cy", "tqq")
    room.host("accept", words=("tqq",)).until("result").types("Bo", "top")
    assert room.host("retract", words=("tzatz",), card=0).scores == [0, 0, 2]
    assert (room.view.phase, room.view.played, room.told("Bo").state) == ("race", 1, "right")
    with pytest.raises(NotNow, match="has not been accepted"):
        room.host("retract", words=("tzatz",), card=0)
    assert room.restart().scores == [0, 0, 2]
    assert room.host("accept", words=("tzatz",), card=0).scores == [2, 1, 1]


def test_a_card_goes_on_when_the_acceptance_that_would_end_it_is_taken_back():
    room = Room(T, T, players=["Ann"]).types("Ann", "tzatz").host("accept", words=("tzatz",))
    assert (room.host("retract", words=("tzatz",)).wait(5000).view.phase, undoing(room)) == ("race", None)


def test_the_host_is_told_what_undo_takes_back_and_how_many_answers_go_with_it():
    room = Room(T, T, T).types("Ann", "tzatz").types("Bo", "top").host("accept", words=("tzatz",))
    assert undoing(room) == {"what": "accept", "card": 0, "word": "tzatz", "answers": 0}
    assert undoing(room.host("reveal")) == {"what": "card", "card": 0, "word": "", "answers": 2}
    assert undoing(room.types("Cy", "tap"))["answers"] == 3
    assert undoing(room.host("skip").types("Cy", "tip")) == {"what": "skip", "card": 1, "word": "", "answers": 1}


def test_a_clue_that_is_played_again_is_not_also_to_come_back():
    room = Room(clues=CLUES).plays().host("undo")
    assert (room.view.left, room.restart().view.left) == (3, 3)


def test_on_a_sound_card_a_word_is_used_only_for_whoever_scored_with_it():
    room = Room(SH, SH, number(6)).plays(Ann="ship").types("Ann", "ship").types("Bo", "ship")
    assert (room.told("Ann").reason, room.told("Bo").state) == ("used", "right")
    assert "ship" in room.game.host_view()["examples"]
    assert room.until("result").types("Cy", "ship").told("Cy").reason == "used"
    assert replayed(room.until("over").game)["scores"] == (2, 2, 0)


def test_a_used_word_is_neither_a_wrong_answer_nor_a_missed_sound():
    room = Room(SH, SH).plays(Ann="ship", Bo="shop").types("Bo", "shop").plays(Ann="ship", Bo="sip")
    second = outcomes(room.game)[1]
    assert (second.playing, second.claims, [miss.words for miss in second.misses]) == ((1, 2), (1,), [("sip",)])


def test_a_used_word_that_does_not_rhyme_is_refused_for_that():
    assert Judge().word("ship", Demand(rhymes="cat"), frozenset({"ship"})) == Verdict("no", "rhyme")


@pytest.mark.parametrize("seed", range(4))
def test_no_sound_is_turned_once_other_cards_have_used_up_its_answers(seed):
    room, table = Room(players=["Ann"], seed=seed, **SHARED), Table(judge="host", seed=seed, **SHARED)
    left = set(SHARED["only_words"])
    while room.until("race", "over").view.phase == "race":
        host = room.game.host_view()
        answers = sorted(filter(host["demand"].is_spelt_in, left), key=lambda word: word != "ship")
        assert len(answers) >= 3 or host["card"].kind != "sound"
        left -= set(answers[:1])
        room.plays(Ann=" ".join(answers[:1]))
    for _ in range(4):
        host = table.until("race").game.host_view()
        answers = sorted(host["examples"], key=lambda word: word != "ship")
        assert len(answers) >= 3 or host["card"].kind != "sound"
        table.slap("Ann").host("right", words=tuple(answers[:1]))


@pytest.mark.parametrize(
    ("word", "how", "reason"),
    [("ing", "ends", "sound-alone"), ("sh", "starts", "sound-alone"), ("ear", "contains", None), ("at", "ends", None)],
)
def test_the_sound_alone_is_no_answer_unless_it_is_an_everyday_word(word, how, reason):
    assert Judge().word(word, Demand(**{how: word})).reason == reason


def test_examples_are_shown_only_once_nobody_has_found_a_word():
    room = Room(SH, SH, clue()).until("race")
    assert (room.view.examples, room.plays(Ann="ship").view.examples) == ((), ())
    assert [word[:2] for word in room.plays().view.examples] == ["sh"] * 3


@pytest.mark.parametrize(("lesson", "waits"), [({"class_id": 1, "pupils": [1, 2, 3]}, True), ({}, False)])
def test_only_the_host_carries_a_lesson_on(lesson, waits):
    room = Room(T, T, **lesson)
    (room.host("flip") if lesson else room).until("race").restart()
    room.timeline.arbiter.add(Press(room.button("Ann"), 0))
    assert (room.wait(5000).view.phase == "paused") == waits


def test_the_box_keeps_the_ticks_on_slates_until_they_are_marked():
    room = Room(T, T, judge="host", buttons=None).until("race").host("tick", sides=(0, 2)).host("untick", sides=(0,))
    assert (room.game.host_view()["ticked"], room.scores) == ([2], [0, 0, 0])
    assert room.host("mark", sides=(2,)).game.host_view()["ticked"] == []
    assert room.host("undo").game.host_view()["ticked"] == [2]


@pytest.mark.parametrize("card", [0, 1])
def test_an_acceptance_holds_for_a_clue_that_comes_back_and_is_taken_back_on_either_card(card):
    room = Room(clue(), clue(again=True), T).plays(Ann="banana").host("accept", words=("banana",))
    assert room.types("Bo", "banana").told("Bo").state == "right"
    assert [sheet["accepted"] for sheet in room.game.host_view()["sheets"]] == [["banana"]] * 2
    room.host("retract", words=("banana",), card=card).types("Cy", "banana")
    assert [room.told(name).state for name in ("Bo", "Cy")] == ["wrong", "wrong"]
    assert room.until("result").restart().scores == [0, 0, 0]


def test_a_word_that_is_accepted_when_its_clue_has_come_back_counts_both_times_and_is_one_undo():
    room = Room(clue(), clue(again=True), T).plays(Ann="banana").plays(Bo="banana").host("accept", words=("banana",))
    assert (room.scores, undoing(room)["word"], replayed(room.game)["scores"]) == ([2, 2, 0], "banana", (2, 2, 0))
    assert room.host("undo").scores == [0, 0, 0]


def test_a_card_that_is_played_afresh_starts_with_nothing_accepted():
    room = Room(T, T).types("Ann", "tzatz").host("accept", words=("tzatz",)).host("reveal").host("undo")
    assert room.types("Ann", "tqq").told("Ann").state == "waits"


def test_an_accepted_word_still_counts_when_the_pupil_who_gave_it_is_deleted():
    room = Room(clue(), clue(again=True), T).types("Ann", "banana").host("accept", words=("banana",))
    room.game.forget_answers({0})
    assert room.game.host_view()["sheets"][0]["accepted"] == []
    assert room.plays(Bo="banana").plays(Cy="banana").restart().scores == [2, 1, 2]
    assert room.host("retract", words=("banana",)).scores == [0, 0, 0]


@pytest.mark.parametrize("tries", [11, 30])
def test_any_try_can_be_accepted_also_once_the_card_has_ended(tries):
    room = Room(T, T)
    for count in range(tries):
        room.types("Ann", "tq" + "z" * count)
    room.until("result").host("accept", words=("tq" + "z" * 10,))
    assert (room.scores, len(outcomes(room.game)[0].misses)) == ([2, 0, 0], 10)


def test_a_player_who_was_removed_neither_wins_nor_is_ranked():
    room = Room(T, T).plays(Ann="top", Bo="tap")
    room.game.remove(0, room.timeline.now)
    view = room.host("end").view
    assert (view.winners, view.ranked, view.places, room.game.summary().winners) == ((1,), (1, 2), (3, 1, 2), (1,))


def test_a_player_who_is_removed_in_mid_card_is_neither_stuck_nor_counted():
    room = Room(T, T).types("Ann", "zebra").types("Bo", "top")
    room.game.remove(0, room.timeline.now)
    [sheet] = room.game.host_view()["sheets"]
    assert (room.view.answered, room.view.here, [one["seat"] for one in sheet["stuck"]]) == (1, 2, [2])


def test_the_last_slates_are_corrected_under_the_names_that_their_teams_had():
    room = Room(T, T, judge="host", buttons=None, teams=[[0], [1, 2]], team_names=["A", "B"]).until("race")
    room.host("mark", sides=(0,)).game.reseat(replace(room.game.setup, team_names=("Kings", "Royals")), (), 0)
    assert room.game.host_view()["sheets"][0]["slates"] == [(0, "A"), (1, "B")]


@pytest.mark.parametrize(("listed", "typed"), [("AC/DC", "ac/dc"), ("negro", "Negro")])
def test_the_room_is_shown_a_right_answer_as_the_list_spells_it(listed, typed):
    view = Room(clue(answer=listed), T).plays(Ann=typed, Bo=listed).view
    assert [(one.word, one.count) for one in view.found] == [(listed, 2)]


def test_words_that_differ_by_an_accent_are_accepted_apart():
    room = Room(T, T).plays(Ann="tzañ", Bo="tzan")
    assert room.host("accept", words=("tzañ",)).scores == [2, 0, 0]


def lesson_of(*deck, **settings):
    return Room(*deck, class_id=1, pupils=[1, 2, 3], **settings).host("flip")


def left_out(room):
    return [outcome.skipped for outcome in outcomes(room.game)]


def test_a_lesson_pauses_after_three_cards_with_no_answer_and_holds_them_against_nobody():
    room = lesson_of(T, T, penguin(), *[T] * 6).plays(Ann="top").until("paused", "over")
    assert (room.view.paused_by, room.view.played, room.game.host_view()["unattended"]) == ("host", 4, 3)
    assert left_out(room) == left_out(room.restart()) == [False, True, True, True]
    assert [card["how"] for card in history_of(room.game)] == ["right", "skip", "skip", "skip"]
    clock = room.host("resume").until("race").view.clock
    assert clock.left_ms == pytest.approx(clock.whole_ms, abs=10)
    assert room.until("paused", "over").view.played == 7
    assert replayed(room.host("end").game)["scores"] == (2, 0, 0)


def test_a_lesson_whose_last_three_cards_had_no_answer_ends_without_them():
    assert left_out(lesson_of(T, T, T, T).plays(Ann="top").until("over")) == [False, True, True, True]


def test_a_wrong_answer_or_the_hosts_calling_time_shows_that_the_class_is_there():
    room = lesson_of(*[T] * 8).plays().plays().plays(Ann="zebra").plays().plays().until("race").host("reveal")
    assert left_out(room.until("over")) == [False] * 8


def test_a_party_runs_on_with_no_answers():
    assert left_out(Room(*[T] * 4).until("over")) == [False] * 4
