import re

from playwright.sync_api import expect

from tests.browser.pages import click, go_to, tab_to, upload
from tests.support.daemon import AT_ONCE, eventually
from tests.support.sheets import as_xlsx
from tests.support.table import number, word

FIRST = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kai", "Lea", "Mo", "Ned", "Ola", "Pia"]
CLASS = [
    ["Class 4B"],
    [],
    ["ID", "Surname", "Forename"],
    *([900 + n, "Lee" if n < 16 else "Park", FIRST[n % 16]] for n in range(32)),
]


def test_a_teacher_gets_from_files_to_a_game_to_a_report(daemon, visit, inspect):
    page = visit(daemon, "/admin", "phone")
    go_to(page, "Words")
    page.get_by_label("Or paste it here").fill("1. planet\n2. Comet\n3. black hole\n4. star")
    click(page, "Preview pasted list")
    page.get_by_label("Name of the list").fill("Space")
    inspect(page, "admin-words")
    click(page, "Store this list")
    expect(page.get_by_role("cell", name="Space", exact=True)).to_be_visible()

    go_to(page, "Class")
    upload(page, "Class list file", "4B.pdf", b"%PDF-1.4")
    expect(page.locator("#toast")).to_contain_text("This is a PDF")
    upload(page, "Class list file", "4B.xlsx", as_xlsx(CLASS))
    expect(page.get_by_text("Preview: 32 pupils")).to_be_visible()
    click(page, "Store this class")
    page.get_by_text("Pupils and absences").click()
    page.get_by_label("Ann Park is absent").check()
    expect(page.get_by_text("31 pupils here, 1 absent")).to_be_visible()
    click(page, "Split into 4 teams")
    expect(page.locator(".teams li")).to_have_count(4)
    page.get_by_text("Pupils and absences").click()
    page.get_by_label("Words on the cards").select_option(label="Space (4)")
    page.get_by_text("More settings").click()
    for label, value in {
        "Mix: Slap": 0,
        "Shortest wait": 0,
        "Longest wait": 0,
        "False start": 0,
        "Result stays": 0,
    }.items():
        page.get_by_label(label).fill(str(value))
    page.get_by_text("More settings").click()
    click(page, "Start the lesson")
    expect(page.get_by_text("Only 3 words suit the cards")).to_be_visible()
    inspect(page, "admin-class")
    click(page, "Start anyway")

    for key in ("PageUp", "PageDown", "ArrowRight"):
        game = daemon.until("race")
        daemon.press(next(seat for seat, player in enumerate(game["players"]) if player["state"] == "playing"))
        expect(page.get_by_role("button", name="Right")).to_be_enabled()
        expect(page.get_by_text("Such as:")).to_be_visible()
        if key == "PageDown":
            inspect(page, "admin-hosting")
        page.keyboard.press(key)
        expect(page.get_by_role("button", name="Right")).to_be_disabled()
    click(page, "Put aside")
    go_to(page, "Class")
    click(page, "Take up again")
    click(page, "End")
    page.get_by_role("link", name="Report").click()
    expect(page.get_by_text("Ann Park")).to_be_visible()
    inspect(page, "report", "phone", "tv")
    assert page.pdf().startswith(b"%PDF")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert "Ann Lee" in download.value.path().read_text("utf-8-sig")


def test_a_game_is_started_and_hosted_by_keyboard_alone(daemon, visit, inspect):
    page = visit(daemon, "/admin", "panel")
    inspect(page, "admin-new", "phone", "tv")
    tab_to(page, "Add a player")
    page.keyboard.type("<b>Cy</b>")
    tab_to(page, "Start game")
    expect(page.get_by_role("cell", name="<b>Cy</b>")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    tab_to(page, "Pause")
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Pause")).to_be_focused()
    tab_to(page, "Skip")
    assert eventually(lambda: daemon.game["played"]) == 1


def test_history_buttons_and_the_box(daemon, visit, inspect):
    page = visit(daemon, "/admin", "phone")
    daemon.api(
        "POST /api/game", {"players": ["Ann", "Bo"], "deck": [number(2), word()], "judge": "host", "clocks": AT_ONCE}
    )
    daemon.until("race")
    daemon.press(1)
    daemon.press(0)
    expect(page.locator(".finish")).to_contain_text(re.compile(r"\+[\d,.]+ (µs|ms|s)"))
    page.get_by_label("What they said").fill("texas")
    click(page, "Check")
    expect(page.get_by_text("The box says no: that is a name")).to_be_visible()
    page.get_by_label("What they said").fill("tiger")
    click(page, "Check")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    click(page, "End")
    click(page, "Back to the lobby")

    go_to(page, "History")
    click(page, "Cards")
    page.get_by_text("1. 2: Bo tiger").click()
    inspect(page, "admin-history")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    click(page, "Delete everything")
    expect(page.get_by_text("No games yet")).to_be_visible()
    upload(page, "Restore a backup", "backup.db", download.value.path().read_bytes())
    expect(page.get_by_text("★ Bo 1")).to_be_visible()

    go_to(page, "Buttons")
    page.get_by_role("button", name="3. Flip").click(delay=60)
    expect(page.get_by_role("checkbox", name="Flip")).to_be_checked()
    inspect(page, "admin-buttons")
    click(page, "Start the wizard")
    expect(page.get_by_text("Slap the button for seat 1")).to_be_visible()
    click(page, "Cancel")

    go_to(page, "Box")
    click(page, "Try it")
    expect(page.get_by_text("panicbox fetch-model").first).to_be_visible()
    inspect(page, "admin-box")
    click(page, "Log out")
    page.get_by_label("PIN").fill("1")
    click(page, "Log in")
    expect(page.get_by_text("That is not the PIN")).to_be_visible()
    inspect(page, "login")
