"""Makes a Pi a box from the files in systemd/, and unmakes it. Data and settings are never touched."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from appliance.config import country_code
from appliance.files import INSTALLED_DATA
from appliance.system.machine import SCREEN_UNIT, pi_model, read
from appliance.system.passcode import NO_OWNER
from appliance.system.radio import with_country
from engine.values import Refused

_PACKAGED = Path(__file__).parent / "units"
SOURCE = _PACKAGED if _PACKAGED.exists() else Path(__file__).parents[2] / "systemd"
_UNITS = "etc/systemd/system"
_FIRST_BOOT, _PIN_RESET = "first-boot-panicbox.service", "pin-reset-panicbox.service"
FILES = {
    f"{_UNITS}/panicbox.service": "panicbox.service",
    f"{_UNITS}/panicbox-name.service": "panicbox-name.service",
    f"{_UNITS}/wifi-panicbox.service": "wifi-panicbox.service",
    f"{_UNITS}/{_PIN_RESET}": _PIN_RESET,
    "usr/local/lib/panicbox/hotspot.nft": "hotspot.nft",
    "etc/NetworkManager/dnsmasq-shared.d/panicbox.conf": "hotspot.dnsmasq",
    "etc/NetworkManager/conf.d/panicbox.conf": "wifi.nmconf",
    "etc/sysusers.d/panicbox.conf": "panicbox.sysusers",
    "etc/tmpfiles.d/panicbox.conf": "panicbox.tmpfiles",
    "etc/udev/rules.d/60-panicbox.rules": "60-panicbox.rules",
    "etc/udev/rules.d/61-panicbox-sticks.rules": "61-panicbox-sticks.rules",
    "etc/polkit-1/rules.d/50-panicbox.rules": "panicbox.polkit",
    "etc/avahi/services/panicbox.service": "panicbox.avahi",
    "boot/firmware/panicbox.example.toml": "panicbox.example.toml",
    "boot/firmware/panicbox-readme.txt": "card-readme.txt",
}
SCREEN_FILES = {
    SCREEN_UNIT: "panicbox-screen.service",
    "usr/local/lib/panicbox/screen.sh": "screen.sh",
    "usr/local/lib/panicbox/screen-browser.sh": "screen-browser.sh",
    "etc/pam.d/panicbox-screen": "screen.pam",
    f"{_UNITS}/getty@tty1.service.d/panicbox.conf": "getty.conf",
}
_IMAGE_FILES = {
    f"{_UNITS}/{_FIRST_BOOT}": _FIRST_BOOT,
    "usr/local/lib/panicbox/first-boot.sh": "first-boot.sh",
    f"{_UNITS}/userconfig.service.d/panicbox.conf": "userconfig.conf",
}
WANTED_BY = {
    "panicbox.service": "multi-user.target",
    "panicbox-screen.service": "multi-user.target",
    "panicbox-name.service": "avahi-daemon.service",
    "wifi-panicbox.service": "NetworkManager.service",
    _PIN_RESET: "multi-user.target",
    _FIRST_BOOT: "multi-user.target",
}
_COUNTRY_FILE = "etc/modprobe.d/panicbox.conf"
_FIRST_CONSOLE = 0x401
"""Linux gives /dev/tty1 this device number."""
COMMAND_LINK = "usr/local/bin/panicbox"
PACKAGES = ("alsa-utils", "avahi-daemon", "avahi-utils", "dnsmasq-base", "network-manager", "nftables", "polkitd")
_FONTS = ("fonts-dejavu-core", "fonts-noto-core", "fonts-wqy-microhei")
"""The screen needs several fonts, since a clue may be in any alphabet."""
SCREEN_PACKAGES = ("cage", "chromium", "curl", *_FONTS, "libgl1-mesa-dri", "libpam-systemd", "wlr-randr", "xwayland")
"""cage only recommends xwayland, but will not start without it."""
IMAGE_PACKAGES = ("cloud-guest-utils", "fdisk")
"""An image needs growpart, to fill its card."""
RELEASES = ("bookworm", "trixie")


def why_not_here(machine: Path = Path("/")) -> str | None:
    if sys.platform != "linux" or pi_model(machine) is None:
        return "this is not a Raspberry Pi (on a laptop, use panicbox serve --sim)"
    release = re.search(r"^VERSION_CODENAME=(\w+)", read(machine / "etc/os-release"), re.MULTILINE)
    if not release or release[1] not in RELEASES or not (machine / "run/systemd/system").is_dir():
        return "it needs Raspberry Pi OS Bookworm or Trixie"
    return None if os.geteuid() == 0 else "it needs root, so run it with sudo"


def _why_no_image(machine: Path = Path("/")) -> str | None:
    if (machine / "etc/rpi-issue").exists() and not (machine / "run/systemd/system").exists():
        return None
    return "--image is for the inside of an image that is not running: use make image"


def _call(command: Sequence[str]) -> None:
    try:
        subprocess.run(command, check=True, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
    except (OSError, subprocess.CalledProcessError) as error:
        raise Refused(f"{shlex.join(command)} failed ({error}). Mend that and run it again.") from None


class Installer:
    """Installs or removes the box's units, rules and packages.

    With a `root`, it only writes files under that. With `dry_run`, it only says what it would do. With `image`, it runs
    in a chroot of a card's image: it starts nothing, and readies the box for its first owner.
    """

    def __init__(
        self, root: Path | None, dry_run: bool, call: Callable[[Sequence[str]], None] = _call, image: bool = False
    ) -> None:
        self._root, self._dry_run, self._call, self._image = root or Path("/"), dry_run, call, image
        self._live, self._in_chroot = root is None and not image, root is None and image
        if root is None and not dry_run and (why := _why_no_image() if image else why_not_here()):
            raise Refused(f"{why}. Nothing was changed.")
        if self._root.exists() and not self._root.is_dir():
            raise Refused(f"--root: {root} is not a folder")

    def install(self, screen: bool = True, country: str | None = None, program: Path | None = None) -> None:
        program = program or Path(sys.executable).with_name("panicbox")
        if country is not None:
            country = country_code(country, "--country")
        if not re.fullmatch(r"/[\w./+-]+", str(program)):
            raise Refused(f"a unit file cannot hold the path {program}: use ./install.sh")
        if self._live and not self._dry_run and program.parts[1] in ("home", "root", "tmp"):
            raise Refused(f"the daemon's sandbox cannot see {program}: use sudo ./install.sh. Nothing was changed.")
        packages = (*PACKAGES, *(SCREEN_PACKAGES if screen else ()), *(IMAGE_PACKAGES if self._image else ()))
        self._run_in_root("apt-get", "install", "-y", "--no-install-recommends", *packages)
        files = FILES | (SCREEN_FILES if screen else {}) | (_IMAGE_FILES if self._image else {})
        if not screen:
            self._remove_screen()
        for target, source in files.items():
            self._write(target, (SOURCE / source).read_text("utf-8").replace("@PANICBOX@", str(program)))
        units = [unit for unit in WANTED_BY if f"{_UNITS}/{unit}" in files]
        for unit in units:
            self._link(_enabling(unit), f"../{unit}")
        if program != Path("/", COMMAND_LINK):
            self._link(COMMAND_LINK, str(program))
        self._run_in_root("systemd-sysusers")
        self._run_in_root("systemd-tmpfiles", "--create", "/etc/tmpfiles.d/panicbox.conf")
        if self._image:
            self._place("write", self._root / INSTALLED_DATA.relative_to("/") / NO_OWNER, Path.touch)
            self._write("boot/firmware/country.txt", (SOURCE / "card-country.txt").read_text("utf-8"))
        self._enable_spi()
        if country:
            self._set_country(country)
        self._run("udevadm", "control", "--reload")
        self._run("udevadm", "trigger", "--settle", *(f"--subsystem-match={s}" for s in ("gpio", "spidev", "input")))
        self._run("systemctl", "daemon-reload")
        self._start([unit for unit in units if unit != _PIN_RESET], program)

    def uninstall(self) -> None:
        self._remove_screen()
        if units := [unit for unit in WANTED_BY if (self._root / _UNITS / unit).exists()]:
            self._run("systemctl", "stop", *units)
        for target in (*map(_enabling, WANTED_BY), *FILES, *_IMAGE_FILES, _COUNTRY_FILE):
            self._remove(target)
        if (self._root / COMMAND_LINK).is_symlink():
            self._remove(COMMAND_LINK)
        self._run("systemctl", "daemon-reload")
        self._run("systemctl", "try-restart", "avahi-daemon.service")
        print(f"Games and classes are still in {INSTALLED_DATA}, and the settings in /boot/firmware.")

    def _enable_spi(self) -> None:
        """Switches SPI on. In an image it edits the file, as raspi-config would change the Pi that is building it."""
        config = read(self._root / (target := "boot/firmware/config.txt"))
        if self._live:
            self._run("raspi-config", "nonint", "do_spi", "0")
        elif config and "dtparam=spi=on" not in config.splitlines():
            self._write(target, f"{config}\n\n[all]\ndtparam=spi=on\n")

    def _set_country(self, code: str) -> None:
        if self._live:
            self._run("raspi-config", "nonint", "do_wifi_country", code)
            return
        # What raspi-config would leave behind. The first file serves if the boot partition is not under the root.
        self._write(_COUNTRY_FILE, f"options cfg80211 ieee80211_regdom={code}\n")
        if command_line := read(self._root / (target := "boot/firmware/cmdline.txt")):
            self._write(target, with_country(command_line, code))
        if state := read(self._root / (target := "var/lib/NetworkManager/NetworkManager.state")):
            self._write(target, state.replace("WirelessEnabled=false", "WirelessEnabled=true") + "\n")
        for switch in self._root.glob("var/lib/systemd/rfkill/*:wlan"):
            self._write(str(switch.relative_to(self._root)), "0\n")

    def _start(self, units: Sequence[str], program: Path) -> None:
        """Restarts the units, the screen's last: that hangs up the first console, and any installer on it."""
        screen = Path(SCREEN_UNIT).name
        self._run("systemctl", "restart", *(unit for unit in units if unit != screen))
        if self._live and not self._dry_run:
            print("The box is running. Its admin page is http://panicbox.local:8080/admin, and the PIN is:", flush=True)
            self._call([str(program), "pin", "--data", str(INSTALLED_DATA)])
        if screen in units and self._live and _is_on_first_console():
            print("The box's screen will take this console. Note the PIN, and then run: sudo reboot")
        elif screen in units:
            self._run("systemctl", "stop", "getty@tty1.service")
            self._run("systemctl", "restart", screen)

    def _remove_screen(self) -> None:
        if (self._root / SCREEN_UNIT).exists():
            self._run("systemctl", "stop", "panicbox-screen.service")
        for target in (_enabling("panicbox-screen.service"), *SCREEN_FILES):
            self._remove(target)

    def _do(self, what: str, step: Callable[[], object]) -> None:
        print(f"would {what}" if self._dry_run else what, flush=True)
        try:
            if not self._dry_run:
                step()
        except OSError as error:
            raise Refused(f"could not {what}: {error.strerror}") from None

    def _run(self, *command: str) -> None:
        """Runs a command that needs the system to be running, and otherwise does nothing."""
        if self._live:
            self._run_in_root(*command)

    def _run_in_root(self, *command: str) -> None:
        if self._live or self._in_chroot:
            self._do(f"run {shlex.join(command)}", lambda: self._call(command))

    def _place(self, what: str, path: Path, make: Callable[[Path], object]) -> None:
        """Makes a file beside its place and then moves it in, so that no unit is ever half-written."""

        def step() -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f".{path.name}.partial")
            partial.unlink(missing_ok=True)
            make(partial)
            partial.replace(path)

        umask = os.umask(0o022)
        try:
            self._do(f"{what} {path}", step)
        finally:
            os.umask(umask)

    def _write(self, target: str, text: str) -> None:
        if read(self._root / target) != text.strip():
            self._place("write", self._root / target, lambda path: path.write_text(text, "utf-8"))

    def _link(self, target: str, to: str) -> None:
        path = self._root / target
        if not (path.is_symlink() and str(path.readlink()) == to):
            self._place("link", path, lambda link: link.symlink_to(to))

    def _remove(self, target: str) -> None:
        if os.path.lexists(path := self._root / target):
            self._do(f"remove {path}", path.unlink)


def _is_on_first_console(processes: Path = Path("/proc")) -> bool:
    """Says whether this process or one above it is on tty1. sudo gives its command a terminal of its own."""
    process = "self"
    while status := read(processes / process / "stat"):
        _, process, _, _, terminal, *_ = status.rpartition(")")[2].split()
        if int(terminal) == _FIRST_CONSOLE:
            return True
    return False


def _enabling(unit: str) -> str:
    return f"{_UNITS}/{WANTED_BY[unit]}.wants/{unit}"
