"""How the answers to a sound, a rhyme and a clue are judged, and how a teacher types sounds."""

import subprocess
import sys

import msgspec
import pytest

from engine.values import Refused
from engine.words.demand import Demand
from engine.words.dictionary import common_answers, everyday_answers
from engine.words.judge import Judge
from engine.words.phonics import PRESETS, label, parse_sounds


def ruling(text, demand, **settings):
    found = Judge(**settings).answer(text.split(), demand)
    return " ".join(filter(None, (found.verdict, found.reason)))


@pytest.mark.parametrize(
    ("sound", "right", "wrong"),
    [("sh", "Ship", "sip"), ("str", "string", "sting"), ("-ing", "jumping", "kings"), ("-igh-", "night", "knit")],
)
def test_several_letters(sound, right, wrong):
    (demand,) = parse_sounds(sound)
    assert (ruling(right, demand), ruling(wrong, demand)) == ("yes", "no letter")


@pytest.mark.parametrize(
    ("expected", "pairs"),
    [
        ("yes", "hat/cat acrobat/cat kite/light shoe/blue read/bed read/seed dog/jog ear/deer borrow/sorrow Hat/CAT"),
        ("no rhyme", "cot/cat cats/cat cough/though love/move jumping/running pony/tree cart/cat"),
        ("no card-word", "cat/cat"),
        ("no name", "mary/fairy"),
        ("ask rhyme", "saw/door farm/calm caught/short axolotl/bottle hat/blorft"),
        ("ask unknown", "glat/cat"),
    ],
)
def test_rhymes(expected, pairs):
    asked = [pair.split("/") for pair in pairs.split()]
    assert [(word, other) for word, other in asked if ruling(word, Demand(rhymes=other)) != expected] == []


def test_suggested_rhymes_are_those_of_the_usual_way_of_saying_a_word():
    suggested = set(common_answers(Demand(rhymes="tree")))
    assert ("bee" in suggested, suggested & {"tree", "cod", "pony"}) == (True, set())


def test_rhymes_are_not_read_until_a_card_asks_for_one():
    program = "from engine.words import dictionary, judge, phonics; dictionary.preload()\n"
    program += "print(dictionary.unpacked.cache_info().currsize)"
    assert (
        subprocess.check_output([sys.executable, "-c", program], text=True) == "2\n"
    )  # the dictionary and the common words


@pytest.mark.parametrize(
    ("answer", "given", "loosely", "strictly"),
    [
        ("glacier", " GLACIER. ", "yes", "yes"),
        ("ice cream", "icecream", "yes", "yes"),
        ("ice cream", "Ice-Cream", "yes", "yes"),
        ("der Fuß", "DER FUSS", "yes", "yes"),
        ("die Straße", "die Strasse", "yes", "no close"),
        ("das Wasser", "das Waßer", "yes", "no close"),
        ("¿Qué tal?", "qué tal", "yes", "yes"),
        ("l'eau", "l’eau", "yes", "yes"),
        ("İstanbul", "istanbul", "yes", "yes"),
        ("café", "cafe\u0301", "yes", "yes"),
        ("café", "cafe", "yes", "no close"),
        ("año", "ano", "no close", "no close"),
        ("müde", "muede", "yes", "no close"),
        ("λόγος", "ΛΟΓΟΣ", "yes", "no close"),
        ("ёж", "еж", "yes", "no close"),
        ("ガス", "ｶﾞｽ", "yes", "yes"),
        ("casa / hogar", "hogar", "yes", "yes"),
        ("casa; hogar", "hogar / casa", "yes", "yes"),
        ("(to) run", "run", "yes", "yes"),
        ("colo(u)r", "colour", "yes", "yes"),
        ("?", "?", "yes", "yes"),
        ("glacier", "glasier", "no close", "no close"),
        ("dog", "dgo", "no close", "no close"),
        ("cat", "kat", "no close", "no close"),
        ("der Fuß", "Fuß", "no close", "no close"),
        ("der Fuß", "die Fuß", "no close", "no close"),
        ("it's", "its", "no close", "no close"),
        ("glacier", "river", "no wrong", "no wrong"),
        ("der Hund", "der Fuß", "no wrong", "no wrong"),
        ("glacier", "glacier / river", "no wrong", "no wrong"),
        ("km/h", "h", "no wrong", "no wrong"),
        ("?", "!", "no wrong", "no wrong"),
        ("glacier", " ", "no silence", "no silence"),
    ],
)
def test_a_clues_answer(answer, given, loosely, strictly):
    demand = Demand(answers=("unrelated", answer))
    assert (ruling(given, demand, accents=False), ruling(given, demand)) == (loosely, strictly)


@pytest.mark.parametrize(
    "pair", ["かぎ かき", "мой мои", "कुल कल", "ข้าว ขาว", "-3 3", "2.5 25", "-x x", "C++ C", "2(x) 2"]
)
def test_marks_and_signs_that_make_another_answer_always_matter(pair):
    answer, given = pair.split()
    assert [ruling(text, Demand(answers=(answer,)))[:2] for text in (answer, given)] == ["ye", "no"]


def test_a_teachers_answer_is_never_rude_and_a_wrong_one_may_be():
    demand = Demand(answers=("dick",))
    assert [ruling(text, demand, family=True) for text in ("dick", "shit")] == ["yes", "no rude"]


def test_a_public_demand_has_no_answers_and_a_stored_one_still_opens():
    assert msgspec.json.encode(Demand(answers=("glacier",)).public()) == b"{}"
    assert msgspec.json.decode(b'{"starts":"t","count":3}', type=Demand) == Demand("t", count=3)


def test_a_listed_word_counts_in_any_alphabet():
    assert ruling("किताब", Demand(), only=["किताब"]) == "yes"


def test_sounds_are_read_as_teachers_type_them():
    typed = "SH, sh-; /ch/ –ing _ed -igh-\nRhymes with “Cat”, rhyme: dog"
    assert ", ".join(map(label, parse_sounds(typed))) == "sh, ch, -ing, -ed, -igh-, rhymes with cat, rhymes with dog"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("sh 5", "“5” is not a sound"),
        ("- ing", "“-” is not a sound"),
        ("elephant", "more than 6 letters"),
        ("a-e", "rhymes with cake"),
        ("rhymes with", "which word"),
        ("rhymes with blorft", "how “blorft” is said"),
        ("sh " * 1000, "at most 2000 characters"),
        (" ".join(a + b for a in "abcdefghijk" for b in "abcdefghijk"), "at most 100 sounds"),
    ],
)
def test_a_sound_that_cannot_be_read_is_named(typed, cause):
    with pytest.raises(Refused, match=cause):
        parse_sounds(typed)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_sound_of_a_preset_has_plenty_of_answers_and_its_examples_count(preset):
    sounds, judge = parse_sounds(PRESETS[preset].sounds), Judge(family=True)
    assert tuple(map(label, sounds)) == PRESETS[preset].sounds
    assert [label(sound) for sound in sounds if everyday_answers(sound) < 15] == []
    assert {len(judge.examples(sound, frozenset())) for sound in sounds} == {5}
