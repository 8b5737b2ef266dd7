"""A request that is repeated with its `Idempotency-Key` counts once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.daemon import AS_HOST
from tests.support.disk import full_disk


@pytest.mark.parametrize(
    ("route", "body", "listed"),
    [
        ("POST /api/classes", {"name": "4B", "pupils": []}, "classes"),
        ("POST /api/lists", {"name": "Week 1", "words": ["cat"]}, "lists"),
        ("POST /api/game", {"players": ["A", "B"]}, "games"),
    ],
)
def test_a_request_that_is_repeated_with_its_key_counts_once(daemon, route, body, listed):
    def send(key):
        return daemon.request(route, body, {**AS_HOST, "Idempotency-Key": key})

    before = len(daemon.api(f"GET /api/{listed}")[listed])
    with ThreadPoolExecutor(4) as clicks:
        first, *repeats = clicks.map(send, ["one"] * 4)
    assert (first[0], [*repeats, send("one")], send("two") == first) == (200, [first] * 4, False)
    assert len(daemon.api(f"GET /api/{listed}")[listed]) == before + 2


def test_a_request_that_is_repeated_after_a_restart_counts_once_and_gets_its_first_reply(make_box):
    rig = make_box()
    whole = rig.api("POST /api/classes", {"name": "4B", "pupils": []})
    rig.start(game="buzzer")
    requests = {
        "POST /api/commands": {"do": "correct", "side": 0, "points": 5},
        f"POST /api/classes/{whole['id']}/pupils": {"name": "Ann Lee"},
    }

    def send(box):
        keyed = {**AS_HOST, "Idempotency-Key": "k"}
        return [box.request(route, body, headers=keyed).json for route, body in requests.items()]

    first = send(rig)
    rig.close()
    rig = make_box()
    assert send(rig) == first
    assert (rig.game["sides"][0]["score"], len(rig.api("GET /api/classes")["classes"][0]["pupils"])) == (5, 1)


def test_only_the_latest_keys_are_stored_and_none_for_a_request_that_stores_nothing(rig, monkeypatch):
    monkeypatch.setattr("appliance.actions.idempotency.MOST_KEYS", 3)
    rig.request("POST /api/import/roster", b"Zebedee Quill", headers={**AS_HOST, "Idempotency-Key": "k"})
    assert rig.store.read("SELECT * FROM receipts") == []
    for key in "abcde":
        rig.request("POST /api/settings", {"volume": 5}, headers={**AS_HOST, "Idempotency-Key": key})
    assert len(rig.store.read("SELECT * FROM receipts")) == 3


def test_a_refused_request_may_be_sent_again_with_its_key_and_one_that_waits_for_the_disk_is_not_doubled(rig):
    keyed = {"headers": {**AS_HOST, "Idempotency-Key": "k"}}
    assert rig.request("POST /api/classes", {"name": " ", "pupils": []}, **keyed).status_code == 400
    with full_disk(rig.store):
        assert {rig.request("POST /api/classes", {"name": "4B", "pupils": []}, **keyed).status_code for _ in "12"} == {
            507
        }
    assert len(rig.api("GET /api/classes")["classes"]) == 1
