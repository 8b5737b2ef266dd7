"""In a lesson on devices, each pupil picks their own name, and the results go to that pupil."""

import json

import pytest

from engine.games import GAMES
from tests.support.classes import add_class, at
from tests.support.disk import on_disk
from tests.support.everyone import clue
from tests.support.table import penguin
from tests.support.virtual import Page

PUPILS = ["Ana Lopez", "Ana Park", "Bo Diaz", "Quentin Zed"]
SHOWN = ["Ana L.", "Ana P.", "Bo", "Quentin"]


def begin(rig, whole, **more):
    rules = {"variant": "everyone", "judge": "typed", "in_teams": False, "deck": [clue(), clue(answer="delta")], **more}
    return rig.api("POST /api/game", {"class_id": whole["id"], **rules})["id"]


def picks(rig, name):
    return rig.phone("").say(type="pick", name=name)


def back(rig, phone):
    return Page(rig).say(type="rejoin", token=phone.last("welcome")["token"])


def free_names(phone):
    taken = phone.last("taken")["places"]
    return [name for place, name in enumerate(phone.last("names")["names"]) if place not in taken]


def who(phone):
    you = phone.last("you")
    return None if you["pick"] == "needed" else you["name"]


def answers(rig, phone, *words):
    if rig.game["phase"] == "ready":
        rig.do("flip")
    rig.until("race").wait(500)
    phone.touch("typed", words=words or ["glacier"])
    return rig.wait(300)


def right_answers(rig):
    """The pupils whose records have the first card."""
    game = rig.do("reveal").box.states.game
    return [game.setup.pupils[attempt.seat] for attempt in GAMES["everyone"].outcomes(game)[0].rights]


def ids(whole):
    return [pupil["id"] for pupil in whole["pupils"]]


def really(rig, phone, pupil):
    return rig.request(f"PUT /api/phones/{phone.last('you')['button']}/pupil", {"pupil": pupil})


@pytest.fixture
def whole(rig):
    begin(rig, added := add_class(rig, PUPILS))
    return added


def test_only_screen_names_are_offered_and_only_after_the_room_code(rig, whole):
    stranger = Page(rig).say(type="join", code="AAAAA", name="")
    pupil = rig.phone("")
    assert (stranger.last("state")["picks"], free_names(pupil)) == (True, SHOWN)
    assert "Quentin" not in json.dumps(stranger.heard)
    assert "Zed" not in json.dumps(pupil.say(type="pick", name="Quentin").heard)


def test_a_pupils_answer_goes_to_their_record(rig, whole):
    answers(rig, picks(rig, "Bo"))
    assert right_answers(rig) == [ids(whole)[2]]


def test_of_two_who_tap_one_name_the_second_is_told_and_picks_again(rig, whole):
    first, second = rig.phone(""), rig.phone("")
    for phone in (first, second):
        phone.say(type="pick", name="Bo")
    assert (who(first), who(second), "already picked Bo" in second.last("unpicked")["why"]) == ("Bo", None, True)
    assert free_names(second) == ["Ana L.", "Ana P.", "Quentin"]
    assert who(second.say(type="pick", name="Quentin")) == "Quentin"


def test_a_slip_can_be_taken_back_until_the_first_answer(rig, whole):
    phone = picks(rig, "Bo").say(type="pick", name=None)
    assert (who(phone), free_names(phone)) == (None, SHOWN)
    answers(rig, phone.say(type="pick", name="Quentin"), "wrong")
    assert who(phone.say(type="pick", name="Bo")) == "Quentin"
    assert "already answered as Quentin" in phone.last("unpicked")["why"]


@pytest.mark.parametrize(
    ("typed", "pupil"), [("bo", "Bo"), ("Ana P.", "Ana P."), ("Ana Lopez", "Ana L."), ("Quentin  Zed", "Quentin")]
)
def test_a_page_that_knows_only_join_gives_a_pupils_name(rig, whole, typed, pupil):
    answers(rig, phone := rig.phone(typed))
    assert (who(phone), right_answers(rig)) == (pupil, [ids(whole)[SHOWN.index(pupil)]])


@pytest.mark.parametrize("typed", ["Ana", "Bob", "Nobody"])
def test_a_name_that_is_no_one_pupils_is_refused(rig, whole, typed):
    assert "not on today's class list" in rig.phone(typed).last("refused")["why"]


def test_a_real_name_that_seems_rude_can_be_picked(rig):
    begin(rig, add_class(rig, ["Shit Kumar", "Bo Diaz"]))
    assert who(picks(rig, "Shit")) == "Shit"


def test_a_sleeping_phone_keeps_its_name_and_comes_back_to_it(rig, whole):
    (phone := picks(rig, "Bo")).close("asleep")
    assert "already picked" in rig.wait(10 * 60_000).phone("Bo").last("refused")["why"]
    answers(rig, back(rig, phone))
    assert right_answers(rig) == [ids(whole)[2]]


def test_picks_and_scores_outlast_a_restart(make_box):
    rig = make_box()
    begin(rig, whole := add_class(rig, PUPILS))
    bo, quentin, undecided = picks(rig, "Bo"), picks(rig, "Quentin"), rig.phone("")
    assert right_answers(answers(rig, bo)) == [ids(whole)[2]]
    score = rig.wait(1100).scores[2]
    rig.close()
    rig = make_box()
    told = [back(rig, old).last("you") for old in (bo, quentin)]
    assert [(you["name"], you["pick"]) for you in told] == [("Bo", "settled"), ("Quentin", "open")]
    assert (free_names(back(rig, undecided)), rig.scores) == (["Ana L.", "Ana P."], [0, 0, score, 0])


def test_a_latecomer_picks_in_mid_card_and_answers_it(rig, whole):
    answers(rig, picks(rig, "Bo"), "wrong")
    answers(rig, picks(rig, "Quentin"))
    assert right_answers(rig) == [ids(whole)[3]]


def test_a_pupil_who_was_absent_is_offered_once_marked_present(rig):
    whole = add_class(rig, PUPILS)
    route = f"PATCH {at(whole, 3)}"
    rig.api(route, {"absent": True})
    begin(rig, whole)
    phone = rig.phone("")
    assert free_names(phone) == SHOWN[:3]
    rig.api(route, {"absent": False})
    answers(rig, phone.say(type="pick", name=free_names(phone)[3]))
    assert right_answers(rig) == [ids(whole)[3]]


def test_phones_that_joined_before_the_lesson_are_matched_by_name_or_asked(rig):
    bo, nickname, asleep = rig.phone("bo"), rig.phone("Jolly Otter"), rig.phone("Quentin")
    asleep.close("asleep")
    begin(rig, add_class(rig, PUPILS))
    assert (who(bo), who(nickname), free_names(nickname)) == ("Bo", None, ["Ana L.", "Ana P.", "Quentin"])
    assert who(back(rig, asleep)) == "Quentin"


def test_the_next_lesson_of_the_class_needs_no_pick(rig, whole):
    answers(rig, phone := picks(rig, "Bo")).do("end")
    begin(rig, whole)
    assert (who(phone), phone.last("you")["pick"]) == ("Bo", "open")
    assert right_answers(answers(rig, phone)) == [ids(whole)[2]]


def test_last_lessons_device_keeps_no_name_from_a_pupil_who_has_another_today(rig, whole):
    answers(rig, old := picks(rig, "Bo")).do("end")
    old.close("back on the trolley")
    begin(rig, whole)
    assert (who(picks(rig, "Bo")), who(back(rig, old))) == ("Bo", None)


def test_another_class_picks_afresh_though_it_has_the_same_names(rig, whole):
    earlier = picks(rig, "Bo")
    begin(rig, other := add_class(rig, ["Bo Kim", "Cy Young"], title="5C"))
    assert (who(earlier), free_names(earlier)) == (None, ["Bo", "Cy"])
    answers(rig, picks(rig, "Bo"))
    assert right_answers(rig) == [ids(other)[0]]
    begin(rig, whole)
    assert who(earlier) == "Bo"


@pytest.mark.parametrize("teams", [{"in_teams": False}, {}], ids=["alone", "in teams"])
def test_putting_a_pick_right_takes_the_answers_to_the_pupil_who_gave_them(make_box, teams):
    rig = make_box()
    whole = add_class(rig, PUPILS)
    rig.api("POST /api/game", {"class_id": whole["id"], "variant": "everyone", "deck": [clue()] * 2, **teams})
    quentin, bo = picks(rig, "Bo"), picks(rig, "Quentin")
    answers(rig, quentin)
    for _ in range(2):  # as from a second device, or a double tap
        assert really(rig, quentin, ids(whole)[3]).status_code == 200
    assert (who(quentin), who(bo), right_answers(rig)) == ("Quentin", "Bo", [ids(whole)[3]])
    rig.close()
    rig = make_box()
    assert who(back(rig, quentin)) == "Quentin"
    assert [player["name"] for player in rig.game["players"] if player["score"]] == ["Quentin"]


def scores_by_name(rig):
    return {player["name"]: player["score"] for player in rig.game["players"] if player["score"]}


def first_card_then_resumed(make_box, how):
    """Quentin is right on the first card, and Bo is wrong. Gives the box, the class and their phones."""
    whole = add_class(rig := make_box(), PUPILS)
    game = begin(rig, whole, deck=[clue(), clue(answer="delta"), clue()], flip="host")
    phones = picks(rig, "Quentin"), picks(rig, "Bo")
    answers(answers(rig, phones[0]), phones[1], "river").do("reveal").until("ready")
    for phone in phones:
        phone.close("")
    if how == "restart":
        rig.close()
        rig = make_box()
    else:
        rig.api("POST /api/game/put-aside")
        rig.api(f"POST /api/games/{game}/take-up")
    return rig.do("resume"), whole, phones


@pytest.mark.parametrize("how", ["restart", "take-up"])
def test_in_a_resumed_lesson_only_the_answers_since_the_wrong_pick_move(make_box, how):
    rig, whole, (quentins, _) = first_card_then_resumed(make_box, how)
    really(rig, quentins, None)
    bo = picks(rig, "Quentin")
    answers(rig, bo, "delta").do("reveal")
    assert scores_by_name(rig) == {"Quentin": 4}
    really(rig, bo, ids(whole)[2])
    assert (who(bo), scores_by_name(rig)) == ("Bo", {"Bo": 2, "Quentin": 2})
    really(rig, bo, ids(whole)[0])
    rig.close()
    assert scores_by_name(make_box()) == {"Ana L.": 2, "Quentin": 2}


@pytest.mark.parametrize(("how", "chosen"), [("take-up", {}), ("restart", {"from_card": 1})])
def test_a_device_that_has_changed_hands_since_the_first_sitting_takes_only_todays_answers(make_box, how, chosen):
    rig, whole, phones = first_card_then_resumed(make_box, how)
    bo, _ = (back(rig, phone) for phone in phones)
    bo.count = bo.last("welcome")["n"]
    answers(rig, bo, "delta").do("reveal")
    rig.api(f"PUT /api/phones/{bo.last('you')['button']}/pupil", {"pupil": ids(whole)[2], **chosen})
    assert scores_by_name(rig) == {"Bo": 2, "Quentin": 2}


def test_of_four_pupils_with_a_device_in_a_class_of_31_the_last_is_never_ranked(rig):
    begin(rig, add_class(rig, [f"P{n} X" for n in range(31)]), deck=[clue()] * 4, flip="host")
    phones = [picks(rig, f"P{n}") for n in range(4)]
    for card in range(4):
        rig.until("ready")
        for phone in phones[: 4 - card]:
            answers(rig, phone)
        if rig.game["phase"] == "race":
            rig.do("reveal")
    assert rig.until("over").game["ranked"] == [0, 1]
    assert [phone.last("you")["whisper"].get("place") for phone in phones] == [1, 2, None, None]


def test_a_freed_name_keeps_its_answers_for_the_next_device(rig, whole):
    answers(rig, flat := picks(rig, "Bo"))
    really(rig, flat, None)
    assert (who(flat), who(picks(rig, "Bo")), right_answers(rig)) == (None, "Bo", [ids(whole)[2]])


def test_the_teacher_sees_who_is_in_and_is_told_what_cannot_be_done(rig, whole):
    teacher, phone = Page(rig, host=True).say(type="watch", page="admin"), picks(rig, "Bo")
    assert [(one["name"], one["button"]) for one in teacher.last("host")["picks"]] == [
        ("Ana L.", None),
        ("Ana P.", None),
        ("Bo", 1000),
        ("Quentin", None),
    ]
    assert "not in this lesson" in really(rig, phone, 7).json["error"]
    assert "changed in the class" in rig.request("PUT /api/phones/1000", {"name": "Bob"}).json["error"]
    rig.api("DELETE /api/phones/1000")
    assert free_names(rig.phone("")) == SHOWN


def test_a_locked_room_lets_no_new_device_pick(rig, whole):
    rig.api("POST /api/room", {"locked": True})
    assert "locked" in rig.phone("").last("refused")["why"]


def test_a_renamed_pupil_keeps_their_phone_and_a_deleted_one_leaves_no_name_behind(rig, whole):
    phone, route = picks(rig, "Quentin"), at(whole, 3)
    rig.api(f"PATCH {route}", {"name": "Quincy Zed"})
    assert who(phone) == "Quincy"
    rig.api(f"DELETE {route}")
    assert (who(phone), free_names(phone), on_disk(rig, "Quincy")) == (None, SHOWN[:3], [])


def test_a_phrase_of_sixty_characters_in_any_alphabet_is_one_answer(rig):
    phrase = "สวัสดี γειά σου " * 3 + "\U00020bb7" * 12
    begin(rig, whole := add_class(rig, PUPILS), deck=[clue(answer=phrase), clue()])
    answers(rig, picks(rig, "Bo"), phrase)
    assert (len(phrase), right_answers(rig)) == (60, [ids(whole)[2]])


def test_a_request_may_seat_the_phones_itself(rig):
    phones = [rig.phone(f"Tablet {n}") for n in range(4)]
    begin(rig, whole := add_class(rig, PUPILS), buttons=[1003, 1002, 1001, 1000])
    assert [who(phone) for phone in phones] == SHOWN[::-1]
    assert right_answers(answers(rig, phones[0])) == [ids(whole)[3]]


def test_a_lesson_that_is_taken_up_again_has_the_phones_that_its_pupils_have_now(rig):
    earlier = begin(rig, whole := add_class(rig, PUPILS))
    answers(rig, phone := picks(rig, "Bo")).do("reveal")
    begin(rig, whole)
    phone.say(type="pick", name="Quentin")
    rig.api(f"POST /api/games/{earlier}/take-up")
    assert (who(phone), [player["button"] for player in rig.game["players"]]) == ("Quentin", [None, None, None, 1000])


def test_deleting_the_class_leaves_none_of_its_names_in_the_room(rig, whole):
    phone = picks(rig, "Quentin")
    rig.api(f"DELETE {at(whole)}")
    assert (phone.last("you")["name"], on_disk(rig, "Quentin")) == ("Penguin 1", [])


def test_between_lessons_pupils_cannot_start_a_game_while_the_teachers_page_is_open(rig):
    begin(rig, add_class(rig, PUPILS))
    phones = [picks(rig, name) for name in SHOWN[2:]]
    teacher = Page(rig, host=True).say(type="watch", page="admin")
    rig.api("POST /api/game/put-aside")

    def hold():
        for phone in phones:
            phone.touch()
        rig.wait(4000)
        for phone in phones:
            phone.touch("up")
        return rig.wait(300).game

    assert (hold(), phones[0].last("you")["pick"]) == (None, "between-lessons")
    assert rig.state["lobby"]["waits_for_teacher"]
    teacher.close("gone")
    assert not rig.wait(100).state["lobby"]["waits_for_teacher"]
    assert "pick" not in phones[0].last("you")
    assert hold()


@pytest.mark.parametrize("cards", [0, 1], ids=["in the same card", "a card later"])
@pytest.mark.parametrize("how", ["not me", "another name", "freed"])
def test_a_name_that_was_picked_by_mistake_and_never_answered_under_has_missed_nothing(make_box, how, cards):
    rig = make_box()
    game = begin(rig, add_class(rig, PUPILS), deck=[clue()] * 3, flip="host")
    answers(rig, picks(rig, "Bo"), "wrong")
    latecomer = picks(rig, "Quentin")
    for _ in range(cards):
        rig.do("reveal").until("ready").do("flip").until("race")
    if how == "freed":
        really(rig, latecomer, None)
    else:
        latecomer.say(type="pick", name="Ana L." if how == "another name" else None)
    rig.do("reveal").close()
    report = make_box().api(f"GET /api/games/{game}/report")
    assert ("Quentin Zed" in report["did_not_play"], "Quentin Zed" in report["entries"][0]["missed_by"]) == (
        True,
        False,
    )


def test_winning_a_slap_settles_a_pick(rig):
    begin(rig, add_class(rig, PUPILS), deck=[penguin(), clue()], flip="host")
    phone = picks(rig, "Bo")
    rig.do("flip").until("race").wait(600)
    phone.touch()
    rig.until("result")
    assert "already answered as Bo" in phone.say(type="pick", name=None).last("unpicked")["why"]


def side_scores(rig):
    return {side["name"]: side["score"] for side in rig.game["sides"] if side["score"]}


@pytest.mark.parametrize("is_swap", [False, True])
@pytest.mark.parametrize(("in_teams", "side"), [(False, "Quentin"), (True, "B")])
def test_points_go_with_the_pupil_whose_pick_is_put_right(rig, in_teams, side, is_swap):
    begin(rig, whole := add_class(rig, PUPILS), in_teams=in_teams)
    quentin = picks(rig, "Bo")
    if is_swap:
        picks(rig, "Quentin")
    answers(rig, quentin).do("reveal")
    really(rig, quentin, ids(whole)[3])
    assert (scores_by_name(rig), side_scores(rig)) == ({"Quentin": 2}, {side: 2})
    rig.do("end")
    summary = rig.api("GET /api/games")["games"][0]["summary"]
    assert [summary["sides"][one] for one in summary["winners"] + rig.game["winners"]] == [side, side]


def second_device_under_a_right_name(rig, name="Bo"):
    """That pupil is right on the card in play, and after a take-up another device picks their name."""
    game = begin(rig, whole := add_class(rig, PUPILS))
    picks(rig, "Ana L.")
    answers(rig, first := picks(rig, name))
    first.close("")
    rig.api("POST /api/game/put-aside")
    rig.api(f"POST /api/games/{game}/take-up")
    return game, whole, picks(rig, name)


def test_an_answer_from_before_the_wrong_pick_keeps_its_points_and_costs_the_other_no_miss(rig):
    game, whole, bo = second_device_under_a_right_name(rig, "Quentin")
    rig.do("resume").until("race").do("reveal")
    really(rig, bo, ids(whole)[2])
    report = rig.api(f"GET /api/games/{game}/report")
    assert (side_scores(rig), report["entries"][0]["missed_by"]) == ({"Quentin": 2}, ["Ana Lopez"])


def marks(phone):
    own = phone.last("you")["whisper"]
    return own["score"], own["state"]


def test_a_device_that_tries_a_free_name_learns_none_of_its_marks_until_it_has_answered(make_box):
    rig = make_box()
    begin(rig, add_class(rig, PUPILS), deck=[clue()] * 3, flip="host")
    ana, bo = picks(rig, "Ana L."), picks(rig, "Bo")
    for _ in range(2):
        answers(answers(rig, ana, "wrong"), bo)
        really(rig, bo, None)
        bo = picks(rig, "Bo")
        assert marks(bo) == (None, "open")
        rig.do("reveal").until("ready")
    assert "right" not in json.dumps([message for message in bo.heard if message["type"] == "you"])
    rig.wait(1100).close()
    rig = make_box()
    bo = back(rig, bo)
    assert marks(bo) == (None, "open")
    answers(rig.do("resume"), bo, "wrong")
    assert marks(bo) == (4, "wrong")


@pytest.mark.parametrize("how", ["restart", "take-up"])
def test_a_pupils_own_device_comes_back_to_their_marks(make_box, how):
    rig, _, (quentin, _) = first_card_then_resumed(make_box, how)
    assert marks(back(rig, quentin)) == (2, "open")


def test_a_device_gets_no_mark_for_a_word_that_it_did_not_send(make_box):
    _, _, other = second_device_under_a_right_name(rig := make_box())
    answers(rig.do("resume").until("race"), other, "noahwrong")
    assert marks(other) == (0, "wrong")
    rig.wait(1100).close()
    other = back(rig := make_box(), other)
    assert marks(other) == (0, "open")
    answers(rig.do("resume").until("race"), other)
    assert marks(other) == (0, "right")


def test_a_word_sent_during_a_pause_uncovers_no_other_devices_mark(rig):
    _, _, other = second_device_under_a_right_name(rig)
    other.touch("typed", words=["noahwrong"])
    rig.wait(300).do("resume").until("race").do("reveal").wait(300)
    assert marks(other)[1] == "open"


def test_a_word_sent_under_a_name_that_was_right_already_goes_to_whoever_sent_it(rig):
    game, whole, other = second_device_under_a_right_name(rig)
    answers(rig.do("resume").until("race"), other, "noahwrong").do("reveal")
    really(rig, other, ids(whole)[3])
    words = rig.api(f"GET /api/games/{game}/report")["words"]
    assert words == [["glacier", "Bo Diaz", "right"], ["noahwrong", "Quentin Zed", "wrong"]]
