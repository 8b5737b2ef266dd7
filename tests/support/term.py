"""A class that plays untidy lessons by chance, through the box's routes and sockets. It notes each card for a tally."""

from tests.support.lessons import clue, sound
from tests.support.table import number
from tests.support.tally import Card, Team
from tests.support.virtual import Page

NAMES = ["Anna Lee", "Anna Lee", "Bo Diaz", "Cy Park", "Di Shah", "Eve Roy", "Flo Kim", "Gus Orr", "Hal Ito", "Ida Fox"]
LABELS = ["Anna Lee (Anna 1)", "Anna Lee (Anna 2)", *NAMES[2:]]
ALWAYS_ABSENT, NEVER_A_DEVICE = LABELS[-2:]
# Each card, its kind, its topic in the report, and a right answer.
CARDS = [
    (clue("glacier"), "Clue", "glacier", "glacier"),
    (clue("igloo"), "Clue", "igloo", "igloo"),
    (clue("tundra"), "Clue", "tundra", "tundra"),
    (sound(starts="sh"), "Sound", "sh", "ship"),
    (sound(starts="sh"), "Sound", "sh", "shop"),
    (number(2), "Number", "T", "tiger"),
]


class Term:
    """For each lesson, `games` has its address, `present` who was in the room, and `final` its last view."""

    def __init__(self, rig, chance, monkeypatch):
        monkeypatch.setattr("appliance.actions.classes.Random", lambda: chance)  # for the splits
        self.rig, self.chance = rig, chance
        pupils = [{"name": name, "team": "ABC"[place % 3]} for place, name in enumerate(NAMES)]
        whole = rig.api("POST /api/classes", {"name": "4B", "pupils": pupils})
        self.id, self.url = whole["id"], f"/api/classes/{whole['id']}"
        self.ids = {label: pupil["id"] for label, pupil in zip(LABELS, whole["pupils"], strict=True)}
        self.shown = dict(zip(LABELS, whole["screen_names"], strict=True))
        self.cards, self.games, self.present, self.final = [], [], [], []
        self.here, self.phones, self.dropped, self.swapped = set(LABELS), {}, {}, []
        self.mark(ALWAYS_ABSENT, absent=True)

    def sometimes(self, share=0.3):
        return self.chance.random() < share

    def one_of(self, choices):
        return self.chance.choice(sorted(choices))

    def mark(self, pupil, absent):
        self.rig.api(f"PATCH {self.url}/pupils/{self.ids[pupil]}", {"absent": absent})
        self.here = self.here - {pupil} if absent else self.here | {pupil}

    def comes_or_goes(self):
        pupil = self.one_of(set(LABELS) - {ALWAYS_ABSENT, *self.swapped})
        self.mark(pupil, absent=pupil in self.here and len(self.here) > 6)

    def changes_teams(self):
        if self.sometimes(0.6):
            self.rig.api(f"POST {self.url}/split", {"teams": self.chance.choice([2, 3])})
        else:
            teams = self.teams()
            pupil, team = self.one_of(self.here), self.one_of(teams)
            if len(teams) > 2 or min(map(len, teams.values())) > 1:
                self.rig.api(f"PATCH {self.url}/pupils/{self.ids[pupil]}", {"team": team})

    def teams(self):
        [whole] = self.rig.api("GET /api/classes")["classes"]
        team_of = {label: pupil["team"] for label, pupil in zip(LABELS, whole["pupils"], strict=True)}
        return {team_of[one]: {p for p in self.here if team_of[p] == team_of[one]} for one in sorted(self.here)}

    def lesson(self, how):
        rig, deck = self.rig, self.chance.sample(CARDS, 5)
        first_clue = next(card for card in deck if card[1] == "Clue")
        deck.append(({**first_clue[0], "again": True}, *first_clue[1:]))
        self.comes_or_goes()
        rules = {
            "devices": {"variant": "everyone", "judge": "typed", "in_teams": self.sometimes(0.5)},
            "slates": {"variant": "everyone", "judge": "host", "in_teams": True},
            "buttons": {"preset": "classroom"},
        }[how]
        if len(self.teams()) < 2:
            rig.api(f"POST {self.url}/split", {"teams": 3})
        cards = [*(card for card, *_ in deck), number()]
        request = {"class_id": self.id, "deck": cards, "flip": "host", "seed": 1, **rules}
        self.games.append(f"/api/games/{rig.api('POST /api/game', request)['id']}")
        self.present.append(set(self.here if how == "buttons" else ()))
        if how == "devices":
            self.hand_out_devices()
        good = {}
        for place, (face, kind, topic, answer) in enumerate(deck):
            rig.until("ready")
            if self.sometimes():
                self.comes_or_goes()
            if self.sometimes():
                self.changes_teams()
            words = good.setdefault(topic, {answer}) if kind == "Clue" else {answer}
            card = Card(len(self.games), how, kind, topic, "again" in face, words)
            self.present[-1] |= self.here
            getattr(self, f"on_{how}")(card, place, answer)
            self.cards.append(card)
        self.put_picks_right()
        self.final.append(rig.do("end").until("over").game)
        for phone in self.phones.values():
            phone.close("back on the trolley")
        self.phones, self.dropped = {}, {}

    # Devices

    def picks(self, name):
        phone = self.rig.phone("").say(type="pick", name=self.shown[name])
        assert phone.last("you")["name"] == self.shown[name]
        return phone

    def hand_out_devices(self):
        with_one = sorted(self.here - {NEVER_A_DEVICE})
        self.swapped = self.chance.sample(with_one, 2)
        other = dict(zip(self.swapped, self.swapped[::-1], strict=True))
        self.phones = {pupil: self.picks(other.get(pupil, pupil)) for pupil in with_one}

    def put_picks_right(self):
        for pupil in self.swapped[:1]:
            self.rig.api(
                f"PUT /api/phones/{self.phones[pupil].last('you')['button']}/pupil", {"pupil": self.ids[pupil]}
            )
        self.swapped = []

    def drops_or_connects(self):
        pupil = self.one_of(self.here - {NEVER_A_DEVICE, *self.swapped})
        if pupil in self.phones:
            self.dropped[pupil] = self.phones.pop(pupil)
            self.dropped[pupil].close("flat")
        elif old := self.dropped.pop(pupil, None):
            self.phones[pupil] = Page(self.rig).say(type="rejoin", token=old.last("welcome")["token"])
            self.phones[pupil].count = old.count
        else:
            self.phones[pupil] = self.picks(pupil)

    def on_devices(self, card, place, answer):
        rig, slips = self.rig, [f"{answer[:3]}zq{letter}" for letter in "abc"]
        if self.sometimes():
            self.put_picks_right()
        if self.sometimes(0.6):
            self.drops_or_connects()
        rig.do("flip").until("race")
        began, card.there = rig.now, self.here & set(self.phones)
        card.no_device = self.here - card.there
        stray = self.picks(NEVER_A_DEVICE) if NEVER_A_DEVICE in self.here and self.sometimes() else None
        if stray and self.sometimes(0.5):
            stray.say(type="pick", name=None)
        for pupil in self.chance.sample(sorted(card.there), len(card.there)):
            for word in [*self.chance.sample(slips, self.chance.choice([0, 0, 1, 2])), *[answer] * self.sometimes(0.6)]:
                if pupil not in card.right:
                    rig.wait(100)
                    card.said.setdefault(pupil, []).append((word, (rig.now - began) // 1_000_000))
                    self.phones[pupil].touch("typed", words=[word])
        self.second_thoughts(card, place)
        if rig.wait(10).game["phase"] == "race":
            rig.do("reveal")
        self.second_thoughts(card, place)
        if stray:
            stray.say(type="pick", name=None).close("put down")

    def second_thoughts(self, card, place):
        """A clue's `good` words are shared with its other showing."""
        self.rig.wait(10)
        accepted = {word for word in card.good if "zq" in word}
        doubts = {word for tries in card.said.values() for word, _ in tries} - card.good
        if accepted and self.sometimes(0.4):
            card.good.remove(word := self.one_of(accepted))
            self.rig.do("retract", words=[word], card=place)
        elif doubts and self.sometimes(0.5):
            card.good.add(word := self.one_of(doubts))
            self.rig.do("accept", words=[word], card=place)

    # Slates

    def on_slates(self, card, place, answer):
        rig = self.rig.do("flip").until("race").do("reveal")
        card.there, card.teams = set(self.here), {Team(name): members for name, members in self.teams().items()}
        sides = [side["name"] for side in rig.game["sides"]]
        for is_correction in range(1 + self.sometimes()):
            if is_correction:
                self.changes_teams()
            card.ticked = {team for team in card.teams if self.sometimes(0.6)}
            rig.do("mark", sides=[sides.index(team.name) for team in card.ticked], card=place)

    # Buttons

    def players(self):
        by_name = {name: pupil for pupil, name in self.shown.items()}
        return {by_name[one["name"]]: {**one, "seat": seat} for seat, one in enumerate(self.rig.game["players"])}

    def on_buttons(self, card, place, answer):
        rig = self.rig.do("flip").until("race")
        card.there = {pupil for pupil, one in self.players().items() if one["state"] == "playing"}
        for pupil in self.chance.sample(sorted(card.there), len(card.there)):
            if self.sometimes(0.15):
                card.winner = self.one_of(self.here)
                rig.until("race").do("give", seat=self.players()[card.winner]["seat"])
                return
            word, ms = answer if self.sometimes(0.5) else f"{answer[:3]}zqa", self.chance.randrange(300, 900, 20)
            rig.claim(self.players()[pupil]["button"], ms).do("right" if word == answer else "wrong", words=[word])
            card.said[pupil] = [(word, ms)]
            if word == answer:
                card.winner = pupil
                break
        if card.winner and self.sometimes():
            card.winner = self.one_of(self.here)
            rig.do("give", seat=self.players()[card.winner]["seat"], card=place)
            if len(self.here) > 6 and self.sometimes(0.5):
                self.mark(card.winner, absent=True)
