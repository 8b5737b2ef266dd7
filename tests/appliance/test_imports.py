import pytest

from appliance.importing.choices import Choices
from appliance.importing.reader import read_list
from appliance.importing.rosters.roster import Roster
from engine.values import Refused
from tests.support.daemon import panicbox
from tests.support.disk import on_disk
from tests.support.lists import roster, word_list
from tests.support.sheets import BAD_FILES, FORMATS, as_xlsx

PUPILS = [("Zoë", "O'Neil", "Red"), ("José Luis", "de la Cruz", "Blue"), ("Ann", "Lee", "Red"), ("Ann", "Lee", "Blue")]
LAYOUTS = {
    "one column": (["Name", "Team"], lambda f, s, t: [f"{f} {s}", t]),
    "last, first": (["Student Name", "Group"], lambda f, s, t: [f"{s}, {f}", t]),
    "first and last": (["FIRST_NAME", "LastName", "team"], lambda f, s, t: [f, s, t]),
    "name and surname": (["Team", "Surname", "Name"], lambda f, s, t: [t, s, f]),
    "school export": (
        ["Student ID", "Legal Surname", "Forename", "Gender", "E-mail", "Parent Name", "Class", "Group"],
        lambda f, s, t: [10234, s, f, "F", "a@school.example", "Pat Doe", "4B", t],
    ),
    "no header": (None, lambda f, s, t: [f, s, t]),
    "no header, last first": (None, lambda f, s, t: [7, s, f, "a@school.example", t]),
    "no header, whole names": (None, lambda f, s, t: [f"{s}, {f}", t]),
}


@pytest.mark.parametrize("titled", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kind", FORMATS)
def test_every_layout_in_every_format_gives_the_same_class(kind, layout, titled):
    header, cells = LAYOUTS[layout]
    rows = [cells(*pupil) for pupil in PUPILS]
    rows = [*([header] if header else []), *rows[:2], *[[], ["", ""]] * titled, *rows[2:]]
    rows = [["Class 4B, Autumn 2026"], ["Students"], [], *rows, ["Total: 4"]] if titled else rows
    assert roster(FORMATS[kind](rows)) == [(f"{first} {last}", team) for first, last, team in PUPILS]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo Diaz\n",
        "Lee, Ann\nDiaz, Bo",
        "Name\nLee, Ann\nDiaz, Bo",
        "Lee, Ann\nBo Diaz",
        "Mrs Smith's class\n\n1. Ann  Lee \r\n2) Bo\xa0Diaz",
        "Year 4 register:\n• Ann Lee\n- Bo Diaz",
        "Owls\n1. Ann Lee\n2. Bo Diaz",
        "Ann Lee, Bo Diaz",
        "```csv\nName\nAnn Lee\nBo Diaz\n```",
        "Ann Lee <ann@school.example>\nBo Diaz (20931)",
        "Name;\rAnn Lee;\rName;\rBo Diaz;\r",
        "Student,Name\n1041,Ann Lee\n1042,Bo Diaz",
        "Name,First name\nAnn Lee,Ann\nBo Diaz,Bo",
        "ann@school.example\tAnn Lee\nbo@school.example\tBo Diaz",
    ],
)
def test_lists_as_people_type_them(text):
    assert roster(text) == ["Ann Lee", "Bo Diaz"]


def test_odd_names_are_kept_as_text():
    assert roster("Name\n=1+1\n<b>Bo</b>\n@sam\n李明\nKing, Martin, Jr.") == [
        "=1+1",
        "<b>Bo</b>",
        "@sam",
        "李明",
        "Martin King Jr.",
    ]
    assert roster("Имя Петров\nОльга Иванова\nДмитрий Смирнов".encode("cp1251"))[1] == "Ольга Иванова"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Taylor,Morgan\nJordan,Riley", "several columns could hold names"),
        ("Ann Lee,Pat Lee\nBo Diaz,Eva Diaz", "several columns could hold names"),
        ("Name,Name\nAnn,Lee", "several columns could hold names"),
    ],
)
def test_an_ambiguous_column_is_asked_about(text, cause):
    assert cause in roster(text)


def test_the_teacher_can_say_which_column_and_which_sheet():
    assert roster("Taylor,Morgan\nJordan,Riley", columns="last,first") == ["Morgan Taylor", "Riley Jordan"]
    book = as_xlsx([["Read me first"]], [["Name"], ["Ann"]], [["Name"], ["Bo"]])
    assert (roster(book), roster(book, sheet="sheet3")) == (["Ann"], ["Bo"])


@pytest.mark.parametrize(
    "text",
    [
        "apple\nbanana\n\n café \nAPPLE",
        "apple, banana,café,",
        "1. apple\n2) banana\n3 - café",
        "Fruit\n-apple\n-banana\n-café",
        "1. apple 2. banana 3. café",
        "Week 3 spellings\n• apple\n- banana\n* café",
        "Week 3: apple, banana, and café",
        "Words\na) apple\nb) banana\nc) café",
        "apple - a red, round fruit\nbanana: long, yellow fruit\ncafé (n.) – a place to eat",
        "apple\ta round fruit\nbanana\tfruit\ncafé\ta place to eat",
    ],
)
def test_word_lists_as_people_type_them(text):
    assert word_list(text.encode()).words == ["apple", "banana", "café"]


@pytest.mark.parametrize("header", [[], [["Unit 3 vocabulary"], [], ["No.", "Definition", "WORD"]]])
@pytest.mark.parametrize("kind", FORMATS)
def test_a_sheets_word_column_beside_its_definitions(kind, header):
    rows = [[1, "a round, red fruit", "apple"], [2, "fruit", "banana"], [3, "a place to eat", "café"]]
    found = word_list(FORMATS[kind](header + rows))
    assert (found.words, found.skipped) == (["apple", "banana", "café"], [])


def test_headings_alone_are_neither_words_nor_pupils():
    with pytest.raises(Refused, match="no words"):
        word_list(b"Word,Definition")
    with pytest.raises(Refused, match="no column holds names"):
        roster(b"Team\nRed\nBlue")


def test_each_skipped_entry_says_why():
    found = word_list(b"cat\nword\nice cream\n1066\nCat\ndon't")
    assert found.words == ["cat", "word", "ice cream", "don't"]
    assert [(entry.text, entry.why) for entry in found.skipped] == [
        ("1066", "it has no letters"),
        ("Cat", "it is already in the list"),
    ]


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_by_cause(cause):
    with pytest.raises(Refused, match=cause):
        read_list(Roster, BAD_FILES[cause](), Choices())


def test_the_command_stores_a_list_for_a_running_box_and_never_its_other_columns(rig, tmp_path):
    (file := tmp_path / "4B.csv").write_text("Name,Email,Team\nAnn Lee,secret@school.example,Red\nBo,,")
    players = [{"name": "Ann Lee", "team": "Red"}, {"name": "Bo", "team": None}]
    assert panicbox("import", "roster", file, "--dry-run", "--data", tmp_path / "none").lines == [{"players": players}]
    assert not (tmp_path / "none").exists()
    assert panicbox("import", "roster", file, "--data", rig.data).returncode == 0
    assert [one["name"] for one in rig.api("GET /api/classes")["classes"]] == ["4B"]
    assert not on_disk(rig, "secret")
    file.write_text("Cat\ndog")
    assert panicbox("import", "words", file, "--data", rig.data).lines == [{"words": ["Cat", "dog"], "skipped": []}]
    assert rig.api("GET /api/lists")["lists"][-1]["size"] == 2


def test_the_command_names_an_ambiguity_and_stores_nothing(tmp_path):
    (file := tmp_path / "4B.csv").write_text("Taylor,Morgan\nJordan,Riley")
    done = panicbox("import", "roster", file, "--data", tmp_path / "data")
    assert (done.returncode, "--columns" in done.stderr, (tmp_path / "data").exists()) == (2, True, False)
