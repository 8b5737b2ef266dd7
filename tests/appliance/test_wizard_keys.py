"""What the wiring wizard makes of a keyboard's keys."""

from msgspec.structs import replace

from tests.support.table import number
from tests.support.virtual import Page


def test_the_wizard_of_a_real_box_takes_no_key_for_a_pin(rig):
    rig.box.platform = replace(rig.box.platform, simulated=False)
    rig.api("POST /api/wizard", {"do": "start"})
    Page(rig, local=True).say(type="key", button=4, down=True)
    assert rig.wait(100).state["prompt"] == "Slap the button for seat 1"


def test_in_the_wizard_of_a_simulated_box_every_key_is_a_button(rig):
    screen = Page(rig, local=True)
    rig.api("POST /api/wizard", {"do": "start"})

    def key(button):
        for down in (True, False):
            screen.say(type="key", button=button, down=down)
            rig.wait(100)

    key(0), key(1)
    assert rig.state["prompt"] == "Slap the button for seat 3"
    rig.api("POST /api/wizard", {"do": "skip"})
    key(-1), key(-2)
    rig.api("POST /api/wizard", {"do": "save"})
    rig.start(number())
    rig.until("race").wait(400), key(1)
    assert (rig.game["claimant"], len(rig.box.settings.config.pins.wiring().buttons)) == (1, 4)
