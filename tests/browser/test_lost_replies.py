"""One tap on the admin page counts once, also when its reply is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to, wait_for
from tests.support.daemon import AS_HOST


@pytest.fixture
def page(daemon, visit):
    return visit(daemon, "/admin", "phone", prepare=lambda page: page.clock.install())


def lose_first_reply(daemon, page, path, repeat=None):
    """The box carries the change out. Returns the keys of all that is sent. A `repeat` answers in the box's place."""
    keys = []

    def carry(route):
        request = route.request
        if request.method == "GET":
            return route.continue_()
        keys.append(request.headers["idempotency-key"])
        if len(keys) > 1:
            return route.fulfill(json=repeat) if repeat else route.continue_()
        daemon.request(f"{request.method} {path}", request.post_data_buffer, {"Idempotency-Key": keys[0], **AS_HOST})
        return route.abort()

    page.route(f"**{path}", carry)
    return keys


def test_an_undo_whose_reply_is_lost_counts_once_and_so_does_the_next(daemon, page):
    daemon.api("POST /api/game", {"game": "buzzer", "players": ["Ann", "Bo"], "judge": "host"})
    for points in (1, 10, 100):
        daemon.api("POST /api/commands", {"do": "correct", "side": 0, "points": points})
    keys = lose_first_reply(daemon, page, "/api/commands")
    undo = page.get_by_role("button", name="Undo")
    with page.expect_response("**/api/commands"):
        undo.click()
    assert daemon.game["sides"][0]["score"] == 11
    with page.expect_response("**/api/commands"):
        undo.click()
    assert (daemon.game["sides"][0]["score"], keys[0] == keys[1] != keys[2]) == (1, True)


@pytest.mark.parametrize("repeat", [None, {"ok": True}])
@pytest.mark.parametrize(("tab", "what", "kind"), [("Words", "list", "lists"), ("Class", "class", "classes")])
def test_what_is_imported_is_stored_once_with_no_warning(daemon, page, tab, what, kind, repeat):
    go_to(page, tab)
    page.get_by_label("Or paste it here").fill("Rose\nLily")
    click(page, "Preview pasted list")
    page.get_by_label("Name of the").fill("Flowers")
    lose_first_reply(daemon, page, f"/api/{kind}", repeat)
    click(page, f"Store this {what}")
    expect(page.get_by_label("Name of the")).to_have_count(0)
    expect(page.locator("#tab")).to_contain_text("Flowers")
    expect(page.locator("#toast.bad")).to_have_count(0)
    assert [one["name"] for one in daemon.api(f"GET /api/{kind}")[kind]].count("Flowers") == 1


def test_a_deletion_whose_reply_is_lost_is_not_reported_as_a_failure(daemon, page):
    kept = daemon.api("POST /api/lists", {"name": "Cats", "words": ["cat"]})
    go_to(page, "Words")
    lose_first_reply(daemon, page, path := f"/api/lists/{kept['id']}")
    with page.expect_response(f"**{path}") as reply:
        click(page, "Delete Cats")
    assert reply.value.ok


def test_the_page_tries_for_as_long_as_a_restart_takes_and_then_says_that_it_does_not_know(daemon, page):
    daemon.api("POST /api/game", {"game": "buzzer", "players": ["Ann", "Bo"], "judge": "host"})
    keys = []
    page.route("**/api/commands", lambda route: (keys.append(route.request.headers["idempotency-key"]), route.abort()))
    click(page, "Pause")
    expect(page.locator("#toast")).to_contain_text("Still trying")
    page.clock.fast_forward(60_000)
    tries = len(keys)
    wait_for(page, lambda: len(keys) > tries)
    page.clock.fast_forward(30_000)
    expect(page.locator("#toast")).to_contain_text("may or may not have been made")
    assert len(set(keys)) == 1
    click(page, "Pause")
    wait_for(page, lambda: len(set(keys)) == 2)
