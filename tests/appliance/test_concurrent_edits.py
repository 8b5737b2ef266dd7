"""Two admin clients, a disk that fills and restarts, against a plain model of classes, lists and scores."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.support.daemon import AS_HOST
from tests.support.disk import full_disk
from tests.support.table import number
from tests.support.virtual import VirtualBox

hosts = st.integers(0, 1)
picks = st.integers(0, 99)


class TwoHosts(RuleBasedStateMachine):
    """Each host acts on the classes as it last saw them. Every change is sent twice, as by a retry."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.rig = VirtualBox(Path(self.folder.name))
        self.full = None
        self.classes, self.lists, self.games = {}, set(), {}
        self.seen = [[], []]
        self.sent = 0
        self.add_class()
        self.looks(0), self.looks(1)

    def teardown(self):
        if self.full:
            self.full.close()
        self.rig.close()
        self.folder.cleanup()

    def send(self, route, body=None):
        """True if it was carried out."""
        self.sent += 1
        headers = {**AS_HOST, "Idempotency-Key": str(self.sent)}
        first, again = (self.rig.request(route, body, headers=headers).status_code for _ in range(2))
        assert first == again
        assert first in (507 if self.full else 200, 404, 409)
        return first not in (404, 409)

    def fresh_name(self):
        return f"N{self.sent}"

    def pick(self, host, pick):
        whole = self.seen[host][pick % len(self.seen[host])]
        return whole, f"/api/classes/{whole['id']}"

    @rule(host=hosts)
    def looks(self, host):
        self.seen[host] = self.rig.api("GET /api/classes")["classes"] or self.seen[host]

    @rule()
    def add_class(self):
        name = self.fresh_name()
        pupils = {f"{name}{letter}": False for letter in "abc"}
        assert self.send("POST /api/classes", {"name": name, "pupils": [{"name": pupil} for pupil in pupils]})
        self.classes[name] = pupils

    @rule(host=hosts, pick=picks)
    def add_pupil(self, host, pick):
        (whole, path), name = self.pick(host, pick), self.fresh_name()
        assert self.send(f"POST {path}/pupils", {"name": name}) == (whole["name"] in self.classes)
        self.classes.get(whole["name"], {})[name] = False

    @rule(host=hosts, pick=picks, place=picks, absent=st.sampled_from([True, False, "delete"]))
    def mark_or_delete_pupil(self, host, pick, place, absent):
        whole, path = self.pick(host, pick)
        if not whole["pupils"]:
            return
        pupil, model = whole["pupils"][place % len(whole["pupils"])], self.classes.get(whole["name"], {})
        request = ("DELETE", None) if absent == "delete" else ("PATCH", {"absent": absent})
        assert self.send(f"{request[0]} {path}/pupils/{pupil['id']}", request[1]) == (pupil["name"] in model)
        if absent == "delete":
            model.pop(pupil["name"], None)
        elif pupil["name"] in model:
            model[pupil["name"]] = absent

    @rule(host=hosts, pick=picks)
    def send_whole_class_with_all_present(self, host, pick):
        whole, path = self.pick(host, pick)
        is_fresh = list(self.classes.get(whole["name"], {None: None}).items()) == [
            (pupil["name"], pupil["absent"]) for pupil in whole["pupils"]
        ]
        pupils = [{**pupil, "absent": False} for pupil in whole["pupils"]]
        assert (
            self.send(f"PUT {path}", {"name": whole["name"], "pupils": pupils, "version": whole["version"]}) == is_fresh
        )
        if is_fresh:
            self.classes[whole["name"]] = {pupil["name"]: False for pupil in pupils}

    @rule(host=hosts, pick=picks)
    def delete_class(self, host, pick):
        whole, path = self.pick(host, pick)
        assert self.send(f"DELETE {path}") == (self.classes.pop(whole["name"], None) is not None)

    @rule()
    def add_list(self):
        self.lists.add(name := self.fresh_name())
        assert self.send("POST /api/lists", {"name": name, "words": ["cat"]})

    @precondition(lambda self: self.lists)
    @rule()
    def delete_list(self):
        stored = self.rig.api("GET /api/lists")["lists"][-1]
        assert self.send(f"DELETE /api/lists/{stored['id']}")
        self.lists.remove(stored["name"])

    @rule()
    def start_game(self):
        self.games[name := self.fresh_name()] = [0, 0]
        assert self.send("POST /api/game", {"players": [name, "Bo"], "judge": "host", "deck": [number()] * 60})

    @precondition(lambda self: self.rig.game)
    @rule(seat=hosts, late=st.booleans())
    def rule_on_a_card(self, seat, late):
        if self.rig.game["phase"] == "paused":
            assert self.send("POST /api/commands", {"do": "resume"})
        card = self.rig.until("race").game["played"]
        self.rig.claim(seat)
        if late and card:
            assert not self.send("POST /api/commands", {"do": "right", "card": card - 1})
        assert self.send("POST /api/commands", {"do": "right", "card": card})
        self.games[self.rig.wait(1).game["players"][0]["name"]][seat] += 1

    @precondition(lambda self: self.games)
    @rule(pick=picks)
    def put_aside_and_take_up(self, pick):
        assert self.send("POST /api/game/put-aside")
        games = self.rig.api("GET /api/games")["games"]
        assert self.send(f"POST /api/games/{games[pick % len(games)]['id']}/take-up")

    @rule()
    def fill_or_clear_the_disk(self):
        if self.full:
            self.full = self.full.close()
        else:
            self.full = ExitStack()
            self.full.enter_context(full_disk(self.rig.store))

    @precondition(lambda self: not self.full)
    @rule()
    def restart(self):
        self.rig.close()
        self.rig = VirtualBox(Path(self.folder.name))

    @invariant()
    def the_box_agrees_with_the_model(self):
        api = self.rig.api
        classes = {c["name"]: {p["name"]: p["absent"] for p in c["pupils"]} for c in api("GET /api/classes")["classes"]}
        lists = [one["name"] for one in api("GET /api/lists")["lists"] if isinstance(one["id"], int)]
        games = [(one["summary"]["sides"][0], one["summary"]["scores"]) for one in api("GET /api/games")["games"]]
        assert (classes, sorted(lists), games[::-1]) == (self.classes, sorted(self.lists), list(self.games.items()))
        assert self.rig.store.notice is None


TestTwoHosts = TwoHosts.TestCase
TestTwoHosts.settings = settings(settings(), max_examples=30, stateful_step_count=24)
