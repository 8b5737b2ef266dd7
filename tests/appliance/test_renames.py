"""A rename never overwrites a newer name that its sender has not seen, nor any other name."""

import pytest

from tests.support.classes import add_class, at


@pytest.mark.parametrize("what", ["pupil", "screen name", "class", "list", "button"])
def test_a_rename_from_a_stale_page_is_refused_and_names_the_newer_name(rig, what):
    whole, words = add_class(rig), rig.api("POST /api/lists", {"name": "Cats", "words": ["cat"]})
    route, field, old = {
        "pupil": (f"PATCH {at(whole, 0)}", "name", "Ann Lee"),
        "screen name": (f"PATCH {at(whole, 0)}", "first", "Ann"),
        "class": (f"PATCH {at(whole)}", "name", "4B"),
        "list": (f"PATCH /api/lists/{words['id']}", "name", "Cats"),
        "button": ("PUT /api/settings/names/0", "name", "Pip"),
    }[what]
    for _ in range(2):  # the same rename again loses nothing
        rig.api(route, {field: "Newer", "was": {field: old}})
    refused = rig.request(route, {field: "Stale", "was": {field: old}})
    assert (refused.status_code, refused.json["code"]) == (409, "renamed")
    assert "to “Newer” meanwhile" in refused.json["error"]
    rig.api(route, {field: "Seen", "was": {field: "Newer"}})
    rig.api(route, {field: "Unconditional"})


def test_buttons_that_are_not_wired_just_now_keep_their_names(rig):
    def wire(seats):
        rig.api("POST /api/wizard", {"do": "start"})
        for pin in list(rig.box.states.wizard.wiring.buttons)[:seats]:
            rig.tap(pin)
        for _ in range(2 + (seats < 10)):
            rig.api("POST /api/wizard", {"do": "skip"})
        rig.api("POST /api/wizard", {"do": "save"})

    names = [f"Name {button}" for button in range(10)]
    rig.api("POST /api/settings", {"names": names})
    wire(4)
    rig.api("PUT /api/settings/names/1", {"name": "Bo"})
    rig.api("POST /api/settings", {"names": ["Ann", *rig.api("GET /api/settings")["names"][1:]]})
    wire(10)
    assert rig.api("GET /api/settings")["names"] == ["Ann", "Bo", *names[2:]]
