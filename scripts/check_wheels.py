"""Checks that a Pi needs no compiler: each dependency has an aarch64 wheel, and each apt package exists."""

import lzma
import re
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
from pathlib import Path

from appliance.system.install import PACKAGES, SCREEN_PACKAGES

RELEASES = {"bookworm": ("3.11", 36), "trixie": ("3.13", 41)}
"""Each one's Python, and the minor version of its glibc."""


def missing_wheels(python: str, glibc: int) -> str:
    project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
    platforms = ["manylinux2014_aarch64", *(f"manylinux_2_{minor}_aarch64" for minor in range(17, glibc + 1))]
    with tempfile.TemporaryDirectory() as target:
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--dry-run", "--ignore-installed"]
        command += ["--only-binary=:all:", f"--target={target}", f"--python-version={python}"]
        command += [f"--platform={platform}" for platform in platforms]
        command += [*project["dependencies"], *project["optional-dependencies"]["voice"]]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stderr if done.returncode else ""


def missing_packages(release: str) -> list[str]:
    """It asks the Debian mirror that this machine's apt uses."""
    mirrors = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"]
    mirror = subprocess.check_output(mirrors, text=True).split()[0]
    with urllib.request.urlopen(f"{mirror}dists/{release}/main/binary-arm64/Packages.xz") as index:
        names = set(re.findall(r"^Package: (.+)", lzma.decompress(index.read()).decode(), re.MULTILINE))
    return sorted({*PACKAGES, *SCREEN_PACKAGES, "python3-venv", "libportaudio2"} - names)


if __name__ == "__main__":
    faults = {name: missing_wheels(*versions) or missing_packages(name) for name, versions in RELEASES.items()}
    for name, fault in faults.items():
        print(f"{name}: {fault or 'every wheel and package is there'}")
    sys.exit(any(faults.values()))
