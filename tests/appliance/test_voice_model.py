"""The model's conversion, a little at a time, beside CTranslate2's own of the whole."""

import shutil
import tomllib
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from ctranslate2.specs.common_spec import LinearSpec
from packaging.requirements import Requirement
from safetensors.numpy import save_file

from appliance.cli import main
from appliance.voice.checks import model_fault
from appliance.voice.model import _ROWS_AT_ONCE, _Weights
from tests.support.daemon import AT_ONCE, eventually, panicbox
from tests.support.speech import MODEL, old_model, spoken
from tests.support.table import number

TOO_OLD = "is too old for this version. With the box online, run panicbox fetch-model"


def test_weights_that_are_quantised_in_blocks_are_those_of_the_librarys_quantiser(tmp_path):
    random = np.random.default_rng(1)
    long, short = (random.standard_normal((rows, 8), np.float32) for rows in (2 * _ROWS_AT_ONCE + 5, 3))
    short[1] = 0
    save_file({"model.long": long, "model.short": short}, tmp_path / "weights")
    whole = LinearSpec()
    whole.weight = np.concatenate([long, short])
    whole.validate()
    whole.optimize("int8")
    rows, scales = _Weights(tmp_path / "weights", 8).quantised("long", "short")
    assert (rows.tobytes(), scales.tobytes()) == (whole.weight.to_bytes(), whole.weight_scale.to_bytes())


def test_quantising_never_holds_all_of_the_floats(tmp_path):
    floats = np.ones((40 * _ROWS_AT_ONCE, 16), np.float32)
    save_file({"model.long": floats}, tmp_path / "weights")
    weights = _Weights(tmp_path / "weights", 16)
    tracemalloc.start()
    rows, _ = weights.quantised("long")
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert rows.nbytes < most < floats.nbytes


def test_the_libraries_that_fail_on_a_pi_cannot_be_installed():
    """faster-whisper's detector has no `session` before 1.2.1, and ctranslate2 4.5 does not load on Trixie's glibc."""
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    allowed = {needed.name: needed.specifier for needed in map(Requirement, project["optional-dependencies"]["voice"])}
    assert ("1.2.0" in allowed["faster-whisper"], "4.5.0" in allowed["ctranslate2"]) == (False, False)


def test_the_adapter_is_added_to_every_block_of_its_matrix_and_to_no_other(tmp_path):
    random = np.random.default_rng(1)
    long, other = (random.standard_normal((rows, 8), np.float32) for rows in (_ROWS_AT_ONCE + 5, 3))
    up, down = (random.standard_normal(shape).astype(np.float16) for shape in ((len(long), 2), (2, 8)))
    save_file({"model.long": long, "model.other": other}, tmp_path / "weights")
    save_file({"long.up": up, "long.down": down}, tmp_path / "adapter")
    weights = _Weights(tmp_path / "weights", 8, tmp_path / "adapter")
    assert weights.tensor("long") == pytest.approx(long + up.astype(float) @ down.astype(float), abs=1e-5)
    assert weights.tensor("other").tobytes() == other.tobytes()


@pytest.mark.parametrize("is_older", [False, True])
def test_fetch_model_says_when_there_is_a_newer_one(tmp_path, is_older):
    old_model(tmp_path, "an older adapter's" if is_older else (MODEL / "adapter.sha256").read_text())
    done = panicbox("fetch-model", "--data", tmp_path)
    assert (done.returncode, "fetch-model --again" in done.stdout) == (0, is_older)


def test_hear_and_the_doctor_say_how_to_replace_a_model_with_no_adapter(tmp_path):
    old_model(tmp_path)
    (tmp_path / "word.wav").write_bytes(spoken("monkey"))
    heard = panicbox("hear", "--data", tmp_path, tmp_path / "word.wav")
    examined = panicbox("doctor", "--sim", "--data", tmp_path)
    assert (heard.returncode, TOO_OLD in heard.stderr) == (2, True)
    assert (examined.returncode, TOO_OLD in examined.stdout) == (1, True)


def test_a_game_with_a_model_with_no_adapter_goes_to_the_table_and_the_host_is_told(make_daemon, tmp_path):
    (tmp_path / "box.toml").write_text(f'[voice]\nmodel = "{old_model(tmp_path / "old")}"')
    daemon = make_daemon("--config", tmp_path / "box.toml")
    clocks = {**AT_ONCE, **dict.fromkeys(("race", "answer", "objection"), 60_000)}
    daemon.api("POST /api/game", {"players": ["Ann", "Bo"], "deck": [number(2)], "judge": "voice", "clocks": clocks})
    daemon.until("race")
    daemon.press(0)
    assert eventually(lambda: daemon.until("answer")["answer"]["stands"], seconds=60) == "right"
    (told,) = (one["text"] for one in daemon.api("GET /api/doctor")["findings"] if one["part"] == "voice")
    assert (TOO_OLD in told, "The table judges meanwhile" in told) == (True, True)


def test_fetch_model_replaces_one_with_no_adapter(tmp_path, monkeypatch):
    folder = old_model(tmp_path)
    monkeypatch.setattr("appliance.voice.model.fetch_model", lambda to: shutil.copy(MODEL / "adapter.sha256", to))
    monkeypatch.setattr("appliance.commands.voice.give_to_folder_owner", lambda path: None)  # they are links
    main(["fetch-model", "--data", str(tmp_path)])
    assert model_fault(folder) is None


@pytest.mark.parametrize(("cut", "fetches"), [(None, 0), ("model.bin", 1), ("tokenizer.json", 1)])
def test_fetch_model_replaces_a_damaged_one(tmp_path, monkeypatch, cut, fetches):
    folder = shutil.copytree(MODEL, tmp_path / "voice-model")
    if cut:
        (folder / cut).write_bytes((MODEL / cut).read_bytes()[:1000])
    monkeypatch.setattr("appliance.voice.model.fetch_model", (fetched := []).append)
    main(["fetch-model", "--data", str(tmp_path)])
    assert fetched == [folder] * fetches
