"""A phone's hold is measured by its own stamps, however Wi-Fi holds its messages up."""

import pytest

from engine.values import MILLISECOND
from tests.support.party import asked, names, question, settled, unhosted

pytestmark = pytest.mark.usefixtures("seeded_deals")


def press(rig, phone, ms, down_late=0, up_late=0):
    """A socket keeps its order, so its pongs are held up with the rest."""
    say, held = phone.say, []

    def stall(lasts):
        def deliver():
            phone.say = say
            while held:
                say(**held.pop(0))

        if lasts:
            phone.say = lambda **message: held.append(message)
            rig.later(lasts * MILLISECOND, deliver)

    stall(down_late)
    phone.touch()
    rig.wait(ms)
    stall(up_late)
    phone.touch("up")
    return rig.wait(max(down_late - ms, up_late) + 300)


@pytest.mark.parametrize(
    ("ms", "down_late", "up_late", "objects"),
    [(60, 0, 700, False), (60, 0, 1900, False), (60, 0, 5000, False), (400, 0, 700, False), (600, 0, 0, True),
     (600, 0, 700, True), (600, 500, 0, True), (60, 700, 0, False)],
)  # fmt: skip
def test_only_a_real_hold_objects(rig, ms, down_late, up_late, objects):
    bo = rig.phone("Bo")
    asked(unhosted(rig.wait(3000), players=3, buttons=[0, 1000, 2]).claim(0))
    settled(press(rig, bo, ms, down_late, up_late))
    assert rig.scores == [0 if objects else 1, 0, 0]


def test_a_tap_that_is_held_up_neither_starts_a_game_nor_answers_the_question(rig):
    ann = rig.phone("Ann")
    press(rig.tap(0).wait(3000), ann, 60, up_late=1800)
    assert (rig.game, rig.state["lobby"]["mode_id"]) == (None, "penguin.teams")
    press(unhosted(rig).wait(46_000), ann, 60, up_late=1800)
    assert (question(rig), names(rig)) == ("New game", ["Ann", "Bo"])


def test_a_hold_in_the_lobby_is_off_when_its_phone_loses_its_link(rig):
    ann = rig.phone("Ann")
    rig.tap(0).tap(1).wait(2500)
    ann.touch()
    rig.wait(600)
    ann.close("gone")
    assert rig.wait(3000).game is None
