"""Races in which a phone's link stalls, or its page lies."""

import json

import pytest

from engine.games import replay
from engine.values import MILLISECOND
from tests.support.table import number
from tests.support.virtual import Page
from tests.support.wifi_link import Conditions
from tests.support.wifi_races import races


class Stalling(Page):
    """While it `stalls`, all that it says is held up, in order."""

    def __init__(self, rig, name):
        self.queue = None
        super().__init__(rig, delay=MILLISECOND)
        self.say(type="join", code=rig.box.room.register.code, name=name)

    def say(self, **message):
        if self.queue is None:
            return super().say(**message)
        self.queue.append(message)
        return self

    def stall(self):
        self.queue = []
        return self

    def flow(self, first=None):
        queue, self.queue = self.queue, None
        for message in [first, *queue] if first else queue:
            self.say(**message)

    def claim(self, ms_ago):
        """What a changed page would send, ahead of the pongs that it has kept back."""
        self.count += 1
        at = (self.rig.now + self.ahead) / MILLISECOND - ms_ago
        return {"type": "down", "n": self.count, "stage": self.last("state")["stage"], "at": at}

    def pings_in(self, ms):
        before = len(self.heard)
        self.rig.wait(ms)
        return [message for message in self.heard[before:] if message["type"] == "ping"]


def seated(rig, cards=1, **setup):
    phones = [Stalling(rig, name) for name in ("Ann", "Bo", "Cy")]
    rig.wait(2500)
    deck = [number()] * cards if setup.get("game") is None else []
    rig.game_id = rig.start(*deck, players=["Ann", "Bo", "Cy"], buttons=[1000, 1001, 1002], seed=1, **setup)
    return phones


def ms_to_verdict(rig):
    began = rig.now
    rig.wait(5000, lambda: rig.game["phase"] != "race")
    return (rig.now - began) / MILLISECOND


def is_slap_off(rig):
    return rig.game["claimant"] is None and rig.game["news"]["what"] == "heat"


def test_a_race_is_called_as_soon_as_each_rival_has_answered_a_ping(rig):
    ann, *_ = seated(rig)
    rig.until("race").wait(400)
    ann.touch()
    assert ms_to_verdict(rig) < 50
    assert (rig.game["claimant"], rig.state["checking"]) == (0, False)


def test_a_first_touch_that_is_held_up_by_less_than_the_links_known_delay_wins(rig):
    ann, bo, _ = seated(rig)
    rig.until("race")
    ann.stall()
    rig.wait(250)
    ann.flow()
    rig.wait(200)
    ann.stall().touch()
    rig.wait(20)
    bo.touch()
    assert rig.wait(110).game["phase"] == "race"
    ann.flow()
    assert (rig.wait(30).game["claimant"], rig.game["race"]["margin_us"]) == (0, 20_000)


def late_first_touch(rig, ann, bo, ms=600):
    rig.until("race").wait(400)
    ann.stall().touch()
    rig.wait(20)
    bo.touch()
    rig.wait(ms)
    assert (rig.game["phase"], rig.game["claimant"], rig.state["checking"]) == ("race", None, True)
    ann.flow()
    rig.wait(100)


def test_a_first_touch_that_comes_late_gives_a_slap_off_while_the_screen_says_that_it_is_checking(rig):
    ann, bo, _ = seated(rig)
    late_first_touch(rig, ann, bo)
    assert (is_slap_off(rig), rig.game["news"]["seats"], rig.state["checking"]) == (True, [0, 1], False)


def test_a_late_touch_wins_when_nobody_else_has_pressed(rig):
    ann, *_ = seated(rig)
    rig.until("race").wait(400)
    ann.stall().touch()
    rig.wait(600)
    ann.flow()
    assert rig.wait(100).game["claimant"] == 0


def test_a_late_touch_that_was_second_changes_nothing(rig):
    ann, bo, _ = seated(rig)
    rig.until("race").wait(400)
    ann.stall()
    bo.touch()
    rig.wait(20)
    ann.touch()
    rig.wait(600)
    ann.flow()
    assert rig.wait(100).game["claimant"] == 1


def test_a_touch_for_the_last_card_that_was_long_held_up_does_not_count_for_this_one(rig):
    ann, *_ = seated(rig, cards=2, clocks={"shortest_wait": 0, "longest_wait": 0, "result": 0})
    rig.until("race").wait(400)
    ann.stall().touch()
    rig.wait(50).do("skip").until("race").wait(1200)
    ann.flow()
    assert (rig.wait(500).game["phase"], rig.game["players"][0]["state"]) == ("race", rig.game["players"][1]["state"])


def test_a_player_whose_phone_has_not_heard_of_the_card_can_buzz_by_the_shared_screen(rig):
    ann, *_ = seated(rig, cards=2)
    old = rig.until("race").state["stage"]
    ann.answers = False
    rig.do("skip").until("race").wait(400)
    ann.touch(stage=old)
    assert rig.wait(200).game["claimant"] == 0


def test_a_quiz_has_its_slap_off_too(rig):
    ann, bo, _ = seated(rig, game="buzzer")
    rig.wait(500).do("flip")
    late_first_touch(rig, ann, bo)
    assert is_slap_off(rig)


@pytest.mark.parametrize("stall_ms", [0, 1500])
def test_the_wait_does_not_come_out_of_the_time_to_answer(rig, stall_ms):
    ann, bo, _ = seated(rig, judge="table", objections="half")
    rig.until("race").wait(400)
    ann.stall()
    bo.touch()
    rig.wait(stall_ms)
    ann.flow()
    assert rig.until("answer").wait(2800).game["phase"] == "answer"
    assert rig.wait(400).game["phase"] != "answer"


def test_a_replay_and_a_restart_give_the_same_slap_off(make_box):
    rig = make_box()
    ann, bo, _ = seated(rig, cards=2)
    late_first_touch(rig, ann, bo)
    rig.until("race").wait(400)
    bo.touch()
    rig.until("answer").do("right", words=["tiger"]).wait(100)
    before = rig.until("race").api(f"GET /api/games/{rig.game_id}/scenario")
    assert (len(before["races"]), replay(before)["won_by"], rig.scores) == (2, [1], [0, 1, 0])
    rig.close()
    again = make_box()
    assert (again.scores, again.api(f"GET /api/games/{rig.game_id}/scenario")["races"]) == ([0, 1, 0], before["races"])


def waits(rig, presser, count, before=lambda: None, after=lambda: None):
    """How long each of several verdicts takes."""
    times = []
    for _ in range(count):
        rig.until("race").wait(300)
        before()
        presser.touch()
        times.append(ms_to_verdict(rig))
        assert rig.game["claimant"] == 1
        after()
        rig.do("skip")
    return times


def test_a_phone_that_has_gone_silent_slows_one_race_alone(rig):
    ann, bo, _ = seated(rig, cards=3)
    first, *later = waits(rig, bo, 3, before=lambda: setattr(ann, "answers", False))
    assert 1500 < first <= 2010
    assert max(later) < 50


def test_a_tap_whose_end_is_stuck_on_the_way_is_no_hold_to_leave(rig):
    ann, *_ = seated(rig, cards=3, judge="table")
    rig.until("race").wait(400)
    ann.touch()
    rig.wait(50)
    ann.stall().touch("up")
    assert rig.wait(7000).game["players"][0]["state"] != "away"
    ann.flow()
    ann.touch()
    assert rig.wait(7000).game["players"][0]["state"] == "away"


def test_a_player_is_told_of_a_touch_that_counted_late(rig):
    ann, bo, _ = seated(rig)
    rig.until("race").wait(400)
    ann.stall().touch()
    rig.wait(20)
    bo.touch()
    rig.wait(2480)
    ann.flow()
    assert (rig.wait(10).game["claimant"], ann.last("late"), bo.last("late")) == (1, {"type": "late", "ms": 2500}, None)


def test_a_page_that_withholds_its_pong_in_each_race_soon_costs_no_more_than_a_slow_link(rig):
    ann, bo, _ = seated(rig, cards=8)
    first, *later = waits(rig, bo, 8, before=ann.stall, after=ann.flow)
    assert first <= 2010
    assert max(later) < 200


@pytest.mark.parametrize("ms", [160, 400, 1900])
def test_withholding_a_pong_to_claim_an_earlier_touch_wins_nothing(rig, ms):
    ann, bo, _ = seated(rig)
    rig.until("race").wait(600)
    ann.stall()
    rig.wait(50)
    bo.touch()
    rig.wait(ms - 30)
    ann.flow(ann.claim(ms_ago=ms))
    rig.wait(100)
    assert is_slap_off(rig)


def test_late_claims_cannot_force_slap_offs_race_after_race(rig):
    ann, bo, _ = seated(rig)
    for slap_offs in range(10):  # noqa: B007
        rig.until("race").wait(600)
        ann.stall()
        rig.wait(50)
        bo.touch()
        rig.wait(140)
        ann.flow(ann.claim(ms_ago=170))
        if rig.wait(100).game["claimant"] is not None:
            break
    assert (slap_offs, rig.game["claimant"]) == (3, 1)


def test_a_touch_cannot_claim_to_be_earlier_than_a_pong_that_came_before_it(rig):
    ann, bo, cy = seated(rig)
    rig.until("race").wait(400)
    cy.stall()
    bo.touch()
    rig.wait(300)
    ann.say(**ann.claim(ms_ago=350))
    cy.flow()
    assert rig.wait(100).game["claimant"] == 1


@pytest.mark.parametrize("lie_ms", [-60_000, -100, 100, 60_000])
def test_pongs_with_forged_times_win_nothing(rig, lie_ms):
    ann, bo, _ = seated(rig)
    ann.ahead += lie_ms * MILLISECOND
    rig.until("race").wait(400)
    bo.touch()
    rig.wait(20)
    ann.ahead -= lie_ms * MILLISECOND
    ann.touch()
    assert rig.wait(300).game["claimant"] == 1


def test_a_replayed_guessed_or_borrowed_pong_vouches_for_nobody(rig):
    ann, bo, cy = seated(rig)
    rig.until("race").wait(400)
    old = ann.last("ping")["n"]
    ann.stall().touch()
    rig.wait(20)
    bo.touch()
    rig.wait(100)
    at = (rig.now + ann.ahead) / MILLISECOND
    cy.say(type="pong", n=ann.last("ping")["n"], at=at)
    for n in (old - 3, old + 1000):
        rig.sockets.said(ann, json.dumps({"type": "pong", "n": n, "at": at}))
    assert rig.wait(100).game["phase"] == "race"


def test_radios_are_kept_awake_while_a_card_is_in_play_and_left_alone_in_a_lobby(rig):
    racer, *_ = seated(rig)
    onlooker = Stalling(rig, "Di")
    rig.until("race").wait(3000)
    assert len(racer.pings_in(900)) == 10
    assert len(onlooker.pings_in(4000)) == 2
    rig.api("POST /api/game/put-aside")
    rig.wait(1000)
    assert len(racer.pings_in(20_000)) == 10


def test_a_large_field_is_pinged_half_as_often(rig):
    phones = [Stalling(rig, f"P{n}") for n in range(7)]
    rig.wait(2500)
    rig.start(number(), players=[f"P{n}" for n in range(7)], buttons=list(range(1000, 1007)), seed=1)
    rig.until("race").wait(1000)
    assert len(phones[0].pings_in(1900)) == 10


def test_drumming_makes_no_phone_send_pongs_near_its_sockets_limit(rig):
    quiet, *drummers = seated(rig, game="buzzer")
    pings = 0
    for beat in range(200):
        drummers[beat % 2].touch("up" if beat & 2 else "down")
        pings += len(quiet.pings_in(5))
    assert pings <= 50


def test_a_game_that_people_have_left_lets_the_radios_sleep_until_it_moves(rig):
    ann, *_ = seated(rig, game="buzzer")
    rig.wait(125_000)
    assert len(ann.pings_in(10_000)) == 5
    rig.do("flip")
    assert len(ann.pings_in(900)) >= 10


def test_the_host_and_the_player_are_told_of_a_bad_link_and_of_its_mending(rig):
    host = Page(rig, host=True).say(type="watch", page="admin")
    ann, *_ = seated(rig, game="buzzer")

    def told():
        return (ann.last("link") or {}).get("quality"), [phone["quality"] for phone in host.last("host")["phones"]]

    assert host.last("host")["phones"][0]["error_us"] == 2000
    ann.stall()
    rig.wait(1000)
    ann.flow()
    rig.wait(1000)
    assert told() == (None, ["good"] * 3)
    for delay_ms, quality in ((80, "fair"), (200, "poor"), (1, "good")):
        ann.delay = delay_ms * MILLISECOND
        rig.wait(12_000)
        assert told() == (quality, [quality, "good", "good"])


def test_on_real_wifi_the_first_touch_wins_where_first_arrival_errs():
    tally = races(30, 4, Conditions(), seed=1)
    assert (tally.wrong, tally.dead_heats <= 2, tally.first_arrival_wrong > 0) == (0, True, True)
    assert sum(ms < 50 for ms in tally.verdicts_ms) >= 10  # a median takes the benchmark's many races
