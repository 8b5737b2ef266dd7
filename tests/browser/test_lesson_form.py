"""The Class tab and its Lesson form, as a teacher with no manual meets them."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to, tab_to
from tests.support.classes import NAMES, add_class, at, begin, shown
from tests.support.daemon import eventually

CLUES = {"glacier": "a slow river of ice", "ice cream": "a cold pudding", "der Fuß": "the foot"}
LONG = "Maximiliana Featherstonehaugh-Cholmondeley"


@pytest.fixture
def class_tab(daemon, visit):
    def open_tab(size="phone"):
        page = visit(daemon, "/admin", size)
        go_to(page, "Class")
        return page

    return open_tab


def add_list(daemon):
    return daemon.api("POST /api/lists", {"name": "Cold", "words": list(CLUES), "clues": CLUES})["id"]


def choose(page, title):
    page.get_by_role("radio", name=title).check()


def started(daemon, page, button="Start the lesson"):
    """The settings of the game that this click starts."""
    click(page, button)
    expect(page.get_by_role("heading", name="Now playing")).to_be_visible()
    return daemon.api(f"GET /api/games/{daemon.api('GET /api/games')['on_table']}/scenario")


def test_a_lesson_with_clues_is_repeated_in_two_taps_on_another_device(daemon, visit, class_tab, inspect):
    add_class(daemon, title="3A"), add_class(daemon, teams=[None]), add_list(daemon)
    page = class_tab()
    page.get_by_label("Which class").select_option(label="4B")
    choose(page, "Everyone, alone"), choose(page, "Clues")
    page.get_by_label("List with clues").select_option(label="Cold (3)")
    page.get_by_label("The card shows").select_option("both")
    page.get_by_label("How many of the cards").select_option("half")
    page.get_by_label("Accents must be right").check()
    page.get_by_label("Seconds for each card").fill("45")
    inspect(page, "lesson-clues", "phone", "tv")
    click(page, "Start the lesson")
    expect(page.get_by_role("alert").last).to_contain_text("too few clues: 3 for 10 cards")
    started(daemon, page, "Start anyway")
    first = daemon.api("GET /api/classes")["classes"][1]["last_lesson"]
    wanted = {"variant": "everyone", "judge": "typed", "in_teams": False, "clue_way": "both", "accents": True}
    assert wanted.items() <= first["settings"].items()
    assert (first["settings"]["mix"]["clue"], first["settings"]["clocks"]["race"]) == (100, 45_000)
    daemon.api("POST /api/game/put-aside")

    other = visit(daemon, "/admin", "phone")
    inspect(other, "lesson-again")
    click(other, "4B")
    expect(other.get_by_role("button", name="Start the lesson")).to_be_in_viewport()
    started(daemon, other)
    assert daemon.api("GET /api/classes")["classes"][1]["last_lesson"] == {**first, "number": 2}


def test_a_list_that_has_gone_is_named_and_must_be_chosen_again(daemon, class_tab, inspect):
    begin(daemon, add_class(daemon), clue_list=(cold := add_list(daemon)), length=3)
    daemon.api("POST /api/game/put-aside")
    daemon.api(f"DELETE /api/lists/{cold}")
    page = class_tab()
    expect(page.get_by_text("has since been deleted")).to_be_visible()
    click(page, "Start the lesson")
    expect(page.get_by_label("List with clues")).to_be_focused()
    inspect(page, "lesson-list-gone")
    page.get_by_label("Calm mode").check()
    go_to(page, "Words"), add_list(daemon), go_to(page, "Class")
    page.get_by_label("List with clues").select_option(label="Cold (3)")
    started(daemon, page)
    assert daemon.game["calm"]


def test_letters_and_sounds_are_told_apart_and_remembered(daemon, class_tab, inspect):
    add_class(daemon)
    page = class_tab()
    for typed, sent in (("b, t", {"letters": "b, t"}), ("sh", {"sounds": "sh"}), ("-ing", {"sounds": "-ing"})):
        choose(page, "Letters")
        page.get_by_label("Letters or sounds to practise").fill(typed)
        page.get_by_label("Length in cards").fill("4")
        started(daemon, page)
        settings = shown(daemon)["last_lesson"]["settings"]
        assert {name: settings[name] for name in ("letters", "sounds") if name in settings} == sent
        click(page, "Put aside"), click(page, "4B")
        expect(page.get_by_role("button", name="Start the lesson")).to_be_visible()  # New game has the same fields
    expect(page.get_by_label("Your own sounds")).to_have_value("-ing")
    page.get_by_label("Sounds to practise").select_option(label="Two letters, one sound")
    expect(page.get_by_text("The cards ask for sh, ch")).to_be_visible()
    choose(page, "Slates")
    inspect(page, "lesson-sounds", "phone", "panel")
    started(daemon, page)
    settings = shown(daemon)["last_lesson"]["settings"]
    assert (settings["phonics"], settings["judge"], "sounds" in settings) == ("digraphs", "host", False)


def test_a_refusal_is_in_the_pages_own_words_and_goes_to_its_field(daemon, class_tab):
    whole = add_class(daemon, teams=[None])
    page = class_tab()
    toast = page.locator("#toast")
    click(page, "Start the lesson")
    expect(toast).to_have_text("Split 4B into teams first")
    daemon.api(f"POST {at(whole)}/split", {"teams": 2})
    for label, wrong, message in (
        ("Length in cards", "5000", "Length in cards: the most is 1000."),
        ("Length in cards", "0", "Length in cards: the least is 1."),
        ("Shortest wait", "9000", "Shortest wait (ms): it is longer than “Longest wait (ms)”"),
        ("Letters or sounds", "s4", "Letters or sounds to practise: “s4” is not a sound."),
    ):
        page.get_by_text("More settings").click()
        before = (field := page.get_by_label(label)).input_value()
        field.fill(wrong)
        page.get_by_text("More settings").click()
        click(page, "Start the lesson")
        expect(toast).to_contain_text(message)
        expect(field).to_be_focused()
        field.fill(before)
        page.locator("details").evaluate_all("folds => folds.forEach((fold) => { fold.open = false; })")
    go_to(page, "Box")
    page.get_by_label("Quiet hours").fill("25:00-07:00")
    click(page, "Save sound")
    expect(toast).to_have_text("Quiet hours, as in 22:00-07:00: the box cannot read that.")


def test_the_new_game_form_is_refused_in_words_too(daemon, visit):
    page = visit(daemon, "/admin", "phone")
    page.get_by_label("Plays with").last.select_option(label="Button 1")
    click(page, "Start game")
    expect(page.locator("#toast")).to_have_text("Plays with: another player has that button or phone.")
    page.get_by_label("Plays with").last.select_option(label="Button 2")
    page.get_by_text("More settings").click()
    for count in page.get_by_label("Mix: ").all():
        count.fill("0")
    click(page, "Start game")
    expect(page.locator("#toast")).to_have_text("Mix: it has no cards")


def test_a_wrong_value_that_is_folded_away_is_brought_into_view(daemon, visit):
    page = visit(daemon, "/admin", "phone")
    page.get_by_text("More settings").click()
    page.get_by_label("Cards in a tie-break").fill("-1")
    page.get_by_text("More settings").click()
    click(page, "Start game")
    expect(page.get_by_label("Cards in a tie-break")).to_be_focused()


def test_the_page_names_the_true_buttons_and_offers_no_more_teams_than_can_play(configured, visit, inspect):
    daemon = configured("[pins]\nbuttons = [2, 3, 4]")
    add_class(daemon, teams="ABCBCC")
    page = visit(daemon, "/admin", "phone")
    go_to(page, "Class")
    splits, teams = page.get_by_role("button", name="Split into"), page.locator(".teams li > :first-child")
    expect(splits).to_have_text(["2", "3"])
    choose(page, "Slates")
    expect(splits).to_have_text(["2", "3", "4", "5", "6"])
    choose(page, "Teams on buttons")
    started(daemon, page)
    page.get_by_text("Pupils and absences").click()
    page.get_by_label("Ann Lee is absent").check()
    expect(teams).to_have_text(["Button 2: B (2)", "Button 3: C (3)"])
    page.get_by_label("Cy Park’s team").select_option("B")
    page.get_by_label("A new pupil").fill("Gus Orr")
    click(page, "Add")
    expect(teams).to_have_text(["Button 2: B (3)", "Button 3: C (3)"])
    expect(page.get_by_label("Who is up for C")).to_contain_text("Gus")
    inspect(page, "lesson-on", "phone", "tv")
    click(page, "Split into 2 teams")
    expect(teams).to_have_text(["Button 1: Emperors (3)", "Button 2: Rockhoppers (3)"])
    go_to(page, "Class")
    expect(page.get_by_text("This class’s lesson is on.")).to_be_visible()
    inspect(page, "lesson-on-class")


def test_a_long_name_is_not_broken_and_leaves_the_teams_readable(daemon, class_tab, inspect):
    add_class(daemon, [*NAMES, LONG, "Aleksandra Przybyszewska", "W" * 80], teams=["Rockhoppers", "Kings"])
    page = class_tab()
    page.get_by_text("Pupils and absences").click()
    page.get_by_label("Bo Diaz is absent").check()
    lines_of = """(span, word) => {
        const range = new Range(), start = span.textContent.indexOf(word);
        range.setStart(span.firstChild, start), range.setEnd(span.firstChild, start + word.length);
        return range.getClientRects().length;
    }"""
    for word in ("Featherstonehaugh", "Przybyszewska"):
        assert page.locator(".pupil > span", has_text=word).evaluate(lines_of, word) == 1
    assert page.get_by_label(f"{LONG}’s team").bounding_box()["width"] > 110
    inspect(page, "class-pupils", "phone", "panel")


def test_a_class_and_a_pupil_are_renamed_and_a_lesson_started_by_keyboard_alone(daemon, class_tab, inspect):
    add_class(daemon, NAMES[:3])
    page = class_tab("panel")
    expect(page.get_by_role("button", name="Start the lesson")).to_be_visible()
    tab_to(page, "✎")
    page.keyboard.press("Control+a"), page.keyboard.type("<i>5B"), page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Edit <i>5B")).to_be_focused()
    tab_to(page, "Pupils and absences"), tab_to(page, "✎")
    inspect(page, "class-rename", "phone")
    page.keyboard.press("Control+a"), page.keyboard.type("Annie Lee"), page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Edit Annie Lee")).to_be_focused()
    page.get_by_role("radio", name="Teams on buttons").focus()
    page.keyboard.press("ArrowDown")
    tab_to(page, "Start the lesson")
    game = eventually(lambda: daemon.game)
    assert (game["variant"], game["players"][0]["name"], shown(daemon)["name"]) == ("everyone", "Annie", "<i>5B")


def test_a_pupil_is_deleted_from_the_list(daemon, class_tab):
    add_class(daemon)
    page = class_tab()
    page.get_by_text("Pupils and absences").click()
    click(page, "Edit Bo Diaz"), click(page, "Delete Bo Diaz")
    expect(page.get_by_text("5 pupils here, 0 absent")).to_be_visible()


def test_the_new_game_form_has_clues_and_keeps_them_for_the_lobby(daemon, visit, inspect):
    cold = add_list(daemon)
    page = visit(daemon, "/admin", "phone")
    choose(page, "Clues")
    page.get_by_label("List with clues").select_option(label="Cold (3)")
    page.get_by_label("Length in cards").fill("3")
    click(page, "Keep settings for the lobby")
    expect(page.locator("#toast")).to_contain_text("The lobby will use these settings")
    assert daemon.api("GET /api/settings")["game"].get("family", True)
    page.reload()
    expect(page.get_by_label("List with clues")).to_have_value(str(cold))
    inspect(page, "new-game-clues", "phone", "tv")
    assert {card["kind"] for card in started(daemon, page, "Start game")["deck"]} == {"clue"}


def test_a_buzzer_lesson_is_remembered_too(daemon, class_tab):
    begin(daemon, add_class(daemon), game="buzzer", points=10, clocks={"answer": 8000})
    daemon.api("POST /api/game/put-aside")
    setup = started(daemon, class_tab())
    assert (setup["game"], setup["points"], setup["clocks"]["answer"]) == ("buzzer", 10, 8000)


def test_keys_one_and_two_work_the_wizard_and_saving_is_confirmed(daemon, visit):
    screen, page = visit(daemon, "/", "panel"), visit(daemon, "/admin", "phone")
    go_to(page, "Buttons")
    click(page, "Start the wizard")
    for key in "12":
        expect(screen.get_by_text(f"Slap the button for seat {key}")).to_be_visible()
        screen.keyboard.press(key, delay=50)
    expect(page.get_by_text("Found on GPIO 2, 3.")).to_be_visible()
    click(page, "No more seats"), click(page, "Not fitted")
    expect(screen.get_by_text("Wrong")).to_be_visible()
    click(page, "Not fitted"), click(page, "Save the wiring")
    expect(page.locator("#toast")).to_have_text("The wiring is saved.")


def test_everyone_is_started_with_the_phones_in_the_room_or_with_slates(daemon, visit, join, inspect):
    page = visit(daemon, "/admin", "phone")
    page.get_by_role("combobox", name="Game", exact=True).select_option("penguin.everyone")
    expect(page.get_by_text("No phone is in the room yet")).to_be_visible()
    join(daemon, "Ann"), join(daemon, "Bo")
    page.get_by_role("combobox", name="Teams").select_option("2")
    inspect(page, "new-game-everyone")
    setup = started(daemon, page, "Start game")
    assert (setup["players"], setup["teams"], setup["judge"]) == (["Ann", "Bo"], [[0], [1]], "typed")
    click(page, "Put aside")
    expect(page.get_by_role("heading", name="Now playing")).to_have_count(0)
    page.get_by_label("Who judges").select_option("host")
    page.get_by_label("Player 1", exact=True).fill("Owls")
    expect(page.get_by_label("Plays with")).to_have_count(0)
    setup = started(daemon, page, "Start game")
    assert (setup["players"][0], setup["judge"]) == ("Owls", "host")
