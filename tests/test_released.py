"""Every public name of a release still imports, and takes the arguments that it took."""

import inspect
import re
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from appliance.released.names import MODULES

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


def test_the_daemon_loads_no_adapter_and_no_old_module():
    program = "import sys, appliance.cli, appliance.daemon, appliance.page_types; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert {name for name in loaded if name.startswith("appliance.released.")} == {"appliance.released.names"}
    assert loaded & MODULES.keys() == set()


def test_a_game_that_was_written_to_the_released_protocol_still_plays(rig, monkeypatch):
    from engine.panic.plug import PLUG
    from engine.plug import Plug

    from engine.games import GAMES

    class Borrowed:
        """It has the members of the released protocol, and no others."""

        def __init__(self, setup, facts):
            self._game = PLUG.open(setup, facts)

        def __getattr__(self, name):
            assert re.search(rf"(Game|Timed)\.{name}\b", " ".join(RELEASED["engine.plug"] + RELEASED["engine.arbiter"]))
            return getattr(self._game, name)

        def whisper(self, button):
            return "psst"

    monkeypatch.setitem(GAMES, "mine", Plug(PLUG.setup, PLUG.fact, Borrowed, PLUG.replay, PLUG.modes))
    phone = rig.phone("Ann")
    rig.start(game="mine", buttons=[1000, 1])
    assert (rig.until("race").do("end").game["phase"], phone.last("you")["whisper"]) == ("over", "psst")


def test_a_released_floor_on_its_own_still_collects_what_people_ask_for():
    from appliance.floor import Floor
    from engine.signals import Press, Release

    floor, second = Floor(str, 20), 10**9
    floor.watches_for_leavers = True
    floor.podium(True, 0)
    for signal in (Press(0, 4 * second), Release(0, 4 * second + 9), Press(1, 5 * second)):
        floor.take(signal)
    while (due := floor.due()) is not None:
        floor.advance(due, 0)
    assert floor.wishes == ["again", "lobby", "walked-away"]


def test_a_mode_added_to_the_released_menu_is_in_the_lobby(rig, monkeypatch):
    from engine.games import MODES

    monkeypatch.setitem(MODES, "House rules", MODES["Teams"])
    assert rig.tap(0).tap(1).state["lobby"]["modes"][-1] == "House rules"


def test_a_game_put_aside_without_remembering_that_is_back_after_a_restart(make_box):
    from appliance.lifecycle import Lifecycle

    rig = make_box()
    rig.start()
    rig.post(lambda: Lifecycle(rig.box).put_aside(remember=False))
    assert rig.game is None
    rig.close()
    assert make_box().game["paused_by"] == "restart"
