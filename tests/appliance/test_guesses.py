import pytest

from appliance.voice import guesses
from tests.support.speech import clearly


def heard(text, belief=0.1):
    return clearly(text, belief=belief).words


@pytest.mark.parametrize(
    ("first", "others", "expected"),
    [
        ("pettle", {" Pettle": 0.4, " Petal": 0.25}, "petal"),
        ("break", {" Break": 0.19, " Brick": 0.11, " brick": 0.1}, "brick"),
        ("suit case", {" suit case": 0.3}, "suitcase"),
        ("hat", {" hat hat": 0.3}, "hat"),
        ("a prince", {" a prince": 0.3, " a print": 0.1}, "prince"),
        ("kendall", {" Kendall": 0.25, " candle": 0.24}, "candle"),
        ("texas", {" Texas": 0.4, " taxes": 0.02}, "texas"),
        ("blorf", {" blorf": 0.4, " bluff": 0.01}, "blorf"),
        ("tiger sausage", {" tiger sausage": 0.4, " tiger": 0.01}, "tiger sausage"),
    ],
)
def test_the_likeliest_word_of_several_guesses(first, others, expected):
    assert " ".join(word.text for word in guesses.weighed(heard(first), others.items()).words) == expected


def test_the_guesses_lend_their_letters_some_chance():
    (word,) = guesses.weighed(heard("harret"), [(" harret", 0.4), (" parrot", 0.3), (" carrot", 0.15)]).words
    assert (word.initials["p"], word.initials["c"]) == pytest.approx((0.2, 0.1), abs=0.01)


@pytest.mark.parametrize(("text", "belief", "invented"), [("nail", 0.005, True), ("nail", 0.1, False), ("", 1, True)])
def test_a_word_out_of_nothing_is_invented(text, belief, invented):
    assert guesses.is_invented(heard(text, belief)) == invented
