"""Root's commands on a folder that stands for the installed box's, in which uploaded code has left links."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="it needs root")
DAEMON = 54321
ROOTS_TEXT = "[box]\nadmin_pin = 9753197531"
# All is imported first, since Python and this checkout may be in a folder that only root can read.
_INSTALLED_IN = """
import encodings.ascii, ifaddr, pathlib, sys, tomllib, appliance.files
appliance.files.INSTALLED_DATA = pathlib.Path(sys.argv.pop(1))
import appliance.cli, appliance.commands.imports, appliance.daemon
sys.exit(appliance.cli.main())
"""


@pytest.fixture
def data():
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, DAEMON, DAEMON)
        yield Path(folder)


@pytest.fixture
def sudo(data, tmp_path):
    (tmp_path / "words.txt").write_text("apple\npear\n")

    def run(words):
        command = [sys.executable, "-c", _INSTALLED_IN, data, *words.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.mark.parametrize(
    ("link", "words", "text"),
    [
        (".admin-pin.partial", "pin --reset", ROOTS_TEXT),
        (".no-owner.partial", "pin --forget-owner", ROOTS_TEXT),
        ("last-good.toml", "pin", ROOTS_TEXT),
        ("panicbox.db", "import words words.txt", ""),
    ],
    ids=range(4),
)
def test_a_link_does_not_lead_root_to_a_file_of_its_own(data, sudo, tmp_path, link, words, text):
    (roots := tmp_path / "roots").write_text(text)
    roots.chmod(0o600)
    (data / link).symlink_to(roots)
    done = sudo(words)
    assert (done.returncode, roots.read_text(), "9753197531" in done.stdout) == (2, text, False)


def test_root_still_reads_and_writes_its_own_files_and_leaves_the_daemon_its(data, sudo, tmp_path):
    assert [sudo(words).returncode for words in ("pin --reset", "import words words.txt")] == [0, 0]
    sudo("doctor --sim")
    assert "word lists: 1" in (tmp_path / "panicbox-report.txt").read_text()
    assert {path.stat().st_uid for path in data.iterdir()} == {DAEMON}


def test_root_does_not_serve_from_it(data, sudo):
    assert ("systemctl start" in sudo("serve --sim --port 0 --host 127.0.0.1").stderr, os.listdir(data)) == (True, [])
