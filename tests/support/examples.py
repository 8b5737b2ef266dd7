"""The worked examples of docs/development/architecture.md, applied to a copy of the project."""

import re
import shutil
import sys
from pathlib import Path

from tests.support.daemon import Daemon

PROJECT = Path(__file__).parents[2]


def changes(heading):
    """Each file that the example under this heading touches, with the text before and after."""
    page = (PROJECT / "docs/development/architecture.md").read_text("utf-8")
    diff = re.search(rf"^### {heading}$.*?```diff\n(.*?)```", page, re.DOTALL | re.MULTILINE)[1]
    for part in diff.split("+++ ")[1:]:
        name, *lines = part.splitlines(keepends=True)
        yield name.strip(), *("".join(line[1:] for line in lines if line[0] in marks) for marks in (" -", " +"))


def extended(heading, folder):
    """Makes the copy, and gives the files that it changed."""
    for package in ("appliance", "engine", "hardware", "web"):
        shutil.copytree(PROJECT / package, folder / package)
    touched = set()
    for name, before, after in changes(heading):
        touched.add(name)
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        text = path.read_text("utf-8") if before else ""
        assert text.count(before) == 1, f"{name} no longer has the lines that the example changes"
        path.write_text(text.replace(before, after), "utf-8")
    return touched


def daemon_of(folder, *options, **more):
    return Daemon(folder / "data", *options, program=[sys.executable, "-m", "appliance"], cwd=folder, **more)
