"""After untidy lessons, every figure of a report is what a plain tally gives, in each of its four forms."""

import csv
import io
import re
from html import unescape
from random import Random

import pytest
from python_calamine import CalamineWorkbook

from tests.support.tally import Tally, label, line, percent
from tests.support.term import ALWAYS_ABSENT, LABELS, Term

FIGURES = ("turns", "claims", "right", "wrong", "median_ms", "note", "tried", "first_try", "no_device")


def by_label(rows, *left_out):
    assert len({row["label"] for row in rows}) == len(rows)
    return {row["label"]: {key: row[key] for key in row if key not in ("label", *left_out)} for row in rows}


def check_lines(report, tally, present, of_class):
    cards = tally.cards
    lines = {pupil: line(cards, pupil) for pupil in tally.kept}
    on_buttons = {pupil for card in cards if card.how == "buttons" for pupil in present[card.lesson - 1]}
    played = {pupil for pupil in tally.kept if lines[pupil]["turns"] or pupil in on_buttons}
    in_room = {pupil for card in cards for pupil in present[card.lesson - 1]} & tally.kept
    assert by_label(report["pupils"], "note") == {p: lines[p] for p in (tally.kept if of_class else played)}
    assert (report["absent"], report["did_not_play"]) == (sorted(tally.kept - played), sorted(in_room - played))
    for pupil, own in by_label(report["pupils"]).items():
        said = f"No device for {own['no_device']} of {own['no_device'] + own['turns']} cards"
        assert own["first_try"] <= own["right"] <= own["tried"] <= own["turns"]
        assert (said in own["note"]) == (pupil in played and own["no_device"] > 0)
        assert pupil in played or own["note"] == ("Did not play" if pupil in in_room else "Always absent")
    assert by_label(report["kinds"], "note") == {c.kind: line([o for o in cards if o.kind == c.kind]) for c in cards}
    letters = [card for card in cards if card.kind == "Number"]
    assert by_label(report["letters"], "note") == ({"T": line(letters)} if letters else {})
    assert [*by_label(report["games"], "note").values()] == [*map(line, tally.by_lesson(cards).values())]


def check_learning(report, tally):
    topics = by_label(report["entries"] + report["sounds"], "clue", "synonyms", "is_recent")
    for topic in topics.values():
        topic["missed_by"] = sorted(topic["missed_by"])
        topic["wrong_answers"] = {one["text"]: (one["pupils"], one["lately"]) for one in topic["wrong_answers"]}
    assert topics == {card.topic: tally.topic(card.topic) for card in tally.asked()}
    for key, everyone in (("learners", [row["label"] for row in report["pupils"]]), ("teams", tally.teams)):
        rows = {name: {**row, "missed": sorted(row["missed"])} for name, row in by_label(report[key], "first").items()}
        assert rows == {label(who): tally.learner(who) for who in everyone}
    assert [one["score"] for one in report["lessons"]] == [*map(tally.score, tally.by_lesson(tally.cards).values())]
    wrong = [(word, who) for card in tally.cards for who, word in card.wrong if word and who in tally.kept]
    assert sorted((word, who) for word, who, ruling in report["words"] if ruling == "wrong") == sorted(wrong)
    right = [who for c in tally.cards for who in c.right & tally.kept if who in c.said]
    assert sorted(who for _, who, ruling in report["words"] if ruling == "right") == sorted(right)


def check_advice(report, tally):
    """Each point gives the figures of its own word, sound or pupil."""
    for step in report["next"]:
        for point in step["points"] + step["rest"]:
            figures = [int(figure) for figure in re.findall(r"\d+", point["remark"])]
            if step["kind"] == "pupils":
                score = tally.learner(point["label"])["score"]
                assert figures in ([], [score["first_try" if "first" in point["remark"] else "right"], score["asked"]])
                continue
            topic = tally.topic(point["label"] if point["label"] not in ("ship", "shop") else "sh")
            if step["kind"] == "sounds":
                assert figures == [topic["score"]["right"], topic["score"]["asked"]]
            elif step["kind"] == "spellings":
                assert figures == [topic["wrong_answers"][point["remark"].split("“")[1][:-1]][1]]
            else:
                assert figures == [len(topic["missed_by"]) or topic["corrected"], topic["asked_of"]]


def cells(*row):
    texts = ["" if cell is None else str(int(cell) if isinstance(cell, float) else cell) for cell in row]
    return "|".join(texts).rstrip("|")


def tables_of(report):
    """The rows that each sheet should have under its header."""

    def topic(one):
        lessons = "; ".join(f"lesson {number}: {percent(score)}%" for number, score in one["lessons"].items())
        figures = one["asked_of"], len(one["missed_by"]), one["corrected"], "; ".join(one["missed_by"]), lessons
        return one["label"], one["clue"], *figures, percent(one["score"], "first_try")

    def learner(one):
        right, asked, first_try = one["score"].values()
        return one["label"], asked, right, one["change"], "; ".join(one["missed"]), first_try, "; ".join(one["members"])

    def lesson(one):
        right, asked, first_try = one["score"].values()
        return one["number"], one["label"], one["title"], asked, right, percent(one["score"]), first_try

    lines = {"Pupils": "pupils", "Letters": "letters", "Cards": "kinds", "Games": "games"}
    wrong = [answer for one in report["entries"] + report["sounds"] for answer in one["wrong_answers"]]
    tables = {
        **{name: [[one[key] for key in ("label", *FIGURES)] for one in report[of]] for name, of in lines.items()},
        "Words": report["words"],
        "Teach next": [
            (s["text"], *point.values()) for s in report["next"] for point in s["points"] + s["rest"] or [{}]
        ],
        "By word": map(topic, report["entries"]),
        "By sound": map(topic, report["sounds"]),
        "Wrong answers": [(one["text"], one["meant"], one["pupils"]) for one in wrong],
        "Who missed what": map(learner, report["learners"] + report["teams"]),
        "Lessons": map(lesson, report["lessons"]),
        "Absent": [(name, "yes" if name in report["did_not_play"] else "no") for name in report["absent"]],
    }
    return {name: [cells(*row) for row in rows] for name, rows in tables.items()}


def check_downloads(rig, url, report):
    tables = tables_of(report)
    book = CalamineWorkbook.from_filelike(io.BytesIO(rig.api(f"GET {url}/report?format=xlsx")))
    sheets = {name: book.get_sheet_by_name(name).to_python()[1:] for name in book.sheet_names}
    assert [(name, [cells(*row) for row in rows]) for name, rows in sheets.items()] == list(tables.items())
    text = rig.api(f"GET {url}/report?format=csv").decode("utf-8-sig")
    parts = [list(csv.reader(io.StringIO(part)))[1:] for part in text.split("\r\n\r\n")[:-1]]
    assert [[cells(*row) for row in rows] for rows in parts] == list(filter(None, tables.values()))


def check_page(rig, url, report, shown):
    html = rig.api(f"GET {url.replace('/api', '/admin/report')}").decode()
    text = " ".join(unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(td|th|p)>", " ", html))).split())
    expected = []
    by_pupil = not report["teams"] or any(one["score"]["asked"] for one in report["learners"])
    for one in report["pupils"] * by_pupil + report["letters"] + report["kinds"]:
        time = "–" if one["median_ms"] is None else f"{one['median_ms'] / 1000:.2f} s"
        figures = (one[key] for key in ("label", "turns", "tried", "right", "first_try", "wrong"))
        expected += [" ".join(map(str, (*figures, time))), one["note"] * by_pupil]
    for one in report["entries"] + report["sounds"]:
        score, trend = one["score"], " → ".join(str(percent(score)) for score in [*one["lessons"].values()][-3:])
        first_try = f" ({percent(score, 'first_try')}% 1st try)" * (score["first_try"] < score["right"])
        again = f", then {percent(one['again'])}%" if one["again"] else ""
        expected.append(" ".join(f"{one['label']} {one['clue'] or ''} {trend}% right{first_try}{again}".split()))
        if names := ", ".join(shown.get(name, name) for name in one["missed_by"]):
            expected.append(f"{len(one['missed_by'])} of {one['asked_of']}{' teams' * one['by_team']} missed: {names}")
    expected += [f"{one['label']} {one['score']['asked']} {one['score']['right']}" for one in report["teams"]]
    expected += [f"{point['label']} ({point['remark']})" for step in report["next"] for point in step["points"]]
    assert [part for part in (*expected, *report["absent"]) if part not in text] == []


def check_scores(term):
    """The screen's, after a lesson on devices."""
    view, cards = term.final[-1], [card for card in term.cards if card.lesson == len(term.games)]
    points = {term.shown[pupil]: sum(card.points[pupil] for card in cards) for pupil in LABELS}
    for row in view["players"] + ([] if view["teams"] else view["sides"]):
        assert row["score"] == points[row["name"]]


def check(rig, term, url, lesson=None, kept=LABELS):
    tally = Tally([card for card in term.cards if lesson in (None, card.lesson)], kept)
    report = rig.api(f"GET {url}/report")
    check_lines(report, tally, term.present, of_class=lesson is None)
    check_learning(report, tally)
    check_advice(report, tally)
    check_downloads(rig, url, report)
    check_page(rig, url, report, term.shown)


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
@pytest.mark.parametrize("seed", (0, 1, 8, 10))
def test_every_figure_agrees_with_a_plain_tally(make_box, monkeypatch, seed):
    chance = Random(seed)
    term = Term(rig := make_box(), chance, monkeypatch)
    ways = ["devices", "devices", "slates", "buttons", chance.choice(["slates", "buttons"])]
    for lesson, how in enumerate(chance.sample(ways, len(ways)), 1):
        term.lesson(how)
        check(rig, term, term.games[-1], lesson)
        if how == "devices":
            check_scores(term)
    rig.close()
    check(rig := make_box(), term, term.url)
    leaver = term.one_of(set(LABELS[2:]) - {ALWAYS_ABSENT})
    rig.api(f"DELETE {term.url}/pupils/{term.ids[leaver]}")
    check(rig, term, term.url, kept=set(LABELS) - {leaver})
