"""A tap on the admin page that would replace someone's work asks first, and does nothing if the answer is no."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to, wait_for
from tests.support.classes import add_class, at, begin, shown


@pytest.fixture
def page(daemon, visit):
    return visit(daemon, "/admin", "phone")


def asked(page, tap, *answers):
    """The last question that a tap brings. Those before it get these answers, and it gets no."""
    page.evaluate("(answers) => { asked = []; window.confirm = (text) => answers[asked.push(text) - 1]; }", answers)
    tap() if callable(tap) else click(page, tap)
    return wait_for(page, lambda: page.evaluate("asked")[len(answers) :])[0]


def test_a_split_asks_only_if_there_are_teams_to_lose(daemon, page):
    daemon.api("POST /api/classes", {"name": "4B", "pupils": [{"name": name} for name in ("Ann", "Bo", "Cy")]})
    go_to(page, "Class")
    page.evaluate("() => { window.confirm = () => false; }")
    click(page, "Split into 2 teams")
    expect(page.locator(".teams li")).to_have_count(2)
    before = shown(daemon)
    assert "replaces {} and {}".format(*(team["name"] for team in before["teams"])) in asked(page, "Split into 3 teams")
    assert shown(daemon) == before


@pytest.mark.parametrize(
    ("tab", "button"), [("Game", "Start game"), ("Class", "Start the lesson"), ("History", "Take up again")]
)
def test_another_game_asks_before_it_puts_an_unfinished_one_aside(daemon, page, tab, button):
    begin(daemon, add_class(daemon))
    running = daemon.api("POST /api/game", {"game": "buzzer", "players": ["Xi", "Yo"], "judge": "host"})["id"]
    expect(page.get_by_role("cell", name="Xi")).to_be_visible()
    go_to(page, tab)
    question = asked(page, button)
    assert "with Xi and Yo is not finished" in question
    assert "can be taken up again" in question
    assert daemon.api("GET /api/games")["on_table"] == running


def test_a_lesson_is_named_by_its_class_and_a_finished_game_needs_no_question(daemon, page):
    lesson = begin(daemon, add_class(daemon))
    expect(page.get_by_role("heading", name="4B")).to_be_visible()
    assert "with 4B is not finished" in asked(page, "Start game")
    daemon.do("end")
    expect(page.get_by_role("button", name="Back to the lobby")).to_be_visible()
    click(page, "Start game")
    wait_for(page, lambda: daemon.api("GET /api/games")["on_table"] != lesson)


def test_typed_players_and_the_lobbys_settings_are_not_replaced_unasked(daemon, page):
    daemon.api("POST /api/settings", {"game": {"length": 7}})
    expect(page.get_by_label("Length in cards")).to_have_value("7")
    page.get_by_label("Player 1", exact=True).fill("Zed")
    assert "Replace the players" in asked(page, "Use who is seated")
    assert "Replace the settings" in asked(page, "Keep settings for the lobby")
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("Zed")
    assert daemon.api("GET /api/settings")["game"] == {"length": 7}


def test_a_usb_device_keeps_its_seats_unless_the_host_agrees(daemon, page):
    daemon.api("PUT /api/sim/usb/1", {"kind": "encoder"})
    go_to(page, "Buttons")
    expect(use := page.get_by_label("Used as")).to_have_value("each")
    daemon.api("POST /api/sim/usb/1/press", {"buttons": [0]})
    expect(page.get_by_role("button", name="Forget")).to_be_visible()
    assert "forgets the seats and names" in asked(page, lambda: use.select_option("one"))
    expect(use).to_have_value("each")


def test_a_deletion_says_when_it_reaches_the_copy_from_before_a_restore(daemon, page):
    begin(daemon, add_class(daemon))
    daemon.api("POST /api/lists", {"name": "Cats", "words": ["cat"]})
    go_to(page, "History")
    assert "restore" not in asked(page, "Delete")
    daemon.do("pause")
    daemon.api("POST /api/restore", daemon.api("GET /api/backup"))
    expect(page.get_by_role("button", name="Take back the restore")).to_be_visible()
    taps = {"History": ["Delete", "Delete all games"], "Words": ["Delete Cats"], "Class": ["Delete this class"]}
    for tab, buttons in taps.items():
        go_to(page, tab)
        for button in buttons:
            assert "from before the last restore" in asked(page, button)


def test_damaged_copies_go_only_once_the_host_has_agreed_to_the_boxs_question(daemon, page):
    whole = add_class(daemon)
    refusal = {"code": "damaged-copies", "error": "damaged data is set aside, and would go too"}
    page.route(f"**{at(whole)}", lambda route: route.fulfill(status=409, json=refusal))
    go_to(page, "Class")
    assert asked(page, "Delete this class", True).startswith("Damaged data is set aside, and would go too")
    expect(page.locator("#toast")).to_have_text("Nothing was deleted.")
    page.evaluate("() => { window.confirm = () => true; }")
    with page.expect_response(lambda reply: reply.url.endswith(f"{at(whole)}?damaged=delete")):
        click(page, "Delete this class")
    assert daemon.api("GET /api/classes")["classes"] == []
