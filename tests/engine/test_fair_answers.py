"""Which forms of a list's answer are right, and that a letter is itself."""

from itertools import pairwise
from random import Random

import pytest

from engine.questions.cards import ThreeWords
from engine.questions.clue_masking import hidden
from engine.questions.judging import as_recorded
from engine.words.clues import as_listed
from engine.words.demand import Demand
from engine.words.judge import Judge
from engine.words.phonics import PRESETS, parse_sounds, plain_examples
from tests.engine.test_clue_cards import pile
from tests.engine.test_sounds_and_clues import ruling
from tests.support.everyone import Room, clue, sound

FORMS = [
    ("to begin, to start", "to start | start | to begin | to start, to begin", "to stop | to | a start"),
    ("big, large, great", "large | big", "small"),
    ("frog or toad", "toad | a frog | toad or frog", "or | frog or newt"),
    ("7 or 8", "7 | eight", "78"),
    ("8", "eight | 8", "eighty | 18"),
    ("twenty-one", "21 | twenty one", "12"),
    ("1,100", "1100 | 1 100 | one thousand one hundred", "110"),
    ("101", "a hundred and one | one hundred one", "hundred"),
    ("-2.5", "minus two point five", "2.5 | two point five"),
    ("1/2", "a half | one half | ½", "1 | 2 | 12"),
    ("1 1/2", "1 1/2", "11/2"),
    ("3rd", "third", "three"),
    ("50%", "fifty percent | 50 per cent", "5"),
    ("&", "and | &", "or"),
    ("salt and pepper", "salt & pepper | pepper and salt", "salt"),
    ("red, white and blue", "red white and blue | blue, red, white", "red | white and blue"),
    ("(el/la) artista", "la artista | el artista | artista", "el | la | los artista"),
    ("el/la artista", "la artista | el artista", "el | la"),
    ("he/she is", "he is | she's", "he"),
    ("estoy cansado/a", "estoy cansada | estoy cansado", "a | estoy | cansada"),
    ("el/la profesor/a", "el profesor | la profesora", "a | el"),
    ("alto, -a", "alto | alta", "a"),
    ("cansado(a)", "cansado | cansada", "a"),
    ("inglés/a", "inglés | inglesa", "ingles"),
    ("fatigué(e)", "fatigué | fatiguée", "fatigue"),
    ("heureux/-se", "heureux | heureuse", "se"),
    ("acteur/trice", "acteur | actrice", "trice"),
    ("Lehrer/in", "lehrer | Lehrerin", "in"),
    ("der Hund, -e", "der Hund", "e"),
    ("casa/hogar", "casa | hogar", "casas"),
    ("la casa/el hogar", "la casa | el hogar", "la el hogar"),
    ("to go/walk", "to walk | go", "to"),
    ("o'clock", "oclock | o’clock", "clock"),
    ("we're", "we are", "were"),
    ("don't", "dont | do not", "do"),
    ("harbour", "harbor | the harbor", "harbours"),
    ("gray color", "grey colour", "grey"),
    ("the Nile", "nile", "the"),
    ("head", "a head", "ahead"),
    ("a lot", "a lot", "lot"),
    ("AC/DC", "ac/dc | ACDC | ac dc", "ac | dc"),
    ("TCP/IP", "tcp/ip", "ip"),
    ("and/or", "and/or", "and | or"),
    ("km/hr", "km/hr", "km"),
    ("24/7", "24/7", "24 | 247"),
    ("Paris, France", "Paris | paris france", "France"),
    ("July 4, 1776", "july 4 1776", "1776"),
    ("yes, please", "yes please", "yes | please"),
    ("more or less", "more or less", "more"),
    ("Hello, how are you?", "hello how are you", "hello"),
    ("le centre", "le centre", "le center | centre"),
]


@pytest.mark.parametrize(("answer", "right", "wrong"), FORMS)
def test_any_fair_form_of_a_clues_answer_is_right(answer, right, wrong):
    given = [*right.split(" | "), answer, *wrong.split(" | ")]
    taken = [text for text in given if ruling(text, Demand(answers=(answer,))) == "yes"]
    assert taken == [*right.split(" | "), answer]


@pytest.mark.parametrize(
    ("text", "answer", "right", "wrong"),
    [
        ("Write 8 in words", "eight", "eight", "8"),
        ("eight", "8", "8", "eight"),
        ("do not", "don't", "don't", "dont"),
        ("The American spelling of colour", "color", "color", "colour"),
        ("The three states of matter", "solid, liquid, gas", "gas liquid solid", "solid"),
        ("The inner planets, in order", "Mercury, Venus and Earth", "mercury venus and earth", "venus, earth, mercury"),
        ("5 + 3", "8", "eight", "five"),
    ],
)
def test_a_clue_may_ask_for_one_wording_or_for_every_part(text, answer, right, wrong):
    assert Room(clue(text, answer)).plays(Ann=wrong, Bo=right).scores == [0, 2, 0]


@pytest.mark.parametrize(
    ("listed", "given", "loosely"),
    [("año", "ano", "no close"), ("ano", "año", "no close"), ("schön", "schon", "yes"), ("él", "el", "yes")],
)
def test_a_missing_accent_is_close_and_an_n_is_never_an_enye(listed, given, loosely):
    for accents, expected in ((True, "no close"), (False, loosely)):
        assert ruling(given, Demand(answers=(listed,)), accents=accents) == expected
        assert ruling(given, Demand(), only=[listed], accents=accents) == expected


def test_two_listed_words_that_differ_by_an_accent_each_score():
    judge = Judge(only=["el", "él", "año"])
    assert judge.word("él", Demand(), frozenset({"el"})).verdict == "yes"
    assert judge.word("Año", Demand(), frozenset({"año"})).reason == "used"


@pytest.mark.parametrize(("scored", "again"), [("café", "cafe"), ("cafe", "café"), ("ice cream", "ice-cream")])
def test_a_word_scores_once_however_it_is_written(scored, again):
    assert Judge().word(again, Demand(), frozenset({scored})).reason == "used"


def test_a_found_word_keeps_its_accents():
    room = Room(sound(starts="a"), only_words=["Año", "árbol"]).plays(Ann="AÑO", Bo="árbol", Cy="arbol")
    assert [found.word for found in room.view.found] == ["año", "árbol"]


def test_a_clues_answer_is_shown_as_the_list_has_it():
    assert [as_listed(text, ("schön", "AC/DC")) for text in ("SCHON", "acdc", "Nett")] == ["schön", "AC/DC", "nett"]


def test_enye_is_a_sound_of_its_own():
    listed = ["año", "niño", "señor", "mano", "luna", "uno"]
    (enye,), (en,) = parse_sounds("-Ñ-"), parse_sounds("-n-")
    assert {card.text for card in pile(sounds="-ñ-", only_words=listed)} == {"-ñ-"}
    assert [word for word in listed if ruling(word, enye, only=listed) == "yes"] == ["año", "niño", "señor"]
    assert ruling("año", en, only=listed) == "no letter"


def test_a_word_card_never_marks_an_enye():
    cards = pile(card_words=["señor", "mañana"], mix={"number": 0})
    assert {card.word[place] for card in cards if card.kind == "word" for place in (card.red, card.blue)} == {
        *"seorman"
    }


def test_an_enye_makes_another_word_than_the_dictionarys():
    assert [ruling(word, Demand()) for word in ("caña", "piña", "cañon", "piñata")] == [*["ask unknown"] * 3, "yes"]


def test_each_answer_in_a_cell_is_an_allowed_word():
    listed = ["casa / hogar", "cansado/a", "AC/DC", "flood plain"]
    given = ("hogar", "cansada", "ac/dc", "flood plain", "dc")
    assert [ruling(text, Demand(), only=listed) for text in given] == [*["yes"] * 4, "no not-listed"]


def test_two_questions_with_one_answer_are_two_cards():
    clues = {"Paris": "The capital of France\nThe city of the Louvre"}
    assert sorted(card.clue for card in pile(clues=clues)) == clues["Paris"].split("\n")
    assert [sorted(card.answers) for card in pile(clues=clues, clue_way="word")] == [clues["Paris"].split("\n")]


def test_everyday_words_of_every_kind_are_known():
    words = """dwarves, elven, dox, Mr, Mrs, grown-up, no-one, no one, ice cream, ice-creams, goanna, zen, ute, octopi,
        hot dog, teddy bear, fire engine, post office, well-known, tooth brush, t shirt, merry go round, sunburnt"""
    assert [word for word in words.split(",") if ruling(word, Demand(), family=True) != "yes"] == []
    assert [ruling(text, Demand()) for text in ("ice tiger", "t able")] == ["no count"] * 2


def test_a_word_of_two_parts_is_one_of_three_words():
    card = ThreeWords(back="red")
    assert ruling("ink ice cream igloo", Demand("i", count=3)) == "yes"
    assert as_recorded(["Ink", "ice", "cream", "igloo"], card, Judge()) == ("ink", "ice cream", "igloo")


def test_examples_have_the_sound_that_is_taught_first():
    examples = [Judge().examples(Demand(letter), frozenset(), 2) for letter in "iacg"]
    assert examples == [["ink", "insect"], ["ant", "apple"], ["cat", "cup"], ["gap", "goat"]]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_example_of_a_sound_counts(preset):
    for asked in parse_sounds(PRESETS[preset].sounds):
        assert [word for word in plain_examples(asked) if ruling(word, asked, family=True) != "yes"] == []


def test_any_answer_is_right_as_it_stands_and_none_breaks_the_judge():
    pieces, chance = [*"/;,()-&' .18ñéa", "el", " or ", " and ", "to ", "casa", "AC", " / ", "/a", "山"], Random(1)
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 9))).strip() or "a" for _ in range(2000)]
    for answer, other in pairwise(texts):
        assert ruling(answer, Demand(answers=(answer,), clue=other)) == "yes", answer
        assert ruling("zebra " + other, Demand(answers=(answer,))).startswith("no"), (answer, other)
        assert hidden("zzz", (answer,)) == "zzz"


def test_a_phrase_of_a_list_is_found_as_one_word():
    room = Room(sound(starts="f"), only_words=["flood plain", "delta"]).plays(Ann="Flood plain")
    assert [found.word for found in room.view.found] == ["flood plain"]
