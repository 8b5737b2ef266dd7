"""The snippets of docs/guides/programmer.md do what it says, against a real daemon."""

import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

from tests.support.daemon import TOKEN

GUIDE = Path(__file__).parent.parent / "docs/guides/programmer.md"

pytestmark = pytest.mark.skipif(not shutil.which("curl"), reason="the guide uses curl")


def snippets(language, daemon):
    """Returns the guide's code in one language, aimed at this daemon."""
    text = GUIDE.read_text("utf-8").replace("localhost:8080", f"127.0.0.1:{daemon.port}")
    blocks = re.findall(rf"```{language}\n(.*?) *```", text.replace("Bearer secret", f"Bearer {TOKEN}"), re.DOTALL)
    return [textwrap.dedent(block) for block in blocks]


def run_shell_steps(daemon):
    script = "".join(snippets("sh", daemon))
    env = {**os.environ, "no_proxy": "*"}
    return subprocess.run(["sh", "-ec", script], env=env, capture_output=True, text=True, check=True).stdout


def test_the_shell_steps_play_a_question(daemon):
    printed = run_shell_steps(daemon)
    assert '"claimant": 1' in printed
    assert [player["score"] for player in daemon.game["players"]] == [0, 10]
