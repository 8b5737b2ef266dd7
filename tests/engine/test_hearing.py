import pytest

from engine.words.demand import Demand
from engine.words.hearing import Speech, rule_on_speech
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
        (clearly("zebra", z=0.99, t=0.005), T, "no letter zebra"),
        (clearly("pen", p=0.99, t=0.005), T, "ask unsure pen"),
        (clearly("night"), Demand("k"), "yes None knight"),
        (clearly("knight"), Demand("n"), "yes None night"),
        (clearly("eight"), Demand("a"), "yes None ate"),
        (clearly("twelve"), T, "no number twelve"),
        (clearly("toad"), T, "yes None toed"),
        (clearly("table"), T, "no used table"),
        (clearly("table", belief=0.4), T, "ask unsure table"),
        (clearly("Texas"), T, "ask name texas"),
        (clearly("tea pot"), T, "yes None teapot"),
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
        (Speech(), T, "no silence "),
        (Speech(unclear=True), T, "ask unsure "),
    ],
)
def test_what_the_box_makes_of_speech(speech, demand, expected):
    hearing = rule_on_speech(speech, demand, Judge(family=True), frozenset({"table", "toad"}))
    assert f"{hearing.verdict} {hearing.reason} {' '.join(hearing.heard)}" == expected
