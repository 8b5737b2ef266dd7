"""The first-run check on a television, and the host's way back to it."""

from playwright.sync_api import expect

from appliance.system.passcode import forget_owner
from tests.browser.pages import click, go_to


def hold(tv, phone=None):
    expect(tv.locator(".go-on")).to_contain_text("Hold")
    before = tv.locator(".checkup").inner_text()
    if phone:
        phone.locator("main").hover()
        phone.mouse.down()
    else:
        tv.keyboard.down("1")
    tv.wait_for_function("(text) => document.querySelector('.checkup')?.innerText !== text", arg=before)
    if phone:
        phone.mouse.up()
    else:
        tv.keyboard.up("1")


def scan(visit, daemon, tv, name="Ann"):
    phone = visit(daemon, f"/play#{tv.locator('.joining b').inner_text()}", "phone")
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name="Play").tap()
    return phone


def test_a_new_owner_is_led_to_the_pin_and_can_check_again(tmp_path, make_daemon, visit, inspect):
    forget_owner(tmp_path / "data")
    daemon = make_daemon()
    tv = visit(daemon, "/?kiosk")
    expect(tv.get_by_role("heading", name="Hello! Slap a button.")).to_be_visible()
    for key in "123y":
        tv.keyboard.press(key, delay=40)
    expect(tv.get_by_role("heading", name="3 penguins")).to_be_visible()
    inspect(tv, "checkup-buttons", "tv", "panel")
    hold(tv)
    expect(tv.get_by_role("heading", name="Can you hear")).to_be_visible()
    hold(tv)
    phone = scan(visit, daemon, tv)
    expect(tv.get_by_role("heading", name="Hello, Ann!")).to_be_visible()
    expect(phone.locator("main")).to_have_text("Hello! Look at the big screen")
    hold(tv)
    expect(tv.locator(".pin")).to_have_text("??????")
    hold(tv)
    expect(tv.locator(".pin")).to_have_text(daemon.pin)
    inspect(tv, "checkup-pin", "tv", "panel")
    assert daemon.pin not in phone.content()

    admin = visit(daemon, "/admin", "phone")
    expect(tv.locator(".checkup")).to_have_count(0)
    go_to(admin, "Box")
    click(admin, "Run the check")
    expect(tv.locator(".trail li")).to_have_text(["Buttons", "Sound", "Phones"])
    with admin.expect_download() as download:
        admin.get_by_role("link", name="Download a report").click()
    assert "Button 3: presses 1" in download.value.path().read_text()
    inspect(admin, "checkup-admin")
    click(admin, "Stop the check")
    expect(tv.locator(".checkup")).to_have_count(0)


def test_a_check_that_a_phone_led_asks_for_a_keyboard_to_show_the_pin(tmp_path, make_daemon, visit, inspect):
    forget_owner(tmp_path / "data")
    daemon = make_daemon()
    tv = visit(daemon, "/?kiosk")
    owner, guest = scan(visit, daemon, tv), scan(visit, daemon, tv, "Bo")
    inspect(tv, "checkup-phones-only", "tv", "panel")
    for _ in range(3):
        hold(tv, owner)
    for phone in (owner, guest):
        expect(phone.locator("main")).to_contain_text("Only a press on the box shows its PIN")
    expect(tv.get_by_text("Plug a USB keyboard into the box")).to_be_visible()
    expect(tv.locator(".go-on")).to_contain_text("Hold 1 on the box’s keyboard")
    inspect(owner, "checkup-phone-offer", "phone", "sideways")
    inspect(tv, "checkup-no-buttons", "tv", "panel")
    tv.keyboard.down("1")
    expect(tv.locator(".pin")).to_have_text(daemon.pin)
