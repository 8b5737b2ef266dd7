"""A request is told of each setting that cannot apply, and the game starts without it."""

from functools import reduce

import pytest

from engine.games import GAMES, default_setup
from tests.support.classes import add_class

TWO = {"players": ["Ann", "Bo"]}


@pytest.mark.parametrize(
    ("settings", "name", "why"),
    [
        ({"variant": "elimination", "length": 7}, "length", "until one player is left"),
        ({"variant": "everyone", "tie_cards": 3}, "tie_cards", "share the win"),
        ({"penalty_limit": 3}, "penalty_limit", "only Elimination"),
        ({"judge": "host", "objections": "half"}, "objections", "the host rules"),
        ({"clocks": {"typing_penalty": 0, "race": 9000}}, "clocks.typing_penalty", "typed"),
        ({"accents": False}, "accents", "a list"),
        ({"variant": "everyone", "judge": "host", "handicap_ms": [0, 50]}, "handicap_ms", "slate"),
        ({"game": "buzzer", "points": 10}, "points", "no host"),
    ],
)
def test_a_setting_that_cannot_apply_is_named_with_the_reason(rig, settings, name, why):
    [warning] = rig.api("POST /api/game", {**TWO, **settings})["warnings"]
    assert (warning.partition(":")[0], why in warning) == (name, True)
    assert rig.api("POST /api/game/check", {**TWO, **settings})["warnings"] == [warning]


@pytest.mark.parametrize(
    "settings",
    [
        {"variant": "elimination", "length": None, "tie_cards": 5, "penalty_limit": 3},
        {"variant": "elimination", "preset": "classroom"},
        {"variant": "everyone", "preset": "party"},
        {"preset": "everyone", "judge": "host", "handicap_ms": [0, 0]},
        {"judge": "host", "preset": "party", "practice": True},
        {"only_words": ["año", "sol"], "accents": False, "length": 1},
    ],
)
def test_defaults_and_presets_are_never_complained_of(rig, settings):
    assert rig.api("POST /api/game", {**TWO, **settings})["warnings"] == []


@pytest.mark.parametrize("settings", [{}, {"variant": "everyone"}, {"game": "buzzer"}])
def test_nor_is_what_the_box_fills_in_for_a_class(rig, settings):
    lesson = {"preset": "classroom", "class_id": add_class(rig)["id"], **settings}
    assert rig.api("POST /api/game", lesson)["warnings"] == []


def test_a_stored_list_counts_as_its_words(rig):
    stored = rig.api("POST /api/lists", {"name": "Cold", "words": ["ice"]})["id"]
    reply = rig.api("POST /api/game", {**TWO, "variant": "everyone", "judge": "host", "extra_list": stored})
    assert reply["warnings"] == ["extra_words: it has no effect, since the host marks the slates"]


@pytest.mark.parametrize("name", GAMES)
def test_every_limit_names_settings_that_the_game_has(name):
    blank = default_setup(GAMES[name])
    parent = default_setup(GAMES[GAMES[name].variant_of or name])
    for path in (path for limit in GAMES[name].limits for path in (*limit.when, *limit.settings)):
        *outer, inner = path.split(".")
        assert inner in {*reduce(getattr, outer, blank).__struct_fields__, *parent.__struct_fields__}
