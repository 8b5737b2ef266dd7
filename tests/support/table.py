"""A game of Penguin Panic in virtual time, in the words of the rules."""

from engine.game.steps import Racing
from engine.games import new_game, read_command, read_setup
from engine.timing.signals import Edge
from engine.timing.timeline import Timeline
from engine.values import MILLISECOND

ICE = [{"red": "s", "blue": "t"}, {"red": "m", "blue": "p"}]


def word(text="glacier", red=0, blue=3, back="red"):
    return {"kind": "word", "word": text, "red": red, "blue": blue, "back": back}


def number(value=2, back="red"):
    return {"kind": "number", "number": value, "back": back}


def penguin(kind="slap", back="red"):
    return {"kind": kind, "back": back}


class Table:
    def __init__(self, *deck, players=("Ann", "Bo"), paints=True, **settings):
        plain = {"players": list(players), "judge": "host", "ice": ICE, "seed": 1, **settings}
        self.game = new_game(read_setup({**plain, **({"deck": list(deck)} if deck else {})}))
        self.timeline = Timeline(self.game, self._paint if paints else lambda: None)
        self.game.start(0)

    def _paint(self):
        if isinstance(phase := self.game.step, Racing):
            self.game.shown(phase.race.turn, phase.race.flip)

    @property
    def view(self):
        return self.game.view(self.timeline.now)

    @property
    def standing(self):
        return self.game.state.snapshot()

    @property
    def scores(self):
        return {side.name: side.score for side in self.view.sides}

    @property
    def claimant(self):
        return None if self.view.claimant is None else self.view.players[self.view.claimant].name

    def named(self, state):
        return [player.name for player in self.view.players if player.state == state]

    def seat(self, name):
        return self.game.setup.players.index(name)

    def wait(self, ms):
        self.timeline.run_to(self.timeline.now + round(ms * MILLISECOND))
        return self

    def until(self, *phases):
        while self.view.phase not in phases:
            assert self.timeline.step(), f"stuck in {self.view.phase}"
        return self

    def hold(self, *presses, since=None):
        """Each press is a name, a time in ms, and how long it lasts."""
        since = self.timeline.now if since is None else since
        edges = [
            Edge(self.game.buttons[self.seat(name)], since + round(at * MILLISECOND), closed)
            for name, ms, length in presses
            for at, closed in ((ms, True), (ms + length, False))
        ]
        for edge in sorted(edges, key=lambda edge: edge.at):
            self.timeline.run_to(edge.at - 1)
            self.timeline.arbiter.feed(edge)
            self.game.trace(edge)
        return self.wait(30)

    def race(self, *slaps):
        """Each slap is a name and a time in ms from the next reveal."""
        self.until("ready", "race")
        return self.hold(*((name, ms, 30) for name, ms in slaps), since=self.game.step.race.flip)

    def slap(self, name, ms=500):
        return self.race((name, ms))

    def host(self, verb, **more):
        self.game.handle_command(read_command({"do": verb, **more}, self.game), self.timeline.now)
        return self

    def says(self, *words):
        self.host("say", words=words)
        return self.host("wrong") if self.view.phase == "answer" else self

    def wins(self, name):
        self.slap(name)
        return self.host("right") if self.view.phase == "answer" else self
