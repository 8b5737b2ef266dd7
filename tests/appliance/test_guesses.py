from string import ascii_lowercase

import pytest

from appliance.voice import guesses
from tests.support.speech import clearly


def heard(text, belief=0.1):
    return clearly(text, belief=belief).words


@pytest.mark.parametrize(
    ("first", "others", "expected"),
    [
        ("pettle", {" Pettle.": 0.15, " Petal.": 0.05}, "petal"),
        ("break", {" Break.": 0.19, " Brick. Br": 0.11, " brick.": 0.1}, "brick"),
        ("suit case", {" Suit case. Suit": 0.3}, "suitcase"),
        ("hat", {" Hat. H": 0.3}, "hat"),
        ("a prince", {" A prince. A": 0.3, " A print.": 0.1}, "prince"),
        ("kendall", {" Kendall.": 0.15, " Candle.": 0.14}, "candle"),
        ("texas", {" Texas.": 0.4, " Taxes.": 0.02}, "texas"),
        ("twelve", {" 12.": 0.4, " Delve.": 0.02}, "twelve"),
        ("blorf", {" Blorf.": 0.4, " Bluff.": 0.01}, "blorf"),
        ("tiger sausage", {" Tiger sausage.": 0.4, " Tiger.": 0.01}, "tiger sausage"),
        ("saddle", {" Saddle.": 0.1, " Sad.": 0.02}, "sad"),
        ("saddle", {" Saddle.": 0.4, " Sad.": 0.02}, "saddle"),
    ],
)
def test_the_likeliest_word_of_several_guesses(first, others, expected):
    assert " ".join(word.text for word in guesses.likeliest(heard(first), others.items())) == expected


def test_the_guesses_lend_their_letters_some_chance():
    (word,) = guesses.likeliest(heard("harret"), [(" Harret.", 0.2), (" Parrot.", 0.05), (" Carrot.", 0.025)])
    assert (word.initials["p"], word.initials["c"]) == pytest.approx((0.2, 0.1), abs=0.01)


@pytest.mark.parametrize(
    ("text", "belief", "invented"),
    [("nail", 0.005, True), ("nail", 0.1, False), ("saddle", 0.1, True), ("saddle", 0.9, False), ("", 1, True)],
)
def test_a_word_out_of_nothing_or_an_echo_of_the_examples_is_invented(text, belief, invented):
    assert guesses.is_invented(heard(text, belief)) == invented


def test_the_examples_favour_no_letter():
    assert sorted(word[0].lower() for word in guesses.EXAMPLES.split()) == sorted(set(ascii_lowercase) - {"x"})
