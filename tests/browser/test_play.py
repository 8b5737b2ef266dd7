import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Link, painted, phase, room_code, sent_by
from tests.support.daemon import AT_ONCE
from tests.support.table import number, penguin

NAMES = ["Ann", "Bo", "<i>Cy</i>"]
SEATS = {"players": NAMES, "buttons": [1000, 1001, 1002]}
ANN_AND_A_BUTTON = {"players": ["Ann", "Bo"], "buttons": [1000, 0]}
CLOCKS = {**AT_ONCE, "race": 120_000, "objection": 1000, "answer": 1000, "typing_penalty": 0}

NOTE_FLIGHTS = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    document.body.dataset.flown = this.textContent;
    return animate.apply(this, how);
  };
}"""

# A finger that landed at a known time, and that the page hears of only after a stall.
PRESS_AFTER_A_STALL = """() => {
  const press = new PointerEvent("pointerdown");
  while (performance.now() < press.timeStamp + 200);
  document.getElementById("buzzer").dispatchEvent(press);
  return press.timeStamp;
}"""

# The row closes up after each of these, but the page has not yet been told.
TAP_THE_ROW_AT_ONCE = """[...document.querySelectorAll("#mine [data-card]")]
  .sort((one, other) => one.dataset.card - other.dataset.card)
  .forEach((card) => card.dispatchEvent(new PointerEvent("pointerdown")))"""


@pytest.fixture
def party(daemon, visit, inspect):
    screen, phones = visit(daemon, "/", "panel"), []
    code = screen.locator(".joining b").inner_text()
    for name in NAMES:
        phones.append(phone := visit(daemon, f"/play#{code}", "phone"))
        phone.get_by_label("Your name").fill(name)
        if name == "Ann":
            inspect(phone, "phone-join")
        phone.get_by_role("button", name="Play").tap()
        expect(phone.locator("#who")).to_have_text(name)
    return screen, *phones


def test_penguin_panic_on_three_phones(daemon, party, inspect):
    screen, ann, bo, cy = party
    expect(screen.locator(".seat:not(.free) .name")).to_have_text(NAMES)
    daemon.api("POST /api/game", {**SEATS, "deck": [penguin(), number(2), penguin()], "clocks": CLOCKS})
    expect(bo.locator("#buzzer")).to_have_text("Watch the screen, then slap")
    inspect(bo, "phone-buzzer", "phone", "sideways")
    for left, phone in (("3 cards", bo), ("2 cards", ann), ("1 card", bo)):
        expect(screen.locator("[data-phase=race] #progress")).to_have_text(f"{left} left")
        phone.reload()
        expect(phone.locator("#buzzer")).to_have_text("Watch the screen, then slap")
        painted(screen)
        phone.locator("#buzzer").tap()
    expect(screen.get_by_role("heading", name="Bo wins!")).to_be_visible()
    expect(bo.locator("#score")).to_have_text("Score 4")
    second_tab = cy.context.new_page()
    second_tab.goto(cy.url)
    expect(second_tab.locator("#who")).to_have_text(NAMES[2])
    expect(cy.get_by_text("another tab")).to_be_visible()


def test_a_phone_with_no_storage_wake_lock_or_vibration_plays_and_comes_back(daemon, join):
    link = Link()

    def cripple(page):
        link.carry(page)
        page.add_init_script("""
          delete Navigator.prototype.wakeLock;
          delete Navigator.prototype.vibrate;
          Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
        """)

    phone = join(daemon, "Ann", prepare=cripple)
    link.cut()
    link.wait_for_attempt(2)
    daemon.api("POST /api/game", {**ANN_AND_A_BUTTON, "deck": [penguin()], "clocks": CLOCKS})
    expect(phone.locator("#buzzer")).to_have_text("Watch the screen, then slap")
    phone.locator("#buzzer").tap()
    expect(phone.locator("#buzzer")).to_contain_text("You win!")


def test_a_press_carries_the_time_that_the_finger_landed(daemon, join):
    sent = []
    phone = join(daemon, "Ann", prepare=lambda page: sent_by(page, sent))
    landed = phone.evaluate(PRESS_AFTER_A_STALL)
    expect(phone.locator("#buzzer.down")).to_be_visible()
    assert [message["at"] for message in sent if message["type"] == "down"] == [landed]


def test_a_hold_that_starts_the_game_is_let_go_in_it(daemon, join):
    sent = []
    phone = join(daemon, "Ann", prepare=lambda page: sent_by(page, sent))
    daemon.api("POST /api/lobby", {"button": 0, "seated": True})
    expect(phone.locator(".menu")).to_contain_text("Penguin Panic · 100 cards")
    phone.locator("#buzzer").focus()
    phone.keyboard.down("Space")
    expect(phone.locator("#buzzer")).to_have_text("Watch the screen, then slap")
    expect(phone.locator("#buzzer")).to_be_focused()
    phone.keyboard.up("Space")
    expect(phone.locator("#buzzer.down")).to_have_count(0)
    assert [message["type"] for message in sent if "stage" in message] == ["down", "up"]


def test_a_hung_link_is_tried_again_and_again(daemon, join):
    link = Link()
    phone = join(daemon, "Ann", prepare=link.carry)
    link.hung = True
    expect(phone.get_by_text("Looking for the box")).to_be_visible()
    link.wait_for_attempt(3)
    link.hung = False
    expect(phone.locator("#buzzer")).to_have_text("Hold to play alone")


def test_a_bad_link_is_told_clear_of_the_button_until_it_mends(daemon, join, inspect):
    link = Link(rewrite=lambda text: text.replace('"type":"link"', '"type":"unheard"'))
    phone = join(daemon, "Ann", prepare=link.carry)
    phone.set_viewport_size({"width": 320, "height": 500})
    daemon.api("POST /api/game", {**ANN_AND_A_BUTTON, "deck": [penguin()], "clocks": CLOCKS})
    button, warning = phone.locator("#buzzer"), phone.locator("#link")
    expect(button).to_have_text("Watch the screen, then slap")
    place = button.bounding_box()
    for quality, advice in (("fair", "Slow Wi-Fi: move closer"), ("good", "^$"), ("poor", "Bad Wi-Fi: move closer")):
        link.say(type="link", quality=quality)
        expect(warning).to_have_text(re.compile(advice))
        assert button.bounding_box() == place
        assert warning.evaluate("line => line.scrollWidth == line.clientWidth")
    assert warning.bounding_box()["y"] + warning.bounding_box()["height"] <= place["y"]
    inspect(phone, "phone-bad-link", None, "sideways")
    link.cut()
    link.wait_for_attempt(2)
    expect(button).to_have_text("Watch the screen, then slap")
    expect(warning).to_be_empty()


def test_a_press_says_that_it_was_sent_until_its_verdict(daemon, join):
    link = Link()
    phone = join(daemon, "Ann", prepare=link.carry)
    daemon.api("POST /api/game", {**ANN_AND_A_BUTTON, "deck": [penguin()], "clocks": CLOCKS})
    button = phone.locator("#buzzer")
    phase(phone, "race")
    link.hung = True
    button.tap()
    expect(button).to_have_text("Watch the screen, then slapSent")
    link.hung = False
    button.tap()
    expect(button).to_contain_text("You win!")
    expect(button).not_to_contain_text("Sent")


def test_the_join_form_and_its_errors_fit_a_phone_on_its_side(daemon, visit, inspect):
    phone = visit(daemon, "/play#NOPE", "sideways")
    phone.get_by_label("Your name").fill("Ann")
    play = phone.get_by_role("button", name="Play")
    expect(play).to_be_in_viewport(ratio=1)
    play.tap()
    expect(phone.get_by_role("status")).to_contain_text("code")
    expect(phone.get_by_role("status")).to_be_in_viewport(ratio=1)
    expect(play).to_be_in_viewport(ratio=1)
    inspect(phone, "phone-refused")
    phone.get_by_label("Room code").fill(room_code(daemon))
    play.dblclick()
    expect(phone.locator("#who")).to_have_text("Ann")


def test_typed_text_lasts_as_long_as_its_card(daemon, join):
    ann = join(daemon, "Ann")
    setup = {"deck": [number(2), number(4)], "judge": "typed", "clocks": {**CLOCKS, "typing_penalty": 60_000}}
    daemon.api("POST /api/game", {**ANN_AND_A_BUTTON, **setup})
    daemon.until("race")
    expect(ann.locator("#buzzer")).to_have_text("Tap for Slap cards")
    field = ann.get_by_label("Type your word")
    ann.keyboard.type("Texas\n")
    expect(ann.get_by_role("status")).to_contain_text("That costs 60 s")
    ann.keyboard.type("tiger\n")
    expect(field).to_have_value("tiger")
    ann.keyboard.type("tom")
    daemon.do("pause")
    expect(ann.locator("#buzzer")).to_have_text("Paused")
    daemon.do("resume")
    expect(ann.locator("#buzzer")).to_have_text("Tap for Slap cards")
    ann.keyboard.type("ato")
    expect(field).to_have_value("tomato")
    daemon.do("skip")
    expect(field).to_have_value("")


def test_typed_answers_and_coming_back_after_a_restart(daemon, make_daemon, party, inspect):
    _, ann, _, _ = party
    daemon.api("POST /api/game", {**SEATS, "deck": [number(2), number(4)], "judge": "typed", "clocks": CLOCKS})
    expect(ann.get_by_label("Type your word")).to_have_attribute("autocorrect", "off")
    ann.keyboard.type("Texas\n")
    expect(ann.get_by_role("status")).to_contain_text("“Texas”: that is a name")
    inspect(ann, "phone-typed", "phone", "sideways")
    ann.keyboard.type("tiger\n")
    expect(ann.locator("#score")).to_have_text("Score 1")
    daemon.kill()
    expect(ann.get_by_text("Looking for the box")).to_be_visible()
    make_daemon(port=daemon.port)
    expect(ann.locator("#buzzer")).to_have_text("Carry on? Hold for yes, or tap to change")


def test_panic_on_three_phones_to_the_end(daemon, party, inspect):
    screen, *phones = party
    in_order = [rank for _ in range(4) for rank in range(1, 15)]
    daemon.api("POST /api/game", {"game": "panic", **SEATS, "decks": [in_order] * 3, "countdown_ms": 0})
    ann = phones[0]
    phones[1].evaluate(NOTE_FLIGHTS)
    phones[1].locator("button[data-at='1-4']").tap()
    expect(phones[1].locator("body")).to_have_attribute("data-flown", "5")  # out and back again
    expect(phones[1].get_by_text("Tap a card to play it")).to_be_visible()  # the freeze is over
    for seat, phone in enumerate(phones[1:], 1):
        phone.locator(f"button[data-at='{seat}-0']").tap()
        phone.get_by_role("button", name="Flip").tap()
        expect(phone.locator(f"[data-at='{seat}-waste']")).to_contain_text("6")
    inspect(phones[1], "phone-panic", "phone", "sideways")
    inspect(screen, "panic-three", "tv")
    for played in range(51):
        ann.locator(f"button[data-at='0-{played % 5}']").dispatch_event("pointerdown")
        expect(ann.locator("#score")).to_have_text(f"{55 - played} left")
    ann.evaluate(TAP_THE_ROW_AT_ONCE)
    expect(screen.get_by_role("heading", name="Panic! Ann wins!")).to_be_visible()
    expect(ann.locator("#buzzer")).to_contain_text("You win!")


def test_ten_players_with_buttons_fit_on_the_screen(daemon, visit, inspect):
    screen = visit(daemon, "/")
    for names in (["Ann", "Robot"], [f"Player {n}" for n in range(10)]):
        computers = [None, *["quick"] * (len(names) - 1)]
        setup = {
            "game": "panic",
            "cards": "standard",
            "players": names,
            "computers": computers,
            "countdown_ms": 0,
            "seed": 4,
        }
        daemon.api("POST /api/game", setup)
        expect(screen.locator(".spread")).to_have_count(len(names))
        expect(screen.locator(".stacks .pip:not(.empty, .flying)").first).to_be_visible()
        inspect(screen, f"panic-{len(names)}", "tv", "panel")
        expect(screen.locator(".spread").last).to_be_in_viewport(ratio=1)


HOLD_FLIGHTS_AT_THEIR_START = """
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    const animation = animate.apply(this, how);
    animation.pause();
    return animation;
  };
"""


def test_a_card_in_flight_stays_on_a_screen_that_shrinks(daemon, visit):
    screen = visit(daemon, "/", prepare=lambda page: page.add_init_script(HOLD_FLIGHTS_AT_THEIR_START))
    players = ["Ann", "Bo", "Cy", "Di"]
    daemon.api("POST /api/game", {"game": "panic", "players": players, "computers": [None, *["quick"] * 3], "seed": 4})
    expect(screen.locator(".stacks .pip:not(.empty, .flying)").nth(2)).to_be_visible()
    screen.set_viewport_size({"width": 800, "height": 480})
    edges = screen.locator(".flying").evaluate_all(
        "cards => cards.filter(card => card.getAnimations().length).map(card => card.getBoundingClientRect().toJSON())"
    )
    assert edges
    assert [edge for edge in edges if edge["left"] < 0 or edge["right"] > 800 or edge["bottom"] > 480] == []
