"""A laptop on a projector shows a lesson only once the teacher has typed its number."""

import re

from playwright.sync_api import expect

from tests.browser.pages import click, go_to

AFAR = {"X-Forwarded-For": "192.0.2.7"}


def test_a_laptop_shows_names_from_when_it_is_paired_until_it_is_forgotten(daemon, visit, inspect):
    pupils = [{"name": "Isla Fenwick", "team": "Red"}, {"name": "Omar Radley", "team": "Blue"}]
    class_id = daemon.api("POST /api/classes", {"name": "4B", "pupils": pupils})["id"]
    host = visit(daemon, "/admin", "phone")
    daemon.api("POST /api/game", {"preset": "classroom", "class_id": class_id})
    laptop = visit(daemon, "/", "tv", extra_http_headers=AFAR)
    sheet, number = laptop.locator(".sheet"), re.compile(r"\d{3} ?\d{3}")
    expect(sheet).to_contain_text(number)
    assert "Isla" not in laptop.content()
    inspect(laptop, "screen-to-pair", "tv", "panel")

    host.get_by_label("Screen’s number").fill(number.search(sheet.inner_text())[0])
    click(host, "Show names there")
    expect(laptop.locator("body")).to_contain_text("Isla")
    laptop.reload()
    expect(laptop.locator("body")).to_contain_text("Isla")

    go_to(host, "Buttons")
    click(host, "Forget other screens")
    expect(sheet).to_contain_text(number)
    assert "Isla" not in laptop.content()
