"""Hosting from another device, over HTTPS, with and without a WebSocket."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to, painted, phase
from tests.support.daemon import AT_ONCE, eventually
from tests.support.table import number

AFAR = {"X-Forwarded-For": "192.0.2.7"}
NO_SOCKET = {
    how: f"window.WebSocket = class {{ constructor() {{ {then} }} send() {{}} close() {{}} }}"
    for how, then in {
        "fails": "setTimeout(() => this.onclose?.({ reason: '' }))",
        "hangs": "",
        "opens and is silent": "setTimeout(() => this.onopen?.())",
        "is forbidden": "throw new DOMException('', 'SecurityError')",
    }.items()
}


@pytest.fixture
def box(make_daemon):
    return make_daemon("--https-port", 0)


@pytest.fixture
def host(box, visit):
    """Follows the plain page's link, and logs in."""

    def log_in(script="", **options):
        page = visit(box, "/healthz", "phone", ignore_https_errors=True, extra_http_headers=AFAR, **options)
        page.context.add_init_script(script)
        page.goto(f"http://panicbox.local:{box.port}/admin")
        page.get_by_role("link", name="Open the host’s page").click()
        page.get_by_label("PIN").fill(box.pin)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="New game")).to_be_visible()
        return page

    return log_in


def test_the_plain_page_leads_to_a_warning_that_can_be_passed(box, visit, inspect):
    page = visit(box, "/healthz", "phone", extra_http_headers=AFAR)
    page.goto(f"http://panicbox.local:{box.port}/admin")
    inspect(page, "to-https", "phone", "sideways", "panel", "tv")
    page.get_by_role("link", name="Open the host’s page").click()
    expect(page.locator("#error-code")).to_have_text(re.compile("ERR_CERT_AUTHORITY_INVALID"))
    page.locator("#details-button").click()
    page.locator("#proceed-link").click()
    expect(page.get_by_label("PIN")).to_be_visible()


def test_the_login_stays_off_plain_http_and_players_stay_off_https(box, host):
    page, streams = host(), []
    page.on("request", lambda request: request.url.endswith("/live") and streams.append(request))
    page.reload()
    go_to(page, "Buttons")
    expect(page.get_by_text(f"http://127.0.0.1:{box.port}/play")).to_be_visible()
    expect(page.locator("img.qr")).to_have_attribute("src", re.compile(rf"text=http%3A%2F%2F127.0.0.1%3A{box.port}"))
    assert streams == []  # the socket works here
    plain = page.goto(f"http://panicbox.local:{box.port}/admin")
    assert "cookie" not in plain.request.all_headers()
    expect(page.get_by_role("link", name="Open the host’s page")).to_be_visible()


@pytest.mark.parametrize("how", NO_SOCKET)
def test_the_hosts_keys_reach_the_box_when_the_socket(box, host, how):
    page = host(NO_SOCKET[how])
    go_to(page, "Buttons")
    page.get_by_role("button", name=re.compile("^1")).first.tap()
    eventually(lambda: box.api("GET /api/state")["lobby"]["seats"][0]["seated"])


def test_a_whole_game_a_restart_and_logging_out_need_no_socket(box, host, make_daemon):
    page = host(NO_SOCKET["hangs"])
    (screen := page.context.new_page()).goto(page.url.replace("/admin", "/"))
    setup = {"players": ["Ann", "Bo"], "deck": [number(), number(3)], "judge": "host", "clocks": AT_ONCE}
    box.api("POST /api/game", setup)

    def bo_wins_a_card(box):
        phase(screen, "race")
        painted(screen)
        box.press(1)
        page.get_by_role("button", name="Right").click()

    bo_wins_a_card(box)
    eventually(lambda: box.game["players"][1]["score"] == 1)
    click(page, "Pause")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    box.kill()
    expect(page.locator("#faults")).not_to_be_empty()
    box = make_daemon("--https-port", box.https.port, port=box.port)
    expect(page.locator("#faults")).to_be_empty()
    click(page, "Resume")
    bo_wins_a_card(box)
    assert [player["score"] for player in box.until("over")["players"]] == [0, 2]
    phase(screen, "over")

    (other_tab := page.context.new_page()).goto(page.url)
    click(other_tab, "Back to the lobby")
    go_to(page, "Box")
    click(page, "Log out")
    expect(page.get_by_label("PIN")).to_be_visible()
    box.press(0)
    expect(other_tab.get_by_label("PIN")).to_be_visible()
