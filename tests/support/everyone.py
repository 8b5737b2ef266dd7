"""A game of Everyone in virtual time, in the words of the rules."""

import msgspec

from engine.games import (
    new_game,
    read_command,
    read_setup,
    replay,
    scenario_of,
    spec_of,
    stored_game,
    stored_setup,
)
from engine.timing.signals import Press
from engine.timing.timeline import Timeline
from engine.values import FIRST_PHONE, MILLISECOND
from tests.support.table import ICE


def clue(text="a slow river of ice", answer="glacier", **more):
    return {"kind": "clue", "clue": text, "answer": answer, "back": "red", **more}


def sound(**how):
    return {"kind": "sound", "back": "red", **how}


def reopened(game):
    """As it would be read from the disk."""
    return stored_game(game.setup.game, stored_setup(game.setup), map(msgspec.json.encode, game.journal.facts))


def replayed(game):
    return replay(msgspec.json.decode(msgspec.json.encode(scenario_of(game))))


def outcomes(game):
    return spec_of(game.setup).outcomes(game)


class Room:
    def __init__(self, *deck, players=("Ann", "Bo", "Cy"), **settings):
        buttons = [FIRST_PHONE + seat for seat in range(len(players))]
        plain = {"variant": "everyone", "judge": "typed", "players": list(players), "buttons": buttons, "ice": ICE}
        self.game = new_game(read_setup({**plain, "seed": 1, **settings, **({"deck": list(deck)} if deck else {})}))
        self.timeline = Timeline(self.game)
        self.game.start(0)

    def restart(self):
        self.game = reopened(self.game)
        self.timeline = Timeline(self.game)
        self.game.start(0)
        return self

    @property
    def view(self):
        return self.game.view(self.timeline.now)

    @property
    def scores(self):
        return [player.score for player in self.view.players]

    @property
    def side_scores(self):
        return [side.score for side in self.view.sides]

    def button(self, name):
        return self.game.buttons[self.game.setup.players.index(name)]

    def told(self, name):
        return self.game.player_view(self.button(name))

    def public(self):
        """All that the screen and the phones are sent."""
        phones = [self.game.player_view(button) for button in self.game.buttons]
        return msgspec.json.encode([self.view, self.game.crowd_view(self.timeline.now), phones]).decode()

    def wait(self, ms):
        self.timeline.run_to(self.timeline.now + round(ms * MILLISECOND))
        return self

    def until(self, *phases):
        while self.game.phase not in phases:
            assert self.timeline.step(), f"stuck in {self.game.phase}"
        return self

    def types(self, name, *words):
        self.until("race").timeline.arbiter.add(Press(self.button(name), self.timeline.now, words=words))
        return self.wait(10)

    def slaps(self, *names):
        self.until("race").wait(600)
        for name in names:
            self.timeline.arbiter.add(Press(self.button(name), self.timeline.now))
        return self.wait(10)

    def host(self, verb, **more):
        self.game.handle_command(read_command({"do": verb, **more}, self.game), self.timeline.now)
        return self

    def plays(self, **answers):
        """One whole card."""
        self.until("race")
        for name, text in answers.items():
            self.types(name, *text.split())
        return self.until("result")
