"""A press says which key of a handset or a pad it was."""

import threading
from types import SimpleNamespace

import pytest

from engine.timing.signals import Press
from engine.values import MICROSECOND, SECOND
from hardware.inputs.usb.keys import KernelKeys
from hardware.inputs.usb.mock import MockBus
from tests.support.table import number
from tests.support.usb import UsbBox

HANDSET = RED, YELLOW, GREEN, ORANGE, BLUE = range(0x2C0, 0x2C5)
"""The codes that the kernel's hid-sony gives to the first handset."""
SOUTH, EAST, NORTH, WEST, SHOULDER, START = 0x130, 0x131, 0x133, 0x134, 0x136, 0x13B
EV_KEY = 1


class EventNode:
    """Stands in for python-evdev's `InputDevice`."""

    fd = None

    def __init__(self):
        self.events = []

    def read(self):
        if not self.events:
            raise BlockingIOError
        events, self.events = self.events, []
        return events

    def close(self):
        self.events = []


@pytest.fixture
def presses(monkeypatch):
    """Gives a function that starts to record each press that a box's lobby or game takes."""

    def record(box):
        taken, take = [], box.dispatcher.take

        def note(signal):
            if isinstance(signal, Press):
                taken.append((signal.button, signal.key))
            take(signal)

        monkeypatch.setattr(box.dispatcher, "take", note)
        return taken

    return record


@pytest.fixture
def slap(make_box, tmp_path, monkeypatch, presses):
    """Gives a function that sends evdev events from a device, and returns the presses that come of them."""
    node = EventNode()
    monkeypatch.setattr(MockBus, "open", lambda bus, device, opened: opened(KernelKeys(node, lambda close: close())))

    def send(kind, codes, use=None, has=None):
        box = UsbBox(make_box, tmp_path / "sys")
        if has:
            monkeypatch.setattr("hardware.inputs.usb.mock._MODELS", {kind: ("Pad", has, 4000 * MICROSECOND)})
        box.plug(1, kind)
        if use:
            box.api(f"PUT /api/usb/{box.devices[0]['id']}", {"use": use})
        taken = presses(box.pass_time(100).box)
        for code in codes:
            for value in (1, 0):
                sec, nanos = divmod(box.now, SECOND)
                node.events.append(SimpleNamespace(type=EV_KEY, code=code, value=value, sec=sec, usec=nanos // 1000))
                box.pass_time(0).pass_time(60)
        return taken

    return send


def test_a_buzz_handset_has_its_big_key_and_four_more_from_top_to_bottom(slap):
    taken = slap("buzz", [RED, BLUE, ORANGE, GREEN, YELLOW, ORANGE + 2 * len(HANDSET)])
    assert taken == [(100, 0), (100, 1), (100, 2), (100, 3), (100, 4), (102, 2)]


def test_a_pads_face_buttons_are_keys_1_to_4_and_any_other_is_the_big_button(slap):
    codes = [SOUTH, EAST, NORTH, WEST, SHOULDER, START]
    taken = slap("gamepad", codes, has=codes)
    assert taken == [(100, 1), (100, 2), (100, 3), (100, 4), (100, 0), (100, 0)]


@pytest.mark.parametrize(
    ("kind", "use", "codes", "expected"),
    [
        ("gamepad", "each", [SOUTH, EAST], [(100, 0), (101, 0)]),
        ("encoder", None, [0x120, 0x121], [(100, 0), (101, 0)]),
        ("encoder", "one", [0x120, 0x123, 0x124], [(100, 1), (100, 4), (100, 0)]),
        ("keyboard", "one", [2, 3], [(100, 0), (100, 0)]),
    ],
)
def test_keys_are_numbered_only_on_a_pad_that_is_one_seat(slap, kind, use, codes, expected):
    assert slap(kind, codes, use) == expected


@pytest.mark.parametrize("place", range(5))
def test_every_key_of_a_handset_claims_a_card(make_box, tmp_path, place):
    box = UsbBox(make_box, tmp_path / "sys").plug(1, "buzz")
    box.start(number(), buttons=[100, 101])
    box.racing().slap(1, 5 + place)
    assert box.game["claimant"] == 1


def test_a_key_that_goes_down_beside_a_resting_thumb_is_the_one_named(make_box, tmp_path, presses):
    box = UsbBox(make_box, tmp_path / "sys").plug(1, "buzz")
    taken = presses(box.box)
    box.report(1, True, 0).pass_time(400).slap(1, 4)
    assert taken == [(100, 0), (100, 1)]


@pytest.mark.parametrize(("more", "key"), [({}, 0), ({"key": 0}, 0), ({"key": 4}, 4)])
def test_a_simulated_press_carries_its_key(rig, presses, more, key):
    taken = presses(rig.box)
    request = threading.Thread(target=rig.api, args=("POST /api/sim/press", {"seat": 1, **more}))
    request.start()
    while request.is_alive():
        rig.wait(10)
    assert taken == [(1, key)]


@pytest.mark.parametrize("key", [-1, 5, "blue"])
def test_a_simulated_press_of_no_such_key_is_refused(rig, key):
    reply = rig.request("POST /api/sim/press", {"seat": 0, "key": key})
    assert (reply.status_code, "key" in reply.json["error"]) == (400, True)
