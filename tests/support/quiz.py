"""A game of Buzzer in virtual time, in the words of the rules."""

from engine.games import new_game, read_command, read_setup
from engine.timing.signals import Edge
from engine.timing.timeline import Timeline
from tests.support.table import Table


class Quiz(Table):
    def __init__(self, players=("Ann", "Bo", "Cy"), **settings):
        plain = {"game": "buzzer", "players": list(players), "judge": "host", "seed": 1, **settings}
        self.game = new_game(read_setup(plain))
        self.timeline = Timeline(self.game, self._paint)
        self.game.start(0)

    def _paint(self):
        if race := self.game.race:
            self.game.shown(race.turn, race.flip)

    def host(self, do, **more):
        self.game.handle_command(read_command({"do": do, **more}, self.game), self.timeline.now)
        self._paint()
        return self

    def host_presses(self, button, ms=30):
        for down, lasts in ((True, ms), (False, 30)):
            self.timeline.arbiter.feed(Edge(button, self.timeline.now, down))
            self.wait(lasts)
        return self

    def asks(self, name):
        """The host opens the buttons, and this player claims the question."""
        return self.host("flip").slap(name)
