"""Plays races between phones on Wi-Fi, on a whole box with a virtual clock."""

import json
import tempfile
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from tests.support.daemon import WORDS_ONLY
from tests.support.virtual import Page, VirtualBox
from tests.support.wifi_link import MS, Conditions, WifiPhone

GAP_MS = 20
RACES_A_GAME = 50


@dataclass
class Tally:
    wrong: int = 0
    dead_heats: int = 0
    first_arrival_wrong: int = 0
    verdicts_ms: list[float] = field(default_factory=list)


class Screen(Page):
    """The box's own screen, which keeps every claim that it has shown."""

    def __init__(self, rig):
        self.state, self.claimants = None, set()
        super().__init__(rig, local=True)

    def send(self, text):
        if text.startswith('{"type":"state"'):
            self.state = json.loads(text)
            if self.game and self.game["claimant"] is not None:
                self.claimants.add(self.game["claimant"])

    @property
    def game(self):
        return self.state["game"]


def join(rig, chance: Random, count: int, conditions: Conditions) -> list[WifiPhone]:
    """Joins phones. Every other one has the slower way up, and a clock that drifts the other way."""
    others = replace(conditions, slower_up_ms=0, drift_ppm=-conditions.drift_ppm)
    phones = []
    for n in range(count):
        phones.append(WifiPhone(rig, Random(chance.random()), others if n % 2 else conditions))
        phones[n].say(type="join", code=rig.box.room.register.code, name=f"P{n}")
        rig.wait(chance.uniform(0, 1000))
    return phones


def race(rig, screen: Screen, phones: list[WifiPhone], chance: Random, tally: Tally) -> None:
    """Plays a race in which two players see the card and touch, one just after the other. The rest do nothing."""
    rig.wait(60_000, lambda: screen.game["phase"] == "race").wait(chance.uniform(250, 1500))
    stage, (first, second), touched = screen.state["stage"], chance.sample(range(len(phones)), 2), rig.now
    screen.claimants.clear()
    phones[first].tap()
    rig.later(GAP_MS * MS, phones[second].tap)
    rig.wait(5000, lambda: screen.claimants or screen.state["stage"] != stage)
    tally.verdicts_ms.append((rig.now - touched) / MS)
    is_tie = not screen.claimants and screen.state["stage"] != stage
    rig.wait(chance.uniform(500, 1000) if is_tie else 2100)  # long enough to see a claim taken back
    tally.dead_heats += is_tie
    tally.wrong += not is_tie and screen.claimants != {first}
    tally.first_arrival_wrong += phones[second].touch_arrives < phones[first].touch_arrives
    rig.do("skip")


def races(count: int, players: int, conditions: Conditions, seed: int = 0) -> Tally:
    chance, tally = Random(seed), Tally()
    while (left := count - len(tally.verdicts_ms)) > 0:
        with tempfile.TemporaryDirectory() as data, closing(VirtualBox(Path(data))) as rig:
            screen, phones = Screen(rig), join(rig, chance, players, conditions)
            rig.wait(10_000)
            names, buttons = [f"P{n}" for n in range(players)], list(range(1000, 1000 + players))
            rig.start(players=names, buttons=buttons, mix=WORDS_ONLY, seed=chance.randrange(10**6))
            for _ in range(min(left, RACES_A_GAME)):
                race(rig, screen, phones, chance, tally)
    return tally
