"""What the installer leaves in an image, and what the owner can do from the card's boot partition."""

import re
import subprocess
from pathlib import Path

import pytest

from appliance.config import load_boot_config
from appliance.system import install
from appliance.system.install import SOURCE, Installer
from appliance.system.passcode import AdminPin, has_owner, note_owner
from appliance.system.radio import apply_country
from engine.values import Refused
from tests.support.daemon import panicbox
from tests.support.machine import put

CONFIG = "boot/firmware/config.txt"
SHIPPED_COUNTRY = (SOURCE / "card-country.txt").read_text()


def test_an_image_awaits_its_first_boot_and_owner_and_holds_no_pin(tmp_path):
    put(tmp_path, {CONFIG: "#dtparam=spi=on\n[pi5]\ndtoverlay=nospi10\n"})
    for _ in range(2):
        Installer(tmp_path, False, image=True).install()
    data = tmp_path / "var/lib/panicbox"
    assert (has_owner(data), len(list(data.iterdir()))) == (False, 1)
    assert (tmp_path / CONFIG).read_text() == "#dtparam=spi=on\n[pi5]\ndtoverlay=nospi10\n\n[all]\ndtparam=spi=on\n"
    first_boot = tmp_path / "etc/systemd/system/multi-user.target.wants/first-boot-panicbox.service"
    verified = subprocess.run(["systemd-analyze", "verify", "--man=no", first_boot.resolve(True)], capture_output=True)
    assert (verified.returncode, verified.stderr) == (0, b"")


def test_an_ordinary_install_has_its_owner(tmp_path):
    Installer(tmp_path, False).install()
    assert has_owner(tmp_path / "var/lib/panicbox")
    assert not list(tmp_path.rglob("first-boot*"))


def test_in_an_image_the_installer_runs_what_needs_no_running_system(tmp_path):
    ran = []
    installer = Installer(tmp_path, False, lambda command: ran.append(command[0]), image=True)
    installer._in_chroot = True  # so that its commands are recorded; its files still go under the root
    installer.install(country="GB", program=Path("/opt/panicbox/bin/panicbox"))
    assert ran == ["apt-get", "systemd-sysusers", "systemd-tmpfiles"]


def test_a_running_system_is_not_taken_for_an_image(tmp_path, monkeypatch):
    assert install._why_no_image(tmp_path)
    put(tmp_path, {"etc/rpi-issue": ""})
    assert install._why_no_image(tmp_path) is None
    put(tmp_path, {"run/systemd/system/x": ""})
    why = install._why_no_image(tmp_path)
    monkeypatch.setattr(install, "_why_no_image", lambda: why)
    with pytest.raises(Refused, match="use make image"):
        Installer(None, False, image=True)


def test_a_forgotten_owner_has_neither_the_pin_nor_the_logins(tmp_path):
    key = (pin := AdminPin(tmp_path)).secrets()[1]
    put(tmp_path, {"last-good.toml": "[box]\nof_a_newer_release = true"})
    assert panicbox("pin", "--forget-owner", "--data", tmp_path).returncode == 0
    assert (has_owner(tmp_path), pin.secrets()[1] == key) == (False, False)
    note_owner(tmp_path)
    assert has_owner(tmp_path)


@pytest.mark.parametrize("name", ["reset-pin", "Reset-PIN.txt", "RESET_PIN.TXT.txt", "reset pin.rtf", "ResetPin/x"])
def test_the_request_for_a_new_pin_is_seen_and_removed_however_it_is_named(tmp_path, name):
    put(tmp_path, {name: "", "cmdline.txt": "", "reset-keeping-notes.txt": ""})
    unit = (SOURCE / "pin-reset-panicbox.service").read_text().replace("/boot/firmware", ".")
    seen = [path.name for glob in re.findall(r"ConditionPathExistsGlob=\|(.+)", unit) for path in tmp_path.glob(glob)]
    assert seen == [name.partition("/")[0]]
    subprocess.run(re.search(r"ExecStartPre=\+(.+)", unit)[1].split(), cwd=tmp_path, check=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cmdline.txt", "reset-keeping-notes.txt"]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("country.txt", SHIPPED_COUNTRY + "de", "utf-8"),
        ("country.txt", "de\r\n" + SHIPPED_COUNTRY.replace("\n", "\r\n"), "utf-16"),
        ("Country.TXT.txt", "De \r\n", "utf-8-sig"),
        ("country.txt", (SHIPPED_COUNTRY + "DE").replace("\n", "\r"), "utf-16-be"),
        ("COUNTRY", "“DE”", "cp1252"),
    ],
)
def test_the_country_is_read_from_a_file_as_people_make_it(tmp_path, name, text, encoding):
    put(tmp_path, {"country.txt": SHIPPED_COUNTRY, "panicbox.toml": "not TOML"})
    (tmp_path / name).write_bytes(text.encode(encoding))
    ran = []
    apply_country(tmp_path, ran.append)
    assert ran == [["raspi-config", "nonint", "do_wifi_country", "DE"]]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", None),
        ("UK", "the United Kingdom is GB"),
        ("Germany", "two letters"),
        ("日本", "two letters"),
        ("x" * 70_000, "limit of 64 KB"),
    ],
    ids=range(5),
)
def test_the_box_says_what_is_wrong_with_the_country_and_keeps_its_settings(tmp_path, text, fault):
    put(tmp_path, {"country.txt": SHIPPED_COUNTRY + text, "panicbox.toml": "[sound]\nvolume = 5"})
    config, said = load_boot_config(tmp_path, tmp_path / "data")
    assert config.sound.volume == 5
    assert re.fullmatch(f"country.txt: .*{fault}.*", said) if fault else said is None


@pytest.mark.parametrize("name", ["country.rtf", "country.txt.rtf", "panicbox.toml.rtf", "panicbox.toml"])
def test_a_file_that_textedit_saved_as_rich_text_is_named_and_not_passed_over(tmp_path, name):
    put(tmp_path, {"country.txt": SHIPPED_COUNTRY, name: r"{\rtf1\ansi\ansicpg1252\cocoartf2761 \f0\fs24 \cf0 GB}"})
    assert load_boot_config(tmp_path, tmp_path / "data")[1].startswith(f"{name}: it is rich text")
