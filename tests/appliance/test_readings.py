"""A file that one reading explains is taken. Otherwise the box offers readings, and never guesses a quiz's answers."""

import pytest

from appliance.importing.word_lists.quizzes import right_option
from engine.values import Refused
from tests.support.daemon import panicbox
from tests.support.lists import class_list, roster, word_list

QUIZ = {"owl": "Which bird hunts at night?", "bee": "Which insect makes honey?", "seal": "Which one swims best?"}
OPTIONS = [["hen", "owl", "duck"], ["bee", "ant", "moth"], ["cat", "goat", "seal"]]
PAIRS = "big\tlarge\nsad\tunhappy\nfast\tquick"


def quiz(header, row, keys="213"):
    rows = [
        row.format(q=question, a=answer, o=",".join(options), w=",".join(sorted({*options} - {answer})), k=key, n=n)
        for n, ((answer, question), options, key) in enumerate(zip(QUIZ.items(), OPTIONS, keys, strict=True), 1)
    ]
    return "\n".join(filter(None, [header, *rows]))


def offered(found):
    assert found.question
    return [[text for text, _ in reading.cards] for reading in found.preview.readings]


@pytest.mark.parametrize(
    "text",
    [
        quiz("Question,Answer", "{q},{a}"),
        quiz(None, "{q},{a}"),
        quiz("Birds and beasts,,,\nQuestion,Correct Answer,Incorrect Answer 1,Incorrect Answer 2", "{q},{a},{w}"),
        quiz("question,option1,option2,option3,answer", "{q},{o},{a}"),
        quiz("word,option1,option2,option3,answer", "{q},{o},{k}"),
        "\n".join(f"Q: {question}\nA: {answer}" for answer, question in QUIZ.items()),
        quiz(None, "{q},{o},{a}"),
        quiz(None, '{q},"{o}",{a}'),
        quiz(None, "{q},{o},{k}", "BAC"),
        quiz("Question,Options,Answer", '{q},"{o}",{k}', "BAC"),
        quiz("question,answers,correct", '{q},"{o}",{k}'),
        quiz("No,Question,A,B,C,Correct", "{n},{q},{o},{k}", "BAC"),
        quiz("Question - max 120,Answer 1,Answer 2,Answer 3,Time limit,Correct answer(s)", "{q},{o},20,{k}"),
        quiz("Question,Answer 1 - max 75,Answer 2 - max 75,Answer 3 - max 75,Correct", "{q},{o},{k}"),
        quiz("Question,1,2,3,Correct Answer", "{q},{o},{a}"),
        quiz("Pergunta,Opção 1,Opção 2,Opção 3,Resposta", "{q},{o},{k}"),
        quiz("Question,A,B,C,Answer", "{q},{o},{k}) {a}", "BAC"),
        quiz(None, "{q},{o},{a},It is the {a} and no other"),
        quiz(None, "{n},Animals,{q},{o},{k}"),
        quiz("question,choice_a,choice_b,choice_c,answer_index", "{q},{o},{k}", "102"),
        "\n".join(
            f"#Q {q}\n^ {a}\nA {o[0]}\nB {o[1]}\nC {o[2]}\n" for (a, q), o in zip(QUIZ.items(), OPTIONS, strict=True)
        ),
        "\n".join(
            f"{q}\nA. {o[0]}\nB. {o[1]}\nC. {o[2]}\nANSWER: {k}"
            for q, o, k in zip(QUIZ.values(), OPTIONS, "BAC", strict=True)
        ),
    ],
)
def test_a_quiz_gives_its_right_answers(text):
    assert word_list(text).clues == QUIZ


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (quiz(None, "{n},{q},{o},20,{k}"), [list(QUIZ)]),
        (quiz(None, "{q},{a},{w}"), []),
        (quiz("Question,Answer 1,Answer 2,Answer 3", "{q},{o}"), []),
        (quiz("Question,Answers,Correct", '{q},"{o}",{k}', "212"), [["owl", "bee", "goat"], ["duck", "ant", "seal"]]),
        (quiz("Question,A,B,C,Answer", "{q},{o},{k}", "212"), [["owl", "bee", "goat"], ["duck", "ant", "seal"]]),
    ],
)
def test_a_quiz_that_does_not_plainly_say_its_answers_is_asked_about(text, readings):
    assert offered(word_list(text)) == readings


@pytest.mark.parametrize("options", ["a) hen b) owl c) duck", "A. hen, B. owl", "hen / owl / duck", "hen; owl"])
def test_options_in_one_cell_are_parted_as_people_part_them(options):
    assert word_list(f'Question,Options,Answer\nWhich hoots?,"{options}",b').clues == {"owl": "Which hoots?"}


def test_a_quiz_of_lines_with_no_answers_gives_nothing():
    text = "\n".join(f"{q}\na) {o[0]}\nb) {o[1]}" for q, o in zip(QUIZ.values(), OPTIONS, strict=True))
    with pytest.raises(Refused, match="which answer is right"):
        word_list(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("house tiger\nriver after", ["house", "tiger", "river", "after"]),
        ("break a leg\nunder the weather", ["break a leg", "under the weather"]),
        ("source,target\nHund,dog\nKatze,cat\nMaus,mouse\nEi,egg", ["Hund", "Katze", "Maus", "Ei"]),
        ("1,house,2,tiger\n3,river,4,after", ["house", "tiger", "river", "after"]),
        ("cat-gato\ndog-perro\nhen-gallina", ["cat", "dog", "hen"]),
        ("house, tiger\nriver, after", ["house", "tiger", "river", "after"]),
        ("house,word,cat\nriver,dog,hen", ["house", "word", "cat", "river", "dog"]),
        ("sh: ship, fish\nch: chip, much", ["ship", "fish", "chip", "much"]),
        ("Animals: cat, dog\nColours: red, blue", ["cat", "dog", "red", "blue"]),
        ("cat\ndog\nhen\nfox\nMrs Moss\nRoom 4", ["cat", "dog", "hen", "fox"]),
        ("強い好み、趣味,penchant\n付加物、付属物,adjunct\n古臭い,trite", ["penchant", "adjunct", "trite"]),
        (
            "Kana,Kanji,English\nはい,,yes\nどうも,,thanks\nいま,今,now\nにほん,日本,Japan",
            ["はい", "どうも", "いま", "にほん"],
        ),
        ("Word,Pattern\n교회,NNG\n동네,NNP\n가다,VV", ["교회", "동네", "가다"]),
        ("chien,dog,maison,house\noiseau,bird,pomme,apple", ["chien", "maison", "oiseau", "pomme"]),
    ],
)
def test_the_right_reading_is_among_those_offered(text, words):
    assert words in offered(word_list(text))


@pytest.mark.parametrize(
    ("text", "clues"),
    [
        ("French,English,French,English\nle chien,dog,le lait,milk", {"le chien": "dog", "le lait": "milk"}),
        (
            "delta---flat land, by a river\nbay---a curve of coast",
            {"delta": "flat land, by a river", "bay": "a curve of coast"},
        ),
        ("Question,A,B,Answer\nWhich flies?,A dog,A bird,B", {"A bird": "Which flies?"}),
        (
            "eel\t\t: a long fish\nhermit crab\t: a crab in a shell",
            {"eel": "a long fish", "hermit crab": "a crab in a shell"},
        ),
        ("swift [swɪft] a.迅速的\nmeadow [ˈmedəʊ] n.草地", {"swift": "迅速的", "meadow": "草地"}),
        ("house,[房子]\nriver,[河]", {"house": "[房子]", "river": "[河]"}),
        ("house [房子]\nriver [河]", {"house": "[房子]", "river": "[河]"}),
        ("1+2,3\n2*2,4\n10-5,5", {"3": "1+2", "4": "2*2", "5": "10-5"}),
        ("english,german,correct,wrong\ndog,Hund,0,0\ncat,Katze,1,0", {"dog": "Hund", "cat": "Katze"}),
        ("# Saved: today,\nWord,Definition\nigloo,a house of snow", {"igloo": "a house of snow"}),
    ],
)
def test_one_reading_explains_it(text, clues):
    assert word_list(text).clues == clues


def test_a_phrase_that_ends_in_day_is_no_title():
    found = word_list("Word\nDay 1\nMarch\nOne day\nApril\nAll day\nMay\nJune\nJuly")
    assert found.words == ["March", "One day", "April", "All day", "May", "June", "July"]


def test_a_nickname_with_digits_is_not_what_a_pupil_is_called():
    assert roster("Full name,Nickname\nIsla Fenwick,Isla01\nOmar Radley,Oz") == ["Isla Fenwick", "Oz Radley"]


def test_subtitles_and_topics_are_neither_words_nor_clues():
    numbered = word_list("Week 1\nLong a, and more\n1. rain\n2. tray\n3. day\nWeek 2\n1. boat\n2. snow")
    topics = word_list("headword,pos,Scheme\nanchor,noun,\nbaker,noun,Jobs we do\nclimb,verb,\neager,adjective,")
    assert numbered.words == ["rain", "tray", "day", "boat", "snow"]
    assert (topics.words, topics.clues) == (["anchor", "baker", "climb", "eager"], {})


def test_a_reading_gives_what_it_showed():
    for number, reading in enumerate(word_list(PAIRS).preview.readings, 1):
        found = word_list(PAIRS, reading=str(number))
        assert found == word_list(PAIRS, **reading.choices)
        assert [(word, found.clues.get(word, "")) for word in found.words][:5] == reading.cards
    with pytest.raises(Refused, match="expected 1, 2 or 3"):
        word_list(PAIRS, reading="4")


def test_the_command_lists_the_readings_and_takes_one(tmp_path):
    (file := tmp_path / "pairs.txt").write_text(PAIRS)
    asked = panicbox("import", "words", file, "--dry-run")
    assert (asked.returncode, "--reading 2" in asked.stderr, "big  ←  large" in asked.stderr) == (2, True, True)
    assert panicbox("import", "words", file, "--dry-run", "--reading", "2").lines[0]["words"] == PAIRS.split()


def test_pupils_in_several_blocks_of_columns():
    both = ["Ann Lee", "Bo Diaz", "Cy Roe", "Eva Moss"]
    assert roster("Boys,Girls\nAnn Lee,Cy Roe\nBo Diaz,Eva Moss") == both
    assert roster("Ann,Lee,,Cy,Roe\nBo,Diaz,,Eva,Moss", columns="first,last,skip,first,last") == both
    assert both in offered(class_list("Ann Lee,Cy Roe\nBo Diaz,Eva Moss"))


def test_a_column_beside_first_names_is_not_taken_for_surnames_unasked():
    assert ["Alice", "Bob"] in offered(class_list("1,Alice,20,Drama\n2,Bob,21,Physics"))


def test_first_names_are_not_taken_alone_unasked_beside_what_may_be_the_rest():
    assert roster("Full name (preferred),First name (preferred)\nAnn Lee,Ann") == ["Ann Lee"]
    assert ["Ann Lee", "Bo Diaz"] in offered(class_list("First name,On the badge\nAnn,Ann Lee\nBo,Bo Diaz"))
    assert ["Ann Lee", "Bo Diaz"] in offered(class_list("First name,Clan\nAnn,Lee\nBo,Diaz"))


def test_a_class_of_mostly_vietnamese_names_stays_as_it_is_written():
    written = ["Nguyen Van An", "Tran Thi Mai", "Pham Van Binh", "Bui Van Giang", "Ly Thi Kim"]
    assert roster("\n".join(["Name", *written])) == written


def test_pronunciations_are_no_clues():
    found = word_list("swift [swɪft]\nmeadow [ˈmedəʊ]\ncat [kæt]")
    assert (found.words, found.clues) == (["swift", "meadow", "cat"], {})


def test_teams_beside_logins_are_no_pupils():
    assert offered(class_list("pupil1;Otters\npupil2;Otters\npupil3;Herons\npupil4;Herons")) == []


def test_a_letter_that_was_lost_before_is_said_and_refuses_nothing():
    found = class_list("Name\nInes Mu\ufffdiz\nAnn Lee")
    assert ([pupil.name for pupil in found.players], "lost" in found.notes[0]) == (["Ines Mu\ufffdiz", "Ann Lee"], True)


def test_a_vietnamese_name_stays_as_it_is_written():
    found = class_list("STT,Họ và tên\n1,Nguyễn Thị Mai\n2,Trần Văn An")
    assert [(pupil.name, pupil.first) for pupil in found.players] == [("Nguyễn Thị Mai", "Mai"), ("Trần Văn An", "An")]


GAPS = {"soy": "Yo ___ estudiante.", "vive": "Ahora, ella ___ en Madrid.", "a": "Voy ___ casa.", "está": "¿Dónde ___?"}
SPANISH = {
    "el año": "year",
    "la canción": "song",
    "empezar": "to begin, to start",
    "el niño": "boy",
    "la mesa": "table",
}


@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("Sentence,Answer", '"{gap}",{word}'),
        ("Sentence\tAnswer", "{gap}\t{word}"),
        ("Word\tSentence", "{word}\t{gap}"),
        ("", "{gap}\t{word}"),
        ("", "{n}\t{gap}\t{word}"),
        ("", "{gap} - {word}"),
        ("Completa las frases", "{n}. {gap} ({word})"),
        ("Nombre: ______", "{gap} [{word}]"),
    ],
)
def test_a_sentence_with_a_gap_is_the_clue_of_its_answer(top, line):
    lines = [line.format(n=n, word=word, gap=gap) for n, (word, gap) in enumerate(GAPS.items(), 1)]
    assert word_list("\n".join([top, *lines])).clues == GAPS


def test_words_in_brackets_are_answers_only_where_no_others_are_given():
    text = "Yo ___ alto. (ser){}\nElla ___ aquí. (vivir){}"
    assert word_list(text.format(",soy", ",vive")).clues == {
        "soy": "Yo ___ alto. (ser)",
        "vive": "Ella ___ aquí. (vivir)",
    }
    assert ["hints" in note for note in word_list(text.format("", "")).notes] == [True]


def test_a_gap_displaces_no_definition_and_a_phrase_may_trail_off():
    assert word_list("Word,Sentence,Meaning\nowl,An ___ hoots.,a night bird").clues == {"owl": "a night bird"}
    found = word_list("Je voudrais...\tI would like...\nJe pense que...\tI think that...")
    assert found.words == ["Je voudrais...", "Je pense que..."]


@pytest.mark.parametrize(
    "top",
    [
        "Unidad 3 – Vocabulario\nNombre: ________",
        "Unidad 3 - Vocabulario de la casa",
        "Repaso: las cosas",
        "Nom : ........ Classe : ........",
        "Имя: ______\nFecha: __/__/____",
    ],
)
def test_a_title_or_a_line_to_fill_in_is_left_out_in_any_language(top):
    found = word_list("\n".join([top, *map(" - ".join, SPANISH.items())]))
    assert (found.words, found.clues) == (list(SPANISH), SPANISH)
    assert "Row 1 was left out" in found.notes[0]


def test_a_first_line_that_looked_like_a_title_can_be_kept():
    text = "\n".join(["el sol = sun", *map(" - ".join, SPANISH.items())])
    assert word_list(text, keep="1").clues == {"el sol": "sun", **SPANISH}


def test_an_entry_with_a_gap_is_not_taken_in_silence():
    assert word_list("ice cream ____\tpolar bear ____\nbus stop ____\tfire engine ____").question
    found = word_list("Yo ___ alto. (soy)\nElla ___ aquí. (vive)\nTú ___ dos. (tienes)\nAna: yo ___ dos. (tengo)")
    assert "Check row 4, which is not like the others." in found.notes


def test_a_blank_is_never_a_clue():
    assert word_list("Word,Meaning\nowl,a night bird\nbee,______").clues == {"owl": "a night bird"}


@pytest.mark.parametrize(
    ("text", "has_options"),
    [
        (quiz("Question,A,B,C,Correct", "{q},{o},{k}", "BAC"), True),
        (quiz(None, "{q},{o},{a}"), True),
        ("Which flies?\nA. owl\nB. cat\nAnswer: A\nWhich purrs?\nA. owl\nB. cat\nAnswer: B", True),
        (quiz("Question,Answer", "{q},{a}"), False),
    ],
)
def test_a_quiz_says_that_cards_do_not_show_its_options(text, has_options):
    assert any("do not show the options" in note for note in word_list(text).preview.remarks) == has_options


def test_a_key_counts_from_1_under_options_that_do_unless_it_is_an_index():
    top = "Question,Option 1,Option 2,Option 3,"
    assert word_list(quiz(f"{top}Correct", "{q},{o},{k}", "212")).words == ["owl", "bee", "goat"]
    assert word_list(quiz(f"{top}Correct", "{q},{o},{k}", "102")).clues == QUIZ
    assert len(offered(word_list(quiz(f"{top}Correct index", "{q},{o},{k}", "212")))) == 2


def test_one_row_can_show_where_a_key_counts_from():
    text = "Question,Answers,Correct\nWhich hoots?,hen;owl;duck,2\nWhich hums?,ant;bee,2"
    assert word_list(text).words == ["owl", "bee"]


@pytest.mark.parametrize(
    "text",
    [
        quiz("Question,A,B,C,Answer", '{q},{o},"{k}"', ["A,B", "AC", "B, C"]),
        quiz("Question,Option 1,Option 2,Option 3,Answer", '{q},{o},"{k}"', ["1,2", "1,3", "2;3"]),
        quiz("Question,Answer", "{q} 1) yes 2) no 3) maybe,{k}"),
        quiz("Question,Answer", "{q},{k}", "BAC"),
    ],
)
def test_the_letters_and_numbers_of_options_are_never_answers(text):
    assert offered(word_list(text)) == []


def test_a_small_number_is_an_answer_where_there_are_no_options():
    assert word_list("Question,Answer,Topic\n1 + 1 = ?,2,Sums\n1 + 2 = ?,3,Sums").words == ["2", "3"]


def test_answers_that_are_too_long_are_skipped_and_bring_no_doubt():
    found = word_list(quiz(None, "{q},{a}") + f"\nWhy?,{'it is so ' * 8}\nHow?,{'just like so ' * 6}")
    assert (found.clues, len(found.skipped)) == (QUIZ, 2)


@pytest.mark.parametrize(
    "key",
    [
        "Answers\n1. soy\n2. vive\n3. a\n4. está",
        "\nClave: 1. soy 2. vive 3. a 4. está",
        "Key:\n1) soy, 2) vive\n3) a, 4) está\nWell done",
    ],
)
def test_a_gap_sheet_with_its_key_at_the_bottom(key):
    lines = [f"{n}. {gap}" for n, gap in enumerate(GAPS.values(), 1)]
    assert word_list("\n".join(["Completa", "Nombre: ____", *lines, key])).clues == GAPS


@pytest.mark.parametrize("key", ["1. soy\n2. vive\n3. a", "1. B\n2. A\n3. C\n4. B"])
def test_a_key_that_does_not_fit_is_asked_about(key):
    assert word_list("\n".join([*(f"{n}. {gap}" for n, gap in enumerate(GAPS.values(), 1)), key])).question


@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("Article,German,English", "{a},{w},{c}"),
        ("Word;Artikel;Meaning", "{w};{a};{c}"),
        ("", "{a}\t{w}\t{c}"),
    ],
)
def test_an_article_in_a_column_of_its_own_is_joined_to_its_noun(top, line):
    rows = [("der", "Hund", "dog"), ("die", "Katze", "cat"), ("", "laufen", "run"), ("das", "Pferd", "horse")]
    found = word_list("\n".join([top, *(line.format(a=a, w=w, c=c) for a, w, c in rows)]))
    assert found.clues == {"der Hund": "dog", "die Katze": "cat", "laufen": "run", "das Pferd": "horse"}


def test_an_article_goes_with_the_noun_of_its_own_language():
    found = word_list("English,Article,French\nwater,l',eau\ndog,le,chien\nhouse,la,maison")
    assert found.clues == {"water": "l'eau", "dog": "le chien", "house": "la maison"}


@pytest.mark.parametrize("text", ["猫,māo,cat\n狗,gǒu,dog\n鸟,niǎo,bird", "猫,ねこ,cat\n狗,いぬ,dog\n鸟,とり,bird"])
def test_the_sound_of_a_character_is_not_its_clue(text):
    assert word_list(text).clues == {"猫": "cat", "狗": "dog", "鸟": "bird"}


@pytest.mark.parametrize(
    "text",
    [
        "Word,Meaning,Example\nowl,a big, wise bird,An owl hoots\nbee,a small, busy insect,A bee hums",
        "Front,Back\nWhich hoots?,owl\nWhich hums?,bee",
        "owl,a wise bird\nbee,a small,busy insect\nfox,a wild dog\nhen,a tame,fat bird\nelk,a big deer",
    ],
)
def test_a_cut_clue_or_a_question_for_an_entry_is_asked_about(text):
    assert word_list(text).question


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("word,meaning,pic,snd,mood\nowl,bird,,,x", ["owl"]),
        ("ik,I\nhond,dog\nhuis,house\nvogel,bird\nkaas,cheese", ["ik", "hond", "huis", "vogel", "kaas"]),
    ],
)
def test_a_first_row_is_plainly_headings_or_plainly_not(text, words):
    assert word_list(text).words == words


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("folder,username\nbill,BillB77\njill,coder42", ["bill", "jill"]),
        ("id,name\n2101,学生01\n2102,学生02", ["学生01", "学生02"]),
        ("Name\nعلي أحمد حسين\nفاطمة عباس محمد\nأحمد رعد علي", ["علي أحمد حسين", "فاطمة عباس محمد", "أحمد رعد علي"]),
        ("Candidate Name,Department\nAnn Lee,Art\nBo Diaz,Music", ["Ann Lee", "Bo Diaz"]),
    ],
)
def test_one_reading_explains_a_class(text, names):
    assert roster(text) == names


def test_an_address_with_no_heading_is_not_taken_for_a_name():
    assert offered(class_list("Ann Lee,12 Mill Road\nBo Diaz,3 High Street"))[0] == ["Ann Lee", "Bo Diaz"]


def test_a_cell_that_is_like_a_heading_in_every_row_heads_nothing():
    assert offered(class_list("Tendai Moyo,Class A\nRudo Dube,Class B"))[0] == ["Tendai Moyo", "Rudo Dube"]


@pytest.mark.parametrize(
    "text",
    [
        "Word,Translation,,Unit\ncradle,cuna,,1\nbloat,,hinchar,1\ndevour,,devorar,2\nriver,río,,2",
        "english,write,read\none,一,jat\ntwo,二,ji\nthree,三,saam\nfour,四,sei",
    ],
)
def test_a_clue_that_may_be_in_another_column_is_asked_about(text):
    assert word_list(text).question


def test_no_option_is_offered_as_the_answer_where_none_is_marked():
    found = word_list(quiz(None, "{q},{o}"))
    assert (found.words, offered(found), "which answer is right" in found.question) == ([], [], True)


def test_an_explanation_does_not_hide_a_key_that_has_no_heading():
    assert list(QUIZ) in offered(word_list(quiz(None, "{q},{o},{k},See page {n} of the book")))


def numbered(shape, count=100):
    return [shape.format(word=f"word{a}{b}") for a in "abcdefghij" for b in "abcdefghij"][:count]


@pytest.mark.parametrize(("cut", "asks"), [(2, False), (3, True)])
def test_one_row_in_fifty_may_lose_text(cut, asks):
    rows = numbered("{word},what {word} means", 100 - cut) + numbered("x{word},a big,{word} bird", cut)
    found = word_list("\n".join(["Word,Meaning", *rows]))
    assert bool(found.question) == asks
    assert asks or "Check row 100, which is not like the others." in found.notes


def test_a_column_that_nothing_explains_is_offered_as_the_clue():
    found = word_list("owl|a bird of the night|it hoots\nbee|an insect that stings|it hums\nfox|a wild dog|it barks")
    assert [one.cards[0] for one in found.preview.readings[:2]] == [("owl", "a bird of the night"), ("owl", "it hoots")]


@pytest.mark.parametrize(
    "beside", [("An owl hoots", "A bee hums", "A fox barks"), ("сова", "пчела", "лиса"), ("", "?", "")]
)
def test_an_example_another_language_or_a_remark_brings_no_doubt(beside):
    clues = {"owl": "a bird of the night", "bee": "an insect that stings", "fox": "a kind of wild dog"}
    rows = ["\t".join([*card, more]) for card, more in zip(clues.items(), beside, strict=True)]
    assert word_list("\n".join(rows)).clues == clues


def test_many_lines_are_not_left_out_as_titles_unasked():
    phrases = ["I am very well.", "See you next week.", "That is too much."]
    found = word_list("\n".join([*numbered("{word}", 20), *phrases]))
    assert [reading.size for reading in found.preview.readings] == [20, 23]


def test_a_word_that_lacks_its_clue_is_kept_as_typed():
    rows = ["English,French", *numbered("{word},le {word}", 20), "bill (noun)", "sofa/couch"]
    assert word_list("\n".join(rows)).words[20:] == ["bill (noun)", "sofa/couch"]


@pytest.mark.parametrize(("damaged", "asks"), [(1, False), (10, True)])
def test_control_characters_show_as_lost_letters(damaged, asks):
    rows = numbered("{word}\tit is di\x10cult", damaged) + numbered("x{word}\tit is as easy as can be")
    found = word_list("\n".join(["Word\tMeaning", *rows]))
    assert bool(found.question) == asks
    assert asks or found.clues["wordaa"] == "it is di\ufffdcult"


@pytest.mark.parametrize(
    ("options", "key", "answer"),
    [
        ("A) C. S. Lewis B) J. K. Rowling C) Roald Dahl", "B", "J. K. Rowling"),
        ("A) C. S. Lewis B) J. K. Rowling C) A. A. Milne", "C", "A. A. Milne"),
        ("A) yeast B) E. coli C) moss", "B", "E. coli"),
        ("(a) Mars, (b) Venus, (c) Earth", "(b)", "Venus"),
        ("A London B Paris C Rome", "B", "Paris"),
        ("London/Paris/Rome", "2", "Paris"),
        ("1/2, 1/4, 3/4", "C", "3/4"),
        ("A cat; A dog; A hen", "B", "A dog"),
        ("A. Dahl B. Arthur C. Clarke C. Milne", "B", ""),
    ],
)
def test_options_in_one_cell_are_parted_by_their_own_marks_and_never_at_an_initial(options, key, answer):
    assert right_option(key, [options]) == answer


def test_a_quiz_whose_options_are_parted_by_bare_slashes_is_read():
    rows = ["Capital of France?\tLondon/Paris/Rome\tB", "A red planet?\tMars/Venus/Earth\tA", "A bird?\tcat/dog/owl\tC"]
    assert word_list("\n".join(["Question\tOptions\tAnswer", *rows])).words == ["Paris", "Mars", "owl"]


@pytest.mark.parametrize(
    "options", ["Queen/AC/DC/Abba", "1/2 or 1/3", "km/h/kg/litre", "A iron B vitamin C pills D tin"]
)
def test_a_row_that_parts_into_more_or_fewer_options_than_the_rest_is_asked_about(options):
    usual = ["Capital of France?\tLondon/Paris/Rome\tB", "A red planet?\tMars/Venus/Earth\tA"]
    assert word_list("\n".join(["Question\tOptions\tAnswer", *usual, f"Which one?\t{options}\tB"])).question


def test_a_nul_that_pads_a_cell_is_no_lost_letter():
    found = word_list(
        "\n".join(["Word\tMeaning", "owl\0\ta night bird", *numbered("x{word}\tit is as easy as can be")])
    )
    assert (found.question, found.clues["owl"]) == (None, "a night bird")


def test_a_file_that_is_full_of_control_characters_is_refused():
    with pytest.raises(Refused, match="not a text file"):
        word_list(bytes(range(1, 128)) * 4)


def test_two_languages_are_headings_even_beside_numbers():
    assert word_list("english,german,0,0\ndog,Hund,16,3\ncat,Katze,0,1").clues == {"dog": "Hund", "cat": "Katze"}


def test_a_clue_with_no_entry_is_not_dropped_unasked():
    assert word_list("Kanji,Kana,Meaning\n丸い,まるい,round\n科学,かがく,science\n,はい,yes\n車,くるま,car").question


def test_a_sentence_does_not_displace_the_meaning_of_an_answer():
    assert word_list("Meaning,Answer,Sentences\na night bird,owl,An ___ hoots.").clues == {"owl": "a night bird"}


def test_classes_under_no_heading_are_no_teams():
    assert roster("Ann,12 C1\nOmar,11 Sc\nJohn,12 C1\nMaria,11 Sc") == ["Ann", "Omar", "John", "Maria"]
