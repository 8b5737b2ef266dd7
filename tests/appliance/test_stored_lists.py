"""Stored word lists: their clues, and viewing, editing, copying and exporting them."""

import io
from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.parse import urlencode

import pytest
from python_calamine import CalamineWorkbook
from werkzeug.http import parse_options_header

from appliance.importing.tables import tidy
from appliance.storage.lists import load_list

WORDS = ["glacier", "ice cream", "der Fuß", "igloo"]
CLUES = {"glacier": "a slow river of ice", "der Fuß": "foot"}


def keep(rig, words=WORDS, clues=CLUES, name="Cold"):
    return rig.api("POST /api/lists", {"name": name, "words": words, "clues": clues})["id"]


def contents(rig, list_id):
    kept = load_list(rig.store, list_id)
    return kept.words, kept.clues


def test_clues_outlast_a_restart_and_come_back_from_a_backup(make_box):
    list_id = keep(rig := make_box())
    rig.close()
    rig = make_box()
    assert rig.api("GET /api/lists")["lists"][-1] == {"id": list_id, "name": "Cold", "size": 4, "clues": 2}
    backup = rig.api("GET /api/backup")
    rig.api("DELETE /api/everything")
    rig.api("POST /api/restore", backup)
    assert contents(rig, list_id) == (WORDS, CLUES)


@pytest.mark.parametrize(
    ("words", "clues", "cause"),
    [
        (["cat", "long" * 16], {}, f'words[1]: "{"long" * 15}…" is longer than 60 characters'),
        (["cat"], {"cat": "x" * 201}, 'clues: the clue for "cat" is longer than 200 characters'),
        (["cat"], {"dog": "it barks"}, 'clues: "dog" has a clue, but is not among the words'),
        (["cat"], {"cat": "a\0b"}, 'clues: the clue for "cat" cannot hold control characters'),
        ([" ", ""], {}, "words: the list is empty"),
    ],
)
def test_a_bad_entry_or_clue_is_refused_by_name(rig, words, clues, cause):
    reply = rig.request("POST /api/lists", {"name": "Bad", "words": words, "clues": clues})
    assert (reply.status_code, reply.json["error"], rig.store.read("SELECT * FROM word_lists")) == (400, cause, [])


def test_entries_are_kept_once_each_and_on_one_line(rig):
    list_id = keep(
        rig, [" ice\n cream ", "ice cream", "", "Polish", "polish"], {"ice  cream": "a\tcone", "polish": " "}
    )
    assert contents(rig, list_id) == (["ice cream", "Polish", "polish"], {"ice cream": "a cone"})


def edit(rig, list_id, before=None, after=None):
    rows = {"before": before, "after": after}
    body = {name: dict(zip(("entry", "clue"), row, strict=True)) for name, row in rows.items() if row}
    return rig.request(f"POST /api/lists/{list_id}/edits", body)


def shown(rig, list_id, **query):
    return [row["entry"] for row in rig.api(f"GET /api/lists/{list_id}?{urlencode(query)}")["entries"]]


def test_a_search_ignores_case_and_accents_and_puts_the_nearest_first(rig):
    clues = {"tea": "served in a CAFÉ"}
    list_id = keep(rig, ["tea", "decaf", "cafeteria", "Café", "der Fuß", "Ёж"], clues)
    assert shown(rig, list_id, search="caf") == ["Café", "cafeteria", "decaf", "tea"]
    assert [shown(rig, list_id, search=text) for text in ("FUSS", "ёж", "%")] == [["der Fuß"], ["Ёж"], []]


def test_a_long_list_comes_in_pages_and_a_page_past_its_end_is_the_last(rig):
    list_id = keep(rig, words := [f"word {number}" for number in range(120)], {})
    assert [word for offset in (0, 50, 100) for word in shown(rig, list_id, offset=offset)] == words
    assert shown(rig, list_id, offset=150) == words[100:]


@pytest.mark.parametrize(
    ("before", "after", "words", "clues"),
    [
        (None, (" sleet ", "wet snow"), [*WORDS, "sleet"], {**CLUES, "sleet": "wet snow"}),
        (("der Fuß", "foot"), None, ["glacier", "ice cream", "igloo"], {"glacier": CLUES["glacier"]}),
        (("glacier", CLUES["glacier"]), ("Glacier", ""), ["Glacier", *WORDS[1:]], {"der Fuß": "foot"}),
    ],
    ids=["add", "remove", "change"],
)
def test_an_edit_is_made_in_place_and_its_reply_takes_it_back(rig, before, after, words, clues):
    undoing = edit(rig, list_id := keep(rig), before, after).json
    assert contents(rig, list_id) == (words, clues)
    rig.api(f"POST /api/lists/{list_id}/edits", undoing)
    assert contents(rig, list_id) == (WORDS, CLUES)


def test_edits_from_many_devices_at_once_are_all_kept(rig):
    list_id = keep(rig)
    with ThreadPoolExecutor(8) as devices:
        devices.submit(rig.api, f"PATCH /api/lists/{list_id}", {"name": "Colder"})
        assert set(devices.map(lambda n: edit(rig, list_id, after=(f"new {n}", "x")).status_code, range(16))) == {200}
    assert rig.api("GET /api/lists")["lists"][-1] == {"id": list_id, "name": "Colder", "size": 20, "clues": 18}


def test_an_edit_never_loses_a_clue_that_its_maker_has_not_seen(rig):
    edit(rig, list_id := keep(rig), seen := ("igloo", ""), ("igloo", "a snow house"))
    for after in (("igloo", "an ice hut"), None):
        reply = edit(rig, list_id, seen, after)
        assert (reply.status_code, reply.json["code"]) == (409, "entry-changed")
    edit(rig, list_id, seen, ("Igloo", ""))
    assert load_list(rig.store, list_id).clues == {**CLUES, "Igloo": "a snow house"}
    assert edit(rig, list_id, seen, ("igloo", "an ice hut")).json["code"] == "entry-gone"


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        (None, None, "expected before, after or both"),
        (None, ("cat", ""), '"cat" is in the list already'),
        (None, (" ", "a clue"), "entry: it cannot be blank"),
        (None, ("dog", "x" * 201), 'clue: the clue for "dog" is longer than 200 characters'),
        (("cat", ""), None, "a list needs at least one entry: delete the list instead"),
    ],
)
def test_a_bad_edit_is_refused_by_cause_and_changes_nothing(rig, before, after, cause):
    assert edit(rig, list_id := keep(rig, ["cat"], {}), before, after).json["error"] == cause
    assert contents(rig, list_id) == (["cat"], {})


def test_a_list_cannot_be_edited_past_its_limits(rig, monkeypatch):
    list_id = keep(rig)
    monkeypatch.setattr("appliance.storage.lists.LARGEST_STORED_LIST", 200)
    assert edit(rig, list_id, after=("sleet", "x" * 200)).status_code == 413
    monkeypatch.setattr("appliance.classroom.entries.MOST_LISTED_WORDS", 4)
    assert edit(rig, list_id, after=("sleet", "")).json["error"] == "a list has at most 4 entries"


def test_a_copy_has_a_name_of_its_own_and_can_be_changed_where_a_shipped_list_cannot(rig):
    assert "a copy of it can" in edit(rig, "animals", after=("yeti", "")).json["error"]
    first = rig.api("POST /api/lists/animals/copy")
    second = rig.api(f"POST /api/lists/{first['id']}/copy")
    edit(rig, second["id"], after=("yeti", ""))
    assert (first["name"], second["name"]) == ("Animals (2)", "Animals (3)")
    assert load_list(rig.store, second["id"]).words == [*load_list(rig.store, first["id"]).words, "yeti"]
    copy = rig.api(f"POST /api/lists/{keep(rig, name='x' * 80)}/copy")
    assert (len(copy["name"]) <= 80, contents(rig, copy["id"])) == (True, (WORDS, CLUES))


def test_each_of_an_entrys_clues_is_kept_and_is_a_row_of_its_export(rig):
    list_id = keep(rig, ["bank"], {"bank": "by a river\n\n for  money\nby a river"})
    export = rig.api(f"GET /api/lists/{list_id}/export")
    assert export.decode().splitlines()[1:] == ["bank,by a river", "bank,for money"]
    assert rig.api("POST /api/import/words", export)["clues"] == {"bank": "by a river\nfor money"}


def test_an_export_has_both_columns_and_no_formula(rig):
    list_id = keep(rig, ["=1+1", "'tis", "'=a", "<r>x</r>"], {"'tis": '-a, "b"'})
    assert rig.api(f"GET /api/lists/{list_id}/export").decode().splitlines() == [
        "\ufeffEntry,Clue",
        "'=1+1,",
        '\'tis,"\'-a, ""b"""',
        "''=a,",
        "<r>x</r>,",
    ]
    book = CalamineWorkbook.from_filelike(io.BytesIO(rig.api(f"GET /api/lists/{list_id}/export?format=xlsx")))
    rows = [["Entry", "Clue"], ["=1+1", ""], ["'tis", '-a, "b"'], ["'=a", ""], ["<r>x</r>", ""]]
    assert book.get_sheet_by_index(0).to_python() == rows


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Week 1", "Week 1.csv"),
        ('../a"; b="c', "a ; b= c.csv"),
        ("Слова \u202evsc.exe", "Слова vsc.exe.csv"),
        ("🐧" * 80, "🐧" * 60 + ".csv"),
        ("???", "panicbox.csv"),
    ],
)
def test_a_lists_name_is_only_text_in_its_files_name(rig, name, file):
    header = rig.request(f"GET /api/lists/{keep(rig, name=name)}/export").headers["Content-Disposition"]
    assert parse_options_header(header) == ("attachment", {"filename": file})


AWKWARD = [
    *(
        "=1+1",
        "-ing",
        "+44",
        "@home",
        "'",
        "''",
        "'=",
        "'tis",
        ",",
        ";",
        '"',
        "\\",
        "/",
        " / ",
        "(to) ",
        "[x]",
        "#",
        ":",
    ),
    *(
        "Entry",
        "Clue",
        "1.",
        "007",
        "1e3",
        "TRUE",
        "Polish",
        "polish",
        "ß",
        "e\u0301",
        "שלום",
        "\u200f",
        "ثلج",
        "雪",
        "🐧",
    ),
    *("<b>", "</b>", "<r>", "</r>", "&amp;", "_x0041_", "sep=", "%PDF-", " ", "\t", "\n", "\ufeff", "\u00ad"),
]


def awkward_texts(chance, count):
    return ["".join(chance.choices(AWKWARD, k=chance.randint(1, 5))) for _ in range(count)]


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("seed", "size", "clued"), [(1, 1, 0), (2, 1, 1), (3, 5, 0), (4, 12, 12), (5, 2000, 1500), (6, 16_000, 900)]
)
def test_an_exported_list_imports_to_the_same_list(rig, file_format, seed, size, clued):
    chance = Random(seed)
    words = [word for word in awkward_texts(chance, size) if tidy(word)]
    first = keep(rig, words, dict(zip(words[::-1], awkward_texts(chance, clued), strict=False)))
    read = rig.api("POST /api/import/words", rig.api(f"GET /api/lists/{first}/export?format={file_format}"))
    assert read["skipped"] == []
    assert contents(rig, keep(rig, read["words"], read["clues"])) == contents(rig, first)


def test_with_no_disk_to_spare_only_a_very_long_workbook_is_refused(rig, monkeypatch, tmp_path):
    short, long = (keep(rig, [f"word {number}" for number in range(size)], {}) for size in (100, 10_000))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    assert rig.api(f"GET /api/lists/{short}/export?format=xlsx").startswith(b"PK")
    assert "download CSV" in rig.request(f"GET /api/lists/{long}/export?format=xlsx").json["error"]
