"""Whatever has happened at the box, two newcomers can get a game, and none starts by itself."""

from contextlib import closing
from random import Random

import pytest

from engine.games import replay
from engine.values import SECOND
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
        self.rig.wait(self.chance.choice((500, 4000, 25_000, 130_000)))

    def _a_phone(self, closed=False):
        phones = [phone for phone in self.phones if phone.last("you") and bool(phone.closed) == closed]
        return self.chance.sample(phones, min(1, len(phones)))

    def host_is_running_a_game(self):
        game = self.rig.box.states.game
        return bool(game and (game.setup.is_hosted or self.rig.game["paused_by"] == "host"))

    def newcomers_follow_the_screen(self, one, other):
        """They slap, and hold when that has not given them a game of their own. Gives the seconds that it took."""
        rig, before, began = self.rig, self.game_id, self.rig.now

        def have_a_game():
            return self.game_id not in (None, before) and {one, other} <= set(rig.box.states.game.buttons)

        while not have_a_game() and rig.now - began < 60 * SECOND:
            if rig.game is None:
                rig.tap(one).tap(other).tap(other, ms=1600)
            elif self.game_id != before and rig.state["door"] and rig.state["door"]["open"]:
                rig.tap(one).tap(other)
            else:
                rig.push(one, True).push(other, True).wait(7000, lambda: rig.game is None)
                rig.push(one, False).push(other, False).wait(100)
        return (rig.now - began) / SECOND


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
        if not evening.host_is_running_a_game():
            assert evening.newcomers_follow_the_screen(*evening.chance.sample(range(4), 2)) <= 30


@pytest.mark.parametrize("first_seed", range(400, 520, 20))
def test_two_newcomers_get_a_game_within_thirty_seconds_and_nothing_starts_unasked(tmp_path, first_seed):
    for seed in range(first_seed, first_seed + 20):
        print("seed", seed)
        try_an_evening(tmp_path / str(seed), seed)
