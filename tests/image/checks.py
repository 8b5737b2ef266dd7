"""What an owner does with a new card, from outside the machine. The root shell only looks, unless a check says so."""

import http.client
import json
import re
import time
from contextlib import suppress

from PIL import Image, ImageChops, ImageStat

from appliance.version import VERSION
from scripts.image.card import Card
from scripts.image.private_files import private_files
from tests.image.guest import BootPartition
from tests.image.prepare import ON_STICK, STICK
from tests.support.daemon import Client, SecureClient, eventually
from tests.support.releases import WRECKS_THE_DATA, working_release

CARD_SIZE, ROOT_AT = 8 * 1024**3, 520 * 1024**2
KEYS, RIGHT = ("a", "l"), "right"
HOLD_SECONDS = 2.5
SECRETS = (
    "cat /etc/machine-id /etc/ssh/ssh_host_ed25519_key.pub;"
    """ grep -ahoE '"password":"[A-Z0-9]+' /var/lib/panicbox/panicbox.db* | sort -u"""
)


class Box(SecureClient):
    """It is the host's device. `known` is what one boot notes for a later one."""

    def __init__(self, card, logs, known):
        self.card, self.boot, self.logs, self.known = card, BootPartition(card), logs, known

    @property
    def login(self):
        return self.known.get("login", {})

    def private_files(self):
        """As `make image` looks for them."""
        card = Card(self.card.parent)
        card.root = f"{self.card}?offset={ROOT_AT}"
        assert card.has("/opt/panicbox")
        return private_files(card)

    def attach(self, guest):
        self.guest, self.ask, self.port = guest, guest.ask, guest.https_port
        self.started = guest.wait_until_started()

    def request(self, route, body=None, headers=None):
        return super().request(route, body, self.login if headers is None else headers)

    @property
    def state(self):
        return Client(self.guest.port).request("GET /api/state", headers={})[1]

    @property
    def pin(self):
        return self.ask("head -1 /var/lib/panicbox/admin-pin")

    @property
    def has_owner(self):
        return "no-owner" not in self.ask("ls /var/lib/panicbox")

    def wait_for(self, probe, seconds=60):
        """The box may be restarting, or have no address yet."""

        def patiently():
            with suppress(OSError, http.client.HTTPException):
                return probe()

        return eventually(patiently, seconds, every=1)

    def plug_in(self):
        self.guest.cable(True)
        self.guest.plug_in_keyboard()
        self.wait_for(lambda: self.state)
        self.wait_for(lambda: "/dev/input/event" in self.ask("ls -l /proc/$(systemctl show -P MainPID panicbox)/fd"))

    def log_in(self):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        reply = self.send("POST /admin", f"pin={self.pin}".encode(), form).getresponse()
        self.known["login"] = {"Cookie": reply.getheader("Set-Cookie").partition(";")[0]}
        self.login["X-CSRF-Token"] = re.search(r'name="csrf" content="(.+?)"', self.api("GET /admin").decode())[1]

    def picture(self, name):
        self.guest.photograph(path := self.logs / f"{name}.png")
        return Image.open(path).convert("RGB")

    def play_a_card(self, seat):
        self.until("race")
        self.guest.press(KEYS[seat])
        assert self.until("answer")["claimant"] == seat
        self.guest.press(RIGHT)
        self.until("race", "over")

    @property
    def scores(self):
        return [player["score"] for player in self.game["players"]]

    def update_reaches(self, *stages):
        return self.wait_for(lambda: (update := self.api("GET /api/update"))["stage"] in stages and update, 400)

    def upload(self, version, *edits):
        """It borrows its libraries, which would take the emulator a minute to compile."""
        file = working_release(version, edits, "Python 3.13 on aarch64", ["/opt/panicbox/lib/python3.13/site-packages"])
        self.api(f"POST /api/update/file?size={len(file)}", file)

    def confirm_update(self):
        assert (update := self.update_reaches("ready", "idle"))["stage"] == "ready", update
        assert self.request("POST /api/update/install", headers={})[0] == 401
        self.api("POST /api/update/install")
        time.sleep(2)
        assert self.api("GET /api/update")["stage"] == "asking"
        self.guest.press(KEYS[0])

    def assert_data_is_whole(self):
        assert (self.game["phase"], self.scores) == ("paused", [0, 1])
        assert "Year 4" in json.dumps(self.api("GET /api/classes"))


def the_new_card_holds_no_secret(box):
    assert box.private_files() == []


def it_starts_with_no_network_or_keyboard_and_no_dialog(box):
    assert box.started == "running", box.ask("systemctl --failed")
    assert box.ask("systemctl is-active panicbox panicbox-screen").split() == ["active"] * 2
    assert box.ask("systemctl is-active userconfig getty@tty1").split() == ["inactive"] * 2
    assert (box.ask("fgconsole"), box.ask("systemctl show -P NRestarts panicbox")) == ("1", "0")


def its_loop_runs_in_real_time(box):
    assert "SCHED_FIFO" in box.ask("chrt -p $(systemctl show -P MainPID panicbox)")


def it_fills_the_card(box):
    assert int(box.ask("findmnt -bno SIZE /")) > 0.85 * CARD_SIZE
    assert "first-boot" not in box.ask("ls /etc/systemd/system/multi-user.target.wants")


def it_makes_its_own_secrets(box):
    box.known.update(secrets=(secrets := box.ask(SECRETS)), pin=box.pin)
    assert re.fullmatch(r'\w{32}\nssh-ed25519 .+\n"password":"\w{12}', secrets), secrets
    assert re.fullmatch(r"\d{6}", box.pin)
    assert box.ask("stat -c '%U %a' /var/lib/panicbox/admin-pin") == "panicbox 600"


def imagers_settings_apply(box):
    assert box.ask("uname -n; id -un teacher; nmcli radio wifi").split() == ["hall", "teacher", "enabled"]


def a_4k_television_shows_the_box_at_1080p_and_the_check_begins(box):
    box.plug_in()
    box.wait_for(lambda: box.state.get("checkup"), 240)
    box.wait_for(lambda: len(box.picture("first").getcolors(1 << 24)) > 200)
    assert box.picture("first").size == (1920, 1080)


def the_check_ends_with_the_pin_which_guests_are_not_sent(box):
    for key in KEYS:
        box.guest.press(key)
    box.wait_for(lambda: len(box.state["checkup"]["found"]) == len(KEYS))
    for step in ("sound", "phone", "pin"):
        box.guest.press(KEYS[0], HOLD_SECONDS)
        box.wait_for(lambda step=step: box.state["checkup"]["step"] == step, 10)
    box.wait_for(lambda: box.state["checkup"]["can_go_on"])
    assert not box.has_owner
    box.guest.press(KEYS[0], HOLD_SECONDS)
    box.wait_for(lambda: box.state["checkup"]["pin_on"] == "screen", 10)
    time.sleep(25)  # the emulated browser is that far behind
    box.pin_picture = box.picture("pin")
    assert box.has_owner
    assert box.pin not in json.dumps(box.state) + box.ask("journalctl -b -o cat -u panicbox -u panicbox-screen")
    box.guest.press(KEYS[0], HOLD_SECONDS)
    box.wait_for(lambda: not box.state["checkup"], 10)


def _difference(*pictures):
    """Of their middles, from 0 to 255."""
    return ImageStat.Stat(ImageChops.difference(*pictures).crop((480, 150, 1440, 550)).convert("L")).mean[0]


def two_usb_buttons_start_a_game_with_no_host(box):
    for key in KEYS:
        box.guest.press(key)
    box.known["buttons"] = [seat["button"] for seat in box.state["lobby"]["seats"] if seat["seated"]]
    box.guest.press(KEYS[0], HOLD_SECONDS)
    assert len(box.wait_for(lambda: box.state["game"], 10)["players"]) == len(KEYS)
    box.wait_for(lambda: _difference(box.picture("game"), box.pin_picture) > 30)


def _start_game(box, length):
    plain = {"judge": "host", "mix": dict.fromkeys(("slap", "repeat", "red_blue", "three_words"), 0)}
    box.api("POST /api/game", {"players": ["Ann", "Bo"], "buttons": box.known["buttons"], "length": length, **plain})


def the_host_logs_in_and_a_game_is_played_to_its_end(box):
    box.log_in()
    _start_game(box, 2)
    for _ in range(2):
        box.play_a_card(1)
    assert box.until("over")["winners"] == [1]


def it_switches_itself_off(box):
    box.api("POST /api/shutdown")
    assert box.guest.process.wait(120) == 0
    assert {"/etc/machine-id", "/var/lib/panicbox/admin-pin"} < set(box.private_files())  # so the search can find


def it_keeps_its_secrets_its_owner_and_its_buttons(box):
    box.plug_in()
    assert (box.started, box.has_owner) == ("running", True)
    assert (box.ask(SECRETS), box.pin) == (box.known["secrets"], box.known["pin"])
    box.api("POST /api/classes", {"name": "Year 4", "pupils": [{"name": "Ann"}]})
    _start_game(box, 20)
    box.play_a_card(1)
    box.do("pause")


def a_bad_update_is_taken_back_with_the_data(box):
    box.upload("98.0.0", WRECKS_THE_DATA)
    box.confirm_update()
    update = box.update_reaches("idle")
    assert (update["version"], update["outcome"]["worked"]) == (VERSION, False), update
    assert "a bad release" in update["outcome"]["cause"], update
    box.assert_data_is_whole()


def a_whole_release_is_installed_from_a_stick(box):
    box.guest.plug_in_stick(STICK)
    (name,) = box.wait_for(lambda: box.api("GET /api/update")["on_sticks"])
    box.api("POST /api/update/stick", {"name": name})
    box.confirm_update()
    update = box.update_reaches("idle")
    assert (update["version"], update["outcome"]["worked"]) == (ON_STICK, True), update
    box.assert_data_is_whole()


def roots_commands_stay_roots_version(box):
    said = box.ask("cd /tmp; panicbox pin; echo cat >cat.txt; panicbox import words cat.txt; panicbox doctor")
    assert (said.count(f"the box runs {ON_STICK}"), box.pin in said, "OK    storage" in said) == (3, True, True), said
    assert box.ask("find /var/lib/panicbox ! -user panicbox") == ""


def the_power_is_cut_in_mid_update(box):
    box.upload("100.0.0")
    box.confirm_update()
    box.wait_for(lambda: '"tries":1' in box.ask("cat /var/lib/panicbox-updates/state.json"))


def edit_the_card(boot):
    """As Notepad would."""
    boot.write("Reset-PIN.txt", b"")
    boot.write("country.txt", (boot.read("country.txt").decode() + "de").replace("\n", "\r\n").encode("utf-16"))


def the_card_resets_the_pin_and_sets_the_country(box):
    box.plug_in()
    assert box.started == "running", box.ask("systemctl --failed")
    assert (box.pin == box.known["pin"], box.has_owner, box.request("GET /api/classes")[0]) == (False, False, 401)
    assert f"this is version {VERSION}" in box.ask("journalctl -b -o cat -u pin-reset-panicbox")  # and no upload
    assert "Reset-PIN.txt" not in box.boot.names()
    assert re.findall(rb"regdom=(\w+)", box.boot.read("cmdline.txt")) == [b"DE"]


def the_update_ends_well_and_the_game_goes_on(box):
    box.log_in()
    update = box.update_reaches("idle")
    assert (update["version"], update["outcome"]["worked"]) == ("100.0.0", True), update
    box.assert_data_is_whole()
    box.do("resume")
    box.play_a_card(0)
    assert box.scores == [1, 1]


FIRST_BOOT = (
    it_starts_with_no_network_or_keyboard_and_no_dialog,
    its_loop_runs_in_real_time,
    it_fills_the_card,
    it_makes_its_own_secrets,
    imagers_settings_apply,
    a_4k_television_shows_the_box_at_1080p_and_the_check_begins,
    the_check_ends_with_the_pin_which_guests_are_not_sent,
    two_usb_buttons_start_a_game_with_no_host,
    the_host_logs_in_and_a_game_is_played_to_its_end,
)
SECOND_BOOT = (
    it_keeps_its_secrets_its_owner_and_its_buttons,
    a_bad_update_is_taken_back_with_the_data,
    a_whole_release_is_installed_from_a_stick,
    roots_commands_stay_roots_version,
)
AFTER_THE_CUT = (the_card_resets_the_pin_and_sets_the_country, the_update_ends_well_and_the_game_goes_on)
