"""A class of thirty, from a two-column list to the report: three pupils on real pages, and the rest on sockets.

The teacher turns each card, and each has two minutes, so nothing here races a clock.
"""

import json
import re
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to, room_code, tab_to, upload
from tests.support.crowd import SocketPupil
from tests.support.daemon import eventually

ANSWERS = {"a slow river of frozen snow": "glacier", "a cold pudding in a cone": "ice cream", "a dam": "плотина"}
ON_PAGES = ["Amara", "Ben", "Chloé"]
ON_SOCKETS = [
    "Dev",
    "Elif",
    "Finn",
    "Grace",
    "Hugo",
    "Isla",
    "Jonah",
    "Kofi",
    "Lena",
    "Mateo",
    "Nia",
    "Omar",
    "Priya",
    "Quinn",
    "Rosa",
    "Sami",
    "Tariq",
    "Uma",
    "Viktor",
    "Wren",
    "Ximena",
    "Yusuf",
    "Zara",
    "Aiden",
    "Bella",
    "Carlos",
    "Daisy",
]
SURNAME = "Featherstone"
MISSPELLERS = ON_SOCKETS[:4]
PATIENCE_SECONDS = 90


@pytest.fixture
def devices():
    with ExitStack() as stack:
        yield lambda *how: stack.enter_context(closing(SocketPupil(*how)))


def recording(messages):
    def record(page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda text: messages.append(json.loads(text))))

    return record


def answers_in(messages):
    """Each answer that was told, and whether the page's latest state then showed its card as ended."""
    told, game = set(), None
    for message in messages:
        game = message["game"] if message["type"] == "state" else game
        ended = game["card"]["clue"] if game and game["phase"] == "result" else None
        text = json.dumps(message, ensure_ascii=False).casefold()
        told |= {(answer, clue == ended) for clue, answer in ANSWERS.items() if answer in text}
    return told


def retrying(page, attempt, has_worked):
    """A page that is starved of time drops its link, and with it whatever is sent just then."""

    def tried():
        if not (done := has_worked()):
            attempt()
            page.wait_for_timeout(300)
        return done

    eventually(tried, PATIENCE_SECONDS)


def picks(phone, name):
    def tap():
        phone.get_by_role("button", name=name, exact=True).evaluate_all("names => names[0]?.click()")

    retrying(phone, tap, lambda: phone.locator("#who").text_content() == name)


def types(phone, text, verdict="Right!"):
    def send():
        phone.locator("input").fill(text)
        phone.keyboard.press("Enter")

    retrying(phone, send, lambda: phone.locator("#buzzer").text_content() == verdict)


def all_type(pupils, daemon, answer, wrong_by):
    def wanted(name):
        return "wrong" if name in wrong_by else "right"

    def send_again():
        waiting = [name for name, pupil in pupils.items() if verdict_of(pupil) != wanted(name)]
        for name in waiting:
            pupils[name].types(answer[:-1] if name in wrong_by else answer)
        return not waiting

    def verdict_of(pupil):
        is_current = pupil.last("state").get("stage") == stage
        return (pupil.last("you").get("whisper") or {}).get("state") if is_current else None

    stage = daemon.api("GET /api/state")["stage"]
    eventually(send_again, PATIENCE_SECONDS, every=0.3)


def prepare_lesson(teacher):
    go_to(teacher, "Words")
    rows = "".join(f"{answer},{clue}\n" for clue, answer in ANSWERS.items())
    upload(teacher, "Word list file", "Rivers.csv", f"Word,Definition\n{rows}".encode())
    click(teacher, "Store this list")
    expect(teacher.get_by_role("button", name="Rivers", exact=True)).to_be_visible()
    go_to(teacher, "Class")
    rows = "".join(f"{name},{SURNAME}\n" for name in ON_PAGES + ON_SOCKETS)
    upload(teacher, "Class list file", "4B.csv", f"First name,Last name\n{rows}".encode())
    click(teacher, "Store this class")
    for choice in ("Everyone, alone", "Clues"):
        teacher.get_by_role("radio", name=choice).check()
    teacher.get_by_label("List with clues").select_option(label="Rivers (3)")
    teacher.get_by_label("Seconds for each card").fill("120")
    teacher.get_by_text("More settings").click()
    teacher.get_by_label("Who turns the card").select_option("host")
    teacher.get_by_label("Result stays for").fill("500")
    click(teacher, "Start the lesson")


def press(page, name):
    """By keyboard, if that button is there."""
    if page.get_by_role("button", name=name, exact=True).evaluate_all("found => (found[0]?.focus(), found.length)"):
        page.keyboard.press("Enter")


def command(teacher, name):
    teacher.get_by_role("button", name=re.compile(f"^({name})$"), disabled=False).press("Enter")


def next_card(teacher, daemon):
    """Once all are in. Gives its answer."""
    eventually(lambda: sum(one["state"] == "playing" for one in daemon.game["players"]) == 30, PATIENCE_SECONDS, 0.1)
    if daemon.game["phase"] == "paused":
        command(teacher, "Resume")
    if daemon.until("ready", "race")["flipper"]:
        command(teacher, "Start the first card|Turn the card")
    return ANSWERS[daemon.until("race")["card"]["clue"]]


def end_card(teacher, daemon):
    played = daemon.game["played"]
    command(teacher, "Time’s up")
    eventually(lambda: daemon.game["played"] > played, PATIENCE_SECONDS, 0.1)


def test_a_class_goes_from_a_list_to_its_report(daemon, make_daemon, visit, devices, inspect):
    heard = {name: [] for name in ("screen", *ON_PAGES)}
    teacher, screen = visit(daemon, "/admin", "phone"), visit(daemon, "/", "panel", recording(heard["screen"]))
    prepare_lesson(teacher)
    expect(teacher.get_by_text("0 of 30 are in.")).to_be_visible()

    # Amara has a keyboard and no camera. Ben taps Chloé's name, so she takes his.
    code = room_code(daemon)
    amara = visit(daemon, "/play", "panel", recording(heard["Amara"]))
    ben, chloe = (visit(daemon, f"/play#{code}", "phone", recording(heard[name])) for name in ON_PAGES[1:])
    expect(amara.get_by_label("Your name")).to_be_hidden()
    inspect(amara, "lesson-code")
    assert "Ben" not in json.dumps(heard["Amara"])
    amara.get_by_label("Room code").fill(code)
    retrying(amara, lambda: press(amara, "Play"), lambda: amara.locator("#names button").count() == 30)
    tab_to(amara, "Aiden")
    retrying(amara, lambda: press(amara, "Aiden"), lambda: amara.locator("#who").text_content() == "Aiden")
    retrying(amara, lambda: press(amara, "Not me"), lambda: amara.locator("#names button").count() == 30)
    picks(amara, "Amara")
    picks(ben, "Chloé")
    retrying(chloe, lambda: press(chloe, "Chloé picked"), lambda: "already picked" in chloe.content())
    inspect(chloe, "lesson-names", "phone", "sideways")
    picks(chloe, "Ben")
    expect(teacher.get_by_text("No device yet: Aiden, Bella, Carlos")).to_be_visible()
    inspect(chloe, "lesson-picked")
    inspect(screen, "lesson-gathering")
    pupils = {name: devices(daemon.port, code, name) for name in ON_SOCKETS}

    first = next_card(teacher, daemon)
    types(amara, first), types(ben, first), types(chloe, first[:-1], "Close!")
    all_type(pupils, daemon, first, MISSPELLERS)
    expect(screen.get_by_text("30 of 30 have answered")).to_be_visible()
    end_card(teacher, daemon)

    teacher.get_by_text("Put a wrong pick right").press("Enter")
    teacher.get_by_label("The device that picked").select_option(label="Chloé")
    teacher.get_by_label("Is really used by").select_option(label="Ben")
    expect(teacher.get_by_text("30 of 30 are in.")).to_be_visible()
    inspect(teacher, "lesson-wrong-pick")
    command(teacher, "Put it right")
    expect(ben.locator("#who")).to_have_text("Ben")
    expect(chloe.locator("#who")).to_have_text("Chloé")

    second = next_card(teacher, daemon)
    types(ben, second)
    amara.reload()
    types(amara, second)
    daemon.kill()
    expect(ben.get_by_text("Looking for the box")).to_be_visible()
    expect(teacher.get_by_text("Looking for the box")).to_be_visible()
    daemon = make_daemon(port=daemon.port)
    for answer in (second, *(set(ANSWERS.values()) - {first, second})):
        assert next_card(teacher, daemon) == answer
        for phone in (amara, ben, chloe):
            types(phone, answer)
        all_type(pupils, daemon, answer, MISSPELLERS)
        end_card(teacher, daemon)

    teacher.get_by_role("link", name="Report").press("Enter")
    expect(teacher.get_by_role("heading", name="What to teach next")).to_be_visible()
    inspect(teacher, "lesson-report")
    inspect(ben, "lesson-over")
    report = daemon.api(f"GET /api/games/{daemon.api('GET /api/games')['on_table']}/report")
    missed = {learner["first"]: set(learner["missed"]) for learner in report["learners"] if learner["missed"]}
    assert missed == {"Chloé": {first}} | {name: set(ANSWERS.values()) for name in MISSPELLERS}
    assert [learner["score"]["asked"] for learner in report["learners"]] == [3] * 30

    streams = [*heard.values(), *(pupil.heard for pupil in pupils.values())]
    assert set().union(*map(answers_in, streams)) == {(answer, True) for answer in ANSWERS.values()}
    assert SURNAME not in json.dumps(streams)
