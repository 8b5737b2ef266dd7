from datetime import time
from pathlib import Path

import pytest

from appliance.config import Config, load_boot_config, parse_config
from appliance.settings import is_quiet
from engine.values import Refused

GOOD = '[pins]\nbuttons = [4, 5]\npiezo = false\n[box]\nnames = ["Zoë"]\n'


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.replace("\n", "\r\n").encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.encode("cp1252"),
        GOOD.replace('"Zoë"', "“Zoë”").encode(),
        GOOD.replace("[pins]\nbuttons", "[Pins]\n\n  BUTTONS").encode(),
    ],
)
def test_a_file_saved_by_any_editor_reads_the_same(saved):
    config = parse_config(saved)
    assert (config.pins.buttons, config.pins.outputs(), config.box.names) == ((4, 5), (), ("Zoë",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[pins]\nbuttons = [17, 17]", r"pins.buttons\[1\]: pin 17 is used twice"),
        ("[pins]\nlamps = [20]", r"pins.lamps\[0\]: pin 20 is used twice; pins.right"),
        ("[pins]\nbuttons = [17, 10]\n[matrix]", "the matrix has it too"),
        ("[pins]\nbuttons = [17, 40]", r"pins.buttons\[1\]"),
        ("[pins]\npiezo = true", "pins.piezo"),
        ("[pins]\nbutons = [1, 2]", "butons"),
        ("[pins]\nnormally_closed = [3]", "pin 3 has no button"),
        ("[sound]\nquiet_hours = 'late'", "sound.quiet_hours"),
        ("[game]\njudge = 'cat'", "game.judge"),
        ("[game]\nplayers = ['A']", "game.players"),
        ("[box]\ninputs = ['gpio']", r"box.inputs\[0\]: unknown kind of button"),
        ("[pins\n", "line 1"),
        ("a = " + "[" * 5000, "nested"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_names_the_field(text, cause):
    with pytest.raises(Refused, match=cause):
        parse_config(text.encode())


def test_a_bad_boot_file_is_reported_and_the_last_good_settings_stay(tmp_path):
    data, file = tmp_path / "data", tmp_path / "Panicbox.toml.txt"
    assert load_boot_config(tmp_path, data) == (Config(), None)
    file.write_text(GOOD)
    good, _ = load_boot_config(tmp_path, data)
    file.write_text("[sound]\nvolume = 900")
    config, fault = load_boot_config(tmp_path, data)
    assert config == good != Config()
    assert "sound.volume" in fault


def test_every_line_of_the_example_works():
    lines = Path("systemd/panicbox.example.toml").read_text().splitlines()[1:]
    assert parse_config("\n".join(line.removeprefix("# ") for line in lines).encode()).matrix.width == 32


def test_quiet_hours_may_cross_midnight():
    assert [is_quiet("22:00-7:00", time(hour)) for hour in (21, 22, 3, 7)] == [False, True, True, False]
    assert [is_quiet("13:00-14:00", time(hour)) for hour in (12, 13, 14)] == [False, True, False]
