"""What the room is told by the voice judge. Recordings stand in for the microphone."""

import numpy as np
import pytest
from playwright.sync_api import expect

from appliance.voice.audio import read_wav
from hardware.sound.microphone import RATE
from tests.browser.pages import click, go_to, painted, phase
from tests.support.daemon import AT_ONCE
from tests.support.speech import MODEL, as_wav, old_model, spoken
from tests.support.table import ICE, number, penguin

WITH_MODEL = f'[voice]\nmodel = "{MODEL}"\nmicrophone = "no such thing"'


def test_the_try_it_button_says_whether_the_room_is_good_enough(configured, visit, inspect):
    daemon = configured(WITH_MODEL)
    page = visit(daemon, "/admin", "phone")
    go_to(page, "Box")
    word = np.pad(read_wav(spoken("monkey")), RATE) / 2
    for name, sound, told in (
        ("good", word, "good enough.The box heard “monkey”"),
        ("noisy", word + np.random.default_rng(0).normal(0, 0.04, len(word)), "hardly stands out from the room"),
    ):
        daemon.api("POST /api/sim/speak", as_wav(sound))
        click(page, "Try it")
        expect(page.get_by_role("status").filter(has_text=told)).to_be_visible(timeout=60_000)
        inspect(page, f"try-it-{name}", "phone", "tv")
    expect(page.get_by_text("A newer voice model")).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "mark", "told"),
    [("old-adapter", "an older adapter's", "A newer voice model"), ("no-adapter", None, "run panicbox fetch-model")],
)
def test_the_try_it_button_tells_of_a_newer_model(configured, visit, inspect, tmp_path, name, mark, told):
    daemon = configured(f'[voice]\nmodel = "{old_model(tmp_path / "old", mark)}"')
    page = visit(daemon, "/admin")
    go_to(page, "Box")
    daemon.api("POST /api/sim/speak", spoken("monkey"))
    click(page, "Try it")
    expect(page.get_by_role("status").filter(has_text=told).last).to_be_visible(timeout=60_000)
    inspect(page, f"try-it-{name}", "phone", "tv")


def test_the_table_sees_what_the_box_heard_when_it_is_unsure(configured, visit, inspect):
    daemon = configured(WITH_MODEL)
    page = visit(daemon, "/")
    clocks = {**AT_ONCE, **dict.fromkeys(("race", "answer", "objection"), 60_000)}
    setup = {"players": ["Ann", "Bo"], "deck": [number(2)] * 2, "ice": ICE, "judge": "voice", "clocks": clocks}
    daemon.api("POST /api/game", setup)
    daemon.api("POST /api/sim/speak", spoken("Toronto"))
    phase(page, "race")
    painted(page)
    daemon.press(0)
    expect(page.get_by_role("heading", name="The box heard “toronto”. Did Ann say")).to_be_visible(timeout=60_000)
    inspect(page, "voice-unsure", "tv", "panel", "phone")


def test_a_long_answer_leaves_the_question_whole(configured, visit, inspect):
    daemon = configured(WITH_MODEL)
    page = visit(daemon, "/")
    clocks = {**AT_ONCE, **dict.fromkeys(("race", "three_words", "vote"), 60_000)}
    setup = {"players": ["Ann", "Bo"], "deck": [penguin("three-words")] * 2, "ice": ICE, "judge": "voice"}
    daemon.api("POST /api/game", {**setup, "clocks": clocks, "objections": "any"})
    daemon.api("POST /api/sim/speak", spoken("supermarket, satellite, september, submarine"))
    phase(page, "race")
    painted(page)
    daemon.press(0)
    expect(page.get_by_text("It counts only if someone backs it")).to_be_visible(timeout=60_000)
    inspect(page, "voice-long-answer", "tv", "panel", "phone")
    page.set_viewport_size({"width": 800, "height": 480})
    assert page.locator(".caption h2").evaluate("line => line.scrollWidth <= line.clientWidth")
