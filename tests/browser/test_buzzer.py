"""Buzzer on the screen, on phones and on the host's page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to, painted, phase
from tests.support.daemon import AT_ONCE, eventually

THREE = ["Ann", "Bo", "<i>Cy</i>"]
MARGIN = r"\+[\d.]+\s(µs|ms|s)"
OPEN, RIGHT, WRONG = "Open the buttons", "✓ Right", "✗ Wrong"

# A press that lands just as the big button changes its meaning, however slow the machine is.
PRESS_ON_SEEING = """([label, code]) => {
  const big = document.querySelector(".rulings");
  new MutationObserver((_, observer) => {
    if (!big.textContent.includes(label)) return;
    observer.disconnect();
    dispatchEvent(new KeyboardEvent("keydown", { code, key: code }));
  }).observe(big, { childList: true, characterData: true, subtree: true });
}"""

PRESS_TWICE = (
    'for (const _ of [1, 2]) dispatchEvent(new KeyboardEvent("keydown", { code: "PageDown", key: "PageDown" }))'
)


def start(daemon, **setup):
    clocks = {**AT_ONCE, **setup.pop("clocks", {})}
    usual = {"game": "buzzer", "players": THREE, "judge": "host", "points": 10, "penalty": 5, "clocks": clocks}
    daemon.api("POST /api/game", usual | setup)


def buzz(daemon, first, *later, screen=None):
    """A press can be quick enough for a false start, so the first is tried again once its lockout is over."""
    daemon.until("race")
    if screen:
        phase(screen, "race")
        painted(screen)
    eventually(lambda: daemon.press(first) and daemon.game["phase"] == "answer", every=0.6)
    for seat in later:
        daemon.press(seat)


def offered(host, label):
    expect(host.get_by_role("button", name=label, exact=True)).to_be_enabled()


def clicker(host, key, once):
    offered(host, once)
    host.keyboard.press(key)


def commands_of(host):
    sent = []
    host.on("request", lambda request: request.url.endswith("/api/commands") and sent.append(request.post_data_json))
    return sent


def scores(daemon):
    return [side["score"] for side in daemon.game["sides"]]


def test_a_host_starts_a_quiz_and_runs_it_by_mouse(daemon, visit, inspect):
    screen, host = visit(daemon, "/", "panel"), visit(daemon, "/admin", "phone")
    host.get_by_role("combobox", name="Game").select_option("buzzer")
    for label, value in {"Player 1": "Ann", "Player 2": "<i>Bo</i>", "Points for a": "10", "Penalty for": "5"}.items():
        host.get_by_label(re.compile(f"^{label}")).fill(value)
    host.get_by_label("Seconds to answer").fill("1")
    host.get_by_label("Seconds to buzz").fill("120")
    host.get_by_label("Delay, ms").last.fill("20")
    click(host, "Start game")
    expect(screen.locator(".race-heading b")).to_have_text(["Question 1", "10 points", "−5 if wrong"])
    expect(screen.get_by_text("The buttons are closed")).to_be_visible()
    expect(screen.locator(".seat small")).to_have_text(["", "+20 ms"])
    inspect(screen, "buzzer-closed", "tv", "panel", "phone")

    click(host, OPEN)
    expect(screen.get_by_role("heading", name="Buzz!")).to_be_visible()
    assert screen.locator(".race-signal").evaluate("panel => panel.getAnimations({ subtree: true }).length") == 0
    assert daemon.game["clock"]["whole_ms"] == 120_000
    inspect(screen, "buzzer-open")
    buzz(daemon, 1, 0, screen=screen)
    expect(screen.locator(".claimed h2")).to_have_text("<i>Bo</i>")
    expect(screen.locator(".buzzer-order .name")).to_have_text(["<i>Bo</i>", "Ann"])
    expect(screen.locator(".buzzer-time").last).to_have_text(re.compile(MARGIN))
    expect(screen.get_by_text("Time’s up!")).to_be_visible()
    inspect(screen, "buzzer-claim", "tv", "panel")
    inspect(host, "buzzer-hosting")

    click(host, WRONG)
    expect(screen.locator(".race-news")).to_have_text("✗ Wrong: <i>Bo</i> −5")
    expect(screen.locator(".seat.missed")).to_contain_text("out this time")
    buzz(daemon, 0, screen=screen)
    click(host, RIGHT)
    expect(screen.locator(".race-news")).to_have_text("✓ Right: Ann +10")
    expect(screen.locator(".seat .score")).to_have_text(["10", "-5"])
    inspect(screen, "buzzer-right")
    click(host, OPEN)
    click(host, "Skip")
    expect(screen.get_by_text("Question 3")).to_be_visible()
    click(host, "End")
    expect(screen.get_by_role("heading", name="Ann wins!")).to_be_visible()


def test_a_clicker_runs_a_game_and_each_press_names_its_race(daemon, visit):
    start(daemon)
    host = visit(daemon, "/admin")
    sent = commands_of(host)
    clicker(host, "PageDown", once=OPEN)
    buzz(daemon, 0)
    clicker(host, "PageUp", once=WRONG)
    buzz(daemon, 1)
    clicker(host, "ArrowRight", once=RIGHT)
    clicker(host, "ArrowRight", once=OPEN)
    # Nothing on the page tells when a skip is no longer taken for a doubled press.
    eventually(lambda: host.keyboard.press("PageUp") or daemon.game["question"] == 3, every=0.1)
    daemon.do("pause")
    clicker(host, "PageDown", once="Resume")
    offered(host, OPEN)
    verbs = [(command["do"], command["turn"]) for command in sent]
    assert verbs == [("flip", 0), ("wrong", 1), ("right", 2), ("flip", 2), ("skip", 3), ("resume", 3)]
    assert scores(daemon) == [-5, 10, 0]


def test_a_doubled_or_late_press_does_not_take_the_next_step(daemon, visit):
    start(daemon)
    host = visit(daemon, "/admin")
    sent = commands_of(host)
    daemon.do("flip")
    expect(host.get_by_text("The buttons are open.")).to_be_visible()
    host.evaluate(PRESS_ON_SEEING, [WRONG, "PageUp"])
    buzz(daemon, 0)
    offered(host, RIGHT)
    host.evaluate(PRESS_ON_SEEING, [OPEN, "PageDown"])
    daemon.do("right")
    offered(host, OPEN)
    assert (sent, daemon.game["phase"]) == ([], "ready")

    host.evaluate(PRESS_TWICE)
    buzz(daemon, 1)
    offered(host, RIGHT)
    assert [command["do"] for command in sent] == ["flip"]


def test_worth_and_corrections_outlast_updates_and_leave_the_clicker_working(daemon, visit):
    start(daemon)
    host = visit(daemon, "/admin")
    points, by = host.get_by_label("Points for this question"), host.get_by_label("By how many points")
    host.get_by_label("Penalty if wrong").fill("1")
    points.fill("2")
    daemon.do("correct", side=2, points=7)
    expect(host.get_by_role("cell", name="7", exact=True)).to_be_visible()
    host.keyboard.type("5")
    host.keyboard.press("Home")
    host.keyboard.press("Enter")
    expect(host.get_by_text("Question 1 · 25 points · −1 if wrong")).to_be_visible()
    clicker(host, "ArrowRight", once=OPEN)

    daemon.until("race")
    host.get_by_label("Correct the score of").select_option(label="Bo")
    by.fill("3")
    buzz(daemon, 0)
    offered(host, RIGHT)
    expect(by).to_be_focused()
    click(host, "Take points away")
    expect(by).to_have_value("")
    clicker(host, "ArrowRight", once=RIGHT)
    expect(points).to_have_value("10")
    assert scores(daemon) == [25, -3, 7]


@pytest.mark.parametrize(("shared", "seat", "member"), [(False, 2, ["Tux"]), (True, 0, [])])
def test_a_team_comes_first_and_then_its_member_if_the_box_can_tell(daemon, visit, inspect, shared, seat, member):
    screen, host = visit(daemon, "/", "panel"), visit(daemon, "/admin", "phone")
    host.get_by_role("combobox", name="Game").select_option("buzzer.teams")
    click(host, "Add a player")
    host.keyboard.type("Tux")
    host.get_by_label("Name of team 1").fill("Owls")
    host.get_by_label("One button a team").set_checked(shared)
    inspect(host, "buzzer-form")
    click(host, "Start game")
    expect(screen.locator(".seat .name")).to_have_text(["Owls", "Team 2"])
    expect(screen.locator(".buzzer-members li")).to_have_text(["Pip", "Tux", "Waddle"])
    click(host, OPEN)
    buzz(daemon, seat, screen=screen)
    expect(screen.locator(".claimed .name")).to_have_text(["Owls", *member])
    expect(screen.locator(".buzzer-order .name")).to_have_text(["Owls", *member])
    inspect(screen, "buzzer-teams")
    click(host, RIGHT)
    expect(screen.locator(".seat .score")).to_have_text(["1", "0"])
    daemon.do("correct", side=0, points=2)
    go_to(host, "History")
    click(host, "Questions")
    expect(host.locator(".game summary")).to_have_text("Question 1: Owls +1" if shared else "Question 1: Owls (Tux) +1")
    expect(host.locator(".game h3 + ul li")).to_have_text("Owls +2")


def test_a_teacher_starts_a_calm_lesson_which_shows_no_times(daemon, visit):
    pupils = [{"name": name, "team": team} for name, team in zip("ABCD", ["Owls", "Foxes"] * 2, strict=True)]
    daemon.api("POST /api/classes", {"name": "4B", "pupils": pupils})
    screen, host = visit(daemon, "/", "panel"), visit(daemon, "/admin")
    go_to(host, "Class")
    host.get_by_role("combobox", name="Game").select_option("buzzer")
    host.get_by_label("Calm mode").check()
    click(host, "Start the lesson")
    click(host, OPEN)
    buzz(daemon, 0, 1, screen=screen)
    expect(screen.locator(".buzzer-order li")).to_have_text(["1Owls", "2Foxes"])


def test_a_false_start_and_a_slap_off_are_shown(daemon, visit):
    # The window is as wide as it goes, and on a busy machine the two presses may still need another try.
    start(daemon, dead_heat_us=50_000, clocks={"lockout": 120_000, "shortest_wait": 60_000, "longest_wait": 60_000})
    screen = visit(daemon, "/", "panel")

    def dead_heat():
        daemon.do("flip")
        phase(screen, "race")
        painted(screen)
        for pending in [daemon.send("POST /api/sim/press", {"seat": seat}) for seat in (0, 1)]:
            pending.getresponse()
            pending.close()
        if daemon.until("answer", "ready")["phase"] == "ready":
            return True
        daemon.do("skip")
        phase(screen, "ready")
        return False

    eventually(dead_heat)
    expect(screen.locator(".race-news")).to_contain_text("Dead heat!")
    expect(screen.locator(".seat small")).to_have_text(["slap-off!", "slap-off!", ""])
    eventually(lambda: daemon.press(0) and daemon.game["players"][0]["state"] == "early")
    expect(screen.locator(".seat small").first).to_have_text("too early!")


def test_with_no_host_a_game_from_the_lobby_shows_no_scores_and_a_hold_ends_it(daemon, visit, inspect):
    screen = visit(daemon, "/", "panel")
    for seat in (0, 1):
        daemon.press(seat)
    eventually(lambda: daemon.api("GET /api/state")["lobby"]["mode_id"] == "buzzer" or not daemon.press(0), every=0.3)
    expect(screen.get_by_text("Just the buttons")).to_be_visible()
    daemon.press(1, hold_ms=1700)
    expect(screen.get_by_text("Hold a button for 5 seconds to finish")).to_be_visible()
    buzz(daemon, 1, screen=screen)
    expect(screen.locator(".claimed h2")).to_have_text("Waddle")
    expect(screen.locator(".seat")).to_have_text(["Pip", "Waddle"])
    expect(screen.locator(".race-heading b")).to_have_text([re.compile(r"^Round \d+$")])
    inspect(screen, "buzzer-no-host")
    daemon.press(0, hold_ms=5200)
    expect(screen.get_by_role("heading", name="Game over")).to_be_visible()
    expect(screen.locator(".podium li")).to_have_text(["Pip", "Waddle"])
    expect(screen.locator(".podium")).not_to_contain_text("0")


def test_phones_tell_each_player_their_state_but_not_when_the_buttons_open(daemon, join, inspect):
    ann, bo = join(daemon, "Ann"), join(daemon, "Bo")
    teams = {"teams": [[0, 2], [1]], "team_names": ["Owls", "Foxes"]}
    start(daemon, buttons=[1000, 1001, 0], **teams)
    pads = {phone: phone.locator("#buzzer") for phone in (ann, bo)}

    def look_in(phone, name):
        phase(phone, name)
        return phone.locator("#page").inner_html()

    expect(pads[bo]).to_contain_text("Buzz when the screen is green")
    closed = look_in(bo, "ready")
    daemon.do("flip")
    assert look_in(bo, "race") == closed
    pads[ann].tap()
    expect(pads[ann]).to_have_text("You were first: answer!")
    pads[bo].tap()
    expect(pads[bo]).to_have_text(re.compile(rf"Owls buzzed first\. You:\s2nd,\s{MARGIN}"))
    inspect(bo, "buzzer-phone", "phone", "sideways")

    beaten = look_in(bo, "answer")
    daemon.do("wrong")
    assert look_in(bo, "race") == beaten
    expect(pads[ann]).to_have_text("Out for this question")
    expect(ann.locator("#score")).to_have_text("Owls: -5")
    daemon.do("skip")
    expect(pads[ann]).to_contain_text("Buzz when the screen is green")
    pads[ann].tap()
    expect(pads[ann]).to_have_text("Too early!")


def test_history_tells_each_question_and_the_corrections(daemon, visit, inspect):
    start(daemon)
    daemon.do("flip")
    for seat, ruling in ((0, "wrong"), (2, "right")):
        buzz(daemon, seat)
        daemon.do(ruling)
    for verb in ("flip", "skip"):
        daemon.do(verb)
    daemon.do("correct", side=1, points=-2)
    daemon.do("end")
    host = visit(daemon, "/admin", "phone")
    go_to(host, "History")
    click(host, "Questions")
    expect(host.locator(".game summary")).to_have_text(["Question 1: <i>Cy</i> +10", "Question 2: nobody"])
    host.get_by_text("Question 1").click()
    expect(host.get_by_text("✗ Wrong: Ann −5")).to_be_visible()
    expect(host.locator(".finish .first .name")).to_have_text(["Ann", "<i>Cy</i>"])
    expect(host.locator(".game h3 + ul li")).to_have_text(["Bo −2"])
    inspect(host, "buzzer-history")
