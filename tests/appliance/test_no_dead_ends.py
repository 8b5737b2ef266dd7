"""Whatever has happened at the box, a newcomer who does what the screen says gets a game, and none starts by itself.

A second newcomer presses at random meanwhile. Every press is a bouncing wire, which goes through the edge filter.
"""

from contextlib import closing
from random import Random

import pytest

from engine.games import replay
from engine.values import MILLISECOND, SECOND
from tests.support.party import KIOSK, NAMES
from tests.support.virtual import Page, VirtualBox

pytestmark = pytest.mark.usefixtures("seeded_deals")

BOXES = ("", KIOSK, f"{KIOSK}\n[matrix]", "[game]\nlength = 2", '[game]\njudge = "typed"\nflip = "players"\nlength = 3')
SETUPS = (
    {}, {"length": 2}, {"variant": "elimination", "penalty_limit": 1}, {"variant": "head-to-head", "length": 3},
    {"flip": "players"}, {"game": "panic"}, {"game": "buzzer"}, {"objections": "any", "practice": True},
)  # fmt: skip
COMMANDS = ("right", "wrong", "skip", "pause", "resume", "undo", "end", "end", "flip")


class Evening:
    def __init__(self, folder, seed):
        self.chance, self.folder, self.settings = Random(seed), folder, BOXES[seed % len(BOXES)]
        self.rig, self.phones = VirtualBox(folder, self.settings), []

    @property
    def game_id(self):
        return self.rig.box.states.running and self.rig.box.states.running.id

    def slap(self):
        self.rig.tap(self.chance.randrange(5))

    def hold(self):
        self.rig.tap(self.chance.randrange(5), ms=self.chance.choice((700, 1600, 1600, 5200)))

    def hold_together(self):
        self.rig.push(0, True).wait(200).push(1, True).wait(1600).push(0, False).push(1, False).wait(30)

    def play_a_card(self):
        self.rig.wait(5000, lambda: self.rig.game and self.rig.game["phase"] == "race").wait(600)
        self.slap()

    def join(self):
        self.phones.append(self.rig.phone(f"P{len(self.phones)}"))

    def use_a_phone(self):
        for phone in self._a_phone():
            phone.touch(*self.chance.choice(([], ["up"])))
            if self.chance.random() < 0.3:
                phone.touch("typed", words=["tzzqx"])
            self.rig.wait(self.chance.choice((50, 1600)))
            phone.touch("up")
            self.rig.wait(200)

    def depart(self):
        for phone in self._a_phone():
            way = self.chance.randrange(3)
            if way == 0:
                self.rig.request(f"DELETE /api/phones/{phone.last('you')['button']}")
            phone.say(type="leave") if way == 1 else phone.close("gone")

    def wake_a_phone(self):
        for old in self._a_phone(closed=True):
            self.phones.append(Page(self.rig).say(type="rejoin", token=old.last("welcome")["token"]))

    def host_starts(self):
        players, judge = NAMES[: self.chance.choice((2, 3, 10))], self.chance.choice(("table", "table", "host"))
        self.rig.start(players=players, judge=judge, **self.chance.choice(SETUPS))

    def host_commands(self):
        assert self.rig.request("POST /api/commands", {"do": self.chance.choice(COMMANDS)}).status_code < 500

    def host_puts_aside(self):
        self.rig.api("POST /api/game/put-aside")

    def restart(self):
        self.rig.store.wait()
        self.rig.close()
        for phone in self.phones:
            phone.closed = "the box restarted"
        self.rig = VirtualBox(self.folder, self.settings)

    def idle(self):
        self.rig.wait(self.chance.choice((500, 4000, 25_000, 60_000, 130_000)))

    def _a_phone(self, closed=False):
        phones = [phone for phone in self.phones if phone.last("you") and bool(phone.closed) == closed]
        return self.chance.sample(phones, min(1, len(phones)))

    def host_is_running_a_game(self):
        game = self.rig.box.states.game
        return bool(game and (game.setup.is_hosted or self.rig.game["paused_by"] == "host"))


class Newcomers:
    """`reader` and `friend` are their buttons. The reader sees only the screen's view, and takes a moment to react."""

    def __init__(self, rig, chance, reader, friend):
        self.rig, self.chance, self.reader, self.friend = rig, chance, reader, friend
        self.has_own_game = False
        self._fidget()

    def _work(self, button, down):
        for ms, closed in enumerate((down, not down, down)):
            self.rig.later(ms * MILLISECOND, lambda closed=closed: self.rig.box.inputs.push(button, closed))

    def _fidget(self):
        begins, lasts = self.chance.randrange(300, 4000), self.chance.choice((40, 60, 100, 200, 700))
        self.rig.later(begins * MILLISECOND, lambda: self._work(self.friend, True))
        self.rig.later((begins + lasts) * MILLISECOND, lambda: (self._work(self.friend, False), self._fidget()))

    def _press(self, ms=60, until=lambda view: False):
        self._work(self.reader, True)
        self.rig.wait(30).wait(ms, lambda: until(self.rig.box.presenter.view))
        self._work(self.reader, False)
        self.rig.wait(300)

    def do_what_the_screen_says(self):
        view = self.rig.box.presenter.view
        if view.question and not view.question.new_game:  # "slap to change"
            self._press()
        elif view.question:  # "hold to choose"
            self._press(2000, lambda view: not (view.question and view.question.new_game))
        elif view.lobby and not {self.reader, self.friend} <= set(view.lit):  # "Slap your button to join!"
            self.rig.wait(300) if self.reader in view.lit else self._press()
        elif view.lobby:  # "Hold your button to start!"
            self._press(2000, lambda view: view.game)
            self.has_own_game = self.rig.game is not None
        elif view.game.phase == "over":  # "hold for the lobby"
            self._press(2000, lambda view: view.lobby) if view.podium_open else self.rig.wait(300)
        else:  # "hold for a new game", or "Hold your button to leave", which frees it
            self._hold_in_a_game()

    def _hold_in_a_game(self):
        """They let go if the screen has not taken note of it in two seconds, as when a vote is on."""
        began = self.rig.now

        def is_done(view):
            is_noted = view.door and (view.door.stopping or view.door.leaving is not None)
            is_noted = is_noted or (view.game and view.game.game == "buzzer")  # "Hold for 5 seconds to finish"
            return view.question or not view.game or (self.rig.now - began > 2 * SECOND and not is_noted)

        self._press(5500, is_done)


ASKING = (
    Evening.slap,
    Evening.hold,
    Evening.hold_together,
    Evening.play_a_card,
    Evening.use_a_phone,
    Evening.host_starts,
)
NOT_ASKING = (
    Evening.join, Evening.depart, Evening.wake_a_phone, Evening.host_commands, Evening.host_puts_aside, Evening.restart,
    Evening.idle,
)  # fmt: skip
WEIGHTS = (5, 4, 1, 8, 2, 1.5, 1.5, 1, 1, 3, 0.3, 0.6, 2)


def try_an_evening(folder, seed):
    evening = Evening(folder, seed)
    for event in evening.chance.choices((*ASKING, *NOT_ASKING), WEIGHTS, k=evening.chance.randrange(1, 45)):
        before = evening.game_id
        event(evening)
        assert event in ASKING or evening.game_id in (None, before), f"{event.__name__} started a game"
        assert evening.rig.state["faults"] == []
    with closing(evening.rig) as rig:
        if rig.game and rig.game["game"] == "penguin":
            scores = replay(rig.api(f"GET /api/games/{evening.game_id}/scenario"))["scores"]
            assert list(scores) == [side["score"] for side in rig.game["sides"]]
        if evening.host_is_running_a_game():
            return
        before, began = evening.game_id, rig.now
        newcomers = Newcomers(rig, evening.chance, *evening.chance.sample(range(4), 2))
        while not newcomers.has_own_game:
            newcomers.do_what_the_screen_says()
            assert rig.now - began < 40 * SECOND
        assert evening.game_id != before
        assert {newcomers.reader, newcomers.friend} <= set(rig.box.states.game.buttons)
        assert (any(rig.scores), rig.state["faults"]) == (False, [])


@pytest.mark.parametrize("first_seed", range(400, 520, 20))
def test_two_newcomers_get_a_game_of_their_own_within_forty_seconds_and_nothing_starts_unasked(tmp_path, first_seed):
    for seed in range(first_seed, first_seed + 20):
        print("seed", seed)
        try_an_evening(tmp_path / str(seed), seed)
