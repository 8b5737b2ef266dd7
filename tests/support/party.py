"""A virtual box with no host, in the words of a party."""

from tests.support.table import ICE, number

KIOSK = "[box]\nkiosk = true"
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]


def unhosted(rig, players=2, cards=30, **settings):
    """A game of number cards, each of which wants a T, by the lobby's rules but with no practice."""
    deck = settings.pop("deck", [number(2)] * cards)
    rules = {"judge": "table", "objections": "any", "result_in_wait": True, "ice": ICE, **settings}
    rig.start(*deck, players=NAMES[:players], **rules)
    return rig


def from_lobby(rig, *buttons, skips=True):
    for button in buttons:
        rig.tap(button)
    rig.tap(buttons[-1], ms=1600)
    return rig.wait(2000).tap(buttons[0], ms=1600) if skips else rig


def question(rig):
    """Gives the answer that a hold would give to "Same players?", or None if the box is not asking."""
    asking = rig.state["question"]
    return asking and ("New game" if asking["new_game"] else "Carry on")


def asked(rig):
    """Waits until the table may object."""
    rig.wait(10_000, lambda: (rig.game["answer"] or {}).get("stage") == "open")
    assert rig.game["answer"]["stage"] == "open"
    return rig


def settled(rig):
    return rig.wait(20_000, lambda: rig.box.presenter.view.game.phase != "answer")


def takes(rig, button, cards=1):
    for _ in range(cards):
        settled(rig.claim(button))
    return rig


def names(rig, state=None):
    return [player["name"] for player in rig.game["players"] if state in (None, player.get("state"))]


def seated(rig):
    return [seat["button"] for seat in rig.state["lobby"]["seats"] if seat["seated"]]
