"""A box with no time server takes the date from its host, and prints none until then."""

from datetime import datetime

import pytest

from tests.support.classes import add_class, begin
from tests.support.daemon import AS_HOST
from tests.support.disk import snapshot
from tests.support.table import number

HOUR_MS = 3_600_000


@pytest.fixture
def offline(make_box):
    return lambda *options: make_box(*options, is_clock_set=lambda: False)


def tell(rig, moment, zone="Europe/London", **more):
    rig.api("PUT /api/clock", {"ms": int(datetime.fromisoformat(moment).timestamp() * 1000), "zone": zone, **more})
    return rig


def play(rig):
    rig.start(number())
    rig.wins(0).until("over").api("POST /api/game/put-aside")
    rig.store.wait()
    return rig.wait(0)


def printed(rig):
    """Every place in which a new lesson's date would stand."""
    whole = add_class(rig)
    game = begin(rig, whole)
    rig.wins(0)
    downloads = (f"games/{game}/report?format=csv", f"classes/{whole['id']}/report?format=csv", "backup")
    names = [rig.client.get(f"/api/{url}", headers=AS_HOST).headers["Content-Disposition"] for url in downloads]
    titles = [rig.api(f"GET /api/{url}/report")["title"] for url in (f"games/{game}", f"classes/{whole['id']}")]
    return [rig.api("GET /api/games")["games"][0]["started"], *titles, *names]


def test_it_prints_no_date_until_it_is_told_one(offline):
    rig = offline()
    assert [text for text in printed(rig) if "20" in text or text.endswith("· ")] == []
    tell(rig, "2031-06-30T23:30Z")
    assert ["2031-07-01" in text for text in printed(rig)] == [True] * 6


def test_a_machine_whose_clock_is_set_is_believed_before_a_browser(rig):
    assert "2031" not in printed(tell(rig, "2031-06-30T23:30Z"))[0] != ""


@pytest.mark.parametrize(
    ("told", "label"),
    [
        ({"zone": "Europe/London"}, "2031-03-30 02:30"),  # summer time has begun meanwhile
        ({"zone": "Asia/Nowhere", "offset_minutes": 330}, "2031-03-30 07:00"),
        ({"zone": "../etc", "offset_minutes": -60}, "2031-03-30 00:30"),
        ({"zone": ""}, "2031-03-30 01:30"),
    ],
)
def test_the_time_runs_on_in_the_hosts_zone(offline, told, label):
    assert tell(offline(), "2031-03-29T23:30Z", **told).wait(2 * HOUR_MS).box.runtime.calendar.label() == label


def test_a_time_that_cannot_be_true_is_refused(offline):
    reply = offline().request("PUT /api/clock", {"ms": 0})
    assert (reply.status_code, "ms" in reply.json["error"]) == (400, True)


def test_quiet_hours_are_kept_only_while_it_knows_the_time(offline):
    rig = offline("[sound]\nquiet_hours = '00:00-23:59'")
    assert (rig.state["volume"], play(tell(rig, "2031-03-02T12:00Z")).state["volume"]) == (80, 0)


def test_with_no_date_the_league_and_the_days_records_start_afresh_at_a_boot(offline):
    rig = play(offline())
    assert (len(rig.state["league"]), len(rig.state["today"])) == (2, 1)
    rig.close()
    rig = offline()
    rig.store.wait()
    assert (rig.wait(0).state["league"], rig.state["today"], play(rig).state["league_games"]) == ([], [], 1)


def test_unless_a_game_is_unfinished(offline):
    play(rig := offline()).start(number())
    rig.close()
    rig = offline()
    assert rig.do("resume").wins(0).until("over").state["league_games"] == 2


@pytest.mark.parametrize(("later", "rows"), [("2031-03-02T23:00Z", 2), ("2031-03-03T20:00Z", 0)])
def test_once_it_knows_the_date_again_a_league_of_the_same_evening_is_back(offline, later, rows):
    play(tell(offline(), "2031-03-02T20:00Z")).close()
    assert len(tell(offline(), later).box.league.leaders) == rows


@pytest.mark.parametrize("is_told", [False, True])
def test_a_snapshot_is_named_by_the_true_date_or_by_none(offline, is_told):
    rig = tell(offline(), "2031-03-02T20:00Z") if is_told else offline()
    snapshot(play(rig)).close()
    rig.store.path.unlink()
    notice = offline().store.notice
    assert ("snapshot of 2031-03-02 20:00" if is_told else "latest snapshot") in notice
