"""Stored classes, on a virtual box or a real daemon."""

from tests.support.table import number

NAMES = ("Ann Lee", "Bo Diaz", "Cy Park", "Di Shah", "Ed Roy", "Flo Kim")


def add_class(box, names=NAMES, teams="AB", title="4B"):
    """The pupils are dealt into the teams in turn."""
    pupils = [{"name": name, "team": teams[place % len(teams)]} for place, name in enumerate(names)]
    return box.api("POST /api/classes", {"name": title, "pupils": pupils})


def at(whole, place=None):
    return f"/api/classes/{whole['id']}" + ("" if place is None else f"/pupils/{whole['pupils'][place]['id']}")


def begin(box, whole, **more):
    deck = {} if more.get("game") == "buzzer" or "length" in more else {"deck": [number(2)] * 8}
    return box.api("POST /api/game", {"preset": "classroom", "class_id": whole["id"], **deck, **more})["id"]


def shown(box):
    """The first class, as its page gets it."""
    return box.api("GET /api/classes")["classes"][0]
