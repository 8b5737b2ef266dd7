import re

import pytest
from playwright.sync_api import expect

from tests.support.daemon import AT_ONCE
from tests.support.table import number, penguin

NAMES = ["Ann", "Bo", "<i>Cy</i>"]
SEATS = {"players": NAMES, "buttons": [1000, 1001, 1002]}
CLOCKS = {**AT_ONCE, "race": 120_000, "objection": 1000, "answer": 1000, "typing_penalty": 0}

NOTE_FLIGHTS = """new MutationObserver(([{ addedNodes: [card] }]) => {
  if (card?.matches(".flying")) document.body.dataset.flown = card.textContent;
}).observe(document.body, { childList: true })"""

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
    expect(bo.locator("#buzzer")).to_have_text("Slap!")
    inspect(bo, "phone-buzzer")
    for left, phone in (("3 cards", bo), ("2 cards", ann), ("1 card", bo)):
        expect(screen.locator("[data-phase=race] #progress")).to_have_text(f"{left} left")
        phone.reload()
        expect(phone.locator("#buzzer")).to_have_text("Slap!")
        screen.screenshot()  # by when it has painted the card
        phone.locator("#buzzer").tap()
    expect(screen.get_by_role("heading", name="Bo wins!")).to_be_visible()
    expect(bo.locator("#score")).to_have_text("Score 4")
    second_tab = cy.context.new_page()
    second_tab.goto(cy.url)
    expect(second_tab.locator("#who")).to_have_text(NAMES[2])
    expect(cy.get_by_text("another tab")).to_be_visible()


def test_what_plain_http_on_a_lan_leaves_a_phone(daemon, visit):
    has = "[isSecureContext, 'wakeLock' in navigator, 'localStorage' in window, 'vibrate' in navigator]"
    assert visit(daemon, "/play", "phone").evaluate(has) == [False, False, True, True]


def test_typed_answers_and_coming_back_after_a_restart(daemon, make_daemon, party, inspect):
    _, ann, _, _ = party
    daemon.api("POST /api/game", {**SEATS, "deck": [number(2), number(4)], "judge": "typed", "clocks": CLOCKS})
    expect(ann.get_by_label("Type your word")).to_have_attribute("autocorrect", "off")
    ann.keyboard.type("Texas\n")
    expect(ann.locator("#notice")).to_contain_text("“Texas”: that is a name")
    inspect(ann, "phone-typed")
    ann.keyboard.type("tiger\n")
    expect(ann.locator("#score")).to_have_text("Score 1")
    daemon.kill()
    expect(ann.get_by_text("Looking for the box")).to_be_visible()
    make_daemon(port=daemon.port)
    expect(ann.locator("#buzzer")).to_have_text("Hold to carry on")


def test_panic_on_three_phones_to_the_end(daemon, party, inspect):
    screen, *phones = party
    in_order = [rank for _ in range(4) for rank in range(1, 15)]
    daemon.api("POST /api/game", {"game": "panic", **SEATS, "decks": [in_order] * 3, "countdown_ms": 0})
    ann = phones[0]
    phones[1].evaluate(NOTE_FLIGHTS)
    phones[1].locator("[data-key='4']").tap()
    expect(phones[1].locator("body")).to_have_attribute("data-flown", re.compile("^5"))  # out and back again
    for phone in phones[1:]:
        phone.locator("[data-key='0']").tap()
        phone.get_by_role("button", name="Flip").tap()
        expect(phone.locator("[data-key=waste]")).to_contain_text("6")
    inspect(phones[1], "phone-panic")
    inspect(screen, "panic-three", "tv")
    for played in range(51):
        ann.locator(f"[data-key='{played % 5}']:visible").dispatch_event("pointerdown")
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
        expect(screen.locator(".stacks .pip:not(.empty)").first).to_be_visible()
        inspect(screen, f"panic-{len(names)}", "tv", "panel")
        expect(screen.locator(".spread").last).to_be_in_viewport(ratio=1)
