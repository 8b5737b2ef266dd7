"""Edges as Linux 6.12 reported them on the rig, beside the true time of each slap."""

import json
from pathlib import Path

import pytest

from tests.support.switch import filtered

CASES = json.loads((Path(__file__).parents[1] / "fixtures/kernel-edges.json").read_text())


@pytest.mark.parametrize("name", CASES)
def test_one_slap_is_one_press_with_the_time_of_its_first_edge(name):
    presses, _ = filtered([(at, button, at, closed) for button, at, closed in CASES[name]["edges"]])
    slaps = CASES[name]["slaps"]
    assert [button for button, _ in presses] == [button for button, _ in sorted(slaps, key=lambda slap: slap[1])]
    assert all(0 <= dict(presses)[button] - at <= 10 for button, at in slaps)


def test_the_recording_has_the_oddities_that_it_is_kept_for():
    assert CASES["a first edge in the wrong direction"]["edges"][0][2] == 0
    assert [closed for _, _, closed in CASES["one direction twice"]["edges"]] == [1, 1, 0]
