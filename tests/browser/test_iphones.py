"""What a real phone does to the page, acted out in Chromium, which makes touches and alters a page as it loads."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LOCK, NOTE_SENDING, OUT_OF_VIEW, UNLOCK, go_to, wait_for
from tests.support.daemon import AT_ONCE
from tests.support.everyone import clue
from tests.support.table import number, penguin

ANN_AND_A_BUTTON = {"players": ["Ann", "Bo"], "buttons": [1000, 0]}
CLOCKS = {**AT_ONCE, "race": 120_000, "answer": 120_000}
MINUTE = 60_000

# As an iPhone's: the page keeps its size, and is pushed up.
SHOW_KEYBOARD = """([height, offsetTop]) => {
  for (const [name, value] of Object.entries({ height, offsetTop })) {
    Object.defineProperty(visualViewport, name, { value, configurable: true });
  }
  visualViewport.dispatchEvent(new Event("resize"));
}"""

PRESS_STAMPED = """(shift) => {
  const before = performance.now();
  for (const name of ["pointerdown", "pointerup"]) {
    const event = new PointerEvent(name, { bubbles: true });
    Object.defineProperty(event, "timeStamp", { value: before + shift });
    document.getElementById("buzzer").dispatchEvent(event);
  }
  return sent.slice(-2).map(({ type, at }) => [type, before <= at && at <= performance.now()]);
}"""

PING_AND_PRESS_IN_ONE_TASK = """() => {
  const ping = (n) => lastSocket.onmessage({ data: JSON.stringify({ type: "ping", n }) });
  sent.length = 0;
  ping(1e6);
  document.getElementById("buzzer").dispatchEvent(new PointerEvent("pointerdown"));
  ping(1e6 + 1);
  return sent.map(({ type }) => type);
}"""

NOTE_SOUNDS = """
  window.played = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () { played++; start.call(this); };
  window.AudioContext = class extends AudioContext { constructor() { super(); window.sound = this; } };
"""

WAKE_LOCK = "window.held = 0; navigator.wakeLock = { request: async () => ++held && { release: () => held-- } }"

AS_IOS_15 = """
  for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
  for (const name of ["union", "intersection", "difference", "isSubsetOf"]) delete Set.prototype[name];
  for (const name of ["map", "filter", "find", "some", "every", "forEach", "reduce"]) delete Iterator.prototype[name];
  delete Object.groupBy, delete Map.groupBy, delete Promise.withResolvers, delete Array.fromAsync, delete URL.canParse;
  delete AbortSignal.timeout, delete AbortSignal.any, delete HTMLFormElement.prototype.requestSubmit;
"""


def before_loading(script):
    return lambda page: page.add_init_script(script)


def is_awake(phone):
    return phone.evaluate("!document.getElementById('awake').paused")


def test_a_touch_stamped_by_another_clock_is_sent_with_the_present_time(daemon, join):
    phone = join(daemon, "Ann", prepare=before_loading(f"({NOTE_SENDING})()"))
    for shift in (-60 * MINUTE, -1500, 50, 60 * MINUTE):
        assert phone.evaluate(PRESS_STAMPED, shift) == [["down", True], ["up", True]]


def test_pongs_and_touches_leave_at_once_and_in_order(daemon, join):
    phone = join(daemon, "Ann", prepare=before_loading(f"({NOTE_SENDING})()"))
    assert phone.evaluate(PING_AND_PRESS_IN_ONE_TASK) == ["pong", "down", "pong"]


def test_a_phone_that_is_put_away_tells_the_box_and_is_back_as_it_wakes(daemon, visit, join):
    host = visit(daemon, "/admin", "phone", prepare=before_loading(f"({NOTE_SENDING})()"))
    phone = join(daemon, "Ann")
    go_to(host, "Buttons")
    host.evaluate(LOCK)
    assert host.evaluate(UNLOCK) == 1
    phone.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(host.get_by_role("row", name="Ann")).to_contain_text("away")
    assert not is_awake(phone)
    assert phone.evaluate(UNLOCK) == 1
    expect(host.get_by_role("row", name="Ann")).not_to_contain_text("away")
    assert is_awake(phone)


def test_the_screen_stays_awake_for_a_game_but_not_in_an_idle_lobby(daemon, join):
    phone = join(daemon, "Ann", prepare=lambda page: page.clock.install())
    wait_for(phone, lambda: phone.evaluate("document.getElementById('awake').currentTime"))
    phone.clock.fast_forward(2 * MINUTE)
    assert not is_awake(phone)
    daemon.api("POST /api/game", {**ANN_AND_A_BUTTON, "deck": [penguin()], "clocks": CLOCKS})
    expect(phone.locator("[data-phase=race] #buzzer")).to_have_text("Watch the screen, then slap")
    phone.clock.fast_forward(9 * MINUTE)
    assert is_awake(phone)
    phone.clock.fast_forward(MINUTE)
    assert not is_awake(phone)
    phone.locator("#who").tap()
    assert is_awake(phone)


def test_the_video_is_one_that_safari_stays_awake_for(daemon, join):
    phone = join(daemon, "Ann", prepare=before_loading("navigator.audioSession = {}"))
    video = phone.locator("#awake")
    wait_for(phone, lambda: video.evaluate("video => video.webkitAudioDecodedByteCount"))
    assert video.evaluate("({ muted, loop }) => [muted, loop, navigator.audioSession.type]") == [
        False,
        False,
        "ambient",
    ]
    video.evaluate("video => (video.currentTime = video.duration - 8)")
    wait_for(phone, lambda: video.evaluate("video => video.currentTime < 10 && !video.paused"))


def test_where_there_is_a_wake_lock_it_is_used_and_let_go(daemon, join):
    def prepare(page):
        page.clock.install()
        page.add_init_script(WAKE_LOCK)

    phone = join(daemon, "Ann", prepare=prepare)
    assert (phone.evaluate("held"), is_awake(phone)) == (1, False)
    phone.clock.fast_forward(2 * MINUTE)
    assert phone.evaluate("held") == 0


def test_a_phone_loads_only_its_own_call_and_plays_it_after_an_interruption(daemon, join):
    asked = []

    def prepare(page):
        page.add_init_script(NOTE_SOUNDS)
        page.on("request", lambda request: asked.extend(re.findall("/sounds/(.*)", request.url)))

    phone = join(daemon, "Ann", prepare=prepare)
    daemon.api("POST /api/game", {**ANN_AND_A_BUTTON, "deck": [number(2)], "clocks": CLOCKS})
    expect(phone.locator("[data-phase=race] #buzzer")).to_have_text("Watch the screen, then slap")
    phone.evaluate("sound.suspend().then(() => (played = 0))")
    phone.evaluate(UNLOCK)
    wait_for(phone, lambda: phone.evaluate("sound.state") == "running")
    phone.locator("#buzzer").tap()
    wait_for(phone, lambda: phone.evaluate("played"))
    assert asked == [f"call-{daemon.game['looks'][0]}.wav"]
    phone.evaluate("sound.suspend()")
    phone.locator("#buzzer").tap()
    wait_for(phone, lambda: phone.evaluate("sound.state") == "running")


def test_drumming_is_no_gesture_of_the_browser(daemon, join):
    phone = join(daemon, "Ann")
    phone.evaluate("window.kept = []; addEventListener('touchstart', (event) => kept.push(event.defaultPrevented))")
    phone.locator("#buzzer").tap()
    daemon.api("POST /api/game", {"game": "panic", **ANN_AND_A_BUTTON, "countdown_ms": 0})
    phone.get_by_role("button", name="Flip").tap()
    phone.locator("button[data-card]").first.tap()
    assert phone.evaluate("kept") == [True] * 3
    expect(phone.locator("main")).to_have_css("touch-action", "none")
    expect(phone.locator("body")).to_have_css("user-select", "none")


@pytest.mark.parametrize("size, room", [((375, 553), 290), ((844, 340), 130)], ids=["small", "sideways"])
def test_all_that_a_typist_needs_is_above_the_keyboard(daemon, visit, join, inspect, size, room):
    def check(page, name):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.evaluate(SHOW_KEYBOARD, [room, 60])
        inspect(page, f"keyboard-{name}-{room}")
        assert page.evaluate(OUT_OF_VIEW) == []

    with closing(visit(daemon, "/play", "phone")) as newcomer:
        expect(newcomer.get_by_label("Your name")).to_be_visible()
        check(newcomer, "join")
    phone = join(daemon, "Ann")
    typed = {"players": ["Ann"], "buttons": [1000], "judge": "typed", "clocks": CLOCKS}
    for name, setup in (("classic", ANN_AND_A_BUTTON), ("everyone", {"variant": "everyone"})):
        daemon.api("POST /api/game", {**typed, **setup, "deck": [clue(), penguin()]})
        expect(phone.locator(".small-card" if name == "everyone" else ".penguin-note")).to_contain_text("river")
        phone.keyboard.type("tiger\n")
        expect(phone.locator(".typing + .notice")).not_to_be_empty()
        check(phone, name)
    daemon.do("skip")
    expect(phone.locator("[data-phase=race] #buzzer")).to_have_text("Slap!")
    expect(phone.locator("input")).to_be_focused()
    phone.evaluate(SHOW_KEYBOARD, [size[1], 0])
    expect(phone.locator("#score")).to_be_visible()


def test_ios_15_hosts_and_plays_even_in_lockdown_mode(daemon, visit, join):
    host = visit(daemon, "/admin", "phone", prepare=before_loading(AS_IOS_15))
    phone = join(daemon, "Ann", prepare=before_loading(f"{AS_IOS_15} delete window.AudioContext;"))
    daemon.api("POST /api/game", {**ANN_AND_A_BUTTON, "deck": [number(2)], "clocks": CLOCKS})
    expect(phone.locator("[data-phase=race] #buzzer")).to_have_text("Watch the screen, then slap")
    phone.locator("#buzzer").tap()
    expect(phone.locator("#buzzer")).to_have_text("Say it!")
    host.get_by_role("button", name="Right").click()
    expect(phone.locator("#buzzer")).to_contain_text("You win!")
    expect(phone.locator("#too-old")).to_be_hidden()


def test_an_older_browser_is_told_so(daemon, visit):
    phone = visit(daemon, "/play", "phone", prepare=before_loading("delete Array.prototype.findLast"))
    expect(phone.get_by_text("needs iOS 15.4")).to_be_visible()
    expect(phone.get_by_label("Your name")).to_be_hidden()


@pytest.mark.parametrize("host, is_named", [("panicbox.local:8080", True), ("127.0.0.1:1; script-src *", False)])
def test_the_policy_names_the_socket_for_ios_15(daemon, host, is_named):
    with closing(daemon.send("GET /play", headers={"Host": host})) as connection:
        policy = connection.getresponse().getheader("Content-Security-Policy")
    assert (f"connect-src 'self' ws://{host} wss://{host}" in policy) == is_named
    assert "*" not in policy
