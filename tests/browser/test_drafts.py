"""A half-filled form on the admin page is as it was left, after a look at another tab."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to
from tests.support.classes import add_class

FIELDS = """() => [...document.querySelectorAll("#tab input, #tab select, #tab textarea")]
  .map((field) => [field.value, field.checked])"""


@pytest.fixture
def page(daemon, visit):
    add_class(daemon)
    return visit(daemon, "/admin", "phone")


def fill(page, **texts):
    for label, text in texts.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(text)


def look_away(page, tab, reopen=lambda: None):
    before = page.evaluate(FIELDS)
    go_to(page, "History")
    go_to(page, tab)
    reopen()
    page.wait_for_function(f"(before) => JSON.stringify(({FIELDS})()) === JSON.stringify(before)", arg=before)
    assert "Zed" not in page.evaluate("JSON.stringify([{ ...localStorage }, { ...sessionStorage }])")


def test_new_game_keeps_its_game_players_and_settings(daemon, page):
    page.get_by_role("combobox", name="Game", exact=True).select_option("buzzer.teams")
    click(page, "Add a player")
    fill(page, Player_1="Zed", Player_3="Yo")
    page.get_by_label("Calm").check()
    look_away(page, "Game")
    click(page, "Start game")
    expect(page.get_by_role("heading", name="Now playing")).to_be_visible()
    assert ([one["name"] for one in daemon.game["players"]], daemon.game["calm"]) == (["Zed", "Waddle", "Yo"], True)
    page.locator(".buzzer-pair input").fill("5")
    look_away(page, "Game")


def test_the_class_tab_keeps_its_lesson_names_and_import(page):
    go_to(page, "Class")
    page.get_by_text("Pupils and absences").click()
    click(page, "Edit Ann Lee")
    fill(page, Name="Ann Zed", A_new_pupil="Zed", Length_in_cards="7")
    page.get_by_label("Or paste it here").fill("Zed Roy\nYo Kim")
    click(page, "Preview pasted list")
    page.get_by_label("Name of the").fill("5C")
    look_away(page, "Class")


def test_a_list_keeps_its_new_name_and_entries(daemon, page):
    daemon.api("POST /api/lists", {"name": "Cats", "words": ["cat"]})
    go_to(page, "Words")
    click(page, "Cats")
    click(page, "Edit cat")
    for fold in ("Rename", "Add an entry"):
        page.get_by_text(fold, exact=True).click()
    fill(page, New_name="Zed")
    for place in range(2):
        page.get_by_label("Clue, if any").nth(place).fill(f"clue {place}")
    look_away(page, "Words", lambda: click(page, "Cats"))


@pytest.mark.parametrize(("tab", "label"), [("Buttons", "Button 2"), ("Box", "Quiet hours")])
def test_a_setting_that_is_half_typed_stays(page, tab, label):
    go_to(page, tab)
    page.get_by_role("textbox", name=label).fill("Zed")
    look_away(page, tab)
