"""A card in QEMU's arm64 machine, which is started as a Pi's firmware would start it."""

import itertools
import json
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from scripts.image.card import run

FOUR_K = ["-device", "virtio-gpu-pci,xres=3840,yres=2160"]
_FOR_THE_EMULATOR = "quiet mitigations=off nokaslr systemd.default_device_timeout_sec=600"
"""Page table isolation makes QEMU forget its translations at every system call."""
_SHELL = "systemd.debug_shell=ttyS0 systemd.mask=serial-getty@ttyAMA0.service"


class BootPartition:
    """As a laptop sees it."""

    def __init__(self, card):
        self._at = ["-i", f"{card}@@8M"]

    def names(self):
        return [line.removeprefix("::/") for line in run("mdir", *self._at, "-b", "::").splitlines()]

    def read(self, name):
        return subprocess.check_output(["mcopy", *self._at, f"::{name}", "-"])

    def write(self, name, content):
        subprocess.run(["mcopy", *self._at, "-o", "-", f"::{name}"], input=content, check=True)


class Guest:
    """It starts with no cable and no keyboard. Its root shell is systemd's, so that the card need not be changed.

    Its network leads nowhere but from two ports on this machine's loopback to the box. Leaving it cuts the power.
    """

    def __init__(self, card, log, devices=(), options=""):
        self._folder = folder = Path(tempfile.mkdtemp())
        boot = BootPartition(card)
        for name in ("kernel8.img", "initramfs8"):
            (folder / name).write_bytes(boot.read(name))
        line = boot.read("cmdline.txt").decode().strip().replace("serial0", "ttyAMA0")
        with socket.create_server(("127.0.0.1", 0)) as free, socket.create_server(("127.0.0.1", 0)) as another:
            self.port, self.https_port = free.getsockname()[1], another.getsockname()[1]
        forwards = f"hostfwd=tcp:127.0.0.1:{self.port}-:8080,hostfwd=tcp:127.0.0.1:{self.https_port}-:8443"
        command = ["qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a72", "-smp", "2", "-m", "2048", "-S"]
        command += ["-nodefaults", "-display", "none", "-no-reboot", "-serial", f"file:{log}"]
        command += ["-kernel", folder / "kernel8.img", "-initrd", folder / "initramfs8"]
        command += ["-append", f"{line} {_FOR_THE_EMULATOR} {_SHELL} {options}"]
        command += ["-drive", f"file={card},format=raw,if=virtio,cache=unsafe", "-device", "qemu-xhci", *devices]
        command += ["-netdev", f"user,id=cable,restrict=on,{forwards}"]
        command += ["-device", "virtio-net-pci,netdev=cable,romfile=", "-device", "pci-serial,chardev=shell"]
        command += ["-chardev", f"socket,id=shell,path={folder}/shell", "-qmp", f"unix:{folder}/monitor"]
        listeners = [socket.create_server(f"{folder}/{name}", family=socket.AF_UNIX) for name in ("shell", "monitor")]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        self._shell, self._monitor = map(_accepted, listeners)
        self._numbers = itertools.count()
        self._tell("qmp_capabilities")
        self.cable(False)
        self._tell("cont")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self._folder)

    def wait_until_started(self):
        self._read_until(b"# ")
        self.ask("stty -echo; PS1=; export SYSTEMD_PAGER= SYSTEMD_COLORS=0 TERM=dumb")
        return self.ask("systemctl is-system-running --wait")

    def ask(self, command):
        """What a command prints."""
        number = next(self._numbers)
        self._shell.write(f"echo from-''{number}; {command}; echo to-''{number}\n".encode())
        self._shell.flush()
        self._read_until(f"from-{number}\r\n".encode())
        return self._read_until(f"to-{number}\r\n".encode()).replace("\r", "").strip()

    def seconds_until(self, unit):
        """From the start of the kernel."""
        return int(self.ask(f"systemctl show -P ActiveEnterTimestampMonotonic {unit}")) / 1e6

    def cable(self, is_in):
        self._tell("set_link", name="cable", up=is_in)

    def plug_in_keyboard(self):
        self._tell("device_add", driver="usb-kbd")

    def plug_in_stick(self, image):
        self._tell("blockdev-add", driver="file", filename=str(image), **{"node-name": "stick"})
        self._tell("device_add", driver="usb-storage", drive="stick")

    def press(self, key, seconds=0.15):
        for down in (True, False):
            event = {"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": key}}}
            self._tell("input-send-event", events=[event])
            time.sleep(seconds if down else 0.3)

    def photograph(self, path):
        self._tell("screendump", filename=str(path), format="png")

    def _read_until(self, end):
        read = bytearray()
        while not read.endswith(end):
            read += (byte := self._shell.read(1))
            assert byte, "the machine has stopped"
        return read[: -len(end)].decode(errors="replace")

    def _tell(self, command, **arguments):
        self._monitor.write(json.dumps({"execute": command, "arguments": arguments}).encode())
        self._monitor.flush()
        while "return" not in (reply := json.loads(self._monitor.readline())):
            assert "error" not in reply, reply


def _accepted(listener):
    with listener:
        listener.settimeout(30)
        connection = listener.accept()[0]
    connection.settimeout(300)
    return connection.makefile("rwb")
