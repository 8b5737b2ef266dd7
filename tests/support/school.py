"""Pupils whose names and answers are like no other bytes, so that a search finds every trace of them."""

from itertools import count, product

from tests.support.everyone import clue
from tests.support.table import number
from tests.support.virtual import Page

GUEST = {"headers": {}, "environ_overrides": {"REMOTE_ADDR": "192.0.2.9"}}
_SYLLABLES = ["".join(letters) for letters in product("bdgmnpvz", "aeiou")]
_pupils = count()


class Child:
    """`answer` is a word that only they give."""

    def __init__(self):
        own = "".join(_SYLLABLES[place] for place in divmod(next(_pupils) % 1600, 40))
        self.first, self.surname, self.answer = f"Zyx{own}", f"Qwu{own}", f"txq{own}"
        self.id = self.phone = self.token = None

    @property
    def traces(self):
        return self.first.lower(), self.surname.lower(), self.answer

    def takes_a_device(self, rig):
        """Their own again if the box still knows it, and otherwise a new one."""
        if self.token:
            self.phone = Page(rig).say(type="rejoin", token=self.token)
        if not (self.token and self.phone.last("welcome")):
            self.phone = rig.phone(self.first)
        if welcome := self.phone.last("welcome"):
            self.token, self.phone.count = welcome["token"], welcome["n"]
            if self.phone.last("you").get("pick") == "needed":
                self.phone.say(type="pick", name=self.first)
        return self

    @property
    def button(self):
        return self.phone.last("you")["button"]

    def types(self, word=None):
        self.phone.touch("typed", words=[word or self.answer])


def enrol(rig, size=4, name="4B"):
    """Gives the class's id, and its children."""
    children = [Child() for _ in range(size)]
    pupils = [{"name": f"{one.first} {one.surname}", "team": "AB"[n % 2]} for n, one in enumerate(children)]
    whole = rig.api("POST /api/classes", {"name": name, "pupils": pupils})
    for child, pupil in zip(children, whole["pupils"], strict=True):
        child.id = pupil["id"]
    return whole["id"], children


def lesson_on_devices(rig, class_id, children, **more):
    """Each gives their own word, which the teacher accepts for the first. The last then gets the clue right."""
    rules = {"variant": "everyone", "deck": [number(), clue()], "flip": "host", "in_teams": False, **more}
    game = rig.api("POST /api/game", {"class_id": class_id, **rules})["id"]
    for child in children:
        child.takes_a_device(rig)
    for card in range(2):
        rig.until("ready").do("flip").until("race").wait(300)
        for child in children:
            child.types("glacier" if card and child is children[-1] else None)
            rig.wait(50)
        if not card:
            rig.do("accept", words=[children[0].answer])
        rig.wait(300).do("reveal")
    rig.until("over")
    return game


def lesson_on_buttons(rig, class_id, children, **more):
    """On each card the first team is wrong and the second is right, each with the word of the pupil who is up."""
    deck = {} if more.get("game") == "buzzer" else {"deck": [number()] * 3}
    game = rig.api("POST /api/game", {"preset": "classroom", "class_id": class_id, **deck, **more})["id"]
    for _ in range(2):
        if not deck:
            rig.until("ready").do("flip")
        for button, ruling in enumerate(("wrong", "right")):
            speaker = children[rig.claim(button).game["claimant"]]
            rig.do(ruling, **{"words": [speaker.answer]} if deck else {})
    rig.do("end").until("over")
    return game


def party(rig, children, **more):
    """From the Game tab, on their devices and under their names, against a guest. The first of them wins."""
    names, buttons = [child.first for child in children], [child.button for child in children]
    game = rig.start(number(), number(), players=[*names, "Grandma"], buttons=[*buttons, 0], **more)
    rig.until("race").wait(400)
    children[0].phone.touch("down")
    rig.wait(100)
    children[0].phone.touch("up")
    rig.until("answer").do("right", words=[children[0].answer]).do("end").until("over")
    return game


def every_reply(rig, things=(), **asker):
    """All that each GET route and page gives, tried with each of these ids."""
    paths = {route.rule.split()[1] for route in rig.routes if route.rule.startswith("GET ")}
    paths |= {"/", "/play", "/matrix", "/overlay", "/admin", "/admin/report/games/<id>", "/admin/report/classes/<id>"}
    paths -= {"/api/doctor", "/api/doctor/report"} if not asker else set()  # they look at the machine, which is slow
    urls = {path.replace("<id>", str(thing)) for path in paths for thing in (*things, 0)}
    replies = {url: rig.request(f"GET {url}", **asker) for url in sorted(urls)}
    assert [url for url, reply in replies.items() if reply.status_code >= 500] == []
    return {url: reply.data for url, reply in replies.items()}


def found(traces, places):
    """Says which places, by name, hold which traces."""
    return {(name, trace) for name, content in places.items() for trace in traces if trace.encode() in content.lower()}
