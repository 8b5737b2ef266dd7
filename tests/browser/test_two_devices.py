"""Two admin pages at once, and damage: each page shows what is true."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to
from tests.support.classes import add_class
from tests.support.daemon import AT_ONCE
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


def test_a_screen_name_outlasts_another_devices_save_and_a_clash_of_renames_is_told(daemon, devices, inspect):
    daemon.api("POST /api/classes", {"name": "4B", "pupils": [{"name": "Tomasz Nowak"}]})
    laptop, phone = devices("Class")

    def edit(page, name):
        page.get_by_role("button", name="Edit Tomasz").click()
        page.get_by_label("Name", exact=True).fill(name)

    def stored():
        return [daemon.api("GET /api/classes")["classes"][0]["pupils"][0][field] for field in ("name", "first")]

    for page in (laptop, phone):
        page.get_by_text("Pupils and absences").click()
    edit(phone, "Tomasz Novak")
    edit(laptop, "Tomasz Nowak")
    laptop.get_by_label("First name").fill("Tom")
    click(laptop, "Save")
    expect(laptop.get_by_text("as “Tom”")).to_be_visible()
    edit(laptop, "Tomasz Nowak-Lee")
    click(phone, "Save")
    expect(phone.get_by_label("First name")).to_have_count(0)
    assert stored() == ["Tomasz Novak", "Tom"]
    expect(laptop.get_by_role("button", name="Delete Tomasz Novak")).to_be_visible()
    click(laptop, "Save")
    expect(laptop.locator("#toast")).to_contain_text(
        "changed this pupil's name to “Tomasz Novak” meanwhile. Save again"
    )
    inspect(laptop, "admin-rename-clash")
    assert stored() == ["Tomasz Novak", "Tom"]
    click(laptop, "Save")
    expect(phone.get_by_role("button", name="Edit Tomasz Nowak-Lee")).to_be_visible()
    assert stored() == ["Tomasz Nowak-Lee", "Tom"]


@pytest.mark.parametrize("tab", ["Class", "Words", "Buttons"])
def test_a_rename_does_not_overwrite_a_newer_one_in_silence(daemon, visit, tab):
    whole = daemon.api("POST /api/classes", {"name": "4B", "pupils": PUPILS})
    words = daemon.api("POST /api/lists", {"name": "Cats", "words": ["cat"]})
    route, openers, label = {
        "Class": (f"PATCH /api/classes/{whole['id']}", ["[aria-label='Edit 4B']"], "Name"),
        "Words": (f"PATCH /api/lists/{words['id']}", ["text=Cats", "summary:text('Rename')"], "New name"),
        "Buttons": ("PUT /api/settings/names/0", [], "Button 1"),
    }[tab]
    go_to(page := visit(daemon, "/admin", "phone"), tab)
    for opener in openers:
        page.locator(opener).click()
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill("Mine")
    daemon.api(route, {"name": "Theirs"})
    field.press("Enter")
    expect(page.locator("#toast")).to_contain_text("to “Theirs” meanwhile")
    expect(field).to_have_value("Mine")


def test_the_class_tab_says_which_numbered_pupil_is_which(daemon, visit, inspect):
    add_class(daemon, ["Sam Lee", "Sam Lea", "Sam Park", "Bo Diaz"])
    go_to(page := visit(daemon, "/admin", "phone"), "Class")
    expect(page.get_by_text("On the screen, Sam 1 is Sam Lee and Sam 2 is Sam Lea.")).to_be_visible()
    page.get_by_text("Pupils and absences").click()
    expect(page.locator(".pupil small")).to_have_text([f"as “Sam {end}”" for end in ("1", "2", "P.")])
    inspect(page, "admin-namesakes", "tv", "panel", "phone", "sideways")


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
