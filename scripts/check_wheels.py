"""Checks that a Pi needs no compiler: each dependency has an aarch64 wheel, and each apt package exists."""

import lzma
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from appliance.system.install import IMAGE_PACKAGES, PACKAGES, SCREEN_PACKAGES
from scripts.release import PROJECT, SYSTEMS, build


def missing_packages(release: str) -> list[str]:
    """Finds the packages that are missing from the Debian mirror that this machine's apt uses."""
    mirrors = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"]
    mirror = subprocess.check_output(mirrors, text=True).split()[0]
    with urllib.request.urlopen(f"{mirror}dists/{release}/main/binary-arm64/Packages.xz") as index:
        names = set(re.findall(r"^Package: (.+)", lzma.decompress(index.read()).decode(), re.MULTILINE))
    return sorted(
        {*PACKAGES, *SCREEN_PACKAGES, *IMAGE_PACKAGES, "python3-venv", "python3-evdev", "libportaudio2"} - names
    )


if __name__ == "__main__":
    for system in SYSTEMS:
        with tempfile.TemporaryDirectory() as scratch:
            build(PROJECT, Path(scratch), None, [system], voice=True)  # it ends the check if a wheel is missing
        if missing := missing_packages(system):
            sys.exit(f"{system}: Debian has no {', '.join(missing)}")
        print(f"{system}: every wheel and package is there")
