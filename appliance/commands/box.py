"""Runs the commands that look after the box: serve, pin, doctor, selftest, install, uninstall and wifi-country."""

import gc
import os
import sys
from argparse import Namespace
from pathlib import Path

from appliance.config import Config, load_config
from appliance.files import INSTALLED_DATA, as_daemons_user, default_data, is_root_in_daemons_folder
from appliance.system.doctor import examine
from appliance.system.doctor_report import report_of, save_report
from appliance.system.install import Installer
from appliance.system.passcode import FILE, AdminPin, forget_owner, reset_pin
from appliance.system.radio import apply_country
from appliance.system.selftest import run_selftest
from appliance.updates.home import Home, is_newer
from appliance.updates.launcher import launch
from appliance.version import VERSION
from engine.values import Refused


def _data(arguments: Namespace) -> Path:
    return Path(getattr(arguments, "data", None) or default_data())


def _config(arguments: Namespace) -> Config:
    """Loads the settings file that was named, or else the last good settings of an installed box."""
    if arguments.config:
        return load_config(arguments.config)
    with as_daemons_user(data := _data(arguments)):
        return load_config(last_good) if os.path.lexists(last_good := data / "last-good.toml") else Config()


def serve(arguments: Namespace) -> None:
    gc.disable()  # until the daemon is ready: nearly all that it makes before then is kept
    a = arguments
    if is_root_in_daemons_folder(_data(a)):
        raise Refused(f"{_data(a)} is the installed box's: sudo systemctl start panicbox, or choose another --data")
    if updates := a.updates:
        launch(Home(updates), _data(a), a.words)
    from appliance import daemon  # Flask and uvicorn take longer to load than all that any other command needs

    daemon.serve(
        daemon.Options(a.host, a.port, a.https_port, _data(a), a.sim, a.config, a.boot, a.installed, updates, a.sticks)
    )


def mention_an_update(arguments: Namespace) -> None:
    """Warns if the box runs a newer, uploaded release. No command runs that one: it belongs in the daemon's sandbox."""
    data = _data(arguments)
    if os.path.exists(updates := Path(f"{data}-updates")):  # as that unit has it
        with as_daemons_user(data):
            current = Home(updates).read().current
        if current and is_newer(current.version, VERSION):
            print(
                f"panicbox: this is version {VERSION}, and the box runs {current.version}, which was uploaded."
                " If this one cannot read its data, use the admin page.",
                file=sys.stderr,
            )


def pin(arguments: Namespace) -> None:
    data, forgets = _data(arguments), arguments.forget_owner
    try:
        chosen = _config(arguments).box.admin_pin
    except Refused:
        if not forgets:  # the card's reset is the last way in, so a newer release's settings must not stop it
            raise
        chosen = None
    if arguments.data is None and data != INSTALLED_DATA and INSTALLED_DATA.exists():
        raise Refused("the installed box's PIN needs root: sudo panicbox pin")
    if chosen and arguments.reset:
        raise Refused("the PIN is set by box.admin_pin in the settings file: change it there")
    with as_daemons_user(data):
        try:
            if forgets:
                forget_owner(data)
            elif arguments.reset or not (data / FILE).exists():
                reset_pin(data)
            (data / FILE).read_bytes()
        except OSError as error:
            raise Refused(f"{data / FILE}: {error.strerror}") from None
        print(AdminPin(data, chosen).secrets()[0])


def doctor(arguments: Namespace) -> int:
    config, data, chosen = _config(arguments), _data(arguments), arguments.report
    with as_daemons_user(data):
        findings = examine(config, data, arguments.sim)
        report = report_of(findings, config, data)
    for finding in findings:
        print(f"{finding.level.upper():5} {finding.part:8} {finding.text}")
    try:
        saved = save_report(report, chosen)
        print(f"A report with no names or secrets is in {saved}", file=sys.stderr)
    except Refused as error:
        if chosen:
            raise
        print(f"panicbox: {error}", file=sys.stderr)  # the status is still the machine's
    return int(any(finding.level == "fault" for finding in findings))


def selftest(arguments: Namespace) -> None:
    config = _config(arguments)
    run_selftest(config.pins, arguments.outputs, arguments.inputs or list(config.pins.buttons[:2]), arguments.races)


def install(arguments: Namespace) -> None:
    installer = Installer(arguments.root, arguments.dry_run, image=arguments.image)
    installer.install(not arguments.no_screen, arguments.country, arguments.program)


def uninstall(arguments: Namespace) -> None:
    Installer(arguments.root, arguments.dry_run).uninstall()


def wifi_country(arguments: Namespace) -> None:
    apply_country(arguments.boot)
