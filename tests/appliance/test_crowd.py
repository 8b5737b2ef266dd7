"""What a crowd's phones are sent while they all answer at once."""

import json
from unittest import mock

from engine.values import MILLISECOND
from tests.support.classes import add_class
from tests.support.everyone import clue
from tests.support.virtual import Page


def crowd(rig, size, **link):
    phones = [rig.phone(f"P{n}", **link) for n in range(size)]
    return phones, begin(rig, phones)


def begin(rig, phones):
    seats = {"players": [f"P{n}" for n in range(len(phones))], "buttons": list(range(1000, 1000 + len(phones)))}
    rig.wait(2500).start(clue(), clue(answer="delta"), variant="everyone", judge="typed", **seats)
    rig.until("race").wait(500)
    return Page(rig, local=True).say(type="watch", page="screen")


def news(page):
    """What it has been told since it was last asked."""
    heard, page.told = page.heard[getattr(page, "told", 0) :], len(page.heard)
    return [message for message in heard if message["type"] != "ping"]


def test_an_answer_is_replied_to_at_once_and_no_other_phone_hears_of_it(rig):
    (first, *others), screen = crowd(rig, 12)
    for page in (first, *others, screen):
        news(page)
    first.touch("typed", words=["glacier"])
    assert [message["type"] for message in news(first)] == ["you"]
    rig.wait(1000)
    assert (news(first), [news(other) for other in others], len(news(screen))) == ([], [[]] * 11, 1)


def test_the_screen_is_told_a_few_times_a_second_and_ends_up_right(rig):
    phones, screen = crowd(rig, 30)
    news(screen)
    for phone in phones[1:]:
        phone.touch("typed", words=["glacier"])
        rig.wait(30)
    rig.wait(200)
    assert 4 <= len(news(screen)) <= 6
    assert screen.last("state")["game"]["answered"] == 29


def test_a_phones_state_names_nobody_else_in_a_crowd(rig):
    (phone, *_), screen = crowd(rig, 12)
    phone.touch("typed", words=["glacier"])
    rig.wait(10).do("reveal")
    assert ("P11" in json.dumps(phone.last("state")), "P11" in json.dumps(screen.last("state"))) == (False, True)


def test_the_earliest_answer_gets_the_extra_point_though_it_arrives_later(rig):
    far, near = rig.phone("P0", delay=80 * MILLISECOND), rig.phone("P1", delay=5 * MILLISECOND)
    begin(rig, [far, near])
    far.touch("typed", words=["glacier"])
    rig.wait(30)
    near.touch("typed", words=["glacier"])
    assert rig.until("result").scores == [2, 1]


def test_a_crowds_answers_are_on_the_disk_within_a_second_and_share_a_write(rig):
    phones, _ = crowd(rig, 9)
    with mock.patch.object(rig.store, "write", wraps=rig.store.write) as write:
        for phone in phones[:8]:
            phone.touch("typed", words=["glacier"])
            rig.wait(100)
        rig.wait(100).store.wait()
    tries = rig.store.read_disk("SELECT 1 FROM facts WHERE instr(CAST(body AS TEXT), 'tried')")
    assert (len(tries), write.call_count) == (8, 1)


def test_a_phone_that_reloads_in_mid_card_is_told_the_time_that_is_left(rig):
    (phone, _), _ = crowd(rig, 2)
    before = phone.last("state")["game"]["clock"]["left_ms"]
    again = Page(rig.wait(5000)).say(type="rejoin", token=phone.last("welcome")["token"])
    assert again.last("state")["game"]["clock"]["left_ms"] <= before - 5000


def test_an_answer_counts_if_it_was_sent_in_time_and_not_if_it_only_arrives_before_the_card_is_closed(rig):
    far, near = rig.phone("P0", delay=80 * MILLISECOND), rig.phone("P1", delay=5 * MILLISECOND)
    begin(rig, [far, near])
    rig.wait(rig.box.states.game.view(rig.now).clock.left_ms - 10)
    far.touch("typed", words=["glacier"])
    rig.wait(20)
    near.touch("typed", words=["glacier"])
    assert rig.until("result").scores == [2, 0]


def test_in_a_large_room_a_newcomer_is_told_at_once_and_the_screen_soon_after(rig):
    rig.api("POST /api/game", {"class_id": add_class(rig, [f"P{n}" for n in range(70)])["id"], "variant": "everyone"})
    screen = Page(rig, local=True).say(type="watch", page="screen")
    phones = [rig.phone(f"P{n}") for n in range(68)]
    undecided = rig.phone("")
    assert (phones[-1].last("you")["name"], len(undecided.last("taken")["places"])) == ("P67", 68)
    rig.phone("P68")
    rig.wait(250)
    assert (screen.last("state")["game"]["here"], len(undecided.last("taken")["places"])) == (69, 69)


def test_phones_that_joined_together_are_pinged_a_few_at_a_time_and_each_as_often(rig):
    phones, _ = crowd(rig, 40)
    rig.wait(4000)
    before, pinged = [len(phone.heard) for phone in phones], []
    for _ in range(100):
        so_far = sum(len(phone.heard) for phone in phones)
        rig.wait(50)
        pinged.append(sum(len(phone.heard) for phone in phones) - so_far)
    assert max(pinged) <= 5
    assert {len(phone.heard) - count for phone, count in zip(phones, before, strict=True)} <= {9, 10, 11}


def test_a_phone_joins_a_party_in_mid_card_and_a_wired_button_waits_for_the_next_game(rig):
    crowd(rig, 2)
    late = rig.tap(0).phone("Late")
    late.touch("typed", words=["glacier"])
    door = rig.wait(500).state["door"]
    assert (late.last("you")["whisper"]["state"], len(rig.game["players"])) == ("right", 3)
    assert (door["free"], [seat["button"] for seat in door["waiting"]]) == ([], [0])
