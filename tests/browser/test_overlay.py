"""The pages that follow events: the overlay, and the screen's sound."""

from playwright.sync_api import expect

from engine.game.characters import SCARVES
from tests.browser.pages import painted, phase, wait_for
from tests.support.daemon import AT_ONCE

QUIZ = {"game": "buzzer", "players": ["Ann", "Bo"], "judge": "host", "clocks": AT_ONCE}
NOTE_SOUNDS = """
  window.played = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () { played.push(this.buffer.duration); start.call(this); };
"""


def test_the_overlay_follows_a_game_and_a_restart_in_silence_and_is_otherwise_clear(make_daemon, visit, inspect):
    daemon = make_daemon()
    page = visit(daemon, "/overlay", "panel", prepare=lambda page: page.add_init_script(NOTE_SOUNDS))
    headline, scores = page.locator("#headline"), page.locator("#scores li")
    daemon.api("POST /api/game", QUIZ)
    expect(scores).to_have_text(["Ann0", "Bo0"])
    assert scores.last.evaluate("(tile) => tile.style.getPropertyValue('--scarf')") == SCARVES[1]
    daemon.do("flip")
    for seat, name, ruling, said in ((1, "Bo", "wrong", "Wrong, Bo"), (0, "Ann", "right", "Right, Ann!")):
        daemon.press(seat)
        expect(headline).to_have_text(f"{name} was first!")
        daemon.do(ruling)
        expect(headline).to_have_text(said)
    daemon.kill()
    expect(page.locator("#page")).to_be_empty()
    daemon = make_daemon(port=daemon.port)
    expect(scores).to_have_text(["Ann1", "Bo0"])
    daemon.do("end")
    expect(headline).to_have_text("Ann wins!")
    inspect(page, "overlay", "tv", "panel")
    daemon.api("POST /api/game/put-aside")
    expect(page.locator("#page")).to_be_empty()
    backgrounds = "[document.documentElement, document.body].map((part) => getComputedStyle(part).backgroundColor)"
    assert (page.evaluate(backgrounds), page.evaluate("played")) == (["rgba(0, 0, 0, 0)"] * 2, [])


def test_the_screen_plays_each_events_sound_once_and_none_in_a_calm_game(daemon, visit):
    def played():
        return [round(seconds, 2) for seconds in page.evaluate("played")]

    page = visit(daemon, "/", "panel", prepare=lambda page: page.add_init_script(NOTE_SOUNDS))
    page.mouse.click(1, 1)
    wait_for(page, lambda: daemon.api("GET /api/state")["screen_sound"])
    page.wait_for_load_state("networkidle")
    for calm in (True, False):
        daemon.api("POST /api/game", {**QUIZ, "calm": calm})
        daemon.do("flip")
        phase(page, "race")
        painted(page)
        daemon.press(1)
        phase(page, "answer")
        daemon.do("right")
        phase(page, "ready")
    wait_for(page, lambda: len(played()) >= 3)
    assert played() == [0.05, 0.21, 0.38]  # the opening, Bo's call, and a right answer
