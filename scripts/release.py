"""Builds the file that updates a box, with every wheel that it needs, for `make release`."""

import argparse
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from zipfile import ZipFile

import msgspec
from packaging.metadata import Metadata
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from appliance.updates.home import LARGEST_RELEASE, VERSION_PATTERN
from appliance.updates.release_file import MANIFEST, SUFFIX, Manifest, Wheels, system_name, this_system

PROJECT = Path(__file__).parents[1]
SYSTEMS = {"bookworm": ("3.11", 36), "trixie": ("3.13", 41)}
"""Each system has a version of Python, and a minor version of glibc."""
_SOURCES = ("appliance", "engine", "hardware", "web", "systemd")


def pip_options(system: str) -> list[str]:
    """Returns the options that make pip choose the wheels that a Pi with this system would."""
    python, glibc = SYSTEMS[system]
    platforms = [*(f"manylinux_2_{minor}_aarch64" for minor in range(glibc, 16, -1)), "manylinux2014_aarch64"]
    return [f"--python-version={python}", *(f"--platform={platform}" for platform in platforms)]


def write_release(path: Path, manifest: Manifest, wheels: Mapping[str, Path]) -> None:
    partial = path.with_suffix(".partial")
    with ZipFile(partial, "w", strict_timestamps=False) as release:
        release.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        for name, wheel in wheels.items():
            release.write(wheel, name)
    if partial.stat().st_size > LARGEST_RELEASE:
        sys.exit(f"{partial} is larger than a box takes.")
    partial.replace(path)


def _run(*arguments: object) -> None:
    if subprocess.run([sys.executable, "-m", *map(str, arguments)], stdout=sys.stderr, check=False).returncode:
        sys.exit(f"No release was made: {arguments[0]} failed.")


def _build_own_wheel(source: Path, version: str | None, work: Path) -> tuple[Path, str, int]:
    """Builds panicbox's wheel, and returns it with its version and its base."""
    copy = work / "source"
    for folder in _SOURCES:
        shutil.copytree(source / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(source / name, copy)
    numbers = copy / "appliance/version.py"
    if version:
        numbers.write_text(re.sub(r'(?m)^VERSION = ".*"', f'VERSION = "{version}"', numbers.read_text()))
    _run("build", "--quiet", "--wheel", "--no-isolation", "--outdir", work, copy)
    found = runpy.run_path(str(numbers))
    return next(work.glob("*.whl")), found["VERSION"], found["BASE"]


def _markers(system: str) -> dict[str, str]:
    """Returns the values that a requirement's conditions are tested against. pip would use this machine's."""
    if system == "here":
        return {}
    python = SYSTEMS[system][0]
    machine = {"os_name": "posix", "sys_platform": "linux", "platform_system": "Linux", "platform_machine": "aarch64"}
    return machine | {"python_version": python, "python_full_version": f"{python}.0"}


def requirements_of(wheel: Path, extras: Collection[str], system: str) -> set[str]:
    """Returns the requirements that apply on a system, with their conditions taken off."""
    with ZipFile(wheel) as opened:
        if any(re.match(r"[^/]+\.data/(pure|plat)lib/", name) for name in opened.namelist()):
            sys.exit(f"{wheel.name} has code under .data, which a box does not put in place.")
        name = next(name for name in opened.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        needs = Metadata.from_email(opened.read(name), validate=False).requires_dist or []
    found = set()
    for need in needs:
        marker, need.marker = need.marker, None
        if not marker or any(marker.evaluate(_markers(system) | {"extra": extra}) for extra in ("", *extras)):
            found.add(str(need))
    return found


def download(requirements: set[str], system: str, work: Path) -> list[Path]:
    """Downloads wheels, with all that they need in turn. Each is kept, so that the next release need not fetch it."""
    cache, folder = PROJECT / ".cache/wheels" / system, Path(tempfile.mkdtemp(dir=work))
    cache.mkdir(parents=True, exist_ok=True)
    options = ["-qq", "--only-binary=:all:", "-f", cache, *([] if system == "here" else pip_options(system))]
    _run("pip", "download", *options, "-d", folder, *sorted(requirements))
    shutil.copytree(folder, cache, dirs_exist_ok=True)
    wheels = sorted(folder.iterdir())
    names = {_package(wheel) for wheel in wheels}
    needs = {need for wheel in wheels for need in requirements_of(wheel, (), system)}
    missing = {need for need in needs if canonicalize_name(Requirement(need).name) not in names}
    return download(requirements | missing, system, work) if missing else wheels


def build(source: Path, out: Path, version: str | None, systems: Sequence[str], voice: bool) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        own, version, base = _build_own_wheel(source, version, work)
        files: dict[str, Path] = {}
        needs = {}
        for system in systems:
            wheels = box = [own, *download(requirements_of(own, (), system), system, work)]
            if voice:
                wheels = [own, *download(requirements_of(own, ["voice"], system), system, work)]
            # The voice judge may hold a shared package to another version. Then every box gets that one.
            shared, named = {_package(wheel) for wheel in box}, {f"wheels/{wheel.name}": wheel for wheel in wheels}
            for_box = tuple(name for name, wheel in named.items() if _package(wheel) in shared)
            for_voice = tuple(name for name in named if name not in for_box) if voice else None
            name = this_system() if system == "here" else system_name(SYSTEMS[system][0], "aarch64")
            needs[name] = Wheels(for_box, for_voice)
            files |= named
        out.mkdir(parents=True, exist_ok=True)
        write_release(path := out / f"panicbox-{version}{SUFFIX}", Manifest(version, base, needs), files)
    return path


def _package(wheel: Path) -> str:
    return parse_wheel_filename(wheel.name)[0]


def _version(text: str) -> str:
    if not re.match(VERSION_PATTERN, text):
        raise argparse.ArgumentTypeError(f"expected three numbers, as in 1.4.0, got {text!r}")
    return text


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("dist"), metavar="DIR")
    parser.add_argument("--source", type=Path, default=PROJECT, metavar="DIR", help="default: this checkout")
    parser.add_argument("--version", type=_version, help="in place of the one in appliance/version.py")
    parser.add_argument("--system", action="append", choices=[*SYSTEMS, "here"], help="default: each of a Pi's")
    parser.add_argument("--no-voice", action="store_true", help="smaller, but a box with the voice judge refuses it")
    given = parser.parse_args()
    print(build(given.source, given.out, given.version, given.system or list(SYSTEMS), not given.no_voice))
