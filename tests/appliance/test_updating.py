"""From choosing a file to the press, on a virtual box; and the trial, with real processes."""

import io
import os
import re
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from appliance.actions.routes import api_of
from appliance.cli import main
from appliance.system.install import SOURCE
from appliance.updates import health
from appliance.updates.home import Home, Release, Trial
from appliance.updates.launcher import launch
from appliance.updates.updater import Updater
from appliance.version import VERSION
from engine.values import HOST_WRONG, Refused
from tests.support.daemon import eventually, panicbox
from tests.support.releases import NEWER, KeptRunning, release_of, working_release
from web.app import build_app

RELEASE = release_of()


@pytest.fixture
def box(rig, tmp_path):
    rig.home, rig.server = Home(tmp_path / "data-updates"), SimpleNamespace(should_exit=False)
    rig.updater = Updater(rig.home, rig.data, tmp_path / "sticks", rig.box.runtime, rig.box.confirmation)
    rig.client = build_app(api_of(rig.box, rig.judge, None, rig.updater), rig.auth).test_client()
    rig.updater.start(rig.server, ("127.0.0.1", 0))
    return rig


def reaches(box, stage):
    return eventually(lambda: (update := box.api("GET /api/update"))["stage"] == stage and update, seconds=120)


def ready(box, content=RELEASE):
    box.api("POST /api/update/file", content)
    reaches(box, "ready")
    return box


def refusal(box, route, body=None):
    reply = box.request(route, body)
    return reply.status_code, reply.json["error"]


def folders(box):
    return list(box.home.path.glob("releases/*"))


def confirm(box):
    box.api("POST /api/update/install")
    eventually(lambda: box.tap(0).server.should_exit)
    return box


class Slowly(io.BytesIO):
    """After its first piece it waits, and then carries on or fails."""

    def __init__(self, fault=None):
        super().__init__(RELEASE)
        self.fault, self.waiting, self.go_on = fault, threading.Event(), threading.Event()

    def read(self, size):
        if self.tell():
            self.waiting.set()
            self.go_on.wait()
            if self.fault:
                raise self.fault
        return super().read(100)

    def fileno(self):
        return 0


def test_only_the_login_and_a_press_in_time_together_start_a_trial(box):
    phone = box.phone("Ann")
    assert refusal(box, "POST /api/update/install") == (409, "there is no update that is ready to install")
    ready(box).tap(0)
    box.api("POST /api/update/install")
    phone.touch()
    assert "Nobody pressed" in reaches(box.wait(60_000), "ready")["problem"]
    box.tap(0).api("POST /api/update/install")
    assert "Wrong button" in reaches(box.tap(HOST_WRONG), "ready")["problem"]
    assert (box.home.read().trial, box.server.should_exit) == (None, False)
    assert confirm(box).home.read().trial.release.version == NEWER
    assert box.state["notice"]["kind"] == "updating"
    assert "too late" in refusal(box, "DELETE /api/update")[1]


def test_second_thoughts_take_the_question_and_the_files_away(box):
    ready(box).api("POST /api/update/install")
    box.api("DELETE /api/update")
    assert (box.tap(0).state["notice"], folders(box), box.home.read().trial) == (None, [], None)
    box.api("POST /api/update/file", RELEASE)
    box.api("DELETE /api/update")
    assert (reaches(box, "idle")["problem"], folders(box)) == (None, [])


def test_a_game_must_be_paused_and_one_that_goes_on_again_ends_the_question(box):
    box.start()
    for route in ("POST /api/update/offer", "POST /api/update/file"):
        assert refusal(box, route, RELEASE) == (409, "a game is on: pause it or put it aside before updating")
    ready(box.do("pause")).api("POST /api/update/install")
    assert "a game began" in reaches(box.do("resume"), "ready")["problem"]
    assert "the buttons are in use" in refusal(box, "POST /api/update/install")[1]


def test_a_file_is_turned_down_before_it_is_sent(box):
    assert box.request("POST /api/update/offer?size=200000000", RELEASE[:60]).status_code == 200
    assert refusal(box, "POST /api/update/offer?size=2000000000", RELEASE[:60])[0] == 413
    assert "not a panicbox release" in refusal(box, "POST /api/update/offer?size=9", b"a photo")[1]


def test_a_second_host_cannot_mix_in_a_file_but_can_cancel(box):
    box.updater.copy_from(first := Slowly())
    first.waiting.wait()
    assert "under way already" in refusal(box, "POST /api/update/file", RELEASE)[1]
    box.api("DELETE /api/update")
    first.go_on.set()
    assert (reaches(box, "idle")["problem"], folders(box), first.closed) == (None, [], True)


def test_a_stick_may_be_pulled_out_at_any_time(box, tmp_path):
    box.updater.copy_from(pulled := Slowly(OSError(5, "Input/output error")))
    pulled.go_on.set()
    assert ("pulled out" in reaches(box, "idle")["problem"], folders(box)) == (True, [])
    (file := tmp_path / "sticks/sda1/new.panicbox").parent.mkdir(parents=True)
    file.write_bytes(RELEASE)
    assert refusal(box, "POST /api/update/stick", {"name": "../sda1/new.panicbox"})[0] == 404
    box.api("POST /api/update/stick", {"name": "new.panicbox"})
    file.unlink()
    assert reaches(box, "ready")["on_sticks"] == []
    assert confirm(box).home.read().trial


def test_a_page_that_is_closed_in_mid_upload_leaves_nothing(box):
    assert "cut off at 25%" in refusal(box, "POST /api/update/file?size=2000", RELEASE[:500])[1]
    assert ("cut off" in reaches(box, "idle")["problem"], folders(box)) == (True, [])


def test_a_laptop_takes_no_update(rig):
    assert rig.api("GET /api/update")["possible"] is False
    assert refusal(rig, "POST /api/update/file", RELEASE) == (409, "only an installed box takes updates")


def launched(box):
    """One start, with a second for a try."""
    code = (
        "import pathlib, sys; from appliance.updates import launcher, home; launcher.TRY_SECONDS = 1;"
        "launcher.launch(home.Home(pathlib.Path(sys.argv[1])), pathlib.Path(sys.argv[2]), []); print('the old one')"
    )
    done = subprocess.run([sys.executable, "-c", code, box.home.path, box.data], capture_output=True, text=True)
    return done.stdout.strip()


@pytest.mark.parametrize(
    "code",
    ["import time; time.sleep(600)", "raise SystemExit"],
    ids=["hangs", "never serves"],
)
def test_a_release_that_does_not_come_up_is_taken_back(box, code):
    confirm(ready(box, release_of({"appliance/__init__.py": "", "appliance/__main__.py": code})))
    assert [launched(box) for _ in range(3)] == ["", "", "the old one"]
    assert ("did not come up in 2 tries" in box.home.read().outcome.cause, folders(box)) == (True, [])


@pytest.fixture
def uploaded(tmp_path):
    (home := Home(tmp_path / "data-updates")).new_folder()
    home.change(current=Release(NEWER, "gone"))
    return home


def test_root_runs_no_uploaded_code(uploaded, tmp_path, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: os.getuid() + 1)
    monkeypatch.setattr("os.execve", lambda *_: pytest.fail("it ran"))
    with pytest.raises(Refused, match="belongs to another user"):
        launch(uploaded, tmp_path, [])


@pytest.mark.parametrize(
    "words", ["pin --forget-owner", "doctor --sim", "import words a.txt", "hear a.wav", "fetch-model"]
)
def test_no_command_runs_uploaded_code_outside_the_daemons_sandbox(uploaded, tmp_path, monkeypatch, capsys, words):
    ran = []
    monkeypatch.setattr("os.execve", lambda *_: pytest.fail("it ran"))
    for command in ("box.pin", "box.doctor", "imports.run", "voice.hear", "voice.fetch_model"):
        monkeypatch.setattr(f"appliance.commands.{command}", ran.append)
    main([*words.split(), "--data", str(tmp_path / "data")])
    assert (len(ran), f"the box runs {NEWER}" in capsys.readouterr().err) == (1, True)


def test_only_the_sandboxed_unit_is_told_where_uploads_are():
    (unit,) = [file for file in SOURCE.iterdir() if re.search("--updates|panicbox-updates", file.read_text())]
    assert {"User=panicbox", "NoNewPrivileges=yes", "ProtectSystem=strict"} < set(unit.read_text().splitlines())


def test_an_install_that_is_as_new_takes_over_from_an_upload(uploaded, rig, monkeypatch):
    uploaded.change(current=Release(VERSION, uploaded.new_folder().name))
    monkeypatch.setattr("os.execve", lambda *_: pytest.fail("it ran"))
    launch(uploaded, rig.data, [])
    Updater(uploaded, rig.data, None, rig.box.runtime, rig.box.confirmation).start(None, None)
    eventually(lambda: not list(uploaded.path.glob("releases/*")))
    assert uploaded.read().current is None


def test_health_wants_every_page_and_no_new_fault(daemon, monkeypatch):
    assert health.page_fault(("0.0.0.0", daemon.port)) is None
    monkeypatch.setattr(health, "_PAGES", ("/", "/gone"))
    assert health.page_fault(("127.0.0.1", daemon.port)) == "It answered /gone with error 404."
    trial = Trial(Release(NEWER, "new"), faults=("buttons",))
    assert health.new_fault(trial, {"buttons": "As before.", "screen": "It is off."}) is None
    assert health.new_fault(trial, {"start": "No game."}).endswith("did not have before: No game.")


def test_the_real_daemon_goes_back_from_a_broken_part_and_keeps_a_paused_game_through_both(tmp_path):
    broken = ("appliance/importing/reader.py", "import ", "import no_such_library\nimport ")
    with KeptRunning(tmp_path) as box:
        box.api("POST /api/game", {"players": ["Ann", "Bo"], "judge": "host"})
        box.do("pause")
        outcome = box.update(working_release(edits=[broken]))
        assert (outcome["worked"], "no_such_library" in outcome["cause"]) == (False, True)
        assert (box.api("GET /api/version")["version"], box.game["phase"]) == (VERSION, "paused")
        assert box.update(working_release())["worked"]
        assert (box.api("GET /api/version")["version"], box.game["phase"]) == (NEWER, "paused")
        assert panicbox("pin", "--data", box.data).stdout.splitlines() == [box.pin]
