"""A party with no host. Moments that last a second or two come from a virtual box, so that they can be inspected."""

import json
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from engine.words.hearing import Hearing
from tests.browser.pages import click, go_to, wait_for
from tests.support.party import KIOSK, asked, from_lobby, settled, takes, unhosted
from tests.support.table import number, penguin, word
from tests.support.virtual import Page, VirtualBox

pytestmark = pytest.mark.usefixtures("seeded_deals")

LONG_NAMES = [
    "Grandma Josephine",
    "Grandpa Bartholomew",
    "Wolfgang-Amadeus",
    "Mia",
    "Oluwadamilola",
    "Jo",
    "Przemysław",
]
SCREENS, PHONES = ("tv", "panel"), ("phone", "sideways")


class Mirror:
    """A real page that is shown what one peer of a virtual box has been told."""

    def __init__(self, visit, daemon, peer, path, size):
        self._peer, self._sockets = peer, []
        self.page = visit(
            daemon,
            path,
            size,
            lambda page: page.route_web_socket("**/live", lambda socket: self._sockets.append(socket)),
        )
        wait_for(self.page, lambda: self._sockets)

    def now(self):
        for kind in ("invitation", "you", "state"):
            if message := self._peer.last(kind):
                self._sockets[-1].send(json.dumps(message))
        return self.page


@pytest.fixture
def rig(tmp_path):
    recogniser = SimpleNamespace(send=lambda order: None, stop=lambda: None)
    box = VirtualBox(
        tmp_path / "virtual",
        f"{KIOSK}\n[game]\nlength = 6",
        lambda *_: recogniser,
        address=lambda: "http://192.168.1.23:8080",
    )
    yield box
    box.close()


@pytest.fixture
def sees(visit, daemon, rig, inspect):
    """Checks that the screen, or a phone, shows these texts at this moment, and inspects it at both of its sizes."""
    mirrors, screen = {}, Page(rig, local=True).say(type="watch", page="screen", visible=False)

    def check(name, *texts, on=screen, but_not=()):
        path, sizes = ("/?kiosk", SCREENS) if on is screen else ("/play", PHONES)
        if on not in mirrors:
            mirrors[on] = Mirror(visit, daemon, on, path, sizes[0])
        page = mirrors[on].now()
        for text in texts:
            expect(page.locator("#page")).to_contain_text(text, use_inner_text=True)
        for text in but_not:
            expect(page.locator("#page")).not_to_contain_text(text, use_inner_text=True)
        inspect(page, f"party-{name}", *sizes)
        return page

    return check


def test_two_strangers_learn_play_and_see_the_podium(rig, sees):
    rig.tap(0)
    sees("alone", "Hold to play alone", "Not lit up below?", "Slow robots", "Beat the clock")
    from_lobby(rig, 1, skips=False).until("race")
    sees("practice", "The circle is blue, and the blue letter is T", "hold your button to skip")
    rig.tap(1).until("result")
    sees("practice-done", "Now for real")
    unhosted(rig, deck=[word(), number(), penguin("red-blue"), number(7), number(8)]).until("race")
    assert sees("card", "slap to join, hold 5 s for a new game").locator(".ice.unused").count() == 1
    rig.wait(900).push(0, True).wait(4).push(1, True).wait(50).push(0, False).push(1, False)
    sees("photo-finish", "Ann by 0.004 s", but_not=["old your button"])
    asked(rig)
    sees("question", "Did Ann say a word starting with G?", "If not, hold your button")
    takes(takes(settled(rig), 1), 1)
    sees("new-leader", "Bo +2 and takes the lead!", "2 in a row", "2 cards to go!")
    takes(rig, 1, cards=2).until("over")
    sees("podium-at-first", "Bo wins!", "Quickest slap", "League, 1 game", but_not=["play again"])
    rig.wait(3100)
    sees("podium", "Slap to play again")


def test_a_dispute_a_lost_vote_and_a_doubt_are_explained(rig, sees):
    asked(unhosted(rig).claim(0)).tap(1, ms=600)
    sees("disputed", "a disputed card goes to nobody", but_not=["Slap for yes"])
    bo = rig.phone("Bo")
    unhosted(rig.wait(2500), players=3, buttons=[0, 1000, 2])
    asked(rig.claim(0))
    bo.touch("down")
    rig.wait(700)
    bo.touch("up")
    settled(rig.tap(2)).until("race")
    sees("outvoted", "outvoted: starts late")
    sees("phone-outvoted", "Outvoted, so you start late", on=bo)
    game = unhosted(rig, players=3, buttons=[0, 1000, 2], judge="voice").until("race").box.states.running.game
    rig.claim(0).wait(700)
    game.heard(game.turn, Hearing(("banana",), "ask", "unsure", needs_backing=True), rig.now)
    rig.tap(2)
    sees("doubt", "The box heard “banana”", "It counts only if someone backs it")
    sees("phone-doubt", "Tap for yes", on=bo)


def test_a_team_says_who_is_passed_over_and_panic_why_someone_is_frozen(rig, sees):
    bo, cy = rig.phone("Bo"), rig.phone("Cy")
    unhosted(rig.wait(2500), players=5, buttons=[0, 1000, 1001, 3, 4], variant="teams", teams=[[0, 2, 4], [1, 3]])
    cy.close("locked")
    takes(rig, 0).until("race")
    sees("passed-over", "away: Cy")
    falling = [rank for rank in range(14, 0, -1) for _ in range(4)]
    rig.start(game="panic", buttons=[0, 1000], decks=[falling] * 2, freeze_ms=5000)
    rig.until("race").tap(0)
    bo.touch("move", source="row", slot=0)
    rig.wait(200)
    sees("frozen", "hands off!")
    sees("phone-frozen", "That card fits nowhere", on=bo)


def test_ten_with_long_names_vote_and_come_and_go(rig, sees):
    phones = [rig.phone(name) for name in LONG_NAMES]
    rig.tap(0).tap(1).wait(2500)
    sees("lobby-of-nine", "Grandma Josephine")
    sees("phone-lobby", "Another penguin", "Another game", on=phones[0])
    rig.api("POST /api/settings", {"game": {"length": 9, "mix": {"slap": 0}}})
    rig.tap(1, ms=1600).until("race")
    sees("phone-practice", "the blue letter is T", on=phones[0])
    rig.tap(1, ms=1600).tap(2).claim(0).wait(100)
    sees("phone-before-vote", "Pip got there first", on=phones[0], but_not=["Hold"])
    asked(rig).tap(1, ms=600).tap(2)
    sees("vote", "Slap for yes (1)", "hold for no (1)")
    sees("phone-vote", "Did Pip say", "Tap for yes, hold for no", on=phones[0])
    settled(rig).until("race").wait(46_000)
    assert sees("same-players", "Same players?", "slap to change").locator(".chosen b").inner_text() == "Carry on"
    rig.tap(0)
    sees("phone-same-players", "New game? Hold for yes", on=phones[0])
    rig.tap(0).tap(0, ms=1600).until("ready").tap(0).push(2, True).wait(1700)
    sees("leaving", "Flip: keep holding to leave")
    rig.wait(3500).push(2, False).do("end").wait(3100)
    sees("podium-of-ten", "League", "Playing again: Pip, Waddle, Grandma Josephine")
    sees("phone-podium", "League: no. 2", "Leave", on=phones[0])
    rig.wait(46_000)
    sees("old-podium", "Same players?", "League")


def test_twenty_four_play_in_teams(rig, sees):
    phones = [rig.phone(f"{LONG_NAMES[n % 7][:17]} {n}") for n in range(24)]
    sees("lobby-of-24", "Team 4")
    phones[0].say(type="choose", start=True)
    rig.wait(2500).do("skip").until("race").wait(900)
    sees("teams", "Grandma Josephine 0 is up", "Oluwadamilola 4")
    sees("phone-waits", "Team 1: 0", "You’re up in 2 cards", on=phones[8])
    phones[0].touch()
    rig.wait(300)
    if rig.game["phase"] == "answer":  # unless it was a Slap card
        asked(rig)
        sees("phone-team-mate", "answering for your team", on=phones[8], but_not=["Hold"])
    settled(rig).do("end").wait(3100)
    sees("podium-of-teams", "A win for Team 1!")


def test_robots_a_run_and_a_tie_break(rig, sees):
    rig.tap(0).tap(0).tap(0).tap(0, ms=1600).do("skip").wait(60_000, lambda: rig.game["used"])
    sees("robots", "Bolt", "Used:")
    rig.api("POST /api/game", {"players": ["Ann"], "minutes": 2, "deck": [penguin()] * 3})
    takes(rig, 0).until("race")
    expect(sees("run", "2 min left").locator(".run .clock i")).to_have_count(1)
    rig.do("end")
    sees("run-over", "You took 2 cards")
    takes(takes(unhosted(rig, cards=2, tie_cards=1), 0), 1)
    takes(rig, 1).until("over")
    sees("tie-break", "Bo wins!", "after a tie-break")


def test_panic_has_a_practice_and_a_table(rig, sees):
    ann = rig.phone("Ann")
    rig.api("POST /api/game", {"game": "panic", "players": ["Ann", "Bo"], "buttons": [1000, 1], "practice": True})
    sees("panic-practice", "A 1 starts a stack")
    rig.tap(1)
    sees("phone-panic-practice", "Tap your 2!", "Hold to skip", on=ann)
    names = [*LONG_NAMES, "Al", "Bea", "Cy"]
    rig.api("POST /api/game", {"game": "panic", "players": names, "computers": [None, *["quick"] * 9], "seed": 3})
    rig.wait(20_000)
    expect(sees("panic-of-ten", "left").locator(".played")).to_have_count(10)


def hold_pad(page, pad, until):
    box = pad.bounding_box()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    wait_for(page, until)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_touchscreen_alone_is_enough(configured, visit, inspect):
    daemon = configured(
        f"{KIOSK}\n[pins]\nbuttons = [17, 27]\n"
        "[game.mix]\nword = 0\nnumber = 0\nrepeat = 0\nred_blue = 0\nthree_words = 0"
    )
    screen = visit(daemon, "/?kiosk", "panel", has_touch=True)
    for button in range(3):  # the third has no wire
        screen.locator(f"[data-button='{button}']").tap()
        expect(screen.locator(".seat.seated")).to_have_count(button + 1)
    screen.get_by_role("button", name="Give up Waddle’s seat").tap()
    expect(screen.locator(".seat.seated")).to_have_count(2)
    screen.locator("[data-button='1']").tap()
    expect(screen.locator(".seat.seated")).to_have_count(3)
    screen.get_by_role("button", name="50 cards").tap()
    expect(screen.locator(".chosen").last).to_have_text("50 cards")
    inspect(screen, "touch-lobby")
    screen.get_by_role("button", name="Start").tap()
    expect(screen.locator("#progress")).to_contain_text("hold your button to skip")
    hold_pad(screen, screen.locator("[data-button='0']"), lambda: not daemon.game["practice"])
    pad = screen.get_by_text("Tap here to join").bounding_box()
    for _ in range(2):
        screen.touchscreen.tap(pad["x"] + pad["width"] / 2, pad["y"] + pad["height"] / 2)
        expect(screen.locator(".seat")).to_have_count(4)
    wait_for(
        screen,
        lambda: (
            screen.locator("[data-button='3']").tap()
            or screen.wait_for_timeout(700)
            or daemon.game["players"][3]["score"]
        ),
    )
    inspect(screen, "touch-game")
    daemon.do("end")
    screen.get_by_text("Tap here to play again").tap()
    wait_for(screen, lambda: daemon.game["left"] == 50)
    assert len(daemon.game["players"]) == 4


def test_a_guest_joins_late_with_no_keyboard_leaves_and_is_moved_to_a_new_phone(daemon, visit, join):
    admin = visit(daemon, "/admin")
    daemon.api("POST /api/game", {"players": ["Ann", "Bo"]})
    go_to(admin, "Buttons")
    phone = visit(daemon, f"/play#{admin.locator('.qr + p b').inner_text()}", "phone")
    click(phone, "Pick a name for me")
    name = phone.get_by_label("Your name").input_value()
    click(phone, "Play")
    expect(phone.locator("#score")).to_have_text("Score 0")
    click(phone, "Leave")
    click(phone, "Really leave?")
    expect(phone.locator("#buzzer")).to_have_text("Tap to come back")
    expect(phone.locator("header button")).to_have_count(0)
    phone.locator("#buzzer").tap()
    expect(phone.locator("header button")).to_have_text("Leave")
    click(admin, f"Move {name} to a new phone")
    expect(phone.locator(".notice")).to_contain_text("moved your seat")
    expect(join(daemon, name).locator("#score")).to_have_text("Score 0")
    assert [player["name"] for player in daemon.game["players"]] == ["Ann", "Bo", name]


def test_a_phone_warns_that_leaving_elimination_is_final(daemon, join, inspect):
    phone = join(daemon, "Ann")
    daemon.api("POST /api/game", {"variant": "elimination", "players": ["Ann", "Bo", "Cy"], "buttons": [1000, 0, 1]})
    expect(phone.locator("#score")).to_have_text("Penalties 0")
    click(phone, "Leave")
    expect(phone.locator("#link")).to_have_text("If you leave, you are out of this game")
    expect(phone.get_by_role("button", name="Leave for good?")).to_be_visible()
    inspect(phone, "leave-elimination", *PHONES)


def test_a_phone_that_has_left_the_lobby_can_take_another_name(daemon, join, inspect):
    phone = join(daemon, "Anm")
    click(phone, "Leave")
    expect(phone.locator("#buzzer")).to_have_text("Tap to take a seat")
    inspect(phone, "left", *PHONES)
    join(daemon, "Bo").get_by_role("button", name="Leave").click()
    daemon.api("POST /api/room", {"locked": True})
    click(phone, "Change name")
    phone.get_by_label("Your name").fill("Bo")
    click(phone, "Play")
    expect(phone.locator(".notice")).not_to_be_empty()
    phone.get_by_label("Your name").fill("Ann")
    click(phone, "Play")
    expect(phone.locator("#who")).to_have_text("Ann")
    expect(phone.locator("#buzzer")).to_have_text("Hold to play alone")


def test_a_phone_never_calls_for_a_false_start_nor_says_again_to_a_newcomer(rig, sees):
    bo = rig.phone("Bo")
    unhosted(rig.wait(2500), buttons=[0, 1000], deck=[word()])
    for phase in ("ready", "race"):
        rig.until(phase)
        sees(f"phone-{phase}", "Watch the screen, then slap", on=bo)
    takes(rig, 0).until("over").wait(3100)
    sees("phone-again", "Tap to play again", on=bo)
    sees("phone-newcomer", "Tap to play,", on=rig.phone("Cy"), but_not=["again"])


@pytest.mark.parametrize(
    ("players", "scorers", "steps", "grouped", "listed"),
    [(4, [0], 4, 0, 0), (7, [0, 0, 1], 2, 0, 5), (6, range(5), 5, 0, 1), (10, [0], 1, 0, 9), (7, range(6), 0, 6, 1)],
)
def test_those_who_tie_are_shown_alike(rig, sees, players, scorers, steps, grouped, listed):
    unhosted(rig, players=players, deck=[word()] * 9)
    for seat in scorers:
        takes(rig, seat)
    rig.do("end")
    page = sees(f"tie-{players}-{steps}", "League")
    assert [page.locator(part).count() for part in (".step", ".everyone li", ".rest li")] == [steps, grouped, listed]
    assert page.locator(".league > p").all_inner_texts() == ["and more"] * (players > 6)


def test_the_rule_of_panic_and_the_penalty_boxes_have_room(rig, sees):
    rig.start(game="panic", players=["Ann", "Bo"], follow_suit=True)
    rule = sees("panic-rule", "slap only if you can play").locator("#progress")
    assert rule.evaluate("(rule) => rule.scrollWidth <= rule.clientWidth")
    unhosted(rig, players=3, variant="elimination").until("race")
    seat = sees("elimination", "Challenger").locator(".seat").first
    name, boxes, role = (seat.locator(part).bounding_box() for part in (".name", ".penalties", "small"))
    assert min(boxes["y"] - name["y"] - name["height"], role["y"] - boxes["y"] - boxes["height"]) > 6


def test_behind_a_proxy_that_rewrites_host_the_page_says_so(daemon, visit):
    class Rewriting(BaseHTTPRequestHandler):
        def do_GET(self):
            box = HTTPConnection("127.0.0.1", daemon.port)
            box.request("GET", self.path, headers={**self.headers, "Host": f"127.0.0.1:{daemon.port}"})
            reply = box.getresponse()
            self.send_response(reply.status)
            self.send_header("Content-Type", reply.getheader("Content-Type", "text/plain"))
            self.end_headers()
            self.wfile.write(reply.read())
            box.close()

    with ThreadingHTTPServer(("127.0.0.1", 0), Rewriting) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            phone = visit(SimpleNamespace(port=proxy.server_port), "/play", "phone")
            expect(phone.get_by_role("alert")).to_contain_text("changes the Host header")
        finally:
            proxy.shutdown()
