"""The snippets of docs/guides/programmer.md do what it says, against a real daemon."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.support.daemon import TOKEN, eventually

GUIDE = Path(__file__).parent.parent / "docs/guides/programmer.md"
ENVIRONMENT = {**os.environ, "no_proxy": "*", "GPIOZERO_PIN_FACTORY": "mock"}

pytestmark = pytest.mark.skipif(not shutil.which("curl"), reason="the guide uses curl")


def snippets(language, daemon):
    """Returns the guide's code in one language, aimed at this daemon."""
    text = GUIDE.read_text("utf-8").replace("localhost:8080", f"127.0.0.1:{daemon.port}")
    blocks = re.findall(rf"```{language}\n(.*?) *```", text.replace("Bearer secret", f"Bearer {TOKEN}"), re.DOTALL)
    return [textwrap.dedent(block) for block in blocks]


def run_shell_steps(daemon):
    script = "".join(snippets("sh", daemon))
    return subprocess.run(["sh", "-ec", script], env=ENVIRONMENT, capture_output=True, text=True, check=True).stdout


def test_the_shell_steps_play_a_question(daemon):
    printed = run_shell_steps(daemon)
    assert '"claimant": 1' in printed
    assert [player["score"] for player in daemon.game["players"]] == [0, 10]


def test_the_lamp_script_hears_a_claim(daemon, tmp_path):
    [script], printed = snippets("python", daemon), tmp_path / "printed"
    with (
        printed.open("w") as output,
        subprocess.Popen([sys.executable, "-c", script], stdout=output, env=ENVIRONMENT) as lamp,
    ):
        try:
            # The script does not say when it has connected, so the question is played until it is heard.
            heard = eventually(lambda: run_shell_steps(daemon) and printed.read_text(), seconds=60)
            assert lamp.poll() is None
        finally:
            lamp.kill()
    assert heard.splitlines()[0] == "Bo was first"
