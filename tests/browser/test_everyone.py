"""Everyone, clue cards and sound cards on the shared screen, the phones and the host's panel."""

import json
import re
from itertools import islice, product

import msgspec
import pytest
from playwright.sync_api import expect

from engine.everyone.round import MOST_TRIES
from tests.browser.pages import Link, click, go_to, painted, phase, wait_for
from tests.support.classes import add_class, at, begin
from tests.support.daemon import AT_ONCE
from tests.support.everyone import Room, clue, sound
from tests.support.table import Table, number, penguin, word
from tests.support.words import everyday_words

SLOWLY = {**AT_ONCE, "race": 120_000, "result": 120_000}
LONG_CLUE = ("a very large and slow river of ice that wears a valley away between mountains, " * 3)[:200]
SPILLS = """(cards) => cards.some((card) => [...card.children].some((part) => {
  const [inner, outer] = [part.getBoundingClientRect(), card.getBoundingClientRect()];
  const gaps = [inner.top - outer.top, inner.left - outer.left, outer.right - inner.right, outer.bottom - inner.bottom];
  return inner.width && Math.min(...gaps) < -1;
}))"""


def send(phone, text):
    phone.locator("input").fill(text)
    phone.keyboard.press("Enter")


def fits(page, selector=".card"):
    return not page.locator(selector).evaluate_all(SPILLS)


def test_a_room_plays_everyone_and_the_host_accepts_a_word(daemon, visit, join, inspect):
    screen, host = visit(daemon, "/"), visit(daemon, "/admin", "phone")
    ann, bo = join(daemon, "Ann"), join(daemon, "<i>Bo</i>")
    seats = {"players": ["Ann", "<i>Bo</i>"], "buttons": [1000, 1001]}
    deck = [word(), clue(), penguin()]
    daemon.api("POST /api/game", {"variant": "everyone", "flip": "host", "deck": deck, "clocks": SLOWLY, **seats})
    expect(screen.get_by_text("2 of 2 are here")).to_be_visible()
    inspect(screen, "everyone-gathering", "tv", "panel")
    click(host, "Start the first card")

    phase(bo, "race")
    send(bo, "gzork")
    expect(bo.get_by_text("The box does not know “gzork”")).to_be_visible()
    expect(screen.get_by_text("1 of 2 has answered")).to_be_visible()
    send(ann, "goat")
    expect(ann.locator("#buzzer")).to_have_text("Right!")
    expect(ann.locator("input")).to_have_value("")
    expect(host.get_by_role("list", name="Stuck")).to_have_text("<i>Bo</i> gzork")
    inspect(bo, "everyone-phone-word", "phone", "sideways")
    inspect(host, "everyone-host")
    inspect(screen, "everyone-word", "tv")
    click(host, "Accept “gzork”")
    expect(screen.locator(".everyone-found li")).to_have_text(["gzork", "goat"])
    expect(bo.locator("#buzzer")).to_have_text("First! +2")

    expect(host.get_by_role("button", name="Next card")).to_be_visible()
    host.keyboard.press("PageDown")
    expect(ann.locator(".card")).to_have_text("a slow river of ice")
    send(ann, "glaciers")
    expect(ann.get_by_text("You are close.")).to_be_visible()
    expect(host.locator(".secret")).to_contain_text("Answer: glacier")
    assert "glacier" not in screen.content() + bo.content()
    inspect(ann, "everyone-phone-clue")
    click(host, "Time’s up")
    expect(screen.locator(".card strong")).to_have_text("glacier")
    inspect(ann, "everyone-phone-answer")

    click(host, "Next card")
    expect(ann.locator("#buzzer")).to_have_text("Slap!")
    expect(screen.get_by_text("The first to tap")).to_be_visible()
    painted(screen)
    ann.keyboard.press("Space")
    expect(screen.locator(".caption h2")).to_have_text("Ann +2")
    expect(host.get_by_text("Last card: Slap!")).to_be_visible()
    click(host, "Next card")
    expect(screen.locator(".podium h2")).to_have_text("Ann wins!")
    expect(screen.locator(".podium")).to_contain_text("Bo")
    inspect(screen, "everyone-podium-2", "tv")
    go_to(host, "History")
    click(host, "Cards")
    expect(host.get_by_text("1. GLACIER: 2 of 2 right")).to_be_visible()


def test_the_host_marks_slates_by_keyboard_alone(daemon, visit, inspect):
    screen, host = visit(daemon, "/"), visit(daemon, "/admin", "phone")
    teams = {"players": list("ABCD"), "teams": [[0], [1], [2, 3]], "team_names": ["Emperors", "Kings", "Rockhoppers"]}
    deck = [sound(ends="ing"), clue()]
    plain = {"variant": "everyone", "judge": "host", "deck": deck, "clocks": SLOWLY, "lower_case": True, **teams}
    daemon.api("POST /api/game", plain)
    expect(host.get_by_text("They are writing.")).to_be_visible()
    expect(host.locator(".secret")).to_contain_text("Ends in")
    host.keyboard.press("ArrowRight")
    expect(screen.get_by_text("Show your slates!")).to_be_visible()
    for key in "1232":
        host.keyboard.press(key)
    expect(host.get_by_role("button", name="Done: 2 are right")).to_be_visible()
    expect(visit(daemon, "/admin").get_by_role("button", name="Done: 2 are right")).to_be_visible()
    inspect(host, "slates-host")
    inspect(screen, "slates-marking", "tv", "panel")
    host.keyboard.press("ArrowRight")
    expect(screen.get_by_text("Well done, Emperors and Rockhoppers!")).to_be_visible()
    host.get_by_text("Correct the last card").press("Enter")
    host.get_by_label("Kings", exact=True).press("Space")
    expect(screen.locator(".seat .score")).to_have_text(["1", "1", "1"])


def test_the_host_takes_back_a_word_and_is_asked_before_answers_are_lost(daemon, visit, join, inspect):
    screen, host = visit(daemon, "/"), visit(daemon, "/admin", "phone")
    ann, bo = join(daemon, "Ann"), join(daemon, "Bo")
    seats = {"players": ["Ann", "Bo"], "buttons": [1000, 1001]}
    daemon.api("POST /api/game", {"variant": "everyone", "deck": [sound(starts="sh")] * 2, "clocks": SLOWLY, **seats})
    phase(ann, "race"), phase(bo, "race")
    send(ann, "sugar"), send(bo, "shzork")
    expect(ann.get_by_text("“sugar”: the word must begin with “sh”.")).to_be_visible()
    click(host, "Accept “shzork”")
    expect(host.get_by_role("button", name="Undo accepting “shzork”")).to_be_visible()
    host.evaluate("() => { window.confirm = (question) => { window.asked = question; return false; }; }")
    expect(host.get_by_role("list", name="Stuck")).to_have_text("Ann sugar")
    for button in ("Skip", "End"):
        click(host, button)
        assert re.match(f"{button} .* 2 answers will not count", host.evaluate("window.asked"))
    click(host, "Time’s up")
    expect(screen.locator(".seat .score")).to_have_text(["0", "2"])
    expect(host.locator(".secret")).to_contain_text("Starts with")
    inspect(host, "everyone-take-back")
    click(host, "Take back “shzork”")
    expect(screen.locator(".caption h2")).to_contain_text("You could have had: sh")
    inspect(screen, "everyone-examples", "tv", "panel")

    click(host, "Play the last card again")
    assert ("throws away 2 answers" in host.evaluate("window.asked"), daemon.game["played"]) == (True, 1)


@pytest.fixture
def show(daemon, visit):
    """Puts a room's view on the real screen, which is quicker than seating 400 phones."""
    shown = {}

    def rewrite(text):
        message = json.loads(text)
        return json.dumps({**message, **shown} if message["type"] == "state" else message)

    screen = visit(daemon, "/", prepare=Link(rewrite).carry)

    def put_up(room):
        shown.update(game=msgspec.to_builtins(room.view), lobby=None)
        screen.reload()
        phase(screen, room.view.phase)
        screen.evaluate("document.fonts.ready")
        return screen

    return put_up


@pytest.mark.parametrize(("size", "teams"), [(30, 0), (400, 10)])
def test_the_screen_has_room_for_a_crowd_and_never_shows_who_came_last(show, inspect, size, teams):
    firsts = ["Amelia", "Bo", "Christopher", "Dev", "Eleanor", "Fatima", "Gus", "Hana", "Isabella", "Jo"]
    names = [f"{first} {one}{two}." for one, two, first in islice(product("ABCDEFG", "abcdefg", firsts), size)]
    room = Room(number(2), players=names, teams=[list(range(side, size, teams)) for side in range(teams)])
    words = everyday_words("tr")[: size // 3]
    for seat, name in enumerate(names[: size * 2 // 3]):
        if not teams or seat % teams < teams - 1:
            room.types(name, words[seat * seat % len(words)])
    label = f"everyone-{size}-{teams}"
    screen = show(room.until("result"))
    expect(screen.locator(".everyone-found li").first).to_be_visible()
    assert fits(screen)
    inspect(screen, f"{label}-result", "tv", "panel", "phone")
    expect(show(room.until("over")).locator(".podium")).not_to_contain_text("Team 10" if teams else names[-1])
    inspect(screen, f"{label}-podium", "tv")


@pytest.mark.parametrize(
    ("name", "card", "direction"),
    [
        ("long", clue(LONG_CLUE, "the mighty glacier that lies at the very top of the valley"), "ltr"),
        ("arabic", clue("ما اسم الحيوان الذي ينبح؟", "كلب"), "rtl"),
        ("wide", clue("山と山の間をゆっくり流れる氷の川。" * 11, "氷河"), "ltr"),
    ],
)
def test_a_clue_and_its_answer_fit_their_card_in_any_alphabet(show, inspect, name, card, direction):
    room = Room(card, card)
    for moment in ("race", "result"):
        screen = show(room.until(moment))
        expect(screen.locator(".card b")).to_have_css("direction", direction)
        assert fits(screen)
    inspect(screen, f"clue-{name}", "panel")


def test_the_table_sees_a_clues_answer_only_once_its_card_has_ended(daemon, visit, inspect):
    screen = visit(daemon, "/", "panel")
    clocks = {**SLOWLY, "two_part_answer": 0, "challenge": 2000, "objection": 120_000}
    daemon.api("POST /api/game", {"players": ["Ann", "Bo"], "deck": [clue()], "objections": "any", "clocks": clocks})
    phase(screen, "race")
    inspect(screen, "clue-race")
    painted(screen)
    daemon.press(0)
    expect(screen.get_by_text("Is that what Ann said?")).to_be_visible()
    expect(screen.locator(".card strong")).to_have_text("glacier")
    expect(screen.get_by_text("If not, hold your button")).to_be_visible()
    inspect(screen, "clue-check")
    daemon.press(1, hold_ms=2000)
    expect(screen.get_by_text("the table objected")).to_be_visible()


def test_a_lesson_on_buttons_names_the_team_for_a_miss_and_has_room_to(show, inspect):
    names = [f"{first} {last}." for first in ("Amelia", "Mohammed", "Christopher", "Isabella") for last in "ABCDEFG"]
    teams = {"teams": [list(range(side, 28, 4)) for side in range(4)], "team_names": ["Emperors", *"BCD"]}
    lesson = {"class_id": 1, "pupils": list(range(1, 29)), "judge": "host", "variant": "teams", **teams}
    screen = show(Table(clue(), players=names, **lesson).slap("Amelia A.").host("wrong"))
    expect(screen.locator(".caption h2")).to_have_text("Good try, Emperors!")
    line, foot = screen.locator(".caption p").bounding_box(), screen.locator("#players").bounding_box()
    assert line["y"] + line["height"] <= foot["y"]
    expect(screen.locator("main")).not_to_contain_text(re.compile(r"missed|Amelia A\."))
    inspect(screen, "lesson-miss", "tv")


def test_a_new_screen_does_not_draw_the_nameless_view_that_phones_get(daemon, visit):
    game, sent = Room(number(2), class_id=1, pupils=[1, 2, 3]).host("end").game.crowd_view(0), []

    def rewrite(text):
        if (message := json.loads(text))["type"] == "state":
            sent.append(message := {**message, "game": msgspec.to_builtins(game), "lobby": None})
        return json.dumps(message)

    screen = visit(daemon, "/", prepare=Link(rewrite).carry)
    wait_for(screen, lambda: sent)
    painted(screen)
    assert (bool(sent), screen.locator(".podium").count()) == (True, 0)


def test_a_paused_lesson_says_that_it_waits_for_the_teacher(daemon, visit, join, inspect):
    screen, ann = visit(daemon, "/"), join(daemon, "Ann")
    begin(daemon, add_class(daemon, ["Ann Lee"]), variant="everyone", buttons=[1000])
    daemon.api("POST /api/commands", {"do": "pause"})
    for page in (screen, ann):
        expect(page.get_by_text("Waiting for the teacher")).to_be_visible()
    inspect(ann, "lesson-paused")


def test_a_phone_says_when_it_has_no_tries_left(daemon, join, inspect):
    ann = join(daemon, "Ann")
    seats = {"players": ["Ann"], "buttons": [1000]}
    daemon.api("POST /api/game", {"variant": "everyone", "deck": [sound(starts="sh")] * 2, "clocks": SLOWLY, **seats})
    phase(ann, "race")
    for count in range(1, MOST_TRIES):
        send(ann, typed := "zq" + "z" * count)
        expect(ann.get_by_text(f"“{typed}”")).to_be_visible()
    send(ann, "zebra")
    expect(ann.locator("#buzzer")).to_have_text("No tries left on this card")
    inspect(ann, "everyone-spent", "phone", "sideways")


def test_between_clues_the_phone_and_the_host_are_offered_only_what_fits(daemon, visit, join):
    ann, host = join(daemon, "Ann"), visit(daemon, "/admin", "phone")
    clocks = {"shortest_wait": 30_000, "longest_wait": 30_000}
    begin(daemon, add_class(daemon, ["Ann Lee"]), variant="everyone", buttons=[1000], deck=[clue()] * 5, clocks=clocks)
    expect(ann.get_by_label("Type the answer")).to_be_visible()
    click(host, "Start the first card")
    expect(host.get_by_role("button", name="Next card")).to_be_disabled()


def test_a_deleted_pupil_is_not_among_the_winning_teams_members(daemon, visit, join):
    screen, ann = visit(daemon, "/"), join(daemon, "Ann")
    whole = add_class(daemon, ["Ann Lee", "Bo Diaz", "Cy Young"])
    begin(daemon, whole, variant="everyone", clocks=SLOWLY)
    daemon.api("POST /api/commands", {"do": "flip"})
    phase(ann, "race")
    send(ann, "top")
    phase(ann, "result")
    daemon.api(f"DELETE {at(whole, 2)}")
    daemon.api("POST /api/commands", {"do": "end"})
    expect(screen.locator(".podium small").first).to_have_text("Ann")


def test_a_device_that_has_just_picked_a_name_shows_no_score(daemon, join):
    ann = join(daemon, "Ann")
    begin(daemon, add_class(daemon, ["Ann Lee"]), variant="everyone", in_teams=False, clocks=SLOWLY)
    daemon.api("POST /api/commands", {"do": "flip"})
    phase(ann, "race")
    expect(ann.locator("#score")).to_have_text("")
    send(ann, "zebra")
    expect(ann.locator("#score")).to_have_text("Score 0")


def test_the_host_is_told_why_an_unanswered_lesson_has_paused(daemon, visit, join, inspect):
    join(daemon, "Ann")
    host = visit(daemon, "/admin", "phone")
    begin(daemon, add_class(daemon, ["Ann Lee"]), variant="everyone", flip="box", clocks={**AT_ONCE, "race": 1000})
    click(host, "Start the first card")
    expect(host.get_by_text("Nobody answered the last 3 cards")).to_be_visible(timeout=15_000)
    inspect(host, "lesson-unattended", "phone")
