from random import Random

from engine.timing.link import LONGEST_DELAY, Link
from engine.values import MILLISECOND, SECOND

AHEAD = 777 * SECOND


def measured(delay_ms, jitter_ms=0, link=None, ahead=AHEAD, seed=0):
    link, chance = link or Link(), Random(seed)
    for n in range(40):
        out, back = (round((delay_ms + chance.uniform(0, jitter_ms)) * MILLISECOND) for _ in range(2))
        link.sample(n * SECOND, n * SECOND + out + ahead, n * SECOND + out + back)
    return link


def test_a_touch_is_placed_within_the_error_bound_whatever_the_delay():
    for seed in range(200):
        delay = Random(seed).uniform(5, 80)
        link = measured(delay, 20, seed=seed)
        placed = link.when(50 * SECOND + AHEAD, 50 * SECOND + round((delay + 15) * MILLISECOND))
        assert abs(placed - 50 * SECOND) <= link.error < 8 * MILLISECOND


def test_a_stamp_is_never_earlier_than_the_links_capped_delay_nor_later_than_its_arrival():
    assert measured(10).when(0, 50 * SECOND) == 50 * SECOND - 25 * MILLISECOND
    assert measured(900).when(0, 50 * SECOND) == 50 * SECOND - LONGEST_DELAY
    assert measured(10).when(AHEAD * 2, 50 * SECOND) == Link().when(0, 50 * SECOND) == 50 * SECOND


def test_a_clock_that_jumps_is_measured_afresh():
    link = measured(10, link=measured(10), ahead=AHEAD - 60 * SECOND)
    assert link.when(AHEAD - 10 * SECOND, 50 * SECOND + 12 * MILLISECOND) == 50 * SECOND
