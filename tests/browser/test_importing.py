from playwright.sync_api import expect

from tests.browser.pages import click, go_to
from tests.support.sheets import as_docx, as_xlsx

MARKBOOK = """Class 4B, autumn term
Student,ID,Password,Role,Spelling 1
Points Possible,,,,10
Fenwick Isla,4101,Otter11,student,9
Radley Omar,4102,Otter12,student,7
Okoro Grace,4103,Otter13,student,8
Moss Helen,9001,Otter14,teacher,
Class average,,,,8
"""


def upload(page, label, name, content):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def taken(page):
    return page.locator(".file .result b")


def test_the_preview_shows_what_was_left_and_each_choice_is_one_tap(daemon, visit, inspect):
    page = visit(daemon, "/admin", "phone")
    go_to(page, "Class")
    upload(page, "Class list file", "4B.csv", MARKBOOK.encode())
    expect(taken(page)).to_have_text(["Isla Fenwick", "Omar Radley", "Grace Okoro"])
    expect(page.get_by_text('Left: its role is "teacher"')).to_be_visible()
    expect(page.locator(".file")).not_to_contain_text("Otter")
    inspect(page, "import-class", "phone", "tv")
    page.get_by_label("Name of the class").fill("Willow")

    page.get_by_label("Column 3").select_option("team")
    expect(page.locator("#toast")).to_contain_text("holds passwords")
    expect(page.get_by_label("Column 3")).to_have_value("skip")
    page.get_by_label("Name order").select_option("first-last")
    expect(taken(page).first).to_have_text("Fenwick Isla")
    page.get_by_label("Name order").select_option("last-first")
    page.get_by_label("First row").select_option("5")
    page.get_by_label("Take row 7").check()
    page.get_by_label("Take row 6").uncheck()
    expect(taken(page)).to_have_text(["Omar Radley", "Helen Moss"])
    page.get_by_label("Name of the class").press("Enter")
    expect(page.get_by_text("Willow is stored")).to_be_visible()
    [stored] = daemon.api("GET /api/classes")["classes"]
    assert [pupil["name"] for pupil in stored["pupils"]] == ["Omar Radley", "Helen Moss"]


def test_the_box_asks_and_the_teacher_can_change_the_encoding_and_the_sheet(daemon, visit, inspect):
    page = visit(daemon, "/admin", "phone")
    go_to(page, "Class")
    upload(page, "Class list file", "odd.csv", "Taylor,Morgan\nJordan,Zoë,\n".encode("mac-roman"))
    page.get_by_label("Encoding").select_option("mac-roman")
    expect(page.get_by_role("cell", name="Zoë", exact=True)).to_be_visible()

    upload(page, "Class list file", "odd.xlsx", as_xlsx([["Taylor", "Morgan"], ["Jordan", "Riley"]], [["Ann Lee"]]))
    expect(page.get_by_role("heading", name="The box is not sure")).to_be_focused()
    expect(page.get_by_role("button", name="Store this class")).to_be_hidden()
    inspect(page, "import-question", "phone")
    page.get_by_role("button", name="Morgan Taylor").click()
    expect(taken(page).first).to_have_text("Morgan Taylor")
    page.get_by_label("Column 1").select_option("first")
    expect(taken(page).first).to_have_text("Taylor Morgan")
    go_to(page, "Words")
    go_to(page, "Class")
    page.get_by_label("Column 1").select_option("skip")
    expect(page.get_by_role("heading", name="Say below which column")).to_be_visible()
    page.get_by_label("Sheet").select_option("Sheet2")
    expect(taken(page)).to_have_text(["Ann Lee"])
    expect(page.get_by_label("Sheet")).to_have_value("Sheet2")


def test_a_word_document_of_pairs_becomes_a_list_with_clues(daemon, visit, inspect):
    page = visit(daemon, "/admin", "phone")
    go_to(page, "Words")
    pairs = [["big", "large"], ["sad", "unhappy"], ["fast", "quick"], ["big", "large"]]
    upload(page, "Word list file", "Pairs.docx", as_docx(("Pairs", "Title"), pairs))
    expect(page.get_by_role("heading", name="The box is not sure")).to_be_visible()
    inspect(page, "import-words-question", "phone", "tv", "panel", "sideways")
    expect(page.locator(".reading").first.locator(".given")).to_have_text(["big large", "sad unhappy", "fast quick"])
    page.locator(".reading").first.click()
    expect(page.get_by_text("Preview: 3 words, 3 clues, 1 skipped")).to_be_visible()
    expect(page.locator(".file .beside")).to_have_text(["large", "unhappy", "quick"])
    inspect(page, "import-words", "phone", "tv")
    page.get_by_label("Column 1").select_option("clue")
    expect(taken(page)).to_have_text(["large", "unhappy", "quick"])
    click(page, "Store this list")
    expect(page.get_by_role("button", name="Pairs", exact=True)).to_be_visible()
    assert [one["clues"] for one in daemon.api("GET /api/lists")["lists"] if one["name"] == "Pairs"] == [3]


def test_a_second_column_of_names_is_taken_too_and_the_paste_box_forgets_them(daemon, visit):
    page = visit(daemon, "/admin", "phone")
    go_to(page, "Class")
    page.get_by_label("Or paste it here").fill("Ann Lee,Cy Roe\nBo Diaz,Eva Moss")
    click(page, "Preview pasted list")
    page.get_by_role("button", name="Take 2 pupils").first.click()
    expect(taken(page)).to_have_text(["Ann Lee", "Bo Diaz"])
    page.get_by_label("Column 2").select_option("name")
    expect(taken(page)).to_have_text(["Ann Lee, Cy Roe", "Bo Diaz, Eva Moss"])
    click(page, "Discard")
    expect(page.get_by_label("Or paste it here")).to_have_value("")
