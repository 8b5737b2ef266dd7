from collections import Counter

import pytest

from engine.games import GAMES, read_setup
from engine.questions.cards import NumberCard, WordCard
from engine.values import Refused
from engine.words.demand import Demand
from engine.words.dictionary import SHIPPED_LISTS, Entry, common_answers, look_up, shipped_list
from engine.words.judge import Judge, fits
from engine.words.rude import is_rude
from tests.support.table import Table
from tests.support.words import everyday_words


def ruling(text, judge=None, used=(), **demand):
    found = (judge or Judge()).word(text, Demand(**demand), frozenset(used))
    return found.verdict if found.reason is None else f"{found.verdict} {found.reason}"


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        ("yes", ["tiger", "  TIGER ", "café", "cafe", "cafe\u0301", "colour", "color", "rose", "Bill", "ox", "tennis"]),
        ("yes", ["seconds", "often", "someone", "tent", "tiger!"]),
        ("no name", ["Mary", "london", "France", "Monday"]),
        (
            "no number",
            ["seven", "twenty-one", "twenty one", "million", "ninth", "fortieth", "one hundred and two", "21"],
        ),
        ("no short", ["a", "", "é"]),
        ("no not-a-word", ["t1ger", "<b>", "t" * 99]),
        ("ask number", ["second", "first", "hundreds"]),
        ("ask name", ["john"]),
        ("ask unknown", ["blorft", "ice tiger"]),
    ],
)
def test_verdicts(expected, words):
    assert {word: ruling(word) for word in words} == dict.fromkeys(words, expected)


def test_letters_the_cards_word_and_used_words():
    assert ruling("éclair", starts="e") == "yes"
    assert ruling("zebra", starts="t") == ruling("sun", starts="s", contains="t") == "no letter"
    assert ruling("Café", card_word="CAFE") == "no card-word"
    assert (ruling("cat", used=["cat"]), ruling("cats", used=["cat"])) == ("no used", "yes")


@pytest.mark.parametrize(
    ("word", "scored", "same"),
    [
        ("cats", "cat", True),
        ("baby", "babies", True),
        ("running", "runs", True),
        ("hoped", "hoping", True),
        ("mice", "mouse", True),
        ("boxes", "box", True),
        ("hoping", "hop", False),
        ("corner", "corn", False),
        ("bring", "bred", False),
    ],
)
def test_other_forms_can_be_forbidden(word, scored, same):
    assert ruling(word, Judge(other_forms=False), [scored]) == ("no used" if same else "yes")


def test_the_family_filter_catches_all_forms_and_spares_innocent_words():
    rude = "Shit shitting bullshitted fucker motherfucking bitches asses arsehole pissed wanking sluttiest sh1t"
    innocent = (
        "class assess assassin grape cockatoo peacock Scunthorpe title butter shiitake scrap spice analysis dickens"
    )
    assert [word for word in rude.split() if ruling(word, Judge(family=True)) != "no rude"] == []
    assert [word for word in innocent.split() if is_rude(word)] == []
    assert ruling("shit") == "yes"


def test_a_list_can_be_the_only_answers_or_extra_ones():
    assert [ruling(word, Judge(only=["Tiger"])) for word in ("tiger", "table")] == ["yes", "no not-listed"]
    assert [ruling(word, Judge(extra=["Texas"])) for word in ("texas", "table")] == ["yes", "yes"]


@pytest.mark.parametrize("name", SHIPPED_LISTS)
def test_shipped_lists_hold_only_clean_words(name):
    assert len(shipped_list(name)) > 100
    assert [word for word in shipped_list(name) if ruling(word, Judge(family=True)) != "yes"] == []


def dealt(**settings):
    return Table(ice=[], **settings).standing


def test_a_deck_has_the_ruled_mix_and_no_two_are_the_same():
    standing = dealt()
    mix = {"word": 70, "number": 20, "slap": 3, "repeat": 3, "red-blue": 2, "three-words": 2}
    assert Counter(card.kind for card in standing.pile) == mix
    assert Counter(card.back for card in standing.pile) == {"red": 50, "blue": 50}
    assert (len(set(standing.ice)), len({c.word for c in standing.pile if isinstance(c, WordCard)})) == (10, 70)
    assert dealt().pile == standing.pile
    assert len({dealt(seed=seed).pile for seed in range(20)}) == 20


def test_every_card_that_can_come_up_has_fifty_everyday_answers():
    everyday = everyday_words()
    demands = set()
    for standing in (dealt(seed=seed) for seed in range(30)):
        for card in standing.pile:
            asked = [
                card.demand(circle, ice, repeat_begins=False) for circle in ("red", "blue") for ice in standing.ice
            ]
            demands |= {Demand(demand.starts, demand.contains) for demand in asked if demand}
            assert not isinstance(card, WordCard) or card.word[card.red] != card.word[card.blue]
    assert [demand for demand in demands if sum(fits(word, demand) for word in everyday) < 50] == []


def test_the_length_scales_the_mix_and_words_fit_the_display():
    pile = dealt(length=20, longest_word=4).pile
    assert (len(pile), sum(isinstance(card, NumberCard) for card in pile)) == (20, 4)
    assert max(len(card.word) for card in pile if isinstance(card, WordCard)) == 4


def test_cards_ask_for_the_letters_to_practise():
    standing = dealt(letters="B, t")
    asked = [
        card.demand(below.back, standing.ice[0], repeat_begins=False)
        for card, below in zip(standing.pile, standing.pile[1:], strict=False)
    ]
    assert {demand.starts or demand.contains for demand in asked if demand} == {"b", "t"}


def test_a_teacher_is_warned_of_cards_with_too_few_answers():
    def warnings(**settings):
        return " ".join(GAMES["penguin"].warnings(read_setup({"players": ["A", "B"], **settings})))

    assert warnings() == ""
    assert "X (3)" in warnings(letters="bx")
    assert "C (2), D (1)" in warnings(only_words=["cat", "cow", "dog"])
    assert "Only 1 words" in warnings(card_words=["cat", "aa"])
    with pytest.raises(Refused, match="card_words"):
        warnings(card_words=["aa"])


def test_what_children_say_today_is_known():
    said = "maths donut app rainforest teddy emoji selfie grandad mommy sudoku t-shirt yo-yo don't o'clock googled"
    assert [
        word for word in f"{said} wifi popsicle frisbee lego velcro hoover google".split() if ruling(word) != "yes"
    ] == []
    assert {ruling(word) for word in ("xbox", "iPad", "Minecraft", "oreo", "youtube")} == {"ask name"}


def test_suggested_answers_are_common_and_fit_to_read_out():
    judge = Judge()
    assert judge.examples(Demand("m", "f"), frozenset({"modify"}), 3) == ["muffin", "myself", "meaningful"]
    common = set(common_answers(Demand()))
    assert common.isdisjoint({"nude", "booze", "muff", "murdered", "drugs", "sexual", "idiots", "accede", "seven"})
    assert [word for word in common if is_rude(word) or look_up(word) not in (Entry.EVERYDAY, Entry.WORD)] == []


def test_the_first_and_last_entries_are_found_and_nothing_beyond_them():
    assert [look_up(word) for word in ("aah", "zymurgy", "", "a\nb", "tiger e", "~", "я")] == [Entry.WORD] * 2 + [
        None
    ] * 5
