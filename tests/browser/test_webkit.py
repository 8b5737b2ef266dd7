"""The phone's page and the host's, in Safari's engine."""

from contextlib import closing

import pytest
from selenium.common.exceptions import NoSuchFrameException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.pages import LOCK, NOTE_SENDING, UNLOCK, room_code
from tests.browser.webkit import WebKitPhone, start_webkit
from tests.support.daemon import AT_ONCE, eventually
from tests.support.everyone import clue
from tests.support.table import number, penguin

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's, about its own call

ANN_AND_A_BUTTON = {"players": ["Ann", "Bo"], "buttons": [1000, 0]}
CLOCKS = {**AT_ONCE, "race": 120_000, "typing_penalty": 0}

# The page's clock has missed a minute, and its events are counted from yet another zero.
SHIFT_THE_CLOCKS = """
  const now = performance.now.bind(performance);
  performance.now = () => now() - 60_000;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now() - 90_000 });
"""
# So that a minute can be taken off.
WIND_THE_CLOCK_ON = """
  const now = performance.now.bind(performance);
  performance.now = () => now() + 60_000;
"""


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with start_webkit(tmp_path_factory.mktemp("webkit")) as driver:
        yield driver


@pytest.fixture
def phone(webkit, daemon):
    with closing(WebKitPhone(webkit, daemon.port, room_code(daemon))) as phone:
        phone.run(f"({NOTE_SENDING})()")
        yield phone


@pytest.fixture
def ann(phone):
    phone.tap("[name=name]")
    phone.type("Ann" + Keys.ENTER)
    phone.shows("#who", "Ann")
    return phone


def sent(phone, kind):
    return [message for message in phone.run("return sent") if message["type"] == kind]


def test_joining_and_starting_a_game(daemon, phone):
    assert phone.run("return [isSecureContext, 'wakeLock' in navigator]") == [False, False]
    phone.find("[name=code]").send_keys("0")
    phone.find("[name=name]").send_keys("Zoë" + Keys.ENTER)
    phone.shows(".notice", "code")
    phone.inspect("join")
    phone.find("[name=code]").clear()
    phone.find("[name=code]").send_keys(room_code(daemon).lower())
    phone.tap(".primary")
    phone.shows("#who", "Zoë")
    eventually(lambda: phone.run("return document.getElementById('awake').currentTime"), every=0.05)
    phone.inspect("lobby")
    phone.reload()
    phone.shows("#buzzer", "Hold to play alone")
    with phone.holding("#buzzer"):
        players = eventually(lambda: daemon.game, every=0.05)["players"]
    assert players[0]["name"] == "Zoë"


def test_buzzing(daemon, ann):
    daemon.api("POST /api/game", {**ANN_AND_A_BUTTON, "deck": [penguin()], "clocks": CLOCKS})
    ann.shows("[data-phase=race] #buzzer", "Watch the screen, then slap")
    ann.inspect("buzzer")
    ann.run("addEventListener('pointerdown', (event) => (window.landed = [event.timeStamp, performance.now()]))")
    ann.tap("#buzzer")
    ann.shows("#buzzer", "You win!")
    landed, handled = ann.run("return landed")
    [down] = sent(ann, "down")
    assert landed - 0.01 <= down["at"] <= handled


def test_typing(daemon, ann):
    setup = {"deck": [number(2), number(4)], "judge": "typed", "clocks": CLOCKS}
    daemon.api("POST /api/game", {**ANN_AND_A_BUTTON, **setup})
    ann.shows("[data-phase=race] #buzzer", "Tap for Slap cards")
    ann.type("Texas" + Keys.ENTER)
    ann.shows(".notice", "“Texas”: that is a name")
    ann.inspect("typed")
    ann.type("tiger")
    ann.tap(".typing button")
    ann.shows("#score", "Score 1")

    everyone = {"variant": "everyone", "judge": "typed", "deck": [clue(), number(2)], "clocks": CLOCKS}
    daemon.api("POST /api/game", {"players": ["Ann"], "buttons": [1000], **everyone})
    ann.shows(".small-card", "river of ice")
    ann.inspect("everyone")
    ann.type("glacier" + Keys.ENTER)
    eventually(lambda: daemon.game["players"][0]["score"], every=0.05)


def test_panic(daemon, ann):
    in_order = [rank for _ in range(4) for rank in range(1, 15)]
    daemon.api("POST /api/game", {"game": "panic", **ANN_AND_A_BUTTON, "decks": [in_order] * 2, "countdown_ms": 0})
    ann.shows(".notice", "Tap")
    for slot in range(5):
        ann.tap(f"button[data-at='0-{slot}']")
        ann.shows("#score", f"{55 - slot} left")
    ann.tap(".hand .back")
    ann.shows("[data-at='0-waste']", "6")
    ann.inspect("panic")
    assert len(sent(ann, "move")) == 6


def test_coming_back_from_sleep(daemon, phone):
    phone.run(WIND_THE_CLOCK_ON)
    phone.find("[name=name]").send_keys("Ann" + Keys.ENTER)
    eventually(lambda: len(sent(phone, "pong")) > 5, every=0.05)
    phone.run(f"({LOCK})()")
    daemon.api("POST /api/game", {**ANN_AND_A_BUTTON, "deck": [penguin()], "clocks": CLOCKS})
    phone.run(SHIFT_THE_CLOCKS)
    # A new socket, and not by the watchdog, which would take seconds.
    assert phone.run(f"return ({UNLOCK})()") == 1
    phone.shows("[data-phase=race] #buzzer", "Watch the screen, then slap")
    before = phone.run("return performance.now()")
    phone.tap("#buzzer")
    phone.shows("#buzzer", "You win!")
    [down] = sent(phone, "down")
    assert before <= down["at"] <= phone.run("return performance.now()")


def test_a_host_logs_in_over_https_and_needs_no_socket(webkit, make_daemon):
    def shows(text):
        # Logging in leaves the page, which may go while it is being read.
        patience = WebDriverWait(webkit, 20, 0.05, ignored_exceptions=[NoSuchFrameException])
        return patience.until(lambda _: text in webkit.page_source)

    box = make_daemon("--https-port", 0)
    webkit.get(f"https://127.0.0.1:{box.https.port}/admin")
    webkit.find_element(By.NAME, "pin").send_keys(box.pin + Keys.ENTER)
    shows("New game")
    webkit.execute_script("window.WebSocket = class { close() {} }; dispatchEvent(new Event('online'))")
    box.api("POST /api/game", {"players": ["Zoë", "Bo"]})
    shows("Zoë")
    webkit.get("about:blank")
