"""The Words tab: reading, searching and editing a stored list."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to

CLUES = {
    "glacier": "a slow river of ice",
    "<b>ice</b> cream": "<img src=x> a cold treat",
    "ثلج": "ماء متجمد",
    "w" * 60: "a clue that goes on " * 9 + "and on",
}


@pytest.fixture
def cold(daemon):
    return daemon.api("POST /api/lists", {"name": "Cold", "words": [*CLUES, "igloo"], "clues": CLUES})["id"]


@pytest.fixture
def opened(daemon, visit):
    def open_list(name="Cold", size="phone"):
        go_to(page := visit(daemon, "/admin", size), "Words")
        click(page, name)
        expect(page.locator(".entries li").first).to_be_visible()
        return page

    return open_list


def stored(daemon, list_id):
    return {row["entry"]: row["clue"] for row in daemon.api(f"GET /api/lists/{list_id}")["entries"]}


def editor(page, entry):
    click(page, f"Edit {entry}")
    return page.get_by_role("group", name=f"Edit {entry}")


def type_row(page, entry, clue):
    page.keyboard.type(entry)
    page.keyboard.press("Tab")
    page.keyboard.type(clue)


def test_a_list_is_edited_with_the_keyboard_alone(daemon, cold, opened, inspect):
    page = opened(size="panel")
    keys, entries = page.keyboard, page.locator(".entries b")
    expect(entries).to_have_text([*CLUES, "igloo"])
    page.get_by_text("Add an entry").press("Enter")
    keys.press("Tab")
    type_row(page, "sleet", "wet snow")
    keys.press("Enter")
    expect(entries.last).to_have_text("sleet")
    expect(page.get_by_label("Word or phrase")).to_be_focused()
    expect(page.get_by_label("Clue, if any")).to_have_value("")

    page.get_by_role("button", name="Edit igloo").press("Enter")
    expect(page.locator(".editor input").first).to_be_focused()
    keys.press("Control+a")
    type_row(page, "Igloo", "a snow house")
    inspect(page, "list-editing", "phone", "panel")
    keys.press("Enter")
    expect(page.get_by_role("button", name="Edit Igloo", exact=True)).to_be_focused()
    assert list(stored(daemon, cold).items())[-2:] == [("Igloo", "a snow house"), ("sleet", "wet snow")]

    editor(page, "glacier").get_by_role("button", name="Remove").press("Enter")
    expect(entries).to_have_count(5)
    expect(page.locator(".entries button").first).to_be_focused()
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator(".entries li").first).to_contain_text("glacier a slow river of ice")
    page.get_by_role("button", name="All lists").press("Enter")
    expect(page.get_by_role("button", name="Cold", exact=True)).to_be_focused()
    inspect(page, "lists", "phone", "panel")


def test_a_shipped_list_is_copied_renamed_searched_and_exported(opened, inspect):
    page = opened("Animals")
    expect(page.locator(".entries button")).to_have_count(0)
    click(page, "Next")
    expect(page.get_by_text("Showing 51 to 100 of")).to_be_visible()
    click(page, "Make a copy")
    expect(page.get_by_role("heading", name="Animals (2)")).to_be_visible()
    page.get_by_text("Rename", exact=True).click()
    page.get_by_label("New name").fill("Zoo")
    click(page, "Save the name")
    expect(page.get_by_role("heading", name="Zoo")).to_be_visible()
    page.reload()
    page.get_by_label("Search words and clues").fill("TIG")
    expect(page.locator(".entries b")).to_have_text(["tiger"])
    inspect(page, "list-searched")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export XLSX").click()
    assert download.value.suggested_filename == "Zoo.xlsx"


def test_two_devices_that_edit_one_entry_lose_nothing_unseen(daemon, cold, opened, inspect):
    laptop, phone = opened(size="panel"), opened()
    editor(phone, "igloo").get_by_label("Clue").fill("an ice hut")
    phone.get_by_label("Search words and clues").fill("no such thing")
    expect(phone.get_by_text("Nothing matches.")).to_be_visible()
    editor(laptop, "igloo").get_by_label("Clue").fill("a snow house")
    click(laptop, "Save")
    expect(laptop.get_by_text("Saved “igloo”.")).to_be_visible()
    click(phone, "Save")
    expect(phone.get_by_text("Another device has changed this clue to “a snow house”")).to_be_visible()
    inspect(phone, "list-clash")
    assert stored(daemon, cold)["igloo"] == "a snow house"
    click(phone, "Save")
    expect(laptop.get_by_text("an ice hut")).to_be_visible()

    expect(phone.locator(".editor")).to_have_count(0)
    phone.get_by_label("Search words and clues").clear()
    editor(phone, "glacier").get_by_label("Clue").fill("it calves")
    editor(laptop, "glacier").get_by_role("button", name="Remove").click()
    expect(phone.get_by_text("Showing all 4.")).to_be_visible()
    click(phone, "Save")
    expect(phone.get_by_text("Another device has renamed or removed this entry")).to_be_visible()
    click(phone, "Save")
    expect(laptop.get_by_text("it calves")).to_be_visible()

    daemon.api(f"DELETE /api/lists/{cold}")
    expect(phone.get_by_role("heading", name="Word lists")).to_be_visible()
