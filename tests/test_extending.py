"""Each worked example of docs/development/architecture.md works, and touches no more files than it should."""

import os
import struct
import subprocess
import sys

from tests.support.daemon import AT_ONCE, eventually
from tests.support.examples import changes, daemon_of, extended
from tests.support.table import ICE, number

NO_WAIT = {"shortest_wait": 0, "longest_wait": 0, "false_start": 0}


def test_a_game_is_its_folder_and_one_line_and_fits_in_sixty(tmp_path):
    assert {name for name in extended("A game", tmp_path) if "/snap/" not in name} == {"engine/games.py"}
    assert sum(len(after.splitlines()) for _, _, after in changes("A game")) <= 60


def test_the_example_game_has_a_race_a_pause_an_undo_and_recovery(tmp_path):
    def wins(daemon, seat):
        daemon.until("race")
        daemon.press(seat)
        return [side["score"] for side in daemon.until("result")["sides"]]

    extended("A game", tmp_path)
    with daemon_of(tmp_path) as daemon:
        daemon.press(0), daemon.press(1)
        assert "Snap" in daemon.api("GET /api/state")["lobby"]["modes"]
        daemon.api("POST /api/game", {"game": "snap", "players": ["Ann", "Bo"], "clocks": NO_WAIT})
        assert wins(daemon, 0) == [1, 0]
        daemon.do("undo")
        assert wins(daemon, 1) == [0, 1]
        daemon.do("pause")
        assert daemon.game["phase"] == "paused"
    with daemon_of(tmp_path) as restarted:
        restarted.do("resume")
        assert (wins(restarted, 1), wins(restarted, 1)) == ([0, 2], [0, 3])
        assert restarted.until("over")["winners"] == [1]
        assert restarted.api("GET /api/games")["games"][0]["summary"]["scores"] == [0, 3]


def test_the_game_with_more_keeps_its_sum_and_its_own_facts_over_a_restart(tmp_path):
    extended("A game with more", tmp_path)
    with daemon_of(tmp_path) as daemon:
        daemon.api("POST /api/game", {"game": "sums", "players": ["Ann", "Bo"], "sums": 2, "clocks": NO_WAIT})
        asked = daemon.until("race")["sum"]
        daemon.press(0)
        daemon.until("answer")
        daemon.do("wrong")
    with daemon_of(tmp_path) as restarted:
        restarted.do("resume")
        game = restarted.until("race")
        assert (game["sum"], [player["state"] for player in game["players"]]) == (asked, ["missed", "playing"])
        restarted.press(1)
        restarted.until("answer")
        restarted.do("right"), restarted.do("pass")
        assert restarted.until("over")["winners"] == [1]


def test_a_kind_of_card_is_three_files(tmp_path):
    assert len(extended("A kind of card", tmp_path)) == 3
    only_switches = dict.fromkeys(("word", "number", "slap", "repeat", "red_blue", "three_words"), 0) | {"switch": 1}
    with daemon_of(tmp_path) as daemon:
        setup = {"players": ["Ann", "Bo"], "judge": "host", "hints": True, "ice": ICE, "clocks": AT_ONCE}
        game_id = daemon.api("POST /api/game", {**setup, "mix": only_switches})["id"]
        game = daemon.until("race")
        assert (game["card"]["kind"], game["demand"]) == (
            "switch",
            {"starts": {"red": "t", "blue": "s"}[game["circle"]]},
        )
        daemon.press(1)
        daemon.until("answer")
        daemon.do("say", words=[{"t": "tiger", "s": "summer"}[game["demand"]["starts"]]])
        assert daemon.until("over")["players"][1]["score"] == 2
        assert [line["label"] for line in daemon.api(f"GET /api/games/{game_id}/report")["kinds"]] == ["Switch"]
    on_leds = "from engine.questions.cards import *; print(Switch(back='red').led_page('red', Ice('s', 't')).text)"
    assert subprocess.check_output([sys.executable, "-c", on_leds], cwd=tmp_path, text=True) == "SW S T\n"


def test_a_kind_of_button_is_one_file_and_plays_beside_the_wired_ones(tmp_path):
    assert len(extended("A kind of button", tmp_path)) == 1
    (tmp_path / "box.toml").write_text('[box]\ninputs = ["joystick"]')
    device = tmp_path / "js0"
    with daemon_of(tmp_path, "--config", tmp_path / "box.toml", env={"JOYSTICK": str(device)}) as daemon:

        def is_missing():
            return "Plug the joystick in." in str(daemon.api("GET /api/doctor"))

        assert is_missing()
        os.mkfifo(device)
        with open(device, "r+b", buffering=0) as joystick:
            eventually(lambda: not is_missing(), every=0.1)
            daemon.api(
                "POST /api/game", {"game": "buzzer", "players": ["Ann", "Bo"], "judge": "host", "clocks": AT_ONCE}
            )
            daemon.do("flip")
            joystick.write(struct.pack("IhBB", 0, 1, 1, 1))
            daemon.until("answer")
            daemon.press(0)
            assert [(seat, window) for seat, _, _, window in daemon.game["race"]["timings"]] == [(1, 8000), (0, 100)]


def test_an_output(tmp_path):
    extended("An output", tmp_path)
    with daemon_of(tmp_path) as daemon:
        daemon.api("POST /api/game", {"players": ["Ann", "Bo"], "deck": [number()], "judge": "host", "clocks": AT_ONCE})
        daemon.until("race")
        daemon.press(1)
        os.set_blocking(daemon.process.stdout.fileno(), False)
        assert eventually(daemon.process.stdout.buffer.read).startswith(b"Bo was first")


def test_a_route(tmp_path):
    extended("A route", tmp_path)
    with daemon_of(tmp_path) as daemon:
        assert (daemon.api("GET /api/room"), daemon.request("GET /api/room", headers={})[0]) == ({"phones": 0}, 401)
