import pytest

from engine.values import MILLISECOND, SECOND
from tests.support.table import number, penguin
from tests.support.virtual import Page


def seated(rig, *deck, delays=(80, 5), **setup):
    phones = [
        rig.phone(name, delay=ms * MILLISECOND, ahead=ms * 99 * SECOND)
        for name, ms in zip(("Ann", "Bo"), delays, strict=True)
    ]
    rig.wait(2500).start(*deck, buttons=[1000, 1001], **setup)
    return phones


def test_the_earlier_touch_wins_though_its_message_arrives_later(rig):
    far, near = seated(rig, number())
    rig.until("race").wait(400)
    far.touch()
    rig.wait(20)
    near.touch()
    assert (rig.wait(200).game["claimant"], rig.game["race"]["margin_us"]) == (0, 20_000)


def test_touches_closer_than_the_error_bounds_are_a_dead_heat(rig):
    far, near = seated(rig, number())
    rig.until("race").wait(400)
    far.touch()
    rig.wait(3)
    near.touch()
    assert rig.wait(200).game["news"]["what"] == "heat"


def test_a_phone_can_backdate_only_by_its_links_delay(rig):
    honest, cheat = seated(rig, number(), delays=(80, 5))
    rig.until("race").wait(400)
    honest.touch()
    rig.wait(30)
    cheat.touch(backdated=250 * MILLISECOND)
    assert (rig.wait(200).game["claimant"], rig.game["race"]["margin_us"]) == (0, 15_000)


def test_a_game_with_only_wired_buttons_waits_for_no_phone(rig):
    rig.phone("Far", delay=100 * MILLISECOND)
    rig.wait(2500).start(number())
    assert rig.until("race").wait(300).push(0, True).wait(2.1).game["claimant"] == 0


def test_a_message_sent_twice_counts_once_even_across_a_reconnection(rig):
    ann = rig.phone("Ann")
    rig.api("POST /api/game", {"game": "panic", "players": ["Ann", "Bo"], "buttons": [1000, 0]})
    rig.until("race")
    flip = ann.touch("move", source="flip")
    rig.wait(5)
    ann.say(**flip)
    Page(rig).say(type="rejoin", token=ann.last("welcome")["token"]).say(**flip)
    assert rig.wait(300).game["players"][0]["waste"] == 3


def test_a_late_message_never_counts_for_the_next_card(rig):
    ann, _ = seated(rig, number(), number())
    old = rig.until("race").state["stage"]
    rig.do("skip").until("race").wait(400)
    ann.touch(stage=old)
    assert rig.wait(500).game["phase"] == "race"


def test_a_second_tab_takes_over_and_a_name_takes_nothing(rig):
    ann, _ = seated(rig, penguin(), number())
    token = ann.last("welcome")["token"]
    assert Page(rig).say(type="rejoin", token=token).last("you")["button"] == 1000
    assert "another tab" in ann.last("dismissed")["why"]
    rig.post(lambda: rig.box.room.online[1000].peer.close("gone"))
    assert "already has that name" in rig.phone("ANN").last("refused")["why"]
    assert Page(rig).say(type="rejoin", token="a guess").last("refused")["forget"]


def test_a_restart_returns_a_phone_to_its_seat_and_score(make_box):
    rig = make_box()
    _, bo = seated(rig, penguin(), number())
    rig.until("race").wait(400)
    bo.touch()
    rig.until("result").close()
    back = Page(make_box()).say(type="rejoin", token=bo.last("welcome")["token"])
    assert back.last("you")["button"] == 1001
    assert back.last("state")["game"]["players"][1]["score"] == 2


def test_the_first_valid_typed_answer_wins_and_a_rejected_one_says_why_and_costs_a_second(rig):
    ann, bo = seated(rig, number(2), number(), delays=(5, 5), judge="typed")
    rig.until("race").wait(500)
    bo.touch()
    ann.touch("typed", words=["Texas"])
    rig.wait(500)
    assert (ann.last("you")["whisper"]["reason"], bo.last("you")["whisper"]) == ("name", None)
    ann.touch("typed", words=["table"])
    rig.wait(300)
    bo.touch("typed", words=["Tiger"])
    assert (rig.until("result").scores, rig.game["used"]) == ([0, 1], ["tiger"])


def test_a_typed_word_that_the_box_does_not_know_goes_to_the_table(rig):
    ann, _ = seated(rig, number(2), number(), judge="typed")
    rig.until("race").wait(500)
    ann.touch("typed", words=["tlorb"])
    assert rig.until("answer").game["answer"]["verdict"] == "ask"
    assert rig.until("result").scores == [1, 0]


def test_forty_phones_play_as_teams_and_one_that_is_away_is_passed_over(rig):
    phones = [rig.phone(f"P{n}") for n in range(40)]
    rig.tap(0, ms=1600).do("pause")
    assert (rig.game["title"], len(rig.game["players"]), len(rig.game["sides"])) == ("Teams", 41, 8)
    phones[0].close("gone")
    assert rig.do("resume").game["sides"][1]["up"] == 9


def test_the_host_can_rename_remove_and_lock(rig):
    ann, bo = seated(rig, number())
    rig.api("PUT /api/phones/1000", {"name": "Annie"})
    assert (ann.last("you")["name"], rig.game["players"][0]["name"]) == ("Annie", "Annie")
    rig.api("DELETE /api/phones/1001")
    assert Page(rig).say(type="rejoin", token=bo.last("welcome")["token"]).last("refused")
    rig.api("POST /api/room", {"locked": True})
    assert "locked" in rig.phone("Cy").last("refused")["why"]
    assert Page(rig).say(type="rejoin", token=ann.last("welcome")["token"]).last("welcome")


def test_a_phone_removed_with_a_press_on_its_way_breaks_nothing(rig):
    rig.phone("Ann").touch()
    rig.wait(0).api("DELETE /api/phones/1000")
    assert rig.wait(50).tap(0).state["lobby"]["seats"][0]["seated"]


def test_room_code_guesses_are_rate_limited(rig):
    for _ in range(5):
        assert "not the room code" in Page(rig).say(type="join", code="AAAAA", name="Eve").last("refused")["why"]
    assert "Too many" in rig.phone("Eve").last("refused")["why"]
    assert rig.phone("Ann", address="192.0.2.8").last("welcome")
    assert rig.wait(12_000).phone("Eve").last("welcome")


@pytest.mark.parametrize("name", ["Sh1t head", "s.h.i.t", " ", "\u200b", "x" * 21, "a\x00b"])
def test_bad_names_are_refused(make_box, name):
    assert make_box("[game]\nfamily = true").phone(name).last("refused")


def test_a_phone_that_stops_answering_is_dropped(rig):
    phone = rig.phone("Ann")
    phone.answers = False
    assert (rig.wait(11_000).box.room.online, phone.closed) == ({}, "no answer for 10 seconds")


@pytest.mark.parametrize(
    "text", ["", "{", "[" * 2000, '{"type":"down"}', '{"type":"pong","n":1,"at":1e300}', '{"type":"x"}'], ids=range(6)
)
def test_a_malformed_message_closes_that_one_socket(rig, text):
    good, bad = rig.phone("Ann"), rig.phone("Bo")
    rig.sockets.said(bad, text)
    assert (bad.closed.startswith("bad message"), good.closed) == (True, None)


def test_thirty_phones_behind_one_address_are_thirty_people(rig):
    for n in range(6):
        for _ in range(3):
            assert Page(rig).say(type="join", code="AAAAA", name=f"P{n}").last("refused")
    assert all(rig.phone(f"P{n}").last("welcome") for n in range(30))


def test_a_guesser_who_keeps_changing_name_is_stopped_too(rig):
    whys = [Page(rig).say(type="join", code="AAAAA", name=f"E{n}").last("refused")["why"] for n in range(121)]
    assert ["Too many" in why for why in whys[-2:]] == [False, True]
    assert rig.phone("Ann", address="192.0.2.8").last("welcome")


def test_a_phone_in_a_locked_room_can_change_its_name_and_the_room_gains_nobody(rig):
    ann = rig.phone("Anm").say(type="leave")
    old_token = ann.last("welcome")["token"]
    rig.api("POST /api/room", {"locked": True})
    ann.say(type="rename", name="Ann")
    assert [seat["name"] for seat in rig.state["lobby"]["seats"] if seat["seated"]] == ["Ann"]
    assert (ann.last("you")["name"], len(rig.box.room.register.members)) == ("Ann", 1)
    assert Page(rig).say(type="rejoin", token=old_token).last("refused")["forget"]
    assert Page(rig).say(type="rejoin", token=ann.last("welcome")["token"]).last("you")["name"] == "Ann"


@pytest.mark.parametrize(("name", "becomes"), [("Bo", "Ann"), ("Nobody", "Ann"), (" ", "Ann"), ("ANN", "ANN")])
def test_a_changed_name_is_checked_as_a_newcomers_is_but_may_look_like_the_old_one(rig, name, becomes):
    rig.phone("Bo")
    ann = rig.phone("Ann").say(type="leave").say(type="rename", name=name)
    assert (ann.last("you")["name"], bool(ann.last("refused")), ann.closed) == (becomes, name != becomes, None)


def test_a_phone_with_a_seat_cannot_change_its_name(rig):
    ann = rig.phone("Ann").say(type="rename", name="Bo")
    assert ("has a seat" in ann.closed, rig.box.name_of(1000)) == (True, "Ann")
