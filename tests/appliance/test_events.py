"""The stream of events, as a listener on the socket and the box's outputs get it."""

import json
from concurrent.futures import Future
from unittest import mock

import pytest

from appliance.storage.games import RunningGame
from engine.game.characters import SCARVES
from tests.support.everyone import clue
from tests.support.party import from_lobby, settled, unhosted
from tests.support.school import enrol, found, lesson_on_buttons, lesson_on_devices, party
from tests.support.table import ICE, number, penguin, word
from tests.support.virtual import Page

PERSONAL = ("seat", "name", "colour", "button", "side", "team", "score", "call")


def names(listener):
    return [event["event"] for event in listener.events]


def test_a_listener_gets_each_event_once_and_in_order_and_no_states(rig):
    listener = rig.listener()
    rig.start(number())
    rig.claim(1).do("wrong").claim(0).do("right").until("over")
    assert [(event["event"], event["name"]) for event in listener.events] == [
        ("game-start", None), ("open", None), ("claim", "Bo"), ("wrong", "Bo"),
        ("open", None), ("claim", "Ann"), ("right", "Ann"), ("game-over", None),
    ]  # fmt: skip
    assert {"type": "event", "seat": 1, "colour": SCARVES[1]}.items() <= listener.events[2].items()
    assert listener.events[-1]["winners"] == [{"side": 0, "name": "Ann", "colour": SCARVES[0], "score": 1}]
    assert [message["type"] for message in listener.heard if message["type"] != "event"] == ["state"]


def test_a_listener_and_an_overlay_are_not_screens(rig):
    pages = [rig.listener(local=True), Page(rig, local=True).say(type="watch", page="overlay")]
    rig.start(number())
    assert (rig.box.clients.has_screen, rig.state["screen_sound"]) == (False, False)
    assert [page.last("invitation") for page in pages] == [None, None]
    assert pages[1].last("state")["game"]["players"][0]["name"] == "Ann"


def test_a_screen_that_listens_gets_each_event_after_the_state_that_shows_it(rig):
    screen = Page(rig, local=True).say(type="watch", page="screen", visible=False).say(type="watch", page="events")
    rig.start(number())
    rig.claim(1)
    before = screen.heard[screen.heard.index(screen.last("event")) - 1]
    assert (screen.last("event")["event"], before["game"]["claimant"]) == ("claim", 1)


def test_a_slaps_claim_goes_out_at_once_and_its_score_waits_for_the_disk(rig):
    listener, heard, stored = rig.listener(), [], Future()
    rig.box.presenter.outputs.append(lambda view, event: event and heard.append((event.event, event.call, view.lit)))
    rig.start(penguin(), number())
    rig.until("race").wait(400)
    with mock.patch.object(RunningGame, "save", return_value=stored):
        rig.push(1, True)
        rig.now += 50_000_000
        rig.post(lambda: None)
        assert (names(listener)[-1], listener.last("event")["score"], heard[-1]) == ("claim", 0, ("claim", 1, (1,)))
    stored.set_result(True)
    rig.wait(1)
    assert [(event["event"], event["score"]) for event in listener.events[2:]] == [("claim", 0), ("right", 2)]


def test_a_game_that_is_replaced_or_put_aside_is_over_once_and_in_silence(rig):
    listener = rig.listener()
    rig.start(number(), flip="host")
    rig.start(number(), flip="host")
    rig.api("POST /api/game/put-aside")
    rig.start(number(), flip="host")
    rig.do("end").api("POST /api/game/put-aside")
    assert names(listener) == ["game-start", "game-over"] * 3
    assert [(event["sound"], event["winners"]) for event in listener.events[1:4:2]] == [(None, [])] * 2


def test_the_unread_events_of_a_replaced_game_and_of_the_lobby_behind_it_are_dropped(rig):
    listener = rig.listener()
    rig.start(number(), flip="host")

    def put_aside_at_once():
        rig.box.states.game.events.post("wrong", 1)
        rig.box.states.put_aside()

    rig.post(lambda: (rig.box.states.lobby.seat(4), rig.box.runtime.redraw()))
    rig.post(put_aside_at_once)
    assert names(listener) == ["game-start", "game-over"]


def test_a_game_that_is_recovered_starts_once(rig):
    rig.start(number(), number())
    rig.wins(0)
    listener = rig.listener()
    rig.post(rig.box.states.recover)
    rig.do("resume").until("race")
    assert [name for name in names(listener) if name != "pause"] == ["game-over", "game-start", "resume", "open"]


def test_a_game_whose_ending_is_undone_starts_again(rig):
    rig.start(number())
    rig.wins(0).until("over")
    listener = rig.listener()
    rig.do("undo").do("right").until("over")
    assert names(listener) == ["game-start", "undo", "right", "game-over"]


def test_a_card_that_the_host_gives_is_not_a_right_answer(rig):
    rig.start(number(), number())
    rig.wins(0)
    listener = rig.listener()
    rig.do("give", seat=1, card=0).do("pause").do("pause")
    assert [(event["event"], event["name"]) for event in listener.events] == [("given", "Bo"), ("pause", None)]


def test_the_tables_own_ruling_is_told(rig):
    listener = rig.listener()
    settled(unhosted(rig).claim(1))
    assert names(listener)[:4] == ["game-start", "open", "claim", "right"]


def test_a_typed_answer_is_a_claim_and_a_ruling_and_its_phone_alone_gets_the_call(rig):
    ann, bo = rig.phone("Ann"), rig.phone("Bo")
    rig.start(number(), judge="typed", ice=ICE, buttons=[phone.last("you")["button"] for phone in (ann, bo)])
    listener = rig.until("race").wait(600).listener()
    bo.touch("typed", words=["tiger"])
    rig.until("result")
    assert [(event["event"], event["name"]) for event in listener.events] == [("claim", "Bo"), ("right", "Bo")]
    assert (names(ann), names(bo)) == (["seat"], ["seat", "claim"])


def test_buzzer_tells_of_a_team_in_its_colour_and_a_ruling_is_heard_over_the_next_opening(rig):
    listener = rig.listener()
    rig.start(game="buzzer", players=["Ann", "Bo", "Cy"], teams=[[2], [0, 1]], team_names=["Owls", "Bats"])
    rig.tap(2).wait(2000).do("flip").claim(0).do("wrong").do("skip").do("end")
    assert [(event["event"], event["sound"]) for event in listener.events] == [
        ("game-start", None), ("false-start", "false-start"), ("open", "turn"), ("claim", "slap"),
        ("wrong", "wrong"), ("open", None), ("nobody", None), ("game-over", "win"),
    ]  # fmt: skip
    assert [listener.events[3][field] for field in PERSONAL] == [0, "Ann", SCARVES[1], 0, 1, "Bats", 0, 0]


@pytest.mark.parametrize("game", ["panic", "everyone"])
def test_a_game_with_no_claims_starts_opens_and_is_over(rig, game):
    listener = rig.listener()
    rig.api("POST /api/game", {"game": game, "players": ["Ann", "Bo"]})
    rig.until("race").do("end")
    assert names(listener) == ["game-start", "open", "game-over"]


def test_the_lobby_tells_of_seats_and_its_menu_and_a_practice_says_that_it_is_one(rig):
    listener = rig.listener()
    from_lobby(rig.tap(3).tap(3), 1, skips=False).claim(1)
    seat, menu = listener.events[:2]
    assert (seat["event"], seat["button"], seat["colour"], seat["call"]) == ("seat", 3, SCARVES[3], 3)
    assert (menu["event"], menu["sound"]) == ("menu", "play")
    assert [event["practice"] for event in listener.events if event["event"] == "claim"] == [True]


def test_no_event_holds_a_card(rig):
    listener = rig.listener(host=True)
    rig.start(word("glacier"), clue("frozen rain", "sleet"))
    rig.wins(0).wins(0).until("over")
    assert found(["glacier", "frozen", "sleet"], {"events": json.dumps(listener.events).encode()}) == set()


@pytest.mark.parametrize("lesson", [lesson_on_buttons, lesson_on_devices])
def test_in_a_lesson_only_screens_and_hosts_learn_whom_an_event_is_about(rig, lesson):
    class_id, children = enrol(rig)
    number_shown = (other := Page(rig).say(type="watch", page="screen", visible=False)).last("unpaired")["number"]
    rig.post(lambda: rig.box.clients.screens.pair(number_shown))
    paired = Page(rig).say(type="watch", page="events", token=other.last("paired")["token"])
    guest, own, host = rig.listener(), rig.listener(local=True), rig.listener(host=True)
    joined = rig.phone("Visitor", local=True).say(type="watch", page="events")
    lesson(rig, class_id, children)
    assert paired.events == own.events == host.events
    assert (names(guest), host.last("event")["winners"] != []) == (names(host), True)
    in_lesson = [event for event in (*guest.events, *joined.events) if event["title"]]
    assert {event[field] for event in in_lesson for field in PERSONAL} == {None}
    assert not any(event["winners"] for event in in_lesson)


def test_everyone_never_says_who_was_wrong(rig):
    host = rig.listener(host=True)
    lesson_on_devices(rig, *enrol(rig))
    assert ("wrong" in names(host), {event["seat"] for event in host.events}) == (False, {None})


def test_at_a_party_a_guest_gets_a_pupils_number_in_place_of_their_name(rig):
    class_id, children = enrol(rig)
    lesson_on_devices(rig, class_id, children)
    guest, host = rig.listener(), rig.listener(host=True)
    party(rig, children)
    for listener, name in ((guest, "Pupil 1"), (host, children[0].first)):
        assert {event["name"] for event in listener.events if event["seat"] == 0} == {name}
        assert [winner["name"] for winner in listener.last("event")["winners"]] == [name]
