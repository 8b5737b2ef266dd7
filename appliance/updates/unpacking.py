"""Checks a release file, and makes a Python environment of it. It runs none of the release's code.

The daemon runs it as a process of its own, which reads a `Job` and writes a line of `Progress` at each step.
"""

import compileall
import lzma
import os
import shutil
import signal
import sys
import sysconfig
import venv
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec
from msgspec import Struct

from appliance.files import MEGABYTE
from appliance.updates.home import LARGEST_RELEASE, is_newer
from appliance.updates.receiving import UPLOAD, check_room, disk_fault
from appliance.updates.release_file import MANIFEST, Manifest, this_system
from engine.values import Refused

LARGEST_MANIFEST = MEGABYTE
LARGEST_UNPACKED = 2048 * MEGABYTE
MOST_FILES = 50_000
MOST_MEMORY = 256 * MEGABYTE
_DAMAGED = "The file is damaged or cut off. Download or copy it again."
_BAD_ZIP = (
    BadZipFile,
    EOFError,
    KeyError,
    RuntimeError,
    ValueError,
    MemoryError,
    zlib.error,
    lzma.LZMAError,
    msgspec.DecodeError,
)


class Job(Struct, frozen=True):
    """An order to unpack the file `UPLOAD` in `folder`, with what the process must know of the box.

    `data_size` is what will have to be copied. `gains_voice` means that root has added the voice judge since the
    running release was uploaded.
    """

    folder: str
    version: str
    base: int
    has_voice: bool
    data_size: int
    gains_voice: bool = False


class Progress(Struct, frozen=True):
    version: str | None = None
    done: float = 0
    problem: str | None = None


def unpack(job: Job, tell: Callable[[Progress], object]) -> None:
    folder = Path(job.folder)
    try:
        with ZipFile(folder / UPLOAD) as release:
            manifest = _checked(release)
            wheels = _wheels_for(job, manifest)
            _install(release, wheels, folder, lambda done: tell(Progress(manifest.version, done)))
        (folder / UPLOAD).unlink()
        check_room(folder, job.data_size)
    except _BAD_ZIP:
        raise Refused(_DAMAGED) from None
    except OSError as error:
        raise Refused(disk_fault(error)) from None
    os.sync()


def _checked(release: ZipFile) -> Manifest:
    """Returns the manifest, after checking every entry's checksum, even of those that this box will not use."""
    size = sum(entry.file_size for entry in release.infolist())
    if size > LARGEST_RELEASE or release.getinfo(MANIFEST).file_size > LARGEST_MANIFEST:
        raise Refused(_DAMAGED)
    try:
        if release.testzip():
            raise Refused(_DAMAGED)
    except OSError:  # a damaged offset leads outside the file
        raise Refused(_DAMAGED) from None
    return msgspec.json.decode(release.read(MANIFEST), type=Manifest)


def _wheels_for(job: Job, manifest: Manifest) -> Sequence[str]:
    version = manifest.version
    if version == job.version and not job.gains_voice:
        raise Refused(f"The box has version {version} already.")
    if is_newer(job.version, version):
        raise Refused(f"That is version {version}, which is older than the box's {job.version}.")
    if (wheels := manifest.systems.get(this_system())) is None:
        systems = " or ".join(manifest.systems)[:200]
        raise Refused(f"That release is for {systems}, and this box has {this_system()}.")
    if manifest.base > job.base:
        raise Refused(
            f"Version {version} needs more than an update can bring. Download a backup and flash its card image, or run"
            " its install.sh."
        )
    if not job.has_voice:
        return wheels.box
    if wheels.voice is None:
        raise Refused("That release was built without the voice judge, which this box would lose.")
    return wheels.box + wheels.voice


def _install(release: ZipFile, wheels: Sequence[str], folder: Path, tell: Callable[[float], object]) -> None:
    venv.create(folder, system_site_packages=True, symlinks=True)  # evdev has no wheel for a Pi, and is Debian's
    site = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    whole = sum(release.getinfo(name).file_size for name in wheels)
    done = files = size = 0
    tell(0)
    for name in wheels:
        check_room(folder, release.getinfo(name).file_size)
        # Reading a zip inside a zip would go back to its start for each seek.
        with release.open(name) as packed, (folder / "wheel").open("w+b") as copy:
            shutil.copyfileobj(packed, copy)
            wheel = ZipFile(copy)
            own_size = sum(entry.file_size for entry in wheel.infolist())
            files, size = files + len(wheel.infolist()), size + own_size
            if files > MOST_FILES or size > LARGEST_UNPACKED:
                limit = f"{MOST_FILES:,} files and {LARGEST_UNPACKED // MEGABYTE:,} MB"
                raise Refused(f"The release unpacks to more than the limit of {limit}.")
            check_room(folder, 2 * own_size)  # with its compiled code
            for entry in wheel.infolist():
                if (path := wheel.extract(entry, site)).endswith(".py"):
                    compileall.compile_file(path, quiet=2)
        (folder / "wheel").unlink()
        done += release.getinfo(name).file_size
        tell(done / whole)


def _main() -> None:
    import resource

    def tell(progress: Progress) -> None:
        os.write(sys.stdout.fileno(), msgspec.json.encode(progress) + b"\n")

    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # it ends quietly if the daemon has gone
    os.nice(40)  # as low as it goes: a game may start meanwhile
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    try:
        unpack(msgspec.json.decode(sys.argv[1], type=Job), tell)
    except Refused as error:
        tell(Progress(problem=str(error)))


if __name__ == "__main__":
    _main()
