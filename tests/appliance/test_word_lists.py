"""Word lists as worksheets, flashcard programs and curricula have them."""

import io

import docx
import pytest

from engine.values import Refused
from tests.support.daemon import panicbox
from tests.support.lists import word_list
from tests.support.sheets import FORMATS, as_docx, zipped

SIX = ["house", "tiger", "pencil", "river", "morning", "after"]
CLUES = {"comet": "a ball of ice, with a tail", "orbit": "a path round a star", "crater": "a hollow"}
SPANISH = {"river": "río", "bridge": "puente", "forest": "bosque"}


def cards(shape, before="", between="\n", clues=CLUES):
    return before + between.join(shape.format(w=word, c=clue, n=n) for n, (word, clue) in enumerate(clues.items(), 1))


@pytest.mark.parametrize(
    "text",
    [
        "house,tiger,pencil\nriver,morning,after",
        "house\ttiger\tpencil\nriver\tmorning\tafter",
        "house    tiger      pencil\nriver    morning   after",
        "house    tiger    pencil\nriver    morning after",
        "Week 1,Week 2,Week 3\nhouse,tiger,pencil\nriver,morning,after",
        "List A,List B\nhouse,tiger\npencil,river\nmorning,after",
        "Pre-Primer;Primer;First Grade\nhouse;tiger;pencil\nriver;morning;after",
        "Places,Things,Others\nhouse,tiger,pencil\nriver,morning,after",
        "Monday,Tuesday,Wednesday\nhouse,tiger,pencil\nriver,morning,after",
        "Sight words\nSet 1   Set 2   Set 3\nhouse   tiger   pencil\nriver   morning   after",
        "| Set 1 | Set 2 | Set 3 |\n|---|---|---|\n| house | tiger | pencil |\n| river | morning | after |",
        "Name: ___ Date: ___\nList 4\n1. house ____ 2. tiger ____\n3. pencil .....\n4. river\n5. morning\n6. after",
        "Name:,,Date:\nhouse,tiger,pencil\nriver,morning,after\nScore: /6",
        "Name: Sam Roe\nWrite each word three times.\nhouse\ntiger\npencil\nriver\nmorning\nafter",
        "Ocean Things\nhouse\ntiger\npencil\nWeek 2\nriver\nmorning\nBonus Words\nafter",
        "# From the shared drive\nhouse\ntiger\npencil\n// new this week\nriver\nmorning\nafter",
        "Week 1: house, tiger, pencil\nWeek 2: river, morning, after",
        "house (n.)\ntiger, n.\npencil n.\nriver (noun)\nmorning [n]\nafter prep.",
        "house,noun\ntiger,noun\npencil,verb\nriver,noun\nmorning,noun\nafter,preposition",
        "Look,Cover,Write\nhouse\ntiger\npencil\nriver\nmorning\nafter",
        "Word bank: house, tiger, pencil, river, morning, after",
        "Word,Look,Say,Cover\nhouse\ntiger\npencil\nriver\nmorning\nafter",
    ],
)
def test_grids_and_worksheets(text):
    found = word_list(text)
    assert (found.question, found.words, found.clues) == (None, SIX, {})


@pytest.mark.parametrize(
    "text",
    [
        cards("{w}\t{c}"),
        cards("{w},{c}"),
        cards("{w}, {c}"),
        cards('{w},"{c}"', "Term,Definition\n"),
        cards('"{c}",{w}', "Meaning,Word\n"),
        cards('"{c}",{w}'),
        cards("{w};noun;{c};An example of it in use", "Word;Part of speech;Definition;Example\n"),
        cards("{w}\t/ˈkɒmɪt/\tn.\t{c}"),
        cards("{w},{c}", between=";") + ";",
        cards("{w}\t{c}", between=";"),
        cards("{w} - {c}", between="\n\n"),
        cards("{w}: {c}", "Space words\n"),
        cards("{w} = {c}"),
        cards("{w}\n{c}", "Terms in this set (3)\n", "\n\n"),
        cards("{w}- {c}"),
        cards("{w} – noun – {c}"),
        cards("{w}    {c}"),
        cards("{n}. **{w}** – {c}", "## Unit 3\n"),
        cards("{w} n. {c}"),
        cards("{w} (noun) {c}"),
        cards("{w} (n.): {c}"),
        cards("{w} /ˈkɒmɪt/ n. {c}"),
        cards("<b>{w}</b>&nbsp;[sound:{w}.mp3]\t<div>{c}</div><img src=a.jpg>", "#separator:tab\n#html:true\n"),
        cards("x{n}q|Basic|{w}|{c}|space", "#separator:Pipe\n#guid column:1\n#notetype column:2\n#tags column:5\n"),
        cards("Basic\tSpace\t{w}\t{c}"),
    ],
)
def test_a_word_beside_its_definition(text):
    found = word_list(text)
    assert (found.words, found.clues, found.skipped) == (list(CLUES), CLUES, [])


@pytest.mark.parametrize(
    "before", ["", "English\tSpanish\n", "Front\tBack\n", "Word\tCastellano\n", "Inglés\tEspañol\n"]
)
def test_a_word_beside_its_translation(before):
    found = word_list(cards("{w}\t{c}", before, clues=SPANISH))
    assert (found.words, found.clues) == (list(SPANISH), SPANISH)


@pytest.mark.parametrize("kind", ["bom", "unicode-text", "xlsx", "ods", "docx"])
@pytest.mark.parametrize(
    "clues",
    [
        {"der Fuß": "foot", "die Hand": "hand", "das Knie": "knee"},
        {"ice cream": "helado", "hot dog": "perrito", "bread": "pan"},
        {"ou": "or", "où": "where", "s'il vous plaît": "please", "Ça va ?": "how are you"},
        {"кошка": "cat", "собака": "dog"},
        {"猫": "cat", "ありがとう": "thank you"},
        {"बिल्ली": "cat", "قطة": "kitten"},
    ],
)
def test_an_entry_may_be_a_phrase_in_any_alphabet(clues, kind):
    found = word_list(FORMATS[kind](list(map(list, clues.items()))))
    assert (found.words, found.clues) == (list(clues), clues)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("accident(ally)\nforward(s)", "accident accidentally forward forwards"),
        ("equip (–ped, –ment)\ncat", "equip equipped equipment cat"),
        ("cat, equip (-ped, -ment), dog", "cat equip equipped equipment dog"),
        ("busy/business\neight / eighth", "busy business eight eighth"),
        ("colo(u)r\n(un)happy", "color colour happy unhappy"),
        ("-at family\ncat\nbat\n-ig family\npig", "cat bat pig"),
        ("hoping\nﬁeld", "hoping field"),
    ],
)
def test_brackets_and_slashes(text, words):
    found = word_list(text)
    assert (found.words, found.clues, found.skipped) == (words.split(), {}, [])


def test_an_answer_with_two_questions_has_two_clues():
    found = word_list("sofa/couch\ta long seat\nbank\tthe side of a river\nbank\ta place for money")
    assert found.clues == {"sofa/couch": "a long seat", "bank": "the side of a river\na place for money"}


@pytest.mark.parametrize(
    "clues",
    [
        {"AC/DC": "a band from Sydney", "8": "the legs of a spider", "to begin, to start": "what you do first of all"},
        {"estoy cansado/a": "I am tired", "(el/la) artista": "artist", "el": "the", "él": "he"},
        {"lantern": "She lit the ______ and went down", "whisper": "Please _ _ _ so that the baby sleeps"},
        {
            "3 little pigs": "they built three houses",
            "<b>": "the tag that makes text bold",
            "H2O": "what ice is made of",
        },
    ],
)
def test_a_word_and_its_clue_are_kept_as_typed(clues):
    found = word_list(cards("{w}|{c}", clues=clues))
    assert (found.words, found.clues) == (list(clues), clues)


def test_words_are_kept_as_typed():
    words = ["February", "DNA", "Mr", "I", "ano", "año", "km/h", "island", "reform act of 1832", "library"]
    assert word_list("\n".join(words)).words == words


def test_a_ticked_row_is_taken():
    assert word_list("one\n2\nthree\nfour", keep="2").words == ["one", "2", "three", "four"]


def test_lines_pasted_from_a_page():
    assert word_list("apple 苹果\nice cream 冰淇淋").clues == {"apple": "苹果", "ice cream": "冰淇淋"}
    wrapped = "habitat - the natural home of an animal or\nplant\nprey - an animal that is hunted"
    assert word_list(wrapped, reading="2").words == ["habitat", "prey"]
    assert word_list("abate\nv.减轻\nabhor\nv.憎恶").clues == {"abate": "v.减轻", "abhor": "v.憎恶"}


def test_the_halves_of_typed_lines_are_columns_that_the_teacher_can_choose():
    assert word_list("brave: bold, daring\nweary: tired", columns="skip,word").words == ["bold", "daring", "tired"]


def test_a_gap_in_a_sentence_is_a_clue():
    assert word_list("The {{c1::comet::ice}} has a {{c2::tail}}.\t").clues == {"comet": "The … has a tail."}


def test_a_clue_that_is_too_long_is_named():
    found = word_list(f"comet\t{'very ' * 50}cold\norbit\ta path")
    assert (found.words, list(found.clues)) == (["comet", "orbit"], ["orbit"])
    assert found.notes == ['Clues of more than 200 letters were left out: 1, such as that for "comet".']


@pytest.mark.parametrize(
    ("text", "flag", "words"),
    [
        ("big\tlarge\nsad\tunhappy\nfast\tquick", "--columns word,clue", ["big", "sad", "fast"]),
        ("big\tlarge\nsad\tunhappy", "--columns word,word", ["big", "large", "sad", "unhappy"]),
        ("break a leg\nhit the sack", "--columns word", ["break a leg", "hit the sack"]),
        (
            "the of and\nyou in it",
            "--separator space --columns word,word,word",
            ["the", "of", "and", "you", "in", "it"],
        ),
    ],
)
def test_a_doubt_names_the_flag_that_settles_it(text, flag, words, tmp_path):
    (file := tmp_path / "list.txt").write_text(text)
    asked = panicbox("import", "words", file, "--dry-run")
    assert (asked.returncode, flag in asked.stderr) == (2, True)
    assert panicbox("import", "words", file, "--dry-run", *flag.split()).lines[0]["words"] == words


def test_the_command_prints_and_stores_clues(rig, tmp_path):
    (file := tmp_path / "Space.txt").write_text(cards("{w}\t{c}"))
    assert panicbox("import", "words", file, "--data", rig.data).lines[0]["clues"] == CLUES
    assert rig.api("GET /api/lists")["lists"][-1]["clues"] == 3


def test_the_preview_says_what_each_row_gave():
    preview = word_list("Unit 3 words\nWord,Type,Meaning\nsofa,noun,a seat\n1066,noun\n\nsofa,noun").preview
    assert [(row.number, row.taken, row.why) for row in preview.rows] == [
        (1, "", "it stands above the list"),
        (2, "", "it is the headings"),
        (3, "sofa", None),
        (4, "", "it has no letters"),
        (6, "", "it is already in the list"),
    ]
    assert preview.rows[2].beside == "a seat"
    assert [(one.role, one.holds) for one in preview.columns] == [
        ("word", None),
        ("skip", "parts of speech"),
        ("clue", None),
    ]


@pytest.mark.parametrize(
    "blocks",
    [
        [("Oceans", "Title"), "Name: ______", *((word, "List Bullet") for word in SIX)],
        ["Spelling words", [SIX[:3], SIX[3:]], "Learn these for the test on Friday."],
        [[["Name:", "Date:"]], "", [["Week 1", "Week 2"], ["house\npencil\nmorning", "tiger\nriver\nafter"]]],
        [", ".join(SIX)],
        ["house\ttiger\tpencil", "river\tmorning\tafter"],
    ],
)
def test_a_word_document(blocks):
    assert word_list(as_docx(*blocks)).words == SIX


def test_merged_cells_and_a_table_within_a_table():
    document = docx.Document(io.BytesIO(as_docx([["Our words", "", ""], SIX[:3], ["", "", ""]])))
    table = document.tables[0]
    table.cell(0, 0).merge(table.cell(0, 2))
    for cell, word in zip(table.cell(2, 0).add_table(1, 3).rows[0].cells, SIX[3:], strict=True):
        cell.text = word
    document.save(content := io.BytesIO())
    found = word_list(content.getvalue())
    assert (found.words, found.skipped) == (SIX, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_docx("cat")[:9000], "cut short"),
        (as_docx(""), "empty"),
        (zipped({"word/document.xml": bytes(70_000_000)}), "limit of 60 MB"),
        (zipped({"collection.anki2": ""}), "Export the deck as plain text"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "old kind"),
        (b'[{"word": "cat"}]', "JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_list_is_named(content, cause):
    with pytest.raises(Refused, match=cause):
        word_list(content)
