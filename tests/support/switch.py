"""A seeded model of a cheap switch, as the kernel reports it. Times are in microseconds."""

from engine.timing.signals import Edge, Press
from engine.timing.timeline import Timeline
from engine.values import SECOND


def bounce(chance, start, ends_closed, longest=10_000):
    """Edges as time and level, from the first contact until the switch has settled."""
    length = chance.uniform(0, longest)
    edges, at = [(start, ends_closed)], start
    while (again := (away := at + chance.randint(20, 900)) + chance.randint(20, 900)) - start <= length:
        edges += [(away, not ends_closed), (again, ends_closed)]
        at = again
    return edges


def misreported(chance, edges):
    """The kernel reads the level late: any edge but the last may carry the wrong one."""
    return [(at, closed ^ (chance.random() < 0.3)) for at, closed in edges[:-1]] + edges[-1:]


def slap(chance, start, held=60_000):
    return misreported(chance, bounce(chance, start, True)) + misreported(chance, bounce(chance, start + held, False))


def spike(chance, start):
    return [(start, chance.random() < 0.5), (start + chance.randint(1, 8), False)]


class Notes:
    def __init__(self):
        self.signals = []

    def take(self, signal):
        self.signals.append(signal)

    def advance(self, now, tie_window):
        pass

    def due(self):
        return None


def filtered(arrivals, until=None):
    """Each arrival is its time, then the edge's button, time and level, in microseconds."""
    notes = Notes()
    timeline = Timeline(notes)
    for arrival, button, at, closed in sorted(arrivals, key=lambda entry: entry[0]):
        timeline.run_to(arrival * 1000 - 1)
        timeline.arbiter.feed(Edge(button, at * 1000, bool(closed)))
    timeline.run_to(until * 1000 if until else timeline.now + SECOND)
    return [(s.button, s.at // 1000) for s in notes.signals if isinstance(s, Press)], timeline.arbiter
