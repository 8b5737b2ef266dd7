"""What a screen calls each pupil: never by their surname, and always the same."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.classroom.classes import given_name, screen_names
from appliance.storage.classes import Pupil
from engine.values import LONGEST_NAME
from tests.support.classes import add_class, at, begin, shown


def pupils_of(names):
    """A name may be followed by a bar and the name that was chosen for the screen."""
    halves = [name.partition("|") for name in names]
    return [Pupil(place, name, first or given_name(name)) for place, (name, _, first) in enumerate(halves)]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Sam Lee", "Sam Lea", "Sam Park"], ["Sam 1", "Sam 2", "Sam P."]),
        (["Ana Li", "Ana Lo"], ["Ana 1", "Ana 2"]),
        (["Ana O", "Ana E\u0301", "Ana Ng", "Ana"], ["Ana 1", "Ana 2", "Ana N.", "Ana 3"]),
        (["Thomas Li|Tom", "Tomasz O|Tom", "Tom Ng"], ["Tom L.", "Tom 1", "Tom N."]),
        (["Li Ming|Ming", "Wu Ming|Ming", "O Ming|Ming"], ["Ming L.", "Ming W.", "Ming 1"]),
        (["王 芳", "李 芳", "张芳|芳", "김 민준"], ["芳 1", "芳 2", "芳 3", "민준"]),
        (["Lee, Sam", "Park, Sam", "Bo Diaz, Jr."], ["Sam L.", "Sam P.", "Bo"]),
        (["Mary Jane Li|Mary Jane", "Mary Jane Wu|Mary Jane"], ["Mary Jane L.", "Mary Jane W."]),
        (["Sam Lee", "sam Lea", "Samuel Roy|Sam 1"], ["Sam 2", "sam 3", "Sam 1"]),
    ],
)
def test_two_of_one_name_get_an_initial_or_a_number_and_never_a_surname(names, expected):
    assert screen_names(pupils_of(names)) == expected


@given(st.lists(st.tuples(st.sampled_from(["Sam", "sam", "Sam 1", "Sam L.", "S" * 77]), st.text("LOe王", max_size=2))))
def test_screen_names_all_differ_and_fit(parts):
    names = screen_names([Pupil(0, f"{first} {last}", first) for first, last in parts])
    assert len({name.casefold() for name in names}) == len(parts)
    assert all(len(name) <= LONGEST_NAME for name in names)


def test_a_screen_name_is_the_same_whoever_is_absent(rig):
    whole = add_class(rig, ["Sam Lee", "Sam Lea", "Ann Roy", "Ann Park"])
    for away in (0, 3):
        rig.api(f"PATCH {at(whole, away)}", {"absent": True})
    assert shown(rig)["screen_names"] == ["Sam 1", "Sam 2", "Ann R.", "Ann P."]
    assert [team["members"] for team in shown(rig)["teams"]] == [["Ann R."], ["Sam 2"]]
    begin(rig, whole)
    assert [player["name"] for player in rig.game["players"]] == ["Sam 2", "Ann R."]
    rig.api(f"PATCH {at(whole, 0)}", {"absent": False})
    assert [player["name"] for player in rig.game["players"]] == ["Sam 2", "Ann R.", "Sam 1"]


def test_a_namesake_who_joins_the_class_changes_the_name_in_its_stored_games_too(rig):
    whole = add_class(rig, ["Sam Lee", "Bo Diaz"])
    game = begin(rig, whole)
    rig.api("POST /api/game/put-aside")
    rig.api(f"POST {at(whole)}/pupils", {"name": "Sam Park"})
    assert rig.api(f"GET /api/games/{game}")["players"] == ["Sam L.", "Bo"]


def test_a_chosen_screen_name_stays_through_any_save_until_it_is_cleared(rig):
    whole = add_class(rig, ["Tomasz Nowak", "Bo Diaz"])
    rig.api(f"PATCH {at(whole, 0)}", {"first": "Tom"})
    for change in ({"name": "Tomasz Nowak"}, {"name": "Tomasz Nowak-Lee"}, {"absent": True}):
        assert rig.api(f"PATCH {at(whole, 0)}", change)["screen_names"] == ["Tom", "Bo"]
    pupils = [{"id": pupil["id"], "name": f"X{pupil['name']}"} for pupil in whole["pupils"]]
    assert rig.api(f"PUT {at(whole)}", {"name": "4B", "pupils": pupils})["screen_names"] == ["Tom", "XBo"]
    assert rig.api(f"PATCH {at(whole, 0)}", {"first": None})["screen_names"] == ["XTomasz", "XBo"]
