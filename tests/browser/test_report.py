"""The report in a browser, and on paper."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to
from tests.support.lessons import COLD, THIRTY, StoredClass, clue
from tests.support.term import Term

TEAMS = [
    "Emperors",
    "Rockhoppers",
    "Kings",
    "Gentoos",
    "Macaronis",
    "Chinstraps",
    "Adélies",
    "Royals",
    "Snares",
    "Fairies",
]


def pages_of(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.fixture
def served(rig, make_daemon, visit):
    """Opens the admin page of a real box, on all that `rig` has stored."""

    def start(size):
        rig.close()
        return visit(make_daemon(), "/admin", size)

    return start


def open_report(page, url):
    page.goto(page.url.partition("/admin")[0] + url.replace("/api", "/admin/report"))
    page.evaluate("document.fonts.ready")


def test_a_report_leads_to_a_list_of_the_missed_words(rig, served, inspect):
    whole = StoredClass(rig, THIRTY)
    for seed, skill in enumerate((0.4, 0.5, 0.65)):
        whole.plays_by_chance(COLD, seed, skill, absent=THIRTY[3:4], topic="Cold places")
    missed = whole.report()["missed"]
    go_to(page := served("phone"), "History")
    expect(page.locator(".game").first).to_contain_text("4B · Everyone: Cold places")
    inspect(page, "history-of-lessons")
    open_report(page, whole.url)
    expect(page).to_have_title(re.compile(r"4B · all lessons · \d{4}-\d\d-\d\d"))
    expect(page.get_by_role("row", name=THIRTY[3])).to_contain_text("Always absent")
    inspect(page, "class-report", "phone", "panel", "tv")

    page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    click(page, "Print")
    assert page.evaluate("window.printed")
    page.get_by_role("button", name=f"Make a list of the {len(missed)} missed words").press("Enter")
    page.get_by_role("link", name="Open it").press("Enter")
    expect(page.locator(".entries p")).to_have_text([f"{entry} {text}" for entry, text in missed.items()])


def test_a_class_of_thirty_prints_on_one_page_however_long_its_words_and_names(rig, served, inspect):
    whole = StoredClass(rig, [f"{name} ثلج 雪 {'Featherstonehaugh ' * 3}"[:80] for name in THIRTY], "W" * 80)
    names = [pupil["name"] for pupil in whole.stored["pupils"]]
    clues = {f"{entry * 15}"[:60]: f"{text} 雪 " * 5 for entry, text in COLD.items()}
    games = [whole.plays_by_chance(clues, seed, 0.2, absent=names[:seed], topic="W" * 80) for seed in (1, 12)]
    on_slates = whole.lesson(*map(clue, COLD), judge="host", teams=TEAMS, absent=names[:1])
    for card in range(len(COLD)):
        on_slates.slates(*range(card % 10))
    games.append(whole.keep(on_slates))
    whole.plays_by_chance(clues, 2, 0.2, absent=names[:1])
    page = served("panel")
    for url in (*games, whole.url):
        open_report(page, url)
        page.emulate_media(media="print")
        # Chromium shrinks a page that is too wide, and it would then fit for that reason alone.
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
        assert [pages_of(page, paper) for paper in ("A4", "Letter")] == [1, 1], url
    page.emulate_media(media="screen")
    inspect(page, "longest-report", "phone", "panel")


def test_a_report_of_untidy_lessons_reads_well_and_prints_on_one_page(rig, served, inspect, monkeypatch):
    term = Term(rig, Random(2), monkeypatch)
    for how in ("slates", "buttons", "slates", "devices"):
        term.lesson(how)
    open_report(page := served("phone"), term.url)
    expect(page.get_by_role("row", name="Ida Fox")).to_contain_text("No device for")
    inspect(page, "untidy-report", "phone", "panel", "tv")
    assert pages_of(page, "Letter") == 1


def test_a_page_with_room_to_spare_prints_all_that_a_pupil_missed(rig, served):
    whole = StoredClass(rig, THIRTY[:5])
    lesson = whole.lesson(*(clue(f"el {entry} de nieve", text) for entry, text in list(COLD.items())[:8]))
    for _ in range(8):
        lesson.answers((THIRTY[0], "zebra"))
    url = whole.keep(lesson)
    open_report(page := served("panel"), url)
    page.set_viewport_size({"width": 718, "height": 1000})  # A4 within its margins
    page.emulate_media(media="print")
    is_cut = "(all) => all.map((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 3)"
    assert page.locator("td.missed").evaluate_all(is_cut) == [False] * 5
    assert pages_of(page, "Letter") == 1
