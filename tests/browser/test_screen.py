import re

from playwright.sync_api import expect

from tests.browser.pages import painted, phase, sent_by, wait_for
from tests.support.daemon import AT_ONCE, eventually
from tests.support.table import ICE, number, penguin, word

ALL = ("tv", "panel", "phone")
TEN = ["<b>Bo</b>", "Ann", "Maximiliana Featherstone", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]
SLOW = {**AT_ONCE, "race": 120_000, "result": 120_000, "answer": 60_000}
RACES = {**AT_ONCE, "race": 120_000}
KIOSK = "[box]\nkiosk = true"
SLIDE_MS = 6000

CUT_OFF = """(names) => names
  .filter((name) => name.scrollHeight > name.clientHeight + 2 || name.scrollWidth > name.clientWidth)
  .map((name) => name.textContent)"""

# Playwright's own scripts count as a user's gesture, so the browser's rule is played here.
SILENT_UNTIL_A_CLICK = """window.AudioContext = class extends AudioContext {
  constructor() { super(); this.suspend(); }
}"""


def test_a_party_plays_from_the_lobby_to_the_podium_with_keys_alone(configured, visit, inspect):
    daemon = configured(
        "[game]\npractice = false\nlength = 3\n"
        "mix = {word = 2, number = 0, slap = 1, repeat = 0, red_blue = 0, three_words = 0}\n"
        "clocks = {shortest_wait = 200, longest_wait = 300, false_start = 0, "
        "answer = 400, challenge = 400, result = 400}"
    )
    page = visit(daemon, "/")
    expect(page.get_by_alt_text("QR code to play on a phone")).to_be_visible()
    page.keyboard.press("1", delay=40)
    page.keyboard.press("2", delay=40)
    expect(page.get_by_text("Hold your button to start!")).to_be_visible()
    inspect(page, "lobby", *ALL)
    page.keyboard.down("1")
    phase(page, "race")
    page.keyboard.up("1")
    for left in ("2 cards", "1 card", None):
        painted(page)
        page.keyboard.press("2", delay=40)
        if left:
            expect(page.locator("[data-phase=race] #progress")).to_have_text(f"{left} left")
    expect(page.get_by_role("heading", name="Waddle wins!")).to_be_visible()
    inspect(page, "podium-two", "tv")

    def slap_and_look():
        page.keyboard.press("1", delay=100)
        return page.locator("body").get_attribute("data-phase") != "over"

    eventually(slap_and_look)
    # A slap meant for the podium may land on the new game's first card.
    expect(page.locator("#progress")).to_have_text(re.compile("[23] cards left"))


def test_each_card_shows_and_explains_itself_and_names_are_text(daemon, visit, inspect):
    page = visit(daemon, "/")
    kinds = ["slap", "repeat", "red-blue", "three-words"]
    deck = [word("glacier"), number(42, back="blue"), *map(penguin, kinds), word("hummingbirdman", 2, 0)]
    daemon.api("POST /api/game", {"players": TEN, "deck": deck, "ice": ICE * 2, "judge": "host", "clocks": SLOW})
    for place, card in enumerate(deck):
        phase(page, "race")
        expect(page.locator(".caption p.new")).to_have_count(int(place < 6))
        inspect(page, f"card-{place}", *(ALL if place == 0 else ["tv"]))
        if place == 0:
            expect(page.locator(".card .marked")).to_have_text(["G", "C"])
            expect(page.locator(".circle").get_by_role("img", name="blue")).to_be_visible()
        daemon.press(seat := place % 3 if place < 6 else 2, hold_ms=2)
        if card["kind"] != "slap":
            expect(page.locator(".card.claim b")).to_have_text(TEN[seat])
            if place == 0:
                inspect(page, "claim", "tv")
            daemon.do("right", words=["carrot"])
        phase(page, "result")
        if place == 0:
            inspect(page, "result", "tv")
        for verb in ("pause", "resume") if place < 6 else ("end",):  # cuts the long result short
            daemon.do(verb)
    phase(page, "over")
    inspect(page, "podium", *ALL)


def test_a_close_race_shows_its_margin_and_its_photo_finish(daemon, visit, inspect):
    page = visit(daemon, "/")
    setup = {"players": ["Ann", "Bo"], "deck": [penguin(), number()], "clocks": SLOW, "dead_heat_us": 1}
    game = daemon.api("POST /api/game", setup)["id"]
    phase(page, "race")
    inspect(page, "slap", "panel")
    pending = daemon.send("POST /api/sim/press", {"seat": 1})
    daemon.press(0)
    expect(page.locator(".caption h2")).to_have_text(re.compile(r"(Ann|Bo) \+2, by 0\.\d+ s"))
    pending.close()
    claimant = daemon.game["claimant"]
    inspect(page, "close", "tv")
    daemon.api("POST /api/spotlight", {"game": game, "turn": daemon.game["turn"]})
    expect(page.locator(".sheet .finish")).to_contain_text(re.compile(r"\+0\.\d+ s"))
    inspect(page, "photo-finish", "tv", "panel")
    winner, loser = (dot.bounding_box() for dot in page.locator(".sheet .track .art").all())
    expect(page.locator(".sheet .first .name")).to_have_text(setup["players"][claimant])
    assert winner["x"] > loser["x"] + loser["width"]


def test_the_variants_show_who_is_up_the_duel_and_who_is_out(daemon, visit, inspect):
    page, four = visit(daemon, "/"), {"players": TEN[1:5], "deck": [penguin()] * 9, "clocks": SLOW}
    daemon.api(
        "POST /api/game", {**four, "variant": "teams", "teams": [[0, 2], [1, 3]], "hints": True, "deck": [number()]}
    )
    expect(page.locator(".up")).to_have_text(["Ann is up", "Maximiliana Featherstone is up"])
    inspect(page, "teams", "tv")
    duel = {"flip": "host", "handicap_ms": [0, 0, 150, 0], "penalty_limit": 2}
    daemon.api("POST /api/game", {**four, "variant": "elimination", **duel})
    daemon.do("flip")
    phase(page, "race")
    inspect(page, "elimination-race", "panel")
    daemon.press(0)
    expect(page.locator(".seat.out")).to_contain_text("Maximiliana")
    daemon.do("pause")
    inspect(page, "paused", "panel")
    daemon.do("resume")
    expect(page.locator(".duellist")).to_have_text(["Ann", "Di"])
    expect(page.get_by_text("+150 ms")).to_be_visible()
    inspect(page, "duel", "tv", "panel")


def test_the_screen_comes_back_by_itself_when_the_daemon_does(make_daemon, visit):
    page = visit(daemon := make_daemon(), "/")
    daemon.api("POST /api/game", {"players": ["Ann", "Bo"]})
    expect(page.locator(".seat .name")).to_have_text(["Ann", "Bo"])
    daemon.kill()
    expect(page.get_by_text("Looking for the box")).to_be_visible()
    make_daemon(port=daemon.port)
    expect(page.get_by_text("your game is safe")).to_be_visible()


def test_the_attract_loop_teaches_the_game_and_honours_reduced_motion(configured, visit, inspect):
    daemon = configured(KIOSK)
    page = visit(daemon, "/?kiosk", prepare=lambda page: page.clock.install(), reduced_motion="reduce")
    expect(page.get_by_role("heading", name="Slap any button to play!")).to_be_visible()
    page.clock.fast_forward(SLIDE_MS)
    expect(page.get_by_text("The circle is blue")).to_be_visible()
    inspect(page, "attract-lesson", "tv")
    daemon.api("POST /api/game", {"players": ["Ann", "Bo"]})
    daemon.do("end")
    phase(page, "over")
    assert page.evaluate("document.getAnimations().length") == 0


def test_the_attract_loop_ends_when_a_game_starts(configured, visit, inspect):
    daemon = configured(KIOSK)
    page = visit(daemon, "/?kiosk", prepare=lambda page: page.clock.install())
    expect(page.get_by_text("Slap any button to play!")).to_be_visible()
    inspect(page, "attract", "tv")
    daemon.api("POST /api/game", {"players": ["Ann", "Bo"], "deck": [number(42)], "clocks": SLOW})
    phase(page, "race")
    page.clock.fast_forward(SLIDE_MS)
    expect(page.locator(".card")).to_have_text("42")
    daemon.do("end")
    phase(page, "over")
    page.clock.fast_forward(SLIDE_MS)
    expect(page.locator(".podium")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)


def test_each_race_is_reported_once_it_is_painted(daemon, visit):
    sent, stages = [], []
    page = visit(daemon, "/", prepare=lambda page: sent_by(page, sent))
    daemon.api("POST /api/game", {"players": ["Ann", "Bo"], "deck": [number(2), number(3)], "clocks": RACES})
    for face in ("2", "3"):
        expect(page.locator("[data-phase=race] .card")).to_have_text(face)
        stages.append(daemon.api("GET /api/state")["stage"])
        wait_for(page, lambda: [message["stage"] for message in sent if message["type"] == "painted"] == stages)
        daemon.do("skip")


def test_a_pause_leaves_the_scores_in_sight(daemon, visit, inspect):
    page = visit(daemon, "/", "panel")
    daemon.api("POST /api/game", {"players": ["Ann", "Bo"], "deck": [penguin()] * 2, "clocks": SLOW})
    phase(page, "race")
    painted(page)
    daemon.press(1)
    phase(page, "result")
    daemon.do("pause")
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    expect(page.locator(".score")).to_have_text(["0", "2"])
    page.locator(".score").last.click(trial=True)  # which fails if anything covers it
    daemon.api("POST /api/game", {"game": "panic", "players": ["Ann", "Bo"]})
    daemon.do("pause")
    expect(page.locator(".seat small")).to_have_text(["56 left"] * 2)
    inspect(page, "paused-panic")


def test_long_names_can_be_told_apart_on_a_small_screen(daemon, visit, inspect):
    page = visit(daemon, "/", "panel")
    names = ["Grandma Josephine", "Grandpa Joe", "Grandmother", "Grandfather", *TEN[4:]]
    daemon.api("POST /api/game", {"players": names, "clocks": SLOW})
    expect(page.locator(".seat .name")).to_have_text(names)
    inspect(page, "long-names")
    assert page.locator(".seat .name span").evaluate_all(CUT_OFF) == []


def test_a_deleted_pupil_leaves_the_open_podium(daemon, visit):
    page = visit(daemon, "/")
    pupils = [{"name": "Ann Lee", "team": "Kings"}, {"name": "Bo Park", "team": "Royals"}]
    stored = daemon.api("POST /api/classes", {"name": "4B", "pupils": pupils})
    daemon.api("POST /api/game", {"class_id": stored["id"], "deck": [penguin()], "clocks": RACES})
    phase(page, "race")
    painted(page)
    daemon.press(0)
    expect(page.locator(".records")).to_contain_text("Ann")
    daemon.api(f"DELETE /api/classes/{stored['id']}/pupils/{stored['pupils'][0]['id']}")
    expect(page.locator(".podium")).not_to_contain_text("Ann")


def test_a_silent_browser_asks_for_a_click(daemon, visit, inspect):
    page = visit(daemon, "/", "panel", prepare=lambda page: page.add_init_script(SILENT_UNTIL_A_CLICK))
    prompt = page.get_by_role("button", name="Click for sound")
    expect(prompt).to_be_visible()
    inspect(page, "sound-prompt")
    prompt.click()
    expect(prompt).to_have_count(0)


def test_the_led_page_shows_the_frames_and_a_card_counts_from_its_write(configured, visit, inspect):
    daemon = configured("[matrix]")
    page = visit(daemon, "/matrix", "panel")
    daemon.api("POST /api/game", {"players": ["A", "B"], "deck": [word("planet", 1, 4), number()], "clocks": SLOW})
    foot_of_triangle = "(leds) => leds.getContext('2d').getImageData(27.5 * 24, 6.5 * 24, 1, 1).data[0]"
    wait_for(page, lambda: page.locator("canvas").evaluate(foot_of_triangle) == 255)
    inspect(page, "matrix")
    daemon.press(1)
    assert daemon.until("answer")["claimant"] == 1
