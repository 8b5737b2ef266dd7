from playwright.sync_api import expect

from tests.browser.pages import click
from tests.support.classes import add_class, begin


def test_a_lesson_that_was_put_aside_is_offered_on_the_game_tab(daemon, visit, inspect):
    lesson = begin(daemon, add_class(daemon))
    page = visit(daemon, "/admin", "phone")
    click(page, "Put aside")
    expect(page.get_by_role("heading", name="Carry on with a lesson")).to_be_visible()
    inspect(page, "admin-put-aside")
    page.get_by_role("button", name="4B · ").click()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert daemon.api("GET /api/games")["on_table"] == lesson
    expect(page.get_by_role("heading", name="Carry on with a lesson")).to_be_hidden()
