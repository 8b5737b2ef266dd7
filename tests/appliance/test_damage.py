"""Damage stays small, is never shown as right, and is always told."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from unittest import mock

import pytest

from appliance.storage.checksums import checksum_of, is_intact
from appliance.storage.database import FILE, MIGRATIONS
from tests.support.daemon import eventually
from tests.support.disk import on_disk, snapshot
from tests.support.table import number
from tests.support.virtual import VirtualBox

FIXTURES = Path(__file__).parents[1] / "fixtures"
PLACES = 200
CLASSES = {"4B": ["Ann Lee", "Quentin Zed"], "5C": ["Bo Diaz", "Cy Park"]}


def add_classes(rig):
    def add(name):
        pupils = [{"name": pupil, "team": "AB"[place]} for place, pupil in enumerate(CLASSES[name])]
        return rig.api("POST /api/classes", {"name": name, "pupils": pupils})

    return [add(name) for name in CLASSES]


def evening(rig, cards=3):
    game = rig.start(*[number()] * cards)
    for _ in range(cards):
        rig.wins(0, "tiger")
    rig.until("over").api("POST /api/game/put-aside")
    return game


def pull_the_plug(rig, target):
    """The folder as it is now, with its log."""
    with rig.store.copies.lock:
        rig.store.wait()
        shutil.copytree(rig.data, target, ignore=shutil.ignore_patterns("*-shm"))
    return target


def flip(path, offset, bit=1):
    content = bytearray(path.read_bytes())
    content[offset] ^= bit
    path.write_bytes(content)


def respell(path, old, new):
    content = path.read_bytes()
    assert old in content
    path.write_bytes(content.replace(old, new, 1))


def lose_snapshots(rig):
    for path in rig.data.glob("snapshot-*.db"):
        path.unlink()


def class_names(rig):
    return [one["name"] for one in rig.api("GET /api/classes")["classes"]]


def notice(rig):
    return rig.wait(0).box.runtime.faults.all.get("database", "")


def test_a_damaged_log_loses_only_the_game_in_hand_and_says_so(rig, tmp_path):
    rig.box.snapshots.stop()  # so that the log is emptied only when this test asks
    games = [evening(rig) for _ in range(5)]
    snapshot(rig).start(*[number()] * 3)
    snapshot(rig).wins(1).wins(1)
    folder = pull_the_plug(rig, tmp_path / "after")
    flip(folder / f"{FILE}-wal", 100)
    with closing(VirtualBox(folder)) as after:
        assert [game["id"] for game in after.api("GET /api/games")["games"]][1:] == games[::-1]
        assert (after.scores, "writes were lost" in notice(after)) == ([0, 0], True)


def test_a_pulled_plug_alone_gives_no_notice_and_the_log_is_emptied_at_the_start(rig, tmp_path):
    rig.start(*[number()] * 3)
    folder = pull_the_plug(rig.wins(1), tmp_path / "after")
    with closing(VirtualBox(folder)) as after:
        assert (after.scores, notice(after)) == ([0, 1], "")
        assert b'"winner":1' in (folder / FILE).read_bytes()


def test_a_snapshot_is_asked_for_once_an_edit_in_a_transaction_has_been_sent_off(rig):
    happened = []
    with mock.patch.object(rig.store.edited, "set", lambda: happened.append("asked")), rig.store.transaction():
        rig.store.edit(lambda database: None)
        happened.append("still held")
    assert happened[-2:] == ["still held", "asked"]


def test_after_a_game_the_log_is_emptied_and_a_snapshot_taken_with_nobody_asking(daemon):
    daemon.api("POST /api/game", {"players": ["Zebedee", "Bo"]})
    daemon.do("end")

    def has_it(name):
        return b'"is":"ended"' in (daemon.data / name).read_bytes()

    eventually(lambda: has_it(FILE) and any(has_it(path.name) for path in daemon.data.glob("snapshot-*.db")))


@pytest.mark.parametrize(
    ("old", "new"), [(b'"first":"Quentin"', b'"firsx":"Quentin"'), (b"Quentin Zed", b"Quentin Zee")]
)
def test_one_damaged_class_is_set_aside_and_named_and_the_rest_backs_up_and_restores(make_box, old, new):
    add_classes(rig := make_box())
    rig.close()
    lose_snapshots(rig)
    respell(rig.store.path, old, new)
    rig = make_box()
    assert (class_names(rig), 'The class "4B" was damaged' in notice(rig)) == (["5C"], True)
    rig.api("POST /api/restore", rig.api("GET /api/backup"))
    rig.close()
    rig = make_box()
    assert (class_names(rig), '"4B"' in notice(rig)) == (["5C"], True)
    rig.api("DELETE /api/damage")
    assert notice(rig) == ""


def test_a_damaged_class_comes_back_from_the_snapshot(make_box):
    classes = add_classes(rig := make_box())
    snapshot(rig).close()
    respell(rig.store.path, b"Quentin Zed", b"Quentin Zee")
    for _ in range(2):
        rig = make_box()
        assert rig.api("GET /api/classes")["classes"] == classes
        assert 'The class "4B" was damaged. It is back' in notice(rig)
        rig.close()


def test_the_lessons_of_a_lost_class_keep_their_reports(make_box):
    whole, _ = add_classes(rig := make_box())
    rig.api("POST /api/game", {"preset": "classroom", "class_id": whole["id"], "deck": [number()] * 2})
    rig.wins(0).close()
    lose_snapshots(rig)
    respell(rig.store.path, b"Quentin Zed", b"Quentin Zee")
    rig = make_box()
    (game,) = rig.api("GET /api/games")["games"]
    assert sum(line["right"] for line in rig.api(f"GET /api/games/{game['id']}/report")["pupils"]) == 1
    page = rig.request(f"GET /admin/report/classes/{whole['id']}")
    assert (page.status_code, page.mimetype, "no such class" in page.text) == (404, "text/html", True)


def test_one_damaged_game_is_set_aside_and_the_others_stay(make_box):
    rig = make_box()
    good, _ = evening(rig), rig.start(number(77), number(), players=["Ida", "Max"])
    rig.close()
    respell(rig.store.path, b'"number":77', b'"number":17')
    rig = make_box()
    assert (rig.game, "was damaged, and has been set aside" in notice(rig)) == (None, True)
    assert [game["id"] for game in rig.api("GET /api/games")["games"]] == [good]


def test_an_edit_with_another_program_is_not_taken_for_damage(make_box):
    add_classes(rig := make_box())
    rig.close()
    with closing(sqlite3.connect(rig.store.path)) as other, other:
        other.execute("UPDATE classes SET name = '6A' WHERE name = '5C'")
    rig = make_box()
    assert (class_names(rig), notice(rig)) == (["4B", "6A"], "")


@pytest.mark.parametrize(
    "damage", [lambda path: path.write_bytes(b"junk" * 999), lambda path: os.truncate(path, 0), os.remove]
)
def test_a_database_that_is_wholly_lost_comes_back_from_the_snapshot(make_box, damage):
    add_classes(rig := make_box())
    game = evening(rig)
    snapshot(rig).close()
    damage(rig.store.path)
    rig = make_box()
    assert (class_names(rig), rig.api(f"GET /api/games/{game}")["summary"]["scores"]) == (["4B", "5C"], [3, 0])
    assert "snapshot of" in notice(rig)
    assert "2 classes, 0 word lists and 1 game." in notice(rig)


def test_with_no_snapshot_all_that_can_be_read_is_salvaged_and_what_cannot_is_named(make_box):
    add_classes(rig := make_box())
    rig.api("POST /api/lists", {"name": "Week 1", "words": ["marzipan"]})
    game = evening(rig)
    rig.close()
    for path in rig.data.glob("snapshot-*"):
        path.unlink()
    stored = rig.store.path.read_bytes()
    page = int.from_bytes(stored[16:18])
    flip(rig.store.path, stored.index(b"marzipan") // page * page, 0xF0)
    rig = make_box()
    assert (class_names(rig), rig.api("GET /api/games")["games"][0]["id"]) == (["4B", "5C"], game)
    assert "its word lists could not be read, and are lost" in notice(rig)


def test_a_restore_can_be_taken_back(rig):
    assert rig.request("POST /api/restore/undo").status_code == 409
    empty = rig.api("GET /api/backup")
    add_classes(rig)
    rig.start(*[number()] * 3)
    rig.wins(1).do("pause").api("POST /api/restore", empty)
    assert (class_names(rig), rig.game) == ([], None)
    rig.api("POST /api/restore/undo")
    assert (class_names(rig), rig.api("GET /api/games")["games"][0]["summary"]["scores"]) == (["4B", "5C"], [0, 1])


def test_a_backup_with_a_damaged_journal_is_restored_without_that_game_once_the_host_agrees(rig):
    good, _ = evening(rig), rig.start(number(77))
    backup = rig.do("pause").api("GET /api/backup").replace(b'"number":77', b'"number":17')
    assert rig.request("POST /api/restore", backup).json["code"] == "partly-damaged"
    rig.api("POST /api/restore?partly=1", backup)
    assert ([game["id"] for game in rig.api("GET /api/games")["games"]], "set aside" in notice(rig)) == ([good], True)


@pytest.mark.parametrize("what", ["pupil", "class", "everything"])
def test_a_deleted_pupil_is_in_no_snapshot_or_set_aside_copy(make_box, what):
    whole, _ = add_classes(rig := make_box())
    for _ in range(2):
        rig.api("POST /api/game", {"preset": "classroom", "class_id": whole["id"], "deck": [number(77)] * 2})
        snapshot(rig.wins(1).do("end"))
    rig.api("POST /api/restore", rig.api("GET /api/backup"))
    snapshot(rig).close()
    rig.store.path.write_bytes(b"junk" + rig.store.path.read_bytes()[4:])
    snapshot(rig := make_box()).close()
    respell(rig.store.path, b'"number":77', b'"number":17')
    (rig := make_box()).api("GET /api/backup")
    assert "set aside" in notice(rig)
    assert {"before-restore.db", "snapshot-a.db", f"{FILE}.damaged-1"} < set(on_disk(rig, "Quentin"))
    pupil = f"/api/classes/{whole['id']}/pupils/{whole['pupils'][1]['id']}"
    route = "DELETE " + {"pupil": pupil, "class": f"/api/classes/{whole['id']}", "everything": "/api/everything"}[what]
    if what != "everything":
        before = on_disk(rig, "Quentin"), rig.api("GET /api/classes")
        asked = rig.request(route)
        assert (asked.status_code, asked.json["code"], "damaged-1" in asked.text) == (409, "damaged-copies", True)
        assert (on_disk(rig, "Quentin"), rig.api("GET /api/classes")) == before
    rig.api(f"{route}?damaged=delete")
    assert on_disk(rig, "Quentin") == on_disk(snapshot(rig), "Quentin") == []
    if what != "everything":
        rig.api("POST /api/restore/undo")
        assert (on_disk(rig, "Quentin"), "5C" in class_names(rig)) == ([], True)


def test_what_was_set_aside_outlasts_its_notice_and_the_deletion_of_other_things(make_box):
    add_classes(rig := make_box())
    game, words = evening(rig), rig.api("POST /api/lists", {"name": "Week 1", "words": ["marzipan"]})["id"]
    rig.close()
    lose_snapshots(rig)
    respell(rig.store.path, b"Quentin Zed", b"Quentin Zee")
    rig = make_box()
    assert class_names(rig) == ["5C"]
    for route in ("damage", f"games/{game}", f"lists/{words}", "games"):
        rig.api(f"DELETE /api/{route}")
    rig.close()
    rig = make_box()
    assert (notice(rig), FILE in on_disk(rig, "Quentin Zee")) == ("", True)


def test_a_damaged_lesson_that_a_deletion_is_the_first_to_meet_is_asked_about(make_box, monkeypatch):
    monkeypatch.setattr("appliance.storage.snapshots.SMALL", 0)  # so that the start checks no rows
    whole, _ = add_classes(rig := make_box())
    rig.api("POST /api/game", {"preset": "classroom", "class_id": whole["id"], "deck": [number()] * 2})
    rig.wins(0, "tiger").api("POST /api/game/put-aside")
    rig.close()
    respell(rig.store.path, b'"tiger"', b'"tigex"')
    asked = (rig := make_box()).request(f"DELETE /api/classes/{whole['id']}/pupils/{whole['pupils'][0]['id']}")
    assert (asked.json["code"], FILE in on_disk(snapshot(rig), "tigex")) == ("damaged-copies", True)


def test_a_damaged_class_that_a_backup_is_the_first_to_meet_comes_back_from_the_snapshot(make_box, monkeypatch):
    classes = add_classes(rig := make_box())
    snapshot(rig).close()
    respell(rig.store.path, b"Quentin Zed", b"Quentin Zee")
    monkeypatch.setattr("appliance.storage.snapshots.SMALL", 0)
    backup = (rig := make_box()).api("GET /api/backup")
    assert rig.api("GET /api/classes")["classes"] == classes
    rig.api("POST /api/restore", backup)
    assert rig.api("GET /api/classes")["classes"] == classes


def test_a_large_database_has_its_snapshot_renewed_at_each_start(make_box, monkeypatch):
    monkeypatch.setattr("appliance.storage.snapshots.SMALL", 0)
    monkeypatch.setattr("appliance.storage.snapshots.SNAPSHOT_BYTES_A_SECOND", 1)
    monkeypatch.setattr("appliance.storage.snapshots._AFTER_START_SECONDS", 0)
    for day in range(3):
        rig = make_box()
        eventually(lambda: not day or any("snapshot" in name for name in on_disk(rig, f"Day {day - 1}")))  # noqa: B023
        rig.box.snapshots.stop()  # as in a rest between two snapshots
        rig.api("POST /api/classes", {"name": f"Day {day}", "pupils": []})
        rig.close()
    rig.store.path.unlink()
    assert class_names(make_box()) == ["Day 0", "Day 1"]


def everything(rig):
    """Each thing that the box has stored, as it shows it."""
    classes = rig.api("GET /api/classes")["classes"]
    things = {
        ("class", one["id"]): one | {"on_table": None, "last_lesson": None, "unfinished": None} for one in classes
    }
    things |= {("lesson", one["id"]): one["last_lesson"] for one in classes if one["last_lesson"]}
    things |= {("list", one["id"]): one for one in rig.api("GET /api/lists")["lists"]}
    history = rig.api("GET /api/games")
    things |= {("record", one["kind"]): one for one in history["records"]}
    for listed in history["games"]:
        reply = rig.request(f"GET /api/games/{listed['id']}")
        if reply.status_code == 200:
            things["game", listed["id"]] = {**listed, **reply.json}
    things["settings", 0] = rig.api("GET /api/settings")
    return things


def is_earlier(found, true):
    """Whether it is a true moment of the same game."""
    told = len(found["story"])
    return found["players"] == true["players"] and found["story"] == true["story"][:told] and told < len(true["story"])


def test_whichever_of_200_places_is_damaged_the_box_starts_and_shows_nothing_wrong_and_loses_nothing_in_silence(
    rig, tmp_path
):
    rig.box.snapshots.stop()
    whole, _ = add_classes(rig)
    rig.api("POST /api/lists", {"name": "Week 1", "words": [f"word{letter}" for letter in "abcdefghij"]})
    rig.api("POST /api/settings", {"names": ["Zoë"]})
    evening(rig, cards=8)
    rig.api("POST /api/game", {"preset": "classroom", "class_id": whole["id"], "deck": [number()] * 9})
    snapshot(rig).wins(0).wins(1).wins(1).until("ready")
    folder = pull_the_plug(rig, tmp_path / "stored")
    with closing(VirtualBox(shutil.copytree(folder, tmp_path / "whole"))) as whole_box:
        truth = everything(whole_box)
    chance, told = Random(12), 0
    # Most of a page is empty, and the bytes that are not are where damage matters.
    used = {path.name: [n for n, byte in enumerate(path.read_bytes()) if byte] for path in sorted(folder.iterdir())}
    names = chance.choices(list(used), [{FILE: 14, f"{FILE}-wal": 3}.get(name, 1) for name in used], k=PLACES)
    for place, name in enumerate(names):
        damaged, offset = shutil.copytree(folder, tmp_path / str(place)), chance.choice(used[name])
        if name == FILE and 60 <= offset < 64:
            offset += 4  # the format's number: a higher one is refused, as a newer release's
        flip(damaged / name, offset, 1 << chance.randrange(8))
        with closing(VirtualBox(damaged)) as box:
            found, where = everything(box), f"{name} at {offset}"
            for key, thing in found.items():
                is_default = key[0] == "settings" and thing["names"][0] == "Pip"
                assert thing == truth[key] or is_default or (key[0] == "game" and is_earlier(thing, truth[key])), where
            assert found == truth or notice(box), where
            told += bool(notice(box))
            box.start(number())
            assert box.wins(0).scores == [1, 0], where
        shutil.rmtree(damaged)
    assert told > PLACES // 2


@pytest.mark.parametrize("as_backup", [False, True])
@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("format-*.db")), ids=lambda path: path.stem)
def test_each_format_opens_whole_as_a_database_and_as_a_backup(make_box, tmp_path, fixture, as_backup):
    with closing(sqlite3.connect(f"file:{fixture}?immutable=1", uri=True)) as stored:
        tables = ("games", "classes", "word_lists")
        ids = {row[0] for table in tables for row in stored.execute(f"SELECT id FROM {table}")}
    if as_backup:
        (rig := make_box()).api("POST /api/restore", fixture.read_bytes())
    else:
        (tmp_path / "data").mkdir()
        shutil.copy(fixture, tmp_path / "data" / FILE)
        rig = make_box()
    assert (ids - {key[1] for key in everything(rig)}, notice(rig), rig.game["phase"]) == (set(), "", "paused")
    assert rig.store.read("PRAGMA user_version") == [(len(MIGRATIONS),)]


def test_a_name_that_one_bit_has_turned_into_bytes_is_damage():
    row = (7, "streak", -3, 0, "Ann", None)
    assert [is_intact("records", (*row[:4], name, None, checksum_of(*row))) for name in ("Ann", b"Ann")] == [
        True,
        False,
    ]
