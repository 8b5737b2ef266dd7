"""Runs the examples in the product's docstrings."""

import doctest
import importlib
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(PROJECT).with_suffix("").parts).removesuffix(".__init__")
    for folder in ("appliance", "engine", "hardware", "web")
    for path in (PROJECT / folder).rglob("*.py")
    if ">>> " in path.read_text("utf-8")
)


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_each_example_gives_what_it_shows(module):
    result = doctest.testmod(importlib.import_module(module), verbose=False)
    assert (result.failed, result.attempted > 0) == (0, True)
