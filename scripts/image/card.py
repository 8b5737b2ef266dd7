"""Takes the image of a Pi's card apart, and joins it again, with no need of root or of a kernel that knows FAT."""

import lzma
import os
import re
import shlex
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from appliance.files import MEGABYTE
from appliance.system.install import RELEASES
from engine.values import Refused

LARGEST_BASE = 16 * 1024 * MEGABYTE
SECTOR = 512
_TABLE = struct.Struct("<446x" + 4 * "4xB3xII" + "2s")
"""A boot record has each partition's kind, first sector and length, and then a signature."""
_ROOT_LENGTH_AT = 446 + 16 + 12
_FAT, _LINUX = 0x0C, 0x83
_XZ = b"\xfd7zXZ\0"


def run(*command: object, succeeds: tuple[int, ...] = (0,)) -> str:
    words = list(map(str, command))
    settings = {"PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin", "LC_ALL": "C.UTF-8"}
    try:
        done = subprocess.run(words, capture_output=True, errors="replace", env={**os.environ, **settings})
    except OSError as error:
        raise Refused(f"cannot run {words[0]}: {error.strerror}") from None
    if done.returncode not in succeeds:
        raise Refused(f"{shlex.join(words)} failed: {(done.stderr or done.stdout).strip()[-500:]}")
    return done.stdout


class Card:
    """A card's image as files in `folder`: one for each partition, and `head` for all that comes before them."""

    def __init__(self, folder: Path) -> None:
        self.head, self.boot, self.root = folder / "head", folder / "boot.img", folder / "root.img"

    def unpack(self, image: Path) -> None:
        try:
            with open(image, "rb") as file:
                self._split(lzma.open(file) if file.peek(len(_XZ)).startswith(_XZ) else file)  # noqa: SIM115
        except (EOFError, lzma.LZMAError):
            raise Refused("it is cut off or damaged: download it again") from None
        except OSError as error:
            raise Refused(f"cannot unpack it: {error.strerror}") from None

    def _split(self, image: IO[bytes] | lzma.LZMAFile) -> None:
        first = image.read(SECTOR)
        boot_kind, boot_at, _, root_kind, root_at, length, *rest = _TABLE.unpack(first.ljust(SECTOR))
        if (boot_kind, root_kind, rest) != (_FAT, _LINUX, [0] * 6 + [b"\x55\xaa"]) or not 0 < boot_at < root_at:
            raise Refused("expected a .img or .img.xz with a Pi's two partitions")
        if (root_at + length) * SECTOR > LARGEST_BASE:
            raise Refused(f"it is larger than the limit of {LARGEST_BASE // 1024**3} GB")
        self.head.write_bytes(first)
        for part, sectors in ((self.head, boot_at - 1), (self.boot, root_at - boot_at), (self.root, length)):
            with open(part, "ab") as file:
                left = sectors * SECTOR
                while left and (chunk := image.read(min(left, MEGABYTE))):
                    file.write(chunk)
                    left -= len(chunk)
            if left:
                raise EOFError
        image.read(1)  # xz checks its last block only on reaching the end

    def read(self, path: str) -> str:
        """Returns a file of the root partition, or nothing if it lacks one."""
        return run("debugfs", "-R", f"cat {path}", self.root)

    def has(self, path: str) -> bool:
        return bool(run("debugfs", "-R", f"stat {path}", self.root))

    def names_in(self, folder: str) -> list[str]:
        entries = [line.split("/") for line in run("debugfs", "-R", f"ls -p {folder}", self.root).splitlines() if line]
        return [name for _, inode, _, _, _, name, *_ in entries if inode != "0" and name not in (".", "..")]

    def release(self) -> str:
        """Returns the name of the image's Debian release, if it is a fit base."""
        found = re.search(r"^VERSION_CODENAME=(\w+)", self.read("/usr/lib/os-release"), re.MULTILINE)
        if not found or not self.has("/etc/rpi-issue"):
            raise Refused("it is not Raspberry Pi OS, or it is damaged")
        if found[1] not in RELEASES:
            raise Refused(f"it is {found[1].title()}, and the box needs Bookworm or Trixie")
        if not self.has("/usr/lib/aarch64-linux-gnu/systemd"):
            raise Refused("it is the 32-bit system, and the box needs the 64-bit one")
        if self.has("/usr/sbin/lightdm"):
            raise Refused("it has a desktop, which would take the screen: use Raspberry Pi OS Lite")
        return found[1]

    def make_room(self, wanted: int) -> None:
        """Grows the root partition until so many bytes are free."""
        facts = dict(re.findall(r"^(Free blocks|Block size): +(\d+)", run("dumpe2fs", "-h", self.root), re.MULTILINE))
        more = max(0, wanted - int(facts["Free blocks"]) * int(facts["Block size"]))
        os.truncate(self.root, size := self.root.stat().st_size + more // MEGABYTE * MEGABYTE)
        head = bytearray(self.head.read_bytes())
        struct.pack_into("<I", head, _ROOT_LENGTH_AT, size // SECTOR)
        self.head.write_bytes(head)
        self.check()
        run("resize2fs", self.root)

    def check(self) -> None:
        """Checks the file system, and empties its free blocks so that no deleted file is shipped."""
        run("e2fsck", "-fp", "-E", "discard", self.root, succeeds=(0, 1))

    def copy_boot_out(self, folder: Path) -> dict[Path, bytes]:
        folder.mkdir()
        run("mcopy", "-s", "-i", self.boot, "::*", folder)
        return _files(folder)

    def copy_boot_in(self, folder: Path, before: dict[Path, bytes]) -> None:
        for path, content in _files(folder).items():
            if before.get(path) != content:
                run("mcopy", "-o", "-i", self.boot, path, f"::{path.relative_to(folder)}")

    def chunks(self) -> Iterator[bytes]:
        for part in (self.head, self.boot, self.root):
            with open(part, "rb") as file:
                while chunk := file.read(MEGABYTE):
                    yield chunk


def _files(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
