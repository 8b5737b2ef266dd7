import pytest
from playwright.sync_api import expect

from appliance.storage.games import PAGE
from tests.browser.pages import click, go_to, wait_for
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


def test_a_classs_games_go_on_past_the_first_page(daemon, visit):
    whole = add_class(daemon)
    oldest, *_ = [begin(daemon, whole) for _ in range(PAGE + 1)]
    go_to(page := visit(daemon, "/admin", "phone"), "Class")
    expect(page.locator(".game")).to_have_count(PAGE)
    click(page, "Older")
    expect(page.locator(".game")).to_have_count(1)
    click(page, "Take up again")
    wait_for(page, lambda: daemon.api("GET /api/games")["on_table"] == oldest)


@pytest.mark.parametrize("tab", ["Game", "Class"])
def test_every_unfinished_lesson_is_offered_however_many_games_follow(daemon, visit, inspect, tab):
    whole = add_class(daemon)
    oldest, *_ = [begin(daemon, whole) for _ in range(6)]
    for _ in range(PAGE + 1):
        begin(daemon, whole)
        daemon.do("end")
    daemon.api("POST /api/game/put-aside")
    go_to(page := visit(daemon, "/admin", "phone"), tab)
    page.get_by_text("2 older lessons").click()
    expect(offered := page.get_by_role("button", name="4B · ")).to_have_count(6)
    inspect(page, f"admin-unfinished-{tab}", "tv", "panel", "phone", "sideways")
    offered.last.click()
    wait_for(page, lambda: daemon.api("GET /api/games")["on_table"] == oldest)
