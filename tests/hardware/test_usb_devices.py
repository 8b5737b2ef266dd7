"""What is made of sysfs, an event node and the Buzz lamps, each stood in for. The kernel rig has the real ones."""

import errno
import struct
from types import SimpleNamespace

import pytest

from hardware.fault import HardwareFault
from hardware.inputs.usb.bus import usb_bus
from hardware.inputs.usb.keys import KernelKeys, Stroke
from hardware.inputs.usb.lamps import BuzzLamps, lamp_of
from hardware.inputs.usb.mock import MockBus
from hardware.inputs.usb.survey import survey

JOYSTICK, PAD, TYPING, BUZZ = range(0x120, 0x12C), range(0x130, 0x13C), range(1, 128), range(0x2C0, 0x2D4)


@pytest.fixture
def plug(tmp_path):
    """Adds a device to a sysfs, and gives all that are found there."""
    (events := tmp_path / "class").mkdir()

    def add(name, keys, product="1234:0001", port="1.2", interval="8ms", bus=3):
        n, width = len(list(events.iterdir())), 8 * struct.calcsize("l")
        interface = tmp_path / f"usb/{port}:1.0"
        folder = interface / f"0003:{product.upper()}.000{n}/input/input{n + 8}"
        bits = sum(1 << code for code in keys)
        words = [f"{bits >> shift & (1 << width) - 1:x}" for shift in range(0, bits.bit_length() or 1, width)]
        files = {"name": name, "phys": f"usb-xhci-hcd.0-{port}/input0", "uniq": "", "id/bustype": f"{bus:04x}"}
        files |= {"id/vendor": product[:4], "id/product": product[5:], "capabilities/key": " ".join(reversed(words))}
        files |= {interface / "ep_81/type": "Interrupt", interface / "ep_81/interval": interval}
        files |= {interface / "bNumEndpoints": "01"}
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(f"{text}\n".encode("latin-1"))
        (events / f"event{n}").mkdir()
        (events / f"event{n}/device").symlink_to(folder)
        return survey(events)

    return add


@pytest.mark.parametrize(
    ("name", "keys", "more", "kind"),
    [
        ("Logitech Buzz(tm) Controller V1", BUZZ, {"product": "054c:0002"}, "buzz"),
        ("DragonRise Inc.   Generic   USB  Joystick  ", JOYSTICK, {}, "encoder"),
        ("Xin-Mo Dual Arcade", PAD, {}, "encoder"),
        ("usb gamepad", JOYSTICK, {}, "gamepad"),
        ("Microsoft X-Box 360 pad", PAD, {}, "gamepad"),
        ("Wireless Controller", PAD, {"bus": 5}, "gamepad"),
        ("Ultimarc I-PAC", TYPING, {}, "keyboard"),
        ("Gro\xdfer Knopf", [57], {}, "keyboard"),
        ("Mouse", [0x110, 0x111, 0x100], {}, None),
        ("Touchscreen", [0x14A], {}, None),
        ("USB Audio", [113, 114, 115], {}, None),
        ("Keyboard Consumer Control", [1, 28, 113], {}, None),
        ("vc4-hdmi-0", TYPING, {"bus": 0x1E}, None),
        ("Accelerometer", [], {}, None),
    ],
)
def test_what_is_a_buzzer(plug, name, keys, more, kind):
    assert [device.kind for device in plug(name, keys, **more)] == ([kind] if kind else [])


@pytest.mark.parametrize(
    ("interval", "window_us"), [("125us", 250), ("1ms", 2000), ("10ms", 11_000), ("0ms", 9000), ("4096ms", 256_000)]
)
def test_the_window_comes_from_the_endpoint(plug, interval, window_us):
    assert plug("Pad", PAD, interval=interval)[0].window == window_us * 1000


def test_a_device_is_not_given_a_window_before_the_kernel_has_listed_its_endpoints(plug, tmp_path):
    plug("Pad", PAD, interval="10ms")
    (endpoint,) = tmp_path.glob("usb/*/ep_81")
    aside = endpoint.rename(tmp_path / "aside")
    assert survey(tmp_path / "class") == []
    aside.rename(endpoint)
    assert [device.window for device in survey(tmp_path / "class")] == [11_000_000]


def test_twins_differ_by_port_and_the_halves_of_one_encoder_by_order(plug):
    plug("Encoder", JOYSTICK)
    plug("Encoder", JOYSTICK)
    first, second, twin = plug("Encoder", JOYSTICK, port="1.3")
    assert (first.port == second.port != twin.port) and (first.model == twin.model != second.model)


def test_a_device_that_is_half_gone_is_passed_over(plug, tmp_path):
    plug("Pad", PAD)
    (tmp_path / "class/event0/device/name").unlink()
    assert [device.name for device in plug("Other", PAD)] == ["Other"]


def keys_that_give(*reads, then=BlockingIOError):
    waiting = list(reads)

    def read():
        if not waiting:
            raise then
        return [SimpleNamespace(type=t, code=c, value=v, sec=7, usec=25) for t, c, v in waiting.pop(0)]

    return KernelKeys(SimpleNamespace(read=read), print)


def test_strokes_have_the_kernels_stamp_and_a_repeat_is_none():
    keys = keys_that_give([(1, 30, 1), (0, 0, 0), (1, 30, 2)], [(1, 30, 0), (0, 0, 0)])
    assert keys.read() == [Stroke(30, 7_000_025_000, True), Stroke(30, 7_000_025_000, False)]


def test_nothing_is_trusted_that_came_with_syn_dropped():
    keys = keys_that_give([(1, 30, 1)], [(0, 3, 0), (1, 31, 1), (0, 0, 0)])
    assert (keys.read(), keys.read()) == (None, [])


def test_a_pulled_device_is_a_fault():
    with pytest.raises(HardwareFault, match="unplugged"):
        keys_that_give(then=OSError(errno.ENODEV, "No such device")).read()


def test_buzz_lamps_follow_the_view_and_go_out_at_the_end(plug):
    (device,) = plug("Buzz", BUZZ, product="054c:0002")
    files = {100 + handset: lamp_of(device, handset) for handset in range(3)}
    assert files[101].parent.name == "0003:054C:0002.0000::buzz2"
    for button in (100, 101):  # the third has been pulled out
        files[button].parent.mkdir(parents=True)
    lamps = BuzzLamps(lambda: files)
    lamps.show(SimpleNamespace(lit=(0, 101, 102)), None)
    assert (files[100].read_text(), files[101].read_text()) == ("0", "1")
    lamps.close()
    assert files[101].read_text() == "0"


def test_a_simulated_box_leaves_real_devices_alone_unless_it_is_told():
    assert isinstance(usb_bus(None, True, int), MockBus)
    assert usb_bus(False, True, int) is usb_bus(False, False, int) is None
    assert not isinstance(usb_bus(True, True, int), MockBus)
