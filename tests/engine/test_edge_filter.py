from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.timing.edge_filter import EdgeFilter
from engine.timing.signals import Edge
from engine.values import SECOND
from tests.support import switch


def presses(edges):
    return [at for _, at in switch.filtered([(at, 0, at, closed) for at, closed in edges])[0]]


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        pytest.param([(100, 1), (15_100, 0)], [100], id="a 15 ms tap"),
        pytest.param([(100, 0), (300, 1), (50_000, 0)], [100], id="first edge in the wrong direction"),
        pytest.param([(100, 1), (200, 1), (50_000, 0), (50_100, 0)], [100], id="one direction twice"),
        pytest.param([(100, 1), (104, 0)], [], id="a spike"),
        pytest.param([(100, 1), (1099, 0)], [], id="closed for just under 1 ms"),
        pytest.param([(100, 1), (1100, 0)], [100], id="closed for 1 ms"),
        pytest.param([(0, 1), (600, 0), (4000, 1), (4400, 0)], [0], id="1 ms in two pieces"),
        pytest.param([(0, 1), (600, 0), (6000, 1), (6600, 0)], [], id="pieces in two bursts"),
        pytest.param([(0, 1), (50_000, 0), (58_000, 1), (61_000, 0)], [0], id="slow release bounce"),
        pytest.param([(0, 1), (50_000, 0), (69_999, 1), (99_000, 0)], [0], id="again within 20 ms"),
        pytest.param([(0, 1), (50_000, 0), (70_000, 1), (99_000, 0)], [0, 70_000], id="again after 20 ms"),
        pytest.param([(0, 1), (4, 0), (10_000, 1), (60_000, 0)], [10_000], id="a spike does not swallow a slap"),
        pytest.param([(0, 1), (4, 0), (3000, 1), (60_000, 0)], [3000], id="a spike does not lend its time"),
        pytest.param([(n * 2000 + d, not d) for n in range(400) for d in (0, 30)], [], id="a train of spikes"),
    ],
)
def test_what_counts_as_a_press(edges, expected):
    assert presses(edges) == expected


@given(st.integers(), st.integers(15_000, 300_000))
def test_one_slap_is_one_press_at_its_first_edge(seed, held):
    chance = Random(seed)
    edges = switch.slap(chance, 50_000, held)
    noise = switch.spike(chance, chance.randint(0, 48_000)) + switch.spike(chance, edges[-1][0] + 7000)
    assert presses(sorted(edges + noise)) == [50_000]


@given(st.integers())
def test_ten_at_once_come_out_in_time_order_however_late_each_line_is_read(seed):
    chance = Random(seed)
    starts = chance.sample(range(50_000, 53_000), 10)
    arrivals = []
    for button, start in enumerate(starts):
        lag = chance.randint(0, 1900)
        arrivals += [(at + lag, button, at, closed) for at, closed in switch.slap(chance, start)]
    assert switch.filtered(arrivals)[0] == sorted(enumerate(starts), key=lambda press: press[1])


def test_a_later_clean_press_waits_for_an_earlier_one_that_is_still_bouncing():
    slow = [(at, 0, at, closed) for at, closed in [(0, 1), (100, 0), (4000, 1), (4100, 0), (8000, 1)]]
    assert switch.filtered([*slow, (500, 1, 500, 1)])[0] == [(0, 0), (1, 500)]


def test_a_spike_whose_end_arrives_late_is_still_a_spike():
    assert switch.filtered([(0, 0, 0, 1), (1900, 0, 5, 0)])[0] == []


def test_a_button_held_from_the_start_is_no_press():
    line = EdgeFilter(0, closed=True, now=0)
    assert line.feed(Edge(0, SECOND, True)) + line.advance(2 * SECOND) == []


def test_a_stuck_button_is_named_and_recovers_when_it_opens():
    assert switch.filtered([(0, 0, 0, 1)], until=11_000_000)[1].lines[0].fault == "stuck"
    edges = [(0, 1), (12_000_000, 0), (13_000_000, 1), (13_050_000, 0)]
    assert presses(edges) == [0, 13_000_000]


@pytest.mark.parametrize("half_period", [300, 10_000, 25_000])
def test_a_chattering_line_is_set_aside_and_holds_nobody_up(half_period):
    chatter = [(at, 0, at, n % 2 == 0) for n, at in enumerate(range(0, 3_000_000, half_period))]
    found, arbiter = switch.filtered([*chatter, (2_500_000, 1, 2_500_000, 1)], until=3_000_000)
    assert arbiter.lines[0].fault == "chattering"
    assert [press for press in found if press[1] > 2_000_000] == [(1, 2_500_000)]


def test_mashing_is_not_chatter():
    mash = [(at, n % 2 == 0) for n, at in enumerate(range(0, 5_000_000, 50_000))]
    assert len(presses(mash)) == 50


def test_health_has_the_bounce_and_the_noise():
    edges = [(0, 1), (900, 0), (2500, 1), (50_000, 0), (90_000, 1), (90_004, 0)]
    health = switch.filtered([(at, 0, at, closed) for at, closed in edges])[1].lines[0].health()
    assert (health.presses, health.bounce_us, health.noise) == (1, 2500, 1)
