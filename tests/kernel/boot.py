"""`make boot-test`: installs the box into a scratch root, and boots that under real systemd in QEMU, twice."""

import shutil
import subprocess
import sys
import threading
from pathlib import Path

from tests.kernel.qemu import KERNEL, PROJECT, QEMU
from tests.support.daemon import TOKEN

WORK = PROJECT / ".cache/boot-test"
PROGRAM = "opt/panicbox/bin/panicbox"
RIG = {
    "etc/systemd/system/panicbox.service.d/rig.conf": f"[Service]\nEnvironment=PANICBOX_ADMIN_TOKEN={TOKEN}\n",
    "etc/systemd/system/rig.service": "[Unit]\nAfter=sys-kernel-config.mount\n[Service]\nWorkingDirectory=/rig\n"
    "ExecStart=/usr/bin/python3 -u -m tests.kernel.boot_checks\nStandardOutput=tty\nTTYPath=/dev/ttyS0\n",
    "boot/firmware/panicbox.toml": '\ufeff[box]\r\nnames = ["Zoë"]\r\n',
    PROGRAM: "#!/opt/panicbox/bin/python3\nimport sys\nfrom appliance.cli import main\nsys.exit(main())\n",
}


def build_disk() -> Path:
    root, disk = WORK / "root", WORK / "disk.img"
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir()

    def run(*command):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    run("cp", "-a", PROJECT / ".cache/guest-root", root)
    run("chroot", root, "/usr/bin/python3", "-m", "venv", "--without-pip", "/opt/panicbox")
    run(sys.executable, "-m", "build", "-qw", "--no-isolation", "-o", WORK, PROJECT)
    site = ["--target", root / "opt/panicbox/lib/python3.11/site-packages", "--python-version", "3.11"]
    run(sys.executable, "-m", "pip", "install", "-qq", *site, "--only-binary", ":all:", *WORK.glob("*.whl"))
    run("chroot", root, "/usr/bin/python3", "-m", "compileall", "-q", "/opt/panicbox/lib")
    for name, text in RIG.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (root / PROGRAM).chmod(0o755)
    run(sys.executable, "-m", "appliance", "install", "--root", root, "--program", f"/{PROGRAM}", "--no-screen")
    run("systemd-sysusers", "--root", root)
    shutil.copytree(PROJECT / "tests", root / "rig/tests")
    (root / "etc/systemd/system/multi-user.target.wants/rig.service").symlink_to("../rig.service")
    (root / "etc/systemd/system/serial-getty@ttyS0.service").symlink_to("/dev/null")
    run("mke2fs", "-q", "-t", "ext4", "-d", root, disk, "1500M")
    shutil.rmtree(root)
    return disk


def boot(disk: Path) -> list[str]:
    """Gives what the guest's checks said. When they ask for it, the power is cut."""
    command = [*QEMU, "-kernel", KERNEL, "-drive", f"file={disk},format=raw,if=virtio"]
    command += ["-append", "root=/dev/vda rw console=ttyS0 quiet systemd.show_status=no panic=-1"]
    said = []
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, errors="replace") as guest:
        (limit := threading.Timer(900, guest.kill)).start()
        for line in guest.stdout:
            print(line, end="", flush=True)
            said.append(line.strip())
            # This small kernel has no ACPI, so at the end of a shutdown it halts.
            if any(word in line for word in ("CUT THE POWER", "FAILED", "System halted", "Power down")):
                guest.kill()
        limit.cancel()
    return said


if __name__ == "__main__":
    image = build_disk()
    first = boot(image)
    second = boot(image) if "CUT THE POWER" in first else []
    if "SHUTTING DOWN" not in second or "reboot:" not in second[-1]:
        sys.exit("The boot test failed.")
    print("The boot test passed.")
