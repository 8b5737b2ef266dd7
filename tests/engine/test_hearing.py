import pytest
from msgspec.structs import replace

from engine.words.demand import Demand
from engine.words.hearing import Speech, rule_on_speech, words_to_hear
from engine.words.judge import Judge
from tests.support.speech import clearly

T, TWICE, THREE = Demand("t"), Demand(None, "t", count=2, twice=True), Demand("t", count=3)
P_TWICE = Demand("p", count=2, twice=True)


@pytest.mark.parametrize(
    ("speech", "demand", "expected"),
    [
        (clearly("Um, tiger tiger"), T, "yes None tiger"),
        (clearly("zebra"), T, "no letter zebra"),
        (clearly("zebra", z=0.9, t=0.1), T, "ask unsure zebra"),
        (clearly("tiger", t=0.1, d=0.9), T, "ask unsure tiger"),
        (clearly("zebra", z=0.99, t=0.004), T, "no letter zebra"),
        (clearly("pen", p=0.99, t=0.003), T, "ask unsure pen"),
        (clearly("night"), Demand("k"), "yes None knight"),
        (clearly("knight"), Demand("n"), "yes None night"),
        (clearly("eight"), Demand("a"), "yes None ate"),
        (clearly("B"), Demand("b"), "yes None be"),
        (clearly("B", belief=0.03), Demand("b"), "ask unsure be"),
        (clearly("twelve"), T, "no number twelve"),
        (clearly("toad"), T, "yes None toed"),
        (clearly("table"), T, "no used table"),
        (clearly("table", belief=0.4), T, "ask unsure table"),
        (clearly("Texas"), T, "ask name texas"),
        (clearly("tea pot"), T, "yes None teapot"),
        (clearly("um tea pot teapot"), T, "yes None teapot"),
        (clearly("tea pot tea pot"), TWICE, "yes None teapot teapot"),
        (clearly("top tea pot and tap"), THREE, "yes None top teapot tap"),
        (clearly("tea pot tap"), THREE, "no letter tea pot tap"),
        (clearly("tiger sausage"), T, "ask count tiger sausage"),
        (clearly("shit"), T, "no letter "),
        (clearly("cat cat"), TWICE, "yes None cat cat"),
        (Speech((*clearly("bat", b=0.8, p=0.2).words, *clearly("bat").words)), P_TWICE, "ask unsure bat bat"),
        (clearly("cat"), TWICE, "ask twice cat"),
        (clearly("dog dog"), TWICE, "no letter dog dog"),
        (clearly("top tin and tap"), THREE, "yes None top tin tap"),
        (clearly("top dog tap"), THREE, "no letter top dog tap"),
        (clearly("salt"), Demand("s", "t"), "yes None salt"),
        (clearly("sand"), Demand("s", "t"), "no letter sand"),
        (clearly("um"), Demand("u"), "ask unsure um"),
        (clearly("um"), T, "no letter um"),
        (clearly("um, I don't know"), Demand("d"), "no silence "),
        (clearly("table sorry table"), T, "no used table sorry table"),
        (clearly("table no table"), T, "no used table no table"),
        (clearly("no body no body"), T, "no letter nobody"),
        (clearly("table no tiger"), T, "ask count table no tiger"),
        (Speech(), T, "no silence "),
        (Speech(unclear=True), T, "ask unsure "),
    ],
)
def test_what_the_box_makes_of_speech(speech, demand, expected):
    hearing = rule_on_speech(speech, demand, Judge(family=True), frozenset({"table", "toad"}))
    assert f"{hearing.verdict} {hearing.reason} {' '.join(hearing.heard)}" == expected


def clue(*answers):
    return Demand(answers=answers)


SH, CAT = Demand("sh"), Demand(rhymes="cat")


@pytest.mark.parametrize(
    ("speech", "demand", "expected"),
    [
        (clearly("ship"), SH, "yes None ship"),
        (clearly("ship", belief=0.05), SH, "ask unsure ship"),
        (clearly("sock"), SH, "no letter sock"),
        (clearly("sip", belief=0.5), SH, "ask unsure sip"),
        (clearly("dog"), SH, "no letter dog"),
        (clearly("witch"), Demand("wh"), "yes None which"),
        (clearly("jumping"), Demand(ends="ing"), "yes None jumping"),
        (clearly("jumper"), Demand(ends="ing"), "no letter jumper"),
        (clearly("jumper", 0.8), Demand(ends="ing"), "ask unsure jumper"),
        (clearly("jumping", 0.15), Demand(ends="ing"), "ask unsure jumping"),
        (clearly("hat"), CAT, "yes None hat"),
        (clearly("hat", belief=0.05), CAT, "ask unsure hat"),
        (clearly("dog"), CAT, "no rhyme dog"),
        (clearly("bear"), Demand(rhymes="bear"), "no card-word bear"),
        (clearly("bare"), Demand(rhymes="bear"), "ask unsure bare"),
        (clearly("Um, a glacier"), clue("glacier"), "yes None glacier"),
        (clearly("It's a glacier"), clue("glacier"), "yes None glacier"),
        (clearly("glacier", belief=0.05), clue("glacier"), "yes None glacier"),
        (clearly("volcano"), clue("glacier"), "no wrong volcano"),
        (clearly("volcano", belief=0.5), clue("glacier"), "no wrong volcano"),
        (clearly("volcano", belief=0.5, v=0.9, g=0.1), clue("glacier"), "ask unsure volcano"),
        (clearly("will", belief=0.8), clue("whale"), "ask unsure will"),
        (clearly("walrus"), clue("whale"), "no wrong walrus"),
        (clearly("nice", belief=0.5), clue("knight"), "ask unsure nice"),
        (clearly("house"), clue("mouse"), "no wrong house"),
        (clearly("glacier"), clue("glaciers"), "ask unsure glacier"),
        (clearly("volcano glacier"), clue("glacier"), "ask unsure volcano glacier"),
        (clearly("it's"), clue("glacier"), "ask unsure it's"),
        (clearly("shit"), clue("glacier"), "no wrong "),
        (clearly("night"), clue("knight"), "yes None knight"),
        (clearly("twelve"), clue("12"), "yes None 12"),
        (clearly("ice cream ice cream"), clue("ice cream"), "yes None ice cream"),
        (clearly("salt and pepper"), clue("salt and pepper"), "yes None salt and pepper"),
        (clearly("ice"), clue("ice cream"), "ask unsure ice"),
        (clearly("home"), clue("house / home"), "yes None home"),
        (clearly("cafe"), clue("café"), "yes None café"),
        (clearly("dare foos"), clue("der Fuß"), "ask unsure dare foos"),
        (clearly("um"), Demand(rhymes="drum"), "ask unsure um"),
        (clearly("um"), clue("um"), "yes None um"),
        (clearly("I don't know", 0.5), clue("glacier"), "no silence "),
        (clearly("I don't know"), clue("I don't know"), "yes None I don't know"),
        (clearly("doom"), clue("дом"), "ask unsure doom"),
        (Speech(), clue("дом"), "no silence "),
    ],
)
def test_sounds_rhymes_and_clues_by_ear(speech, demand, expected):
    hearing = rule_on_speech(speech, demand, Judge(family=True, accents=True), frozenset())
    assert f"{hearing.verdict} {hearing.reason} {' '.join(hearing.heard)}" == expected


def or_else(speech, *others):
    return replace(speech, runners_up=tuple(replace(speech.words[0], text=other, belief=0.1) for other in others))


@pytest.mark.parametrize(
    ("speech", "demand", "expected"),
    [
        (or_else(clearly("den", 0.4, d=0.6, t=0.4), "then", "ten"), T, "yes None then"),
        (or_else(clearly("den", 0.4, d=0.97, t=0.03), "tin"), T, "ask unsure den"),
        (or_else(clearly("cable", 0.4, c=0.6, t=0.4), "table"), T, "ask unsure cable"),
        (or_else(clearly("table", 0.4), "tablet"), T, "ask unsure table"),
        (or_else(clearly("sip", 0.4), "ship"), SH, "ask unsure sip"),
        (or_else(clearly("house", 0.8), "mouse"), clue("mouse"), "ask unsure house"),
    ],
)
def test_a_runner_up_wins_only_a_doubt_about_the_first_letter(speech, demand, expected):
    hearing = rule_on_speech(speech, demand, Judge(), frozenset({"table"}))
    assert f"{hearing.verdict} {hearing.reason} {' '.join(hearing.heard)}" == expected


def test_a_foreign_answer_that_is_spelt_like_an_english_word_is_left_to_the_table():
    def verdict(*others):
        return rule_on_speech(clearly("shark"), clue("pain"), Judge(), frozenset(), other_answers=others).verdict

    assert (verdict("chien", "chat", "oiseau"), verdict("ache", "fever", "a sore throat")) == ("ask", "no")


def test_the_recogniser_listens_for_the_whole_of_a_phrase():
    asked = (THREE, SH, clue("casa / hogar"), clue("sorbet", "ice cream"))
    assert [words_to_hear(demand) for demand in asked] == [3, 1, 1, 2]


@pytest.mark.parametrize(
    "heard", ["shit", "Shitt", "fuk", "phuck", "bich", "sh it", "tiger shit", "fuck-er", "um ass hole"]
)
@pytest.mark.parametrize("demand", [T, Demand("s"), Demand("f"), Demand(), TWICE, THREE, CAT, clue("glacier")])
def test_the_family_filter_shows_no_mishearing_that_reads_or_sounds_rude(heard, demand):
    def shown(judge):
        return rule_on_speech(clearly(heard, belief=0.3), demand, judge, frozenset()).heard

    assert (shown(Judge(family=True)), bool(shown(Judge()))) == ((), True)


@pytest.mark.parametrize("heard", ["sheet", "beach", "fork", "blorf", "class room"])
def test_the_family_filter_shows_a_harmless_mishearing(heard):
    assert rule_on_speech(clearly(heard, belief=0.3), T, Judge(family=True), frozenset()).heard
