import re

from playwright.sync_api import expect

from tests.support.daemon import AT_ONCE, eventually
from tests.support.table import ICE, number, penguin, word

ALL = ("tv", "panel", "phone")
TEN = ["<b>Bo</b>", "Ann", "Maximiliana Featherstone", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]
SLOW = {**AT_ONCE, "race": 120_000, "result": 120_000, "answer": 60_000}


def phase(page, name):
    expect(page.locator("body")).to_have_attribute("data-phase", name)


def test_a_party_plays_from_the_lobby_to_the_podium_with_keys_alone(make_daemon, visit, inspect, tmp_path):
    (tmp_path / "box.toml").write_text(
        "[game]\nlength = 3\nmix = {word = 2, number = 0, slap = 1, repeat = 0, red_blue = 0, three_words = 0}\n"
        "clocks = {shortest_wait = 200, longest_wait = 300, false_start = 0, "
        "answer = 400, objection = 400, result = 400}"
    )
    page = visit(make_daemon("--config", tmp_path / "box.toml"), "/")
    expect(page.get_by_alt_text("QR code to play on a phone")).to_be_visible()
    page.keyboard.press("1", delay=40)
    page.keyboard.press("2", delay=40)
    expect(page.get_by_text("Hold your button to start!")).to_be_visible()
    inspect(page, "lobby", *ALL)
    page.keyboard.down("1")
    phase(page, "race")
    page.keyboard.up("1")
    for left in ("2 cards", "1 card", None):
        page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 50))))"
        )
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
    expect(page.locator(".caption h2")).to_have_text(re.compile(r"(Ann|Bo) \+2, by [\d.]+ ms"))
    pending.close()
    inspect(page, "close", "tv")
    daemon.api("POST /api/spotlight", {"game": game, "turn": daemon.game["turn"]})
    expect(page.locator(".sheet .finish")).to_contain_text(re.compile(r"\+[\d,]+ µs"))
    inspect(page, "photo-finish", "tv")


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


def test_the_attract_loop_teaches_the_game_and_honours_reduced_motion(make_daemon, visit, inspect, tmp_path):
    (tmp_path / "box.toml").write_text("[box]\nkiosk = true")
    page = visit(daemon := make_daemon("--config", tmp_path / "box.toml"), "/?kiosk", reduced_motion="reduce")
    page.clock.install()
    page.reload()
    expect(page.get_by_role("heading", name="Slap any button to play!")).to_be_visible()
    inspect(page, "attract", "tv")
    while not page.get_by_text("The circle is blue").count():
        page.clock.run_for(1000)
    inspect(page, "attract-lesson", "tv")
    daemon.api("POST /api/game", {"players": ["Ann", "Bo"]})
    daemon.do("end")
    phase(page, "over")
    assert page.evaluate("document.getAnimations().length") == 0


def test_the_led_page_shows_the_frames_and_a_card_counts_from_its_write(make_daemon, visit, inspect, tmp_path):
    (tmp_path / "box.toml").write_text("[matrix]")
    page = visit(daemon := make_daemon("--config", tmp_path / "box.toml"), "/matrix", "panel")
    daemon.api("POST /api/game", {"players": ["A", "B"], "deck": [word("planet", 1, 4), number()], "clocks": SLOW})
    foot_of_triangle = (
        "document.querySelector('canvas').getContext('2d').getImageData(27.5 * 24, 6.5 * 24, 1, 1).data[0]"
    )
    while page.evaluate(foot_of_triangle) != 255:
        assert daemon.game["phase"] in ("ready", "race")
    inspect(page, "matrix")
    daemon.press(1)
    assert daemon.until("answer")["claimant"] == 1
