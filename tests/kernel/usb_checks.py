"""Inside the guest: the unmodified daemon on real event nodes, beside a real /dev/gpiochip."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from random import Random

import evdev

from tests.kernel import usb_sim as usb
from tests.kernel.checks import CLOCKS, eventually, faults, host_faults, keep_time, passed, run_checks, until
from tests.kernel.sim import BUTTONS, LEVELS, RIGHT, Chip
from tests.support.daemon import PANICBOX, Daemon
from tests.support.processes import wake_ups
from tests.support.table import number

WINDOW_US = 9000
"""That of a device with no endpoint to ask."""
CTRL, ALT, F2, SPACE, RIGHT_ARROW = (code - 1 for code in (29, 56, 60, 57, 106))
chance = Random(1)


class Pin:
    """A wired button, worked as a USB one is."""

    def __init__(self, chip, pin):
        self.fd = os.open(chip.line(pin) / "pull", os.O_WRONLY)

    def report(self, levels):
        return LEVELS[levels[0]]


class Room:
    """The daemon, and `ports` with what is plugged in. A hand is a port, and a key's place on that device."""

    def __init__(self):
        self.ports, self.buttons = {}, {}
        self.switch_on()

    def switch_on(self):
        options = ("--config", "/tmp/box.toml")
        with open("/tmp/log", "a") as log:
            self.daemon = Daemon(Path("/tmp/data"), *options, simulated=False, user=1000, stderr=log)

    def devices(self):
        return {one["port"]: one for one in self.daemon.api("GET /api/usb")["devices"]}

    def wait_for(self, port):
        return eventually(lambda: (one := self.devices().get(str(port))) and one["is_read"] and one)

    def plug(self, make, port):
        self.ports[port] = make(port)
        usb.permit(self.ports[port].event)
        return self.wait_for(port)

    def seated(self):
        return {seat["button"] for seat in self.daemon.api("GET /api/state")["lobby"]["seats"] if seat["seated"]}

    def slap(self, *hands, gap=0, held=40_000):
        moves = [
            (n * gap + (0 if down else held), hand, down) for n, hand in enumerate(hands) for down in (True, False)
        ]
        moves.sort(key=lambda move: move[0])
        usb.play([(at, self.ports[port].fd, self.ports[port].report({key: down})) for at, (port, key), down in moves])
        time.sleep(0.08)

    def slap_as_one_report(self, port, *keys):
        device = self.ports[port]
        usb.play([(at, device.fd, device.report(dict.fromkeys(keys, not at))) for at in (0, 40_000)])
        time.sleep(0.08)

    def take_seat(self, hand):
        before = self.seated()
        self.slap(hand)
        (self.buttons[hand],) = eventually(lambda: self.seated() - before)

    def start(self, *hands, **setup):
        players = {"players": [f"P{n}" for n in range(len(hands))], "buttons": [self.buttons[hand] for hand in hands]}
        rules = {"judge": "host", "clocks": CLOCKS, "deck": [number()] * 9}
        return self.daemon.api("POST /api/game", players | rules | setup)["id"]

    def racing(self):
        game = until(self.daemon, "race")
        time.sleep(0.15)
        return game

    def race(self, *hands, gap=WINDOW_US + 500):
        self.racing()
        self.slap(*hands, gap=gap)
        return self.daemon.game


HANDSETS, PADS, ARCADE, KEY, PINS = (
    [(1, place) for place in (0, 5, 10, 15)],
    [(2, 0), (3, 1)],
    (4, 7),
    (5, SPACE),
    [("pin", 0), ("other pin", 0)],
)


def nothing_wired(room):
    assert "No Raspberry Pi GPIO chip" in faults(room.daemon)
    room.ports[1] = usb.buzz(1)
    eventually(lambda: "No permission to open /dev/input/event" in host_faults(room.daemon))
    usb.permit(room.ports[1].event)
    assert (room.wait_for(1)["kind"], faults(room.daemon)) == ("buzz", "")
    assert "/dev/input" not in host_faults(room.daemon)
    passed("no permission: it names the device, and recovers")
    for hand in HANDSETS[::2]:
        room.take_seat(hand)
    eventually(lambda: room.ports[1].lamps == [True, False, True, False])
    room.slap(HANDSETS[0], held=1_700_000)
    assert [player["button"] for player in room.daemon.game["players"]] == [100, 102]
    room.daemon.api("POST /api/game/put-aside")
    passed("with no GPIO at all, two Buzz handsets take seats, light up and start a game")


def everyone_takes_a_seat(room):
    chip = Chip()
    os.chmod(f"/dev/{chip.name}", 0o666)
    eventually(lambda: "GPIO" not in host_faults(room.daemon))
    time.sleep(2.5)  # the doctor may see the chip before the box next tries it
    room.ports |= {"pin": Pin(chip, BUTTONS[0]), "other pin": Pin(chip, BUTTONS[1]), "host": Pin(chip, RIGHT)}
    made = [room.plug(make, port) for port, make in enumerate((usb.gamepad, usb.gamepad, usb.encoder, usb.keyboard), 2)]
    assert [one["kind"] for one in made] == ["gamepad", "gamepad", "encoder", "keyboard"], made
    for hand in (*HANDSETS[1::2], *PADS, ARCADE, KEY, *PINS):
        room.take_seat(hand)
    assert sorted(room.buttons.values()) == [0, 1, *range(100, 108)]
    passed("two pads of one model, an encoder, a keyboard and two pins each take a seat by a slap")


def a_whole_game(room):
    hands, daemon = [*HANDSETS, *PADS, ARCADE, KEY, *PINS], room.daemon
    game_id, winners = room.start(*hands, deck=None, length=20, seed=2), []
    for card in range(20):
        first = card // 2 if card % 2 else 3  # each seat wins a card, and one wins the game
        order = [first, *chance.sample([seat for seat in range(10) if seat != first], 3)]
        if card == 5:
            time.clock_settime(time.CLOCK_REALTIME, time.time() + 10**8)
        game = room.race(*(hands[seat] for seat in order))
        if game["phase"] == "answer":
            assert game["claimant"] == first and abs(game["race"]["margin_us"] - WINDOW_US - 500) < 450, game["race"]
            eventually(lambda first=first: room.ports[1].lamps == [first == handset for handset in range(4)])
            room.slap(("host", 0) if card % 3 else (5, RIGHT_ARROW))
        winners.append(first)
    assert until(daemon, "over")["winners"] == [3]
    Path("/tmp/game.json").write_text(json.dumps(daemon.api(f"GET /api/games/{game_id}/scenario")))
    assert json.loads(subprocess.check_output([*PANICBOX, "replay", "/tmp/game.json"]))["won_by"] == winners
    passed("a whole game on uhid, uinput and GPIO: 9.5 ms apart, with lamps, and the wall clock set")


def dead_heats(room):
    def is_heat():
        game = room.daemon.game
        return (game["claimant"], game["news"]["what"], game["news"]["seats"]) == (None, "heat", [0, 1])

    room.start(*HANDSETS[:2])
    room.racing()
    room.slap_as_one_report(1, 0, 5)
    assert is_heat(), room.daemon.game
    room.start(PINS[0], PADS[0])
    room.race(PINS[0], PADS[0], gap=WINDOW_US - 1000)
    assert is_heat(), room.daemon.game
    passed("one report is a dead heat, and so is a pad 8 ms behind a pin")


def a_box_that_is_held_up(room):
    room.start(ARCADE, PADS[0])
    room.racing()
    room.daemon.process.send_signal(signal.SIGSTOP)
    room.slap(PADS[0], ARCADE, gap=WINDOW_US + 500)
    room.daemon.process.send_signal(signal.SIGCONT)
    assert until(room.daemon, "answer")["claimant"] == 1
    passed("presses that are read late, and together, keep their order")

    room.daemon.do("right")
    turn, device = room.racing()["turn"], room.ports[4]
    room.daemon.process.send_signal(signal.SIGSTOP)
    room.slap(ARCADE, PADS[0], gap=20_000)
    usb.play([(0, device.fd, device.report({3: n % 2 == 0})) for n in range(2000)])
    room.daemon.process.send_signal(signal.SIGCONT)
    assert eventually(lambda: (game := room.daemon.game)["turn"] > turn and game)["claimant"] is None
    assert room.race(ARCADE, PADS[0])["claimant"] == 0
    passed("SYN_DROPPED runs the race again")


def pulled_and_restarted(room):
    room.start(*PADS)
    room.racing()
    room.ports[3].pull()
    eventually(lambda: all(words in faults(room.daemon) for words in ("Pad", "is unplugged")))
    assert room.daemon.game["paused_by"] == "buttons"
    room.daemon.kill()
    room.ports[2].pull()
    room.switch_on()
    for port in (3, 2):
        room.plug(usb.gamepad, port)
    assert not faults(room.daemon)
    room.slap(PADS[0], held=1_700_000)
    assert room.race(*PADS[::-1])["claimant"] == 1
    room.daemon.api("POST /api/game/put-aside")
    passed("pulled pads pause the game, and after a restart each has its own seat, whichever is put back first")


def a_trembling_stick(room):
    pad, before = room.ports[2], wake_ups(room.daemon.process.pid)
    usb.play([(n * 1000, pad.fd, pad.report({}, stick=n % 2 * 255)) for n in range(500)])
    woken = wake_ups(room.daemon.process.pid) - before
    assert woken < 50, woken
    passed("a trembling joystick does not wake the box")


def the_browser_hears_no_key(room):
    room.wait_for(5)
    browser = evdev.InputDevice(f"/dev/input/{room.ports[5].event.name}")
    room.start(KEY, ARCADE)
    assert (room.race(KEY)["claimant"], browser.read_one()) == (0, None)
    room.daemon.api("POST /api/game/put-aside")
    room.slap((5, CTRL), (5, ALT), (5, F2), gap=5000)
    eventually(lambda: not room.devices()["5"]["is_read"])
    time.sleep(0.2)
    room.slap(KEY)
    assert SPACE + 1 in [event.code for event in browser.read()]
    passed("no other program hears a keyboard's keys, until Ctrl+Alt+F2 gives it back")


def on_a_usb_controller(room):
    """Two keyboards through xhci and usbhid. QEMU types on the one that was added last."""
    for port in range(1, 6):
        room.ports.pop(port).pull()
    eventually(lambda: not any(one["kind"] for one in room.devices().values()))
    for one in room.daemon.api("GET /api/usb")["devices"]:
        room.daemon.api(f"DELETE /api/usb/{one['id']}")
    monitor, seats = usb.Monitor(), []

    def plug(port):
        before = set(usb.EVENTS.glob("event*"))
        monitor.do(f"device_add usb-kbd,id=k{port},port={port},usb_version={port},serial=1")
        (event,) = eventually(lambda: set(usb.EVENTS.glob("event*")) - before, seconds=60)
        usb.permit(usb.event_at((event / "device/phys").read_text().strip()))
        return room.wait_for(port)

    for port, window in ((1, 11_000), (2, 9000)):  # at full speed it asks for 10 ms, and at high speed for 8
        assert plug(port)["window_us"] == window, room.devices()
        before = room.seated()
        monitor.do("sendkey spc")
        seats += eventually(lambda before=before: room.seated() - before, seconds=60)
    room.buttons = dict(enumerate(seats))
    room.start(0, 1)
    monitor.do("device_del k2")
    eventually(lambda: "is unplugged" in faults(room.daemon), seconds=60)
    plug(2)
    room.daemon.do("resume")
    room.racing()
    monitor.do("sendkey spc")
    assert until(room.daemon, "answer")["claimant"] == 1
    passed("on xhci and usbhid: twins by port, each window from its endpoint, and a pull")


def main():
    threading.Thread(target=keep_time, daemon=True).start()
    Path("/tmp/box.toml").write_text('[sound]\noutput = "screen"')
    room = Room()
    checks = [nothing_wired, everyone_takes_a_seat, a_whole_game, dead_heats, a_box_that_is_held_up]
    checks += [pulled_and_restarted, a_trembling_stick, the_browser_hears_no_key, on_a_usb_controller]
    all_passed = run_checks(checks, room)
    room.daemon.kill()
    logged = Path("/tmp/log").read_text()
    if not all_passed or "Traceback" in logged:
        sys.exit(logged)


if __name__ == "__main__":
    main()
