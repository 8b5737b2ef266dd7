"""The command line, as a script would use it."""

import json
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from appliance.cli import main
from tests.support.daemon import PANICBOX, Daemon, panicbox
from tests.support.table import number, penguin, word

SCENARIO = {
    "game": "penguin",
    "variant": "classic",
    "players": ["Ann", "Bo"],
    "deck": [number(2), penguin(back="blue")],
    "ice": [{"red": "s", "blue": "t"}],
    "races": [
        {"edges": [[1, 900000, 1], [1, 980000, 0]], "say": ["zebra"]},
        {"edges": [[0, 700000, 1], [0, 790000, 0]], "say": ["tiger"]},
        {"edges": [[0, 300400, 1], [1, 300000, 1], [0, 380000, 0], [1, 390000, 0]]},
    ],
}
RESULT = {"won_by": [0, 1], "scores": [1, 2], "finished": True, "winners": [1]}


@pytest.fixture
def replayed(tmp_path, capsys):
    def run(content):
        (tmp_path / "game.json").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = main(["replay", str(tmp_path / "game.json")])
        out, err = capsys.readouterr()
        assert status == (2 if err else 0)
        return err or json.loads(out)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_replay_in_any_encoding(replayed, encoding):
    assert replayed(json.dumps({**SCENARIO, "players": ["Zoë", "Bo"]}, ensure_ascii=False).encode(encoding)) == RESULT


def test_the_replay_stops_where_the_script_does_and_with_no_answer_the_clock_runs_out(replayed):
    races = [{"edges": race["edges"]} for race in SCENARIO["races"][:2]]
    assert replayed({**SCENARIO, "races": races}) == {
        "won_by": [None],
        "scores": [0, 0],
        "finished": False,
        "winners": [],
    }


def test_a_late_slap_does_not_spill_into_the_next_race(replayed):
    races = [
        {"edges": [[0, 200000, 1], [0, 250000, 0], [1, 2900000, 1], [1, 2950000, 0]]},
        {"edges": [[1, 150000, 1], [1, 200000, 0]]},
    ]
    assert replayed({**SCENARIO, "deck": [penguin()] * 3, "races": races})["won_by"] == [0, 1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": ["Ann"]}, "players: this game takes 2 to 10 players, not 1"),
        ({"players": list("ABCDEFGHIJK")}, "not 11"),
        ({"players": ["Ann", 7]}, "players[1]: Expected `str`"),
        ({"players": ["Ann", " "]}, "players[1]: a name cannot be blank"),
        ({"game": "chess"}, "game: expected one of"),
        ({"variant": "teams", "teams": [[0], [0, 1]]}, "teams[1]: seat 0 is listed twice"),
        ({"varient": "teams"}, "unknown field `varient`"),
        ({"deck": []}, "deck: Expected"),
        ({"deck": [word(red=7)]}, "deck[0].red: position 7"),
        ({"deck": [word("book", 1, 2)]}, "deck[0]: the red and blue letters must differ"),
        ({"deck": [{"kind": "joker", "back": "red"}]}, "deck[0].kind"),
        ({"ice": [{"red": "s", "blue": "7"}]}, "ice[0].blue"),
        ({"races": [{"edges": [[2, 0, 1]]}]}, "races[0].edges[0]: unknown seat 2"),
        ({"races": [{"edges": [[0, -700001, 1]]}]}, "races[0].edges[0][1]"),
        ({"races": [{"edges": [[0, 10**30, 1]]}]}, "races[0].edges[0][1]"),
    ],
)
def test_a_broken_scenario_names_its_field(replayed, change, cause):
    assert cause in replayed({**SCENARIO, **change})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"{\n\n,", "line 3"),
        (b"[" * 100_000, "nested"),
        (b"[]", "an object"),
        (b" " * 9_000_000, "8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_scenario_is_refused(replayed, content, cause):
    assert cause in replayed(content)


def test_one_missing_file_does_not_stop_the_others(tmp_path):
    (tmp_path / "good.json").write_text(json.dumps(SCENARIO))
    done = panicbox("replay", tmp_path / "gone.json", tmp_path / "good.json")
    assert (done.returncode, done.lines) == (2, [RESULT])
    assert "gone.json: cannot read" in done.stderr


def test_deck_prints_a_game_that_a_scenario_can_use(replayed):
    [game] = panicbox("deck", "--seed", 7).lines
    assert (len(game["deck"]), len(game["ice"])) == (100, 10)
    assert replayed({**SCENARIO, **game, "races": [{}] * 100})["won_by"] == [None] * 100


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_judge_reads_a_word_a_line(encoding):
    words = "Café\r\n\r\ncat\r\ncow\r\ncrap\r\ndog\r\n".encode(encoding)
    done = panicbox("judge", "--starts", "C", "--card", "cat", "--used", "COW", "--family", stdin=words)
    assert done.lines[0] == {"word": "Café", "verdict": "yes", "reason": None}
    assert [line["reason"] for line in done.lines[1:]] == ["card-word", "used", "rude", "letter"]


@pytest.mark.parametrize(("options", "reason"), [((), "rude"), (("--no-family",), None)])
def test_judge_has_the_family_filter_on_unless_told(options, reason):
    assert panicbox("judge", *options, stdin=b"crap\n").lines[0]["reason"] == reason


@pytest.mark.parametrize(
    ("option", "right", "wrong"),
    [
        ("--starts sh", "ship", "sock"),
        ("--contains igh", "night", "hinge"),
        ("--ends ing", "king", "ingot"),
        ("--rhymes blue", "shoe", "toe"),
    ],
)
def test_judge_takes_sounds(option, right, wrong):
    done = panicbox("judge", *option.split(), stdin=f"{right}\n{wrong}".encode())
    assert [line["verdict"] for line in done.lines] == ["yes", "no"]


def test_judge_answers_each_line_as_it_comes():
    with subprocess.Popen([*PANICBOX, "judge"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as judge:
        for typed in ("cat", "café"):
            judge.stdin.write(f"{typed}\n".encode())
            judge.stdin.flush()
            assert json.loads(judge.stdout.readline()) == {"word": typed, "verdict": "yes", "reason": None}


@pytest.mark.parametrize(
    "arguments", [("judge", "--starts", "a1"), ("deck", "--seed", "x"), ("serve", "--port", "70000")]
)
def test_a_bad_option_is_named(arguments):
    done = panicbox(*arguments)
    assert (done.returncode, arguments[1] in done.stderr) == (2, True)


def test_a_port_in_use_says_so(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = panicbox("serve", "--sim", "--host", "127.0.0.1", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert (done.returncode, "already in use" in done.stderr) == (2, True)


def test_a_second_daemon_on_the_same_folder_is_refused(daemon):
    done = panicbox("serve", "--sim", "--host", "127.0.0.1", "--port", 0, "--data", daemon.data)
    assert (done.returncode, f"already using the folder {daemon.data}" in done.stderr) == (2, True)


def test_the_pin_is_printed_at_the_first_start_and_can_be_shown_and_reset(daemon):
    assert f"PIN {daemon.pin}" in daemon.greeting
    assert panicbox("pin", "--data", daemon.data).stdout.strip() == daemon.pin
    before = (daemon.data / "admin-pin").read_text()
    assert panicbox("pin", "--reset", "--data", daemon.data).stdout.strip() == daemon.pin
    assert (daemon.data / "admin-pin").read_text() != before


def test_without_gpio_the_screen_says_so_and_nothing_is_simulated(make_daemon, tmp_path):
    (tmp_path / "box.toml").write_text('[pins]\nchip = "no-such-chip"')
    daemon = make_daemon("--config", tmp_path / "box.toml", simulated=False)
    assert "GPIO" in daemon.api("GET /api/state")["faults"][0]
    assert daemon.request("POST /api/sim/press", {"seat": 0})[0] == 409


def test_a_stop_signal_ends_the_daemon_cleanly(daemon):
    daemon.process.terminate()
    assert daemon.process.wait(20) == 0


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    project = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-m", "build", "-qw", "--no-isolation", "-o", tmp_path, project], check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site := tmp_path / "site")
    # -S leaves out the .pth file through which the checkout would be found.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    env = {"PYTHONPATH": ":".join([str(site), *libraries])}
    program = [sys.executable, "-S", "-m", "appliance"]
    with Daemon(tmp_path / "data", program=program, env=env, cwd=tmp_path) as daemon:
        pages = ("/", "/admin", "/play", "/static/screen/main.js", "/static/vendor/fredoka-latin-600-normal.woff2")
        assert [daemon.request(f"GET {page}")[0] for page in pages] == [200] * 5
        assert daemon.api("POST /api/game", {"players": ["Ann", "Bo"]})["id"]
    subprocess.run([*program, "install", "--root", tmp_path / "root"], env=env, cwd=tmp_path, check=True)
    assert (tmp_path / "root/etc/systemd/system/panicbox.service").exists()
