"""Second thoughts and absences in a lesson on buttons, from the teacher's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to
from tests.support.classes import add_class, at, begin
from tests.support.daemon import AT_ONCE, eventually


@pytest.fixture
def game(daemon):
    return begin(daemon, add_class(daemon), clocks={**AT_ONCE, "race": 120_000})


@pytest.fixture
def page(daemon, game, visit):
    return visit(daemon, "/admin", "phone")


def claim(daemon, page, seat):
    daemon.until("race"), daemon.press(seat)
    expect(page.get_by_role("button", name="Right")).to_be_enabled()


def test_a_typed_word_outlasts_wrong_and_undo(daemon, page):
    claim(daemon, page, 0)
    page.get_by_label("What they said").fill("tiger")
    click(page, "✗ Wrong"), click(page, "Undo")
    expect(page.get_by_role("button", name="Right")).to_be_enabled()
    click(page, "✓ Right")
    assert eventually(lambda: daemon.game["used"]) == ["tiger"]


def test_a_claim_stays_with_who_slapped_when_the_card_is_given_to_another(daemon, game, page):
    claim(daemon, page, 0)
    page.get_by_label("Give it to").select_option(label="Bo")
    click(page, "✓ Right")
    expect(page.get_by_role("row", name="A 1")).to_be_visible()
    click(page, "Give")
    expect(page.get_by_role("row", name="B 1")).to_be_visible()
    lines = daemon.api(f"GET /api/games/{game}/report")["pupils"]
    assert [(line["claims"], line["right"]) for line in lines[:2]] == [(1, 0), (0, 1)]


def test_a_pupil_who_leaves_is_not_up_and_their_card_falls_to_nobody_else(daemon, page, visit):
    screen = visit(daemon, "/", "panel")
    daemon.until("race")
    page.get_by_label("Give it to").select_option(label="Ann")
    expect(screen.locator("body")).to_contain_text("Ann")
    page.get_by_text("Pupils and absences").click()
    page.get_by_label("Ann Lee is absent").check()
    expect(page.get_by_label("Who is up for A").locator("option:checked")).to_have_text("Cy")
    expect(screen.locator("body")).not_to_contain_text("Ann")
    expect(page.get_by_label("Give it to")).to_have_value("")
    click(page, "Give")
    expect(page.get_by_label("Give it to")).to_be_focused()
    assert [side["score"] for side in daemon.game["sides"]] == [0, 0]


def test_whoever_is_back_plays_when_the_lesson_is_taken_up_from_the_page(daemon, page):
    click(page, "Put aside"), go_to(page, "Class")
    page.get_by_text("Pupils and absences").click()
    page.get_by_label("A new pupil").fill("Gus Orr")
    click(page, "Add")
    expect(page.get_by_text("7 pupils here")).to_be_visible()
    click(page, "Take up again")
    expect(page.get_by_label("Who is up for A")).to_contain_text("Gus")


def test_a_lesson_that_was_left_paused_does_not_stand_between_another_class_and_its_own(daemon, visit):
    begin(daemon, add_class(daemon, title="5C"), length=4)
    begin(daemon, add_class(daemon))
    daemon.do("pause")
    page = visit(daemon, "/admin", "phone")
    click(page, "5C"), click(page, "Start the lesson")
    expect(page.get_by_role("heading", name="5C")).to_be_visible()
    assert daemon.game["left"] == 4


def test_namesakes_are_told_apart_by_their_screen_names(daemon, visit):
    daemon.api(f"POST {at(add_class(daemon, ['Anna Lee', 'Bo Diaz']))}/pupils", {"name": "Anna Lee"})
    go_to(page := visit(daemon, "/admin", "phone"), "Class")
    page.get_by_text("Pupils and absences").click()
    for label in ("Anna Lee (Anna 1) is absent", "Anna Lee (Anna 2)’s team", "Bo Diaz is absent"):
        expect(page.get_by_label(label)).to_be_visible()
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    click(page, "Edit Anna Lee (Anna 2)"), click(page, "Delete Anna Lee (Anna 2)")
    expect(page.get_by_text("Anna 2")).to_have_count(0)
    assert asked[0].startswith("Delete Anna Lee (Anna 2), with their answers")
