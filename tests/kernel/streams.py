"""Switches as they really are. Each case is some slaps and some noise, as edges of microseconds, pin and level."""

from random import Random

from tests.kernel.sim import BUTTONS
from tests.support.switch import bounce

A, B = BUTTONS[:2]


def slap(chance, pin, start, held=40_000, longest=10_000):
    levels = bounce(chance, start, True, longest) + bounce(chance, start + held, False, longest)
    return [(at, pin, closed) for at, closed in levels]


def spike(pin, at):
    return [(at, pin, True), (at + 2, pin, False)]


def cases():
    chance = Random(3)
    crosstalk = [edge for pin in BUTTONS[1:] for at in (0, 9000) for edge in spike(pin, at)]
    return {
        "bounce of up to 10 ms": ([slap(chance, pin, n * 7000) for n, pin in enumerate(BUTTONS[:4])], []),
        "a first edge in the wrong direction": ([spike(A, 0) + slap(chance, A, 300)], []),
        "one direction twice": ([[(0, A, True), (400, A, False), (402, A, True), (40_000, A, False)]], []),
        "a 15 ms tap": ([slap(chance, A, 0, held=15_000)], []),
        "spikes on idle lines, also as a neighbour is slapped": ([slap(chance, A, 0)], crosstalk),
        "a slap soon after a spike": ([slap(chance, B, 8000)], spike(B, 0)),
        "all ten at once": ([slap(chance, pin, (9 - n) * 160) for n, pin in enumerate(BUTTONS)], []),
    }
