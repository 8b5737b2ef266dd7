"""What the host has typed, chosen or clicked is neither lost nor doubled."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to, wait_for
from tests.support.daemon import AT_ONCE, eventually
from tests.support.table import number

HOSTED = {"judge": "host", "deck": [number(2)] * 9, "clocks": {**AT_ONCE, "race": 120_000}}
TEAMS = {"players": ["Ann", "Bo", "Cy", "Di"], "variant": "teams", "teams": [[0, 2], [1, 3]]}


@pytest.fixture
def page(daemon, visit):
    return visit(daemon, "/admin", "panel")


@pytest.fixture
def class_tab(daemon, page):
    pupils = [{"name": name, "team": team} for name, team in {"Ann": "Kings", "Bo": "Royals", "Cy": "Kings"}.items()]
    daemon.api("POST /api/classes", {"name": "4B", "pupils": pupils})
    go_to(page, "Class")
    page.get_by_text("Pupils and absences").click()
    return page


def claim(daemon, page):
    game = daemon.until("race")
    daemon.press(next(seat for seat, player in enumerate(game["players"]) if player["state"] == "playing"))
    expect(page.get_by_role("button", name="Right")).to_be_enabled()


def hold_back(page, url):
    """Requests to this address wait in the list that is returned."""
    held = []
    page.route(url, lambda route: held.append(route))
    return held


def test_the_choice_under_give_outlasts_a_card_being_settled(daemon, page):
    daemon.api("POST /api/game", {"players": ["Ann", "Bo", "Cy"], **HOSTED})
    claim(daemon, page)
    give_to = page.get_by_label("Give it to")
    give_to.focus()
    give_to.select_option(label="Cy")
    daemon.do("right")
    expect(page.get_by_role("row", name="Ann 1")).to_be_visible()
    expect(give_to).to_be_focused()
    click(page, "Give")
    expect(page.get_by_role("row", name="Cy 1")).to_be_visible()


@pytest.mark.parametrize("label", ["Give it to", "Who is up for Team 1", "What they said", "Length in cards"])
def test_a_clicker_rules_wherever_the_focus_is(daemon, page, label):
    daemon.api("POST /api/game", {**TEAMS, **HOSTED})
    page.get_by_label(label).focus()
    claim(daemon, page)
    page.keyboard.press("ArrowLeft")
    eventually(lambda: daemon.game["players"][0]["state"] == "missed")
    expect(page.get_by_role("button", name="Right")).to_be_disabled()
    claim(daemon, page)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("row", name="Team 2 1")).to_be_visible()
    expect(page.get_by_label("Give it to")).to_have_value("0")


def test_letters_and_the_caret_still_work_in_a_field(daemon, page):
    daemon.api("POST /api/game", {"players": ["Ann", "Bo"], **HOSTED})
    claim(daemon, page)
    page.get_by_label("What they said").press_sequentially("iny")
    for key in (*["ArrowLeft"] * 5, "t", *["ArrowRight"] * 5):  # further than the text goes
        page.keyboard.press(key)
    page.keyboard.press("PageDown")
    assert eventually(lambda: daemon.game["used"]) == ["tiny"]
    click(page, "Pause")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    name = page.get_by_label("Player 1", exact=True)
    name.fill("An")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowRight", "n"):
        page.keyboard.press(key)
    expect(name).to_have_value("Ann")
    assert daemon.game["phase"] == "paused"


def test_a_length_outlasts_a_change_of_game(daemon, page):
    page.get_by_label("Length in cards").fill("7")
    for game in ("Panic", "Teams"):
        page.get_by_role("combobox", name="Game", exact=True).select_option(label=game)
    click(page, "Start game")
    game = daemon.until("ready", "race")
    assert (game["variant"], game["left"]) == ("teams", 7)


def test_panic_starts_with_a_computer(daemon, page):
    page.get_by_role("combobox", name="Game", exact=True).select_option(label="Panic")
    page.get_by_label("Plays with").last.select_option(label="Computer, quick")
    click(page, "Start game")
    expect(page.get_by_role("columnheader", name="Cards left")).to_be_visible()
    assert [player["computer"] for player in daemon.game["players"]] == [None, "quick"]


def test_start_anyway_takes_the_form_as_it_is_now(daemon, class_tab):
    daemon.api("POST /api/lists", {"name": "Space", "words": ["planet", "comet"]})
    class_tab.reload()
    class_tab.get_by_label("Words on the cards").select_option(label="Space (2)")
    click(class_tab, "Start the lesson")
    expect(class_tab.get_by_role("button", name="Start anyway")).to_be_focused()
    class_tab.get_by_label("Length in cards").fill("5")
    click(class_tab, "Start anyway")
    assert daemon.until("ready", "race")["left"] == 5


def test_a_name_being_typed_outlasts_an_absence_being_stored(class_tab):
    held = hold_back(class_tab, "**/api/classes/**")
    class_tab.get_by_label("Bo is absent").check()
    name = class_tab.get_by_label("A new pupil")
    name.press_sequentially("Ed")
    wait_for(class_tab, lambda: held)[0].continue_()
    expect(class_tab.get_by_text("2 pupils here, 1 absent")).to_be_visible()
    class_tab.keyboard.type("na")
    expect(name).to_have_value("Edna")


def test_a_tick_that_was_not_stored_is_taken_back(class_tab):
    class_tab.route("**/api/classes/**", lambda route: route.fulfill(status=409, json={"error": "not now"}))
    class_tab.get_by_label("Bo is absent").click()
    expect(class_tab.locator("#toast")).to_have_text("Not now")
    expect(class_tab.get_by_label("Bo is absent")).not_to_be_checked()


@pytest.mark.parametrize(
    ("tab", "button", "url"),
    [("Class", "Store this class", "classes"), ("Words", "Store this list", "lists"), ("Game", "Start game", "game")],
)
def test_a_form_is_sent_once_however_often_it_is_clicked(page, tab, button, url):
    go_to(page, tab)
    if tab != "Game":
        page.get_by_label("Or paste it here").fill("Rose\nLily")
        click(page, "Preview pasted list")
        page.get_by_label("Name of the").fill("Flowers")
    held = hold_back(page, f"**/api/{url}")
    submit = page.get_by_role("button", name=button)
    submit.dblclick()
    wait_for(page, lambda: held)
    expect(submit).to_be_disabled()
    page.keyboard.press("Enter")
    page.evaluate("fetch('/healthz')")  # by when a second request would have been made
    assert len(held) == 1
    with page.expect_response(f"**/api/{url}") as reply:
        held[0].continue_()
    assert reply.value.ok
