"""A stored class, and lessons that it plays in virtual time straight into the store."""

from random import Random

from appliance.storage.games import RunningGame
from engine.timing.signals import Press
from engine.values import FIRST_PHONE
from tests.support.table import Table

COLD = {
    "glacier": "a slow river of ice",
    "blizzard": "a storm of snow",
    "igloo": "a house of snow",
    "moraine": "rocks that ice has left behind",
    "crevasse": "a deep crack in the ice",
    "tundra": "a cold plain with no trees",
    "avalanche": "snow that slides down a mountain",
    "icicle": "a hanging spike of frozen water",
    "permafrost": "ground that never thaws",
    "sleet": "rain and snow together",
    "fjord": "a narrow sea between cliffs",
    "thaw": "to stop being frozen",
}
_FIRST_NAMES = "Amara Ben Chloé Dev Elif Finn Grace Hugo Isla Jonah Kofi Lena Mateo Nia Omar"
THIRTY = [f"{first} {last}" for last in ("Okafor", "Whitfield") for first in _FIRST_NAMES.split()]


def clue(entry, text=None):
    return {"kind": "clue", "clue": text or COLD[entry], "answer": entry, "back": "red"}


def sound(**demand):
    return {"kind": "sound", "back": "red", **demand}


class Lesson(Table):
    def until(self, *phases):
        while self.game.phase not in phases:
            assert self.timeline.step(), f"stuck in {self.game.phase}"
        return self

    def _turn_card(self):
        if self.game.phase == "ready" and self.game.due() is None:
            self.host("flip")
        return self.until("race").wait(900)

    def answers(self, *tries):
        """Plays a card on devices. Each try is a name and what they type."""
        self._turn_card()
        for name, text in tries:
            button = self.game.buttons[self.seat(name)]
            self.game.take(Press(button, self.timeline.now, words=tuple(text.split())))
            self.wait(1100 if sum(name == other for other, _ in tries) > 1 else 20)
        return self.host("reveal") if self.game.phase == "race" else self

    def slates(self, *right):
        """Plays a card on slates, on which these sides are right."""
        return self._turn_card().host("mark", sides=right)


class StoredClass:
    def __init__(self, rig, names, name="4B"):
        self.rig = rig
        self.stored = rig.api("POST /api/classes", {"name": name, "pupils": [{"name": one} for one in names]})
        self.url = f"/api/classes/{self.stored['id']}"

    def lesson(self, *deck, absent=(), teams=None, **settings):
        """By default it is Everyone on devices. `teams` are names, among which the pupils are dealt in turn."""
        here = [pupil for pupil in self.stored["pupils"] if pupil["name"] not in absent]
        seats = range(len(here))
        setup = {"variant": "everyone", "judge": "typed", "clocks": {"race": 120_000}, **settings}
        setup |= {"class_id": self.stored["id"], "pupils": [pupil["id"] for pupil in here]}
        if setup["judge"] == "typed":
            setup["buttons"] = [FIRST_PHONE + seat for seat in seats]
        if teams:
            setup |= {"team_names": teams, "teams": [[*seats[side :: len(teams)]] for side in range(len(teams))]}
        return Lesson(*deck, players=[pupil["name"] for pupil in here], **setup)

    def keep(self, lesson):
        """Ends it and stores it. Gives the address of the game."""
        if not lesson.game.summary().finished:
            lesson.host("end")
        running = RunningGame(self.rig.store, self.rig.box.runtime.calendar, lesson.game)
        self.rig.store.wait(running.save())
        return f"/api/games/{running.id}"

    def report(self, url=None):
        return self.rig.api(f"GET {url or self.url}/report")

    def plays_by_chance(self, clues, seed, skill=0.6, **settings):
        """A lesson on devices on these clues and four sounds. Later pupils, and later words, are missed more."""
        sounds = {"ship": sound(starts="sh"), "night": sound(contains="igh"), "ring": sound(ends="ing")}
        sounds["street"] = sound(starts="str")
        cards = {entry: clue(entry, text) for entry, text in clues.items()} | sounds
        lesson, chance = self.lesson(*cards.values(), **settings), Random(seed)
        players = lesson.game.setup.players
        for place, right in enumerate(cards):
            slips = (right[:-2] + right[-1] + right[-2], right[0] + right[2:], right[:2] + "e" + right[3:] + "q")
            tries = []
            for seat, name in enumerate(players):
                if chance.random() < skill + 0.6 - 0.5 * seat / len(players) - 0.4 * place / len(cards):
                    tries.append((name, right))
                elif chance.random() < 0.8:
                    tries.append((name, chance.choices(slips, (5, 2, 1))[0]))
            lesson.answers(*tries)
        return self.keep(lesson)
