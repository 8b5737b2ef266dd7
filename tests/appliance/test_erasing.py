"""A pupil is the same pupil everywhere, and what is deleted is gone from every file and reply."""

import json
import resource
import shutil
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path
from random import Random

import pytest

from appliance.storage.checksums import insert
from tests.support.daemon import AS_HOST, eventually
from tests.support.disk import on_disk, snapshot
from tests.support.school import GUEST, enrol, every_reply, found, lesson_on_buttons, lesson_on_devices, party
from tests.support.virtual import Page, VirtualBox


def everywhere(rig):
    """Each file, each reply to a host, and each message to a new host's page."""
    things = [one["id"] for kind in ("games", "classes") for one in rig.api(f"GET /api/{kind}")[kind]]
    places = every_reply(rig.wait(0), things)
    places["socket"] = json.dumps(Page(rig, host=True).say(type="watch", page="admin").heard).encode()
    with rig.store.copies.lock:
        return places | {path.name: path.read_bytes() for path in rig.data.rglob("*") if path.is_file()}


def delete(rig, class_id, child=None):
    rig.api(f"DELETE /api/classes/{class_id}" + (f"/pupils/{child.id}" if child else ""))


class Term:
    """Lessons, parties, backups, restores and deletions, in any order."""

    def __init__(self, folder, seed):
        self.rig, self.chance = VirtualBox(folder), Random(seed)
        self.children, self.deleted, self.backups = {}, set(), []

    def a_class(self):
        """Gives a stored class that has two pupils or more, and its children."""
        if not (big := [whole for whole in self.rig.api("GET /api/classes")["classes"] if len(whole["pupils"]) > 1]):
            self.new_class()
            return self.a_class()
        whole = self.chance.choice(sorted(big, key=lambda whole: whole["name"]))
        return whole["id"], [self.children[pupil["id"]] for pupil in whole["pupils"]]

    def new_class(self):
        _, children = enrol(self.rig, 4, f"Class {len(self.children):03}")
        self.children |= {child.id: child for child in children}

    def lesson(self):
        lesson_on_devices(self.rig, *self.a_class())

    def team_lesson(self):
        class_id, children = self.a_class()
        self.rig.api(f"POST /api/classes/{class_id}/split", {"teams": 2})
        lesson_on_buttons(self.rig, class_id, children)

    def party(self):
        class_id, children = self.a_class()
        self.lesson_for_those_with_no_device(class_id, children)
        party(self.rig, self.chance.sample(children, 2))

    def party_from_the_lobby(self):
        class_id, children = self.a_class()
        self.lesson_for_those_with_no_device(class_id, children)
        self.rig.api("POST /api/game/put-aside")
        mode = self.chance.choice(["penguin.everyone", "penguin.teams", "buzzer", "panic"])
        self.rig.post(lambda: self.rig.box.states.choose(lambda lobby: (lobby.choose_mode(mode), lobby.start())))
        for _ in range(3):
            self.rig.wait(2000)
            for child in children:
                child.types()
        assert children[0].first in self.rig.box.states.game.setup.players

    def lesson_for_those_with_no_device(self, class_id, children):
        self.rig.api("POST /api/game", {"class_id": class_id, "variant": "everyone"})
        for child in children:
            child.takes_a_device(self.rig)

    def clear_history_of_lessons(self):
        for game in self.rig.api("GET /api/games")["games"]:
            if game["class_id"]:
                self.rig.api(f"DELETE /api/games/{game['id']}")

    def keyed_edit(self):
        class_id, children = self.a_class()
        keyed = {**AS_HOST, "Idempotency-Key": str(self.chance.random())}
        self.rig.request(f"PATCH /api/classes/{class_id}/pupils/{children[0].id}", {"absent": False}, headers=keyed)

    def back_up(self):
        pupils = {pupil["id"] for whole in self.rig.api("GET /api/classes")["classes"] for pupil in whole["pupils"]}
        self.backups.append((self.rig.api("GET /api/backup"), {self.children[pupil] for pupil in pupils}))

    def restore(self):
        if not self.backups:
            self.back_up()
        content, children = self.chance.choice(self.backups)
        self.rig.api("POST /api/game/put-aside")
        self.rig.api("POST /api/restore", content)
        self.deleted -= children

    def take_back_restore(self):
        self.rig.api("POST /api/game/put-aside")
        assert self.rig.request("POST /api/restore/undo").status_code in (200, 409)

    def snapshot(self):
        snapshot(self.rig)

    def restart(self):
        self.rig.close()
        self.rig = VirtualBox(self.rig.data)

    def delete_pupil(self):
        class_id, children = self.a_class()
        delete(self.rig, class_id, child := self.chance.choice(children))
        self.deleted.add(child)
        self.check()

    def delete_class(self):
        class_id, children = self.a_class()
        delete(self.rig, class_id)
        self.deleted.update(children)
        self.check()

    def check(self):
        assert found([trace for child in self.deleted for trace in child.traces], everywhere(self.rig)) == set()


EVENTS = {
    Term.new_class: 1, Term.lesson: 3, Term.team_lesson: 2, Term.party: 3, Term.party_from_the_lobby: 2,
    Term.clear_history_of_lessons: 1, Term.keyed_edit: 1, Term.back_up: 2, Term.restore: 2, Term.take_back_restore: 1,
    Term.snapshot: 1, Term.restart: 1, Term.delete_pupil: 3, Term.delete_class: 1,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(12))
def test_after_any_term_a_deleted_pupil_is_in_no_file_and_no_reply(tmp_path, seeded_deals, seed):
    term = Term(tmp_path, seed)
    try:
        for event in [*term.chance.choices(list(EVENTS), list(EVENTS.values()), k=14), Term.delete_pupil, Term.restart]:
            print(event.__name__)
            event(term)
        term.check()
    finally:
        term.rig.close()


def test_the_search_finds_a_pupil_who_has_not_been_deleted(rig):
    class_id, children = enrol(rig)
    lesson_on_devices(rig, class_id, children)
    game = party(rig, children)
    places = {place for place, _ in found(children[0].traces, everywhere(snapshot(rig)))}
    assert places >= {"panicbox.db", "socket", "/api/state", "/api/backup", f"/api/games/{game}/report"}


def test_a_party_from_before_their_first_lesson_goes_too_and_a_guest_of_the_same_name_stays(rig):
    class_id, children = enrol(rig, 2)
    namesakes = rig.start(players=[children[0].first, "Bo"])
    own = party(rig, [child.takes_a_device(rig) for child in children])
    lesson_on_devices(rig, class_id, children)
    delete(rig, class_id, children[0])
    rig.api("POST /api/game/put-aside")
    players = [rig.api(f"GET /api/games/{game}")["players"] for game in (namesakes, own)]
    assert players == [[children[0].first, "Bo"], ["Removed", children[1].first, "Grandma"]]
    assert [row["name"] for row in rig.state["league"]] == [children[1].first, "Grandma"]
    assert on_disk(rig, children[0].answer) == []


def test_a_winner_who_is_deleted_on_the_podium_leaves_it(rig):
    class_id, children = enrol(rig, 2)
    lesson_on_devices(rig, class_id, children)
    assert (rig.game["phase"], 0 in rig.game["winners"]) == ("over", True)
    delete(rig, class_id, children[0])
    assert [rig.game["sides"][side]["name"] for side in rig.game["winners"]] == [children[1].first]


def test_the_pupils_of_a_party_of_format_3_are_private_and_can_be_renamed_and_deleted(make_box, tmp_path):
    """In the fixture, two pupils have played two parties on their lesson's phones, and the second is still running."""
    (tmp_path / "data").mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures/format-3-party.db", tmp_path / "data/panicbox.db")
    rig = make_box()
    [whole] = rig.api("GET /api/classes")["classes"]
    firsts = [pupil["first"].lower() for pupil in whole["pupils"]]
    assert (rig.store.read("SELECT public_on FROM records"), len(rig.box.league.pupils)) == ([(None,)], 2)
    assert found(firsts, {"state": rig.request("GET /api/state", **GUEST).data}) == set()
    first, second = (f"/api/classes/{whole['id']}/pupils/{pupil['id']}" for pupil in whole["pupils"][:2])
    rig.api(f"PATCH {first}", {"name": "Ida Nox"})
    rig.api(f"DELETE {second}")
    assert found(firsts[1:2], everywhere(rig)) == set()
    assert [game["summary"]["sides"][0] for game in rig.api("GET /api/games")["games"]] == ["Ida"] * 3


def test_a_pupil_who_comes_late_to_a_party_is_known_too(rig):
    class_id, children = enrol(rig, 2)
    lesson_on_devices(rig, class_id, children)
    rig.start(judge="table")
    children[0].takes_a_device(rig)
    assert [player["name"] for player in rig.request("GET /api/state", **GUEST).json["game"]["players"]][2] == "Pupil 3"
    rig.api("DELETE /api/games/" + str(rig.api("GET /api/games")["games"][1]["id"]))
    delete(rig, class_id, children[0])
    assert found(children[0].traces, everywhere(rig)) == set()


def test_a_new_name_follows_a_pupil_into_parties_the_room_and_the_league(rig):
    class_id, children = enrol(rig, 2)
    lesson_on_devices(rig, class_id, children)
    games, backup = (party(rig, children), party(rig, children)), rig.api("GET /api/backup")
    rig.api(f"PATCH /api/classes/{class_id}/pupils/{children[0].id}", {"name": "Ida Nox"})
    names = [rig.api(f"GET /api/games/{game}")["players"][0] for game in games]
    assert (names, rig.state["league"][0]["name"], children[0].phone.last("you")["name"]) == (["Ida"] * 2, "Ida", "Ida")
    rig.api("POST /api/restore", backup)
    assert {rig.state["league"][0]["name"], children[0].phone.last("you")["name"]} == {children[0].first}


def test_a_restore_leaves_no_pupil_in_the_room_or_the_league_whose_class_it_took_away(rig):
    empty = rig.api("GET /api/backup")
    class_id, children = enrol(rig, 2)
    lesson_on_devices(rig, class_id, children)
    party(rig, children)
    rig.api("POST /api/restore", empty)
    places = {place for place, _ in found(children[0].traces, everywhere(rig))}
    assert {place for place in places if not place.startswith("snapshot")} == {"before-restore.db"}


def test_no_scrap_of_a_row_is_left_in_a_page_that_it_once_moved_within(rig):
    chance = Random(0)
    texts = [f"{'Zebedee' if n % 5 == 0 else 'other'}{'x' * chance.randrange(150)}" for n in range(2000)]
    rows = [(f"n{chance.random()}", json.dumps(text).encode()) for text in texts]
    rig.store.wait(rig.store.write(lambda database: insert(database, "notes", *rows)))
    rig.api("POST /api/restore", rig.api("GET /api/backup"))

    def change(database):
        database.execute("DELETE FROM notes WHERE instr(CAST(body AS TEXT), 'Zebedee')")

    with rig.box.snapshots.erasing(change, "scraps"):
        rig.store.edit(change)
    assert on_disk(rig, "Zebedee") == []


def test_a_deleted_word_list_is_in_no_copy(rig):
    words = rig.api("POST /api/lists", {"name": "Week 1", "words": ["marzipan"]})["id"]
    snapshot(rig).api("POST /api/restore", rig.api("GET /api/backup"))
    assert len(on_disk(snapshot(rig), "marzipan")) == 4
    rig.api(f"DELETE /api/lists/{words}")
    assert on_disk(rig, "marzipan") == []


def test_a_list_that_has_filled_the_disk_can_be_deleted(make_daemon):
    """No file of the daemon's may grow past 200 KB, which is less than the list."""
    entries = [f"marzipan{''.join(letters)}" for letters in product("abcdefghijkl", repeat=4)]
    daemon = make_daemon()
    words = daemon.api("POST /api/lists", {"name": "Long", "words": entries})["id"]
    eventually(lambda: list(daemon.data.glob("snapshot-*")) and not (daemon.data / "panicbox.db-wal").stat().st_size)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (200_000, 200_000))
    daemon.api(f"DELETE /api/lists/{words}")
    assert [path.name for path in daemon.data.glob("*.db*") if b"marzipan" in path.read_bytes()] == []


def test_a_deletion_leaves_a_snapshot_of_all_else_at_every_moment(rig):
    class_id, children = enrol(rig, 2)
    snapshot(rig).box.snapshots.stop()  # so that no new one is taken
    delete(rig, class_id, children[0])
    [(_, newest), _] = rig.store.copies.snapshots()
    with closing(sqlite3.connect(newest)) as kept:
        [[pupils]] = kept.execute("SELECT pupils FROM classes")
    assert [pupil["id"] for pupil in json.loads(pupils)] == [children[1].id]
