"""An edit says what changed, so none is lost, and every open page is told of it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.daemon import eventually, panicbox
from tests.support.disk import full_disk
from tests.support.table import number
from tests.support.virtual import Page

NAMES = ("Ann Lee", "Bo Diaz", "Cy Park", "Di Shah")


@pytest.fixture
def whole(rig):
    pupils = [{"name": name, "team": "AB"[place % 2]} for place, name in enumerate(NAMES)]
    return rig.api("POST /api/classes", {"name": "4B", "pupils": pupils})


def at(whole, place=None):
    return f"/api/classes/{whole['id']}" + ("" if place is None else f"/pupils/{whole['pupils'][place]['id']}")


def pupils(rig):
    return rig.api("GET /api/classes")["classes"][0]["pupils"]


def test_an_absence_from_a_stale_page_deletes_nobody(rig, whole):
    rig.api(f"POST {at(whole)}/pupils", {"name": "Eve Ng", "team": "A"})
    game = rig.api("POST /api/game", {"preset": "classroom", "class_id": whole["id"]})["id"]
    rig.api(f"PATCH {at(whole, 1)}", {"absent": True})
    assert [(pupil["first"], pupil["absent"]) for pupil in pupils(rig)][1::3] == [("Bo", True), ("Eve", False)]
    assert "Eve" in rig.api(f"GET /api/games/{game}")["players"]


def test_a_change_to_a_pupil_leaves_the_rest_of_them_as_it_was(rig, whole):
    rig.api(f"PATCH {at(whole, 0)}", {"absent": True})
    rig.api(f"PATCH {at(whole, 0)}", {"name": "Annie Lee"})
    assert rig.api(f"PATCH {at(whole)}", {"name": "5B"})["name"] == "5B"
    assert pupils(rig)[0] == {**whole["pupils"][0], "name": "Annie Lee", "first": "Annie", "absent": True}
    assert rig.api(f"PATCH {at(whole, 0)}", {"team": None})["pupils"][0]["team"] is None
    assert rig.request(f"PATCH {at(whole, 0)}", {"name": " "}).status_code == 400


def test_the_whole_class_can_carry_a_version_and_is_refused_when_that_is_stale(rig, whole):
    form = {"name": "4C", "pupils": whole["pupils"], "version": whole["version"]}
    fresh = rig.api(f"POST {at(whole)}/pupils", {"name": "Eve"})
    assert (rig.request(f"PUT {at(whole)}", form).status_code, len(pupils(rig))) == (409, 5)
    assert rig.api(f"PUT {at(whole)}", {**form, "version": fresh["version"]})["name"] == "4C"


def test_settings_follow_the_same_rules(rig):
    version = rig.api("GET /api/settings")["version"]
    for button, name in ((2, "Cy"), (0, "Ann")):
        rig.api(f"PUT /api/settings/names/{button}", {"name": name})
    assert rig.api("GET /api/settings")["names"][:3] == ["Ann", "Waddle", "Cy"]
    assert rig.request("POST /api/settings", {"names": ["X"], "version": version}).status_code == 409
    assert rig.request("PUT /api/settings/names/10", {"name": "X"}).status_code == 404


def test_edits_at_the_same_moment_all_count(daemon):
    whole = daemon.api("POST /api/classes", {"name": "4B", "pupils": [{"name": f"P{n}"} for n in range(16)]})
    requests = [(f"DELETE {at(whole, n)}", None) for n in range(8)]
    requests += [(f"PATCH {at(whole, n)}", {"absent": True}) for n in range(8, 16)]
    with ThreadPoolExecutor(16) as devices:
        list(devices.map(lambda request: daemon.api(*request), requests))
    assert [(pupil["name"], pupil["absent"]) for pupil in pupils(daemon)] == [(f"P{n}", True) for n in range(8, 16)]


def test_on_a_full_disk_reads_see_what_waits_and_all_of_it_is_stored_later(make_box, rig, whole):
    with full_disk(rig.store):
        assert [rig.request(f"DELETE {at(whole, place)}").status_code for place in (0, 1)] == [507, 507]
        rig.request("POST /api/classes", {"name": "5C", "pupils": []})
        rig.request("POST /api/lists", {"name": "Week 1", "words": ["cat"]})
        rig.request("POST /api/game", {"players": ["A", "B"], "judge": "host", "deck": [number()] * 3})
        rig.claim(1).request("POST /api/commands", {"do": "right"})
        rig.request("POST /api/game/put-aside")
        [game] = rig.api("GET /api/games")["games"]
        assert rig.request(f"POST /api/games/{game['id']}/take-up").status_code == 507
        assert (rig.scores, rig.api("GET /api/lists")["lists"][-1]["name"]) == ([0, 1], "Week 1")
        waiting = rig.api("GET /api/classes")
        assert [len(one["pupils"]) for one in waiting["classes"]] == [2, 0]
        backup = rig.api("GET /api/backup")
    rig.close()
    rig = make_box()
    assert (rig.api("GET /api/classes"), rig.scores) == (waiting, [0, 1])
    rig.api("DELETE /api/everything")
    rig.api("POST /api/restore", backup)
    assert (rig.api("GET /api/classes"), rig.scores) == (waiting, [0, 1])


def test_every_open_admin_page_is_told_of_each_kind_of_change(rig, whole, tmp_path):
    page = Page(rig, host=True).say(type="watch", page="admin")
    seen = [page.last("host")["revision"]]
    for request in (
        (f"PATCH {at(whole, 0)}", {"absent": True}),
        ("POST /api/lists", {"name": "Week 1", "words": ["cat"]}),
        ("POST /api/settings", {"volume": 10}),
        ("POST /api/game", {"players": ["A", "B"]}),
        ("DELETE /api/games", None),
    ):
        rig.api(*request)
        seen.append(page.last("host")["revision"])
    assert len(set(seen)) == 6
    (tmp_path / "5C.txt").write_text("Ann Lee\nBo Diaz")
    assert panicbox("import", "roster", tmp_path / "5C.txt", "--data", rig.data).returncode == 0
    rig.wait(1000).store.wait()
    eventually(lambda: page.last("host")["revision"] not in seen)


def test_the_name_of_a_pupil_who_is_deleted_leaves_the_podium(rig, whole):
    rig.api("POST /api/game", {"preset": "classroom", "class_id": whole["id"], "deck": [number()]})
    assert "Ann" in str(rig.wins(0).until("over").state)
    rig.api(f"DELETE {at(whole, 0)}")
    assert "Ann" not in str(rig.state)
