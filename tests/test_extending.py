"""Each worked example of docs/development/architecture.md works, and touches no more files than it should."""

import os
import struct
import subprocess
import sys

from tests.support.daemon import AT_ONCE, eventually
from tests.support.examples import daemon_of, extended
from tests.support.table import ICE, number


def test_a_game_is_its_folder_and_one_line(tmp_path):
    assert {name for name in extended("A game", tmp_path) if "/drum/" not in name} == {"engine/games.py"}
    with daemon_of(tmp_path) as daemon:
        daemon.press(0), daemon.press(1)
        for _ in range(daemon.api("GET /api/state")["lobby"]["modes"].index("Drum")):
            daemon.press(0)
        daemon.press(0, hold_ms=1600)
        for seat in (0, 1, 1):
            daemon.press(seat)
        eventually(lambda: [player["score"] for player in daemon.game["players"]] == [1, 2])
    with daemon_of(tmp_path) as restarted:
        for _ in range(8):
            restarted.press(1)
        assert restarted.until("over")["winners"] == [1]
        assert restarted.api("GET /api/games")["games"][0]["summary"]["scores"] == [1, 10]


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
