"""The report that says what to teach next."""

import csv
import io
import re

import pytest
from python_calamine import CalamineWorkbook
from werkzeug.http import parse_options_header

from appliance.classroom.progress import RECENT_LESSONS
from appliance.storage.lists import load_list
from tests.support.lessons import COLD, THIRTY, StoredClass, clue, sound
from tests.support.table import number, penguin

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]


@pytest.fixture
def whole(rig):
    return StoredClass(rig, NAMES)


def all_say(text, but=()):
    return [(name, text) for name in NAMES if name not in but]


def steps(report):
    return {step["kind"]: [tuple(point.values()) for point in step["points"]] for step in report["next"]}


def by_label(rows, *fields):
    return {row["label"]: [row[field] for field in fields] for row in rows}


@pytest.fixture
def taught(whole):
    """Three miss glacier, and Ed misses nearly all."""
    lesson = whole.lesson(clue("glacier"), clue("igloo"), clue("tundra"), sound(starts="sh"), sound(ends="ing"))
    lesson.answers(("Ann", "glacier"), ("Bo", "glasier"), ("Bo", "glacier"), ("Cy", "Glasier"), ("Di", "=1+1"))
    lesson.answers(*all_say("igloo", but=["Ed"]), ("Ed", "iglu"), ("Ed", "iglu"))
    lesson.answers(*all_say("tundra"))
    lesson.answers(*all_say("ship", but=["Di", "Ed"]), ("Di", "chip"))
    lesson.answers(*all_say("ring", but=["Ed"]))
    return whole.keep(lesson)


def test_it_leads_with_what_to_teach_and_whom_to_help(whole, taught):
    assert steps(whole.report(taught)) == {
        "words": [("glacier", "3 of 5 missed it")],
        "spellings": [("glacier", "2 answered “glasier”")],
        "sounds": [("sh", "3 of 5 right")],
        "pupils": [("Ed", "1 of 5 right")],
    }


def test_it_says_who_missed_each_word_and_sound_and_what_they_wrote(whole, taught):
    report = whole.report(taught)
    assert by_label(report["entries"] + report["sounds"], "missed_by", "corrected") == {
        "glacier": [["Cy", "Di", "Ed"], 1],
        "igloo": [["Ed"], 0],
        "tundra": [[], 0],
        "sh": [["Di", "Ed"], 0],
        "-ing": [["Ed"], 0],
    }
    wrong = [[(one["text"], one["pupils"]) for one in word["wrong_answers"]] for word in report["entries"]]
    assert wrong == [[("glasier", 2), ("=1+1", 1)], [("iglu", 1)], []]
    assert [one["missed"] for one in report["learners"]][1:4] == [[], ["glacier"], ["glacier", "sh"]]


def test_a_later_lesson_shows_the_change_and_clears_what_has_been_learnt(whole, taught):
    lesson = whole.lesson(clue("glacier"), clue("igloo"), clue("sleet"), absent=["Cy"])
    for entry, missing in (("glacier", []), ("igloo", []), ("sleet", ["Ann", "Bo"])):
        lesson.answers(*all_say(entry, but=["Cy", *missing]))
    whole.keep(lesson)
    report = whole.report()
    assert report["missed"] == {"sleet": COLD["sleet"]}
    assert report["next"][-1]["text"] == "On what the last lesson repeated, the class went from 60% right to 100%."
    assert [tuple(one["score"].values()) for one in report["lessons"]] == [(18, 25, 17), (10, 12, 10)]
    learners = by_label(report["learners"], "change", "missed")
    assert (learners["Cy"], learners["Ed"]) == ([None, ["glacier"]], [80, ["sh", "-ing"]])


def test_what_was_missed_long_ago_is_listed_but_no_longer_advised(whole, taught):
    for _ in range(RECENT_LESSONS):
        whole.keep(whole.lesson(clue("sleet")).answers(*all_say("sleet")))
    report = whole.report()
    assert (list(steps(report)), report["missed"]) == (["move-on", "change"], {})
    assert [word["label"] for word in report["entries"]] == ["sleet", "glacier", "igloo", "tundra"]
    assert whole.rig.request(f"POST {whole.url}/report/list").status_code == 409


def test_a_word_that_came_back_is_told_both_times_and_either_way_round_is_one_word(whole):
    backwards = {"kind": "clue", "clue": "der Fuß", "answer": "foot", "reverse": True, "back": "red"}
    lesson = whole.lesson(backwards, {**clue("der Fuß", "foot"), "again": True})
    lesson.answers(("Ann", "foot"), ("Bo", "fut")).answers(*all_say("der Fuß", but=["Ed"]))
    [word] = whole.report(whole.keep(lesson))["entries"]
    assert (word["label"], word["clue"], word["score"]["right"], word["again"]["right"]) == ("der Fuß", "foot", 1, 4)
    assert (word["missed_by"], word["wrong_answers"][0]["meant"]) == (["Ed", "Bo", "Cy", "Di"], "foot")


def test_a_word_that_the_teacher_accepted_is_no_mistake(whole):
    lesson = whole.lesson(sound(starts="sh"), number()).answers(*all_say("shloop")).host("accept", words=("shloop",))
    report = whole.report(whole.keep(lesson))
    assert by_label(report["sounds"], "missed_by", "wrong_answers") == {"sh": [[], []]}


def test_nobody_is_singled_out_for_what_all_missed_or_for_being_slower_to_slap(whole):
    lesson = whole.lesson(*map(clue, ("glacier", "igloo", "sleet")), *[penguin()] * 3)
    for _ in range(3):
        lesson.answers(*all_say("snow", but=["Ed"]))
    for _ in range(3):
        lesson.answers(("Ann", ""))
    assert steps(whole.report(whole.keep(lesson)))["pupils"] == [("Ed", "never answered")]


def test_slates_are_reported_by_team(whole):
    lesson = whole.lesson(clue("glacier"), clue("igloo"), judge="host", teams=["Kings", "Royals", "Snares"])
    report = whole.report(whole.keep(lesson.slates(1).slates(0, 1, 2)))
    assert steps(report) == {"words": [("glacier", "2 of 3 teams missed it")]}
    assert by_label(report["teams"], "missed") == {"Kings": [["glacier"]], "Royals": [[]], "Snares": [["glacier"]]}
    assert [one["missed"] for one in report["learners"]] == [[]] * 5


def test_a_slate_each_is_reported_by_pupil(whole):
    report = whole.report(whole.keep(whole.lesson(clue("glacier"), judge="host").slates(0, 2, 3)))
    assert (report["entries"][0]["missed_by"], report["teams"]) == (["Bo", "Ed"], [])


def test_on_buttons_the_slower_have_missed_nothing_unless_nobody_knew(whole):
    deck = (clue("glacier"), clue("igloo"), number())
    lesson = whole.lesson(*deck, variant="teams", judge="host", teams=["A", "B", "C"], shared_buttons=True)
    lesson.slap("Ann").says("iceberg").wins("Bo").until("race").until("result")
    assert by_label(whole.report(whole.keep(lesson))["entries"], "missed_by", "asked_of") == {
        "igloo": [["Cy", "Di", "Ed"], 3],
        "glacier": [["Ann"], 2],
    }


def test_one_pupils_winning_a_word_does_not_clear_it_for_the_others(whole, taught):
    lesson = whole.lesson(clue("glacier"), variant="teams", judge="host", teams=["A", "B", "C"], shared_buttons=True)
    whole.keep(lesson.wins("Cy"))
    assert by_label(whole.report()["entries"], "missed_by", "asked_of")["glacier"] == [["Di", "Ed"], 5]


def test_a_claim_stays_with_who_slapped_when_the_card_is_given_to_another(rig):
    game = rig.start(number(), number())
    rig.wins(0).do("give", seat=1)
    pupils = rig.api(f"GET /api/games/{game}/report")["pupils"]
    assert by_label(pupils, "claims", "right") == {"Ann": [1, 0], "Bo": [0, 1]}


def test_a_pupil_who_was_always_absent_is_listed(whole):
    assert (list(steps(whole.report())), whole.report()["absent"]) == (["play"], [])
    game = whole.keep(whole.lesson(clue("igloo"), absent=["Di"]).answers(("Ann", "igloo")))
    assert by_label(whole.report()["pupils"], "turns", "note")["Di"] == [0, "Always absent"]
    assert whole.report(game)["absent"] == ["Di"]


def test_one_request_makes_a_list_of_the_missed_words_and_a_second_finds_it(rig, whole, taught):
    made = rig.api(f"POST {taught}/report/list")
    assert rig.api(f"POST {whole.url}/report/list") == made
    assert load_list(rig.store, made["id"]).clues == {"glacier": COLD["glacier"]}
    whole.keep(whole.lesson(clue("sleet")).answers())
    later = rig.api(f"POST {whole.url}/report/list")
    assert (later["id"] != made["id"], later["name"] != made["name"], later["size"]) == (True, True, 2)


def test_a_missed_word_takes_the_other_right_answers_to_its_clue_along(whole):
    lesson = whole.lesson({**clue("big", "not small"), "also": ["large"]}).answers()
    assert whole.report(whole.keep(lesson))["missed"] == {"big": "not small", "large": "not small"}


def test_if_the_class_missed_no_word_the_list_has_those_that_anyone_did(whole):
    lesson = whole.lesson(clue("igloo"), clue("sleet"))
    report = whole.report(whole.keep(lesson.answers(*all_say("igloo", but=["Ed"])).answers(*all_say("sleet"))))
    assert (list(report["missed"]), list(steps(report))) == (["igloo"], ["few-words"])


def test_each_report_has_its_class_and_date_in_its_title_and_a_file_name_of_its_own(rig):
    whole = StoredClass(rig, NAMES, 'Año 4/B "<i>"')
    games = [whole.keep(whole.lesson(clue("igloo"), topic="Cold").answers()) for _ in range(2)]
    rig.store.wait(
        rig.store.write(lambda rows: rows.execute("UPDATE games SET started = '2031-03-0' || seq || ' 09:00'"))
    )
    headers = [
        rig.request(f"GET {url}/report?format=xlsx").headers["Content-Disposition"] for url in (*games, whole.url)
    ]
    assert [parse_options_header(header)[1]["filename"] for header in headers] == [
        "Año 4 B i 2031-03-01 game 1.xlsx",
        "Año 4 B i 2031-03-02 game 2.xlsx",
        "Año 4 B i 2031-03-02 all lessons.xlsx",
    ]
    assert whole.report(games[0])["title"] == 'Año 4/B "<i>" · Everyone: Cold · 2031-03-01 09:00'
    assert whole.report()["title"] == 'Año 4/B "<i>" · all lessons · 2031-03-01 to 2031-03-02'


def every_form_of(rig, url):
    """The report as JSON, a page, and the cells of both spreadsheets."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(rig.api(f"GET {url}/report?format=xlsx")))
    text = rig.api(f"GET {url}/report?format=csv").decode("utf-8-sig")
    return {
        "json": str(rig.api(f"GET {url}/report")),
        "page": rig.api(f"GET {url.replace('/api', '/admin/report')}").decode(),
        "csv": [cell for row in csv.reader(io.StringIO(text)) for cell in row],
        "xlsx": [cell for name in book.sheet_names for row in book.get_sheet_by_name(name).to_python() for cell in row],
    }


def test_what_pupils_typed_stays_text(rig):
    whole, texts = StoredClass(rig, ["@Ann", "<u>Bo"], "=4B"), ("=1+1", "-2+3", "<r>x</r>", "<script>", "{=1}")
    lesson = whole.lesson(clue("igloo")).answers(*((name, text) for text in texts for name in ("@Ann", "<u>Bo")))
    forms = every_form_of(rig, whole.keep(lesson))
    assert ([cell for cell in forms["csv"] if cell.startswith(tuple("=+-@"))], "'=1+1" in forms["csv"]) == ([], True)
    assert set(texts) <= set(forms["xlsx"])
    assert [mark in forms["page"] for mark in ("&lt;script&gt;", "<script>", "<u>", "<r>")] == [
        True,
        False,
        False,
        False,
    ]


def test_nothing_of_a_deleted_pupil_shows(rig):
    whole = StoredClass(rig, ["Ann", "Bo", "Quentin"])
    game = whole.keep(whole.lesson(clue("igloo")).answers(("Quentin", "zigloo"), ("Ann", "igloo")))
    assert all("zigloo" in str(form) for form in every_form_of(rig, game).values())
    rig.api(f"DELETE {whole.url}/pupils/{whole.stored['pupils'][2]['id']}")
    for url in (game, whole.url):
        assert [text for text in ("zigloo", "Quentin", "Removed") if text in str(every_form_of(rig, url))] == []
        assert by_label(whole.report(url)["entries"], "missed_by", "asked_of") == {"igloo": [["Bo"], 2]}


def test_a_pupil_who_needs_several_tries_at_every_word_is_shown_as_such(whole):
    lesson = whole.lesson(*map(clue, ("glacier", "igloo", "sleet")))
    for entry in ("glacier", "igloo", "sleet"):
        lesson.answers(("Ed", "snow"), *all_say(entry))
    url = whole.keep(lesson)
    assert by_label(whole.report(url)["pupils"], "right", "first_try")["Ed"] == [3, 0]
    assert steps(whole.report(url))["pupils"] == [("Ed", "0 of 3 right at the first try")]
    assert "(80% 1st try)" in every_form_of(whole.rig, url)["page"]


def test_two_players_of_one_name_at_a_party_are_told_apart(rig):
    game = rig.start(number(), number(), players=["Ann", "Ann"])
    rig.wins(1)
    assert by_label(rig.api(f"GET /api/games/{game}/report")["pupils"], "right") == {"Ann (1)": [0], "Ann (2)": [1]}


def test_paper_has_the_words_that_the_advice_names_and_none_that_all_knew(rig):
    whole, entries = StoredClass(rig, THIRTY), [f"word{a}{b}" for a in "abcd" for b in "abcdef"]
    lesson = whole.lesson(*(clue(entry, f"clue {place}") for place, entry in enumerate(entries)))
    for _ in entries[:-2]:
        lesson.answers()
    lesson.answers(*((name, "wurd" if name in THIRTY[:2] else entries[-2]) for name in THIRTY))
    lesson.answers(*((name, entries[-1]) for name in THIRTY))
    page = every_form_of(rig, whole.keep(lesson))["page"]
    printed = re.findall(r'<li>\s*<p class="what"><b><bdi>(\w+)', page)
    assert printed == [*entries[:16], entries[-2]]


def test_the_csv_has_every_word_to_teach_and_the_pages_headings_and_no_empty_table(rig, whole):
    words = list(COLD)[:8]
    lesson = whole.lesson(*map(clue, words))
    for _ in words:
        lesson.answers(("Ann", "zebra"))
    text = rig.api(f"GET {whole.keep(lesson)}/report?format=csv").decode("utf-8-sig")
    tables = [list(csv.reader(io.StringIO(part))) for part in text.split("\r\n\r\n")[:-1]]
    [advice] = [rows for header, *rows in tables if header[1:] == ["What", "Why"]]
    assert sorted(what for _, what, why in advice if "missed" in why) == sorted(words)
    assert (tables[0][0][:2], min(map(len, tables)) > 1) == (["Pupil", "Cards"], True)
