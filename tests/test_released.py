"""Every public name of a release still imports, and takes the arguments that it took."""

import inspect
import re
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "fixtures/released-names.txt").read_text().splitlines()
RELEASED = {module: names for module, *names in map(str.split, LINES)}


def member(owner, name):
    """What was a property may now be an attribute that the class declares."""
    declared = isinstance(owner, type) and any(name in inspect.get_annotations(base) for base in owner.__mro__)
    return getattr(owner, name, None) if declared else getattr(owner, name)


def calls(parameters):
    """Arguments for each way of calling it: by position, by name, and with only what was required."""
    by_position, _, by_name = (re.findall(r"\w+=?", part) for part in parameters.partition("*"))
    names = [parameter.rstrip("=") for parameter in (*by_position, *by_name)]
    yield names[: len(by_position)], names[len(by_position) :]
    yield [], names
    yield [], [parameter for parameter in (*by_position, *by_name) if not parameter.endswith("=")]


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_module_has_its_names_and_they_take_their_arguments(module):
    imported = import_module(module)
    for entry in RELEASED[module]:
        name, bracket, parameters = entry.partition("(")
        found = reduce(member, name.split("."), imported)
        for by_position, by_name in calls(parameters) if bracket else ():
            try:
                bound = inspect.signature(found).bind(*by_position, **{each: each for each in by_name})
            except TypeError as error:
                pytest.fail(f"{module}.{entry}: {error}")
            assert all(parameter == value for parameter, value in bound.arguments.items()), entry


@pytest.mark.parametrize(
    "program",
    [
        "import hardware.pages; hardware.pages.Page('A')",
        "from engine.cards import *; Demand(), Slap(back='red')",
        "from appliance.setup import install; import appliance.system.install as new; assert install is new",
    ],
)
def test_an_old_import_works_as_a_programs_first(program):
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_name_that_never_was_is_an_import_error():
    with pytest.raises(ImportError):
        from engine.cards import Joker  # noqa: F401
