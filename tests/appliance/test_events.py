"""The stream of events, as a listener on the socket and the box's outputs get it."""


from engine.game.characters import SCARVES
from tests.support.table import number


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
