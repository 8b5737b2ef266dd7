"""Two admin pages at once, replies that are lost, and damage: each page shows what is true."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to
from tests.support.daemon import AS_HOST, AT_ONCE
from tests.support.table import number

PUPILS = [{"name": name, "team": team} for name, team in {"Ann": "Kings", "Bo": "Royals", "Cy": "Kings"}.items()]


@pytest.fixture
def devices(daemon, visit):
    def open_both(tab):
        pages = [visit(daemon, "/admin", size) for size in ("panel", "phone")]
        for page in pages:
            go_to(page, tab)
        return pages

    return open_both


def test_each_device_sees_the_others_edits_to_a_class_and_undoes_none(daemon, devices):
    daemon.api("POST /api/classes", {"name": "4B", "pupils": PUPILS})
    laptop, phone = devices("Class")
    for page in (laptop, phone):
        page.get_by_text("Pupils and absences").click()
    phone.get_by_label("A new pupil").fill("Half typ")
    laptop.get_by_label("A new pupil").fill("Di")
    click(laptop, "Add")
    phone.get_by_label("Bo is absent").check()
    for page in (laptop, phone):
        expect(page.get_by_text("3 pupils here, 1 absent")).to_be_visible()
    expect(phone.get_by_label("A new pupil")).to_have_value("Half typ")


def test_each_device_changes_only_the_name_that_was_typed_on_it(daemon, devices):
    laptop, phone = devices("Buttons")
    for page, button, name in ((laptop, 1, "Ann"), (phone, 1, "Annie"), (laptop, 2, "Bo")):
        page.get_by_role("textbox", name=f"Button {button}", exact=True).fill(name)
        click(page, "Save names")
        for either in (laptop, phone):
            expect(either.get_by_role("button", name=f"{button}. {name}", exact=True)).to_be_visible()
    assert daemon.api("GET /api/settings")["names"][:2] == ["Annie", "Bo"]


def test_a_list_whose_reply_was_lost_is_stored_once_when_the_teacher_tries_again(daemon, devices):
    laptop, phone = devices("Words")
    laptop.get_by_label("Or paste it here").fill("rose\nlily")
    click(laptop, "Preview pasted list")
    laptop.get_by_label("Name of the").fill("Flowers")

    lost = []

    def lose_the_reply(route):
        if route.request.method == "GET" or lost:
            route.continue_()
            return
        lost.append(route.request)
        key = {"Idempotency-Key": route.request.headers["idempotency-key"]}
        daemon.request("POST /api/lists", route.request.post_data.encode(), {**key, **AS_HOST})
        route.abort()

    laptop.route("**/api/lists", lose_the_reply)
    click(laptop, "Store this list")
    expect(laptop.locator("#toast")).to_have_text("The box cannot be reached.")
    expect(phone.get_by_role("cell", name="Flowers", exact=True)).to_be_visible()
    click(laptop, "Store this list")
    expect(laptop.get_by_label("Name of the")).to_have_count(0)
    assert [one["name"] for one in daemon.api("GET /api/lists")["lists"]].count("Flowers") == 1


def test_give_names_its_card_and_stays_with_it_while_play_goes_on(daemon, visit, inspect):
    page = visit(daemon, "/admin", "phone")
    setup = {"players": ["Ann", "Bo", "Cy"], "judge": "host", "clocks": {**AT_ONCE, "race": 120_000}}
    daemon.api("POST /api/game", {**setup, "deck": [number(n) for n in (11, 22, 33, 44)]})

    def wins(seat):
        daemon.until("race"), daemon.press(seat), daemon.until("answer"), daemon.do("right")

    wins(0)
    chosen = page.get_by_label("Card to give").locator("option:checked")
    expect(chosen).to_have_text("22 (in play)")
    page.get_by_label("Give it to").select_option(label="Cy")
    wins(1)
    expect(chosen).to_have_text("22 (last card, Bo has it)")
    inspect(page, "admin-give")
    click(page, "Give")
    expect(page.locator("#toast")).to_have_text("22 goes to Cy.")
    assert [player["score"] for player in daemon.game["players"]] == [1, 0, 1]


def test_damage_is_named_until_it_is_dismissed_and_a_restore_is_taken_back(make_daemon, visit, inspect, tmp_path):
    daemon = make_daemon()
    (tmp_path / "empty.db").write_bytes(daemon.api("GET /api/backup"))
    for name in ("4B", "5C"):
        daemon.api("POST /api/classes", {"name": name, "pupils": [{"name": f"Pupil of {name}"}]})
    daemon.process.terminate()
    daemon.process.wait(20)
    stored = daemon.data / "panicbox.db"
    stored.write_bytes(stored.read_bytes().replace(b"Pupil of 4B", b"Pupil of 4X"))
    page = visit(daemon := make_daemon(), "/admin", "phone")
    expect(page.locator("#faults")).to_contain_text('The class "4B" was damaged')
    go_to(page, "History")
    inspect(page, "admin-damage")
    click(page, "Dismiss")
    expect(page.locator("#faults")).to_be_empty()
    page.get_by_label("Restore a backup").set_input_files(tmp_path / "empty.db")
    click(page, "Take back the restore")
    expect(page.locator("#toast")).to_contain_text("as it was before")
    assert [one["name"] for one in daemon.api("GET /api/classes")["classes"]] == ["4B", "5C"]
