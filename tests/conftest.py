from contextlib import ExitStack, closing
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.support.daemon import Daemon
from tests.support.virtual import VirtualBox

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def make_box(tmp_path):
    """Each call is a start of the box on the same data folder."""
    with ExitStack() as boxes:
        yield lambda *options, **more: boxes.enter_context(closing(VirtualBox(tmp_path / "data", *options, **more)))


@pytest.fixture
def rig(make_box):
    return make_box()


@pytest.fixture
def make_daemon(tmp_path):
    with ExitStack() as daemons:
        yield lambda *options, **more: daemons.enter_context(Daemon(tmp_path / "data", *options, **more))


@pytest.fixture
def daemon(make_daemon):
    return make_daemon()


@pytest.fixture
def seeded_deals(monkeypatch):
    """Games from the lobby take no seed, so the box is given a fixed source of them."""
    monkeypatch.setattr("appliance.box.setups.secrets", SimpleNamespace(randbits=Random(1).getrandbits))
